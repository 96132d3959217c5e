"""A picture, in a file or in memory, as pages."""

from __future__ import annotations

from abc import abstractmethod
from contextlib import AbstractContextManager
from dataclasses import astuple, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from ...solver.errors import InputError
from ...solver.pixels import as_array, plain, shrunk
from .base import MAX_PAGES, Latest, Pages
from .decoding import check_size, decoding, opened, pixel_stretch, tiff_pages
from .page import Page
from .window import USUAL_SIDE, Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A side within this factor of the wanted one is taken as it is: resampling costs time and detail.
_SIZE_SLACK = 1.2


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


class DecodedPicture(_Raster):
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


class PictureFile(_Raster):
    def __init__(self, source: Path | bytes, name: str, kind: str) -> None:
        self.name, self._source, self._kind = name, source, kind
        self._last_page, self._last_picture = Latest[Page](), Latest[Image.Image]()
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
    return Page(number, as_array(_rgb(image)), full_side / max(image.size))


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
    return as_array(_rgb(image.resize(size, kind, box)))
