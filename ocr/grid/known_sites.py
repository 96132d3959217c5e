"""Read a grid whose sites are known but whose letters have not been found: every site is a cell.

The sites come from the user's corners, or from a lattice of tiles or ruled boxes.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array
from ..imaging.ink import GrayscaleMode, find_blobs, ink_mask
from ..imaging.pyramid import Pyramid
from ..models.glyph_network import classify
from .glyphs import read_glyphs
from .grid import Grid
from .lattice import Frames, fit_frames, padded, sample_frames, snap_to_blobs
from .orientation import LEAST_LETTER_PROBABILITY
from .proposals import GREY_MODES
from .sites import MARGIN, MOST_REFITS, score_sites
from .style import GlyphStyle, contrast_of, measure_style

WORKING_PITCH = 36  # pixels, at which blobs are sought
BLOB_SIZES = (0.18, 1.1)  # pitches
DEFAULT_HEIGHT = 0.5  # pitches of a capital, if the letters make no blobs
MOST_UNANCHORED = 0.6  # if more sites than this have no blob, the blobs are not the letters
DARK_INK_BONUS = 0.1  # confidence in favour of the commonest kind of print


class _Fit(NamedTuple):
    confidence: float
    frames: Frames
    anchors: Array
    style: GlyphStyle


def read_at_sites(pyramid: Pyramid, sites: Array) -> Grid:
    """Read the letters near these points, in the grayscale mode that shows them best."""
    modes = (*GREY_MODES, GrayscaleMode("darkest")) if pyramid.has_colour else GREY_MODES
    fits = (_fit_to_letters(pyramid, sites, mode) for mode in modes)
    _, frames, anchors, style = max(fits, key=lambda fit: fit.confidence)
    hidden = score_sites(pyramid, padded(frames.centers, MARGIN), style.mode).hidden
    covered = hidden[MARGIN:-MARGIN, MARGIN:-MARGIN].ravel()
    cells = np.ones(sites.shape, bool)
    glyphs = read_glyphs(pyramid, frames[cells], anchors, style)
    return Grid(cells, frames[cells], anchors[cells], glyphs, style, covered)


def _fit_to_letters(pyramid: Pyramid, sites: Array, mode: GrayscaleMode) -> _Fit:
    """Move the sites onto the blobs that this mode shows, and score how well they read."""
    frames = fit_frames(sites)
    pitch = float(np.median(frames.pitch))
    level = pyramid.level_for(WORKING_PITCH / pitch)
    sizes = (share * pitch * level.zoom for share in BLOB_SIZES)
    blobs = find_blobs(ink_mask(mode.convert(level.rgb)), level.zoom, *sizes)
    anchors = np.full(sites.shape, np.nan, complex)
    across, down = (float(np.median(np.abs(step))) for step in (frames.across, frames.down))
    style = GlyphStyle(mode, DEFAULT_HEIGHT * pitch / across, DEFAULT_HEIGHT * pitch / down)
    for _ in range(MOST_REFITS if len(blobs) else 0):
        blob_size = float(np.median(blobs.sizes[blobs.nearest(frames.centers.ravel(), 1)])) / pitch
        found = snap_to_blobs(frames[np.ones(sites.shape, bool)], blob_size, blobs)
        if np.isnan(found).mean() > MOST_UNANCHORED:
            break
        anchors = found.reshape(sites.shape)
        frames = fit_frames(np.where(np.isnan(anchors), frames.centers, anchors))
        style = measure_style(anchors, blobs, blob_size, mode)
    crops = style.grey_crops(pyramid, sample_frames(np.where(np.isnan(anchors), sites, anchors)))
    predicted = classify(crops)
    is_jumbled = predicted.turned_shapes[:, 0].sum() < 0.5 * predicted.letter_probability.sum()
    is_legible = predicted.mean_confidence > LEAST_LETTER_PROBABILITY
    dice = bool(sites.size <= SMALL_BOARD and is_jumbled and is_legible)
    style = replace(style, dice=dice, contrast=float(np.median(contrast_of(crops))))
    confidence = predicted.mean_confidence + DARK_INK_BONUS * (mode == GrayscaleMode())
    return _Fit(confidence, frames, anchors, style)
