"""Complete a listed word that was cut short, such as GORIL, from the line that it lies on."""

from __future__ import annotations

from collections.abc import Iterator

from ...languages import Language
from ...letters import spelling
from ...model.frames import Position
from ...model.puzzle import Puzzle
from ...model.solution import Match
from .frequencies import WordKind, look_up

_SHORTEST_STEM = 4  # letters
_LEAST_ZIPF = 2.0  # of the whole word


def complete_word(puzzle: Puzzle, match: Match, language: Language) -> Match | None:
    """Return the word that a straight match is the start of, or None if it seems whole.

    The match must be no word itself, and its line must go on to spell a known one. In a phrase,
    only the last word is looked at.
    """
    stem = match.word.split()[-1]
    if len(spelling(stem)) < _SHORTEST_STEM or len(match.cells) < 2 or not stem.isalpha():
        return None
    if not language.alphabet.isalpha() or look_up(stem, language):
        return None
    completions: list[tuple[float, Match]] = []
    ending, cells = "", match.cells
    for position, text in _cells_after(puzzle, match):
        ending, cells = ending + text, (*cells, position)
        entry = look_up(stem + ending, language)
        if entry and entry.kind != WordKind.PHRASE and entry.zipf >= _LEAST_ZIPF:
            completions.append((entry.zipf, Match(match.word + ending, cells)))
    return max(completions, key=lambda found: found[0])[1] if completions else None


def _cells_after(puzzle: Puzzle, match: Match) -> Iterator[tuple[Position, str]]:
    if match.step is None:
        return
    (down, across), (row, column) = match.step, match.cells[-1]
    rows, columns = puzzle.shape
    while 0 <= (row := row + down) < rows and 0 <= (column := column + across) < columns:
        cell = puzzle.cells[row][column]
        if cell is None or not cell.text.isalpha():
            return
        yield (row, column), cell.text
