"""Look again at the letters that may have a tail below them or a dot above."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..grid.grid import Grid
from ..models.glyph_classes import CROP_SIDE, MARKS
from ..models.glyph_network import classify

HINT = 0.005  # the probability of such a mark from which a cell is looked at again
# Pixels by which the crop is then moved down. A tail is part of its letter's blob, so it has
# lifted the letter. A dot shows best higher up.
_SHIFTS_DOWN = {"\u0327\u0328": 3, "\u0307": -2}


def recheck_small_marks(grid: Grid) -> Grid:
    glyphs, marks = grid.glyphs, grid.glyphs.marks.copy()
    for kinds, shift in _SHIFTS_DOWN.items():
        is_kind = np.isin(MARKS, list(kinds))
        hinted = np.flatnonzero(glyphs.marks @ is_kind > HINT)
        if len(hinted):
            rows = np.clip(np.arange(CROP_SIDE) - shift, 0, CROP_SIDE - 1)
            again = classify(glyphs.crops[hinted][:, rows]).marks
            shows_mark = again @ is_kind > np.maximum(marks[hinted] @ is_kind, 0.5)
            marks[hinted[shows_mark]] = again[shows_mark]
    return replace(grid, glyphs=replace(glyphs, marks=marks))
