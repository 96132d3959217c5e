"""From the odds of each place to the outline of a puzzle, and how sure that outline is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import components
from ..models.glyph_classes import SHAPES
from .glyphs import CLEAR, UNCLEAR, Glyphs
from .lattice import beside, bounding_box, extent
from .sites import SAME_SHADE, Places

# In log odds.
MOST_FOR_A_PLACE = 7.0  # the place network is never trusted further than this
LETTER = (-4.5, 1.5)  # the least and the most that the glyph network adds: a list has letters too
NO_BLOB = -2.5  # where the others have one: a bit of a drawing can read as a letter
RECTANGLE = 4.0  # for each place, in favour of what a full rectangle would have there
DOUBT = 1.0  # by which a row or a cell must be in or out to raise no concern
FURTHER = 2.0  # that a line of cells needs for each place by which a gap is wider than one
NEAR_A_RECTANGLE = 0.08  # places that may differ from one, for each of its cells
MOST_STROKES = 3  # in a column of little else, that may still be letters
SIDES = ("top", "right", "bottom", "left")  # each is at the top after another `rot90`


def with_letters(places: Places, read: Array, among: Array, glyphs: Glyphs, dice: bool) -> Places:
    """The odds, once the glyph network has had a closer look at the places that were `read`."""
    odds = np.clip(places.odds, -MOST_FOR_A_PLACE, MOST_FOR_A_PLACE)
    loose = np.isnan(places.anchors[read])
    chance = np.clip(glyphs.letterness, 1e-6, 1 - 1e-6)
    closer = odds[read] + np.clip(np.log(chance / (1 - chance)), *LETTER)
    # A border's dash reads as a letter too, and so, though less clearly, does a bit of a drawing.
    cheap = _strokes(glyphs) | (loose & (glyphs.clarity < UNCLEAR))
    closer[cheap] = np.minimum(closer, odds[read])[cheap]
    closer += NO_BLOB * loose * (1 - loose.mean())
    # Blank paper is not read, and the well of a missing die is as full of edges as a letter.
    empty = (glyphs.weight == 0) | (dice & loose & (glyphs.letterness < 0.5))
    # A clear letter `among` the cells is one, with or without a blob: light ink makes none.
    sure = clear_letters(read, glyphs) & among[read]
    closer[sure] = np.maximum(closer[sure], RECTANGLE)
    odds[read] = np.where(empty, -MOST_FOR_A_PLACE, closer)
    return replace(places, odds=odds, hidden=_hidden(places.hidden, read, glyphs))


def clear_letters(read: Array, glyphs: Glyphs) -> Array:
    """Which of the places that were `read` hold one. A column of Is is a dashed border."""
    strokes = np.zeros_like(read)
    strokes[read] = _strokes(glyphs)
    dashes = strokes & (strokes.sum(axis=0) > np.maximum(read.sum(axis=0) / 2, MOST_STROKES))
    return (glyphs.clarity >= CLEAR) & ~dashes[read]


def _strokes(glyphs: Glyphs) -> Array:
    return glyphs.shapes[:, [shape in "Il1" for shape in SHAPES]].sum(axis=1) > 0.5


def _hidden(seen: Array, read: Array, glyphs: Glyphs) -> Array:
    """A clear letter is not hidden. One blank of paper is a space, and several are under glare."""
    shades = np.median(glyphs.crops, axis=(1, 2))
    hidden, paper = seen.copy(), np.zeros_like(read)
    hidden[read] &= glyphs.clarity < CLEAR
    paper[read] = (glyphs.weight == 0) & (np.abs(shades - np.median(shades)) < SAME_SHADE)
    labels, stats = components(hidden | paper)
    return np.where(paper, stats[labels, -1] > 1, hidden)


class Outline(NamedTuple):
    cells: Array  # covered ones included
    covered: Array
    doubtful_sides: tuple[str, ...]


def outline(places: Places) -> Outline:
    cells, odds = places.cells, np.where(places.hidden, 0, places.odds)
    odds[(odds > 0) & ~cells] *= -1  # of another grid
    box = _best_rectangle(odds - places.hidden / 2, cells)
    loose = np.isnan(places.anchors)
    # At the rim of a finger or of glare, a letter is half there.
    covered = box & (places.hidden | (beside(box & places.hidden) & loose & (odds < RECTANGLE)))
    odds[covered] = 0
    if np.count_nonzero((box != cells) & ~covered) > NEAR_A_RECTANGLE * box.sum() + 1:
        # No shape has an empty line through it: something lies there.
        in_gap = bounding_box(cells) & ~np.outer(cells.any(axis=1), cells.any(axis=0))
        covered = (covered & (places.odds > 0)) | in_gap
        unsure = np.abs(odds) < DOUBT
        unsure &= ~places.hidden & (beside(cells) | beside(~cells))
        return Outline(cells | covered, covered, _sides_of(unsure & ~covered, box))
    cells = odds + np.where(box, RECTANGLE, -RECTANGLE) > 0
    sides = {*_sides_of(cells & ~box, box), *_doubtful_lines(odds, box)}
    return Outline(cells, covered, tuple(side for side in SIDES if side in sides))


def _best_rectangle(odds: Array, cells: Array) -> Array:
    rows, columns = extent(cells)
    for _ in range(2):
        rows = _best_run(odds[:, columns].sum(axis=1))
        columns = _best_run(odds[rows].sum(axis=0))
    box = np.zeros_like(cells)
    box[rows, columns] = True
    return box


def _best_run(odds: Array) -> slice:
    """The shortest of the runs with the largest sum."""
    sums = np.concatenate([[0], np.cumsum(odds - 1e-3)])
    end = 1 + int((sums[1:] - np.minimum.accumulate(sums[:-1])).argmax())
    return slice(int(sums[:end].argmin()), end)


def _doubtful_lines(odds: Array, box: Array) -> Iterator[str]:
    """The sides where a row more or less would fit about as well."""
    for turn, side in enumerate(SIDES):
        rows, columns = extent(np.rot90(box, turn))
        means = np.rot90(odds, turn)[:, columns].mean(axis=1)
        if means[rows.start] < DOUBT or means[max(rows.start - 1, 0)] > -DOUBT:
            yield side


def lines_beyond(places: Places, cells: Array) -> Iterator[tuple[str, complex]]:
    """Each row or column of likely cells that a gap parts from these: its side and its middle."""
    for turn, side in enumerate(SIDES):
        rows, columns = extent(np.rot90(cells, turn))
        beyond = np.s_[: max(rows.start - 1, 0), columns]
        odds, centers = (np.rot90(a, turn)[beyond] for a in (places.odds, places.frames.centers))
        # The further off, the likelier that they are the initials of a list.
        is_likely = odds.mean(axis=1) > FURTHER * np.arange(len(odds))[::-1]
        yield from ((side, middle) for middle in centers[is_likely].mean(axis=1))


def _sides_of(marked: Array, box: Array) -> tuple[str, ...]:
    """The sides of the box that the marked places lie nearest to."""
    (rows, columns), (row, column) = extent(box), np.nonzero(marked)
    inwards = (
        row - rows.start,
        columns.stop - 1 - column,
        rows.stop - 1 - row,
        column - columns.start,
    )
    nearest: Array = np.argmin(inwards, axis=0)
    return tuple(side for turn, side in enumerate(SIDES) if turn in nearest)
