"""From a puzzle and its list, or a dictionary, to a Solution."""

from __future__ import annotations

import os
from dataclasses import replace
from numbers import Integral

from ..errors import UsageError
from ..letters import spelling
from ..limits import check_grid_size
from ..model.puzzle import Puzzle, check_mode
from ..model.rules import Rules, SearchMode, game_rules
from ..model.solution import Match, Solution
from ..model.words import tidy_words
from .from_dictionary import solve_from_dictionary
from .listed import find_words
from .near_misses import nearest_misses
from .which_rules import choose_rules, other_rules


def solve_puzzle(
    puzzle: Puzzle,
    *,
    dictionary: str | os.PathLike[str] | None = None,
    min_length: int | None = None,
    encoding: str | None = None,
) -> Solution:
    puzzle = replace(puzzle, words=tidy_words(puzzle.words))
    _check(puzzle, min_length)
    has_list = bool(puzzle.words) and dictionary is None
    rules = choose_rules(puzzle, has_list)
    played = replace(puzzle, diagonals=rules.diagonals)
    if has_list:
        solution = _solve_list(played, rules)
    else:
        solution = solve_from_dictionary(played, rules, dictionary, min_length, encoding)
    puzzle = replace(solution.puzzle, diagonals=puzzle.diagonals)
    score = sum(match.points for match in solution.matches) if rules.points else None
    return replace(solution, puzzle=puzzle, rules=rules, score=score)


def choose_mode(puzzle: Puzzle, has_list: bool) -> SearchMode:
    return choose_rules(puzzle, has_list).mode


def _check(puzzle: Puzzle, min_length: int | None) -> None:
    check_grid_size(*puzzle.shape)
    if len({len(row) for row in puzzle.cells}) > 1:
        raise UsageError("The rows differ in length. Fill the gaps of a shaped grid with None.")
    check_mode(puzzle.mode)
    if puzzle.game is not None:
        game_rules(puzzle.game)
    if min_length is not None and not (isinstance(min_length, Integral) and min_length >= 1):
        raise UsageError(f"The minimum length is {min_length!r}. Give 1 or more.")


def _solve_list(puzzle: Puzzle, rules: Rules) -> Solution:
    mode = rules.mode
    found = find_words(puzzle, mode, puzzle.words)
    matches = [
        Match(word, match.cells, rules.scoring)
        for word in puzzle.words
        for match in found.get(word, ())
    ]
    missing = [word for word in puzzle.words if word not in found]
    if separated := _separate_run_on_words(puzzle, mode, missing):
        return _solve_list(replace(puzzle, words=separated), rules)
    leftover = ""
    if mode == "path":
        matches.sort(key=lambda match: -len(spelling(match.word)))
    else:
        used = {position for match in matches for position in match.cells}
        leftover = "".join(cell.text for at, cell in puzzle.placed_cells() if at not in used)
    return Solution(
        puzzle,
        mode,
        tuple(matches),
        tuple(missing),
        leftover,
        near_misses=nearest_misses(puzzle, mode, missing),
        warnings=other_rules(puzzle, missing) if mode == "line" else (),
    )


def _separate_run_on_words(
    puzzle: Puzzle, mode: SearchMode, missing: list[str]
) -> tuple[str, ...] | None:
    """The list split at its spaces, when the grid shows that "CAT DOG COW" is not a phrase."""
    phrases = [word for word in puzzle.words if " " in word]
    if 2 * len(phrases) <= len(puzzle.words) or not set(phrases) <= set(missing):
        return None
    parts = set(" ".join(phrases).split())
    if 2 * len(find_words(puzzle, mode, [part for part in parts if len(part) > 2])) <= len(parts):
        return None
    return tidy_words(" ".join(puzzle.words).split())
