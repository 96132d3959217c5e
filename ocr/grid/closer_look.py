"""Search a part of the page again at a higher resolution, where its letters were too small."""

from __future__ import annotations

import logging

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import connected_components, find_blobs, ink_mask
from ..imaging.pyramid import LARGEST_ENLARGEMENT, WORTH_ZOOMING, Pyramid
from ..imaging.zoom import ZoomablePage
from .proposals import GREY_MODES
from .search import GridSearch, find_grids

SMALL_PRINT = 13  # pixels of a capital, below which a sharper copy is worth its time
GOOD_PRINT = 24  # pixels of a capital that such a copy aims for
LEAST_SCORE_KEPT = 0.8  # the closer search wins if it has this share of the first one's score
LONG_PAGE = 3000  # pixels; most of such a page has nothing to do with its grid
LIST_DISTANCE = 3  # grid sizes within which a grid's list lies

# For print so fine that the first search saw only specks.
SPECK_SIZES = (2, 9)  # pixels
TILE_SIDE = 48  # pixels of the squares in which specks are counted
FEWEST_SPECKS = 6  # in a square
FEWEST_TILES = 4  # of a patch

log = logging.getLogger(__name__)


def look_closer_if_needed(page: ZoomablePage, first: GridSearch, turn: int | None) -> GridSearch:
    """Return the better of the first search and a closer one, if the file has more to show."""
    if "too-large" in first.unreadable or not (pyramid := _closer_view(page, first)):
        return first
    closer = find_grids(pyramid, turn)
    is_better = closer.score >= LEAST_SCORE_KEPT * first.score and (
        closer.grids or closer.unreadable
    )
    log.debug("A closer search scored %.1f, against %.1f", closer.score, first.score)
    return closer if is_better else first


def _closer_view(page: ZoomablePage, first: GridSearch) -> Pyramid | None:
    pyramid, grids = first.pyramid, first.grids
    is_long = max(pyramid.width, pyramid.height) > LONG_PAGE
    if not (page.has_more_pixels_than(pyramid) or (is_long and grids)):
        return None
    if grids:
        points = np.concatenate([grid.frames.centers for grid in grids])
        height = min(grid.letter_height for grid in grids)
        zoom = GOOD_PRINT / height if height < SMALL_PRINT else 1
    else:
        points = (
            _patch_of_specks(pyramid) if first.unclear_lattice is None else first.unclear_lattice
        )
        zoom = LARGEST_ENLARGEMENT
    if not len(points) or (zoom == 1 and not is_long):
        return None
    window = page.window_around(pyramid.to_document(points), LIST_DISTANCE if grids else 1)
    scale = page.possible_scale(window, min(pyramid.scale / zoom, window.usual_scale))
    is_worthwhile = scale * WORTH_ZOOMING < pyramid.scale or (is_long and window != page.bounds)
    return page.zoomed(window, scale) if is_worthwhile else None


def _patch_of_specks(pyramid: Pyramid) -> Array:
    """Return two corners of the largest patch whose ink is mostly specks, or no points."""
    level = pyramid.levels[0]
    specks = np.zeros(np.array(level.rgb.shape[:2]) // TILE_SIDE + 1, int)
    for mode in GREY_MODES:
        blobs = find_blobs(ink_mask(mode.convert(level.rgb)), 1, SPECK_SIZES[0], TILE_SIDE)
        x, y = np.real(blobs.centers), np.imag(blobs.centers)
        tiles = (y // TILE_SIDE).astype(int), (x // TILE_SIDE).astype(int)
        # Larger letters bring specks of their own: dots, commas and the holes inside them.
        np.add.at(specks, tiles, np.where(blobs.sizes < SPECK_SIZES[1], 1, -2))
    _, patches = connected_components(specks >= FEWEST_SPECKS)
    areas = patches[1:, cv2.CC_STAT_AREA]
    if areas.max(initial=0) < FEWEST_TILES:
        return np.empty(0, complex)
    left, top, width, height, _ = patches[1 + areas.argmax()].tolist()
    corners = np.array([complex(left, top), complex(left + width, top + height)])
    return corners * TILE_SIDE / level.zoom
