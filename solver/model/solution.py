"""The result of solving a puzzle."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import ClassVar, Literal

from ..letters import for_alphabet, spelled_out, spelling
from ..wording import counted, name_position
from .concerns import Concern, as_concern
from .frames import Position
from .puzzle import Puzzle
from .rules import BOGGLE, WORD_SEARCH, Rules

_DIRECTIONS = {
    (0, 1): "right",
    (0, -1): "left",
    (1, 0): "down",
    (-1, 0): "up",
    (1, 1): "down-right",
    (1, -1): "down-left",
    (-1, 1): "up-right",
    (-1, -1): "up-left",
}
DIRECTION_NAMES = tuple(_DIRECTIONS.values())

Hit = tuple[str, tuple[Position, ...]]  # a spelling and its cells, as a search finds them


@dataclass(frozen=True, slots=True)
class Match:
    word: str
    cells: tuple[Position, ...]
    scored_by: Rules = field(default=BOGGLE, compare=False, repr=False)

    @property
    def step(self) -> Position | None:
        """The rows and columns from each cell to the next, or None unless the match is straight."""
        moves = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self.cells)}
        # A phrase may skip a cell where it has a space, which makes a move of two steps.
        moves -= {(2 * down, 2 * across) for down, across in moves}
        steps = {(_step(down), _step(across)) for down, across in moves}
        return steps.pop() if len(steps) == 1 else None

    @property
    def direction(self) -> str | None:
        """The direction, such as "down-left". A path that bends and a single cell have none."""
        return _DIRECTIONS[step] if (step := self.step) else None

    @property
    def points(self) -> int:
        """The word's points by the rules of its game, or else by Boggle's."""
        return self.scored_by.points_for(len(spelling(self.word)))


def _step(change: int) -> int:
    """Turn a change of row or column into a step. A line that wraps seems to jump back."""
    return change if abs(change) < 2 else -change // abs(change)


@dataclass(frozen=True, slots=True)
class NearMiss:
    """Letters in the grid that are one slip away from a missing word."""

    word: str  # as listed
    found: Match  # as the grid spells it
    fix: tuple[Position, str] | None = None  # the one change of a cell that completes the word

    def __str__(self) -> str:
        return f"{self.word}: {self.place}"

    @property
    def place(self) -> str:
        going = f", going {self.found.direction}" if self.found.direction else ""
        start = name_position(self.found.cells[0])
        return f"{self.found.word} starts at {start}{going}"


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault of the puzzle itself, which proofing found."""

    kind: str
    word: str
    cells: tuple[Position, ...] = ()
    message: str = ""
    doubtful: bool = False  # it rests on a guess, or on a reading that may be wrong
    changes: tuple[tuple[Position, str], ...] = ()  # each a cell, and a letter that mends the fault
    places: tuple[Match, ...] = ()  # the words in the grid that a drawing rings


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    puzzle: Puzzle
    mode: Literal["line", "path"]
    # A list in line mode keeps its order; all else is longest first, then common words first.
    matches: tuple[Match, ...]
    missing: tuple[str, ...] = ()
    leftover: str = ""
    score: int | None = None
    dictionary: str | None = None  # a language's name or a file's path; None when the list was used
    min_length: int | None = None  # of dictionary words
    near_misses: tuple[NearMiss, ...] = ()
    warnings: tuple[str, ...] = ()  # sentences about the solving; see `concerns`
    findings: tuple[Finding, ...] | None = None  # None unless it was proofed
    unchecked: str = ""  # why proofing could not check all of it
    rules: Rules = WORD_SEARCH
    is_guessed: bool = False  # no list or dictionary was given, so `likely` holds the answers
    likely: tuple[Match, ...] = ()  # the matches that seem hidden on purpose, likeliest first
    unlisted: tuple[Match, ...] = ()  # what seems hidden on purpose, but the printed list lacks
    spanning: Match | None = None  # the answer of a Strands board that touches opposite sides
    message: str = ""  # the words that the leftover letters start with, if they are no filler

    # For notebooks. The package sets it, since drawing comes after the model.
    _repr_png_: ClassVar[Callable[[Solution], bytes]]

    def __post_init__(self) -> None:
        if self.rules.mode != self.mode:
            object.__setattr__(self, "rules", BOGGLE if self.mode == "path" else WORD_SEARCH)

    def __repr__(self) -> str:
        rows, columns = self.puzzle.shape
        found = counted(len(self.found), "word")
        if self.is_guessed:
            found = counted(len(self.likely), "likely word")
        elif self.words:
            found = f"{len(self.found):,} of {counted(len(self.words), 'word')}"
        return f"<Solution {rows}x{columns} {self.mode}, {found}, {self.status}>"

    @property
    def concerns(self) -> tuple[Concern, ...]:
        """The concerns about the reading, then those about the solving."""
        return (*self.puzzle.concerns, *map(as_concern, self.warnings))

    @property
    def uncertain_words(self) -> tuple[str, ...]:
        return self.puzzle.uncertain_words if self.words else ()

    @property
    def list_is_trusted(self) -> bool:
        """Whether the list is sure enough to say "found N of N words"."""
        return not self.uncertain_words and all(c.about != "list" for c in self.concerns)

    @property
    def status(self) -> Literal["solved", "check"]:
        doubts = self.puzzle.uncertain or self.uncertain_words or self.missing
        return "check" if doubts or any(c.about != "setup" for c in self.concerns) else "solved"

    @property
    def words(self) -> tuple[str, ...]:
        """The list that was searched for: empty when a dictionary was used."""
        return () if self.dictionary else self.puzzle.words

    @property
    def found(self) -> tuple[str, ...]:
        """Each word that has a match, once, in the order of `matches`."""
        return tuple(dict.fromkeys(match.word for match in self.matches))

    @property
    def likely_words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(match.word for match in self.likely))

    @property
    def unlisted_words(self) -> tuple[str, ...]:
        return tuple(match.word for match in self.unlisted)

    @property
    def own_matches(self) -> tuple[Match, ...]:
        """The matches, except ANT inside a listed PANTHER if ANT also has a place of its own."""
        if self.dictionary or len(self.matches) == len(self.found):
            return self.matches
        through: dict[Position, list[set[Position]]] = defaultdict(list)
        for cells in (set(match.cells) for match in self.matches):
            for at in cells:
                through[at].append(cells)
        own = {m for m in self.matches if not any(set(m.cells) < c for c in through[m.cells[0]])}
        placed = {match.word for match in own}
        return tuple(m for m in self.matches if m in own or m.word not in placed)

    @property
    def pinned_puzzle(self) -> Puzzle:
        """The puzzle with its rules made explicit, so that a change of list does not alter them."""
        game = None if self.rules.name in (WORD_SEARCH.name, BOGGLE.name) else self.rules.name
        return replace(self.puzzle, mode=self.mode, game=game, diagonals=self.rules.diagonals)

    def matches_of(self, word: str) -> list[Match]:
        """Return the matches of a word, in whatever case, spacing or accents it is typed."""
        alphabet = self.puzzle.alphabet
        spelled = spelling(word, alphabet)
        keys = [for_alphabet(spelling(match.word), alphabet) for match in self.matches]
        forms = (spelled_out(spelled, alphabet), for_alphabet(spelled, alphabet))
        wanted = next((form for form in forms if form in keys), None)
        return [match for match, key in zip(self.matches, keys, strict=True) if key == wanted]
