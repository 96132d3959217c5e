"""Looking for given words, in either mode."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from ..letters import for_alphabet, spelled_out, spelling
from ..model.puzzle import Puzzle
from ..model.solution import Match
from .lines import search_lines
from .paths import search_paths
from .trie import Trie

SEARCHES = {"line": search_lines, "path": search_paths}
_LONG_WORD = 12  # letters


def find_words(
    puzzle: Puzzle, mode: Literal["line", "path"], words: Sequence[str]
) -> dict[str, list[Match]]:
    """The matches of those words, as `tidy` gives them, that have any."""
    found: dict[str, list[Match]] = {}
    for respell in (for_alphabet, spelled_out):
        if words:
            keys = respell(spelling("\n".join(words)), puzzle.alphabet).split("\n")
            places = find_spellings(puzzle, mode, keys)
            for word, key in zip(words, keys, strict=True):
                if key in places:
                    found[word] = [Match(word, place.cells) for place in places[key]]
        words = [word for word in words if not word.isascii() and word not in found]
    return found


def find_spellings(
    puzzle: Puzzle, mode: Literal["line", "path"], spellings: Iterable[str]
) -> dict[str, list[Match]]:
    """The matches of those spellings that have any."""
    if mode == "path":
        # Proving by search that a board lacks the letters can take exponential time.
        stock = Counter("".join(cell.text for _, cell in puzzle.placed_cells()))
        spellings = (w for w in spellings if len(w) < _LONG_WORD or Counter(w) <= stock)
    found: dict[str, list[Match]] = {}
    for match in SEARCHES[mode](puzzle, Trie.from_words(spellings)):
        found.setdefault(match.word, []).append(match)
    return found
