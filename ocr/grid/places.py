"""Looking at a page through a lattice, and fitting the lattice again to the cells seen."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..arrays import Array, pairs
from ..engines.place_network import PLACE_SIDE, judge_places
from ..source.ink import Blobs, View, components
from ..source.pyramid import Pyramid
from .lattice import LARGEST_SIDE, Frames, beside, extent, fit, grow, snap

MARGIN = 3  # places around the cells, which the network needs to see where they end
MOST_LOOKS = 5
SETTLED = 0.1  # pitches that a new fit may move a place without calling for another look
UNSURE = 4.0  # log odds within which a place is worth a second opinion


@dataclass(frozen=True)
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
    odds, hidden = judge_places(seen_through(pyramid, frames, view))
    return Places(anchors, frames, odds, hidden > 0)


def second_opinion(pyramid: Pyramid, places: Places, view: View) -> Places:
    """Averaged with a look at the mirror image, where the first look left any doubt."""
    cells = places.cells
    if np.abs(places.odds[cells | beside(cells)]).min(initial=UNSURE) >= UNSURE:
        return places
    odds, _ = judge_places(seen_through(pyramid, places.frames, view)[:, ::-1])
    return replace(places, odds=(places.odds + odds[:, ::-1]) / 2)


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
