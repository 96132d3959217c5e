"""Open a picture file with Pillow, under our own size limit and with clear errors."""

from __future__ import annotations

import io
from collections.abc import Generator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageSequence
from PIL.AvifImagePlugin import AvifImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.PpmImagePlugin import PpmImageFile
from PIL.TiffImagePlugin import TiffImageFile
from PIL.WebPImagePlugin import WebPImageFile

from ...solver.errors import GlyphPhotoError, InputError

MAX_PIXELS = 260_000_000
_THUMBNAIL_FLAG = 1  # in a TIFF frame's NewSubfileType tag
# The range of a fax's pixel aspect ratios. Less does no harm, and more is a wrong resolution tag.
_MIN_STRETCH, _MAX_STRETCH = 1.15, 4.5
_SIDEWAYS_ORIENTATIONS = (5, 6, 7, 8)  # EXIF

# These are called directly because `Image.open` refuses the photos of a 200-megapixel phone,
# and its limit is a global setting that a library must not change.
_DECODERS = {
    "AVIF": AvifImageFile,
    "BMP": BmpImageFile,
    "GIF": GifImageFile,
    "JPEG": JpegImageFile,
    "JPEG2000": Jpeg2KImageFile,
    "PNG": PngImageFile,
    "PPM": PpmImageFile,
    "TIFF": TiffImageFile,
    "WEBP": WebPImageFile,
}


@contextmanager
def open_image(
    source: Path | bytes, name: str, file_format: str, frame: int = 0
) -> Generator[Image.Image, None, None]:
    """Open one frame of a picture file. A decoding error in the block becomes an InputError."""
    # Pillow gets a file object, because it would memory-map a path.
    with (
        decoding_errors(name),
        io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file,
    ):
        image = _decoder(file_format)(file)
        if frame:
            image.seek(frame)
        check_size(name, image)
        pillow_limit = Image.MAX_IMAGE_PIXELS or MAX_PIXELS
        if file_format == "TIFF" and image.width * image.height > pillow_limit:
            # The TIFF decoder applies Pillow's limit when it allocates, so allocate for it.
            width = image.tag_v2[ExifTags.Base.ImageWidth]
            height = image.tag_v2[ExifTags.Base.ImageLength]
            image.im = Image.new(image.mode, (width, height)).im
        yield image


def _decoder(file_format: str) -> Any:
    if file_format == "HEIF":
        from pillow_heif import HeifImageFile  # a large library that only these files need

        return HeifImageFile
    return _DECODERS[file_format]


def tiff_page_frames(image: Image.Image, max_pages: int) -> list[int]:
    """Return the indices of a TIFF's frames that are pages, leaving out thumbnails."""
    frames = islice(ImageSequence.Iterator(image), 2 * max_pages)
    flags = [frame.getexif().get(ExifTags.Base.NewSubfileType, 0) for frame in frames]
    return [index for index, flag in enumerate(flags) if not flag & _THUMBNAIL_FLAG] or [0]


def pixel_stretch(image: Image.Image) -> float:
    """Return a pixel's height divided by its width, once the picture is upright."""
    across, down = map(float, image.info.get("dpi") or image.info.get("resolution") or (1, 1))
    if not (across > 0 and down > 0):
        return 1
    if not _MIN_STRETCH < max(across / down, down / across) < _MAX_STRETCH:
        return 1
    is_sideways = image.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS_ORIENTATIONS
    return down / across if is_sideways else across / down


@contextmanager
def decoding_errors(name: str) -> Generator[None, None, None]:
    """Turn whatever a decoder raises in the block into an InputError that names the file."""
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
    """Raise InputError if the picture has too many pixels, or none."""
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name)
    if 0 in image.size:
        raise InputError(f"{name} has no pixels.")


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is past the limit of {MAX_PIXELS // 10**6} megapixels. Shrink it.")
