"""Looking for given words, in either mode."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from .line_search import search_lines
from .path_search import search_paths
from .puzzle import Puzzle
from .solution import Match
from .trie import Trie

SEARCHES = {"line": search_lines, "path": search_paths}


def find_spellings(
    puzzle: Puzzle, mode: Literal["line", "path"], spellings: Iterable[str]
) -> dict[str, list[Match]]:
    """The matches of those spellings that have any."""
    if mode == "path":
        # Proving by search that a board lacks the letters can take exponential time.
        stock = Counter("".join(cell.text for _, cell in puzzle.placed_cells()))
        spellings = (w for w in spellings if all(w.count(letter) <= stock[letter] for letter in w))
    found: dict[str, list[Match]] = {}
    for match in SEARCHES[mode](puzzle, Trie.from_words(spellings)):
        found.setdefault(match.word, []).append(match)
    return found
