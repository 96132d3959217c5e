"""Which characters the pixels bear out. A text layer can be hidden, or name the wrong letters."""

from __future__ import annotations

import cv2
import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from .characters import Characters
from .glyph_check import contradicted

FAINTEST = 24  # grey levels between a visible character and what lies behind it
_LEAST_INK = 0.04  # share of its box
_UNLIKE = 0.05  # share of its ink that lies in other ninths of its box than in its fellows'
_NARROW_F = 0.45  # of the font size: the widest f that is no ligature
_TALL = 0.6  # of a capital's height


def borne_out(characters: Characters, ink: Array, scale: float) -> Characters:
    """`ink` is what the text adds to the page's picture, which has `scale` points a pixel.

    One letter that is drawn as another discredits all the text of its size. A sign that stands
    alone discredits only itself: a tick box looks much like an O.
    """
    boxes = characters.boxes(scale, ink.shape)
    inked = _ninths(cv2.threshold(ink, FAINTEST, 1, cv2.THRESH_BINARY)[1], boxes).sum(axis=1)
    is_visible = inked > _LEAST_INK * (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    chosen = np.setdiff1d(np.flatnonzero(is_visible), _overprints(characters))
    seen, boxes = characters.only(chosen), boxes[chosen]
    samples = _samples(seen, _ninths(ink, boxes))
    if not samples:
        return seen
    crops = np.stack([_crop(seen, i, ink, boxes[i], scale) for i in samples])
    wrong = np.array(samples)[contradicted(seen.text[samples].tolist(), crops)]
    is_lone_sign = ~seen.is_letter[wrong] & ~_touches_a_letter(seen)[wrong]
    is_false = np.isin(seen.size, seen.size[wrong[~is_lone_sign]])
    return seen.only(~is_false & ~np.isin(seen.text, seen.text[wrong[is_lone_sign]]))


def _overprints(characters: Characters) -> Array:
    """A shadow, false bold and a coloured answer each print a character over itself."""
    before, after = characters.neighbours
    text, left, width = characters.text, characters.left, characters.right - characters.left
    again = (text[before] == text[after]) & (np.abs(left[after] - left[before]) < width[after] / 2)
    # The two letters of an ff ligature have one wide box, and both count.
    again &= (text[after] != "f") | (width[after] < _NARROW_F * characters.size[after])
    return after[again]


def _ninths(ink: Array, boxes: Array) -> Array:
    """The ink in each ninth of each box."""
    sums = cv2.integral(ink)
    thirds = np.linspace(0, 1, 4)
    x, y = ((boxes[:, [i]] + thirds * (boxes[:, [i + 2]] - boxes[:, [i]])).round() for i in (0, 1))
    corners = sums[y.astype(int)[:, :, None], x.astype(int)[:, None, :]]
    return np.diff(np.diff(corners, axis=1), axis=2).reshape(len(boxes), 9)


def _samples(characters: Characters, ninths: Array) -> list[int]:
    """Of each glyph that may be a letter, its most usual printing and any quite unusual one."""
    shares = ninths / ninths.sum(axis=1, keepdims=True)
    sides = np.stack([characters.right - characters.left, characters.bottom - characters.top])
    glyphs: dict[tuple[object, ...], list[int]] = {}
    keys = zip(characters.text.tolist(), *(sides / characters.size).round(2).tolist(), strict=True)
    to_check = _to_check(characters).tolist()
    for index, (key, size) in enumerate(zip(keys, characters.size.tolist(), strict=True)):
        if to_check[index]:
            glyphs.setdefault((*key, size), []).append(index)
    samples: list[int] = []
    for members in glyphs.values():
        unlike: Array = np.abs(shares[members] - shares[members].mean(axis=0)).sum(axis=1) / 2
        samples.append(members[int(unlike.argmin())])
        if unlike.max() > _UNLIKE:
            samples.append(members[int(unlike.argmax())])
    return samples


def _to_check(characters: Characters) -> Array:
    """Letters, and signs as tall as letters. A ligature is no one letter."""
    before, after = characters.neighbours
    joined = characters.start[before] == characters.start[after]
    joined &= np.isin(characters.text[before], ["f", "t", "T"])
    is_tall = characters.bottom - characters.top > _TALL * characters.capital
    in_ligature = np.isin(np.arange(len(characters)), [before[joined], after[joined]])
    return (characters.is_letter | is_tall) & ~in_ligature


def _touches_a_letter(characters: Characters) -> Array:
    before, after = (side[~characters.is_spaced] for side in characters.neighbours)
    touching = [*before[characters.is_letter[after]], *after[characters.is_letter[before]]]
    return np.isin(np.arange(len(characters)), touching)


def _crop(characters: Characters, index: int, ink: Array, box: Array, scale: float) -> Array:
    """The character alone, dark on white, as the glyph network takes it."""
    left, top, right, bottom = box
    capital = characters.capital[index] / scale
    zoom = min(1.0, 2 * CAPITAL_HEIGHT / capital)  # the warp does not smooth what it shrinks
    size = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
    patch = cv2.resize(ink[top:bottom, left:right], size, interpolation=cv2.INTER_AREA)
    step = characters.heading * capital * zoom / CAPITAL_HEIGHT
    middle = (characters.centers[index] * characters.heading / scale - complex(left, top)) * zoom
    first = middle - (0.5 + 0.5j) - step * (1 + 1j) * (CROP_SIDE - 1) / 2
    matrix = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return 255 - cv2.warpAffine(patch, matrix, (CROP_SIDE, CROP_SIDE), flags=flags)
