"""A grid as it was found on a page."""

from __future__ import annotations

import cv2
import numpy as np

from ...solver.model.puzzle import SMALL_BOARD, UNSEEN
from ...solver.records import record
from ..imaging.geometry import Array, pairs
from ..models.glyph_classes import OTHER_SCRIPT, SHAPES
from .glyphs import UNCLEAR, Glyphs, Print
from .lattice import Frames

NEARLY_FULL = 0.8  # of a rectangle's places; a board with its corners cut is still that
ALL_BUT_FULL = 0.88  # of a rectangle's places


@record
class Grid:
    cells: Array  # a mask, upright
    frames: Frames  # of each cell, in reading order
    anchors: Array  # the centre of each cell's blob, or NaN
    glyphs: Glyphs
    style: Print
    covered: Array  # for each cell, whether a finger, a pen or glare hides its letter
    doubtful_sides: tuple[str, ...] = ()  # where it is not clear that the grid ends
    lines_beyond: tuple[tuple[str, complex], ...] = ()  # of cells past a gap: side and middle

    @property
    def rows(self) -> list[str]:
        """A first reading, in capitals, with a space where there is no cell."""
        texts = np.full(self.cells.shape, " ")
        texts[self.cells] = [SHAPES[best].upper()[0] for best in self.glyphs.shapes.argmax(axis=1)]
        texts[self.cells] = np.where(self.covered, UNSEEN, texts[self.cells])
        return ["".join(row) for row in texts.tolist()]

    @property
    def letter_height(self) -> float:
        """In pixels of the page."""
        return float(np.median(np.abs(self.frames.down))) * self.style.down

    @property
    def merit(self) -> float:
        """A larger reading of the same place is better, unless it only adds ragged edges."""
        known = 1 - self.glyphs.shapes[:, SHAPES.index(OTHER_SCRIPT)]  # a bad crop may look foreign
        return float(self.glyphs.clarity @ known * np.sqrt(self.cells.mean()))

    @property
    def has_stray_gaps(self) -> bool:
        """All but a rectangle, with gaps that are too lopsided to be a shape."""
        cells = self.cells
        lopsided = all(
            (cells != twin).any() for twin in (cells[::-1], cells[:, ::-1], cells[::-1, ::-1])
        )
        return bool(lopsided and cells.mean() > ALL_BUT_FULL)

    @property
    def is_flush_left(self) -> bool:
        """And ragged on the right, as a list is."""
        return bool(self.cells[:, 0].mean() > NEARLY_FULL > self.cells.mean())

    @property
    def is_shaky(self) -> bool:
        """Its lattice may have slipped, or caught on underlines or on the sides of dice."""
        if self.has_stray_gaps or self.doubtful_sides:
            return True
        return len(self.glyphs) <= SMALL_BOARD and bool(self.glyphs.clarity.min() < UNCLEAR)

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
