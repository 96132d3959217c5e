"""The puzzle model. Rows and columns count from 0."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..letters import split_letters, upper

Position = tuple[int, int]
Point = tuple[float, float]
Mode = Literal["auto", "line", "path"]
Origin = Literal["typed", "read", "repair", "person"]


@dataclass(frozen=True, slots=True)
class Frame:
    """Where a cell lies: in pixels of the full-size picture, or in points of a PDF page."""

    center: Point
    across: Point  # the step to the next column
    down: Point  # the step to the next row


@dataclass(frozen=True, slots=True)
class Cell:
    text: str  # upper case, NFC; several letters on a tile such as QU
    frame: Frame | None = None
    origin: Origin = "typed"
    confidence: float = 1.0
    uncertain: bool = False
    alternatives: tuple[tuple[str, float], ...] = ()  # other readings, the likeliest first
    look: int | None = None  # cells whose glyphs look alike share a number


@dataclass(frozen=True, slots=True)
class Repair:
    """A reading that the list or the grid overruled."""

    word: str  # the listed word, as it now stands
    before: str
    after: str
    position: Position | None = None  # the cell that changed; None when the word did


@dataclass(frozen=True, slots=True)
class Puzzle:
    cells: tuple[tuple[Cell | None, ...], ...]  # rectangular; None where a shape has no cell
    words: tuple[str, ...] = ()
    mode: Mode = "auto"
    page: int = 1
    lang: str = "en"
    repairs: tuple[Repair, ...] = ()
    warnings: tuple[str, ...] = ()  # whole sentences about the reading, for the user

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[str | None]], words: Iterable[str] = ()) -> Puzzle:
        """From rows such as "CAT" or ["QU", None, "X"]; None and "." stand for no cell."""
        texts = (split_letters(row) if isinstance(row, str) else row for row in rows)
        cells = tuple(
            tuple(Cell(upper(text)) if text and text != "." else None for text in row)
            for row in texts
        )
        return cls(cells, tuple(words))

    @property
    def alphabet(self) -> frozenset[str]:
        """The letters that occur in the grid."""
        return frozenset("".join(cell.text for row in self.cells for cell in row if cell))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0]) if self.cells else 0

    @property
    def grid(self) -> list[list[str | None]]:
        return [[cell.text if cell else None for cell in row] for row in self.cells]

    @property
    def uncertain(self) -> list[Position]:
        return [position for position, cell in self.placed_cells() if cell.uncertain]

    def placed_cells(self) -> Iterator[tuple[Position, Cell]]:
        """Every cell with its position, in reading order."""
        for r, row in enumerate(self.cells):
            for c, cell in enumerate(row):
                if cell:
                    yield (r, c), cell
