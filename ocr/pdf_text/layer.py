"""The grids and words of a PDF page's text layer, once the rendered page has confirmed them."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...solver.drawing.original import PdfPage
from ...solver.letters import upper
from ...solver.model.frames import Frame, Point
from ...solver.model.puzzle import Cell, Puzzle
from ..imaging.geometry import Array
from ..source.page import Page
from .characters import Characters
from .extraction import extract_text
from .graphic_text import find_graphic_text
from .lattices import Lattice, find_lattices, reading_order
from .verification import verified_characters

# All three are in pitches, from the centre of a cell.
_MAX_LETTER_OFFSET = 0.35  # to the centre of the cell's letter
_GRID_MARGIN = 0.7  # to the end of what is drawn on the grid, such as an answer key's rings
_NEXT_ROW_MARGIN = 1.4  # to the end of where one more row or column would be

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class TextLayer:
    """The trusted text of one PDF page."""

    page_number: int
    characters: Characters
    lattices: list[Lattice]  # the grids that consist wholly of this text
    is_whole: bool  # True if the page has no other print, and no grid of another shape

    @staticmethod
    def of(page: Page, source: PdfPage) -> TextLayer | None:
        """Read the text of `source`, whose rendering is `page`. Return None if none is trusted."""
        if not (extracted := extract_text(source, page.pixels.shape)):
            _log.debug("Page %d draws no text.", page.number)
            return None
        claimed, without_text = extracted
        ink = cv2.cvtColor(cv2.absdiff(page.pixels, without_text), cv2.COLOR_RGB2GRAY)
        characters = verified_characters(claimed, ink, page.scale)
        if not len(characters):
            _log.debug("Page %d has no text that its rendering confirms.", page.number)
            return None
        lattices = find_lattices(characters)
        graphics = find_graphic_text(page.pixels, characters.pixel_boxes(page.scale, ink.shape))
        graphics = graphics * page.scale / characters.rotation
        complete: list[Lattice] = []
        for lattice in lattices or ():
            if not _continues_in_graphics(lattice, graphics):
                complete.append(lattice)
                graphics = graphics[~lattice.contains(graphics, _NEXT_ROW_MARGIN)]
        _log.debug(
            "Page %d has text grids of sizes %s, and %d blobs of print that are not text.",
            page.number,
            [lattice.members.shape for lattice in complete],
            len(graphics),
        )
        is_whole = lattices is not None and not len(graphics)
        return TextLayer(page.number, characters, complete, is_whole)

    def grids(self) -> list[Puzzle]:
        """Return a puzzle for each lattice, without a word list."""
        return [Puzzle(self._cells(lattice), page=self.page_number) for lattice in self.lattices]

    def in_reading_order(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        """Sort the page's puzzles in rows from the top, with the page held so that it reads."""

        def box(puzzle: Puzzle) -> tuple[complex, float]:
            centers = [complex(*c.frame.center) for _, c in puzzle.placed_cells() if c.frame]
            upright = np.array(centers) / self.characters.rotation
            return complex(upright.real.min(), upright.imag.min()), np.ptp(upright.imag)

        return [puzzles[index] for index in reading_order(list(map(box, puzzles)))]

    def lettered(self, puzzle: Puzzle) -> Puzzle:
        """Put the text layer's letters into the cells of a grid that was read from the pixels."""
        centers = self.characters.centers * self.characters.rotation

        def with_exact_letter(cell: Cell | None) -> Cell | None:
            if not (cell and cell.frame and len(cell.text) == 1):
                return cell
            radius = _MAX_LETTER_OFFSET * abs(complex(*cell.frame.across))
            here = np.flatnonzero(np.abs(centers - complex(*cell.frame.center)) < radius)
            if len(here) != 1 or not self.characters.is_letter[here[0]]:
                return cell
            return Cell(upper(str(self.characters.text[here[0]])), cell.frame, "read")

        cells = tuple(tuple(map(with_exact_letter, row)) for row in puzzle.cells)
        exact = replace(puzzle, cells=cells)
        still_repaired = {at for at, cell in exact.placed_cells() if cell.origin == "repair"}
        repairs = (r for r in puzzle.repairs if r.position is None or r.position in still_repaired)
        return replace(exact, repairs=tuple(repairs))

    def words(self, grids: list[Puzzle]) -> list[tuple[str, complex, complex, float]]:
        """Return the words outside the grids, on the page as displayed.

        Each is its text, the midpoints of its left and right ends, and its cap height.
        """
        characters = self.characters.select(~self._is_in_a_cell(grids))
        words: list[tuple[str, complex, complex, float]] = []
        for line in characters.lines:
            spaces = np.flatnonzero(characters.has_space_between(line[:-1], line[1:]))
            for word in np.split(line, spaces + 1):
                first, last = int(word[0]), int(word[-1])
                y = complex(characters.centers[first]).imag
                start = complex(characters.left[first], y) * characters.rotation
                end = complex(characters.right[last], y) * characters.rotation
                text = "".join(characters.text[word])
                words.append((text, start, end, characters.cap_height[first]))
        return words

    def _is_in_a_cell(self, grids: list[Puzzle]) -> Array:
        """Return whether each character lies in a cell of one of the grids."""
        points = self.characters.centers * self.characters.rotation
        is_in_cell = np.zeros(len(points), bool)
        for row in (row for grid in grids for row in grid.cells):
            if frames := [cell.frame for cell in row if cell and cell.frame]:
                centers = np.array([complex(*frame.center) for frame in frames])
                radius = abs(complex(*frames[0].across)) / 2
                # Only the characters in the row's box are compared, which keeps large grids fast.
                near = np.ones(len(points), bool)
                for axis in (np.real, np.imag):
                    near &= axis(points) > axis(centers).min() - radius
                    near &= axis(points) < axis(centers).max() + radius
                is_in_cell[near] |= (np.abs(points[near, None] - centers) < radius).any(axis=1)
        return is_in_cell

    def _cells(self, lattice: Lattice) -> tuple[tuple[Cell, ...], ...]:
        """Return a lattice's cells in capitals, with their frames on the page as displayed."""

        def displayed(upright: complex) -> Point:
            point = upright * self.characters.rotation
            return round(point.real, 2) + 0.0, round(point.imag, 2) + 0.0  # turns -0.0 into 0.0

        across, down = lattice.pitch.real, 1j * lattice.pitch.imag
        steps = displayed(across), displayed(down)
        texts = self.characters.text[lattice.members]
        # In a Turkish grid, the capital of "i" keeps its dot.
        turkish = "İ" if np.isin(texts, ["ı", "İ"]).any() else ""

        def cell(row: int, column: int, text: str) -> Cell:
            center = displayed(lattice.origin + column * across + row * down)
            return Cell(upper(text, turkish), Frame(center, *steps), "read")

        return tuple(
            tuple(cell(r, c, text) for c, text in enumerate(row))
            for r, row in enumerate(texts.tolist())
        )


def _continues_in_graphics(lattice: Lattice, graphics: Array) -> bool:
    """Return whether so much print lines the grid's edge that it may be another row or column."""
    is_near = lattice.contains(graphics, _NEXT_ROW_MARGIN)
    is_along_edge = is_near & ~lattice.contains(graphics, _GRID_MARGIN)
    return bool(is_along_edge.sum() >= min(lattice.members.shape) / 2)
