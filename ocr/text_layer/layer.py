"""What a page's text layer says, once its pixels have borne it out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...solver.drawing.original import PdfPage
from ...solver.letters import upper
from ...solver.model.frames import Frame, Point
from ...solver.model.puzzle import Cell, Puzzle
from ..arrays import Array
from ..source.page import Page
from .characters import Characters
from .extraction import extract
from .graphic_text import pictured_print
from .lattices import Lattice, find_lattices, reading_order
from .verification import borne_out

_NEXT_PLACE = 1.4  # pitches from a grid's outer cells, within which print may be one more row
_ON_CELL = 0.35  # pitches from a cell's centre to its letter's
_OWN_REACH = 0.7  # pitches around a lattice


@dataclass(frozen=True)
class TextLayer:
    number: int  # of the page
    characters: Characters
    lattices: list[Lattice]
    is_whole: bool  # there is no other print on the page, and no grid of another shape

    @staticmethod
    def of(page: Page, source: PdfPage) -> TextLayer | None:
        """None when the page has no text that can be trusted."""
        if not (extracted := extract(source, page)):
            return None
        claimed, without_text = extracted
        ink = cv2.cvtColor(cv2.absdiff(page.pixels, without_text), cv2.COLOR_RGB2GRAY)
        characters = borne_out(claimed, ink, page.scale)
        if not len(characters):
            return None
        lattices = find_lattices(characters)
        others = pictured_print(page.pixels, characters.boxes(page.scale, ink.shape))
        others = others * page.scale / characters.heading
        closed: list[Lattice] = []
        for lattice in lattices or ():
            near = lattice.within(others, _NEXT_PLACE)
            # A key's marks lie in the grid and poke out of it. More at its rim may be a row.
            if (near & ~lattice.within(others, _OWN_REACH)).sum() < min(lattice.members.shape) / 2:
                closed.append(lattice)
                others = others[~near]
        return TextLayer(page.number, characters, closed, lattices is not None and not len(others))

    def grids(self) -> list[Puzzle]:
        """Those that the layer holds whole, with no lists yet."""
        return [Puzzle(self._cells(lattice), page=self.number) for lattice in self.lattices]

    def in_reading_order(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        def box(puzzle: Puzzle) -> tuple[complex, float]:
            centers = [complex(*c.frame.center) for _, c in puzzle.placed_cells() if c.frame]
            upright = np.array(centers) / self.characters.heading
            return complex(upright.real.min(), upright.imag.min()), np.ptp(upright.imag)

        return [puzzles[index] for index in reading_order(list(map(box, puzzles)))]

    def lettered(self, puzzle: Puzzle) -> Puzzle:
        """A grid that was read from the pixels, with the layer's letter wherever it has one."""
        places = self.characters.centers * self.characters.heading

        def exact(cell: Cell | None) -> Cell | None:
            if not (cell and cell.frame and len(cell.text) == 1):
                return cell
            reach = _ON_CELL * abs(complex(*cell.frame.across))
            here = np.flatnonzero(np.abs(places - complex(*cell.frame.center)) < reach)
            if len(here) != 1 or not self.characters.is_letter[here[0]]:
                return cell
            return Cell(upper(str(self.characters.text[here[0]])), cell.frame, "read")

        cells = tuple(tuple(map(exact, row)) for row in puzzle.cells)
        kept = {
            at
            for at, cell in replace(puzzle, cells=cells).placed_cells()
            if cell.origin == "repair"
        }
        repairs = tuple(r for r in puzzle.repairs if r.position is None or r.position in kept)
        return replace(puzzle, cells=cells, repairs=repairs)

    def words(self, grids: list[Puzzle]) -> list[tuple[str, complex, complex, float]]:
        """Outside the grids: each one's text, the middles of its ends, and a capital's height."""
        characters = self.characters.only(~self._on_cells(grids))
        _, after = characters.neighbours
        joined = set(after[~characters.is_spaced].tolist())
        words: list[tuple[str, complex, complex, float]] = []
        for line in characters.lines:
            for word in np.split(line, [i for i, c in enumerate(line) if i and c not in joined]):
                first, last = int(word[0]), int(word[-1])
                level, heading = complex(characters.centers[first]).imag, characters.heading
                start = complex(characters.left[first], level) * heading
                end = complex(characters.right[last], level) * heading
                words.append(
                    ("".join(characters.text[word]), start, end, characters.capital[first])
                )
        return words

    def _on_cells(self, grids: list[Puzzle]) -> Array:
        places = self.characters.centers * self.characters.heading
        covered = np.zeros(len(places), bool)
        for row in (row for grid in grids for row in grid.cells):
            if frames := [cell.frame for cell in row if cell and cell.frame]:
                centers = np.array([complex(*frame.center) for frame in frames])
                reach = abs(complex(*frames[0].across)) / 2
                near = np.ones(len(places), bool)
                for axis in (np.real, np.imag):
                    near &= axis(places) > axis(centers).min() - reach
                    near &= axis(places) < axis(centers).max() + reach
                covered[near] |= (np.abs(places[near, None] - centers) < reach).any(axis=1)
        return covered

    def _cells(self, lattice: Lattice) -> tuple[tuple[Cell, ...], ...]:
        def point(upright: complex) -> Point:
            place = upright * self.characters.heading
            return round(place.real, 2) + 0.0, round(place.imag, 2) + 0.0

        across, down = lattice.pitch.real, 1j * lattice.pitch.imag
        steps = point(across), point(down)
        texts = self.characters.text[lattice.members]
        turkish = "İ" * bool(np.isin(texts, ["ı", "İ"]).any())
        return tuple(
            tuple(
                Cell(
                    upper(text, turkish),
                    Frame(point(lattice.first + c * across + r * down), *steps),
                    "read",
                )
                for c, text in enumerate(row)
            )
            for r, row in enumerate(texts.tolist())
        )
