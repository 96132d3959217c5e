"""What the printed letters say about the language, before any is known."""

from __future__ import annotations

import numpy as np

from ...solver.language_choice import LETTERS, letter_odds
from ..arrays import Array
from ..engines.glyph_classes import OTHER_SCRIPT, SHAPES
from ..grid.found import Grid
from .likeness import likeness

MOST_CELLS = 1500  # of a grid that are heard
MISREAD = 3e-7  # the chance of seeing a given letter that is not printed, on the cleanest page
SMUDGED = 0.3  # the same, on top, times the squared share of the cells whose mark is unclear
UNREADABLE = 0.4  # share of the cells that are of another script


def language_odds(grids: list[Grid]) -> Array:
    """The log likelihood of the grids' letters in each language."""
    return np.sum([_odds(grid) for grid in grids], axis=0)


def has_unknown_script(grid: Grid) -> bool:
    glyphs = grid.glyphs
    other = glyphs.shapes[:, [shape == OTHER_SCRIPT for shape in SHAPES]].sum(axis=1)
    return bool(other @ glyphs.letterness > UNREADABLE * glyphs.letterness.sum())


def _odds(grid: Grid) -> Array:
    glyphs = grid.glyphs[np.flatnonzero(~grid.covered)[:MOST_CELLS]]
    if not len(glyphs):
        return letter_odds(np.empty((0, len(LETTERS))))
    # What may be no letter at all fits any, and specks and pen marks give themselves away:
    # for each that passes for an accent, several leave the network unsure.
    seen = likeness(glyphs, LETTERS) + (1 - glyphs.letterness[:, None]) ** 2 / len(LETTERS)
    unclear = float((glyphs.marks[:, 0] * (1 - glyphs.marks[:, 0])).mean())
    return letter_odds(seen, stray=MISREAD + SMUDGED * unclear**2)
