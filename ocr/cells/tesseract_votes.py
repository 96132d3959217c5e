"""Tesseract as a second reader of the glyphs that are in doubt.

It reads lines, not letters, so the glyphs are set close together like words, in several orders.
Shuffling makes its errors of context independent, and the orders vote.
"""

from __future__ import annotations

import math
from random import Random

import cv2
import numpy as np

from ..arrays import Array, in_steps
from ..engines import tesseract
from ..engines.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from ..grid.found import Grid
from ..source.ink import components
from .fusion import Letters
from .likeness import is_lower_case

SHUFFLES = 2
LINE_LENGTH = 8  # glyphs
MOST_ASKED = 24  # shapes of a grid, the most common first
ZOOM = 2
GAP = 6  # pixels between glyphs
MARGIN = 8  # pixels round a line
OWN_REACH = 0.42  # capital heights from the middle, within which a blob is the glyph's
WHITE = 255
_MISREAD = str.maketrans("0158|[]", "OISBIII")


def second_opinion(grid: Grid, letters: Letters, doubtful: Array, data: str) -> Array:
    """(cells, alphabet): Tesseract's votes on the shapes of the doubtful cells."""
    tally = np.zeros(letters.chances.shape)
    single = np.array([not second for second in letters.seconds])
    # It gets a die the way up that the network chose, and would only agree.
    cells = np.flatnonzero(doubtful & single & ~grid.covered & (not grid.style.dice))
    looks, first, counts = np.unique(letters.looks[cells], return_index=True, return_counts=True)
    if not len(order := np.argsort(-counts, kind="stable")[:MOST_ASKED]):
        return tally
    clear = np.flatnonzero(~doubtful)[: -len(order) % LINE_LENGTH]  # a full line reads better
    asked = np.concatenate([cells[first[order]], clear])
    small = is_lower_case(grid.glyphs)
    texts = _readings(grid.glyphs.crops[asked], _drops(grid)[asked] * small, data)
    for look, answers in zip(looks[order], texts, strict=False):
        for text in answers:
            letter = text if letters.alphabet.isdigit() else text.translate(_MISREAD)
            # A plain stroke is an I among capitals, and an L among small letters.
            meant = ("L" if small else "I") if letter in "Il" else letter.upper()
            if len(meant) == 1 and meant in letters.alphabet:
                tally[cells[letters.looks[cells] == look], letters.alphabet.index(meant)] += 1
    return tally


def _readings(crops: Array, drops: Array, data: str) -> list[str]:
    """For each crop, the character that it was read as in each order."""
    glyphs = [_isolated(crop, drop) for crop, drop in zip(crops, drops, strict=True)]
    rng, count = Random(0), math.ceil(len(glyphs) / LINE_LENGTH)
    orders = [rng.sample(range(len(glyphs)), len(glyphs)) for _ in range(SHUFFLES)]
    lines = [order[first::count] for order in orders for first in range(count)]
    images = [
        np.pad(np.hstack([glyphs[i] for i in line]), MARGIN, constant_values=WHITE)
        for line in lines
    ]
    texts = [""] * len(glyphs)
    for line, boxes in zip(lines, tesseract.read_lines(images, data), strict=True):
        text = "".join(box.text for box in boxes)
        if len(text) == len(line):  # its character boxes are too unreliable to align any other
            for index, character in zip(line, text, strict=True):
                texts[index] += character
    return texts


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
