"""Choosing which uncertain cells to ask a person about, and which others an answer affects."""

from __future__ import annotations

import unicodedata

from ..letters import fold, upper
from ..model.frames import Position
from ..model.puzzle import UNSEEN, Cell, Puzzle
from ..model.solution import Solution

_REAL_CHANCE = 0.02  # of another reading, below which it is listed only for completeness
_NEARLY_SURE = 0.85  # a cell's confidence


def doubts_in_order(solution: Solution) -> list[Position]:
    """Return the uncertain cells: those that would complete a word, then the least sure."""
    completing = {miss.fix[0] for miss in solution.near_misses if miss.fix}
    doubts = [(at, cell) for at, cell in solution.puzzle.placed_cells() if cell.uncertain]
    doubts.sort(key=lambda doubt: (doubt[0] not in completing, doubt[1].confidence))
    return [position for position, _ in doubts]


def look_alikes(puzzle: Puzzle, position: Position) -> list[Position]:
    """Return the other cells that look like this one and were read as the same letter."""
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
    """Return the look-alikes to offer to change too, when this cell becomes `text`.

    None is offered for a change of accent, which is too small for the comparison of shapes to see.
    Cells of a listed word are left out, since the word confirms them.
    """
    cell = solution.puzzle.cells[position[0]][position[1]]
    if cell is None or _accents(cell.text) != _accents(upper(text)):
        return []
    in_listed_words = _cells_in_listed_words(solution)
    return [at for at in look_alikes(solution.puzzle, position) if at not in in_listed_words]


def cells_confirmed_with(solution: Solution, position: Position) -> list[Position]:
    """Return the uncertain cells that are right if this one is.

    They are its look-alikes and, since blur can hide a likeness, cells of the same letter with no
    other likely reading. A cell that a missing word would change is left out.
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
    """Return whether the picture may show `text` there. If not, the puzzle has a misprint."""
    cell = puzzle.cells[position[0]][position[1]]
    return cell is not None and (
        cell.uncertain or (cell.origin == "read" and text in _other_readings(cell))
    )


def likeliest_fix(solution: Solution) -> tuple[Position, str] | None:
    """Return a change that completes a word, or else the likeliest one that breaks none."""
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
    """Return the cells that a list confirms. Dictionary words may be there by chance."""
    return {at for match in solution.matches for at in match.cells} if solution.words else set()


def _accents(text: str) -> str:
    """Return the text's accents, or the letter itself if its mark is part of it, as in Ø."""
    marks = "".join(filter(unicodedata.combining, unicodedata.normalize("NFD", text)))
    return marks or ("" if fold(text) == text else text)
