"""A second look at letters that may have a cedilla or an ogonek."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..engines.glyph_classes import CROP_SIDE, MARKS
from ..engines.glyph_network import classify
from ..grid.found import Grid

HINT = 0.05  # the probability of a tail from which a cell is looked at again
LIFT = 2  # pixels of a crop by which a tail, being part of its letter's blob, lifts the letter
_TAILS = np.isin(MARKS, ("\u0327", "\u0328"))


def with_tails_seen(grid: Grid) -> Grid:
    glyphs = grid.glyphs
    hinted = np.flatnonzero(glyphs.marks @ _TAILS > HINT)
    if not len(hinted):
        return grid
    lowered = np.pad(glyphs.crops[hinted], ((0, 0), (LIFT, 0), (0, 0)), "edge")[:, :CROP_SIDE]
    again, marks = classify(lowered).marks, glyphs.marks.copy()
    clearer = again.max(axis=1) > marks[hinted].max(axis=1)
    marks[hinted[clearer]] = again[clearer]
    return replace(grid, glyphs=replace(glyphs, marks=marks))
