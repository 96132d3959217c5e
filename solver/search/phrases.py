"""Find phrases whose spaces take up a cell of the grid, as in I C E . C R E A M."""

from __future__ import annotations

import re
from functools import cached_property

import numpy as np

from ..letters import for_alphabet, spelling
from ..model.frames import Position
from ..model.puzzle import Puzzle
from ..model.solution import Match
from .grid_lines import all_lines

_WORD_BREAK = re.compile(r"[ -]+")
_FEWEST_LETTERS = 4  # with a free cell between them, fewer letters occur anywhere by chance
_MOST_PHRASES = 200  # each one costs a scan of the whole grid


class SpacedPhraseSearch:
    """A search along straight lines that may skip one cell at each space or hyphen of a phrase.

    The skipped cell may be a hole or a filler letter, and is not part of the match. A puzzle whose
    lines wrap is not searched, because a skip would look like a jump to the opposite edge.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._searches_left = 0 if puzzle.wrap else _MOST_PHRASES

    def find(self, phrase: str) -> list[Match]:
        """Return the matches of a phrase. A single word has none."""
        if not (self._searches_left and _WORD_BREAK.search(phrase)):
            return []
        alphabet = self._alphabet
        spelled = (spelling(word, alphabet) for word in _WORD_BREAK.split(phrase))
        words = [for_alphabet(word, alphabet) for word in spelled if word]
        lengths = list(map(len, words))
        # Two adjacent letters are needed to tell the direction.
        if len(words) < 2 or sum(lengths) < _FEWEST_LETTERS or max(lengths) < 2:
            return []
        self._searches_left -= 1
        text, positions = self._lines
        matches: dict[frozenset[Position], Match] = {}  # a palindrome counts once
        for found in re.finditer(".?".join(f"({re.escape(word)})" for word in words), text):
            spans = (found.span(group) for group in range(1, len(words) + 1))
            cells = tuple(position for start, end in spans for position in positions[start:end])
            matches.setdefault(frozenset(cells), Match(phrase, cells))
        return sorted(matches.values(), key=lambda match: match.cells)

    @cached_property
    def _alphabet(self) -> frozenset[str]:
        return self._puzzle.alphabet

    @cached_property
    def _lines(self) -> tuple[str, list[Position]]:
        """All lines of the grid as one text, and the position of each of its characters."""
        rows, columns = self._puzzle.shape
        cell_texts = [spelling(text or "") or " " for row in self._puzzle.grid for text in row]
        characters: list[str] = []
        positions: list[Position] = []
        for line in all_lines(np.ones((rows, columns), bool), self._puzzle.diagonals):
            # A tile of several letters counts as a blank, so that each cell is one character.
            characters += [cell_texts[cell] if len(cell_texts[cell]) == 1 else " " for cell in line]
            positions += [divmod(cell, columns) for cell in line]
            characters.append("\n")
            positions.append(positions[-1])
        return "".join(characters), positions
