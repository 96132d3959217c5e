"""Open and save someone's PDF, with its encryption as it was.

pikepdf does it because it copies scans from file to file. PDFium keeps each one in memory.
"""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import io
import warnings
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

import pikepdf

from ...errors import InputError

# An object of the wrong kind raises one of Python's own errors.
_DAMAGE = (
    pikepdf.PdfError,
    pikepdf.PasswordError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


@contextmanager
def open_to_edit(source: Path | bytes, password: str | None) -> Generator[pikepdf.Pdf, None, None]:
    try:
        # Its warnings are of such things as a password that is not needed.
        with warnings.catch_warnings(action="ignore"), _unlocked(source, password or "") as pdf:
            yield pdf
    except _DAMAGE as error:
        raise InputError(
            f"{name_of(source)} is too damaged to draw on. Print it to a new PDF."
        ) from error


def opens_without_password(source: Path | bytes) -> bool:
    with suppress(InputError), open_to_edit(source, None):
        return True
    return False


def name_of(source: Path | bytes) -> str:
    return "The PDF" if isinstance(source, bytes) else str(source)


def _unlocked(source: Path | bytes, password: str) -> pikepdf.Pdf:
    """Open the PDF. AES-256 takes a UTF-8 password; older ciphers, PDFDocEncoding or Latin-1."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    for encoding in ("utf-8", "pdfdoc", "latin-1"):
        with suppress(UnicodeError, pikepdf.PasswordError):
            return pikepdf.open(file, password=password.encode(encoding))
    return pikepdf.open(file)  # locked against changes only, unlike another input


class _Sink(io.RawIOBase):
    """Passes writes on until one fails, and keeps the error for later."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.error: BaseException | None = None

    def write(self, data) -> int:
        if not self.error:
            try:
                self._stream.write(data)
            except OSError as error:
                self.error = error
        return len(data)


def save_pdf(pdf: pikepdf.Pdf, stream: BinaryIO) -> None:
    """Save the PDF, and raise a write error or Ctrl-C only after qpdf has finished.

    qpdf also writes from its destructors, where an exception aborts the whole process. So it
    gets a stream that never raises, and a thread of its own, which Ctrl-C does not reach.
    """
    sink = _Sink(stream)
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(
                pdf.save,
                cast(BinaryIO, sink),
                encryption=pdf.is_encrypted,
                deterministic_id=not pdf.is_encrypted,
                fix_metadata_version=False,
                min_version="1.4",  # for translucency
            ).result()
        except KeyboardInterrupt as interrupt:
            sink.error = interrupt
    if sink.error:
        raise sink.error
