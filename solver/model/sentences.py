"""Sentences about a solution that the terminal, the viewer and the reports share."""

from __future__ import annotations

from ..wording import counted, name_position
from .puzzle import Cell, Repair
from .solution import Solution

FINDING_NAMES = {
    "missing": "Missing",
    "repeated": "Occurs twice or more",
    "inside-only": "Only inside a longer word",
    "direction": "Wrong direction",
    "listed-twice": "Listed twice",
    "unwanted": "Unwanted word",
    "misspelt": "May be misspelt",
    "respelled": "List and grid differ",
    "duplicate-puzzle": "Puzzle printed twice",
    "key-differs": "Key differs",
    "key-missing": "No answer key",
    "key-mislabelled": "Key mislabelled",
}


def title(solution: Solution) -> str:
    rows, columns = solution.puzzle.shape
    rules = solution.rules
    kind = rules.title + " that wraps" * rules.wrap + ", no diagonals" * (not rules.diagonals)
    return f"{kind}, {counted(rows, 'row')} by {counted(columns, 'column')}"


def marked_if_spanning(word: str, solution: Solution) -> str:
    """Put a star before the answer that spans a Strands board."""
    return f"★ {word}" if solution.spanning and solution.spanning.word == word else word


def repair_sentence(repair: Repair) -> str:
    if repair.position is None and not repair.before:
        return f"A hard-to-read word on the list is {repair.after}, as the grid spells it"
    if repair.position is None:
        return f"{repair.before} on the list is {repair.after}, as the grid spells it"
    return f"{name_position(repair.position)}: {repair.before} is {repair.after}, for {repair.word}"


def other_readings(cell: Cell) -> list[str]:
    return [text for text, _ in cell.alternatives if text and text != cell.text][:3]
