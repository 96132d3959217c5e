"""Solve a puzzle: choose its rules, then search its list, guess its words or use a dictionary."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral

from ..errors import UsageError
from ..letters import spelling
from ..limits import check_grid_size
from ..model.concerns import FROM_GUESSES, as_concern, concern
from ..model.puzzle import Puzzle, check_mode
from ..model.rules import Rules, SearchMode, game_rules
from ..model.solution import Match, Solution
from ..model.words import tidy_words
from .from_dictionary import dictionary_language, solve_from_dictionary
from .listed import find_words
from .near_misses import nearest_misses
from .planted.grid_language import explain_grid
from .planted.guesses import with_guesses, with_matches, with_paths_of_cover
from .planted.list_check import with_unlisted_words, with_words_completed
from .planted.message import read_message
from .which_rules import board_size_concerns, choose_rules, other_rules_concerns


def solve_puzzle(
    puzzle: Puzzle,
    *,
    dictionary: str | os.PathLike[str] | None = None,
    min_length: int | None = None,
    encoding: str | None = None,
) -> Solution:
    """Solve one puzzle. A `dictionary` is searched in place of its list."""
    puzzle = replace(puzzle, words=tidy_words(puzzle.words))
    _check(puzzle, min_length)
    has_list = bool(puzzle.words) and dictionary is None
    rules = choose_rules(puzzle, has_list)
    with_rules = replace(puzzle, diagonals=rules.diagonals)
    if has_list:
        solution = _solve_and_check_list(with_rules, rules)
    elif dictionary is None and rules.hides_words:
        solution = _solve_by_guessing(with_rules, rules, min_length)
    else:
        solution = solve_from_dictionary(with_rules, rules, dictionary, min_length, encoding)
    warnings = solution.warnings + (
        board_size_concerns(puzzle, rules) if dictionary is None else ()
    )
    if puzzle.confirmed:
        warnings = tuple(w for w in warnings if as_concern(w).code not in FROM_GUESSES)
    puzzle = replace(solution.puzzle, diagonals=puzzle.diagonals)
    score = sum(match.points for match in solution.matches) if rules.points else None
    return replace(solution, puzzle=puzzle, rules=rules, score=score, warnings=warnings)


def with_asked_words(solution: Solution, words: Iterable[str]) -> Solution:
    """Add matches for words that a person asks about, where there is no list to say otherwise."""
    if not solution.is_guessed:
        return solution
    puzzle = replace(solution.puzzle, diagonals=solution.rules.diagonals)
    new = tidy_words((word for word in words if not solution.matches_of(word)), puzzle.alphabet)
    found = [m for places in find_words(puzzle, solution.mode, new).values() for m in places]
    return replace(solution, matches=with_matches(solution, found)) if found else solution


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


def _solve_by_guessing(puzzle: Puzzle, rules: Rules, min_length: int | None) -> Solution:
    """Find the dictionary's words, and pick out those that were probably hidden on purpose."""
    if (
        rules.mode == "line"
        and puzzle.lang == puzzle.guessed_lang
        and (fit := explain_grid(puzzle))
    ):
        puzzle = replace(puzzle, lang=fit.language.code, guessed_lang=fit.language.code)
    solution = solve_from_dictionary(puzzle, rules, None, min_length)
    no_list = (concern("no-list"),) if rules.mode == "line" else ()
    solution = replace(solution, rules=rules, is_guessed=True, warnings=no_list + solution.warnings)
    language = dictionary_language(puzzle)
    return with_guesses(solution, language, min_length) if language else solution


def _solve_and_check_list(puzzle: Puzzle, rules: Rules) -> Solution:
    """Find the listed words, then any hidden message and words that a printed list lacks."""
    solution, language = _solve_list(puzzle, rules), dictionary_language(puzzle)
    if language and rules.uses_every_cell:
        return with_paths_of_cover(solution, rules, language)
    if language is None or rules.mode != "line" or not solution.matches:
        return solution
    is_printed = bool(puzzle.entries) and not puzzle.confirmed
    if is_printed and (whole := with_words_completed(solution, language)) is not solution.puzzle:
        solution = _solve_list(whole, rules)
    solution = replace(solution, message=read_message(solution.leftover, language))
    return with_unlisted_words(solution, language) if is_printed else solution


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
        warnings=other_rules_concerns(puzzle, missing) if mode == "line" else (),
    )


def _separate_run_on_words(
    puzzle: Puzzle, mode: SearchMode, missing: list[str]
) -> tuple[str, ...] | None:
    """Return the list split at its spaces, if the grid shows that "CAT DOG COW" is no phrase."""
    phrases = [word for word in puzzle.words if " " in word]
    if 2 * len(phrases) <= len(puzzle.words) or not set(phrases) <= set(missing):
        return None
    parts = set(" ".join(phrases).split())
    if 2 * len(find_words(puzzle, mode, [part for part in parts if len(part) > 2])) <= len(parts):
        return None
    return tidy_words(" ".join(puzzle.words).split())
