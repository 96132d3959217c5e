"""Explain why a word has no match, and find where the grid nearly spells it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

from ..errors import InputError
from ..letters import fold, for_alphabet, spelling, tidy
from ..model.concerns import Concern, concern
from ..model.frames import Position
from ..model.puzzle import Puzzle
from ..model.rules import SearchMode
from ..model.solution import Match, NearMiss, Solution
from ..tiles import is_special_tile
from ..wording import name_position
from .listed import find_spellings, find_words, normalised

_MOST_WORDS = 60  # a list with more missing words belongs to another puzzle
_LENGTHS = range(4, 41)  # one slip from a shorter word occurs in any grid by chance
_LEAST_LIKENESS = 0.7  # of a mistyped word and the one that was meant, as difflib measures it
_MOST_LETTERS = 80  # tried in each place; the variants grow with the alphabet


def nearest_misses(puzzle: Puzzle, mode: SearchMode, words: Sequence[str]) -> tuple[NearMiss, ...]:
    """Return, for each word, the best place where the grid is one edit away from it, if any."""
    puzzle = normalised(puzzle)
    alphabet = puzzle.alphabet
    letters = sorted(alphabet)[:_MOST_LETTERS]
    spelled = {word: for_alphabet(spelling(word), alphabet) for word in islice(words, _MOST_WORDS)}
    variants = {
        w: _one_edit_variants(key, letters) for w, key in spelled.items() if len(key) in _LENGTHS
    }
    if not variants:
        return ()
    try:
        found = find_spellings(puzzle, mode, (v for slips in variants.values() for v in slips))
    except InputError:  # too costly a search for a mere hint
        return ()
    misses: list[NearMiss] = []
    for word, slips in variants.items():
        candidates = [
            NearMiss(word, match, _cell_correction(puzzle, match, spelled[word]))
            for slip in slips
            for match in found.get(slip, ())
        ]
        if candidates:
            misses.append(min(candidates, key=lambda miss: _cause_rank(puzzle, miss)))
    return tuple(misses)


def _one_edit_variants(word: str, letters: Iterable[str]) -> list[str]:
    """Return every spelling with one letter changed, added or dropped, or two swapped."""
    slips: list[str] = []
    for i in range(len(word)):
        head, tail = word[:i], word[i:]
        slips += [head + letter + tail[1:] for letter in letters]
        slips += [head + letter + tail for letter in letters if head]
        slips.append(head + tail[1:2] + tail[0] + tail[2:])
        if len(word) > _LENGTHS.start:
            slips.append(head + tail[1:])
    return [slip for slip in dict.fromkeys(slips) if slip != word]


def _cell_correction(puzzle: Puzzle, match: Match, word: str) -> tuple[Position, str] | None:
    """Return the cell and the text that turn the match into the word, if one change is enough."""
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


def _cause_rank(puzzle: Puzzle, miss: NearMiss) -> tuple[bool, bool, float, int]:
    """Rank a miss by its cause: first a doubtful cell, then any cell, then a misspelt list."""
    cell = puzzle.cells[miss.fix[0][0]][miss.fix[0][1]] if miss.fix else None
    if cell is None:
        return True, True, 1.0, -len(miss.found.word)
    return False, not cell.uncertain, cell.confidence, 0


def word_meant(solutions: Iterable[Solution], typed: str) -> str | None:
    """Return the word of these puzzles that a person has probably mistyped, if there is one."""
    words = {fold(word): word for each in solutions for word in each.words or each.found}
    if fold(typed) in words:
        return None
    closest = get_close_matches(fold(typed), words, 1, _LEAST_LIKENESS)
    return words[closest[0]] if closest else None


def why_no_match(solution: Solution, word: str, *, is_hint: bool = False) -> Concern:
    """Return the reason why `solution.matches_of` does not find this word.

    The reason for a hint leaves out the nearest miss, which would give an answer away.
    """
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
    misses = () if is_hint else nearest_misses(puzzle, mode, [shown])
    near = "".join(f" Nearest miss for {miss}." for miss in misses)
    with suppress(InputError):
        if mode == "line" and (places := find_words(puzzle, "path", [shown]).get(shown)):
            start = name_position(places[0].cells[0])
            return concern("only-as-path", word=shown, start=start, nearest=near)
    return concern("absent", word=shown, where=where, nearest=near)
