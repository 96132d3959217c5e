"""From a puzzle and its list, or a dictionary, to a Solution."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from ..errors import UsageError
from ..letters import spelling
from ..limits import check_grid_size
from ..model.concerns import concern
from ..model.puzzle import Mode, Puzzle, check_mode
from ..model.solution import Solution
from ..model.words import tidy_words
from .dictionary import ENGLISH, load_dictionary
from .listed import SEARCHES, find_words
from .near_misses import nearest_misses

LARGEST_AUTO_BOARD = 6  # rows and columns
DEFAULT_MIN_LENGTH = {"line": 4, "path": 3}


def solve_puzzle(
    puzzle: Puzzle,
    *,
    words: Iterable[str] | None = None,
    dictionary: str | os.PathLike[str] | None = None,
    mode: Mode | None = None,
    min_length: int | None = None,
) -> Solution:
    listed = tidy_words(puzzle.words if words is None else words)
    puzzle = replace(puzzle, words=listed, mode=mode or puzzle.mode)
    _check(puzzle, min_length)
    has_list = bool(listed) and dictionary is None
    search_mode = choose_mode(puzzle, has_list)
    if has_list:
        solution = _solve_list(puzzle, search_mode)
    else:
        solution = _solve_dictionary(puzzle, search_mode, dictionary, min_length)
    if search_mode == "path":
        return replace(solution, score=sum(match.points for match in solution.matches))
    return solution


def choose_mode(puzzle: Puzzle, has_list: bool) -> Literal["line", "path"]:
    if puzzle.mode != "auto":
        return puzzle.mode
    return "path" if not has_list and max(puzzle.shape) <= LARGEST_AUTO_BOARD else "line"


def _check(puzzle: Puzzle, min_length: int | None) -> None:
    check_grid_size(*puzzle.shape)
    if len({len(row) for row in puzzle.cells}) > 1:
        raise UsageError("The rows differ in length. Fill the gaps of a shaped grid with None.")
    check_mode(puzzle.mode)
    if min_length is not None and min_length < 1:
        raise UsageError(f"The minimum length is {min_length}. Give 1 or more.")


def _solve_list(puzzle: Puzzle, mode: Literal["line", "path"]) -> Solution:
    found = find_words(puzzle, mode, puzzle.words)
    matches = [match for word in puzzle.words for match in found.get(word, ())]
    missing = [word for word in puzzle.words if word not in found]
    if separated := _separate_run_on_words(puzzle, mode, missing):
        return _solve_list(replace(puzzle, words=separated), mode)
    leftover = ""
    if mode == "path":
        matches.sort(key=lambda match: -len(spelling(match.word)))
    else:
        used = {position for match in matches for position in match.cells}
        leftover = "".join(cell.text for at, cell in puzzle.placed_cells() if at not in used)
    near_misses = nearest_misses(puzzle, mode, missing)
    return Solution(puzzle, mode, tuple(matches), tuple(missing), leftover, near_misses=near_misses)


def _separate_run_on_words(
    puzzle: Puzzle, mode: Literal["line", "path"], missing: list[str]
) -> tuple[str, ...] | None:
    """The list split at its spaces, when the grid shows that "CAT DOG COW" is not a phrase."""
    phrases = [word for word in puzzle.words if " " in word]
    if 2 * len(phrases) <= len(puzzle.words) or not set(phrases) <= set(missing):
        return None
    parts = set(" ".join(phrases).split())
    if 2 * len(find_words(puzzle, mode, [part for part in parts if len(part) > 2])) <= len(parts):
        return None
    return tidy_words(" ".join(puzzle.words).split())


def _solve_dictionary(
    puzzle: Puzzle,
    mode: Literal["line", "path"],
    dictionary: str | os.PathLike[str] | None,
    min_length: int | None,
) -> Solution:
    name = ENGLISH if dictionary is None else os.fspath(dictionary)
    shortest = min_length or DEFAULT_MIN_LENGTH[mode]
    trie = load_dictionary(name, puzzle.alphabet)
    matches = SEARCHES[mode](puzzle, trie, shortest)
    matches.sort(key=lambda match: match.word)
    if name == ENGLISH:  # a file's words all have one rank
        matches.sort(key=lambda match: trie.rank_of(match.word))
    matches.sort(key=lambda match: -len(match.word))
    warnings: tuple[str, ...] = ()
    is_foreign = puzzle.lang not in ("en", "eng") or not any(map(str.isascii, puzzle.alphabet))
    if dictionary is None and is_foreign:
        warnings = (concern("no-dictionary", language="this language"),)
    return Solution(
        puzzle, mode, tuple(matches), dictionary=name, min_length=shortest, warnings=warnings
    )
