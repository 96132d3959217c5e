"""Every word of a dictionary that a puzzle holds."""

from __future__ import annotations

import os

from ..model.concerns import concern
from ..model.puzzle import Puzzle
from ..model.rules import Rules
from ..model.solution import Solution
from .dictionary import ENGLISH, load_dictionary
from .listed import SEARCHES


def solve_from_dictionary(
    puzzle: Puzzle,
    rules: Rules,
    dictionary: str | os.PathLike[str] | None,
    min_length: int | None,
) -> Solution:
    name = ENGLISH if dictionary is None else os.fspath(dictionary)
    shortest = min_length or rules.shortest
    trie = load_dictionary(name, puzzle.alphabet)
    matches = SEARCHES[rules.mode](puzzle, trie, shortest)
    matches.sort(key=lambda match: match.word)
    if name == ENGLISH:  # a file's words all have one rank
        matches.sort(key=lambda match: trie.rank_of(match.word))
    matches.sort(key=lambda match: -len(match.word))
    warnings: tuple[str, ...] = ()
    is_foreign = puzzle.lang not in ("en", "eng") or not any(map(str.isascii, puzzle.alphabet))
    if dictionary is None and is_foreign:
        warnings = (concern("no-dictionary", language="this language"),)
    return Solution(
        puzzle, rules.mode, tuple(matches), dictionary=name, min_length=shortest, warnings=warnings
    )
