"""Open any picture or PDF as numbered pages of plain RGB pixels."""

from __future__ import annotations

import io
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import astuple, replace
from pathlib import Path
from typing import IO, Any, Generic, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...solver.drawing.original import Original, PdfPage
from ...solver.errors import InputError, UsageError
from ...solver.files import read_limited
from ...solver.pixels import plain, shrunk
from .decoding import check_size, decoding, opened, pixel_stretch, tiff_pages
from .kinds import sniff
from .page import Page
from .window import USUAL_SIDE, Window

MAX_PAGES = 10_000
MAX_STREAM_BYTES = 1_000_000_000
PDF_PICTURE_SIDE = 3300  # pixels; a Letter page at 300 dpi
# A side within this factor of the wanted one is taken as it is: resampling costs time and detail.
_SIZE_SLACK = 1.2

_Result = TypeVar("_Result")


class Pages(ABC):
    """The pages of one source, numbered from 1. Safe to use from several threads."""

    name: str
    count: int = 1
    is_pdf: bool = False
    path: Path | None = None

    @abstractmethod
    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        """The page for reading, about `longest` pixels long. A picture is never enlarged.

        Later calls may return the same pixels, so leave them as they are.
        """

    @abstractmethod
    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        """The RGB pixels of a window of the page, so many across and down."""

    @abstractmethod
    def picture(self, number: int) -> tuple[Image.Image, float]:
        """The full-size upright RGB picture, and its document units per pixel.

        Later calls may return the same object: draw on a copy, unless you are done with `self`.
        """

    def original(self, number: int) -> Original:
        return Original(lambda: self.picture(number), self.path)

    def check_number(self, number: int) -> None:
        if not 1 <= number <= self.count:
            pages = "1 page" if self.count == 1 else f"{self.count} pages"
            raise UsageError(f"There is no page {number}: {self.name} has {pages}.")


Source = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[Any] | Pages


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
    elif isinstance(source, Image.Image | np.ndarray):
        pages = _Decoded(source)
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
    pages = holder(source, name, password) if holder else _PictureFile(source, name, kind)
    pages.path = None if isinstance(source, bytes) else source
    return pages


class PdfPages(Pages):
    is_pdf = True

    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        from .pdf import count_pages

        self.name, self.file, self.password = name, source, password
        self.count = count_pages(source, password, name)

    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        return Page(number, *self._render(number, longest))

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        from .pdf import render_part

        return np.array(render_part(self.file, self.password, number, window, size))

    def picture(self, number: int) -> tuple[Image.Image, float]:
        pixels, scale = self._render(number, PDF_PICTURE_SIDE)
        return Image.fromarray(pixels), scale

    def original(self, number: int) -> Original:
        return replace(super().original(number), pdf=PdfPage(self.file, self.password, number))

    def _render(self, number: int, longest: int) -> tuple[NDArray[np.uint8], float]:
        from .pdf import render

        self.check_number(number)
        return render(self.file, self.password, number, longest)


class ArchivePages(Pages):
    """The pages of every picture and PDF in a .zip or .cbz file. One member is held at a time."""

    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        from .archive import Archive

        self.name, self._password = name, password
        self._archive, self._last = Archive(source, name, password), _Last[Pages]()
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

    def holder(self, number: int) -> tuple[Pages, int]:
        """The member that holds a page, and the page's number in it."""
        self.check_number(number)
        member, inner = self._places[number - 1]
        return self._last.get(self._open, member), inner

    def _open(self, member: int) -> Pages:
        return _open_file(self._archive.read(member), self._password, self._archive.name_of(member))


class _Raster(Pages):
    @abstractmethod
    def _full_size(self, number: int) -> Image.Image:
        """The page in mode L or RGB."""

    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        self.check_number(number)
        image = self._full_size(number)
        return _as_page(number, image, longest, max(image.size))

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        return _cut(self._full_size(number), 1, window, size)

    def picture(self, number: int) -> tuple[Image.Image, float]:
        self.check_number(number)
        return _rgb(self._full_size(number)), 1.0


class _Decoded(_Raster):
    def __init__(self, source: Image.Image | NDArray[Any]) -> None:
        self.name = "The picture"
        try:
            image = source if isinstance(source, Image.Image) else Image.fromarray(source)
        except (TypeError, ValueError, IndexError) as error:
            raise InputError("The array is no picture. Give grey, RGB or RGBA uint8.") from error
        check_size(self.name, image)
        with decoding(self.name):
            self._image = plain(image)

    def _full_size(self, number: int) -> Image.Image:
        return self._image


class _Last(Generic[_Result]):
    """The latest result, kept so that one thread can decode ahead of another."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[tuple[int, ...], _Result] = {}

    def get(self, decode: Callable[..., _Result], *key: int) -> _Result:
        with self._lock:
            if key not in self._kept:
                self._kept.clear()  # free one page before decoding the next
                self._kept[key] = decode(*key)
            return self._kept[key]


class _PictureFile(_Raster):
    def __init__(self, source: Path | bytes, name: str, kind: str) -> None:
        self.name, self._source, self._kind = name, source, kind
        self._last_page, self._last_picture = _Last[Page](), _Last[Image.Image]()
        with opened(source, name, kind) as image:
            # Other formats' extra frames are animation, previews or depth maps, not pages.
            self._frames = tiff_pages(image, MAX_PAGES + 1) if kind == "TIFF" else [0]
        self.count = len(self._frames)

    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        decode = self._draft if self._kind == "JPEG" else self._shrink
        return self._last_page.get(decode, number, longest)

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        if self._kind != "JPEG" or (scale := window.size[0] / size[0]) < 2:
            return super().part(number, window, size)
        with self._open(number) as image:
            return _cut(*_drafted(image, scale), window, size)

    def _shrink(self, number: int, longest: int) -> Page:
        page = super().page(number, longest)
        if self._kind not in ("TIFF", "PNG"):  # the formats of faxes
            return page
        with self._open(number) as image:
            return replace(page, stretch=pixel_stretch(image))

    def _draft(self, number: int, longest: int) -> Page:
        self.check_number(number)
        with self._open(number) as image:
            full_side = max(image.size)
            small, _ = _drafted(image, full_side * _SIZE_SLACK / longest)
            return _as_page(number, small, longest, full_side)

    def _full_size(self, number: int) -> Image.Image:
        return self._last_picture.get(self._decode, number)

    def _decode(self, number: int) -> Image.Image:
        with self._open(number) as image:
            return _without_metadata(plain(image))

    def _open(self, number: int) -> AbstractContextManager[Image.Image]:
        return opened(self._source, self.name, self._kind, self._frames[number - 1])


def _without_metadata(image: Image.Image) -> Image.Image:
    """Keep only an RGB colour profile, so that no output can inherit EXIF data or comments."""
    profile = image.info.get("icc_profile")
    is_rgb = isinstance(profile, bytes) and profile[16:20] == b"RGB "
    image.info = {"icc_profile": profile} if is_rgb else {}
    return image


def _as_page(number: int, image: Image.Image, longest: int, full_side: int) -> Page:
    if max(image.size) > longest * _SIZE_SLACK:
        image = shrunk(image, longest)
    return Page(number, np.array(_rgb(image)), full_side / max(image.size))


def _rgb(image: Image.Image) -> Image.Image:
    return image if image.mode == "RGB" else image.convert("RGB")


def _drafted(jpeg: Image.Image, scale: float) -> tuple[Image.Image, float]:
    """Decoded at 1/2, 1/4 or 1/8 if that is no coarser than `scale`, and the scale that it has."""
    full_side = max(jpeg.size)
    jpeg.draft(
        None, (max(1, int(jpeg.width / max(1, scale))), max(1, int(jpeg.height / max(1, scale))))
    )
    return plain(jpeg), full_side / max(jpeg.size)


def _cut(
    image: Image.Image, scale: float, window: Window, size: tuple[int, int]
) -> NDArray[np.uint8]:
    left, top, right, bottom = (edge / scale for edge in astuple(window))
    box = left, top, min(right, image.width), min(bottom, image.height)
    kind = Image.Resampling.HAMMING if size[0] < right - left else Image.Resampling.BICUBIC
    return np.array(_rgb(image.resize(size, kind, box)))
