"""Opening a picture file with Pillow, within our limit and with none of its settings changed."""

from __future__ import annotations

import importlib
import io
from collections.abc import Generator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageSequence

from ...solver.errors import GlyphPhotoError, InputError

MAX_PIXELS = 260_000_000
_BLOCK = 2**23  # bytes decoded at once; after each, a thread waits its turn at the interpreter
_THUMBNAIL = 1  # a bit of a TIFF frame's NewSubfileType
_STRETCHES = (1.15, 4.5)  # of a fax's pixels; less does no harm, and more is a false resolution


@contextmanager
def opened(
    source: Path | bytes, name: str, kind: str, frame: int = 0
) -> Generator[Image.Image, None, None]:
    # From a file object, so that Pillow does not map the file.
    with (
        decoding(name),
        io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file,
    ):
        image = _reader(kind)(file)  # `Image.open` would refuse the photos of a 200 MP phone
        image.decodermaxblock = _BLOCK
        if frame:
            image.seek(frame)
        check_size(name, image)
        if kind == "TIFF" and image.width * image.height > (Image.MAX_IMAGE_PIXELS or MAX_PIXELS):
            # TIFF asks Pillow's guard again, but only when it has to find its own memory.
            stored = (
                image.tag_v2[tag] for tag in (ExifTags.Base.ImageWidth, ExifTags.Base.ImageLength)
            )
            image.im = Image.new(image.mode, (next(stored), next(stored))).im
        yield image


def tiff_pages(image: Image.Image, most: int) -> list[int]:
    """The frames that are pages, and not thumbnails of one."""
    frames = islice(ImageSequence.Iterator(image), 2 * most)
    kinds = [frame.getexif().get(ExifTags.Base.NewSubfileType, 0) for frame in frames]
    return [index for index, kind in enumerate(kinds) if not kind & _THUMBNAIL] or [0]


def pixel_stretch(image: Image.Image) -> float:
    """How many times as tall as wide the upright picture's pixels are."""
    across, down = map(float, image.info.get("dpi") or image.info.get("resolution") or (1, 1))
    if not (
        across > 0
        and down > 0
        and _STRETCHES[0] < max(across / down, down / across) < _STRETCHES[1]
    ):
        return 1
    is_sideways = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    return down / across if is_sideways else across / down


def _reader(kind: str) -> Any:
    """The one decoder needed. Pillow would otherwise import all of its fifty."""
    if kind == "HEIF":
        return importlib.import_module("pillow_heif").HeifImageFile
    plugin = {"WEBP": "WebP", "JPEG2000": "Jpeg2K"}.get(kind, kind.title())
    return getattr(importlib.import_module(f"PIL.{plugin}ImagePlugin"), f"{plugin}ImageFile")


@contextmanager
def decoding(name: str) -> Generator[None, None, None]:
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


def check_size(name: str, image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name)
    if 0 in image.size:
        raise InputError(f"{name} has no pixels.")


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is past the limit of {MAX_PIXELS // 10**6} megapixels. Shrink it.")
