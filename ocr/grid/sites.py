"""Ask the site network which sites of a lattice are cells, and fit the lattice to those."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..imaging.geometry import Array, to_xy
from ..imaging.ink import Blobs, GrayscaleMode, connected_components
from ..imaging.pyramid import Pyramid
from ..models.site_network import SITE_SIDE, site_logits
from .lattice import (
    LARGEST_SIDE,
    Frames,
    border_of,
    bounding_box,
    extent,
    fit_frames,
    grow_lattice,
    padded,
    snap_to_blobs,
    spans_rows_and_columns,
)

MARGIN = 3  # sites around the cells, which the network needs to see where they end
MOST_REFITS = 4
CONVERGED = 0.1  # pitches; a refit that moves no site further than this is the last
GUTTER = 0.25  # the most sites that a gutter has, as a share of those of the lines beside it
SQUARE = 1.25  # the largest ratio between the sides of a square site
SAME_SHADE = 25  # grey levels
UNSURE = 4.0  # the network is unsure of a site whose logit is nearer to 0 than this


@dataclass(frozen=True, eq=False)
class Sites:
    """A lattice and its margin, as the site network sees them. Each array has a value per site."""

    anchors: Array  # the centre of the site's blob, or NaN
    frames: Frames
    logits: Array  # that the site is a cell
    hidden: Array  # whether a finger, a pen or glare lies over it

    @property
    def cells(self) -> Array:
        """The main connected group of likely cells. Hidden sites may connect its parts."""
        likely = self.logits > 0
        # A patch with no blob and no sure site is background, such as a table top.
        patches, _ = connected_components(likely)
        likely &= np.isin(patches, patches[~np.isnan(self.anchors) | (self.logits > UNSURE)])
        likely &= ~_gutters(likely | self.hidden)
        labels, _ = connected_components(likely | self.hidden)
        anchored = np.bincount(labels[likely & ~np.isnan(self.anchors)], minlength=2)
        return likely & (labels == 1 + anchored[1:].argmax())


def _gutters(filled: Array) -> Array:
    """Mark each nearly empty row or column between two full ones. It separates two grids."""
    gutters = np.zeros_like(filled)
    for marked, lines in ((gutters, filled), (gutters.T, filled.T)):
        counts = lines.sum(axis=1)
        marked[1:-1][counts[1:-1] < GUTTER * np.minimum(counts[:-2], counts[2:])] = True
    return gutters


def rectify(pyramid: Pyramid, frames: Frames, mode: GrayscaleMode, side: int = SITE_SIDE) -> Array:
    """Return the page in grey, warped so that each site is a square of `side` pixels."""
    level = pyramid.level_for(side / float(np.median(frames.pitch)))
    mesh = np.pad(level.from_page(frames.centers), 1, mode="reflect", reflect_type="odd")
    samples = cv2.resize(to_xy(mesh), None, fx=side, fy=side)[side:-side, side:-side]
    rgb = cv2.remap(level.rgb, samples, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return mode.convert(rgb)


def score_sites(
    pyramid: Pyramid, anchors: Array, mode: GrayscaleMode, frames: Frames | None = None
) -> Sites:
    """Run the site network on a lattice."""
    frames = frames or fit_frames(anchors)
    picture = rectify(pyramid, frames, mode)
    logits, hidden = site_logits(picture)
    known = ~np.isnan(anchors)
    tones = cv2.resize(picture, known.shape[::-1], interpolation=cv2.INTER_AREA).astype(int)
    is_paper = np.abs(tones - np.median(picture[::4, ::4])) < SAME_SHADE
    likely = known | ((logits > 0) & (hidden < 0))
    # The network takes a table top or a coloured banner for something that lies over the grid.
    beside_blobs, beside_cells = (_background_beside(mask, tones) for mask in (known, likely))
    is_background = (hidden > 0) & np.where(is_paper, beside_blobs, beside_cells)
    logits[is_background] = -UNSURE
    if _is_undecided_board(logits, known, frames):
        logits[extent(known)] += UNSURE / 2  # so that its letters decide
    return Sites(anchors, frames, logits, (hidden > 0) & ~is_background)


def _is_undecided_board(logits: Array, known: Array, frames: Frames) -> bool:
    """Return whether the network is unsure of a block of sites, and sure that none surround it.

    That happens with a small, clean board on a plain ground. The sites must be square, so that a
    word list does not qualify.
    """
    box = bounding_box(known)
    aspect = np.median(np.abs(frames.down / frames.across))
    is_undecided = np.abs(logits[box]).max() < UNSURE and logits[box].min() < UNSURE / 2
    stands_alone = logits[border_of(box)].max(initial=-np.inf) < -UNSURE
    return bool(is_undecided and stands_alone and 1 / SQUARE < aspect < SQUARE)


def _background_beside(cells: Array, tones: Array) -> Array:
    """Mark the sites outside the grid that have the shade of both ends of their row or column."""
    background = np.zeros(cells.shape, bool)
    for lines, shades, own in ((background, tones, cells), (background.T, tones.T, cells.T)):
        filled = np.flatnonzero(own.sum(axis=1) > own.sum(axis=1).max() / 2)
        band = np.maximum(abs(shades - shades[:, :1]), abs(shades - shades[:, -1:])) < SAME_SHADE
        band[filled[0] : filled[-1] + 1] = False
        lines |= band
    return background


def average_with_mirror_image(pyramid: Pyramid, sites: Sites, mode: GrayscaleMode) -> Sites:
    """Average the logits with those of the mirrored picture, if any near the cells is unsure."""
    cells = sites.cells
    if np.abs(sites.logits[cells | border_of(cells)]).min(initial=UNSURE) >= UNSURE:
        return sites
    logits, _ = site_logits(rectify(pyramid, sites.frames, mode)[:, ::-1])
    return replace(sites, logits=(sites.logits + logits[:, ::-1]) / 2)


def refine_lattice(
    pyramid: Pyramid, points: Array, blobs: Blobs, blob_size: float, mode: GrayscaleMode
) -> Sites:
    """Score the sites and refit the lattice to the cells, in turn, until it stops moving.

    Blobs that are no cells bend a lattice, and a bent lattice misses true cells.
    """
    sites = score_sites(pyramid, padded(points, MARGIN), mode)
    for _ in range(MOST_REFITS):
        cells = sites.cells
        anchors = snap_sites(sites, cells, blobs, blob_size).anchors
        anchors[~cells | sites.hidden] = np.nan
        if not spans_rows_and_columns(anchors) or max(cells[extent(cells)].shape) > LARGEST_SIDE:
            break
        frames, near = fit_frames(anchors), cells | border_of(cells)
        moved = np.abs(frames.centers - sites.frames.centers)[near] / frames.pitch[near]
        if not _touches_edge(near) and moved.max() < CONVERGED:
            return replace(sites, anchors=anchors, frames=frames)
        points = anchors[extent(cells)]
        if _touches_edge(cells):  # the grid goes on beyond a gap in its blobs
            points = grow_lattice(points, blob_size, blobs)
        sites = score_sites(pyramid, padded(points, MARGIN), mode)
    return sites


def score_uneven_sites(pyramid: Pyramid, points: Array, mode: GrayscaleMode) -> Sites:
    """Score a full lattice whose blobs follow no smooth curve, with each site on its own blob."""
    anchors = padded(points, MARGIN)
    frames = fit_frames(anchors)
    centers = np.where(np.isnan(anchors), frames.centers, anchors)
    return score_sites(pyramid, anchors, mode, replace(frames, centers=centers))


def snap_sites(sites: Sites, wanted: Array, blobs: Blobs, blob_size: float) -> Sites:
    """Return the sites with a blob sought for each wanted one that is visible and has none yet."""
    anchors = sites.anchors.copy()
    if (unanchored := wanted & ~sites.hidden & np.isnan(anchors)).any():
        anchors[unanchored] = snap_to_blobs(sites.frames[unanchored], blob_size, blobs)
    return replace(sites, anchors=anchors)


def _touches_edge(mask: Array) -> bool:
    return bool(mask[[0, -1]].any() or mask[:, [0, -1]].any())
