"""Look words up in a grid that was read from a picture, allowing for its doubtful cells."""

from __future__ import annotations

import copy
import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Literal

import numpy as np

from ...solver.errors import InputError
from ...solver.letters import fold, spelled_out, spelling, split_letters, tidy
from ...solver.model.puzzle import UNSEEN, Cell, Puzzle
from ...solver.search.grid_lines import END, all_lines, next_cells
from ...solver.search.listed import find_words
from ..imaging.geometry import Array

Rule = Literal["line", "wrap", "path"]

EFFECTIVE_LETTERS = 17  # so many equally common letters would coincide as often as real ones do
PATH_BRANCHING = 5  # the average number of cells that a path can go on to
LONGEST_ODDS = 400  # against a word's letters, up to which its cells may have been misread
SIGNIFICANT = 0.1  # expected chance matches, below which a match is no accident
UNMISTAKABLE = 1e-3  # expected chance matches, below which a misreading is hardly ever found
LONGEST_WORD = 40  # letters
SHORTEST_NEAR_MISS = 6  # letters
CLEAR_ACCENT = 0.9  # the confidence from which a cell's accent overrules a listed word's
_IMPOSSIBLE = 99.0  # a cost


@dataclass(frozen=True)
class Occurrence:
    """A stretch of a `GridIndex`'s text that spells a word, or would if cells were misread."""

    start: int
    key: str  # the word's plain letters
    cost: float  # the log odds against the cells that would have to be read differently
    expected_chance_matches: float


class GridIndex:
    """All the straight lines of a grid, in every direction, as one string with spaces between."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.rule: Rule = "line"
        self.cells = [cell for _, cell in puzzle.placed_cells()]
        self.alphabet = puzzle.alphabet
        self.is_digits = 2 * sum(cell.text.isdigit() for cell in self.cells) > len(self.cells)
        self._symbols = 10 if self.is_digits else EFFECTIVE_LETTERS
        self._plain = [fold(cell.text) or UNSEEN for cell in self.cells] + [" "]
        self._filled = np.array([[bool(cell) for cell in row] for row in puzzle.cells])
        self._next_cells: Array = np.empty(0)  # only the other rules need it
        order = [cell for line in all_lines(self._filled) for cell in (*line, END)]
        self.text = "".join([self._plain[cell] for cell in order])  # a tile gives all its letters
        self.codes = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        self._cell_at = np.repeat(order, [len(self._plain[cell]) for cell in order])
        self.starts_cell = np.diff(self._cell_at, prepend=-1, append=-2) != 0
        self._unsure = [i for i, cell in enumerate(self.cells) if _may_be_misread(cell)]
        self._costs: dict[str, Array] = {}
        self._occurrences: dict[str, list[Occurrence]] = {}
        self._chance_matches: dict[str, float] = {}

    def with_rule(self, rule: Rule) -> GridIndex:
        """Return an index that also finds words that wrap around the edges, or that bend."""
        other = copy.copy(self)
        other.rule, other._chance_matches = rule, {}
        onward = next_cells(self._filled, wrap=rule == "wrap")
        other._next_cells = np.pad(onward, ((0, 0), (0, 1)), constant_values=END)
        return other

    def expected_chance_matches(self, word: str) -> float:
        """Return that number for the word's best match, or infinity if the grid lacks the word."""
        if word not in self._chance_matches:
            best = self.best_occurrence(word)
            chance = best.expected_chance_matches if best else self._match_by_other_rule(word)
            self._chance_matches[word] = chance
        return self._chance_matches[word]

    def has(self, word: str) -> bool:
        return self.expected_chance_matches(word) < math.inf

    def nearly_has(self, word: str) -> bool:
        """Return whether a line has the word but for one letter changed, added or left out."""
        key = fold(word)
        half = len(key) // 2
        if not SHORTEST_NEAR_MISS <= len(key) < LONGEST_WORD:
            return False
        if key[:half] not in self.text and key[half:] not in self.text:  # one slip spares a half
            return False
        cuts = [(key[:i], key[i:]) for i in range(len(key))]
        slips = (f"{head}\\w?{tail[1:]}|{head}\\w{tail}" for head, tail in cuts)
        return bool(re.search("|".join(slips), self.text))

    def chance_matches_of_length(self, length: int, branching: int = 1) -> float:
        """Return how often a given string of that length is expected in a grid of this size."""
        per_start = (branching / self._symbols) ** min(length, LONGEST_WORD)
        return 8 * len(self.cells) / branching**2 * per_start

    def best_occurrence(self, word: str) -> Occurrence | None:
        return min(self.occurrences(word), key=lambda one: one.cost, default=None)

    def occurrences(self, word: str) -> list[Occurrence]:
        """Return the word's straight matches. One that needs a misread cell must be significant."""
        if word not in self._occurrences:
            keys = dict.fromkeys([fold(word), fold(spelled_out(spelling(word), self.alphabet))])
            self._occurrences[word] = [
                one for key in keys if len(key) > 1 for one in self._find(key)
            ]
        return self._occurrences[word]

    def cells_of(self, occurrence: Occurrence) -> list[int]:
        """Return the index in `cells` for each letter of an occurrence."""
        return self._cell_at[occurrence.start : occurrence.start + len(occurrence.key)].tolist()

    def are_one_cell_apart(self, first: str, second: str) -> bool:
        """Return whether one word follows the other in a line, with one cell between them."""
        positions = np.array([complex(*at) for at, _ in self.puzzle.placed_cells()])
        firsts, seconds = (
            [positions[self.cells_of(one)] for one in self.occurrences(word)]
            for word in (first, second)
        )
        return any(
            a[-1] + 2 * (step := a[-1] - a[-2]) == b[0] and b[1] - b[0] == step
            for a in firsts
            for b in seconds
        )

    def with_grids_accents(self, word: str) -> str:
        """Return the word with the accents that the grid clearly gives it, or clearly does not."""
        straight = (one for one in self.occurrences(word) if one.key == fold(word))
        forms = [self._as_spelled(word, one) for one in straight]
        return word if word in forms or not forms else forms[0]

    def extensions(self, word: str, before: int, after: int) -> set[str]:
        """Return the longer runs that hold the word, with up to so many letters on each side."""
        runs = {
            self.text[max(0, one.start - left) : one.start + len(one.key) + right]
            for one in self.occurrences(word)
            for left in range(before + 1)
            for right in range(after + 1)
        }
        return {run for run in runs if len(run) > len(fold(word)) and run.isalnum()}

    def _as_spelled(self, word: str, occurrence: Occurrence) -> str:
        """Respell a word cell by cell, since a cell such as Æ may stand for two letters."""
        rest, spelled = split_letters(word), ""
        for index in dict.fromkeys(self.cells_of(occurrence)):
            cell, listed = self.cells[index], ""
            while rest and not fold(rest[0]):  # a space or a hyphen
                spelled += rest.pop(0)
            while rest and len(fold(listed)) < len(self._plain[index]):
                listed += rest.pop(0)
            grid_has_accents = cell.text != fold(cell.text) or listed in self.alphabet
            is_clear = fold(cell.text) == fold(listed) and cell.confidence > CLEAR_ACCENT
            spelled += cell.text if grid_has_accents and is_clear else listed
        spelled += "".join(rest)
        return spelled if fold(spelled) == occurrence.key else word

    def _find(self, key: str) -> list[Occurrence]:
        starts = np.flatnonzero(self._cost_of(key[0])[: -len(key)] < _IMPOSSIBLE)
        starts = starts[self.starts_cell[starts] & self.starts_cell[starts + len(key)]]
        costs = np.zeros(len(starts))
        for offset, letter in enumerate(key):
            costs += self._cost_of(letter)[starts + offset]
            possible = costs < math.log(LONGEST_ODDS)
            starts, costs = starts[possible], costs[possible]
            if not len(starts):
                break
        found: list[Occurrence] = []
        for start, cost in zip(starts.tolist(), costs.tolist(), strict=True):
            visible = len(key) - self.text.count(UNSEEN, start, start + len(key))
            chance = self.chance_matches_of_length(visible) * math.exp(cost)
            if visible and (not cost or chance < SIGNIFICANT):
                found.append(Occurrence(start, key, cost, chance))
        return found

    def _cost_of(self, letter: str) -> Array:
        """Return the log odds against each character of the text being this letter."""
        if letter not in self._costs:
            by_cell = np.full(len(self._plain), _IMPOSSIBLE)
            by_cell[self._unsure] = [
                _cost_of_misreading(self.cells[i], letter) for i in self._unsure
            ]
            fits = (self.codes == ord(letter)) | (self.codes == ord(UNSEEN))
            self._costs[letter] = np.where(fits, 0, by_cell[self._cell_at])
        return self._costs[letter]

    def _match_by_other_rule(self, word: str) -> float:
        key = fold(word)
        if self.rule == "line" or not 2 < len(key) < LONGEST_WORD or not self._can_walk(key):
            return math.inf
        puzzle = replace(self.puzzle, wrap=self.rule == "wrap")
        mode = "path" if self.rule == "path" else "line"
        with suppress(InputError):  # the search would take too long
            for matches in find_words(puzzle, mode, [tidy(word)]).values():
                cells = (puzzle.cells[row][column] for row, column in matches[0].cells)
                hidden = sum(cell is not None and cell.text == UNSEEN for cell in cells)
                chance = self.chance_matches_of_length(
                    len(key), PATH_BRANCHING if mode == "path" else 1
                )
                chance *= self._symbols**hidden
                return chance if not hidden or chance < SIGNIFICANT else math.inf
        return math.inf

    def _can_walk(self, key: str) -> bool:
        """Return whether each letter stands next to the one before, which spares most searches."""
        if any(len(text) > 1 for text in self._plain):
            return True
        letters, onward = np.array(self._plain), self._next_cells
        reached = np.ones(onward.shape, bool)  # for each direction, and each cell
        for letter in reversed(key):
            reached = np.take_along_axis(reached, onward, 1) & (
                (letters == letter) | (letters == UNSEEN)
            )
            if self.rule == "path":
                reached[:] = reached.any(axis=0)
            if not reached.any():
                return False
        return True


def _may_be_misread(cell: Cell) -> bool:
    rival = cell.alternatives[0][1] if cell.alternatives else 0
    return len(fold(cell.text)) == 1 and (cell.uncertain or rival * LONGEST_ODDS > cell.confidence)


def _cost_of_misreading(cell: Cell, letter: str) -> float:
    """Return the log odds against a cell being this letter, and not the one that it was read as."""
    accounted_for = cell.confidence + sum(p for _, p in cell.alternatives)
    any_other = cell.uncertain * (1 - accounted_for) / len(ascii_uppercase)
    p = max([any_other, *(p for text, p in cell.alternatives if fold(text) == letter)])
    return max(math.log(max(cell.confidence, p) / p), 1e-3) if p > 0 else _IMPOSSIBLE
