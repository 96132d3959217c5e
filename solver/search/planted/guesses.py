"""Add to a solution the answers that no list gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...languages import Language
from ...letters import spelling
from ...model.concerns import Concern, concern
from ...model.puzzle import SMALL_BOARD, Puzzle
from ...model.rules import Rules
from ...model.solution import Match, Solution
from .strands import cover_board
from .word_search import PROOF_ODDS, PlantedWord, WordSearchModel

_LIKELY_ODDS = 1.0  # in log odds, since a wrong ring is worse than a missing one
# A smaller grid may hold only short words, which cannot be told from chance.
_LARGE_GRID = 14 * 14  # cells
_LEAST_PROOF_PER_CELL = 0.012  # in log odds


def with_guesses(solution: Solution, language: Language, min_length: int | None) -> Solution:
    """Guess the answers of a word search, or of a board whose answers use every cell."""
    puzzle, spanning = solution.puzzle, None
    if solution.rules.uses_every_cell:
        cover = cover_board(puzzle, solution.rules, language)
        likely, spanning = cover.answers, cover.spanning
        doubts = () if cover.is_whole else (concern("no-cover"),)
    else:
        planted = WordSearchModel(puzzle).planted_words(language, least_odds=_LIKELY_ODDS)
        likely = tuple(word.match for word in planted)
        doubts = _doubts_about_grid(puzzle, planted, language)
    likely = tuple(match for match in likely if len(spelling(match.word)) >= (min_length or 0))
    return replace(
        solution,
        matches=with_matches(solution, likely),
        likely=likely,
        spanning=spanning if spanning in likely else None,
        warnings=(*solution.warnings, *doubts),
    )


def with_paths_of_cover(solution: Solution, rules: Rules, language: Language) -> Solution:
    """Of the paths that spell each listed word, choose those that leave room for the others."""
    cover = cover_board(solution.puzzle, rules, language, solution.found)
    in_cover = {match.word: match for match in cover.answers}
    matches = tuple(in_cover.get(match.word, match) for match in solution.matches)
    spanning = cover.spanning if cover.spanning in matches else None
    return replace(solution, matches=matches, spanning=spanning)


def with_matches(solution: Solution, added: Sequence[Match]) -> tuple[Match, ...]:
    """Return a dictionary's matches with some more, still longest first."""
    if solution.mode == "path":  # a board shows one path for each word
        words = {match.word for match in added}
        others = (match for match in solution.matches if match.word not in words)
    else:
        places = {(match.word, frozenset(match.cells)) for match in added}
        words = {word for word, _ in places}
        others = (
            match
            for match in solution.matches
            if match.word not in words or (match.word, frozenset(match.cells)) not in places
        )
    return tuple(sorted((*added, *others), key=lambda match: -len(match.word.replace(" ", ""))))


def _doubts_about_grid(
    puzzle: Puzzle, planted: Sequence[PlantedWord], language: Language
) -> tuple[Concern, ...]:
    """Doubt a large grid, or the rules of a small one, when only chance words lie along lines."""
    cell_count = sum(1 for _ in puzzle.placed_cells())
    proof = sum(max(0.0, word.log_odds - PROOF_ODDS) for word in planted)
    if proof >= _LEAST_PROOF_PER_CELL * cell_count:
        return ()
    if cell_count >= _LARGE_GRID:
        return (concern("unexplained-grid", language=language.name),)
    if cell_count < SMALL_BOARD and puzzle.mode == "auto" and not puzzle.wrap:
        rows, columns = puzzle.shape
        return (concern("guessed-rules", rows=rows, columns=columns, rules="a word search"),)
    return ()
