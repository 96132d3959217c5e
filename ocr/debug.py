"""Draw a picture of each stage of the reading, for `--debug`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from ..solver.errors import OutputError, UsageError
from ..solver.files import write_atomic
from .grid.search import GridSearch
from .imaging.geometry import Array, to_xy
from .imaging.ink import GrayscaleMode, ink_mask
from .models.glyph_classes import CROP_SIDE
from .options import ReadOptions
from .source.pages import Pages
from .text.detection import DetectedText

_BLUE, _ORANGE = (0, 114, 178), (230, 120, 0)


def check_folder(folder: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse a folder in which a stage's picture would replace an input."""
    for path in filter(None, inputs):
        with suppress(OSError):
            if any(stage.samefile(path) for stage in folder.glob("[1-9]-*.png")):
                cause = f"The stage pictures would overwrite {path}."
                raise UsageError(cause, "Give another folder.", "debug-folder")


def draw_grid_stages(options: ReadOptions, pages: Pages, search: GridSearch) -> None:
    if not options.debug:
        return
    check_folder(options.debug, [pages.path])
    level, grids = search.pyramid.levels[0], search.grids
    mode = grids[0].style.mode if grids else GrayscaleMode()
    lattice = level.rgb.copy()
    stages = {
        "1-page": level.rgb,
        "2-ink": ~ink_mask(mode.convert(level.rgb)),
        "3-lattice": lattice,
    }
    for number, grid in enumerate(grids, 1):
        outlines = to_xy(grid.corners * level.zoom).round().astype(np.int32)
        for outline, anchor in zip(outlines, grid.anchors, strict=True):
            colour = _ORANGE if np.isnan(anchor) else _BLUE  # orange: the letter made no blob
            cv2.polylines(lattice, [outline], True, colour, 2, cv2.LINE_AA)
        crops = np.full((*grid.cells.shape, CROP_SIDE, CROP_SIDE), 128, np.uint8)
        crops[grid.cells] = grid.glyphs.crops
        stages[f"4-cells-{number}"] = np.block([list(row) for row in crops])
    _save(options.debug, stages, is_private=options.password is not None)


def draw_text_stages(options: ReadOptions, detected: DetectedText | None) -> None:
    if not (options.debug and detected):
        return
    page = cv2.cvtColor(detected.page.grey, cv2.COLOR_GRAY2RGB)
    for line in detected.images:
        up = line.height * 0.7j
        box = np.array([line.start - up, line.end - up, line.end + up, line.start + up])
        cv2.polylines(page, [to_xy(box).astype(np.int32)], True, _BLUE, 2, cv2.LINE_AA)
    stages: dict[str, Array] = {"5-text": page}
    if images := detected.images.values():
        width = max(image.shape[1] for image in images)
        padded = [np.pad(i, ((0, 0), (0, width - i.shape[1])), constant_values=200) for i in images]
        stages["6-text-lines"] = np.vstack(padded)
    _save(options.debug, stages, is_private=options.password is not None)


def _save(folder: Path, stages: dict[str, Array], is_private: bool) -> None:
    """Save the pictures. Those of a file that needed a password are for their owner only."""
    try:
        folder.mkdir(mode=0o700 if is_private else 0o777, parents=True, exist_ok=True)
    except OSError as error:
        cause = f"Cannot make the folder {folder}: {error.strerror}."
        raise OutputError(cause, "Give another.", "debug-folder") from error
    for name, picture in stages.items():
        bgr = picture[..., ::-1] if picture.ndim == 3 else picture
        write_atomic(
            folder / f"{name}.png", cv2.imencode(".png", bgr)[1].tobytes(), private=is_private
        )
