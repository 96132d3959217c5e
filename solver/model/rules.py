"""The rules of each kind of puzzle: its steps, its shortest word and its points."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..errors import UsageError

SearchMode = Literal["line", "path"]
# Forwards before backwards, so that a palindrome is reported as it is read.
_STEPS = ((0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1))


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    title: str
    mode: SearchMode
    shortest: int  # letters of a dictionary word
    points: tuple[int, ...] = ()  # for 3 letters, 4 letters and so on; none if it is not scored
    points_per_extra_letter: int = 0  # for words longer than `points` covers
    diagonals: bool = True
    wrap: bool = False
    uses_every_cell: bool = False  # whether the answers cover the board, each cell once
    has_spanning_answer: bool = False  # whether one answer touches two opposite sides

    @property
    def hides_words(self) -> bool:
        """Whether a maker chose the answers. In Boggle, any word that is there counts."""
        return self.mode == "line" or self.uses_every_cell

    @property
    def scoring(self) -> Rules:
        """The rules that give a match its points. A game with no points uses Boggle's."""
        return self if self.points else BOGGLE

    def points_for(self, letters: int) -> int:
        if letters < 3 or not self.points:
            return 0
        beyond = max(0, letters - 2 - len(self.points))
        return self.points[letters - 3 - beyond] + beyond * self.points_per_extra_letter


_BOGGLE_POINTS = (1, 1, 2, 3, 5, 11)
WORD_SEARCH = Rules("word-search", "Word search", "line", 4)
BENDING = Rules("bending", "Word search with words that bend", "path", 4)
STRANDS = Rules(
    "strands", "Strands board", "path", 4, uses_every_cell=True, has_spanning_answer=True
)
FILWORD = Rules("filword", "Filword board", "path", 3, diagonals=False, uses_every_cell=True)
BOGGLE = Rules("boggle", "Boggle board", "path", 3, _BOGGLE_POINTS)
GAMES = {
    rules.name: rules
    for rules in (
        BOGGLE,
        Rules("big-boggle", "Big Boggle board", "path", 4, _BOGGLE_POINTS),
        Rules("word-hunt", "Word Hunt board", "path", 3, (100, 400, 800, 1400, 1800), 400),
        Rules("squaredle", "Squaredle board", "path", 4, _BOGGLE_POINTS),
        STRANDS,
        FILWORD,
        BENDING,
    )
}


def game_rules(name: object) -> Rules:
    if not isinstance(name, str) or name not in GAMES:
        raise UsageError(f'There is no game "{name}". Choose one of: {", ".join(GAMES)}.')
    return GAMES[name]


def steps(diagonals: bool) -> list[tuple[int, int]]:
    """Return the steps from one cell of a word to the next, as rows and columns."""
    return [step for step in _STEPS if diagonals or 0 in step]


def check_game(game: str | None, mode: str | None) -> None:
    if game is not None and game_rules(game) and mode == "line":
        raise UsageError(f"{game} is played along paths, not lines. Give one or the other.")
