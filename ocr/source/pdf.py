"""Pages of a PDF, through pypdfium2."""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import threading
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from ...solver.errors import InputError

_LOCK = threading.RLock()  # PDFium is not thread-safe, even across documents


@contextmanager
def open_pdf(
    source: Path | bytes, password: str | None = None
) -> Generator[pdfium.PdfDocument, None, None]:
    """Open a PDF, with PDFium to this thread alone until the block ends.

    An open document keeps every scan that it has shown in memory, so keep the block short.
    """
    name = "The PDF" if isinstance(source, bytes) else str(source)
    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(source, password=password)) as document:
                yield document
        except pdfium.PdfiumError as error:
            raise _fault(name, error, password) from error


def count_pages(source: Path | bytes, password: str | None) -> int:
    with open_pdf(source, password) as document:
        return len(document)


def render(
    source: Path | bytes, password: str | None, number: int, longest: int
) -> tuple[Image.Image, float]:
    """A page as displayed, `longest` pixels long whatever its size, and its points per pixel."""
    with open_pdf(source, password) as document, closing(document[number - 1]) as page:
        points = max(page.get_size())
        # pypdfium2 rounds the size up, so aim just under it.
        scale = (longest - 1e-3) / points
        with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:  # pyright: ignore[reportArgumentType]
            return bitmap.to_pil().convert("RGB"), points / longest


def _fault(name: str, error: pdfium.PdfiumError, password: str | None) -> InputError:
    if error.err_code == raw.FPDF_ERR_PASSWORD and password:
        return InputError(
            f"{name} does not open with that password.", "Check it.", "wrong-password"
        )
    if error.err_code == raw.FPDF_ERR_PASSWORD:
        return InputError(f"{name} needs a password.", "Give it.", "password")
    if error.err_code == raw.FPDF_ERR_SECURITY:
        return InputError(f"{name} uses an unsupported kind of encryption. Print it to a new PDF.")
    return InputError(f"{name} is damaged, cut off or has no pages. Copy or download it again.")
