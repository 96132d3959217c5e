"""Solutions as pixels: on their own picture, on a rendered grid or on sheets of paper."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PIL import Image

from ..errors import OutputError
from ..model.solution import Solution
from .canvas import grid_shapes, stack_grids
from .lettering import warn_of_missing_fonts
from .marks import on_white, page_shapes
from .options import DrawOptions, Warn, python_warning
from .raster import is_on_dark_paper, paint
from .shapes import Shape, Text
from .sheets.sheet import Sheet
from .upright import turn_of

_LONGEST_SIDE = {"JPEG": 65_500, "WEBP": 16_383}  # pixels
_LARGE_PICTURE = 4_000_000  # pixels; above it, encode for speed
_SHEET_ZOOM = 200 / 72  # pixels per point
_MOST_SHEET_PIXELS = 45_000_000  # of all the sheets in a picture
_SHEETS_A_COLUMN = 6
_SMALLEST_TEXT = 8  # pixels; a sheet with smaller letters is drawn larger


def marks_over(
    image: Image.Image, scale: float, solutions: Sequence[Solution], options: DrawOptions
) -> list[Shape]:
    """Return marks that suit the picture's brightness. `scale` is document units per pixel."""
    size = image.width * scale, image.height * scale
    return page_shapes(solutions, options, size, scale, partial(is_on_dark_paper, image, scale))


def mark_picture(
    image: Image.Image,
    scale: float,
    solutions: Sequence[Solution],
    options: DrawOptions,
    warn: Warn = python_warning,
) -> Image.Image:
    """Draw on the RGB `image` itself, and return it or else its upright copy."""
    shapes = marks_over(image, scale, solutions, options)
    warn_of_missing_fonts(shapes, warn)
    paint(image, shapes, scale)
    return turn_of(solutions).applied_to(image) if options.upright else image


def render_clean_grids(
    solutions: Sequence[Solution], options: DrawOptions
) -> tuple[Sheet, list[Shape]]:
    """Return clean grids on a sheet that is measured in pixels, and the marks to put over them."""
    size, placed = stack_grids(solutions)
    level = DrawOptions(options.pen, options.show, options.hint, options.doubts)
    return Sheet(size, list(grid_shapes(placed))), page_shapes(placed, level, size, 1, on_white)


def sheet_picture(sheet: Sheet, zoom: float = 1) -> Image.Image:
    image = Image.new("RGB", (round(sheet.size[0] * zoom), round(sheet.size[1] * zoom)), "white")
    paint(image, sheet.shapes, 1 / zoom)
    return image


def sheets_picture(sheets: Sequence[Sheet]) -> Image.Image:
    """Draw pages of paper, one under another, in as many columns as they need."""
    zooms = [_zoom(sheet) for sheet in sheets]
    width, height = (side * max(zooms) for side in sheets[0].size)
    area = width * height * sum(zooms) / max(zooms)
    zooms = [zoom * min(1, math.sqrt(_MOST_SHEET_PIXELS / area)) for zoom in zooms]
    if len(sheets) == 1:
        return sheet_picture(sheets[0], zooms[0])
    sizes = [[round(side * z) for side in s.size] for s, z in zip(sheets, zooms, strict=True)]
    columns = [sizes[i : i + _SHEETS_A_COLUMN] for i in range(0, len(sizes), _SHEETS_A_COLUMN)]
    lefts = [0, *accumulate(max(w for w, _ in column) for column in columns)]
    whole = Image.new("RGB", (lefts[-1], max(sum(h for _, h in c) for c in columns)), "white")
    for i, (sheet, zoom) in enumerate(zip(sheets, zooms, strict=True)):
        column, row = divmod(i, _SHEETS_A_COLUMN)
        top = sum(h for _, h in columns[column][:row])
        whole.paste(sheet_picture(sheet, zoom), (lefts[column], top))
    return whole


def _zoom(sheet: Sheet) -> float:
    sizes = sorted(math.hypot(*s.frame.down) for s in sheet.shapes if isinstance(s, Text))
    return max(_SHEET_ZOOM, _SMALLEST_TEXT / sizes[len(sizes) // 2] if sizes else 0)


def colour_profile(image: Image.Image) -> bytes | None:
    """Return the picture's ICC profile, unless it is for grey or CMYK and so no longer fits."""
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None


def encode_picture(image: Image.Image, kind: str) -> bytes:
    """Return the picture as a file. `kind` is JPEG, PNG or WEBP."""
    if kind in _LONGEST_SIDE and max(image.size) > _LONGEST_SIDE[kind]:
        raise OutputError(
            f"A {kind} picture holds at most {_LONGEST_SIDE[kind]:,} pixels a side. Write a .png."
        )
    is_large = image.width * image.height > _LARGE_PICTURE
    settings = {
        "JPEG": {"quality": 90, "subsampling": 2 if is_large else 0},
        "PNG": {"compress_level": 1 if is_large else 6},
        "WEBP": {"quality": 88, "method": 1 if is_large else 4},
    }
    buffer = io.BytesIO()
    image.save(buffer, kind, icc_profile=colour_profile(image), **settings[kind])
    return buffer.getvalue()
