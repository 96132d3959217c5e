"""Damaged pictures in a PDF page. PDFium draws them blank or in part, and says nothing."""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import base64
import io
import zlib
from contextlib import closing

import pypdfium2 as pdfium
from PIL import JpegImagePlugin
from pypdfium2 import raw

from ...solver.errors import InputError
from .base import Pages
from .pdf import open_pdf

_LEAST_SHARE = 0.1  # of the page; a smaller picture is an ornament, and the page can do without it
_CHUNK = 1 << 20  # bytes


def check_pictures(pages: Pages, number: int, *, closely: bool) -> None:
    """Raises InputError if a picture is cut off. `closely` also finds one that is garbled."""
    if not (source := pages.pdf_page(number)):
        return
    with open_pdf(source.file, source.password) as pdf, closing(pdf[source.number - 1]) as page:
        width, height = page.get_size()
        for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = picture.get_bounds()
            # Inside a form, its bounds are in the form's own units.
            is_large = (
                picture.level or (right - left) * (top - bottom) > _LEAST_SHARE * width * height
            )
            if is_large and not _is_sound(picture, closely):
                raise InputError("Its image data is damaged or cut off. Scan or download it again.")


def _is_sound(picture, closely: bool) -> bool:
    coding = picture.get_filters()[-1:]
    try:
        if coding == ["DCTDecode"]:
            data = bytes(picture.get_data(decode_simple=True))
            return _jpeg_is_whole(data) and not (closely and _jpeg_is_garbled(data))
        if picture.get_filters() == ["FlateDecode"]:
            return _inflates(bytes(picture.get_data()))
        if picture.get_filters() == ["ASCII85Decode", "FlateDecode"]:
            return not closely or _inflates(
                base64.a85decode(bytes(picture.get_data()).strip(), adobe=True)
            )
        if closely:
            picture.get_bitmap().close()
    except (pdfium.PdfiumError, zlib.error, OSError, SyntaxError, ValueError):
        return False
    return True


def _jpeg_is_whole(data: bytes) -> bool:
    if data[:2] == b"\xff\xd8" and b"\xff\xd9" in data[-64:]:
        return True
    with JpegImagePlugin.JpegImageFile(io.BytesIO(data[max(0, data.find(b"\xff\xd8")) :])) as image:
        image.draft(None, (1, 1))
        image.load()
    return True


def _jpeg_is_garbled(data: bytes) -> bool:
    """libjpeg only warns of corrupt data. qpdf is the one caller at hand that listens."""
    import pikepdf

    with pikepdf.new() as pdf:
        stream = pdf.make_stream(data, Filter=pikepdf.Name.DCTDecode)
        try:
            stream.get_stream_buffer(pikepdf.StreamDecodeLevel.all)
        except (pikepdf.PdfError, pikepdf.DataDecodingError, RuntimeError):
            return True
    return False


def _inflates(data: bytes) -> bool:
    """A piece at a time. Some writers leave the checksum off, so the data alone must end."""
    inflater, data = zlib.decompressobj(-zlib.MAX_WBITS), data[2:]
    while inflater.decompress(data, _CHUNK) and not inflater.eof:
        data = inflater.unconsumed_tail
    return inflater.eof
