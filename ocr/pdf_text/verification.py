"""Check a PDF's characters against the rendered page.

A text layer cannot be trusted as it is. Text can be white or covered, and a font can map its
glyphs to the wrong letters.
"""

from __future__ import annotations

import logging
from collections import defaultdict

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from .characters import Characters
from .glyph_check import find_mismatches

MIN_CONTRAST = 24  # grey levels between visible print and its background
_OUTLIER_DISTANCE = 0.05  # the share of a glyph's ink that lies in other zones than is usual
_MAX_F_WIDTH = 0.45  # ems; a wider "f" is half of a ligature

_log = logging.getLogger(__name__)


def verified_characters(characters: Characters, ink: Array, scale: float) -> Characters:
    """Return the characters that are visible, and that look like what the PDF says they are.

    `ink` is the difference that the text makes to the rendered page, at `scale` points per pixel.
    A mismatch in a word discredits all the text of that font size. A mismatched symbol that
    stands alone discredits only that symbol, because a tick box looks much like an O.
    """
    boxes = characters.pixel_boxes(scale, ink.shape)
    is_visible = _zone_sums((ink > MIN_CONTRAST).astype(np.uint8), boxes).any(axis=1)
    shown = np.setdiff1d(np.flatnonzero(is_visible), _overprints(characters))
    _log.debug("Characters that are visible, once each: %d of %d.", len(shown), len(characters))
    visible, boxes = characters.select(shown), boxes[shown]
    samples = _samples_to_check(visible, _zone_sums(ink, boxes))
    if not samples:
        return visible
    crops = np.stack([_glyph_crop(visible, i, ink, boxes[i], scale) for i in samples])
    wrong = np.array(samples)[find_mismatches(visible.text[samples].tolist(), crops)]
    is_in_word = (visible.is_letter | _touches_a_letter(visible))[wrong]
    bad_sizes, bad_symbols = visible.font_size[wrong[is_in_word]], visible.text[wrong[~is_in_word]]
    _log.debug("Distrusted font sizes: %s. Distrusted symbols: %s.", bad_sizes, bad_symbols)
    is_distrusted = np.isin(visible.font_size, bad_sizes) | np.isin(visible.text, bad_symbols)
    return visible.select(~is_distrusted)


def _overprints(characters: Characters) -> Array:
    """Return the indices of characters that are printed over a copy of themselves.

    Shadows, simulated bold and coloured answers are all made that way.
    """
    before, after = characters.adjacent_pairs
    text, left, width = characters.text, characters.left, characters.right - characters.left
    overlaps = np.abs(left[after] - left[before]) < width[after] / 2
    # The two letters of an "ff" ligature share one wide box, and both count.
    is_ff = (text[after] == "f") & (width[after] >= _MAX_F_WIDTH * characters.font_size[after])
    return after[(text[before] == text[after]) & overlaps & ~is_ff]


def _zone_sums(ink: Array, boxes: Array) -> Array:
    """Divide each box into 3 x 3 zones, and return the nine sums of ink for each box."""
    sums = cv2.integral(ink)
    thirds = np.linspace(0, 1, 4)
    x, y = ((boxes[:, [i]] + thirds * (boxes[:, [i + 2]] - boxes[:, [i]])).round() for i in (0, 1))
    corners = sums[y.astype(int)[:, :, None], x.astype(int)[:, None, :]]
    return np.diff(np.diff(corners, axis=1), axis=2).reshape(len(boxes), 9)


def _samples_to_check(characters: Characters, zone_sums: Array) -> list[int]:
    """Choose a few characters to stand for all of them, and return their indices.

    For each character and font size, the most typical glyph is chosen. So is the least typical
    one if it is an outlier, because a font can map two different glyphs to one letter.
    """
    groups: defaultdict[tuple[str, float], list[int]] = defaultdict(list)
    keys = list(zip(characters.text.tolist(), characters.font_size.tolist(), strict=True))
    for index in np.flatnonzero(~_is_in_ligature(characters)).tolist():
        groups[keys[index]].append(index)
    shares = zone_sums / zone_sums.sum(axis=1, keepdims=True)
    samples: list[int] = []
    for members in groups.values():
        distances: Array = np.abs(shares[members] - shares[members].mean(axis=0)).sum(axis=1) / 2
        samples.append(members[int(distances.argmin())])
        if distances.max() > _OUTLIER_DISTANCE:
            samples.append(members[int(distances.argmax())])
    return samples


def _is_in_ligature(characters: Characters) -> Array:
    """Return whether each character shares its glyph with another, and so cannot be checked."""
    before, after = characters.adjacent_pairs
    is_shared = characters.start[before] == characters.start[after]
    return np.isin(np.arange(len(characters)), [before[is_shared], after[is_shared]])


def _touches_a_letter(characters: Characters) -> Array:
    """Return whether each character is next to a letter, with no space between."""
    before, after = characters.adjacent_pairs
    is_joined = ~characters.has_space_between(before, after)
    before, after = before[is_joined], after[is_joined]
    touching = [*before[characters.is_letter[after]], *after[characters.is_letter[before]]]
    return np.isin(np.arange(len(characters)), touching)


def _glyph_crop(characters: Characters, index: int, ink: Array, box: Array, scale: float) -> Array:
    """Cut out one character as the glyph network expects it: upright, centred, dark on white."""
    left, top, right, bottom = box
    cap_height = characters.cap_height[index] / scale
    # A large glyph is shrunk first, because `warpAffine` does not smooth what it shrinks.
    zoom = min(1.0, 2 * CAPITAL_HEIGHT / cap_height)
    size = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
    patch = cv2.resize(ink[top:bottom, left:right], size, interpolation=cv2.INTER_AREA)
    step = characters.rotation * cap_height * zoom / CAPITAL_HEIGHT
    center = (characters.centers[index] * characters.rotation / scale - complex(left, top)) * zoom
    origin = center - (0.5 + 0.5j) - step * (1 + 1j) * (CROP_SIDE - 1) / 2
    matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return 255 - cv2.warpAffine(patch, matrix, (CROP_SIDE, CROP_SIDE), flags=flags)
