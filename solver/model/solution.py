"""What solving a puzzle gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

from ..letters import for_alphabet, spelling
from ..wording import counted, name_position
from .concerns import Concern, as_concern
from .frames import Position
from .puzzle import Puzzle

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
_POINTS_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)


@dataclass(frozen=True, slots=True)
class Match:
    word: str
    cells: tuple[Position, ...]

    @property
    def direction(self) -> str | None:
        """Such as "down-left"; None for a path that bends and for a single cell."""
        steps = {
            (b[0] - a[0], b[1] - a[1]) for a, b in zip(self.cells, self.cells[1:], strict=False)
        }
        return _DIRECTIONS[steps.pop()] if len(steps) == 1 else None

    @property
    def points(self) -> int:
        """The word's Boggle points."""
        return _POINTS_BY_LENGTH[min(len(spelling(self.word)), len(_POINTS_BY_LENGTH) - 1)]


@dataclass(frozen=True, slots=True)
class NearMiss:
    """Letters in the grid that are one slip away from a missing word."""

    word: str  # as listed
    found: Match  # as the grid spells it
    fix: tuple[Position, str] | None = None  # the one change of a cell that completes the word

    def __str__(self) -> str:
        going = f", going {self.found.direction}" if self.found.direction else ""
        start = name_position(self.found.cells[0])
        return f"{self.word}: {self.found.word} starts at {start}{going}"


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault of the puzzle itself, which proofing found."""

    kind: str
    word: str
    cells: tuple[Position, ...] = ()
    message: str = ""
    doubtful: bool = False  # it rests on a reading that may be wrong


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    puzzle: Puzzle
    mode: Literal["line", "path"]
    # A list in line mode keeps its order; all else is longest first, then common words first.
    matches: tuple[Match, ...]
    missing: tuple[str, ...] = ()
    leftover: str = ""
    score: int | None = None
    dictionary: str | None = None  # "english" or a file's path; None when the list was used
    min_length: int | None = None  # of dictionary words
    near_misses: tuple[NearMiss, ...] = ()
    warnings: tuple[str, ...] = ()  # sentences about the solving; see `concerns`
    findings: tuple[Finding, ...] | None = None  # None unless it was proofed

    # For notebooks. The package sets it, since drawing comes after the model.
    _repr_png_: ClassVar[Callable[[Solution], bytes]]

    def __repr__(self) -> str:
        rows, columns = self.puzzle.shape
        found = counted(len(self.found), "word")
        if self.words:
            found = f"{len(self.found):,} of {counted(len(self.words), 'word')}"
        return f"<Solution {rows}x{columns} {self.mode}, {found}, {self.status}>"

    @property
    def concerns(self) -> tuple[Concern, ...]:
        """Of the reading and of the solving."""
        return (*self.puzzle.concerns, *map(as_concern, self.warnings))

    @property
    def uncertain_words(self) -> tuple[str, ...]:
        return self.puzzle.uncertain_words if self.words else ()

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

    def matches_of(self, word: str) -> list[Match]:
        """The matches of a word, in whatever case, spacing or accents it is typed."""
        alphabet = self.puzzle.alphabet
        wanted = for_alphabet(spelling(word), alphabet)
        return [m for m in self.matches if for_alphabet(spelling(m.word), alphabet) == wanted]
