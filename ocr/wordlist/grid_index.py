"""Where a grid spells a word, or could if its doubtful cells were misread."""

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
from ...solver.search.grid_lines import all_lines
from ...solver.search.listed import find_words
from ..imaging.geometry import Array

Rule = Literal["line", "wrap", "path"]

LETTERS_BY_CHANCE = 17  # as many equally common letters would agree as often as real ones do
DIGITS_BY_CHANCE = 10
WAYS_ON = 5  # from a cell of a path
LONGEST_ODDS = 400  # against a word's letters, up to which its cells may have been misread
TELLING = 0.1  # expected occurrences, below which finding a word is no coincidence
LONGEST_WORD = 40  # letters
SHORTEST_NEAR_MISS = 6  # letters
CLEAR_ACCENT = 0.9  # a cell's confidence from which it overrules a listed word's accent
_NEVER = 99.0


@dataclass(frozen=True)
class Place:
    """A stretch of a `Speller`'s text."""

    start: int
    key: str  # the word's plain letters
    against: float  # the log odds against the cells that it needs read otherwise
    luck: float  # fits as good that chance alone would give


class Speller:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.rule: Rule = "line"
        self.cells = [cell for _, cell in puzzle.placed_cells()]
        self.alphabet = puzzle.alphabet
        self.digits = 2 * sum(cell.text.isdigit() for cell in self.cells) > len(self.cells)
        self._agreeing = DIGITS_BY_CHANCE if self.digits else LETTERS_BY_CHANCE
        self._plain = [fold(cell.text) or UNSEEN for cell in self.cells] + [" "]
        lines = all_lines(np.array([[bool(cell) for cell in row] for row in puzzle.cells]))
        order = [cell for line in lines for cell in (*line, -1)]
        # Every line one after another, with a space between. A tile gives all its letters.
        self.text = "".join([self._plain[cell] for cell in order])
        self.codes = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        self.cell_at = np.repeat(order, [len(self._plain[cell]) for cell in order])
        self.opens = np.diff(self.cell_at, prepend=-1, append=-2) != 0  # a cell begins here
        self._unsure = [i for i, cell in enumerate(self.cells) if _may_be_misread(cell)]
        self._costs: dict[str, Array] = {}
        self._known: dict[str, list[Place]] = {}
        self._lucks: dict[str, float] = {}

    def by_rule(self, rule: Rule) -> Speller:
        other = copy.copy(self)
        other.rule, other._lucks = rule, {}
        return other

    def luck_of(self, word: str) -> float:
        """How many fits as good as this word's chance alone would give; infinite for no fit."""
        if word not in self._lucks:
            place = self.place_of(word)
            self._lucks[word] = place.luck if place else self._luck_off_the_lines(word)
        return self._lucks[word]

    def has(self, word: str) -> bool:
        return self.luck_of(word) < math.inf

    def nearly_has(self, word: str) -> bool:
        """Whether a line has it but for one letter changed, added or left out."""
        key = fold(word)
        half = len(key) // 2
        if key[:half] not in self.text and key[half:] not in self.text:  # a slip spares one half
            return False
        cuts = [(key[:i], key[i:]) for i in range(len(key))]
        slips = (f"{head}\\w?{tail[1:]}|{head}\\w{tail}" for head, tail in cuts)
        return SHORTEST_NEAR_MISS <= len(key) < LONGEST_WORD and bool(
            re.search("|".join(slips), self.text)
        )

    def chance_of(self, length: int, ways_on: int = 1) -> float:
        """How many times a string of that length is expected in a grid of this size."""
        onward = (ways_on / self._agreeing) ** min(length, LONGEST_WORD)
        return 8 * len(self.cells) / ways_on**2 * onward

    def place_of(self, word: str) -> Place | None:
        return min(self.places_of(word), key=lambda place: place.luck, default=None)

    def places_of(self, word: str) -> list[Place]:
        """In straight lines. One that needs a cell read otherwise must be no coincidence."""
        if word not in self._known:
            keys = dict.fromkeys([fold(word), fold(spelled_out(spelling(word), self.alphabet))])
            self._known[word] = [
                place for key in keys if len(key) > 1 for place in self._places(key)
            ]
        return self._known[word]

    def cells_of(self, place: Place) -> list[int]:
        """For each of its letters."""
        return self.cell_at[place.start : place.start + len(place.key)].tolist()

    def spaced_out(self, first: str, second: str) -> bool:
        """Whether the two run on in one line, with one place between them for the space."""
        spots = np.array([complex(*at) for at, _ in self.puzzle.placed_cells()])
        ones, others = (
            [spots[self.cells_of(p)] for p in self.places_of(w)] for w in (first, second)
        )
        return any(
            a[-1] + 2 * (step := a[-1] - a[-2]) == b[0] and b[1] - b[0] == step
            for a in ones
            for b in others
        )

    def accented(self, word: str) -> str:
        """The word with the accents that the grid clearly gives it, or clearly does not."""
        forms = [self._as_spelled(word, p) for p in self.places_of(word) if p.key == fold(word)]
        return word if word in forms or not forms else forms[0]

    def extensions(self, word: str, before: int, after: int) -> set[str]:
        """The longer runs that hold the word, with up to so many letters more at each end."""
        runs = {
            self.text[max(0, place.start - left) : place.start + len(place.key) + right]
            for place in self.places_of(word)
            for left in range(before + 1)
            for right in range(after + 1)
        }
        return {run for run in runs if len(run) > len(fold(word)) and run.isalnum()}

    def _as_spelled(self, word: str, place: Place) -> str:
        """Cell by cell, as one cell such as Æ may stand for two letters of the reading."""
        rest, spelled = split_letters(word), ""
        for number in dict.fromkeys(self.cells_of(place)):
            cell, own = self.cells[number], ""
            while rest and not fold(rest[0]):
                spelled += rest.pop(0)
            while rest and len(fold(own)) < len(self._plain[number]):
                own += rest.pop(0)
            matters = cell.text != fold(cell.text) or own in self.alphabet
            is_clear = fold(cell.text) == fold(own) and cell.confidence > CLEAR_ACCENT
            spelled += cell.text if matters and is_clear else own
        spelled += "".join(rest)
        return spelled if fold(spelled) == place.key else word

    def _places(self, key: str) -> list[Place]:
        starts = np.flatnonzero(self._cost(key[0])[: -len(key)] < _NEVER)
        starts = starts[self.opens[starts] & self.opens[starts + len(key)]]
        against = np.zeros(len(starts))
        for offset, letter in enumerate(key):
            against += self._cost(letter)[starts + offset]
            possible = against < math.log(LONGEST_ODDS)
            starts, against = starts[possible], against[possible]
        places: list[Place] = []
        for start, odds in zip(starts.tolist(), against.tolist(), strict=True):
            seen = len(key) - self.text.count(UNSEEN, start, start + len(key))
            luck = self.chance_of(seen) * math.exp(odds)
            if seen and (not odds or luck < TELLING):
                places.append(Place(start, key, odds, luck))
        return places

    def _cost(self, letter: str) -> Array:
        if letter not in self._costs:
            against = np.full(len(self._plain), _NEVER)
            against[self._unsure] = [_against(self.cells[i], letter) for i in self._unsure]
            fits = (self.codes == ord(letter)) | (self.codes == ord(UNSEEN))
            self._costs[letter] = np.where(fits, 0, against[self.cell_at])
        return self._costs[letter]

    def _luck_off_the_lines(self, word: str) -> float:
        length = len(fold(word))
        if self.rule != "line" and 2 < length < LONGEST_WORD:
            puzzle = replace(self.puzzle, wrap=self.rule == "wrap")
            with suppress(InputError):  # too costly a search
                mode = "path" if self.rule == "path" else "line"
                for matches in find_words(puzzle, mode, [tidy(word)]).values():
                    cells = (puzzle.cells[row][column] for row, column in matches[0].cells)
                    unseen = sum(cell is not None and cell.text == UNSEEN for cell in cells)
                    luck = self.chance_of(length, WAYS_ON if mode == "path" else 1)
                    luck *= self._agreeing**unseen
                    return luck if not unseen or luck < TELLING else math.inf
        return math.inf


def _may_be_misread(cell: Cell) -> bool:
    rival = cell.alternatives[0][1] if cell.alternatives else 0
    return len(fold(cell.text)) == 1 and (cell.uncertain or rival * LONGEST_ODDS > cell.confidence)


def _against(cell: Cell, letter: str) -> float:
    """The log odds against a cell's being another letter than it was read as."""
    named = cell.confidence + sum(chance for _, chance in cell.alternatives)
    chances = [chance for text, chance in cell.alternatives if fold(text) == letter]
    unnamed = cell.uncertain * (1 - named) / len(ascii_uppercase)
    chance = max([unnamed, *chances])
    return max(math.log(max(cell.confidence, chance) / chance), 1e-3) if chance > 0 else _NEVER
