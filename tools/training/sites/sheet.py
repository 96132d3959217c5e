"""A small piece of paper, ruled in the mind's eye into the places of a lattice."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from .faces import glyph

PLACES = 12  # to a side; the outermost ring is cut off once the sheet is warped
PITCH = 26  # pixels


@dataclass(frozen=True)
class Pen:
    face: str
    height: int  # pixels of a capital
    tone: float = 0.0  # 0 is black and 1 white

    def width(self, text: str) -> float:
        return sum(glyph(self.face, self.height, letter)[3] for letter in text)


class Canvas:
    """Points are x + yj. Those of `at` are in places, with whole numbers at their centres."""

    def __init__(self, rng: Random, across: float = PITCH, down: float = PITCH) -> None:
        self.rng, self.noise = rng, np.random.default_rng(rng.getrandbits(32))
        self.across, self.down = across, down
        self.pixels = np.ones((round(PLACES * down), round(PLACES * across)), np.float32)
        self.cells = np.zeros((PLACES, PLACES), bool)
        self.hidden = np.zeros((PLACES, PLACES), np.float32)  # the share of each letter's place

    def at(self, place: complex) -> complex:
        return complex((place.real + 0.5) * self.across, (place.imag + 0.5) * self.down)

    def pixel(self, place: complex) -> tuple[int, int]:
        point = self.at(place)
        return round(point.real), round(point.imag)

    def anywhere(self) -> complex:
        return complex(self.rng.uniform(0, PLACES), self.rng.uniform(0, PLACES))

    def places(self, mask: np.ndarray | None = None) -> list[complex]:
        return [
            complex(c, r) for r, c in np.argwhere(self.cells if mask is None else mask).tolist()
        ]

    def bounds(self) -> tuple[complex, complex]:
        """The first and last places of the rectangle that holds the cells."""
        rows, columns = np.nonzero(self.cells)
        return complex(columns.min(), rows.min()), complex(columns.max(), rows.max())

    def field(self, knots: int) -> np.ndarray:
        """Smooth noise of about unit spread, as large as the sheet."""
        coarse = self.noise.standard_normal((knots, knots), np.float32)
        return cv2.resize(coarse, self.pixels.shape[::-1], interpolation=cv2.INTER_CUBIC)

    def paint(self, ink: np.ndarray, x: int, y: int, tone: float) -> None:
        ink = ink[max(0, -y) :, max(0, -x) :]
        paper = self.pixels[max(0, y) :, max(0, x) :][: len(ink), : ink.shape[1]]
        paper += (tone - paper) * ink[: len(paper), : paper.shape[1]]

    def letter(self, pen: Pen, text: str, place: complex, angle: float = 0) -> None:
        """Centred on a place."""
        ink, _, top, _ = glyph(pen.face, pen.height, text)
        middle, rise = self.at(place), top + pen.height * (0.4 if text.islower() else 0.5)
        if angle:
            side = max(ink.shape) + 6
            turn = cv2.getRotationMatrix2D((ink.shape[1] / 2, len(ink) / 2), angle, 1)
            turn[:, 2] += (side - ink.shape[1]) / 2, (side - len(ink)) / 2
            ink, rise = cv2.warpAffine(ink, turn, (side, side)), -side / 2
        self.paint(ink, round(middle.real - ink.shape[1] / 2), round(middle.imag + rise), pen.tone)

    def write(self, pen: Pen, text: str, start: complex, spacing: float = 0) -> None:
        """From a pixel at the left of the first letter, halfway up. Words keep off the cells."""
        x, baseline = start.real, round(start.imag + pen.height / 2)
        for word in text.split(" "):
            end = x + pen.width(word) + spacing * len(word)
            if end > 0 and x < self.pixels.shape[1] and self._is_free(x, end, baseline, pen.height):
                for letter in word:
                    ink, left, top, advance = glyph(pen.face, pen.height, letter)
                    self.paint(ink, round(x + left), baseline + top, pen.tone)
                    x += advance + spacing
            x = end + pen.width(" ") + spacing

    def _is_free(self, left: float, right: float, baseline: float, height: float) -> bool:
        columns = max(0, int(left / self.across + 0.1)), max(0, int(right / self.across + 0.9))
        top, bottom = (baseline - height) / self.down, baseline / self.down
        rows = max(0, int(top + 0.1)), max(0, int(bottom + 0.9))
        return not self.cells[slice(*rows), slice(*columns)].any()

    def line(self, places: list[complex], tone: float, width: int) -> None:
        path = np.array([self.pixel(place) for place in places], np.int32)
        cv2.polylines(self.pixels, [path], False, tone, width)

    def tile(self, place: complex, half: float, roundness: float, tone: float) -> None:
        """A square with round corners. `half` is in places and `roundness` from 0 to 1."""
        radius = half * roundness
        reach = half - radius
        corners = [self.pixel(place + reach * way) for way in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)]
        cv2.rectangle(self.pixels, corners[0], corners[2], tone, -1)
        if (width := round(2 * radius * min(self.across, self.down))) > 1:
            cv2.polylines(self.pixels, [np.array(corners, np.int32)], True, tone, width)
