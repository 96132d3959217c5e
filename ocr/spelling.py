"""The grid as a spell-checker: where its straight lines spell a word, exactly or nearly."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import numpy as np

from ..solver.letters import fold, tidy
from ..solver.puzzle import Mode, Puzzle
from ..solver.search import find_words
from .arrays import Array
from .letters import Letters

ALPHABET_SIZE = 17  # as many equally common letters as would agree by chance as often as real ones
SLIP = 0.55  # the cost of a look-alike letter; any other edit costs about 1
_LOOK_ALIKES = ("IL", "IT", "IJ", "ODQ", "OCG", "CEO", "EF", "FPT", "PRB", "HNM", "UVY", "VW", "AO")
_NEVER = 99.0


@dataclass(frozen=True)
class Spelling:
    text: str  # as the grid has it
    cells: tuple[int, ...]  # indices, in reading order
    cost: float = 0.0


class Speller:
    def __init__(self, cells: Array, letters: Letters, mode: Mode) -> None:
        self._alphabet, self._chances = letters.alphabet, letters.chances
        self._folded = [fold(letter)[0] for letter in letters.alphabet]
        self._cells = _all_lines(cells)
        self._between = self._cells < 0
        self._best = letters.chances.argmax(axis=1)[self._cells]
        self._text = "".join(np.where(self._between, " ", np.array(self._folded)[self._best]))
        self._board: Puzzle | None = None  # where words may bend
        if mode == "path":
            rows = np.full(cells.shape, None)
            rows[cells] = [letters.alphabet[best] for best in letters.chances.argmax(axis=1)]
            self._board = Puzzle.from_rows(rows.tolist())

    @property
    def cell_count(self) -> int:
        return len(self._chances)

    def has(self, word: str) -> bool:
        if self._board and 2 < len(word) < 40:
            return bool(find_words(self._board, "path", [tidy(word)]))
        return len(fold(word)) > 1 and fold(word) in self._text

    def chance_of(self, length: float) -> float:
        """How many times a string of that length is expected in a grid of this size."""
        onward = 4 if self._board else 1  # ways to go on from a cell
        return 8 * self.cell_count / onward**2 * (onward / ALPHABET_SIZE) ** min(length, 40)

    def likeliest_place(self, word: str) -> Spelling | None:
        """Where the cells' own alternatives best allow the word; the cost is minus the log odds."""
        key = fold(word)
        places = len(self._cells) - len(key) + 1
        if places < 1 or len(key) < 2:
            return None
        odds = self._chances / self._chances.max(axis=1, keepdims=True)
        total = np.zeros(places)
        for offset, letter in enumerate(key):
            own = odds[:, self._spelled(letter)].max(axis=1, initial=1e-12)
            costs = np.where(self._between, _NEVER, -np.log(own)[self._cells])
            total += costs[offset : offset + places]
        start = int(total.argmin())
        return self._spelling(start, start + len(key), total[start]) if total[start] < _NEVER else None

    def likeliest_letter(self, cell: int, letter: str) -> str:
        """The letter, with the accent that this cell most likely gives it."""
        return self._alphabet[int((self._chances[cell] * self._spelled(letter)).argmax())]

    def nearest(self, word: str, most: float) -> list[Spelling]:
        """The runs of cells within that edit distance of the word, the nearest first."""
        cost, start = np.zeros(len(self._cells) + 1), np.arange(len(self._cells) + 1)
        skip = np.where(self._between, _NEVER, 1.0)  # the word lacks a letter of the grid
        for letter in fold(word):
            swaps = np.array([_swap_cost(letter, other) for other in self._folded])
            matched = cost[:-1] + np.where(self._between, _NEVER, swaps[self._best])
            cost = cost + 1
            start[1:] = np.where(matched < cost[1:], start[:-1], start[1:])
            cost[1:] = np.minimum(matched, cost[1:])
            start[1:] = np.where(cost[:-1] + skip < cost[1:], start[:-1], start[1:])
            cost[1:] = np.minimum(cost[:-1] + skip, cost[1:])
        ends = [int(end) for end in np.argsort(cost, kind="stable")[:12] if cost[end] <= most]
        return [self._spelling(int(start[end]), end, cost[end]) for end in ends]

    def _spelled(self, letter: str) -> Array:
        return np.array(self._folded) == letter

    def _spelling(self, start: int, end: int, cost: float) -> Spelling:
        text = "".join(self._alphabet[letter] for letter in self._best[start:end])
        return Spelling(text, tuple(self._cells[start:end].tolist()), float(cost))


def _swap_cost(read: str, printed: str) -> float:
    if read == printed:
        return 0
    return SLIP if any(read in alike and printed in alike for alike in _LOOK_ALIKES) else 0.95


def _all_lines(cells: Array) -> Array:
    """The cell indices along every line in all 8 directions, with -1 between lines."""
    index = np.full(np.add(cells.shape, 1), -1)
    index[:-1, :-1][cells] = np.arange(cells.sum())
    flat, width = index.ravel(), index.shape[1]
    lines = [
        flat[first::step][::way]
        for step, way in product((1, width, width + 1, width - 1), (1, -1))
        for first in range(step)
    ]
    return np.concatenate([part for line in lines for part in (line, [-1])])
