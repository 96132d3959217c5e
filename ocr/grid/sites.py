"""Looking at a page through a lattice, and fitting the lattice again to the cells seen."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array, pairs
from ..imaging.ink import Blobs, View, components
from ..imaging.pyramid import Pyramid
from ..models.site_network import PLACE_SIDE, judge_places
from .lattice import LARGEST_SIDE, Frames, beside, extent, fit, grow, snap

MARGIN = 3  # places around the cells, which the network needs to see where they end
MOST_LOOKS = 5
SETTLED = 0.1  # pitches that a new fit may move a place without calling for another look
SMALLEST_BLOCK = 16  # blobs
FILLED = 0.75  # of a block's places
BLOCK = 3.0  # log odds that its usual place is raised to, unless it is as far below 0
SAME_SHADE = 25  # grey levels
UNSURE = 4.0  # log odds within which a place is worth a second opinion


@record
class Places:
    """For each place of a lattice and of its margin."""

    anchors: Array  # the centre of its blob, or NaN
    frames: Frames
    odds: Array  # the log odds that it is a cell
    hidden: Array  # something lies over it

    @property
    def cells(self) -> Array:
        """The likeliest cells that hang together, if only by way of hidden places."""
        likely = self.odds > 0
        labels, _ = components(likely | self.hidden)
        anchored = np.bincount(labels[likely & ~np.isnan(self.anchors)], minlength=2)
        return likely & (labels == 1 + anchored[1:].argmax())


def seen_through(pyramid: Pyramid, frames: Frames, view: View, side: int = PLACE_SIDE) -> Array:
    """The page in grey, warped so that each place is a square of `side` pixels."""
    level = pyramid.level_for(side / float(np.median(frames.pitch)))
    mesh = np.pad(level.from_page(frames.centers), 1, mode="reflect", reflect_type="odd")
    spots = cv2.resize(pairs(mesh), None, fx=side, fy=side)[side:-side, side:-side]
    rgb = cv2.remap(level.rgb, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return view.of(rgb)


def look(pyramid: Pyramid, anchors: Array, view: View, frames: Frames | None = None) -> Places:
    frames = frames or fit(anchors)
    picture = seen_through(pyramid, frames, view)
    odds, hidden = judge_places(picture)
    known = ~np.isnan(anchors)
    tones = cv2.resize(picture, known.shape[::-1], interpolation=cv2.INTER_AREA).astype(int)
    # Rows that go on beyond a band make it a pen, unless it is the paper between two grids.
    is_paper = np.abs(tones - np.median(picture[::4, ::4])) < SAME_SHADE
    likely = known | ((odds > 0) & (hidden < 0))
    ground = (hidden > 0) & np.where(is_paper, _is_ground(tones, known), _is_ground(tones, likely))
    odds[ground] = -UNSURE
    return Places(anchors, frames, _with_lattice(odds, known), (hidden > 0) & ~ground)


def _with_lattice(odds: Array, known: Array) -> Array:
    """A block of blobs in step tips the scale, where the network is in two minds about all."""
    usual = float(np.median(odds[known]))
    is_block = known.sum() >= SMALLEST_BLOCK and known[extent(known)].mean() > FILLED
    return odds + known * max(BLOCK - usual, 0) if is_block and usual > -BLOCK else odds


def _is_ground(tones: Array, cells: Array) -> Array:
    """Beyond the grid, a band of one shade from margin to margin is a panel and not a pen."""
    ground = np.zeros(cells.shape, bool)
    for lines, shades, own in ((ground, tones, cells), (ground.T, tones.T, cells.T)):
        filled = np.flatnonzero(own.sum(axis=1) > own.sum(axis=1).max() / 2)
        band = np.maximum(abs(shades - shades[:, :1]), abs(shades - shades[:, -1:])) < SAME_SHADE
        band[filled[0] : filled[-1] + 1] = False
        lines |= band
    return ground


def with_mirror_look(pyramid: Pyramid, places: Places, view: View) -> Places:
    """Averaged with a look at the mirror image, where the first look left any doubt."""
    cells = places.cells
    if np.abs(places.odds[cells | beside(cells)]).min(initial=UNSURE) >= UNSURE:
        return places
    odds, _ = judge_places(seen_through(pyramid, places.frames, view)[:, ::-1])
    odds = _with_lattice(odds[:, ::-1], ~np.isnan(places.anchors))
    return replace(places, odds=(places.odds + odds) / 2)


def settle(pyramid: Pyramid, points: Array, blobs: Blobs, size: float, view: View) -> Places:
    """False cells bend a lattice and hide true ones, so look, fit to the cells, and look again.

    `size` is that of the usual blob, in pitches.
    """
    places = look(pyramid, with_margin(points), view)
    for _ in range(MOST_LOOKS - 1):
        cells, anchors = places.cells, places.anchors.copy()
        lacking = cells & ~places.hidden & np.isnan(anchors)
        if lacking.any():
            anchors[lacking] = snap(places.frames[lacking], size, blobs)
        anchors[~cells | places.hidden] = np.nan
        if min(np.count_nonzero((~np.isnan(anchors)).any(axis=axis)) for axis in (0, 1)) < 2:
            break
        if max(cells[extent(cells)].shape) > LARGEST_SIDE:
            break
        frames, near = fit(anchors), cells | beside(cells)
        moved = np.abs(frames.centers - places.frames.centers)[near] / frames.pitch[near]
        has_room = not (near[[0, -1]].any() or near[:, [0, -1]].any())
        if has_room and moved.max() < SETTLED:
            return replace(places, anchors=anchors, frames=frames)
        points = anchors[extent(cells)]
        if cells[[0, -1]].any() or cells[:, [0, -1]].any():  # it goes on beyond a gap
            points = grow(points, size, blobs)
        places = look(pyramid, with_margin(points), view)
    return places


def with_margin(points: Array, margin: int = MARGIN) -> Array:
    return np.pad(points, margin, constant_values=np.nan)
