"""Decide which sites are the puzzle's cells, and at which sides that is in doubt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import connected_components
from ..lookalikes import confusable_with
from ..models.glyph_classes import SHAPES
from .glyphs import CLEAR, Glyphs
from .grid import SIDES
from .lattice import border_of, bounding_box, extent
from .plausibility import check_outline, has_outline_of_grid
from .sites import SAME_SHADE, UNSURE, Sites

# These are logits, or what is added to them.
SITE_LIMIT = 7.0  # the site network is never trusted further than this
GLYPH_LIMITS = (-4.5, 1.5)  # a letter adds little, since a list has letters too
LEGIBLE_LOGIT = 1.0  # icons and the sides of dice also read as letters, but less legibly
NO_BLOB = -2.5  # for a site without a blob: a bit of a drawing can read as a letter
RECTANGLE_PRIOR = 4.0  # in favour of what a full rectangle would have at a site
DOUBT_MARGIN = 1.0  # by which a row or a cell must be in or out to raise no concern
GAP_COST = 4.0  # for each further site between the grid and a line of cells beyond it

MOST_DEFECTS = 0.08  # sites that may differ from a rectangle, per cell
MOST_STROKES = 3  # more Is than this, in a column of little else, are a dashed border
DASH_SHARE = 0.8  # of that column's cells
_IS_STROKE = np.array([shape in "I" + confusable_with("I") for shape in SHAPES])


class Outline(NamedTuple):
    cells: Array  # with the covered ones
    covered: Array
    doubtful_sides: tuple[str, ...]


def with_plausible_outline(sites: Sites) -> Sites:
    """Return the sites if their cells have the outline of a grid, or raise `Rejected`.

    Artwork beside a small board can pass for a few more cells. If they spoil its outline, only the
    sure cells are kept, and the others are left on the verge of being cells.
    """
    if not has_outline_of_grid(sites.cells):
        logits = np.where(sites.logits > UNSURE, sites.logits, np.minimum(sites.logits, 0))
        sites = replace(sites, logits=logits)
    check_outline(sites.cells)
    return sites


def sites_worth_reading(sites: Sites) -> Array:
    """Mark the cells, and the sites near them that a letter could turn into cells."""
    return bounding_box(sites.cells) | (border_of(sites.cells) & _may_be_cell(sites))


def _may_be_cell(sites: Sites) -> Array:
    return sites.hidden | (sites.logits > -RECTANGLE_PRIOR)


def add_glyph_evidence(sites: Sites, was_read: Array, glyphs: Glyphs, dice: bool) -> Sites:
    """Add the glyph network's evidence to the logits. `glyphs` are those that `was_read` marks."""
    logits = np.clip(sites.logits, -SITE_LIMIT, SITE_LIMIT)
    in_box = bounding_box(sites.cells)[was_read]
    is_clear = glyphs.legibility >= CLEAR
    # Text or bare paper may fill the corners of a shape, so a firm no stands except in a rectangle.
    is_rectangle = (is_clear | sites.cells[was_read])[in_box].mean() >= 1 - MOST_DEFECTS
    may_be_cell = _may_be_cell(sites)[was_read] | is_rectangle

    has_no_blob = np.isnan(sites.anchors[was_read])
    is_stroke = glyphs.shapes[:, _IS_STROKE].sum(axis=1) > 0.5
    legibility = np.clip(glyphs.legibility * glyphs.in_known_script, 1e-6, 1 - 1e-6)
    evidence = np.clip(np.log(legibility / (1 - legibility)) - LEGIBLE_LOGIT, *GLYPH_LIMITS)
    evidence[is_stroke] = np.minimum(evidence[is_stroke], 0)  # a border's dash reads as an I
    evidence += NO_BLOB * has_no_blob * (1 - has_no_blob[may_be_cell].mean())
    combined = logits[was_read] + evidence
    # A clear letter among the cells is a cell, even without a blob: light ink makes none.
    is_sure = is_clear & in_box & may_be_cell
    combined[is_sure] = np.maximum(combined[is_sure], RECTANGLE_PRIOR)
    # Ink with cells all around it is a blotted letter, and not a gap.
    is_blot = (_may_be_cell(sites) & _is_surrounded(sites.cells))[was_read]
    combined[is_blot] = np.maximum(combined[is_blot], 0)

    # The well of a missing die has as much contrast as a letter.
    is_empty = glyphs.is_blank | (dice & has_no_blob & (glyphs.letter_probability < 0.5))
    logits[was_read] = np.where(is_empty, -SITE_LIMIT, combined)
    strokes = np.zeros_like(was_read)
    strokes[was_read] = is_stroke & may_be_cell & ~is_empty
    dashes = strokes & (
        strokes.sum(axis=0) > np.maximum(DASH_SHARE * sites.cells.sum(axis=0), MOST_STROKES)
    )
    logits[dashes] = np.minimum(logits[dashes], -DOUBT_MARGIN / 2)
    hidden = _hidden_sites(sites, was_read, glyphs, may_be_cell & in_box)
    return replace(sites, logits=logits, hidden=hidden)


def _is_surrounded(cells: Array) -> Array:
    """Mark the sites whose eight neighbours are all cells."""
    ring = np.ones((3, 3), np.uint8)
    ring[1, 1] = 0
    return cv2.erode(cells.astype(np.uint8), ring) > 0


def _hidden_sites(sites: Sites, was_read: Array, glyphs: Glyphs, may_be_cell: Array) -> Array:
    """Correct which sites are hidden. One blank site is a space, but a patch of them is glare."""
    shades = np.median(glyphs.crops[:, ::2, ::2], axis=(1, 2))
    has_shade_of_paper = np.abs(shades - np.median(shades)) < SAME_SHADE
    hidden, is_paper = sites.hidden.copy(), np.zeros_like(was_read)
    hidden[was_read] &= glyphs.legibility < CLEAR
    should_have_letter = has_shade_of_paper | (sites.logits[was_read] > UNSURE)
    is_paper[was_read] = glyphs.is_blank & should_have_letter & may_be_cell
    labels, stats = connected_components(hidden | is_paper)
    return np.where(is_paper, stats[labels, -1] > 1, hidden)


def find_outline(sites: Sites) -> Outline:
    """Choose the cells. A rectangle is preferred, unless the sites plainly make another shape."""
    cells, logits = sites.cells, np.where(sites.hidden, 0, sites.logits)
    logits[(logits > 0) & ~cells] *= -1  # these are cells of another grid
    box = _best_rectangle(logits - sites.hidden / 2, cells)
    # At the rim of a finger or of glare, only half of a letter is there.
    at_rim = border_of(box & sites.hidden) & (logits < RECTANGLE_PRIOR)
    covered = box & (sites.hidden | at_rim)
    logits[covered] = 0
    if np.count_nonzero((box != cells) & ~covered) > MOST_DEFECTS * box.sum() + 1:
        # No drawn shape has an empty row or column through it, so something lies there.
        in_gap = bounding_box(cells) & ~np.outer(cells.any(axis=1), cells.any(axis=0))
        covered = (covered & (sites.logits > 0)) | in_gap
        at_edge = border_of(cells) | border_of(~cells)
        unsure = (np.abs(logits) < DOUBT_MARGIN) & at_edge & ~sites.hidden & ~covered
        return Outline(cells | covered, covered, _nearest_sides(unsure, box))
    cells = logits + np.where(box, RECTANGLE_PRIOR, -RECTANGLE_PRIOR) > 0
    sides = {*_nearest_sides(cells & ~box, box), *_sides_with_close_calls(logits, box)}
    return Outline(cells, covered, tuple(side for side in SIDES if side in sides))


def lines_beyond(sites: Sites, cells: Array, inked: Array) -> Iterator[tuple[str, complex]]:
    """Yield the side and the middle of each row or column of likely cells that lies past a gap."""
    inked_logits = np.where(inked, sites.logits, -SITE_LIMIT)
    for turn, side in enumerate(SIDES):
        rows, columns = extent(np.rot90(cells, turn))
        beyond = np.s_[: max(rows.start - 1, 0), columns]
        logits, centers = (np.rot90(a, turn)[beyond] for a in (inked_logits, sites.frames.centers))
        # The further off they are, the likelier it is that they are the initials of a list.
        is_likely = logits.mean(axis=1) > GAP_COST * np.arange(len(logits))[::-1]
        yield from ((side, middle) for middle in centers[is_likely].mean(axis=1))


def _best_rectangle(logits: Array, cells: Array) -> Array:
    rows, columns = extent(cells)
    for _ in range(2):
        rows = _best_run(logits[:, columns].sum(axis=1))
        columns = _best_run(logits[rows].sum(axis=0))
    box = np.zeros_like(cells)
    box[rows, columns] = True
    return box


def _best_run(values: Array) -> slice:
    """Return the shortest of the runs with the largest sum."""
    sums = np.concatenate([[0], np.cumsum(values - 1e-3)])
    end = 1 + int((sums[1:] - np.minimum.accumulate(sums[:-1])).argmax())
    return slice(int(sums[:end].argmin()), end)


def _sides_with_close_calls(logits: Array, box: Array) -> Iterator[str]:
    """Yield the sides where one row more or one row fewer would fit about as well."""
    for turn, side in enumerate(SIDES):
        rows, columns = extent(np.rot90(box, turn))
        means = np.rot90(logits, turn)[:, columns].mean(axis=1)
        if means[rows.start] < DOUBT_MARGIN or means[max(rows.start - 1, 0)] > -DOUBT_MARGIN:
            yield side


def _nearest_sides(marked: Array, box: Array) -> tuple[str, ...]:
    """Return the sides of the box that the marked sites lie nearest to."""
    (rows, columns), (row, column) = extent(box), np.nonzero(marked)
    depths = (
        row - rows.start,
        columns.stop - 1 - column,
        rows.stop - 1 - row,
        column - columns.start,
    )
    nearest: Array = np.argmin(depths, axis=0)
    return tuple(side for turn, side in enumerate(SIDES) if turn in nearest)
