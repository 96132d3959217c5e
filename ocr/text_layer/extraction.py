"""Asking PDFium for a page's characters, and for a picture of the page without them."""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import ctypes
import sys
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from ...solver.drawing.original import PdfPage
from ..arrays import Array
from ..source.page import Page
from ..source.pdf import open_pdf
from .characters import Characters

MOST_CHARACTERS = 300_000  # the largest grid, with a space after each letter
_NO_WIDTH = 0.05  # points
_LEVEL = 0.01  # radians
_SMALLEST = 0.1  # points of font size
_HEADINGS = np.array([1, 1j, -1, -1j])


def extract(source: PdfPage, page: Page) -> tuple[Characters, Array] | None:
    """The characters that run the commonest way, and `page.pixels` as they are with no text.

    None when the page paints no text. A scan's OCR layer is not painted.
    """
    with open_pdf(source.file, source.password) as pdf, closing(pdf[source.number - 1]) as sheet:
        texts = list(_text_objects(sheet, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject))
        modes = map(raw.FPDFTextObj_GetTextRenderMode, texts)
        if all(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes):
            return None
        with closing(sheet.get_textpage()) as layer:
            rows = list(_rows(layer.raw)) if layer.count_chars() <= MOST_CHARACTERS else []
        if not rows:
            return None
        for text in texts:
            raw.FPDFPageObj_SetIsActive(text, False)
        return _upright(np.array(rows), sheet), _picture(sheet, page)


def _text_objects(parent, count, child) -> Iterator[object]:
    handle = getattr(parent, "raw", parent)
    for index in range(count(handle)):
        found = child(handle, index)
        kind = raw.FPDFPageObj_GetType(found)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            yield found
        elif kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _text_objects(found, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)


def _rows(layer) -> Iterator[tuple[float, ...]]:
    """Each character that has ink: its code, its size, and then points in the page's own space."""
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    matrix, loose = raw.FS_MATRIX(), raw.FS_RECTF()
    for i in range(raw.FPDFText_CountChars(layer)):
        raw.FPDFText_GetCharBox(layer, i, left, right, bottom, top)
        if min(right.value - left.value, top.value - bottom.value) < _NO_WIDTH:
            continue
        raw.FPDFText_GetLooseCharBox(layer, i, loose)
        raw.FPDFText_GetCharOrigin(layer, i, x, y)
        raw.FPDFText_GetMatrix(layer, i, matrix)
        code = raw.FPDFText_GetUnicode(layer, i)
        if raw.FPDFText_IsHyphen(layer, i) == 1:  # at a line's end it has a code of PDFium's own
            code = ord("-")
        yield (
            *(code, raw.FPDFText_GetFontSize(layer, i)),
            *(matrix.a, matrix.b, matrix.c, matrix.d, x.value, y.value),
            *(left.value, bottom.value, right.value, top.value),
            *(loose.left, loose.bottom, loose.right, loose.top),
        )


def _upright(rows: Array, sheet: pdfium.PdfPage) -> Characters:
    points = (rows[:, 2::2] - 1j * rows[:, 3::2]).T  # y now runs down
    left, bottom, right, top = sheet.get_bbox()
    quarters = sheet.get_rotation() // 90
    corner = ((left, top), (left, bottom), (right, bottom), (right, top))[quarters]
    along, up = points[:2] * rows[:, 1] * _HEADINGS[quarters]
    displayed = (points[2:] - complex(corner[0], -corner[1])) * _HEADINGS[quarters]

    runs = np.abs(np.angle(along[:, None] / _HEADINGS)) < _LEVEL
    commonest = runs.sum(axis=0).argmax()
    heading = complex(_HEADINGS[commonest])
    origin, *corners = displayed / heading
    ink, loose = np.array(corners[:2]), np.array(corners[2:])
    xs, ys = np.real(ink), np.imag(ink)
    size = -np.imag(up / heading)  # below 0 in mirror writing
    return Characters(
        np.array([_character(int(code)) for code in rows[:, 0]]),
        *(size.round(1), origin.imag, origin.real, np.real(loose).max(axis=0)),
        *(xs.min(axis=0), ys.min(axis=0), xs.max(axis=0), ys.max(axis=0)),
        heading=heading,
    ).only(runs[:, commonest] & (size > _SMALLEST))


def _character(code: int) -> str:
    return chr(code) if code <= sys.maxunicode and chr(code).isprintable() else "\ufffd"


def _picture(sheet: pdfium.PdfPage, page: Page) -> Array:
    pixels = np.full_like(page.pixels, 255, order="C")
    height, width = pixels.shape[:2]
    buffer = (ctypes.c_ubyte * pixels.size).from_buffer(pixels.data)
    with closing(
        pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, True, buffer)
    ) as to:
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(to, sheet, 0, 0, width, height, 0, flags)
    return pixels
