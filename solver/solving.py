"""`solve`, which takes a puzzle in any form that a caller may have it in."""

from __future__ import annotations

import os
from collections.abc import Iterable

from .formats.typed.parse import parse_typed
from .formats.word_list import parse_words
from .model.puzzle import Mode, Puzzle
from .model.solution import Solution
from .search.solve import solve_puzzle


def solve(
    puzzle: Puzzle | str,
    *,
    words: Iterable[str] | None = None,
    dictionary: str | os.PathLike[str] | None = None,
    mode: Mode | None = None,
    min_length: int | None = None,
) -> Solution:
    """Find the listed words, or every word of a dictionary, in a puzzle or a typed grid.

    `words` replaces the puzzle's own list. `dictionary`, "english" or a word file, is used in
    place of any list; with neither, "english" is. `min_length` limits dictionary words only.
    """
    if isinstance(puzzle, str):
        puzzle = parse_typed(puzzle)
    if isinstance(words, str):
        words = parse_words(words)
    return solve_puzzle(
        puzzle, words=words, dictionary=dictionary, mode=mode, min_length=min_length
    )
