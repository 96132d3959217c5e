"""What to ask a person about, and which other cells each answer bears on."""

from __future__ import annotations

import unicodedata

from ..letters import fold, upper
from ..model.frames import Position
from ..model.puzzle import UNSEEN, Cell, Puzzle
from ..model.solution import Solution

_REAL_CHANCE = 0.02  # of another reading, below which it is listed only for completeness
_NEARLY_SURE = 0.85  # a cell's confidence


def doubts_in_order(solution: Solution) -> list[Position]:
    """The uncertain cells: those that would complete a missing word, then the least sure."""
    completing = {miss.fix[0] for miss in solution.near_misses if miss.fix}
    doubts = [(at, cell) for at, cell in solution.puzzle.placed_cells() if cell.uncertain]
    doubts.sort(key=lambda doubt: (doubt[0] not in completing, doubt[1].confidence))
    return [position for position, _ in doubts]


def look_alikes(puzzle: Puzzle, position: Position) -> list[Position]:
    """The other cells that look and were read like this one. Ask before changing it."""
    cell = puzzle.cells[position[0]][position[1]]
    if cell is None or cell.look is None or cell.text == UNSEEN:
        return []
    return [
        at
        for at, other in puzzle.placed_cells()
        if at != position and other.origin != "person"
        if (other.look, other.text) == (cell.look, cell.text)
    ]


def cells_to_fix_alike(solution: Solution, position: Position, text: str) -> list[Position]:
    """The look-alikes to offer when the cell at `position` is about to become `text`.

    An accent is too small to set looks apart, and a listed word vouches for its own letters.
    """
    cell = solution.puzzle.cells[position[0]][position[1]]
    if cell is None or _accents(cell.text) != _accents(upper(text)):
        return []
    in_listed_words = _cells_in_listed_words(solution)
    return [at for at in look_alikes(solution.puzzle, position) if at not in in_listed_words]


def cells_confirmed_with(solution: Solution, position: Position) -> list[Position]:
    """The doubtful look-alikes that are right if this cell is, unless a missing word disputes one.

    Blur sets the looks of one letter apart, so those with no rival reading count as alike too.
    """
    puzzle = solution.puzzle
    cells = dict(puzzle.placed_cells())
    alike = set(look_alikes(puzzle, position))
    disputed = {position, *(miss.fix[0] for miss in solution.near_misses if miss.fix)}

    def has_no_other_reading(cell: Cell) -> bool:
        is_plain = (
            cell.confidence >= _NEARLY_SURE and cell.alternatives and not _other_readings(cell)
        )
        return bool(is_plain) and cell.text == cells[position].text != UNSEEN

    doubts = (at for at in puzzle.uncertain if at not in disputed)
    return [at for at in doubts if at in alike or has_no_other_reading(cells[at])]


def may_be_misread(puzzle: Puzzle, position: Position, text: str) -> bool:
    """Whether the picture may show `text` there. Otherwise the puzzle itself is at fault."""
    cell = puzzle.cells[position[0]][position[1]]
    return cell is not None and (
        cell.uncertain or (cell.origin == "read" and text in _other_readings(cell))
    )


def likeliest_fix(solution: Solution) -> tuple[Position, str] | None:
    """A change that completes a word, or else the best rival reading that breaks none."""
    fixes = (miss.fix for miss in solution.near_misses if miss.fix)
    if fix := next((fix for fix in fixes if may_be_misread(solution.puzzle, *fix)), None):
        return fix
    in_listed_words = _cells_in_listed_words(solution)
    changes = [
        (chance, at, text)
        for at, cell in solution.puzzle.placed_cells()
        if cell.uncertain and at not in in_listed_words
        for text, chance in _other_readings(cell).items()
    ]
    return max(changes)[1:] if changes else None


def _other_readings(cell: Cell) -> dict[str, float]:
    others = ((text, chance) for text, chance in cell.alternatives if text and text != cell.text)
    return {text: chance for text, chance in others if chance >= _REAL_CHANCE}


def _cells_in_listed_words(solution: Solution) -> set[Position]:
    """A dictionary's words turn up by chance, so only a list's vouch for their letters."""
    return {at for match in solution.matches for at in match.cells} if solution.words else set()


def _accents(text: str) -> str:
    """Its marks, or the letter itself where, as in Ø, the mark does not come off."""
    marks = "".join(filter(unicodedata.combining, unicodedata.normalize("NFD", text)))
    return marks or ("" if fold(text) == text else text)
