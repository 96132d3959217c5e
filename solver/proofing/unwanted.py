"""Words that a grid spells by accident, and should not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..letters import fold
from ..model.puzzle import UNSEEN, Puzzle
from ..model.solution import Finding, Match, Solution
from ..rude_words import rude_words
from ..search.listed import find_words
from .findings import any_doubtful, finding, where

# One grid in three spells some rude word this short, mostly in a direction where no eye meets it.
_SHORT = 3  # letters
_AS_TEXT_READS = ("right", "down")


def words_to_avoid(puzzle: Puzzle, avoid: Sequence[str]) -> list[str]:
    """Return `avoid`, with the rude words of English and of the puzzle's language."""
    return list(dict.fromkeys((*avoid, *rude_words("en"), *rude_words(puzzle.lang))))


def unwanted_words(solution: Solution, avoid: Sequence[str]) -> Iterator[Finding]:
    puzzle = solution.puzzle
    listed = set(map(fold, solution.words))
    sought = words_to_avoid(puzzle, avoid)
    found = find_words(puzzle, solution.mode, [w for w in sought if fold(w) not in listed])
    matches = [
        match
        for word, places in found.items()
        for match in places
        if word in avoid or len(word) > _SHORT or match.direction in _AS_TEXT_READS
    ]
    # PEACOCK excuses its last four letters, and a longer unwanted word stands for a shorter.
    excusing = [set(match.cells) for match in solution.matches if solution.words]
    for match in sorted(matches, key=lambda match: -len(match.cells)):
        if _is_seen(solution, match) and not any(set(match.cells) <= cells for cells in excusing):
            excusing.append(set(match.cells))
            sentence = f"The grid spells {match.word} at {where(match)}."
            doubtful = any_doubtful(puzzle, match.cells)
            yield finding("unwanted", match.word, [match], sentence, doubtful)


def _is_seen(solution: Solution, match: Match) -> bool:
    cells = (solution.puzzle.cells[row][column] for row, column in match.cells)
    return all(cell and cell.text != UNSEEN for cell in cells)
