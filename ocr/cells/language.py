"""Weigh what the glyphs of a grid say about its script and its language."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...solver.language_letters import LETTERS, letter_odds
from ..grid.grid import Grid
from ..imaging.geometry import Array
from .alphabet import letter_likelihoods

MOST_CELLS = 1500  # of one grid
MISREAD = 3e-8  # the probability of seeing a given letter that is not there, on a clean page
SMUDGED = 0.03  # what is added to that, times the squared share of cells with an unclear accent
CLEAR_ACCENT = 30  # the network's odds from which an accent starts to count
ACCENT_SHARPNESS = 3  # the power by which it counts from there
UNKNOWN_SCRIPT = 0.18  # a share of the cells; it is low, since many pass for known letters


def language_log_likelihoods(grids: list[Grid]) -> Array | None:
    """Return the log likelihood of the grids' glyphs in each language, or None for no grids."""
    return np.sum([_log_likelihoods(grid) for grid in grids], axis=0) if grids else None


def has_unknown_script(grid: Grid) -> bool:
    glyphs = grid.glyphs
    unknown = (1 - glyphs.in_known_script) @ glyphs.letter_probability
    return bool(unknown > UNKNOWN_SCRIPT * glyphs.letter_probability.sum())


def _log_likelihoods(grid: Grid) -> Array:
    glyphs = grid.glyphs[np.flatnonzero(~grid.covered)[:MOST_CELLS]]
    if not len(glyphs):
        return letter_odds(np.empty((0, len(LETTERS))))
    # For each speck or pen mark that passes for an accent, several leave the network unsure.
    plain = glyphs.marks[:, 0].astype(float)
    stray = MISREAD + SMUDGED * float((plain * (1 - plain)).mean()) ** 2
    likelihoods = letter_likelihoods(
        replace(glyphs, marks=_only_clear_accents(glyphs.marks)), LETTERS
    )
    # What may be no letter at all fits any letter.
    likelihoods += (1 - glyphs.letter_probability[:, None]) ** 2 / len(LETTERS)
    return letter_odds(likelihoods, stray=stray)


def _only_clear_accents(marks: Array) -> Array:
    """Suppress faint accents. An unusual font gives a hint of one on every A alike."""
    odds = marks / (marks[:, :1] + 1e-6) / CLEAR_ACCENT
    odds[:, 0] = 1
    sharpened = odds.astype(float) ** ACCENT_SHARPNESS
    return sharpened / sharpened.sum(axis=1, keepdims=True)
