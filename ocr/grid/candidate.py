"""Turn one lattice of blobs into a candidate grid, or into the reason why it is none."""

from __future__ import annotations

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array
from ..imaging.ink import Blobs, GrayscaleMode
from ..imaging.pyramid import Pyramid
from .folds import follow_fold
from .glyphs import frame_whole_glyphs, read_glyphs
from .grid import RECTANGULAR, Grid
from .lattice import drop_side_faces, extent, recount_rows
from .margins import without_labels, without_sides_of_dice
from .orientation import estimate_orientation
from .outline import (
    add_glyph_evidence,
    find_outline,
    lines_beyond,
    sites_worth_reading,
    with_plausible_outline,
)
from .plausibility import (
    check_contents,
    check_lattice,
    check_outline,
    has_outline_of_grid,
    is_legible,
)
from .quality import FAINT_SHARE, explain_illegible
from .rejection import Rejected
from .sites import Sites, average_with_mirror_image, refine_lattice, score_uneven_sites, snap_sites
from .style import GlyphStyle, contrast_of, measure_style

SURELY_CELLS = 3.5  # the mean logit from which a lattice is a grid even if it is illegible


def read_candidate(
    pyramid: Pyramid,
    points: Array,
    blobs: Blobs,
    blob_size: float,
    mode: GrayscaleMode,
    turn: int | None,
) -> Grid:
    """Return the grid of a lattice, or raise `Rejected`.

    `blob_size` is the median blob's, in pitches. `turn` is the user's rotation, if any.
    """
    points, blob_size = drop_side_faces(points, blob_size, blobs)
    sites = _recounted_sites(pyramid, points, blobs, blob_size, mode) or refine_lattice(
        pyramid, points, blobs, blob_size, mode
    )
    sites = with_plausible_outline(sites)
    cells = sites.cells
    is_surely_grid = sites.logits[cells].mean() > SURELY_CELLS
    points = np.where(cells, sites.anchors, np.nan)[extent(cells)]
    check_lattice(points, blobs)

    style = measure_style(points, blobs, blob_size, mode)
    if oriented := estimate_orientation(pyramid, points, style, turn):
        upright_points, upright_style = oriented
        if not np.array_equal(upright_points, points, equal_nan=True):
            sites = refine_lattice(pyramid, upright_points, blobs, blob_size, mode)
            sites = with_plausible_outline(sites)
        grid = _read_cells(pyramid, sites, blobs, blob_size, upright_style)
        if grid and is_legible(grid):
            # Labels go first, since a row of numbers would make it look like a keyboard.
            grid = without_sides_of_dice(without_labels(grid))
            check_contents(grid)
            return grid
    is_surely_grid &= cells[extent(cells)].mean() > RECTANGULAR
    if not is_surely_grid or (turn is not None and oriented):
        raise Rejected("its blobs are no letters")
    reason = explain_illegible(pyramid, points, style)
    reason.sites = sites.frames.centers[extent(cells)] if cells[extent(cells)].all() else None
    raise reason


def _recounted_sites(
    pyramid: Pyramid, points: Array, blobs: Blobs, blob_size: float, mode: GrayscaleMode
) -> Sites | None:
    """Return the sites of a word search in proportional type, or None if it is not one."""
    if points.size <= SMALL_BOARD or (recounted := recount_rows(points, blob_size, blobs)) is None:
        return None
    sites = score_uneven_sites(pyramid, recounted, mode)
    # A title may have as many letters as a row, but the site network does not take it for one.
    cells = sites.cells
    return sites if cells.any() and cells[extent(cells)].shape == recounted.shape else None


def _read_cells(
    pyramid: Pyramid, sites: Sites, blobs: Blobs, blob_size: float, style: GlyphStyle
) -> Grid | None:
    """Read the glyphs in and around the likely cells, and let them settle the outline.

    Return None if so few are letters that no outline is left.
    """
    if not style.dice:
        sites, style = follow_fold(pyramid, sites, blobs, blob_size, style)
    sites = with_plausible_outline(average_with_mirror_image(pyramid, sites, style.mode))

    everywhere, worth_reading = np.ones(sites.logits.shape, bool), sites_worth_reading(sites)
    sites = snap_sites(sites, worth_reading & ~sites.cells, blobs, blob_size)
    frames, anchors = frame_whole_glyphs(
        sites.frames[everywhere], sites.anchors[everywhere], blobs, blob_size, style
    )
    glyphs = read_glyphs(pyramid, frames, anchors.reshape(everywhere.shape), style, worth_reading)
    sites = add_glyph_evidence(sites, worth_reading, glyphs[worth_reading.ravel()], style.dice)
    if not has_outline_of_grid(sites.cells):
        return None
    cells, covered, doubtful_sides = find_outline(sites)
    check_outline(cells)

    inked = (contrast_of(glyphs.crops) > FAINT_SHARE * style.contrast).reshape(cells.shape)
    glyphs = glyphs[cells.ravel()]
    return Grid(
        cells[extent(cells)],
        sites.frames[cells],
        sites.anchors[cells],
        glyphs,
        style,
        covered=covered[cells] | glyphs.is_blank,
        doubtful_sides=doubtful_sides,
        lines_beyond=tuple(lines_beyond(sites, cells, inked)),
    )
