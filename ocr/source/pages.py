"""Open any picture or PDF as numbered pages of plain RGB pixels."""

from __future__ import annotations

import io
import os
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

from PIL import Image

from ...solver.drawing.original import PdfPage
from ...solver.errors import InputError, UsageError
from ...solver.files import read_limited
from ...solver.pixels import as_array
from .base import MAX_PAGES, Latest, Pages
from .kinds import sniff
from .page import Page
from .pictures import DecodedPicture, PictureFile
from .window import USUAL_SIDE, Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Source = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[Any] | Pages

MAX_STREAM_BYTES = 1_000_000_000
PDF_PICTURE_SIDE = 3300  # pixels; a Letter page at 300 dpi


@contextmanager
def open_pages(
    source: Source, password: str | None = None, name: str | None = None
) -> Generator[Pages, None, None]:
    """Open a path, an open file, a file's bytes, a Pillow image or an RGB or grey array.

    `name` is what messages call a file's bytes.
    The pages keep no file open, so they stay usable after the block.
    """
    if isinstance(source, Pages):
        pages = source
    elif hasattr(source, "__array_interface__"):  # a Pillow image or an array
        pages = DecodedPicture(cast("Image.Image | NDArray[Any]", source))
    elif isinstance(source, str | os.PathLike):
        pages = _open_file(Path(source), password, name or str(source))
    else:
        own_name = getattr(source, "name", None)
        name = name or (own_name if isinstance(own_name, str) else "The file")
        pages = _open_file(_content(source), password, name)
    if pages.count > MAX_PAGES:
        raise InputError(f"{pages.name} has more than {MAX_PAGES:,} pages. Split it.")
    yield pages


def _content(source: Any) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(cast(bytes, source))
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise UsageError(
            f"Cannot read a {type(source).__name__}. "
            "Give a path, a file opened with 'rb', bytes, a Pillow image or an array."
        )
    try:
        return read_limited(source, "The file", MAX_STREAM_BYTES)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the open file: {error}. Give its path.") from error


def _open_file(source: Path | bytes, password: str | None, name: str) -> Pages:
    kind = sniff(source)
    if kind is None:
        raise InputError(
            f"{name} is not a picture or a PDF. Use JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC or AVIF."
        )
    holder = {"PDF": PdfPages, "ZIP": ArchivePages}.get(kind)
    pages = holder(source, name, password) if holder else PictureFile(source, name, kind)
    pages.path = None if isinstance(source, bytes) else source
    return pages


class PdfPages(Pages):
    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        from .pdf import count_pages

        self.name, self.file, self.password = name, source, password
        self.count = count_pages(source, password, name)

    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        return Page(number, *self._render(number, longest))

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        from .pdf import render_part

        return as_array(render_part(self.file, self.password, number, window, size))

    def picture(self, number: int) -> tuple[Image.Image, float]:
        pixels, scale = self._render(number, PDF_PICTURE_SIDE)
        return Image.fromarray(pixels), scale

    def pdf_page(self, number: int) -> PdfPage:
        return PdfPage(self.file, self.password, number)

    def _render(self, number: int, longest: int) -> tuple[NDArray[np.uint8], float]:
        from .pdf import render

        self.check_number(number)
        return render(self.file, self.password, number, longest)


class ArchivePages(Pages):
    """The pages of every picture and PDF in a .zip or .cbz file. One member is held at a time."""

    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        from .archive import Archive

        self.name, self._password = name, password
        self._archive, self._last = Archive(source, name, password), Latest[Pages]()
        self._places = self._archive.pages(lambda member: self._open(member).count, MAX_PAGES + 1)
        self.count = len(self._places)

    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        pages, inner = self.holder(number)
        return replace(pages.page(inner, longest), number=number)

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        pages, inner = self.holder(number)
        return pages.part(inner, window, size)

    def picture(self, number: int) -> tuple[Image.Image, float]:
        pages, inner = self.holder(number)
        return pages.picture(inner)

    def pdf_page(self, number: int) -> PdfPage | None:
        pages, inner = self.holder(number)
        return pages.pdf_page(inner)

    def holder(self, number: int) -> tuple[Pages, int]:
        """The member that holds a page, and the page's number in it."""
        self.check_number(number)
        member, inner = self._places[number - 1]
        return self._last.get(self._open, member), inner

    def _open(self, member: int) -> Pages:
        return _open_file(self._archive.read(member), self._password, self._archive.name_of(member))
