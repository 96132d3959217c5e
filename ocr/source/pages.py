"""Open any picture or PDF as numbered pages of plain RGB pixels."""

from __future__ import annotations

import importlib
import io
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...solver.drawing.original import Original, PdfPage
from ...solver.errors import GlyphPhotoError, InputError, UsageError
from ...solver.pixels import plain, shrunk
from .kinds import sniff
from .page import Page

MAX_PIXELS = 260_000_000
MAX_PAGES = 10_000
PDF_PICTURE_SIDE = 3300  # pixels; a Letter page at 300 dpi
# A side within this factor of the wanted one is taken as it is: resampling costs time and detail.
_SIZE_SLACK = 1.2

_Result = TypeVar("_Result")

# Pillow's own guard would refuse the photos of a 200 MP phone.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


class Pages(ABC):
    """The pages of one source, numbered from 1. Safe to use from several threads."""

    name: str
    count: int = 1
    is_pdf: bool = False
    path: Path | None = None

    @abstractmethod
    def page(self, number: int, longest: int = 2000) -> Page:
        """The page for reading, about `longest` pixels long. A picture is never enlarged.

        Later calls may return the same pixels, so leave them as they are.
        """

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


Source = str | os.PathLike[str] | bytes | Image.Image | NDArray[Any] | Pages


@contextmanager
def open_pages(source: Source, password: str | None = None) -> Generator[Pages, None, None]:
    """Open a path, a file's bytes, a Pillow image or an RGB or grey array.

    The pages keep no file open, so they stay usable after the block.
    """
    if isinstance(source, Pages):
        pages = source
    elif isinstance(source, Image.Image | np.ndarray):
        pages = _Decoded(source)
    else:
        pages = _open_file(source if isinstance(source, bytes) else Path(source), password)
    if pages.count > MAX_PAGES:
        raise InputError(f"{pages.name} has more than {MAX_PAGES:,} pages. Split it.")
    yield pages


def _open_file(source: Path | bytes, password: str | None) -> Pages:
    name = "The file" if isinstance(source, bytes) else str(source)
    kind = sniff(source)
    if kind is None:
        raise InputError(
            f"{name} is not a picture or a PDF. Use JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC or AVIF."
        )
    pages = PdfPages(source, name, password) if kind == "PDF" else _PictureFile(source, name, kind)
    pages.path = None if isinstance(source, bytes) else source
    return pages


class PdfPages(Pages):
    is_pdf = True

    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        from .pdf import count_pages

        self.name, self.file, self.password = name, source, password
        self.count = count_pages(source, password)

    def page(self, number: int, longest: int = 2000) -> Page:
        image, scale = self._render(number, longest)
        return Page(number, np.array(image), scale)

    def picture(self, number: int) -> tuple[Image.Image, float]:
        return self._render(number, PDF_PICTURE_SIDE)

    def original(self, number: int) -> Original:
        return replace(super().original(number), pdf=PdfPage(self.file, self.password, number))

    def _render(self, number: int, longest: int) -> tuple[Image.Image, float]:
        from .pdf import render

        self.check_number(number)
        return render(self.file, self.password, number, longest)


class _Raster(Pages):
    @abstractmethod
    def _full_size(self, number: int) -> Image.Image:
        """The page in mode L or RGB."""

    def page(self, number: int, longest: int = 2000) -> Page:
        self.check_number(number)
        image = self._full_size(number)
        return _as_page(number, image, longest, max(image.size))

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
        _check_size(self.name, image)
        with _decoding(self.name):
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
        _register_plugin(kind)
        with self._open(1) as image:
            # Other formats' extra frames are animation, previews or depth maps, not pages.
            self.count = getattr(image, "n_frames", 1) if kind == "TIFF" else 1

    def page(self, number: int, longest: int = 2000) -> Page:
        decode = self._draft if self._kind == "JPEG" else super().page
        return self._last_page.get(decode, number, longest)

    def _draft(self, number: int, longest: int) -> Page:
        self.check_number(number)
        with self._open(number) as image:
            full_side = max(image.size)
            # `draft` decodes at 1/2, 1/4 or 1/8, and only if both sides stay above what is asked.
            factor = min(1, longest / _SIZE_SLACK / full_side)
            wanted = max(1, int(image.width * factor)), max(1, int(image.height * factor))
            image.draft(None, wanted)
            return _as_page(number, plain(image), longest, full_side)

    def _full_size(self, number: int) -> Image.Image:
        return self._last_picture.get(self._decode, number)

    def _decode(self, number: int) -> Image.Image:
        with self._open(number) as image:
            return _without_metadata(plain(image))

    @contextmanager
    def _open(self, number: int) -> Generator[Image.Image, None, None]:
        # From a file object, so that Pillow neither guesses by extension nor maps the file.
        source = self._source
        with (
            _decoding(self.name),
            io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file,
        ):
            image = Image.open(file, formats=[self._kind])
            if number > 1:
                image.seek(number - 1)
            _check_size(self.name, image)
            yield image


def _register_plugin(kind: str) -> None:
    """Import the one decoder needed. Pillow would otherwise import all of its fifty."""
    if kind == "HEIF":
        importlib.import_module("pillow_heif").register_heif_opener(thumbnails=False)
    else:
        plugin = {"WEBP": "WebP", "JPEG2000": "Jpeg2K"}.get(kind, kind.title())
        importlib.import_module(f"PIL.{plugin}ImagePlugin")


@contextmanager
def _decoding(name: str) -> Generator[None, None, None]:
    try:
        yield
    except GlyphPhotoError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_large(name) from error
    except MemoryError as error:
        raise InputError(f"{name} does not fit in memory. Use a smaller copy.") from error
    except Exception as error:  # decoders raise nearly anything on damaged data
        raise InputError(f"{name} is damaged or cut off. Copy or download it again.") from error


def _check_size(name: str, image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name)
    if 0 in image.size:
        raise InputError(f"{name} has no pixels.")


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is past the limit of {MAX_PIXELS // 10**6} megapixels. Shrink it.")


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
