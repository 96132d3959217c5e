"""A picture of each reading stage, for `--debug`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from ..solver.errors import OutputError, UsageError
from ..solver.files import write_atomic
from .grid.grid import Grid
from .imaging.geometry import Array, pairs
from .imaging.ink import View, ink_mask
from .imaging.pyramid import Pyramid
from .models.glyph_classes import CROP_SIDE
from .text.page_text import TextReading

_BLUE, _ORANGE = (0, 114, 178), (230, 120, 0)


def check_folder(folder: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse a folder in which a stage's picture would take the place of an input."""
    for path in filter(None, inputs):
        with suppress(OSError):
            if any(stage.samefile(path) for stage in folder.glob("[1-9]-*.png")):
                cause = f"The stage pictures would overwrite {path}."
                raise UsageError(cause, "Give another folder.", "debug-folder")


def draw_grid_stages(folder: Path, pyramid: Pyramid, grids: list[Grid]) -> None:
    level = pyramid.levels[0]
    _save(folder / "1-page.png", level.rgb)
    _save(folder / "2-ink.png", ~ink_mask((grids[0].style.view if grids else View()).of(level.rgb)))
    lattice = level.rgb.copy()
    for number, grid in enumerate(grids, 1):
        outlines = pairs(grid.corners * level.zoom).round().astype(np.int32)
        for outline, anchor in zip(outlines, grid.anchors, strict=True):
            colour = _ORANGE if np.isnan(anchor) else _BLUE  # orange: the letter made no blob
            cv2.polylines(lattice, [outline], True, colour, 2, cv2.LINE_AA)
        crops = np.full((*grid.cells.shape, CROP_SIDE, CROP_SIDE), 128, np.uint8)
        crops[grid.cells] = grid.glyphs.crops
        _save(folder / f"4-cells-{number}.png", np.block([list(row) for row in crops]))
    _save(folder / "3-lattice.png", lattice)


def draw_text_stages(folder: Path, text: TextReading) -> None:
    straightened, lines = text.page, text.lines
    page = cv2.cvtColor(straightened.grey, cv2.COLOR_GRAY2RGB)
    for line in lines:
        up = line.height * 0.7j
        box = np.array([line.start - up, line.end - up, line.end + up, line.start + up])
        outline = pairs(box).astype(np.int32)
        cv2.polylines(page, [outline], True, _BLUE, 2, cv2.LINE_AA)
    _save(folder / "5-text.png", page)
    if text.images:
        width = max(image.shape[1] for image in text.images)
        padded = [
            np.pad(image, ((0, 0), (0, width - image.shape[1])), constant_values=200)
            for image in text.images
        ]
        _save(folder / "6-text-lines.png", np.vstack(padded))


def _save(path: Path, picture: Array) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(
            f"Cannot make the folder {path.parent}: {error.strerror}.",
            "Give another.",
            "debug-folder",
        ) from error
    bgr = picture[..., ::-1] if picture.ndim == 3 else picture
    write_atomic(path, cv2.imencode(".png", bgr)[1].tobytes())
