"""A picture and its marks, compressed and ready to become a page of a PDF."""

from __future__ import annotations

import io
import zlib
from dataclasses import dataclass

from PIL import Image

from ..picture import colour_profile
from .marks import PageMarks

_JPEG_QUALITY = 85
_BLACK_AND_WHITE = {(0, 0, 0), (255, 255, 255)}


@dataclass(frozen=True, slots=True)
class PicturePage:
    size: tuple[int, int]  # pixels
    data: bytes  # a JPEG or, if `is_bilevel`, one bit a pixel compressed with zlib
    is_bilevel: bool
    scale: float  # document units per pixel
    marks: PageMarks
    icc_profile: bytes | None = None

    @classmethod
    def encode(cls, image: Image.Image, scale: float, marks: PageMarks) -> PicturePage:
        """Compress an RGB image. A black and white scan is compressed without loss."""
        colours = image.getcolors(2)
        if colours and {colour for _, colour in colours} <= _BLACK_AND_WHITE:
            bits = image.convert("1", dither=Image.Dither.NONE).tobytes()
            return cls(image.size, zlib.compress(bits), True, scale, marks)
        jpeg = io.BytesIO()
        image.save(jpeg, "JPEG", quality=_JPEG_QUALITY, comment=b"")
        return cls(image.size, jpeg.getvalue(), False, scale, marks, colour_profile(image))
