"""What the printed letters say about the language, before any is known."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...solver.language_choice import LETTERS, letter_odds
from ..grid.grid import Grid
from ..imaging.geometry import Array
from ..models.glyph_classes import OTHER_SCRIPT, SHAPES
from .alphabet import likeness

MOST_CELLS = 1500  # of a grid that are heard
MISREAD = 3e-8  # the chance of seeing a given letter that is not printed, on the cleanest page
SMUDGED = 0.03  # the same, on top, times the squared share of the cells whose mark is unclear
CLEAR_ACCENT = 30  # the network's odds from which an accent starts to count
SHARPNESS = 3  # the power by which it counts from there
UNREADABLE = 0.18  # share of the cells that are of another script; many pass for known letters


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
    # For each speck or pen mark that passes for an accent, several leave the network unsure.
    plain = glyphs.marks[:, 0].astype(float)
    stray = MISREAD + SMUDGED * float((plain * (1 - plain)).mean()) ** 2
    seen = likeness(replace(glyphs, marks=_plain_unless_clear(glyphs.marks)), LETTERS)
    # What may be no letter at all fits any.
    return letter_odds(seen + (1 - glyphs.letterness[:, None]) ** 2 / len(LETTERS), stray=stray)


def _plain_unless_clear(marks: Array) -> Array:
    """A printed accent leaves no doubt. An odd font gives a hint of one, on every A alike."""
    odds = marks / (marks[:, :1] + 1e-6) / CLEAR_ACCENT
    odds[:, 0] = 1
    sharpened = odds.astype(float) ** SHARPNESS
    return sharpened / sharpened.sum(axis=1, keepdims=True)
