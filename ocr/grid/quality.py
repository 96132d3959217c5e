"""Saying what is wrong with a picture whose cells are in doubt."""

from __future__ import annotations

import numpy as np

from ..engines.glyph_classes import CAPITAL_HEIGHT
from .found import Grid

SMALL = 9  # pixels of a capital
TINY = 7  # the same, below which only the network's own certainty counts
BLURRED = 0.17  # capital heights that the edge of a stroke takes to fade


def fault_of(grid: Grid) -> str | None:
    """What is wrong with the picture, if anything."""
    if grid.letter_height < SMALL:
        height = f"{grid.letter_height:.0f} pixels high"
        return f"the letters are too small, {height}"
    if _edge_width(grid) > BLURRED:
        return "the picture is blurred"
    return None


def _edge_width(grid: Grid) -> float:
    crops = grid.glyphs.crops[:64].astype(np.float32)
    slopes = np.abs(np.gradient(crops, axis=2)).max(axis=(1, 2)) + 1e-6
    return float(np.median(np.ptp(crops, axis=(1, 2)) / slopes)) / CAPITAL_HEIGHT
