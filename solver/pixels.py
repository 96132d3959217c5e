"""Bring any decoded picture to plain, upright, 8-bit grey or RGB."""

from __future__ import annotations

import numpy as np
from PIL import ExifTags, Image, ImageFilter

_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_INK_SAMPLE_SIDE = 800  # pixels
_INK_SURROUND = 12  # pixels of that sample; wider than a letter's stroke


def plain(image: Image.Image) -> Image.Image:
    """Return the picture as a viewer shows it, in mode L or RGB. It may be `image` itself."""
    image.load()  # a TIFF turns itself upright here, and then drops its orientation tag
    transpose, profile = _exif_transpose(image), image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    elif image.has_transparency_data:
        image = _on_contrasting_background(image.convert("RGBA"))
        image.info["icc_profile"] = profile
    elif image.mode == "RGB" and image.format == "TIFF":
        image = _at_full_depth(image)
    elif image.mode not in ("L", "RGB"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    return image if transpose is None else image.transpose(transpose)


def shrunk(image: Image.Image, longest: int) -> Image.Image:
    """Return the picture, scaled down if its longer side is over `longest` pixels."""
    factor = longest / max(image.size)
    if factor >= 1:
        return image
    size = max(1, round(image.width * factor)), max(1, round(image.height * factor))
    return image.resize(size, Image.Resampling.HAMMING, reducing_gap=2.0)


def _exif_transpose(image: Image.Image) -> Image.Transpose | None:
    # ImageOps.exif_transpose also rewrites the EXIF block, and fails on a damaged one.
    try:
        return _TRANSPOSES.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:
        return None


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale a deep grey picture to 8 bits. Pillow would clip at 255, and leave it white."""
    values = np.nan_to_num(np.array(image, dtype=np.float32), copy=False, posinf=0)
    peak = float(values.max())
    # Scanners also store 10, 12 or 14 bits in 16, so the peak tells the depth.
    white = next((2**bits - 1 for bits in (1, 8, 10, 12, 14, 16) if peak < 2**bits), peak)
    values *= 255 / white
    grey = values.round(out=values).clip(0, 255, out=values).astype(np.uint8)
    white_is_zero = image.getexif().get(ExifTags.Base.PhotometricInterpretation) == 0
    return Image.fromarray(255 - grey if white_is_zero else grey)


def _at_full_depth(tiff: Image.Image) -> Image.Image:
    """Brighten a 12- or 14-bit colour TIFF, of which Pillow keeps only the high bytes."""
    if tiff.getexif().get(ExifTags.Base.BitsPerSample) != (16, 16, 16):
        return tiff
    peak = int(np.asarray(tiff).max())
    white = next(2**bits - 1 for bits in (4, 6, 8) if peak < 2**bits)
    return tiff.point([min(255, value * 255 // white) for value in range(256)] * 3)


def _on_contrasting_background(image: Image.Image) -> Image.Image:
    """Put a transparent picture on black or white, whichever shows its ink."""
    ground = Image.new("RGB", image.size, "black" if _has_light_ink(image) else "white")
    ground.paste(image, mask=image)
    return ground


def _has_light_ink(image: Image.Image) -> bool:
    """Return whether the thin opaque strokes are light. Wide opaque areas are paper, not ink."""
    sample = image.resize(
        (min(image.width, _INK_SAMPLE_SIDE), min(image.height, _INK_SAMPLE_SIDE)),
        Image.Resampling.NEAREST,
    )
    alpha = sample.getchannel("A")
    surround = np.asarray(alpha.filter(ImageFilter.BoxBlur(_INK_SURROUND)))
    ink = np.asarray(sample.convert("L"))[(np.asarray(alpha) > 128) & (surround < 100)]
    return ink.size > surround.size / 1000 and float(np.median(ink)) > 160
