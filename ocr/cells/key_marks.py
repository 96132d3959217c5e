"""Tell whether a grid's answers are marked in print, as they are in an answer key."""

from __future__ import annotations

import cv2
import numpy as np

from ...solver.model.puzzle import Puzzle
from ..imaging.geometry import Array
from ..imaging.ink import GrayscaleMode
from ..source.page import Page

MARKED = 0.06  # how much the cells of one letter differ in a key, as a share of a letter's ink
TINT_WEIGHT = 0.2  # of the paper's shade against the ink, since shadows change the paper too
MOST_DOUBTFUL = 0.25  # a share of the cells; with more, those read as one letter may be several
MOST_CELLS = 1000
FEWEST_CELLS = 20  # whose letter occurs again
_SAMPLES = np.linspace(-0.45, 0.45, 18)  # pitches from a cell's centre


def has_marked_answers(puzzle: Puzzle, page: Page) -> bool:
    """Rings, strokes, tints, bold answers and faded filler all make equal letters look unequal."""
    cell_count = sum(1 for _ in puzzle.placed_cells())
    return len(puzzle.uncertain) < MOST_DOUBTFUL * cell_count and _unevenness(puzzle, page) > MARKED


def _unevenness(puzzle: Puzzle, page: Page) -> float:
    """Measure how much of the cells' ink is explained neither by their letters nor by the light."""
    rows, columns = puzzle.shape
    inner = [
        (r, c, cell.text, cell.frame)
        for (r, c), cell in puzzle.placed_cells()
        if cell.frame and 0 < r < rows - 1 and 0 < c < columns - 1  # clear of any border
    ][:MOST_CELLS]
    _, letters, counts = np.unique([text for _, _, text, _ in inner], False, True, True)
    repeats = counts[letters]
    if (repeats > 1).sum() < FEWEST_CELLS:
        return 0.0
    frames = np.array([(f.center, f.across, f.down) for *_, f in inner]) / page.scale
    crops = _sample_cells(page.pixels, frames) + np.float32(1)
    paper = np.log(np.median(crops, axis=1))
    ink = np.abs(paper - np.log(crops.mean(axis=1)))
    y, x = np.array([(r / rows, c / columns) for r, c, _, _ in inner]).T
    causes = np.column_stack([np.eye(len(counts))[letters], x, y, x * y, x**2, y**2])

    def median_residual(values: Array) -> float:
        residuals = values - causes @ np.linalg.lstsq(causes, values, rcond=None)[0]
        unbiased = np.abs(residuals[repeats > 1]) / np.sqrt(1 - 1 / repeats[repeats > 1])
        return float(np.median(unbiased))

    unevenness = max(median_residual(ink), TINT_WEIGHT * median_residual(paper))
    return unevenness / max(float(np.median(ink)), 1e-3)


def _sample_cells(pixels: Array, frames: Array) -> Array:
    """Return a row of samples for each cell, in the darkest channel, where any tint shows."""
    across, down = (steps.ravel() for steps in np.meshgrid(_SAMPLES, _SAMPLES))
    steps = np.array([np.ones_like(across), across, down], np.float32)
    x, y = (frames[:, :, axis].astype(np.float32) @ steps - 0.5 for axis in (0, 1))
    crops = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return GrayscaleMode("darkest").convert(crops)
