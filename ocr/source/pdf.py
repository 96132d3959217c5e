"""The pages of a PDF, rendered by PDFium."""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import threading
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image
from pypdfium2 import raw

from ...solver.drawing.original import PdfPage
from ...solver.errors import InputError
from .base import Pages
from .page import Page
from .pdf_damage import has_damaged_image
from .window import DEFAULT_SIDE, Window

_FULL_SIZE_SIDE = 3300  # pixels; a Letter page at 300 dpi
_LOCK = threading.RLock()  # PDFium is not thread-safe, even across documents


class PdfPages(Pages):
    """The pages of a PDF as a viewer displays them. Their document units are points."""

    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        self.name, self._source, self._password = name, source, password
        with _open_document(source, password, name) as document:
            self.count = len(document)

    def page(self, number: int, longest: int = DEFAULT_SIDE) -> Page:
        with open_pdf_page(self.pdf_page(number), self.name) as page:
            points = max(page.get_size())
            # pypdfium2 rounds the size up, so aim just under it.
            zoom = (longest - 1e-3) / points
            with closing(page.render(zoom, force_bitmap_format=raw.FPDFBitmap_BGR)) as bitmap:  # pyright: ignore[reportArgumentType]
                return Page(number, _rgb(bitmap), points / longest)

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        zoom = size[0] / window.size[0]
        with (
            open_pdf_page(self.pdf_page(number), self.name) as page,
            closing(pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)) as bitmap,
        ):
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
            # The whole page is placed over the bitmap, which keeps the part that falls on it.
            box = [round(zoom * length) for length in (-window.left, -window.top, *page.get_size())]
            raw.FPDF_RenderPageBitmap(bitmap, page, *box, 0, raw.FPDF_ANNOT)
            if page.formenv:
                raw.FPDF_FFLDraw(page.formenv, bitmap, page, *box, 0, raw.FPDF_ANNOT)
            return _rgb(bitmap)

    def picture(self, number: int) -> tuple[Image.Image, float]:
        page = self.page(number, _FULL_SIZE_SIDE)
        return Image.fromarray(page.pixels), page.scale

    def pdf_page(self, number: int) -> PdfPage:
        self.check_number(number)
        return PdfPage(self._source, self._password, number)

    def check_embedded_images(self, number: int, *, thorough: bool) -> None:
        with open_pdf_page(self.pdf_page(number), self.name) as page:
            if has_damaged_image(page, thorough=thorough):
                raise InputError("Its image data is damaged or cut off. Scan or download it again.")


def _rgb(bitmap: pdfium.PdfBitmap) -> NDArray[np.uint8]:
    """Copy a bitmap as RGB. PDFium can render in that order too, but takes a third longer."""
    return np.asarray(cv2.cvtColor(bitmap.to_numpy(), cv2.COLOR_BGR2RGB), np.uint8)


@contextmanager
def open_pdf_page(source: PdfPage, name: str = "The PDF") -> Generator[pdfium.PdfPage, None, None]:
    """Open one page of a PDF, and lock PDFium to this thread until the block ends.

    The file is opened afresh each time, because an open document keeps in memory every scan
    that it has rendered.
    """
    with (
        _open_document(source.file, source.password, name) as document,
        closing(document[source.number - 1]) as page,
    ):
        yield page


@contextmanager
def _open_document(
    source: Path | bytes, password: str | None, name: str
) -> Generator[pdfium.PdfDocument, None, None]:
    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(source, password=password)) as document:
                document.init_forms()  # so that text typed in form fields is drawn
                yield document
        except pdfium.PdfiumError as error:
            raise _input_error(name, error, password) from error


def _input_error(name: str, error: pdfium.PdfiumError, password: str | None) -> InputError:
    """Translate PDFium's error into a message for the user."""
    if error.err_code == raw.FPDF_ERR_PASSWORD and password:
        return InputError(
            f"{name} does not open with that password.", "Check it.", "wrong-password"
        )
    if error.err_code == raw.FPDF_ERR_PASSWORD:
        return InputError(f"{name} needs a password.", "Give it.", "password")
    if error.err_code == raw.FPDF_ERR_SECURITY:
        return InputError(f"{name} uses an unsupported kind of encryption. Print it to a new PDF.")
    return InputError(f"{name} is damaged, cut off or has no pages. Copy or download it again.")
