"""A picture made fit for a browser."""

from __future__ import annotations

import io
from dataclasses import dataclass

from PIL import Image, ImageOps

_LONGEST_SIDE = 2800  # pixels; a cell of a 50x50 grid can still be read when enlarged


@dataclass(frozen=True, slots=True)
class Preview:
    jpeg: bytes  # with no EXIF data
    size: tuple[float, float]  # in document units


def make_preview(image: Image.Image, scale: float) -> Preview:
    """Shrink a picture and encode it as a JPEG. `scale` is document units per pixel."""
    small = image
    if max(image.size) > _LONGEST_SIDE:
        small = ImageOps.contain(image, (_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.HAMMING)
    buffer = io.BytesIO()
    small.save(buffer, "JPEG", quality=85, icc_profile=image.info.get("icc_profile"))
    return Preview(buffer.getvalue(), (image.width * scale, image.height * scale))
