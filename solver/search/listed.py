"""Find given words in a grid, along lines or along paths."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from ..letters import for_alphabet, spelled_out, spelling
from ..model.puzzle import UNSEEN, Cell, Puzzle
from ..model.rules import SearchMode
from ..model.solution import Hit, Match
from ..tiles import with_letters_changed
from .lines import search_lines
from .paths import search_paths
from .phrases import SpacedPhraseSearch
from .trie import Trie
from .wildcards import search_through_wildcards

SEARCHES = {"line": search_lines, "path": search_paths}
_LONG_WORD = 12  # letters


def normalised(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with its cells as `spelling` writes them: Hebrew without final forms."""
    if all(spelling(letter) == letter for letter in puzzle.alphabet):
        return puzzle
    cells = tuple(
        tuple(
            cell and replace(cell, text=with_letters_changed(cell.text, spelling)) for cell in row
        )
        for row in puzzle.cells
    )
    return replace(puzzle, cells=cells)


def find_words(puzzle: Puzzle, mode: SearchMode, words: Sequence[str]) -> dict[str, list[Match]]:
    """Return the matches of each word that has any. The words must be as `tidy` gives them.

    Skipped cells and wildcard cells are tried only for words that cannot be found without them.
    """
    rows = tuple(map(tuple, puzzle.grid))
    found = _find_in_rows(rows, puzzle.diagonals, puzzle.wrap, mode, tuple(words))
    return {word: list(matches) for word, matches in found.items()}


# Choosing a puzzle's rules, solving it and saving it each ask for the same search.
@lru_cache(maxsize=2)
def _find_in_rows(
    rows: tuple[tuple[str | None, ...], ...],
    diagonals: bool,
    wrap: bool,
    mode: SearchMode,
    words: tuple[str, ...],
) -> dict[str, list[Match]]:
    cells = tuple(tuple(None if text is None else Cell(text) for text in row) for row in rows)
    puzzle = normalised(Puzzle(cells, diagonals=diagonals, wrap=wrap))
    found = _find(puzzle, mode, words, find_spellings)
    if mode == "line":
        phrases = SpacedPhraseSearch(puzzle)
        for word in words:
            if word not in found and (matches := phrases.find(word)):
                found[word] = matches
    if any(cell.text == UNSEEN for _, cell in puzzle.placed_cells()):
        found |= _find(
            puzzle, mode, [word for word in words if word not in found], _find_through_wildcards
        )
    return found


def find_spellings(
    puzzle: Puzzle, mode: SearchMode, spellings: Iterable[str]
) -> dict[str, list[Match]]:
    """Return the matches of each exact spelling that has any."""
    if mode == "path":
        # Proving by search that a board lacks the letters can take exponential time.
        stock = Counter("".join(cell.text for _, cell in puzzle.placed_cells()))
        spellings = (w for w in spellings if len(w) < _LONG_WORD or Counter(w) <= stock)
    return _by_word(SEARCHES[mode](puzzle, Trie.from_words(spellings)))


def _find_through_wildcards(
    puzzle: Puzzle, mode: SearchMode, spellings: list[str]
) -> dict[str, list[Match]]:
    return _by_word(search_through_wildcards(puzzle, mode, Trie.from_words(spellings)))


def _find(
    puzzle: Puzzle,
    mode: SearchMode,
    words: Sequence[str],
    search: Callable[[Puzzle, SearchMode, list[str]], dict[str, list[Match]]],
) -> dict[str, list[Match]]:
    found: dict[str, list[Match]] = {}
    for respell in (for_alphabet, spelled_out):
        if words:
            keys = respell(spelling("\n".join(words)), puzzle.alphabet).split("\n")
            places = search(puzzle, mode, keys)
            for word, key in zip(words, keys, strict=True):
                if key in places:
                    found[word] = [Match(word, place.cells) for place in places[key]]
        words = [word for word in words if not word.isascii() and word not in found]
    return found


def _by_word(hits: list[Hit]) -> dict[str, list[Match]]:
    found: dict[str, list[Match]] = {}
    for word, cells in hits:
        found.setdefault(word, []).append(Match(word, cells))
    return found
