"""A grid as it was found on a page, before its language and its letters are decided."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...solver.model.puzzle import UNSEEN
from ..imaging.geometry import Array, to_xy
from ..models.glyph_classes import SHAPES
from .glyphs import Glyphs
from .lattice import Frames
from .style import GlyphStyle

SIDES = ("top", "right", "bottom", "left")  # each comes to the top after one more `np.rot90`
RECTANGULAR = 0.8  # a grid that fills this share of its box is a rectangle, perhaps without corners
ALMOST_FULL = 0.88  # a grid that fills this share of its box is no drawn shape


@dataclass(frozen=True, eq=False)
class Grid:
    """`cells` is a 2-D mask. The other arrays have one value per cell, in reading order."""

    cells: Array
    frames: Frames
    anchors: Array  # the centre of each cell's blob, or NaN
    glyphs: Glyphs
    style: GlyphStyle
    covered: Array  # whether a finger, a pen or glare hides the cell's letter
    doubtful_sides: tuple[str, ...] = ()  # where it is not clear that the grid ends
    lines_beyond: tuple[tuple[str, complex], ...] = ()  # rows of cells past a gap: side and middle
    label_sides: tuple[str, ...] = ()  # where a line of letters was dropped as labels

    @cached_property
    def rows(self) -> list[str]:
        """A rough reading in capitals, with a space where there is no cell."""
        letters = [SHAPES[best].upper()[0] for best in self.glyphs.shapes.argmax(axis=1)]
        texts = np.full(self.cells.shape, " ")
        texts[self.cells] = np.where(self.covered, UNSEEN, letters)
        return ["".join(row) for row in texts.tolist()]

    @property
    def letter_height(self) -> float:
        """The height of a capital, in pixels of the page."""
        return float(np.median(np.abs(self.frames.down))) * self.style.down

    @property
    def score(self) -> float:
        """The expected number of cells that are read right, reduced for a ragged outline."""
        return float(
            self.glyphs.legibility @ self.glyphs.in_known_script * np.sqrt(self.cells.mean())
        )

    @property
    def is_rectangular(self) -> bool:
        return bool(self.cells.mean() > RECTANGULAR)

    @property
    def has_stray_gaps(self) -> bool:
        """Whether it is almost a full rectangle, with gaps that have no symmetry."""
        cells = self.cells
        reflections = cells[::-1], cells[:, ::-1], cells[::-1, ::-1]
        is_symmetric = any(np.array_equal(cells, reflection) for reflection in reflections)
        return bool(not is_symmetric and cells.mean() > ALMOST_FULL)

    @property
    def corners(self) -> Array:
        """The corners of each cell, (cells, 4), clockwise from its top left."""
        ways = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
        across, down = self.frames.across[:, None], self.frames.down[:, None]
        return self.frames.centers[:, None] + across * ways.real + down * ways.imag

    def covers(self, points: Array) -> Array:
        """Return whether each point lies in the convex hull of the cells."""
        hull = cv2.convexHull(to_xy(self.corners.ravel())).reshape(-1, 2) @ [1, 1j]
        sides = np.imag((points[:, None] - hull) / (np.roll(hull, -1) - hull))
        return np.logical_or((sides >= 0).all(axis=1), (sides <= 0).all(axis=1))
