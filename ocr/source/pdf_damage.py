"""Detect damaged images on a PDF page.

PDFium renders a damaged image blank or in part, and reports no error. Asked for the image alone,
it reports only one whose header is unreadable. So JPEG data goes to qpdf and Flate data to zlib.
"""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import base64
import zlib

import pypdfium2 as pdfium
from pypdfium2 import raw

_MIN_PAGE_SHARE = 0.1  # a smaller image is decoration, and the page can be read without it
_CHUNK_BYTES = 1 << 20
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_JPEG_PADDING = 64  # bytes that may follow the end marker


def has_damaged_image(page: pdfium.PdfPage, *, thorough: bool) -> bool:
    """Return whether a large image is cut off. `thorough` is slower, and also finds corruption."""
    width, height = page.get_size()
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        is_large = (right - left) * (top - bottom) > _MIN_PAGE_SHARE * width * height
        is_in_form = image.level > 0  # its bounds are then in the form's units, and say nothing
        if (is_large or is_in_form) and not _is_intact(image, thorough):
            return True
    return False


def _is_intact(image, thorough: bool) -> bool:
    filters = image.get_filters()
    try:
        if filters[-1:] == ["DCTDecode"]:
            jpeg = bytes(image.get_data(decode_simple=True))
            return (not thorough and _JPEG_END in jpeg[-_JPEG_PADDING:]) or _jpeg_decodes(jpeg)
        if filters == ["FlateDecode"]:
            return _flate_is_complete(bytes(image.get_data()))
        if thorough and filters == ["ASCII85Decode", "FlateDecode"]:
            return _flate_is_complete(base64.a85decode(bytes(image.get_data()).strip(), adobe=True))
        if thorough:
            image.get_bitmap().close()
    except (pdfium.PdfiumError, zlib.error, ValueError):
        return False
    return True


def _jpeg_decodes(data: bytes) -> bool:
    """Decode a JPEG with qpdf, which treats libjpeg's warnings of corrupt data as errors."""
    import pikepdf  # slow to load, and most pages never get here

    # Stray bytes before the picture, or a missing end marker after it, lose no pixels.
    data = data[max(0, data.find(_JPEG_START)) :] + _JPEG_END
    with pikepdf.new() as pdf:
        stream = pdf.make_stream(data, Filter=pikepdf.Name.DCTDecode)
        try:
            stream.get_stream_buffer(pikepdf.StreamDecodeLevel.all)
        except (pikepdf.PdfError, pikepdf.DataDecodingError, RuntimeError):
            return False
    return True


def _flate_is_complete(data: bytes) -> bool:
    """Return whether zlib data reaches its last block, without keeping what it expands to.

    The checksum is ignored, because some programs leave it off. qpdf gives the same warning for
    that as for data that is cut off, so it cannot be used here.
    """
    inflater, data = zlib.decompressobj(-zlib.MAX_WBITS), data[2:]  # after the zlib header
    while inflater.decompress(data, _CHUNK_BYTES) and not inflater.eof:
        data = inflater.unconsumed_tail
    return inflater.eof
