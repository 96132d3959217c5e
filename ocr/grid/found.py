"""A grid as it was found on a page."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..arrays import Array, pairs
from .glyphs import Glyphs, Print
from .lattice import Frames


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Array  # a mask, upright
    frames: Frames  # of each cell, in reading order
    anchors: Array  # the centre of each cell's blob, or NaN
    glyphs: Glyphs
    style: Print

    @property
    def covered(self) -> Array:
        """For each cell, whether a finger, a pen or glare hides its letter."""
        return np.zeros(len(self.glyphs), bool)

    @property
    def letter_height(self) -> float:
        """In pixels of the page."""
        return float(np.median(np.abs(self.frames.down))) * self.style.down

    @property
    def merit(self) -> float:
        """A larger reading of the same place is better, unless it only adds ragged edges."""
        return float(self.glyphs.clarity.sum() * np.sqrt(self.cells.mean()))

    @property
    def has_stray_gaps(self) -> bool:
        """All but a rectangle, with gaps that are too lopsided to be a shape."""
        cells = self.cells
        lopsided = all(
            (cells != twin).any() for twin in (cells[::-1], cells[:, ::-1], cells[::-1, ::-1])
        )
        return bool(lopsided and cells.mean() > 0.88)

    @property
    def is_shaky(self) -> bool:
        """Its lattice may have slipped, or caught on underlines or on the sides of dice."""
        if self.has_stray_gaps:
            return True
        return len(self.glyphs) <= SMALL_BOARD and bool(
            self.glyphs.letterness.min() < 0.9
            or not self.cells.all()
            or self.glyphs.clarity.min() < 0.7
        )

    @property
    def corners(self) -> Array:
        """(cells, 4), going round each cell."""
        turns = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
        across, down = self.frames.across[:, None], self.frames.down[:, None]
        return self.frames.centers[:, None] + across * turns.real + down * turns.imag

    def covers(self, points: Array) -> Array:
        hull = cv2.convexHull(pairs(self.corners.ravel())).reshape(-1, 2) @ [1, 1j]
        sides = np.imag((points[:, None] - hull) / (np.roll(hull, -1) - hull))
        return np.logical_or((sides >= 0).all(axis=1), (sides <= 0).all(axis=1))
