"""Add vector marks to the pages of a PDF, and change nothing else on them.

pikepdf does it because it copies scans from file to file. PDFium keeps each one in memory.
"""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import io
import warnings
import zlib
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, cast

from PIL import Image

from ...errors import InputError
from ..strokes import Drawing, Style
from .marks import STATES, operators
from .pictures import PicturePage, write_pictures

if TYPE_CHECKING:
    import pikepdf


def overlay_picture(
    image: Image.Image, scale: float, drawings: Sequence[Drawing], style: Style
) -> bytes:
    """A one-page PDF of an RGB picture. `scale` is document units per pixel."""
    stream = io.BytesIO()
    write_pictures(stream, [PicturePage.encode(image, scale, operators(drawings, style))])
    return stream.getvalue()


def overlay_pdf_page(
    source: Path | bytes, password: str | None, page: int, drawings: Sequence[Drawing], style: Style
) -> bytes:
    """One original page, counted from 1, as a PDF of its own."""
    stream = io.BytesIO()
    with _open(source, password) as original, original.new() as pdf:
        pdf.pages.append(original.pages[page - 1])
        pdf.remove_unreferenced_resources()
        _mark(pdf, pdf.pages[0], operators(drawings, style))
        pdf.save(stream, deterministic_id=True)
    return stream.getvalue()


def overlay_pdf(
    source: Path, password: str | None, marks: Iterable[bytes], stream: BinaryIO
) -> None:
    """The whole PDF, with its bookmarks and its password, and `operators` for each of its pages."""
    with _open(source, password) as pdf:
        for page, page_marks in zip(pdf.pages, marks, strict=True):
            _mark(pdf, page, page_marks)
        _save(pdf, stream)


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


def _save(pdf: pikepdf.Pdf, stream: BinaryIO) -> None:
    """qpdf also writes from its destructors, where an exception aborts the whole process.

    So it gets a stream that never raises, and a thread of its own, which Ctrl-C does not reach.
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


@contextmanager
def _open(source: Path | bytes, password: str | None) -> Generator[pikepdf.Pdf, None, None]:
    import pikepdf

    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        with warnings.catch_warnings(action="ignore"):  # such as of a password that is not needed
            try:
                pdf = pikepdf.open(file, password=password or "")
            except pikepdf.PasswordError:
                pdf = pikepdf.open(file)  # locked against changes only, unlike another input
            with pdf:
                yield pdf
    except (pikepdf.PdfError, pikepdf.PasswordError, LookupError, TypeError, ValueError) as error:
        name = "The PDF" if isinstance(source, bytes) else source
        raise InputError(f"{name} is too damaged to draw on. Print it to a new PDF.") from error


def _mark(pdf: pikepdf.Pdf, page: pikepdf.Page, marks: bytes) -> None:
    import pikepdf

    if not marks:
        return
    for name, state in STATES.items():
        parsed = pikepdf.Object.parse(state.encode())
        page.add_resource(parsed, pikepdf.Name.ExtGState, pikepdf.Name(name))
    saves, restores = _fences(page)
    content = b"\n%b%b cm\n%b" % (b"Q\n" * restores, _display_matrix(page).encode(), marks)
    page.contents_add(b"q\n" * saves, prepend=True)
    page.contents_add(pdf.make_stream(zlib.compress(content), Filter=pikepdf.Name.FlateDecode))


def _fences(page: pikepdf.Page) -> tuple[int, int]:
    """How many q before the page's content and Q after it undo all that it leaves in force."""
    import pikepdf

    depths = [0]
    with suppress(pikepdf.PdfError, TypeError):
        found = pikepdf.parse_content_stream(page, "q Q")
        depths += accumulate(1 if str(step.operator) == "q" else -1 for step in found)
    saves = 1 - min(depths)
    return saves, saves + depths[-1]


def _display_matrix(page: pikepdf.Page) -> str:
    """From points off the top left of the page as displayed to the page's own coordinates."""
    import pikepdf

    media, crop = pikepdf.Rectangle(page.mediabox), pikepdf.Rectangle(page.cropbox)
    shown = media & crop if crop.width and crop.height else media
    left, bottom, right, top = (f"{v:.3f}" for v in (shown.llx, shown.lly, shown.urx, shown.ury))
    return (
        f"1 0 0 -1 {left} {top}",
        f"0 1 1 0 {left} {bottom}",
        f"-1 0 0 1 {right} {bottom}",
        f"0 -1 -1 0 {right} {top}",
    )[int(page.obj.get("/Rotate", 0)) // 90 % 4]
