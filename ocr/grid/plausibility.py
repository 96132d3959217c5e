"""Tell a puzzle from other things whose letters stand in rows and columns.

Each `check_` function raises `Rejected`. Losing a real puzzle is far worse than reading an eye
chart, so what only may be something else is kept, and `concerns.py` says so.
"""

from __future__ import annotations

import re
from collections import Counter
from string import digits

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD, UNSEEN
from ...solver.search.dictionary import english
from ..imaging.geometry import Array, in_basis
from ..imaging.ink import Blobs
from ..lookalikes import HOMOGLYPHS
from ..models.glyph_classes import OTHER_SCRIPT
from .grid import RECTANGULAR, Grid
from .lattice import LARGEST_SIDE, SNAP_DISTANCE, extent, fit_frames, spans_rows_and_columns
from .rejection import OtherTable, Rejected, Unreadable

SIMILAR_SIZE = 1.5  # the largest ratio between the sizes of two letters of a word
OBLONG = 1.5  # the ratio of rows to columns, or the reverse
WIDEST_DIGIT_CELL = 1.7  # the ratio of a cell's sides in a number search
SMALLEST_SIDE = 3  # cells
SHORTEST_TYPED_ROW = 6  # letters of a grid that is typed with no spaces
SMALLEST_SHAPE = 30  # cells of a grid that is far from a rectangle, or of a number search
MOST_BREAKS = 0.2  # gaps inside the rows and columns of a shape, per cell
PATTERN_LEGIBILITY = 0.85  # below this, a grid of mostly one letter has no letters at all
LATIN_SQUARE = 0.87  # the share of the cells that must fit one; the rest may be misread
IN_SEQUENCE = 0.6  # the share of a line's letters that follow each other in the alphabet
LEAST_LEGIBILITY = 0.75  # the mean over the cells
LEAST_LEGIBILITY_OF_RECTANGLE = 0.5  # a large full rectangle is surely a grid
WORD_ROWS = 0.75  # the share of a crossword's rows that are words; one may be misread
WORDLE_WIDTH = 5
MOST_PAIRS = 0.2  # the share of a large grid's cells that may seem to hold two letters
FEWEST_KEY_RUNS = 3
_KEY_RUNS = (
    *("QWER", "WERT", "ZERT", "UIOP", "ASDF", "SDFG", "FGHJ", "HJKL", "XCVB", "CVBN"),
    *("12345", "23456", "34567", "45678", "56789"),
)
_UNPRONOUNCEABLE = re.compile("^[^AEIOUY]+$|[^AEIOUY]{5}")
_AS_DIGITS = str.maketrans({"I": "1"} | {HOMOGLYPHS[d]: d for d in digits if d in HOMOGLYPHS})


def check_lattice(points: Array, blobs: Blobs) -> None:
    """Reject running text, and a lattice that steps over rows or columns of a real grid."""
    if not spans_rows_and_columns(points):
        raise Rejected("its cells hold too few blobs")
    known = ~np.isnan(points)
    frames = fit_frames(points, known)
    # A game's board has other blobs between its tiles. A lattice that steps over lines is oblong.
    if known.sum() <= SMALL_BOARD and max(known.shape) < OBLONG * min(known.shape):
        return
    near = blobs.nearest(points[known], 4)
    offsets = blobs.centers[near] - points[known, None]
    distance = np.abs(in_basis(offsets, frames.across[:, None], frames.down[:, None]))
    is_stray = np.abs(np.log(blobs.sizes[near] / blobs.sizes[near[:, :1]])) < np.log(SIMILAR_SIZE)
    is_stray &= (distance > SNAP_DISTANCE / 2) & (distance < 2 * SNAP_DISTANCE)
    is_stray &= ~blobs.is_thin[near] & ~np.isin(blobs.centers[near], points)
    if is_stray.any(axis=1).mean() > 0.5:
        raise Rejected("there are letters between its letters")


def check_outline(cells: Array) -> None:
    """Reject a mask of cells that is too small, too ragged or too large."""
    if not has_outline_of_grid(cells):
        raise Rejected("its cells make neither a rectangle nor a drawn shape")
    if max(cells[extent(cells)].shape) > LARGEST_SIDE:
        raise Unreadable("too-large")


def has_outline_of_grid(cells: Array) -> bool:
    """Return whether a mask of cells is a rectangle or a drawn shape, and not too narrow."""
    shape = cells[extent(cells)] if cells.any() else cells[:0]
    if min(shape.shape) < SMALLEST_SIDE:
        return False
    is_drawn_shape = shape.sum() >= SMALLEST_SHAPE and _breaks_per_cell(shape) <= MOST_BREAKS
    return bool(shape.mean() >= RECTANGULAR or is_drawn_shape)


def is_legible(grid: Grid) -> bool:
    is_surely_grid = grid.is_rectangular and len(grid.glyphs) > SMALLEST_SHAPE
    least = LEAST_LEGIBILITY_OF_RECTANGLE if is_surely_grid else LEAST_LEGIBILITY
    legibility = grid.glyphs.legibility[~grid.covered]
    return len(legibility) > 0 and bool(legibility.mean() >= least)


def check_contents(grid: Grid) -> None:
    """Reject a legible grid whose letters show it to be some other table."""
    if kind := other_table(grid):
        raise OtherTable(f"it is {kind}")


def other_table(grid: Grid) -> str | None:
    """Return what a grid is if it is no puzzle."""
    rows = [row.replace(" ", "").replace(UNSEEN, "") for row in grid.rows]
    text, width, style = "".join(rows), grid.cells.shape[1], grid.style
    as_digits = text.translate(_AS_DIGITS)
    is_numbers = digit_share(text) > RECTANGULAR
    if is_numbers and (len(text) < SMALLEST_SHAPE or not grid.is_rectangular):
        return "a keypad or an unsolved sudoku"
    if digit_share(text) > 0.5 and style.down > WIDEST_DIGIT_CELL * style.across:
        return "a spreadsheet"
    is_ragged = not grid.cells.all() or {"left", "right"} & set(grid.doubtful_sides)
    is_strip = len(text) <= SMALL_BOARD and width > 2 * len(rows)
    if style.is_set_like_text and (
        is_numbers or is_ragged or is_strip or width < SHORTEST_TYPED_ROW
    ):
        return "text, or a list of words or numbers"
    key_runs = sum(run in text or run in as_digits for run in _KEY_RUNS)
    if len(text) < 2 * SMALL_BOARD and key_runs >= FEWEST_KEY_RUNS:
        return "a keyboard or a calendar"
    if width == WORDLE_WIDTH != len(rows) and rows_are_words(grid):
        return "the guesses of a word game"
    if len(text) > SMALLEST_SHAPE and grid.glyphs.second_letters[:, 0].mean() < 1 - MOST_PAIRS:
        return "a table with several letters in each cell"
    commonest = max(Counter(text.replace(OTHER_SCRIPT, "")).values(), default=0)
    if 2 * commonest > len(text) and grid.glyphs.legibility.mean() < PATTERN_LEGIBILITY:
        return "a pattern of one shape, such as the corners of keys"
    # If so few symbols were drawn at random, a third of each row would be repeats.
    common = sum(count for _, count in Counter(text).most_common(width))
    unrepeated = sum(len(set(row)) for row in rows)
    if len(text) > SMALLEST_SHAPE and min(common, unrepeated) > LATIN_SQUARE * grid.cells.size:
        return "a sudoku or a cipher table, with each symbol once in a row"
    return None


def digit_share(text: str) -> float:
    """Return the share of a rough reading that is digits, or letters of the same shape."""
    return sum(map(str.isdigit, text.translate(_AS_DIGITS))) / max(len(text), 1)


def rows_are_words(grid: Grid) -> bool:
    """Return whether most rows spell English words, as in Wordle or a filled crossword."""
    runs = [run for row in grid.rows for run in row.split() if len(run) > 2]
    # Most grids fail this first test, which spares loading the dictionary.
    pronounceable = [run for run in runs if not _UNPRONOUNCEABLE.search(run)]
    if not runs or len(pronounceable) < WORD_ROWS * len(runs):
        return False
    return sum(english().rank_of(run) > 0 for run in pronounceable) >= WORD_ROWS * len(runs)


def is_line_of_labels(line: str) -> bool:
    """Return whether a line counts or runs through the alphabet, as names of columns do."""
    start = line[:9]  # a cell that holds 10 or more is read as one digit
    as_digits = start.replace("L", "1").translate(_AS_DIGITS)  # a 1 may be read as a small l
    for text in (start, as_digits):
        starts_at_first = text[:1] in ("A", "0", "1")
        follows = np.diff(list(map(ord, text))) == 1
        if len(line) > SMALLEST_SIDE + 1 and starts_at_first and follows.mean() > IN_SEQUENCE:
            return True
    return False


def _breaks_per_cell(cells: Array) -> float:
    breaks = 0
    for lines in (cells, cells.T):
        runs = np.count_nonzero(np.diff(lines.astype(int), axis=1, prepend=0) > 0)
        breaks += runs - np.count_nonzero(lines.any(axis=1))
    return float(breaks / cells.sum())
