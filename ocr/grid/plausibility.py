"""What looks like a grid to the place network, and is no puzzle or cannot be read."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD, UNSEEN
from ...solver.search.dictionary import english
from ..imaging.geometry import Array, in_steps
from ..imaging.ink import Blobs
from ..models.glyph_classes import OTHER_SCRIPT
from .grid import NEARLY_FULL, Grid
from .lattice import LARGEST_SIDE, REACH, extent, fit

JITTER = 0.085  # pitches that the usual blob may lie from its place
ALIKE = 1.5  # times the size of a letter, that the next in a word may be
OBLONG = 1.5  # times as many cells one way as the other
WIDE_CELL = 1.7  # times as wide as it is tall, that a cell of a number search may be
SMALLEST_SIDE = 3  # cells
SHORTEST_LINE = 6  # letters of a grid that is typed with no spaces
SMALLEST_SHAPE = 30  # cells of a grid that is far from a rectangle, or of a number search
RAGGED = 0.2  # breaks in the rows and columns, per cell
PATTERN = 0.85  # mean clarity, below which a grid of mostly one letter has no letters at all
LATIN_SQUARE = 0.87  # of the places; the rest may be misread
IN_ORDER = 0.6  # of a line's letters, that follow the one before in the alphabet
LEGIBLE = 0.75  # mean clarity of the letters
BARELY_LEGIBLE = 0.5  # the same for a large full rectangle, which is surely a grid
WORDS = 0.75  # of the rows; one may be a name, or misread
GUESS = 5  # letters of a row of Wordle
PAIRS = 0.2  # of a large grid's cells, that may seem to hold two letters
_KEYS = ("QWER", "WERT", "ZERT", "UIOP", "ASDF", "SDFG", "FGHJ", "HJKL", "XCVB", "CVBN")
RUNS = (*_KEYS, "12345", "23456", "34567", "45678", "56789")
ENOUGH_RUNS = 3
_UNSPEAKABLE = re.compile("^[^AEIOUY]+$|[^AEIOUY]{5}")  # spares loading the dictionary
_AS_DIGITS = str.maketrans("OЗI", "031")  # the shapes that they share with letters


class Refused(Exception):
    """The lattice is no puzzle, for the reason given."""

    tries = 1  # that it counts as


class OtherTable(Refused):
    """Its cells were looked at, and are those of something else or of another page."""

    tries = 3


class ShowThrough(Refused):
    """It is too faint to be this side's print."""

    tries = 2


class Unreadable(Refused):
    """It is a grid whose letters cannot be read. The reason is one of `Findings.unread`."""

    tries = 2


class TooLarge(Unreadable):
    pass


class PutOff(Unreadable):
    """It is left for a search of more pixels."""


def check_lattice(points: Array, blobs: Blobs) -> None:
    """Refuses running text, lists, and a lattice that steps over lines, as it may over a pen."""
    known = ~np.isnan(points)
    frames = fit(points, known)
    offsets = in_steps(points[known] - frames.centers, frames.across, frames.down)
    if np.median(np.abs(offsets)) > JITTER:
        raise Refused("its blobs line up by chance")
    # A game's board has blobs between its tiles. A lattice that steps over lines is oblong.
    if known.sum() <= SMALL_BOARD and max(known.shape) < OBLONG * min(known.shape):
        return
    near = blobs.nearest(points[known], 4)
    away = np.abs(
        in_steps(
            blobs.centers[near] - points[known, None], frames.across[:, None], frames.down[:, None]
        )
    )
    is_like = np.abs(np.log(blobs.sizes[near] / blobs.sizes[near[:, :1]])) < np.log(ALIKE)
    strays = (
        is_like & (away > REACH / 2) & ~blobs.thin[near] & ~np.isin(blobs.centers[near], points)
    )
    if (strays & (away < 2 * REACH)).any(axis=1).mean() > 0.5:
        raise Refused("there are letters between its letters")


def check_outline(cells: Array) -> None:
    shape = cells[extent(cells)] if cells.any() else cells[:0]
    if min(shape.shape) < SMALLEST_SIDE:
        raise Refused("too few cells")
    if shape.sum() < SMALLEST_SHAPE and shape.mean() < NEARLY_FULL:
        raise Refused("too few cells for a shape")
    if _raggedness(shape) > RAGGED and shape.mean() < NEARLY_FULL:
        raise Refused("words with spaces between them")
    if max(shape.shape) > LARGEST_SIDE:
        raise TooLarge("too-large")


def is_legible(grid: Grid) -> bool:
    is_sure = grid.cells.mean() > NEARLY_FULL and len(grid.glyphs) > SMALLEST_SHAPE
    clarity = grid.glyphs.clarity[~grid.covered]
    return len(clarity) > 0 and bool(clarity.mean() >= (BARELY_LEGIBLE if is_sure else LEGIBLE))


def check_letters(grid: Grid) -> None:
    rows = [row.replace(" ", "").replace(UNSEEN, "") for row in grid.rows]
    text, side = "".join(rows), grid.cells.shape[1]
    digits = sum(map(str.isdigit, text.translate(_AS_DIGITS)))
    is_numbers = digits > NEARLY_FULL * len(text)
    if is_numbers and (len(text) < SMALLEST_SHAPE or grid.cells.mean() < NEARLY_FULL):
        raise OtherTable("a keypad, or a sudoku")
    if digits > len(text) / 2 and grid.style.down > WIDE_CELL * grid.style.across:
        raise OtherTable("a spreadsheet")
    if grid.style.like_text and (is_numbers or side < SHORTEST_LINE or not grid.cells.all()):
        raise OtherTable("a list of words or numbers")
    spelt = text + text.translate(_AS_DIGITS)
    if len(text) < 2 * SMALL_BOARD and sum(run in spelt for run in RUNS) >= ENOUGH_RUNS:
        raise OtherTable("a keyboard or a calendar")
    if side == GUESS != len(rows) and rows_are_words(grid):
        raise OtherTable("words, one to a row")
    if len(text) > SMALL_BOARD and grid.glyphs.seconds[:, 0].mean() < 1 - PAIRS:
        raise OtherTable("its cells hold more than one letter")
    commonest = max(Counter(text.replace(OTHER_SCRIPT, "")).values(), default=0)
    if 2 * commonest > len(text) and grid.glyphs.clarity.mean() < PATTERN:
        raise Refused("a pattern of one shape, such as the corners of keys")
    # Drawn at random from so few symbols, a third of each row would be repeats.
    usual = sum(count for _, count in Counter(text).most_common(side))
    unrepeated = sum(len(set(row)) for row in rows)
    if len(text) > SMALLEST_SHAPE and min(usual, unrepeated) > LATIN_SQUARE * grid.cells.size:
        raise OtherTable("a sudoku or a cipher table, with each symbol once in a row")


def rows_are_words(grid: Grid) -> bool:
    """As in Wordle or a filled crossword."""
    runs = [run for row in grid.rows for run in row.split() if len(run) > 2]
    if not runs or sum(bool(_UNSPEAKABLE.search(run)) for run in runs) > (1 - WORDS) * len(runs):
        return False
    return sum(english().rank_of(run) > 0 for run in runs) >= WORDS * len(runs)


def is_run_of_labels(line: str) -> bool:
    """Whether it runs through the alphabet or counts, as the names of rows and columns do."""
    ways = (np.diff(list(map(ord, text))) for text in (line, line.translate(_AS_DIGITS)))
    return len(line) > SMALLEST_SIDE + 1 and any((steps == 1).mean() > IN_ORDER for steps in ways)


def _raggedness(cells: Array) -> float:
    breaks = 0
    for lines in (cells, cells.T):
        runs = np.count_nonzero(np.diff(lines.astype(int), axis=1, prepend=0) > 0)
        breaks += runs - np.count_nonzero(lines.any(axis=1))
    return float(breaks / cells.sum())
