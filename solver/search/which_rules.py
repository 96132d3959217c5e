"""Work out the rules of a puzzle when nobody has named them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from ..errors import InputError
from ..letters import for_alphabet, spelling
from ..model.concerns import Concern, concern
from ..model.puzzle import UNSEEN, Puzzle
from ..model.rules import BENDING, BOGGLE, STRANDS, WORD_SEARCH, Rules, game_rules
from .listed import find_words

_SMALLEST_BOGGLE, _LARGEST_BOGGLE = 3, 6  # rows and columns
_STRANDS_SHAPE = (8, 6)
_LIST_LENGTHS = range(3, 301)  # words, of a list that may show its rules
_BENT_SHARE = 1 / 3  # of a list, that lie only along paths
_FEWEST_BENT = 3  # words, unless they outnumber the straight ones
_NEARLY_ALL = 0.8  # of a list, since a word or a cell may be misread
_BY_CHANCE = 0.01
_BY_CHANCE_IF_WHOLE = 0.25  # where most of the list bends, and then none of it is missing
_FREE_SHARE = 0.7  # of the neighbours of a path's last cell, that it has not used


def choose_rules(puzzle: Puzzle, has_list: bool) -> Rules:
    rules = _assumed_rules(puzzle, has_list)
    wrap = puzzle.wrap and rules.mode == "line"
    return replace(rules, diagonals=rules.diagonals and puzzle.diagonals, wrap=wrap)


def board_size_concerns(puzzle: Puzzle, rules: Rules) -> tuple[Concern, ...]:
    """Return a concern if a board was taken for Boggle although no such game has its size."""
    rows, columns = puzzle.shape
    is_assumed = rules.name == BOGGLE.name and puzzle.mode == "auto" and not puzzle.game
    if not is_assumed or rows == columns >= _SMALLEST_BOGGLE:
        return ()
    return (concern("guessed-rules", rows=rows, columns=columns, rules="a Boggle board"),)


def other_rules_concerns(puzzle: Puzzle, missing: Sequence[str]) -> tuple[Concern, ...]:
    """Return a concern if other rules would find the missing words of a word search."""
    if puzzle.wrap or not 0 < len(missing) < _LIST_LENGTHS.stop:
        return ()
    wrapped = find_words(replace(puzzle, wrap=True), "line", missing)
    if 2 * len(wrapped) >= len(missing) and any(len(word) > 3 for word in wrapped):
        words = ", ".join(list(wrapped)[:3]) + " and more" * (len(wrapped) > 3)
        return (concern("wrap-would-find", words=words),)
    if puzzle.mode == "auto" and (bent := _bent_words(puzzle, missing)):
        return (concern("paths-would-find", count=len(bent[1])),)
    return ()


def _assumed_rules(puzzle: Puzzle, has_list: bool) -> Rules:
    if puzzle.mode == "line":
        return WORD_SEARCH
    if puzzle.game or puzzle.mode == "path":
        return game_rules(puzzle.game or BOGGLE.name)
    if puzzle.wrap:
        return WORD_SEARCH
    is_pictured = any(cell.frame for _, cell in puzzle.placed_cells())
    if puzzle.shape == _STRANDS_SHAPE and is_pictured and not (has_list and _is_straight(puzzle)):
        return STRANDS
    if has_list:
        return _rules_shown_by_list(puzzle)
    return BOGGLE if max(puzzle.shape) <= _LARGEST_BOGGLE else WORD_SEARCH


def _is_straight(puzzle: Puzzle) -> bool:
    """Return whether the list is that of a word search: printed, or mostly along lines."""
    straight = len(find_words(puzzle, "line", puzzle.words))
    return bool(puzzle.entries) or 2 * straight > max(2, len(puzzle.words))


def _rules_shown_by_list(puzzle: Puzzle) -> Rules:
    """Choose between a word search and words that bend, by how the listed words lie."""
    words = puzzle.words
    if len(words) in _LIST_LENGTHS:
        straight = find_words(puzzle, "line", words)
        bent = _bent_words(puzzle, [word for word in words if word not in straight])
        count = len(bent[1]) if bent else 0
        is_enough = count >= _FEWEST_BENT or count > len(straight)
        if bent and is_enough and len(straight) + count >= _NEARLY_ALL * len(words):
            if bent[0]:
                return BENDING
            # A straight word may be a diagonal one.
            square = find_words(replace(puzzle, diagonals=False), "path", list(straight))
            return replace(BENDING, diagonals=len(square) < len(straight))
    return WORD_SEARCH


def _bent_words(puzzle: Puzzle, missing: Sequence[str]) -> tuple[bool, Collection[str]] | None:
    """Find the missing words along paths, unless chance explains them as well.

    The result says whether they need diagonals, and which words they are.
    """
    least = max(2, _BENT_SHARE * len(puzzle.words))
    # Wildcards would spell almost anything.
    cells = (tuple(None if c and c.text == UNSEEN else c for c in row) for row in puzzle.cells)
    in_sight = replace(puzzle, cells=tuple(cells))
    best: tuple[bool, Collection[str]] | None = None
    for diagonals in (False, True)[: 1 + puzzle.diagonals] if len(missing) >= least else ():
        with suppress(InputError):  # too costly a search for a guess
            found = find_words(replace(in_sight, diagonals=diagonals), "path", missing)
            needed = max(least, len(best[1]) + 1 if best else 0)
            is_whole = len(found) == len(missing) > len(puzzle.words) / 2
            limit = _BY_CHANCE_IF_WHOLE if is_whole else _BY_CHANCE
            if len(found) >= needed and _probability_by_chance(puzzle, found, diagonals) < limit:
                best = diagonals, found
    return best


def _probability_by_chance(puzzle: Puzzle, words: Collection[str], diagonals: bool) -> float:
    """Estimate the probability that a shuffled grid would hold all these words as paths."""
    stock = Counter("".join(cell.text for _, cell in puzzle.placed_cells()))
    total = stock.total()
    up, left = (1 - 1 / side for side in puzzle.shape)  # shares of cells with a neighbour there
    ways = _FREE_SHARE * (2 * up + 2 * left + 4 * up * left * diagonals)

    def expected(word: str) -> float:
        letters = for_alphabet(spelling(word), stock)
        shares = ((stock[letter] or 1) / total for letter in letters)
        return total * ways ** (len(letters) - 1) / _FREE_SHARE * math.prod(shares)

    return math.prod(-math.expm1(-expected(word)) for word in words)
