"""The typed puzzles in samples/: an ordinary one, and one for each other task of the guide."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from . import Answer, word_search

_NIGHT_SKY = ["comet", "galaxy", "meteor", "orbit", "planet", "full moon"]
_MESSAGE = "LOOK AT THE STARS AND MAKE A WISH TONIGHT"
_STRANDS_ANSWERS = ("CARROT", "POTATO", "ONION", "VEGETABLES", "SPINACH", "CABBAGE", "LETTUCE")


def typed_samples() -> dict[str, str]:
    """Return each file's text by its name."""
    puzzle = night_sky()
    return {
        "typed.txt": f"Night sky\n\n{puzzle.typed()}",
        "no-list.txt": replace(puzzle, words=()).typed(),
        "message.txt": _with_message(puzzle, _MESSAGE).typed(),
        "strands.txt": _strands_board(_STRANDS_ANSWERS).typed(),
    }


def night_sky() -> Answer:
    return word_search(5, 8, words=_NIGHT_SKY)


def _with_message(puzzle: Answer, message: str) -> Answer:
    """Write the message into the cells that no word uses. It must fill them exactly."""
    used = {cell for cells in puzzle.placements.values() for cell in cells}
    free = [cell for cell in product(*map(range, puzzle.shape)) if cell not in used]
    grid = [list(row) for row in puzzle.grid]
    for (row, column), letter in zip(free, message.replace(" ", ""), strict=True):
        grid[row][column] = letter
    return replace(puzzle, grid=grid)


def _strands_board(answers: tuple[str, ...]) -> Answer:
    """Lay the answers end to end along a path that snakes down a board of 6 columns."""
    letters = "".join(answers)
    rows = [letters[start : start + 6] for start in range(0, len(letters), 6)]
    return Answer([list(row[::-1] if i % 2 else row) for i, row in enumerate(rows)], mode="path")
