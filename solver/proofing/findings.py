"""Making a finding, which says so when it rests on a doubtful reading."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..model.frames import Position
from ..model.puzzle import Puzzle
from ..model.solution import Finding, Match
from ..wording import name_position

_DOUBT = "This rests on a doubtful reading: check the page."


def finding(
    kind: str, word: str, places: Sequence[Match], sentence: str, doubtful: bool
) -> Finding:
    """Make a finding whose cells are those of `places`."""
    cells = tuple(cell for place in places for cell in place.cells)
    message = f"{sentence} {_DOUBT}" if doubtful else sentence
    return Finding(kind, word, cells, message, doubtful, places=tuple(places))


def any_doubtful(puzzle: Puzzle, cells: Iterable[Position]) -> bool:
    return any(cell.uncertain for r, c in cells if (cell := puzzle.cells[r][c]))


def has_concern(puzzle: Puzzle, about: str) -> bool:
    return any(concern.about == about for concern in puzzle.concerns)


def where(match: Match) -> str:
    return name_position(match.cells[0]) + (f", going {match.direction}" if match.direction else "")
