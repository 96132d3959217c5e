"""Gathering the evidence on each place of a lattice, and on the places around it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

import numpy as np

from ..arrays import Array, in_steps
from ..engines.glyph_network import classify
from ..source.ink import Blobs, View
from ..source.pyramid import Pyramid
from .glyphs import Glyphs, Print, examine
from .lattice import LARGEST_SIDE, LIKE_SIZED, Frames, beside, extent, fit, largest_part, snap

SAMPLE = 16  # places
WIDEST_GLYPH = 1.45  # usual blob sizes that fit a crop


@dataclass(frozen=True)
class Evidence:
    """For each place of a lattice."""

    anchors: Array  # the centre of its blob, or NaN
    index: Array  # of its glyph, or -1 where it was not read
    sizes: Array  # of its blob, or NaN
    shapes: Array  # the likeliest of the network's shapes
    letterness: Array
    inked: Array  # it has as much contrast as a letter
    crowded: Array  # other letters lie in it, as in running text

    def turned(self) -> Evidence:
        return Evidence(*(np.rot90(getattr(self, field.name)) for field in fields(self)))


@dataclass(frozen=True)
class Survey:
    pyramid: Pyramid
    blobs: Blobs
    view: View
    size: float  # of the usual blob, in pitches
    other_grids: Sequence[Callable[[Array], Array]]  # each tells which points it covers

    def letterness(self, points: Array, spots: Array) -> float:
        """How much a sample of the spots, at most one to a place, read as letters any way up."""
        known = ~np.isnan(spots)
        frames = Frames(spots[known], (f := fit(points, known)).across, f.down)
        frames = frames[np.arange(0, len(frames.centers), 1 + int(known.sum()) // SAMPLE)]
        right, down = (
            self.size * frames.pitch * s / np.abs(s) for s in (frames.across, frames.down)
        )
        crops = self.view.of(self.pyramid.cut(frames.centers, right, down))
        return float(classify(crops).letterness.mean())

    def strays(self, points: Array) -> Array:
        """For each place, a like-sized blob that lies between it and the next, or NaN."""
        frames = fit(points, np.ones(points.shape, bool))
        near, steps, ratio = self._around(frames)
        reach = np.maximum(np.abs(np.real(steps)) / 0.72, np.abs(np.imag(steps)) / 0.5)
        stray = (ratio > LIKE_SIZED[0]) & (ratio < LIKE_SIZED[1]) & (reach < 1)
        stray &= (
            np.abs(self.blobs.centers[near] - frames.centers[:, None])
            > 0.6 * self.size * frames.pitch[:, None]
        )
        stray &= ~self.blobs.thin[near] & ~np.isin(self.blobs.centers[near], points)
        first = self.blobs.centers[near[np.arange(len(near)), stray.argmax(axis=1)]]
        return np.where(stray.any(axis=1), first, np.nan).reshape(points.shape)

    def explore(self, points: Array, style: Print) -> tuple[Evidence, Glyphs]:
        """Read the lattice, and on outwards while there are letters: some make no blob of their
        own, as when they touch a ruled line or a pen stroke."""
        index, letters = np.full(points.shape, -1), ~np.isnan(points)
        glyphs: Glyphs | None = None
        while True:
            if letters[[0, -1]].any() or letters[:, [0, -1]].any():
                points = np.pad(points, 1, constant_values=np.nan)
                index, letters = np.pad(index, 1, constant_values=-1), np.pad(letters, 1)
            unread = (letters | beside(letters)) & (index < 0)
            if glyphs and not (unread.any() and _still_plausible(letters, points)):
                break
            frames, known = fit(points, unread), points[unread]
            anchors = np.where(np.isnan(known), snap(frames, self.size, self.blobs), known)
            new = examine(self.pyramid, *self._all_the_ink(frames, anchors, style), style)
            for covers in self.other_grids:
                new.letterness[covers(frames.centers)] = 0
            index[unread] = np.arange(len(new)) + (len(glyphs) if glyphs else 0)
            glyphs = glyphs + new if glyphs else new
            letters[unread] = new.letterness > 0.5
            points[unread] = np.where(letters[unread], anchors, known)
            letters = largest_part(letters)

        strays = self.strays(points)
        crowded = ~np.isnan(strays)
        # Strays all over a grid that is no text are bits of its rules, tiles or dice.
        if style.dice or (letters.any() and crowded[letters].mean() > 0.2):
            crowded[:] = False
        letterness = np.where(index >= 0, glyphs.letterness[index], 0)
        inked = (index >= 0) & (glyphs.contrast[index] > 0.3 * style.contrast)
        known, sizes = ~np.isnan(points), np.full(points.shape, np.nan)
        blobs = self.blobs.nearest(points[known], 1)[:, 0]
        sizes[known] = self.blobs.sizes[blobs] / fit(points, known).pitch
        return Evidence(
            points, index, sizes, glyphs.shapes.argmax(axis=1)[index], letterness, inked, crowded
        ), glyphs

    def _around(self, frames: Frames) -> tuple[Array, Array, Array]:
        """The blobs nearest each place: indices, offsets in steps, and sizes over the usual."""
        near = self.blobs.nearest(frames.centers, 4)
        offsets = self.blobs.centers[near] - frames.centers[:, None]
        steps = in_steps(offsets, frames.across[:, None], frames.down[:, None])
        return near, steps, self.blobs.sizes[near] / (self.size * frames.pitch[:, None] + 1e-9)

    def _all_the_ink(self, frames: Frames, anchors: Array, style: Print) -> tuple[Frames, Array]:
        """Crops that take in a glyph of several blobs: a pair, or one whose hairlines broke."""
        near, steps, ratio = self._around(frames)
        inside = (ratio > LIKE_SIZED[0]) & (ratio < 2.4)
        inside &= np.abs(np.real(steps)) < min(style.across, 0.38)
        inside &= np.abs(np.imag(steps)) < min((1 if style.dice else 0.3) * style.down, 0.38)
        boxes = self.blobs.boxes[near] / self.blobs.zoom
        low = np.where(inside[..., None], boxes[..., :2], 1e9).min(axis=1)
        high = np.where(inside[..., None], boxes[..., :2] + boxes[..., 2:], 0).max(axis=1)
        span = (high - low).max(axis=1) / frames.pitch
        whole = inside.any(axis=1) & (span < 0.95)
        widen = np.where(whole, np.clip(span / (WIDEST_GLYPH * self.size), 1, 1.5), 1)
        frames = Frames(frames.centers, frames.across * widen, frames.down * widen)
        return frames, np.where(whole, (low + high) @ [0.5, 0.5j], anchors)


def _still_plausible(letters: Array, points: Array) -> bool:
    if not letters.any() or max(letters[extent(letters)].shape) > LARGEST_SIDE:
        return False
    return np.isnan(points[letters]).mean() < 0.7
