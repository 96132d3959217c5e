"""Every path of a board that spells a word, and how such paths lie."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from ...model.puzzle import Puzzle
from ...model.rules import steps
from ..listed import normalised
from ..trie import ROOT, Trie

# For a whole board. A Strands board takes about 10,000 steps, and spells about 2,000 words.
_MOST_STEPS, _MOST_WORDS = 80_000, 20_000


@dataclass(frozen=True)
class WordPath:
    word: str
    cells: tuple[int, ...]  # numbered in reading order
    log_probability: float  # that an answer is this word
    is_listed: bool = False


class Board:
    def __init__(self, puzzle: Puzzle) -> None:
        placed = list(normalised(puzzle).placed_cells())
        self.positions = [position for position, _ in placed]
        self._texts = [cell.text for _, cell in placed]
        self._shape = puzzle.shape
        number_of = {position: n for n, position in enumerate(self.positions)}
        self.neighbours: list[list[int]] = []
        for row, column in self.positions:
            around = ((row + down, column + across) for down, across in steps(puzzle.diagonals))
            self.neighbours.append([number_of[at] for at in around if at in number_of])

    def word_paths(self, trie: Trie) -> Iterator[tuple[str, tuple[int, ...], int]]:
        """Yield the word, the cells and the trie's byte for each path, up to a limit of work."""
        for start in range(len(self.positions)):
            yield from islice(self._paths_from(start, trie), _MOST_WORDS // len(self.positions))

    def _paths_from(self, start: int, trie: Trie) -> Iterator[tuple[str, tuple[int, ...], int]]:
        """Search breadth first, so that the limits cut off only the longest paths."""
        most_steps = _MOST_STEPS // len(self.positions)
        waiting: list[tuple[int, str, tuple[int, ...]]] = [(ROOT, "", ())]
        for parent, before, path in waiting:  # the list grows as it is read
            for cell in self.neighbours[path[-1]] if path else [start]:
                if cell in path or (node := trie.follow(self._texts[cell], parent)) < 0:
                    continue
                word, cells = before + self._texts[cell], (*path, cell)
                if trie.rank[node]:
                    yield word, cells, int(trie.rank[node])
                if len(waiting) < most_steps:
                    waiting.append((node, word, cells))

    def spans(self, cells: Sequence[int]) -> bool:
        """Return whether the cells touch two opposite sides of the board."""
        along_axes = zip(*(self.positions[cell] for cell in cells), strict=True)
        return any(
            min(places) == 0 and max(places) == size - 1
            for places, size in zip(along_axes, self._shape, strict=True)
        )

    def corners_crossed(self, cells: Sequence[int]) -> frozenset[int]:
        """Number the points between four cells that a path's diagonal steps go through."""
        return frozenset(
            min(a[0], b[0]) * self._shape[1] + min(a[1], b[1])
            for a, b in pairwise(self.positions[cell] for cell in cells)
            if a[0] != b[0] and a[1] != b[1]
        )
