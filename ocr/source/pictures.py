"""The pages of a picture file, or of a picture that is already in memory."""

from __future__ import annotations

from abc import abstractmethod
from contextlib import AbstractContextManager
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...solver.errors import InputError
from ...solver.pixels import plain, shrunk
from .base import MAX_PAGES, OneItemCache, Pages
from .decoding import check_size, decoding_errors, open_image, pixel_stretch, tiff_page_frames
from .page import Page
from .window import DEFAULT_SIDE, Window

# A picture within this factor of the wanted size is not resized, which would cost time and detail.
_SIZE_TOLERANCE = 1.2
_FAX_FORMATS = ("TIFF", "PNG")  # whose pixels may not be square


class _RasterPages(Pages):
    """Pages that have a fixed number of pixels, unlike those of a PDF."""

    @abstractmethod
    def _full_size(self, number: int) -> Image.Image:
        """Return the upright page with all its pixels, in mode L or RGB."""

    def page(self, number: int, longest: int = DEFAULT_SIDE) -> Page:
        self.check_number(number)
        image = self._full_size(number)
        return _as_page(number, image, longest, max(image.size))

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        return _crop_and_resize(self._full_size(number), 1, window, size)

    def picture(self, number: int) -> tuple[Image.Image, float]:
        self.check_number(number)
        return _rgb(self._full_size(number)), 1.0


class DecodedPicture(_RasterPages):
    """A Pillow image or a NumPy array, as one page."""

    def __init__(self, source: Image.Image | NDArray[Any]) -> None:
        self.name = "The picture"
        try:
            image = source if isinstance(source, Image.Image) else Image.fromarray(source)
        except (TypeError, ValueError, IndexError) as error:
            raise InputError("The array is no picture. Give grey, RGB or RGBA uint8.") from error
        check_size(self.name, image)
        with decoding_errors(self.name):
            self._image = plain(image)

    def _full_size(self, number: int) -> Image.Image:
        return self._image


class PictureFile(_RasterPages):
    """A picture file, decoded on demand. A JPEG is decoded at a reduced size where that will do."""

    def __init__(self, source: Path | bytes, name: str, file_format: str) -> None:
        self.name, self._source, self._format = name, source, file_format
        self._decoded = OneItemCache[Image.Image]()
        with open_image(source, name, file_format) as image:
            # In other formats, extra frames are animation, previews or depth maps, not pages.
            self._frames = tiff_page_frames(image, MAX_PAGES + 1) if file_format == "TIFF" else [0]
        self.count = len(self._frames)

    def page(self, number: int, longest: int = DEFAULT_SIDE) -> Page:
        self.check_number(number)
        if self._format == "JPEG":
            with self._open(number) as image:
                full_side = max(image.size)
                reduced, _ = _decode_reduced(image, full_side * _SIZE_TOLERANCE / longest)
                return _as_page(number, reduced, longest, full_side)
        page = super().page(number, longest)
        if self._format in _FAX_FORMATS:
            with self._open(number) as image:
                return replace(page, stretch=pixel_stretch(image))
        return page

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        if self._format != "JPEG" or (scale := window.size[0] / size[0]) < 2:
            return super().part(number, window, size)
        with self._open(number) as image:
            return _crop_and_resize(*_decode_reduced(image, scale), window, size)

    def _full_size(self, number: int) -> Image.Image:
        return self._decoded.get(number, self._decode)

    def _decode(self, number: int) -> Image.Image:
        with self._open(number) as image:
            return _without_metadata(plain(image))

    def _open(self, number: int) -> AbstractContextManager[Image.Image]:
        return open_image(self._source, self.name, self._format, self._frames[number - 1])


def _without_metadata(image: Image.Image) -> Image.Image:
    """Keep only an RGB colour profile, so that no output can inherit EXIF data or comments."""
    profile = image.info.get("icc_profile")
    is_rgb = isinstance(profile, bytes) and profile[16:20] == b"RGB "
    image.info = {"icc_profile": profile} if is_rgb else {}
    return image


def _as_page(number: int, image: Image.Image, longest: int, full_side: int) -> Page:
    """Shrink `image` to about `longest` pixels. `full_side` is its longer side at full size."""
    if max(image.size) > longest * _SIZE_TOLERANCE:
        image = shrunk(image, longest)
    return Page(number, np.asarray(_rgb(image)), full_side / max(image.size))


def _rgb(image: Image.Image) -> Image.Image:
    return image if image.mode == "RGB" else image.convert("RGB")


def _decode_reduced(jpeg: Image.Image, max_reduction: float) -> tuple[Image.Image, float]:
    """Decode a JPEG reduced by 1, 2, 4 or 8, up to `max_reduction`. Return it and the factor."""
    full_side, reduction = max(jpeg.size), max(1, max_reduction)
    jpeg.draft(None, (max(1, int(jpeg.width / reduction)), max(1, int(jpeg.height / reduction))))
    return plain(jpeg), full_side / max(jpeg.size)


def _crop_and_resize(
    image: Image.Image, scale: float, window: Window, size: tuple[int, int]
) -> NDArray[np.uint8]:
    """Return a window of `image`, which has `scale` document units per pixel, resized to `size`."""
    left, top, right, bottom = (edge / scale for edge in astuple(window))
    box = left, top, min(right, image.width), min(bottom, image.height)
    method = Image.Resampling.HAMMING if size[0] < right - left else Image.Resampling.BICUBIC
    return np.asarray(_rgb(image.resize(size, method, box)))
