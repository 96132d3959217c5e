"""Tesseract as a second reader of the glyphs that are in doubt.

It reads lines, not letters, so the glyphs are set close together like words, in several orders.
Shuffling makes its errors of context independent, and the orders vote.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from ..grid.grid import Grid
from ..imaging.geometry import Array, in_steps
from ..imaging.ink import components
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from ..models.tesseract_table import TextBox
from .alphabet import is_lower_case
from .letters import Letters

SHUFFLES = 2
LINE_LENGTH = 8  # glyphs
MOST_ASKED = 24  # shapes of a grid, the most common first
ZOOM = 2
GAP = 6  # pixels between glyphs
MARGIN = 8  # pixels round a line
OWN_REACH = 0.42  # capital heights from the middle, within which a blob is the glyph's
WHITE = 255
_MISREAD = str.maketrans("0158|[]", "OISBIII")


class Ballot:
    """The lines that show Tesseract the shapes of the doubtful cells, and its votes on them."""

    def __init__(self, grid: Grid, letters: Letters, doubtful: Array) -> None:
        self._letters, self._small = letters, is_lower_case(grid.glyphs)
        single = np.array([not second for second in letters.seconds])
        # It gets a die the way up that the network chose, and would only agree.
        self._cells = np.flatnonzero(doubtful & single & ~grid.covered & (not grid.style.dice))
        _, first, counts = np.unique(
            letters.looks[self._cells], return_index=True, return_counts=True
        )
        self._asked = self._cells[first[np.argsort(-counts, kind="stable")[:MOST_ASKED]]]
        # A full line reads better.
        clear = np.flatnonzero(~doubtful)[: -len(self._asked) % LINE_LENGTH]
        shown = np.concatenate([self._asked, clear])
        crops, drops = grid.glyphs.crops[shown], _drops(grid)[shown] * self._small
        glyphs = [_isolated(crop, drop) for crop, drop in zip(crops, drops, strict=True)]
        rng, count = Random(0), math.ceil(len(glyphs) / LINE_LENGTH)
        orders = [rng.sample(range(len(glyphs)), len(glyphs)) for _ in range(SHUFFLES)]
        self._lines = [order[first::count] for order in orders for first in range(count)]
        self.images = [
            np.pad(np.hstack([glyphs[i] for i in line]), MARGIN, constant_values=WHITE)
            for line in self._lines
        ]

    def votes(self, answers: Sequence[list[TextBox]]) -> Array:
        """(cells, alphabet), from the answer to each of `images`."""
        looks, alphabet = self._letters.looks, self._letters.alphabet
        tally = np.zeros(self._letters.chances.shape)
        for line, boxes in zip(self._lines, answers, strict=True):
            text = "".join(box.text for box in boxes)
            if len(text) != len(line):  # its character boxes are too unreliable to align it
                continue
            for index, meant in zip(line, map(self._meant, text), strict=True):
                if index < len(self._asked) and len(meant) == 1 and meant in alphabet:
                    alike = self._cells[looks[self._cells] == looks[self._asked[index]]]
                    tally[alike, alphabet.index(meant)] += 1
        return tally

    def _meant(self, character: str) -> str:
        letter = character if self._letters.alphabet.isdigit() else character.translate(_MISREAD)
        # A plain stroke is an I among capitals, and an L among small letters.
        return ("L" if self._small else "I") if letter in "Il" else letter.upper()


def _drops(grid: Grid) -> Array:
    """How far each crop sits below its row, in capital heights."""
    frames = grid.frames
    steps = in_steps(np.nan_to_num(grid.anchors - frames.centers), frames.across, frames.down)
    return np.imag(steps) / grid.style.down


def _isolated(crop: Array, drop: float) -> Array:
    """The glyph in the middle, black on white, without its neighbours, rules or margins."""
    side, capital = CROP_SIDE * ZOOM, CAPITAL_HEIGHT * ZOOM
    grey = cv2.resize(crop, (side, side), interpolation=cv2.INTER_CUBIC)
    middle = slice((side - capital) // 2, (side + capital) // 2)
    level, _ = cv2.threshold(grey[middle, middle], 0, 1, cv2.THRESH_OTSU)
    labels, stats = components(grey <= level)
    left, width = stats[:, cv2.CC_STAT_LEFT], stats[:, cv2.CC_STAT_WIDTH]
    own = np.abs(left + (width - side) / 2) < OWN_REACH * capital
    own &= np.maximum(width, stats[:, cv2.CC_STAT_HEIGHT]) < side - 2
    own[0] = False
    ink: Array = own[labels]
    if not ink.any():  # it touches something
        ink[middle, middle] = grey[middle, middle] <= level
    columns = np.flatnonzero(ink.any(axis=0)).tolist() or [0]
    ink = np.roll(ink, round(float(drop) * capital), axis=0)[:, columns[0] : columns[-1] + 1]
    return np.pad(~ink, ((0, 0), (GAP // 2,) * 2), constant_values=True) * np.uint8(WHITE)
