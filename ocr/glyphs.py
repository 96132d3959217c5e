"""Cutting cells out of the page and having the network look at them."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

import numpy as np

from .arrays import Array
from .glyph_classes import CROP_SIDE, SHAPES, TURNS
from .ink import View
from .lattice import Frames
from .network import classify, classify_any_way_up
from .sheet import Sheet

CLEAR = 0.93  # the probability from which one look is enough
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

    def cut(self, sheet: Sheet, frames: Frames, side: int = CROP_SIDE) -> Array:
        return sheet.cut(frames.centers, frames.across * self.across, frames.down * self.down, side)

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

    def __len__(self) -> int:
        return len(self.crops)

    def __getitem__(self, index: Array) -> Glyphs:
        return Glyphs(*(part[index] for part in self._parts()))

    def __add__(self, other: Glyphs) -> Glyphs:
        return Glyphs(*map(np.concatenate, zip(self._parts(), other._parts(), strict=True)))

    @property
    def clarity(self) -> Array:
        return self.letterness * (self.shapes @ _SAME_LETTER).max(axis=1)

    def _parts(self) -> list[Array]:
        return [getattr(self, field.name) for field in fields(self)]


def contrast_of(crops: Array) -> Array:
    return crops[:, _MIDDLE, _MIDDLE].std(axis=(1, 2))


def look(crops: Array, dice: bool) -> Glyphs:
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
    return Glyphs(crops, letterness, shapes, guesses.marks, guesses.seconds, contrast_of(crops))


def examine(sheet: Sheet, frames: Frames, anchors: Array, style: Print) -> Glyphs:
    """Read each place, centred on its blob if it has one, and look again where that is unclear."""
    anchored = ~np.isnan(anchors)
    on_blobs = replace(frames, centers=np.where(anchored, anchors, frames.centers))
    colour = style.cut(sheet, on_blobs)
    first = look(style.view.of(colour), style.dice)
    inked = (first.contrast > BLANK * style.contrast) & sheet.contains(frames.centers)
    unclear = np.flatnonzero(inked & (first.clarity < CLEAR))
    glyphs = _pooled(first, unclear, [style.view.inverted().of(colour[unclear])], style.dice)
    upright = glyphs.crops

    # A blob far from its place may be half a letter, or a letter joined to a mark.
    astray = np.abs(on_blobs.centers - frames.centers) > 0.2 * np.abs(frames.down) * style.down
    promising = anchored | (glyphs.letterness > 0.02)
    unclear = np.flatnonzero(inked & promising & (astray | (glyphs.clarity < CLEAR)))
    if len(unclear):
        crops = _other_crops(sheet, frames[unclear], on_blobs[unclear], style)
        glyphs = _pooled(glyphs, unclear, crops, style.dice)
    return replace(glyphs, crops=upright, letterness=glyphs.letterness * inked)


def _other_crops(sheet: Sheet, fitted: Frames, on_blobs: Frames, style: Print) -> list[Array]:
    crops = [style.view.of(style.cut(sheet, fitted))]
    for shift, scale in NUDGES:
        step = fitted.across * style.across * shift.real + fitted.down * style.down * shift.imag
        nudged = replace(on_blobs, centers=on_blobs.centers + step)
        crops.append(style.view.of(style.scaled(scale).cut(sheet, nudged)))
    colour = style.cut(sheet, on_blobs)
    if np.ptp(colour, axis=-1).std() > 8:
        crops += [view.of(colour) for view in style.view.channels() if view != style.view]
    return crops


def _pooled(glyphs: Glyphs, which: Array, crops: list[Array], dice: bool) -> Glyphs:
    """Average further looks at some glyphs into them, the clearer looks counting for more."""
    if not len(which):
        return glyphs
    looks = glyphs[which] + look(np.concatenate(crops), dice)
    by_cell = np.arange(len(looks)).reshape(-1, len(which))
    weights = (looks.letterness * looks.clarity)[by_cell] + 1e-12
    weights /= weights.sum(axis=0)
    pooled = glyphs[np.arange(len(glyphs))]
    pooled.crops[which] = looks.crops[by_cell[weights.argmax(axis=0), np.arange(len(which))]]
    for name in ("letterness", "shapes", "marks", "seconds"):
        values = getattr(looks, name)[by_cell]
        getattr(pooled, name)[which] = np.einsum("lc,lc...->c...", weights, values)
    return pooled
