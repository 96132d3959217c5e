"""Cutting cells out of the page and having the network look at them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, replace

import cv2
import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array, in_steps
from ..imaging.ink import Blobs, View, saturation
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import CROP_SIDE, MARKS, SAME_LETTER, SECOND_LETTERS, SHAPES, TURNS
from ..models.glyph_network import classify, classify_any_way_up
from .lattice import LIKE_SIZED, Frames
from .seeds import TIGHT

CLEAR = 0.93  # the probability from which one look is enough
UNCLEAR = 0.7  # the same, below which it may be light ink in a dark cell
HOPELESS = 0.03  # the probability of a letter, below which no other look will show one
ASTRAY = 0.17  # capital heights between a blob and its place
TEXT_LEADING = 1.4  # row pitches to a column pitch, from which tight rows are like lines of text
BLANK = 0.13  # of the usual contrast; show-through stays below it
WIDEST_GLYPH = 1.45  # usual blob sizes that fit a crop
MOST_WIDENED = 1.5  # times
LARGEST_PART = 2.4  # usual blob sizes
PART_REACH = 0.38  # pitches between a place and a part of its glyph
SAME_LINE = 0.3  # capital heights between the middles of a pair of letters
COLOURFUL = 8  # grey levels by which the saturation varies
# Further looks at an unclear cell: a shift in capital heights, and a scale.
NUDGES = ((0.16, 1), (-0.16, 1), (0.08j, 1.15), (-0.08j, 0.87))
_FAR_CLEARER = 0.6  # of the weight of all the looks, from which one is the crop to keep
_MIDDLE = slice(CROP_SIDE // 4, -CROP_SIDE // 4)


@record
class Print:
    """How the letters of one grid are printed."""

    view: View
    across: float  # a capital's height, in column pitches
    down: float  # the same, in row pitches
    dice: bool = False  # each letter lies any way up
    contrast: float = 0.0  # of the usual cell, in grey levels
    crease: int | None = None  # a fold runs along the rows (0) or the columns (1)

    @property
    def has_leading(self) -> bool:
        """Its rows are much further apart than its columns."""
        return self.across / self.down > TEXT_LEADING

    @property
    def like_text(self) -> bool:
        return self.across * TIGHT > 1 and self.has_leading

    def cut(self, pyramid: Pyramid, frames: Frames, side: int = CROP_SIDE) -> Array:
        right, down = frames.across * self.across, frames.down * self.down
        crops = pyramid.cut(frames.centers, right, down, side)
        return crops if self.crease is None or self.view.light_ink else _ironed(crops, self.crease)

    def scaled(self, factor: float) -> Print:
        return replace(self, across=self.across * factor, down=self.down * factor)


@record
class Glyphs:
    """What was seen in each cell."""

    crops: Array  # grey, upright, dark ink
    letterness: Array  # the probability that it is a letter at all
    shapes: Array  # probabilities, given that it is one
    marks: Array
    seconds: Array
    contrast: Array
    weight: Array  # of all the looks so far

    @staticmethod
    def blank(crops: Array) -> Glyphs:
        count = len(crops)
        shapes, marks, seconds = (
            np.full((count, len(h)), 1 / len(h)) for h in (SHAPES, MARKS, SECOND_LETTERS)
        )
        return Glyphs(
            crops, np.zeros(count), shapes, marks, seconds, contrast_of(crops), np.zeros(count)
        )

    def pool(self, which: Array, views: Glyphs) -> None:
        """Average in one or more looks at each of some glyphs, the clearer counting for more."""
        for index in np.arange(len(views)).reshape(-1, len(which)):
            view = views[index]
            self.weight[which] += view.weight
            share = view.weight / self.weight[which]
            self.crops[which[share > _FAR_CLEARER]] = view.crops[share > _FAR_CLEARER]
            self.letterness[which] += share * (view.letterness - self.letterness[which])
            for own, new in zip(self._heads(), view._heads(), strict=True):
                own[which] += share[:, None] * (new - own[which])

    def __len__(self) -> int:
        return len(self.crops)

    def __getitem__(self, index: Array) -> Glyphs:
        return Glyphs(*(part[index] for part in self._parts()))

    def __add__(self, other: Glyphs) -> Glyphs:
        return Glyphs(*map(np.concatenate, zip(self._parts(), other._parts(), strict=True)))

    @property
    def clarity(self) -> Array:
        return self.letterness * (self.shapes @ SAME_LETTER).max(axis=1)

    def _heads(self) -> tuple[Array, Array, Array]:
        return self.shapes, self.marks, self.seconds

    def _parts(self) -> list[Array]:
        return [getattr(self, field.name) for field in fields(self)]


def _ironed(crops: Array, axis: int) -> Array:
    """Without the shade of a crease, which unlike any stroke runs right across a crop."""
    lines = np.ascontiguousarray(crops.swapaxes(1, 2) if axis else crops)
    flat = lines.reshape(-1, *lines.shape[2:])
    if not len(flat):
        return crops
    shade = cv2.morphologyEx(
        flat, cv2.MORPH_CLOSE, np.ones((1, flat.shape[1] * 3 // 4 | 1), np.uint8)
    )
    ironed = cv2.divide(flat, shade, scale=float(np.median(shade))).reshape(lines.shape)
    return np.ascontiguousarray(ironed.swapaxes(1, 2)) if axis else ironed


def contrast_of(crops: Array) -> Array:
    return crops[:, _MIDDLE, _MIDDLE].std(axis=(1, 2))


def read_glyphs(crops: Array, dice: bool) -> Glyphs:
    if dice:
        guesses = classify_any_way_up(crops, capitals_only=True)
        shapes, turns = guesses.turned.sum(axis=1), guesses.turned.sum(axis=2).argmax(axis=1)
        ways_up = np.stack([np.rot90(crops, -turn, (1, 2)) for turn in range(TURNS)])
        crops = ways_up[turns, np.arange(len(crops))]
    else:
        guesses = classify(crops)
        shapes = guesses.upright + 1e-9
    letterness = shapes.sum(axis=1)
    shapes = shapes / letterness[:, None]
    weight = letterness**2 * (shapes @ SAME_LETTER).max(axis=1) + 1e-12
    return Glyphs(
        crops, letterness, shapes, guesses.marks, guesses.seconds, contrast_of(crops), weight
    )


def whole_glyphs(
    frames: Frames, anchors: Array, blobs: Blobs, size: float, style: Print
) -> tuple[Frames, Array]:
    """Crops that take in a glyph of several blobs: a pair, or one whose hairlines broke."""
    near = blobs.nearest(frames.centers, 4)
    offsets = blobs.centers[near] - frames.centers[:, None]
    steps = in_steps(offsets, frames.across[:, None], frames.down[:, None])
    ratio = blobs.sizes[near] / (size * frames.pitch[:, None] + 1e-9)
    inside = (ratio > LIKE_SIZED[0]) & (ratio < LARGEST_PART)
    inside &= np.abs(np.real(steps)) < min(style.across, PART_REACH)
    inside &= np.abs(np.imag(steps)) < min(
        (1 if style.dice else SAME_LINE) * style.down, PART_REACH
    )
    boxes = blobs.boxes[near] / blobs.zoom
    low = np.where(inside[..., None], boxes[..., :2], 1e9).min(axis=1)
    high = np.where(inside[..., None], boxes[..., :2] + boxes[..., 2:], 0).max(axis=1)
    span = (high - low).max(axis=1) / frames.pitch
    whole = inside.any(axis=1) & (span < 1)
    widen = np.where(whole, np.clip(span / (WIDEST_GLYPH * size), 1, MOST_WIDENED), 1)
    frames = Frames(frames.centers, frames.across * widen, frames.down * widen)
    return frames, np.where(whole, (low + high) @ [0.5, 0.5j], anchors)


def examine(pyramid: Pyramid, frames: Frames, anchors: Array, style: Print) -> Glyphs:
    """Read each place, centred on its blob if it has one, and look again where that is unclear."""
    anchored = ~np.isnan(anchors)
    on_blobs = replace(frames, centers=np.where(anchored, anchors, frames.centers))
    colour = style.cut(pyramid, on_blobs)
    crops = style.view.of(colour)
    glyphs = Glyphs.blank(crops)
    # White on a strong colour is clearest, and sometimes only there, in the darkest channel.
    reverse = View("lightest") if style.view.light_ink else View("darkest", light_ink=True)
    contrast = np.maximum(glyphs.contrast, contrast_of(reverse.of(colour)))
    inked = (contrast > BLANK * style.contrast) & pyramid.contains(frames.centers)

    def again(where: Array, *views: Callable[[Array], Array]) -> None:
        if len(which := np.flatnonzero(where & inked)):
            glyphs.pool(
                which, read_glyphs(np.concatenate([view(which) for view in views]), style.dice)
            )

    def moved(base: Frames, shift: complex, scale: float) -> Callable[[Array], Array]:
        step = base.across * style.across * shift.real + base.down * style.down * shift.imag
        base = replace(base, centers=base.centers + step)
        return lambda which: style.view.of(style.scaled(scale).cut(pyramid, base[which]))

    def coloured(view: View) -> Callable[[Array], Array]:
        return lambda which: view.of(colour[which])

    def reversed_ink(which: Array) -> Array:
        return reverse.of(style.cut(pyramid, frames[which]))

    again(inked, coloured(style.view))
    # A blob far from its place may be half a letter, or the rim of a cell with light ink.
    off = np.abs(on_blobs.centers - frames.centers) / (np.abs(frames.down) * style.down)
    glyphs.weight[:] *= np.exp(-((off / ASTRAY / 2) ** 2))
    again(off > ASTRAY, moved(frames, 0, 1))
    if not style.dice:
        odd = glyphs.clarity < UNCLEAR
        again(odd, reversed_ink, lambda which: _centred(reversed_ink(which)))
    if is_colourful(colour):
        others = [coloured(view) for view in style.view.channels() if view != style.view]
        again((glyphs.clarity < CLEAR) & (anchored | (glyphs.letterness > HOPELESS)), *others)
    centred = glyphs.crops.copy()
    again(
        (glyphs.clarity < CLEAR) & (glyphs.letterness > HOPELESS),
        *(moved(on_blobs, *n) for n in NUDGES),
    )
    return replace(glyphs, crops=centred)


def _centred(crops: Array) -> Array:
    """Moved to the middle of their ink, as a letter that made no blob has no other anchor."""
    middles = crops[:, _MIDDLE, _MIDDLE].astype(int)
    ink = np.maximum(np.median(middles, axis=(1, 2), keepdims=True) - middles, 0) + 1e-6
    offsets = np.arange(CROP_SIDE)[_MIDDLE] - (CROP_SIDE - 1) / 2
    down, right = (
        (ink.sum(axis=axis) @ offsets / ink.sum(axis=(1, 2))).round().astype(int) for axis in (2, 1)
    )
    rows, columns = (
        np.clip(np.arange(CROP_SIDE) + d[:, None], 0, CROP_SIDE - 1) for d in (down, right)
    )
    return crops[np.arange(len(crops))[:, None, None], rows[:, :, None], columns[:, None]]


def is_colourful(rgb: Array) -> bool:
    return bool(saturation(rgb[:, ::3, ::3]).std() > COLOURFUL)
