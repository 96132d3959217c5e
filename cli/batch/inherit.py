"""An answer key or a retake inherits its puzzle's word list, rules and doubtful letters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...solver.editing.compare import paired_cells
from ...solver.model.puzzle import Cell, Puzzle
from .roles import Role

_PLAUSIBLE = 0.002  # the least probability at which a doubtful cell may be another letter
_LOW_CONFIDENCE = 0.7  # a cell that was read with less confidence always takes the puzzle's letter


def without_inherited_words(puzzle: Puzzle, inherited: Sequence[str]) -> Puzzle:
    """Remove the list that the puzzle inherited in an earlier run, unless a person changed it."""
    is_unchanged = bool(inherited) and set(inherited) == set(puzzle.words)
    return replace(puzzle, words=(), confirmed=False) if is_unchanged else puzzle


def inherit_from_original(puzzle: Puzzle, role: Role, keeps_list: bool) -> Puzzle:
    """Fill in a key or a retake from its original, and drop the concerns that this resolves."""
    if role.kind not in ("answer key", "retake"):
        return puzzle
    resolved_subjects = {"list"} if not (keeps_list and puzzle.words) else set[str]()
    if role.original:
        original = role.original.puzzle
        puzzle = _with_letters_of(original, puzzle, role.kind == "retake")
        if puzzle.shape == original.shape:
            resolved_subjects |= {"grid", "rules"}
        rules = {name: getattr(original, name) for name in ("diagonals", "wrap", "game")}
        puzzle = puzzle if keeps_list else replace(puzzle.with_words(original.words), **rules)
    elif not keeps_list:
        puzzle = replace(puzzle.with_words(()), confirmed=True)  # a key needs no list
    return replace(
        puzzle, warnings=tuple(c for c in puzzle.concerns if c.about not in resolved_subjects)
    )


def _with_letters_of(original: Puzzle, puzzle: Puzzle, is_retake: bool) -> Puzzle:
    """Take the original's letter where the cell may be misread, or always for the same sheet."""
    rows = [list(row) for row in puzzle.cells]
    for (row, column), mine, theirs in paired_cells(puzzle, original):
        if mine.text == theirs.text:
            rows[row][column] = replace(mine, uncertain=False)
        elif mine.origin != "person" and (is_retake or _may_be(mine, theirs.text)):
            rows[row][column] = Cell(theirs.text, mine.frame, "repair", look=mine.look)
    return replace(puzzle, cells=tuple(map(tuple, rows)))


def _may_be(cell: Cell, text: str) -> bool:
    chance = dict(cell.alternatives).get(text, 0)
    return cell.confidence < _LOW_CONFIDENCE or chance >= _PLAUSIBLE * (1 if cell.uncertain else 5)
