"""From a lattice of blobs to a grid, or to the reason that it is none."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import Blobs, View
from ..imaging.pyramid import Pyramid
from .folds import follow_fold
from .glyphs import Glyphs, Print, examine, whole_glyphs
from .grid import NEARLY_FULL, Grid
from .lattice import beside, bounding_box, extent, without_sides
from .orientation import measure, study
from .outline import LETTER, RECTANGLE, SIDES, clear_letters, lines_beyond, outline, with_letters
from .plausibility import (
    PutOff,
    Refused,
    Unreadable,
    check_lattice,
    check_letters,
    check_outline,
    is_legible,
    is_run_of_labels,
)
from .quality import why_unreadable
from .sites import MARGIN, Places, look, settle, with_margin, with_mirror_look

LIKELY_CELLS = 2.0  # mean log odds of a grid's cells
SURELY_CELLS = 4.0  # the same, from which letters that cannot be read are still a grid
MOST_OVERRULED = 0.1  # of the cells, that the glyph network may overrule and the other be trusted
COSTLY = 2000  # cells


def confirm(
    pyramid: Pyramid,
    points: Array,
    blobs: Blobs,
    size: float,
    view: View,
    turn: int | None,
    smallest: float,
) -> Grid:
    """Raises `Refused`. `size` is that of the usual blob, in pitches. See `find_grids` too."""
    points, size = without_sides(points, size, blobs)
    places = settle(pyramid, points, blobs, size, view)
    check_outline(cells := places.cells)
    points = np.where(cells, places.anchors, np.nan)[extent(cells)]
    if places.odds[cells].mean() < LIKELY_CELLS:
        raise Refused("its places are not much like cells")
    check_lattice(points, blobs)
    style = measure(points, blobs, size, view)
    if cells.sum() > COSTLY and style.down * np.median(np.abs(places.frames.down)) < smallest:
        raise PutOff("it is small print, and too much of it to read twice")
    if studied := study(pyramid, points, style, turn):
        upright, upright_style = studied
        if not np.array_equal(upright, points, equal_nan=True):
            places = settle(pyramid, upright, blobs, size, view)
        grid = _read(pyramid, places, blobs, size, upright_style)
        if is_legible(grid):
            check_letters(grid)
            return _without_labels(grid)
        if turn is not None:
            raise Refused("not letters this way up")
    cells = places.cells
    is_grid = cells[extent(cells)].mean() > NEARLY_FULL
    if is_grid and places.odds[cells].mean() > SURELY_CELLS:
        raise Unreadable(why_unreadable(pyramid, points, style))
    raise Refused("not letters")


def _read(pyramid: Pyramid, places: Places, blobs: Blobs, size: float, style: Print) -> Grid:
    check_outline(places.cells)
    if not style.dice:
        places, style = follow_fold(pyramid, places, blobs, size, style)
    places = with_mirror_look(pyramid, places, style.view)

    def glyphs_at(where: Array) -> Glyphs:
        frames, anchors = places.frames[where], places.anchors[where]
        return examine(pyramid, *whole_glyphs(frames, anchors, blobs, size, style), style)

    read = places.cells
    among = bounding_box(read)
    read |= beside(read) & (places.odds > -LETTER[1])
    read |= among & (places.hidden | (places.odds > -RECTANGLE))
    glyphs = glyphs_at(read)
    passed_over = clear_letters(read, glyphs) & ~places.cells[read]
    overruled = passed_over.sum() > MOST_OVERRULED * len(glyphs)
    if overruled:
        # The place network does not know this print, so the letters say how far the grid goes.
        known = np.pad(places.cells, MARGIN)
        places = look(pyramid, with_margin(places.anchors), style.view)
        hopeful = known | (places.odds > -RECTANGLE)
        reach = with_letters(places, hopeful, hopeful, glyphs_at(hopeful), style.dice)
        among = read = bounding_box(known | reach.cells)
        glyphs = glyphs_at(read)
    weighed = with_letters(places, read, among, glyphs, style.dice)
    check_outline(weighed.cells)
    cells, covered, doubtful_sides = outline(weighed)
    check_outline(cells)
    overruled |= (places.cells & ~cells).sum() > MOST_OVERRULED * cells.sum()
    if overruled and not cells[extent(cells)].all():
        doubtful_sides = SIDES
    index = np.full(cells.shape, -1)
    index[read] = np.arange(len(glyphs))
    if (late := cells & ~read).any():
        index[late] = len(glyphs) + np.arange(late.sum())
        glyphs += glyphs_at(late)
    glyphs = glyphs[index[cells]]
    covered = covered[cells] | (glyphs.weight == 0)  # by something of the paper's own shade
    parts = places.frames[cells], places.anchors[cells], glyphs
    beyond = tuple(lines_beyond(weighed, cells))
    return Grid(cells[extent(cells)], *parts, style, covered, doubtful_sides, beyond)


def _without_labels(grid: Grid) -> Grid:
    """Letters that name the columns may be set exactly as the cells are."""
    index = np.full(grid.cells.shape, -1)
    index[grid.cells] = np.arange(len(grid.glyphs))
    texts, keep = np.array([list(row) for row in grid.rows]), grid.cells.copy()
    for edge in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        keep[edge] &= not is_run_of_labels("".join(texts[edge][grid.cells[edge]]))
    if np.array_equal(keep, grid.cells):
        return grid
    check_outline(keep)
    own = index[keep]
    return replace(
        grid,
        cells=keep[extent(keep)],
        frames=grid.frames[own],
        anchors=grid.anchors[own],
        glyphs=grid.glyphs[own],
        covered=grid.covered[own],
    )
