"""The network as a second reader of the list.

Slid along a word, it says which letter may stand at each place. That is too vague to read from,
but enough to tell which line of the grid the word is, even four pixels high.
"""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE, shape_and_mark
from ..engines.glyph_network import classify

STRETCH = 1.15  # the network knows letters that stand further apart than in a word
STRIDE = 2  # pixels of a crop
LENGTH_SPREAD = 0.14  # of a word's length about what its letters add up to
# Widths in capital heights, of a usual sans-serif face.
_WIDTHS = {"Iijl": 0.36, "frt": 0.47, "J": 0.62, "EFLTZ": 0.83, "MWmЖШЩЮ": 1.22, "w": 1.02}
_CAPITAL_WIDTH, _SMALL_WIDTH, _MONOSPACE_WIDTH = 0.95, 0.76, 0.87


class Words:
    """Words of one length, (words, letters) as indices of an alphabet, set in each way."""

    def __init__(self, letters: Array, alphabet: str) -> None:
        self.letters = letters
        # Whether in lower case, each word's width, its letters' middles, and the log odds against.
        self.settings: list[tuple[int, Array, Array, int]] = []
        for small, monospaced in product((0, 1), (0, 1)):
            case = alphabet.lower() if small else alphabet
            widths = np.array([_MONOSPACE_WIDTH if monospaced else _width(c) for c in case], "f4")[
                letters
            ]
            total = widths.sum(axis=1)
            middles = (widths.cumsum(axis=1) - widths / 2) / total[:, None]
            self.settings.append((small, total, middles, monospaced))


class WordShape:
    def __init__(
        self, image: Array, capital: float, left: float, right: float, letters: str
    ) -> None:
        """`image` is a line of text; the word's ink runs from `left` to `right`."""
        self._length = (right - left) / capital
        zoom = STRETCH * CAPITAL_HEIGHT / capital
        size = round(image.shape[1] * zoom), CROP_SIDE
        strip = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        strip = np.pad(strip, ((0, 0), (CROP_SIDE // 2, CROP_SIDE)), constant_values=255)
        places = np.arange(left * zoom, right * zoom + 1, STRIDE).round().astype(int)
        seen = classify(np.stack([strip[:, x : x + CROP_SIDE] for x in places])).upright

        cases = letters, letters.lower()
        shapes = [[(shape_and_mark(letter) or (0, 0))[0] for letter in case] for case in cases]
        chances = seen[:, shapes] + 1e-4
        odds = np.log(chances / chances.sum(axis=(1, 2), keepdims=True) * len(letters) + 0.03)
        beside = np.maximum(np.roll(odds, 1, axis=0), np.roll(odds, -1, axis=0))
        self._odds = np.maximum(odds, beside - 0.3)  # (places, case, letter)

    @property
    def letter_counts(self) -> range:
        return range(max(3, int(self._length / 1.2)), int(self._length / 0.5) + 2)

    def fit(self, words: Words) -> Array:
        """The log odds of each word against letters at random."""
        best = np.full(len(words.letters), -np.inf)
        for small, total, middles, rarity in words.settings:
            misfit = (np.log(total / self._length) / LENGTH_SPREAD) ** 2 / 2 + rarity
            near = np.flatnonzero(misfit < 5)
            letters, places = (
                words.letters[near],
                (middles[near] * (len(self._odds) - 1) + 0.5).astype(int),
            )
            first = self._odds[places[:, 0], : small + 1, letters[:, 0]].max(axis=1)  # either case
            rest = self._odds[places[:, 1:], small, letters[:, 1:]].sum(axis=1)
            best[near] = np.maximum(best[near], first + rest - misfit[near])
        return best


def _width(letter: str) -> float:
    usual = _SMALL_WIDTH if letter.islower() else _CAPITAL_WIDTH
    return next((width for letters, width in _WIDTHS.items() if letter in letters), usual)
