"""Telling a puzzle from other things that set letters in rows and columns."""

from __future__ import annotations

import numpy as np

from ..arrays import Array, in_steps
from ..engines.glyph_classes import SHAPES
from .glyphs import Glyphs, Print
from .lattice import beside, extent, fit
from .seeds import TIGHT
from .survey import Evidence, Survey

JITTER = 0.075  # pitches that the usual blob may lie from its place
SMALL_JITTER = 0.055  # the same, where so few points are easily fitted
TIGHT_JITTER = 0.03  # the same along a row, where letters are set as closely as in text
SMALLEST_SHAPE = 30  # cells of a grid that is no rectangle
RAGGED = 0.13  # breaks in the rows and columns, per cell
NEARLY_FULL = 0.93  # of a rectangle's places
KEY_RUNS = ("QWER", "WERT", "ZERT", "UIOP", "ASDF", "SDFG", "FGHJ", "HJKL", "XCVB", "CVBN")


def too_irregular(points: Array, survey: Survey) -> str | None:
    """Why this lattice is not worth reading, or None."""
    known = ~np.isnan(points)
    frames = fit(points, known)
    offsets = in_steps(points[known] - frames.centers, frames.across, frames.down)
    across, down = (np.median(np.abs(step) / frames.pitch) for step in (frames.across, frames.down))
    # The page may lie on its side, so its rows are wherever the step is shorter.
    along_rows = np.real(offsets) if across < down else np.imag(offsets)
    limit = SMALL_JITTER if known.sum() < SMALLEST_SHAPE else JITTER
    tight_limit = TIGHT_JITTER if min(across, down) < TIGHT * survey.size else limit
    if np.median(np.abs(offsets)) > limit or np.median(np.abs(along_rows)) > tight_limit:
        return "its blobs line up by chance"
    if _raggedness(known) > 0.45:
        return "it is mostly holes"
    strays = np.where(known, survey.strays(points), np.nan)
    if (~np.isnan(strays))[known].mean() > 0.3 and survey.letterness(points, strays) > 0.6:
        return "there are letters between its letters"
    return None


def no_puzzle(cells: Array, evidence: Evidence, glyphs: Glyphs, style: Print) -> str | None:
    """Why these cells are no puzzle, or None when they are one."""
    if not cells.any() or min(cells[extent(cells)].shape) < 3:
        return "too few letters"
    count, shape = int(cells.sum()), cells[extent(cells)]
    if count < SMALLEST_SHAPE and shape.mean() < 0.87:
        return "too few letters"
    clarity, (narrow, long) = glyphs.clarity.mean(), sorted(shape.shape)
    if narrow < 5 and long >= 2 * narrow and clarity < 0.97:
        return "a strip of text"
    # A large full rectangle is surely a grid, however blurred.
    least_clarity = 0.5 if shape.mean() > NEARLY_FULL and count > SMALLEST_SHAPE else 0.75
    if clarity < least_clarity or np.isnan(evidence.anchors[cells]).mean() > 0.6:
        return "not letters"
    tight = style.like_text
    busy = ((evidence.crowded & (not tight)) | (evidence.letterness > 0.5))[beside(cells)].mean()
    if busy > (0.05 if tight else 0.3 if count < 2 * SMALLEST_SHAPE else 1):
        return "part of running text"
    if _raggedness(cells) > (RAGGED if count >= SMALLEST_SHAPE else 0.3):
        return "words with spaces between them"
    if _is_ragged_list(shape, style) or (tight and (shape.mean() < 0.98 or narrow < 6)):
        return "a list of words"
    letters = "".join(SHAPES[best].upper() for best in glyphs.shapes.argmax(axis=1))
    if count < 150 and sum(run in letters for run in KEY_RUNS) >= 3:
        return "a keyboard"
    return None


def _is_ragged_list(shape: Array, style: Print) -> bool:
    starts, lengths = shape.argmax(axis=1), shape.sum(axis=1)
    changes = np.sign(np.diff(lengths))
    reversals = np.count_nonzero(np.diff(changes[changes != 0]))
    flush_left = bool(shape.mean() < NEARLY_FULL and not starts.any())
    return flush_left and (style.has_leading or int(reversals) >= max(2, len(shape) / 4))


def _raggedness(cells: Array) -> float:
    breaks = 0
    for lines in (cells, cells.T):
        runs = np.count_nonzero(np.diff(lines.astype(int), axis=1, prepend=0) > 0)
        breaks += runs - np.count_nonzero(lines.any(axis=1))
    return float(breaks / cells.sum())
