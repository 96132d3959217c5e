"""Tesseract as a reader of single glyphs.

It reads lines, not letters, so the glyphs are set close together like words, in several orders.
Shuffling makes its errors of context independent, and the orders vote.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from ..engines.tesseract import TextBox
from ..source.ink import components

SHUFFLES = 3
LINE_LENGTH = 8  # glyphs
ZOOM = 2
GAP = 6  # pixels between glyphs
_MISREAD = str.maketrans("0158|![]", "OISBIIII")


class GlyphLines:
    def __init__(self, crops: Array, drops: Array, settled: Array) -> None:
        """`drops` is how far each crop sits below its row, in capital heights.

        One that is `settled` is read once; the others in every order.
        """
        glyphs = [_isolated(crop, drop) for crop, drop in zip(crops, drops, strict=True)]
        rng, everything = Random(0), range(len(glyphs))
        self._count = len(glyphs)
        self._lines: list[list[int]] = []
        for shuffle in range(SHUFFLES):
            order = [i for i in everything if not (shuffle and settled[i])]
            if order:  # a few more glyphs make a short line read better
                order += rng.sample(everything, min(len(glyphs), -len(order) % LINE_LENGTH))
                rng.shuffle(order)
                count = math.ceil(len(order) / LINE_LENGTH)
                self._lines += [order[first::count] for first in range(count)]
        self.images: list[Array] = [
            np.pad(np.hstack([glyphs[i] for i in line]), 8, constant_values=255)
            for line in self._lines
        ]

    def votes(self, answers: Sequence[list[TextBox]]) -> list[Counter[str]]:
        """For each crop, from Tesseract's answer to each image; no answers give no votes."""
        votes = [Counter[str]() for _ in range(self._count)]
        for line, boxes in zip(self._lines, answers, strict=False):
            text = "".join(box.text for box in boxes).translate(_MISREAD)
            if len(text) == len(line):  # its character boxes are too unreliable to align any other
                for index, letter in zip(line, text, strict=True):
                    votes[index][letter] += 1
        return votes


def _isolated(crop: Array, drop: float) -> Array:
    """The glyph in the middle, black on white, without its neighbours, rules or margins."""
    side, capital = CROP_SIDE * ZOOM, CAPITAL_HEIGHT * ZOOM
    grey = cv2.resize(crop, (side, side), interpolation=cv2.INTER_CUBIC).astype(np.float32)
    middle = grey[side // 5 : -side // 5, side // 5 : -side // 5]
    dark, light = np.percentile(middle, (2, 85))
    ink = np.clip((light - grey) / max(light - dark, 1) * 1.2 - 0.15, 0, 1)

    labels, stats = components(ink > 0.4)
    own = (
        np.abs(stats[:, cv2.CC_STAT_LEFT] + stats[:, cv2.CC_STAT_WIDTH] / 2 - side / 2)
        < 0.42 * capital
    )
    own &= (stats[:, cv2.CC_STAT_WIDTH] < side - 2) & (stats[:, cv2.CC_STAT_HEIGHT] < side - 2)
    own[0] = False
    mask: Array = own[labels].astype(np.uint8)
    if not mask.any():  # it touches something
        mask[(side - capital) // 2 : (side + capital) // 2, side // 4 : -side // 4] = 1
    columns = np.flatnonzero(mask.any(axis=0))
    ink *= cv2.dilate(mask, np.ones((3, 3), np.uint8))
    ink = np.roll(ink, round(float(drop) * capital), axis=0)[:, columns[0] : columns[-1] + 1]
    return np.pad(
        255 - (255 * ink).astype(np.uint8), ((0, 0), (GAP // 2,) * 2), constant_values=255
    )
