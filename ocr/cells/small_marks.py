"""A second look at letters that may have a tail below or a dot above."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..grid.grid import Grid
from ..models.glyph_classes import CROP_SIDE, MARKS
from ..models.glyph_network import classify

HINT = 0.05  # the probability of such a mark from which a cell is looked at again
SHIFT = 2  # pixels of a crop
# A tail, being part of its letter's blob, has lifted the letter; a dot shows best higher up.
_WAYS_DOWN = {"\u0327\u0328": 1, "\u0307": -1}


def with_small_marks_seen(grid: Grid) -> Grid:
    glyphs, marks = grid.glyphs, grid.glyphs.marks.copy()
    for kinds, way in _WAYS_DOWN.items():
        hinted = np.flatnonzero(glyphs.marks @ np.isin(MARKS, list(kinds)) > HINT)
        if len(hinted):
            rows = np.clip(np.arange(CROP_SIDE) - way * SHIFT, 0, CROP_SIDE - 1)
            again = classify(glyphs.crops[hinted][:, rows]).marks
            clearer = again.max(axis=1) > marks[hinted].max(axis=1)
            marks[hinted[clearer]] = again[clearer]
    return replace(grid, glyphs=replace(glyphs, marks=marks))
