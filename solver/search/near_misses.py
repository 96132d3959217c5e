"""Explaining a word that has no match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ..errors import InputError
from ..letters import for_alphabet, spelling, tidy
from ..model.concerns import Concern, concern
from ..model.frames import Position
from ..model.puzzle import Puzzle
from ..model.rules import SearchMode
from ..model.solution import Match, NearMiss, Solution
from ..tiles import is_special_tile
from ..wording import name_position
from .listed import as_compared, find_spellings, find_words

_MOST_WORDS = 60  # a list with more missing words belongs to another puzzle
_LENGTHS = range(4, 41)  # one slip from a shorter word occurs in any grid by chance
_MOST_LETTERS = 80  # tried in each place; the variants grow with the alphabet


def nearest_misses(puzzle: Puzzle, mode: SearchMode, words: Sequence[str]) -> tuple[NearMiss, ...]:
    """For each word, the best place where the grid is one letter away from it, if any."""
    puzzle = as_compared(puzzle)
    alphabet = puzzle.alphabet
    letters = sorted(alphabet)[:_MOST_LETTERS]
    spelled = {word: for_alphabet(spelling(word), alphabet) for word in islice(words, _MOST_WORDS)}
    variants = {w: _slips(key, letters) for w, key in spelled.items() if len(key) in _LENGTHS}
    if not variants:
        return ()
    try:
        found = find_spellings(puzzle, mode, (v for slips in variants.values() for v in slips))
    except InputError:  # too costly a search for a mere hint
        return ()
    misses: list[NearMiss] = []
    for word, slips in variants.items():
        candidates = [
            NearMiss(word, match, _fix(puzzle, match, spelled[word]))
            for slip in slips
            for match in found.get(slip, ())
        ]
        if candidates:
            misses.append(min(candidates, key=lambda miss: _unlikeliness(puzzle, miss)))
    return tuple(misses)


def _slips(word: str, letters: Iterable[str]) -> list[str]:
    """Every spelling with one letter changed, added or dropped, or two swapped."""
    slips: list[str] = []
    for i in range(len(word)):
        head, tail = word[:i], word[i:]
        slips += [head + letter + tail[1:] for letter in letters]
        slips += [head + letter + tail for letter in letters if head]
        slips.append(head + tail[1:2] + tail[0] + tail[2:])
        if len(word) > _LENGTHS.start:
            slips.append(head + tail[1:])
    return [slip for slip in dict.fromkeys(slips) if slip != word]


def _fix(puzzle: Puzzle, match: Match, word: str) -> tuple[Position, str] | None:
    if len(match.word) != len(word):
        return None
    changes: list[tuple[Position, str]] = []
    for row, column in match.cells:
        cell = puzzle.cells[row][column]
        text = cell.text if cell else ""
        if is_special_tile(text):
            return None
        wanted, word = word[: len(text)], word[len(text) :]
        if wanted != text:
            changes.append(((row, column), wanted))
    return changes[0] if len(changes) == 1 else None


def _unlikeliness(puzzle: Puzzle, miss: NearMiss) -> tuple[bool, bool, float, int]:
    """A doubtful cell is the likeliest cause, then any one cell, then a misspelt list."""
    cell = puzzle.cells[miss.fix[0][0]][miss.fix[0][1]] if miss.fix else None
    if cell is None:
        return True, True, 1.0, -len(miss.found.word)
    return False, not cell.uncertain, cell.confidence, 0


def why_no_match(solution: Solution, word: str) -> Concern:
    """Why `word`, which `solution.matches_of` does not find, is no match."""
    puzzle = replace(solution.puzzle, diagonals=solution.rules.diagonals)
    mode, shown = solution.mode, tidy(word, puzzle.alphabet)
    where = "on the board" if mode == "path" else "in the grid"
    if places := find_words(puzzle, mode, [shown]).get(shown):
        there = {"word": shown, "where": f"{where}, from {name_position(places[0].cells[0])}"}
        if solution.dictionary is None:
            return concern("not-listed", **there)
        if len(spelling(shown)) < (shortest := solution.min_length or 0):
            return concern("too-short", **there, shortest=shortest)
        return concern("not-in-dictionary", **there)
    near = "".join(f" Nearest miss for {m}." for m in nearest_misses(puzzle, mode, [shown]))
    with suppress(InputError):
        if mode == "line" and (places := find_words(puzzle, "path", [shown]).get(shown)):
            start = name_position(places[0].cells[0])
            return concern("only-as-path", word=shown, start=start, nearest=near)
    return concern("absent", word=shown, where=where, nearest=near)
