"""Sentences about a solution that the terminal, the viewer and the reports share."""

from __future__ import annotations

from collections.abc import Sequence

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


def repair_sentences(repairs: Sequence[Repair]) -> list[str]:
    """Describe each change. The words that had no clear reading to change share one sentence."""
    sentences: list[str] = []
    hard_to_read: list[str] = []
    for repair in repairs:
        if repair.position is not None:
            change = f"{name_position(repair.position)} from {repair.before} to {repair.after}"
            sentences.append(f"Changed {change}, to fit the listed {repair.word}.")
        elif repair.before:
            change = f"{repair.before} on the list to {repair.after}"
            sentences.append(f"Changed {change}, to fit the grid.")
        else:
            hard_to_read.append(repair.after)
    if hard_to_read:
        words = counted(len(hard_to_read), "unclear word")
        sentences.insert(
            0, f"Used the grid to read {words} of the list: {', '.join(hard_to_read)}."
        )
    return sentences


def other_readings(cell: Cell) -> list[str]:
    return [text for text, _ in cell.alternatives if text and text != cell.text][:3]
