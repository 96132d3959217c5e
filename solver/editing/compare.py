"""Tell when two readings are of the same grid, though either may have errors."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Generic, TypeVar

from ..model.frames import Position
from ..model.puzzle import Cell, Puzzle

Tag = TypeVar("Tag")
Rows = list[str]

_AGREEMENT = 0.7  # of the cells; two different puzzles share about 0.06
_MOST_SHIFT = 2  # rows or columns that a reading may have lost or gained at an edge
_PROBE = 5  # letters in a run that hardly ever turns up in another grid by chance
_HOLE = "."


def same_grid(one: Puzzle, other: Puzzle) -> Position | None:
    """Return the offset from a cell of `one` to the same in `other`; None if they differ."""
    return _offset(_rows(one), _rows(other))


def paired_cells(one: Puzzle, other: Puzzle) -> Iterator[tuple[Position, Cell, Cell]]:
    """Yield each cell that both readings have: its position in `one`, and both cells."""
    step, (rows, columns) = same_grid(one, other), other.shape
    if step is None:
        return
    for (row, column), cell in one.placed_cells():
        r, c = row + step[0], column + step[1]
        if 0 <= r < rows and 0 <= c < columns and (twin := other.cells[r][c]):
            yield (row, column), cell, twin


class SimilarGridFinder(Generic[Tag]):
    """Remembers grids, in a few hundred bytes each, to find one that is repeated."""

    def __init__(self) -> None:
        self._grids: list[tuple[str, Tag]] = []

    def add(self, puzzle: Puzzle, tag: Tag) -> None:
        self._grids.append(("\n".join(_rows(puzzle)), tag))

    def find(self, puzzle: Puzzle) -> Tag | None:
        """Return the tag of the first grid that `puzzle` repeats."""
        rows = _rows(puzzle)
        runs = (row[i : i + _PROBE] for row in rows for i in range(0, len(row) - _PROBE + 1, 3))
        probes = [run for run in runs if _HOLE not in run]
        probes = probes[:: len(probes) // 40 + 1]
        for text, tag in self._grids:
            if any(map(text.__contains__, probes)) and _offset(rows, text.split("\n")):
                return tag
        return None


def _rows(puzzle: Puzzle) -> Rows:
    return ["".join(cell.text[0] if cell else _HOLE for cell in row) for row in puzzle.cells]


def _offset(one: Rows, other: Rows) -> Position | None:
    if one == other:
        return 0, 0

    def agreeing(step: Position) -> int:
        down, across = step
        return sum(
            a == b != _HOLE
            for mine, theirs in zip(one[max(0, -down) :], other[max(0, down) :], strict=False)
            for a, b in zip(mine[max(0, -across) :], theirs[max(0, across) :], strict=False)
        )

    shifts = sorted(range(-_MOST_SHIFT, _MOST_SHIFT + 1), key=abs)
    best = max(product(shifts, shifts), key=agreeing)
    cells = sum(len(row) - row.count(_HOLE) for row in one)
    return best if agreeing(best) >= _AGREEMENT * cells else None
