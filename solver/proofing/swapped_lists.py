"""Find the puzzle that a list belongs to, when its own grid lacks most of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property

import numpy as np

from ..letters import fold
from ..model.puzzle import Puzzle
from ..search.grid_lines import all_lines

_FEWEST_WORDS = 2
_LEAST_SHARE = 0.7  # of a list's letters, for it to fit a grid


def lacks_its_list(found: Collection[str], missing: Collection[str]) -> bool:
    return len(missing) >= max(_FEWEST_WORDS, len(found))


class ListMatcher:
    """Compares lists with many grids, each of which is written out once as plain text."""

    def __init__(self, puzzles: Mapping[str, Puzzle]) -> None:
        """The keys of `puzzles` are their names in messages."""
        self._puzzles = puzzles

    def puzzle_that_fits(self, found: Collection[str], missing: Collection[str]) -> str:
        """Return the name of a puzzle that holds a list of which these words are missing, or ""."""
        if not lacks_its_list(found, missing):
            return ""
        words = [fold(word) for word in (*found, *missing)]
        most, name = _LEAST_SHARE * sum(map(len, words)), ""
        for label, lines in self._lines.items():
            if (held := sum(len(word) for word in words if word in lines)) > most:
                most, name = held, label
        return name if most > sum(len(fold(word)) for word in found) else ""

    @cached_property
    def _lines(self) -> dict[str, str]:
        return {label: _lines_as_text(puzzle) for label, puzzle in self._puzzles.items()}


def _lines_as_text(puzzle: Puzzle) -> str:
    letters = [fold(cell.text) or "?" for _, cell in puzzle.placed_cells()]
    filled = np.array([[cell is not None for cell in row] for row in puzzle.cells])
    return " ".join("".join(letters[cell] for cell in line) for line in all_lines(filled))
