"""Faults of a puzzle's list: words that are missing, misprinted or listed twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..letters import fold
from ..model.puzzle import UNSEEN, Cell, Puzzle
from ..model.solution import Finding, Match, NearMiss, Solution
from ..search.dictionary import english
from ..search.listed import find_words
from .findings import any_doubtful, finding, has_concern, where

_NO_COINCIDENCE = 6  # letters, from which a grid is hardly ever one slip from a word by chance


def list_faults(solution: Solution, list_fits: str = "") -> Iterator[Finding]:
    """Yield the list's faults. `list_fits` names another puzzle whose grid holds it, if any."""
    yield from _missing(solution, list_fits)
    yield from _respelled(solution)
    yield from _listed_twice(solution)


def _missing(solution: Solution, list_fits: str) -> Iterator[Finding]:
    puzzle = solution.puzzle
    if list_fits:  # then any near miss is chance
        for word in solution.missing:
            sentence = f"{word} is not in the grid. The list fits {list_fits}."
            yield finding("missing", word, (), sentence, False)
        return
    near = {miss.word: miss for miss in solution.near_misses}
    may_be_there = _found_through_doubts(solution)
    for word in solution.missing:
        miss = near.get(word)
        doubtful = word in solution.uncertain_words or word in may_be_there
        if miss and _is_misprint(puzzle, miss):
            yield _respelling(word, miss.found, doubtful)
        else:
            nearest = f" The nearest is {miss.found.word} at {where(miss.found)}." if miss else ""
            doubtful |= has_concern(puzzle, "grid") or has_concern(puzzle, "list")
            missing = finding("missing", word, (), f"{word} is not in the grid.{nearest}", doubtful)
            yield replace(missing, places=(miss.found,) if miss else ())


def _found_through_doubts(solution: Solution) -> set[str]:
    """Return the missing words that other letters in the doubtful cells would complete."""
    puzzle = solution.puzzle
    if not (solution.missing and puzzle.uncertain):
        return set()
    rows = (tuple(Cell(UNSEEN) if c and c.uncertain else c for c in row) for row in puzzle.cells)
    return set(find_words(replace(puzzle, cells=tuple(rows)), solution.mode, solution.missing))


def _is_misprint(puzzle: Puzzle, miss: NearMiss) -> bool:
    """Return whether the list misprints the grid's word, as CAPIBARA for CAPYBARA."""
    is_printed = any(cell.frame for _, cell in puzzle.placed_cells())
    rank = english().rank_of
    is_a_word = all(rank(fold(part)) for part in miss.word.split())
    is_telling = len(miss.found.word) >= _NO_COINCIDENCE or rank(miss.found.word) > 0
    is_another = fold(miss.found.word) in map(fold, puzzle.words)
    return is_printed and is_telling and not (is_a_word or is_another)


def _respelled(solution: Solution) -> Iterator[Finding]:
    for repair in solution.puzzle.repairs:
        is_respelling = repair.position is None and fold(repair.before) not in (
            "",
            fold(repair.after),
        )
        for match in solution.matches_of(repair.word)[:1] if is_respelling else ():
            doubtful = repair.word in solution.uncertain_words
            doubtful |= any_doubtful(solution.puzzle, match.cells)
            yield _respelling(repair.before, match, doubtful)


def _respelling(printed: str, match: Match, doubtful: bool) -> Finding:
    sentence = f"The list has {printed}, but the grid spells {match.word} at {where(match)}."
    return finding("respelled", printed, [match], sentence, doubtful)


def _listed_twice(solution: Solution) -> Iterator[Finding]:
    printed = Counter(entry.word for entry in solution.puzzle.entries)
    for word in solution.words:
        if printed[word] > 1 or word in solution.puzzle.listed_twice:
            places = solution.matches_of(word)[:1]
            doubtful = word in solution.uncertain_words
            yield finding("listed-twice", word, places, f"{word} is listed twice.", doubtful)
