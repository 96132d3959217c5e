"""Write a new PDF in which each page is a picture with vector marks over it."""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import io
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import BinaryIO

import pikepdf
from pikepdf import Matrix, Name
from PIL import Image

from ...errors import OutputError
from .files import save_pdf
from .marks import PageMarks
from .page import add_states
from .picture_page import PicturePage

_PAGE_SIDE = 792  # points, of the longer side
_PAGES_PER_PART = 20  # held in memory at once


def picture_pdf(image: Image.Image, scale: float, marks: PageMarks) -> bytes:
    """Return a one-page PDF of an RGB picture. `scale` is document units per pixel."""
    return _as_pdf([PicturePage.encode(image, scale, marks)])


def write_pictures(stream: BinaryIO, pages: Iterable[PicturePage]) -> None:
    """Write a book of any length in constant memory.

    pikepdf keeps new and copied pages in memory. So the book is saved in parts, and a qpdf job
    joins them, copying from file to file.
    """
    with tempfile.TemporaryDirectory() as folder:
        parts = [{"file": str(part)} for part in _save_in_parts(pages, Path(folder))]
        # The job's own output file is never written: a full disk would cut it short in silence.
        job = pikepdf.Job({"empty": "", "pages": parts, "outputFile": str(Path(folder, "unused"))})
        with job.create_pdf() as book:
            save_pdf(book, stream)


def _save_in_parts(pages: Iterable[PicturePage], folder: Path) -> Iterator[Path]:
    remaining, numbers = iter(pages), count(1)
    while part := list(islice(remaining, _PAGES_PER_PART)):
        path = folder / f"part-{next(numbers)}.pdf"
        try:
            path.write_bytes(_as_pdf(part))
        except OSError as error:
            cause = f"Cannot write a temporary file: {error.strerror}."
            raise OutputError(cause, "Free some space, or set TMPDIR.") from error
        yield path


def _as_pdf(pages: Iterable[PicturePage]) -> bytes:
    stream = io.BytesIO()
    with pikepdf.new() as pdf:
        for page in pages:
            _add_page(pdf, page)
        save_pdf(pdf, stream)
    return stream.getvalue()


def _add_page(pdf: pikepdf.Pdf, picture: PicturePage) -> None:
    width, height = (pixels * picture.scale for pixels in picture.size)
    turn, turned_size = picture.marks.turn.placing((width, height))
    points_per_unit = _PAGE_SIDE / max(turned_size)
    page_width, page_height = (round(side * points_per_unit, 3) for side in turned_size)
    page = pdf.add_blank_page()
    page.mediabox = pikepdf.Array([0, 0, page_width, page_height])
    page.add_resource(_image(pdf, picture), Name.XObject, Name.Picture)
    marks = picture.marks.content
    add_states(page, marks)
    # Document units run down from the top left corner, and a PDF's points run up.
    to_page = Matrix(*turn) @ Matrix(points_per_unit, 0, 0, -points_per_unit, 0, page_height)
    to_document = Matrix(width, 0, 0, -height, 0, height)
    placing = b"%b cm\nq %b cm /Picture Do Q\n" % (to_page.encode(), to_document.encode())
    page.obj.Contents = pdf.make_stream(placing + marks)


def _image(pdf: pikepdf.Pdf, picture: PicturePage) -> pikepdf.Stream:
    width, height = picture.size
    image = pdf.make_stream(picture.data, Subtype=Name.Image, Width=width, Height=height)
    if picture.is_bilevel:
        image.Filter, image.BitsPerComponent = Name.FlateDecode, 1
        image.ColorSpace = Name.DeviceGray
    else:
        image.Filter, image.BitsPerComponent = Name.DCTDecode, 8
        image.ColorSpace = Name.DeviceRGB
    if picture.icc_profile:
        image.ColorSpace = pikepdf.Array([Name.ICCBased, pdf.make_stream(picture.icc_profile, N=3)])
    return image
