"""Get a page's characters from PDFium, and a rendering of the page without them."""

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
from ..imaging.geometry import Array
from ..source.pdf import open_pdf_page
from .characters import Characters

_MAX_CHARACTERS = 300_000  # enough for the largest grid, with a space after each letter
_MIN_INK_SIDE = 0.05  # points; a character with a thinner box is a space
_MIN_FONT_SIZE = 0.1  # points
_MAX_TILT = 0.01  # radians, for text that counts as horizontal or vertical
_QUARTER_TURNS = np.array([1, 1j, -1, -1j])


def extract_text(source: PdfPage, shape: tuple[int, ...]) -> tuple[Characters, Array] | None:
    """Return a page's characters, and the page rendered without text as an array of `shape`.

    Only characters that run in the page's commonest direction are returned. The result is None
    when the page draws no text, as with a scan that has an invisible OCR layer.
    """
    with open_pdf_page(source) as page:
        texts = list(_text_objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject))
        modes = map(raw.FPDFTextObj_GetTextRenderMode, texts)
        if all(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes):
            return None
        with closing(page.get_textpage()) as text_page:
            is_too_long = text_page.count_chars() > _MAX_CHARACTERS
            rows = [] if is_too_long else list(_character_rows(text_page.raw))
        if not rows:
            return None
        for text in texts:
            raw.FPDFPageObj_SetIsActive(text, False)
        return _upright_characters(np.array(rows), page), _render(page, shape)


def _text_objects(parent, count_children, get_child) -> Iterator[object]:
    """Yield the text objects of a page or a form, including those in nested forms."""
    for index in range(count_children(parent)):
        child = get_child(parent, index)
        kind = raw.FPDFPageObj_GetType(child)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            yield child
        elif kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _text_objects(child, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)


def _character_rows(text_page) -> Iterator[tuple[float, ...]]:
    """Yield a row of numbers for each character that has ink.

    A row has the code point and the font size, and then seven (x, y) pairs in PDF coordinates:
    the text's two axes, its origin, two corners of its ink, and two of its advance box.
    """
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    matrix, advance = raw.FS_MATRIX(), raw.FS_RECTF()
    for i in range(raw.FPDFText_CountChars(text_page)):
        raw.FPDFText_GetCharBox(text_page, i, left, right, bottom, top)
        if min(right.value - left.value, top.value - bottom.value) < _MIN_INK_SIDE:
            continue
        raw.FPDFText_GetLooseCharBox(text_page, i, advance)
        raw.FPDFText_GetCharOrigin(text_page, i, x, y)
        raw.FPDFText_GetMatrix(text_page, i, matrix)
        code = raw.FPDFText_GetUnicode(text_page, i)
        if raw.FPDFText_IsHyphen(text_page, i) == 1:  # PDFium recodes a hyphen that ends a line
            code = ord("-")
        yield (
            *(code, raw.FPDFText_GetFontSize(text_page, i)),
            *(matrix.a, matrix.b, matrix.c, matrix.d, x.value, y.value),
            *(left.value, bottom.value, right.value, top.value),
            *(advance.left, advance.bottom, advance.right, advance.top),
        )


def _upright_characters(rows: Array, page: pdfium.PdfPage) -> Characters:
    """Convert rows from `_character_rows` to coordinates in which most of the text is upright."""
    # First to the page as displayed: y runs down, and its crop box and rotation apply.
    points = (rows[:, 2::2] - 1j * rows[:, 3::2]).T
    left, bottom, right, top = page.get_bbox()
    quarters = page.get_rotation() // 90
    corner = ((left, top), (left, bottom), (right, bottom), (right, top))[quarters]
    along, up = points[:2] * rows[:, 1] * _QUARTER_TURNS[quarters]
    displayed = (points[2:] - complex(corner[0], -corner[1])) * _QUARTER_TURNS[quarters]

    # Then turn the page to the direction that most characters run in.
    runs_in_direction = np.abs(np.angle(along[:, None] / _QUARTER_TURNS)) < _MAX_TILT
    commonest = runs_in_direction.sum(axis=0).argmax()
    rotation = complex(_QUARTER_TURNS[commonest])
    origin, *corners = displayed / rotation
    ink, advance = np.array(corners[:2]), np.array(corners[2:])
    font_size = -np.imag(up / rotation)  # negative for mirrored text
    characters = Characters(
        text=np.array([_printable(int(code)) for code in rows[:, 0]]),
        font_size=font_size.round(1),
        baseline=origin.imag,
        start=origin.real,
        end=np.real(advance).max(axis=0),
        left=np.real(ink).min(axis=0),
        top=np.imag(ink).min(axis=0),
        right=np.real(ink).max(axis=0),
        bottom=np.imag(ink).max(axis=0),
        rotation=rotation,
    )
    return characters.select(runs_in_direction[:, commonest] & (font_size > _MIN_FONT_SIZE))


def _printable(code: int) -> str:
    return chr(code) if code <= sys.maxunicode and chr(code).isprintable() else "\ufffd"


def _render(page: pdfium.PdfPage, shape: tuple[int, ...]) -> Array:
    """Render the page into an RGB array of exactly this shape."""
    pixels = np.full(shape, 255, np.uint8)
    height, width = shape[:2]
    buffer = (ctypes.c_ubyte * pixels.size).from_buffer(pixels.data)
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, True, buffer)
    with closing(bitmap):
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
    return pixels
