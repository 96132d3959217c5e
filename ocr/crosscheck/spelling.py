"""Where the straight lines of a grid spell a word, or could."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...solver.letters import fold, tidy
from ...solver.model.puzzle import Mode, Puzzle
from ...solver.search.listed import find_words
from ..arrays import Array
from ..cells.fusion import Letters

ALPHABET_SIZE = 17  # as many equally common letters as would agree by chance as often as real ones
LONGEST_PATH = 40  # letters
_NEVER = 99.0


@dataclass(frozen=True)
class Run:
    text: str  # as the grid has it
    cells: tuple[int, ...]  # indices, in reading order


class Speller:
    def __init__(self, cells: Array, letters: Letters, mode: Mode) -> None:
        self._alphabet, self._chances = letters.alphabet, letters.chances
        plain = [fold(letter)[0] for letter in letters.alphabet]
        self.plain_letters = "".join(dict.fromkeys(plain))
        self._plain = np.array([self.plain_letters.index(letter) for letter in plain])
        self._cells = _all_lines(cells)
        self._between = self._cells < 0
        self._best = letters.chances.argmax(axis=1)[self._cells]
        self._text = "".join(np.where(self._between, " ", np.array(plain)[self._best]))
        self._costs: dict[str, Array] = {}
        self.board: Puzzle | None = None  # where words may bend
        if mode == "path":
            rows = np.full(cells.shape, None)
            rows[cells] = [letters.alphabet[best] for best in letters.chances.argmax(axis=1)]
            self.board = Puzzle.from_rows(rows.tolist())

    def has(self, word: str) -> bool:
        if self.board and 2 < len(word) < LONGEST_PATH:
            return bool(find_words(self.board, "path", [tidy(word)]))
        return len(fold(word)) > 1 and fold(word) in self._text

    def accented(self, word: str) -> str:
        """The word with the accents that the grid clearly gives it, if its reading lost them."""
        key, forms = fold(word), list[str]()
        places = [place for place, character in enumerate(word) if character.isalpha()]
        if len(key) != len(places):
            return word
        for start in self._starts(key):
            run, form = self.run(start, len(key)), list(word)
            for place, letter, cell in zip(places, run.text, run.cells, strict=True):
                if letter != fold(letter) and self._chances[cell].max() > 0.9:
                    form[place] = letter
            forms.append("".join(form))
        return word if word in forms or not forms else forms[0]

    def extensions(self, word: str, reach: int) -> set[str]:
        """The longer runs that hold the word, with up to `reach` letters more at each end."""
        key = fold(word)
        runs = {
            self._text[max(0, start - before) : start + len(key) + after]
            for start in self._starts(key)
            for before, after in product(range(reach + 1), repeat=2)
        }
        return {run for run in runs if " " not in run} - {key}

    def chance_of(self, length: int) -> float:
        """How many times a string of that length is expected in a grid of this size."""
        onward = 4 if self.board else 1  # ways to go on from a cell
        return 8 * len(self._chances) / onward**2 * (onward / ALPHABET_SIZE) ** min(length, 40)

    def runs(self, length: int) -> tuple[Array, Array]:
        """Where each run of that length starts, and its letters as indices of `plain_letters`."""
        gaps = np.concatenate([[0], np.cumsum(self._between)])
        starts = np.flatnonzero(gaps[length:] == gaps[:-length])
        return starts, self._plain[self._best[starts[:, None] + np.arange(length)]]

    def run(self, start: int, length: int) -> Run:
        text = "".join(self._alphabet[letter] for letter in self._best[start : start + length])
        return Run(text, tuple(self._cells[start : start + length].tolist()))

    def likeliest_run(self, word: str) -> tuple[Run, float] | None:
        """Where the cells' alternatives best allow the word, and the log odds against them."""
        key = fold(word)
        places = len(self._cells) - len(key) + 1
        if places < 1 or len(key) < 2:
            return None
        total = np.sum([self._cost(letter)[i : i + places] for i, letter in enumerate(key)], axis=0)
        start = int(total.argmin())
        return (self.run(start, len(key)), float(total[start])) if total[start] < _NEVER else None

    def likeliest_letter(self, cell: int, letter: str) -> str:
        """The plain letter, with the accent that this cell most likely gives it."""
        return self._alphabet[int((self._chances[cell] * self._forms(letter)).argmax())]

    def _starts(self, key: str) -> list[int]:
        return [found.start() for found in re.finditer(re.escape(key), self._text)]

    def _forms(self, letter: str) -> Array:
        return self._plain == self.plain_letters.find(letter)

    def _cost(self, letter: str) -> Array:
        if letter not in self._costs:
            chance = self._chances[:, self._forms(letter)].max(axis=1, initial=1e-50)
            against = np.log(self._chances.max(axis=1) / chance)
            self._costs[letter] = np.where(self._between, _NEVER, against[self._cells])
        return self._costs[letter]


def _all_lines(cells: Array) -> Array:
    """The cell indices along every line in all 8 directions, with -1 between lines."""
    index = np.full(np.add(cells.shape, 1), -1)
    index[:-1, :-1][cells] = np.arange(cells.sum())
    flat, width = index.ravel(), cells.shape[1] + 1
    lines = [
        flat[first::step][::way]
        for step, way in product((1, width, width + 1, width - 1), (1, -1))
        for first in range(step)
    ]
    return np.concatenate([part for line in lines for part in (line, [-1])])
