"""Pages of a PDF, through pypdfium2."""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import threading
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image
from pypdfium2 import raw

from ...solver.errors import InputError
from .window import Window

_LOCK = threading.RLock()  # PDFium is not thread-safe, even across documents


@contextmanager
def open_pdf(
    source: Path | bytes, password: str | None = None, name: str | None = None
) -> Generator[pdfium.PdfDocument, None, None]:
    """Open a PDF, with PDFium to this thread alone until the block ends.

    An open document keeps every scan that it has shown in memory, so keep the block short.
    """
    name = name or ("The PDF" if isinstance(source, bytes) else str(source))
    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(source, password=password)) as document:
                document.init_forms()  # else what is typed in form fields is not drawn
                yield document
        except pdfium.PdfiumError as error:
            raise _fault(name, error, password) from error


def count_pages(source: Path | bytes, password: str | None, name: str) -> int:
    with open_pdf(source, password, name) as document:
        return len(document)


def render(
    source: Path | bytes, password: str | None, number: int, longest: int
) -> tuple[NDArray[np.uint8], float]:
    """A page as displayed, `longest` pixels long whatever its size, and its points per pixel."""
    with open_pdf(source, password) as document, closing(document[number - 1]) as page:
        points = max(page.get_size())
        # pypdfium2 rounds the size up, so aim just under it.
        scale = (longest - 1e-3) / points
        layout = {"rev_byteorder": True, "force_bitmap_format": raw.FPDFBitmap_BGR}
        with closing(page.render(scale=scale, **layout)) as bitmap:  # pyright: ignore[reportArgumentType]
            return np.array(bitmap.to_numpy()), points / longest


def render_part(
    source: Path | bytes, password: str | None, number: int, window: Window, size: tuple[int, int]
) -> Image.Image:
    """A window of the page as displayed, `size` pixels large."""
    scale = size[0] / window.size[0]
    with (
        open_pdf(source, password) as document,
        closing(document[number - 1]) as page,
        closing(pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR, True)) as bitmap,
    ):
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        # The whole page is laid over the bitmap, which takes the part that falls on it.
        place = [round(scale * length) for length in (-window.left, -window.top, *page.get_size())]
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(bitmap, page, *place, 0, flags)
        if page.formenv:
            raw.FPDF_FFLDraw(page.formenv, bitmap, page, *place, 0, flags)
        return bitmap.to_pil().copy()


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
