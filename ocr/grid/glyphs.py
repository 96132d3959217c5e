"""Cutting cells out of the page and having the network look at them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields, replace

import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CROP_SIDE, MARKS, SECOND_LETTERS, SHAPES, TURNS
from ..engines.glyph_network import classify, classify_any_way_up
from ..source.ink import View
from ..source.pyramid import Pyramid
from .lattice import Frames
from .seeds import TIGHT

CLEAR = 0.93  # the probability from which one look is enough
ASTRAY = 0.17  # capital heights between a blob and its place
TEXT_LEADING = 1.4  # row pitches to a column pitch, from which tight rows are like lines of text
BLANK = 0.13  # of the usual contrast; show-through stays below it
# Further looks at an unclear cell: a shift in capital heights, and a scale.
NUDGES = ((0.16, 1), (-0.16, 1), (0.08j, 1.15), (-0.08j, 0.87))
_SAME_LETTER = np.array([[a.lower() == b.lower() for a in SHAPES] for b in SHAPES], np.float32)
_MIDDLE = slice(CROP_SIDE // 4, -CROP_SIDE // 4)


@dataclass(frozen=True)
class Print:
    """How the letters of one grid are printed."""

    view: View
    across: float  # a capital's height, in column pitches
    down: float  # the same, in row pitches
    dice: bool = False  # each letter lies any way up
    contrast: float = 0.0  # of the usual cell, in grey levels

    @property
    def has_leading(self) -> bool:
        """Its rows are much further apart than its columns."""
        return self.across / self.down > TEXT_LEADING

    @property
    def like_text(self) -> bool:
        return self.across * TIGHT > 1 and self.has_leading

    def cut(self, pyramid: Pyramid, frames: Frames, side: int = CROP_SIDE) -> Array:
        return pyramid.cut(
            frames.centers, frames.across * self.across, frames.down * self.down, side
        )

    def scaled(self, factor: float) -> Print:
        return replace(self, across=self.across * factor, down=self.down * factor)


@dataclass(frozen=True)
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
            self.crops[which[share > 0.6]] = view.crops[share > 0.6]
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
        return self.letterness * (self.shapes @ _SAME_LETTER).max(axis=1)

    def _heads(self) -> tuple[Array, Array, Array]:
        return self.shapes, self.marks, self.seconds

    def _parts(self) -> list[Array]:
        return [getattr(self, field.name) for field in fields(self)]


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
    weight = letterness**2 * (shapes @ _SAME_LETTER).max(axis=1) + 1e-12
    return Glyphs(
        crops, letterness, shapes, guesses.marks, guesses.seconds, contrast_of(crops), weight
    )


def examine(pyramid: Pyramid, frames: Frames, anchors: Array, style: Print) -> Glyphs:
    """Read each place, centred on its blob if it has one, and look again where that is unclear."""
    anchored = ~np.isnan(anchors)
    on_blobs = replace(frames, centers=np.where(anchored, anchors, frames.centers))
    colour = style.cut(pyramid, on_blobs)
    crops = style.view.of(colour)
    glyphs = Glyphs.blank(crops)
    inked = (glyphs.contrast > BLANK * style.contrast) & pyramid.contains(frames.centers)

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

    again(inked, coloured(style.view))
    # A blob far from its place may be half a letter, or the rim of a cell with light ink.
    off = np.abs(on_blobs.centers - frames.centers) / (np.abs(frames.down) * style.down)
    glyphs.weight[:] *= np.exp(-((off / ASTRAY / 2) ** 2))
    in_place = moved(frames, 0, 1)
    again(off > ASTRAY, in_place)
    if not style.dice:
        odd = (glyphs.clarity < 0.7) | (off > 2 * ASTRAY)
        odd[odd] = _has_light_ink(in_place(odd))
        again(odd, lambda which: _centred(~in_place(which)))
    if is_colourful(colour):
        others = [coloured(view) for view in style.view.channels() if view != style.view]
        again((glyphs.clarity < CLEAR) & (anchored | (glyphs.letterness > 0.02)), *others)
    centred = glyphs.crops.copy()
    again(
        (glyphs.clarity < CLEAR) & (glyphs.letterness > 0.03),
        *(moved(on_blobs, *n) for n in NUDGES),
    )
    return replace(glyphs, crops=centred)


def _has_light_ink(crops: Array) -> Array:
    """Ink is the lesser part of a cell, so dark paper fills its darkest quarter."""
    middles = np.sort(crops[:, _MIDDLE, _MIDDLE].reshape(len(crops), (CROP_SIDE // 2) ** 2), axis=1)
    dark, paper, light = middles[:, [12, 70, -12]].astype(int).T
    return light - paper > paper - dark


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
    return bool(np.ptp(rgb[:, ::3, ::3], axis=-1).std() > 8)
