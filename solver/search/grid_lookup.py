"""A quick test of whether a grid holds some text, used to tell listed words from remarks."""

from __future__ import annotations

import re
from functools import cached_property

from ..errors import InputError
from ..letters import for_alphabet, spelled_out, spelling
from ..model.puzzle import SMALL_BOARD, UNSEEN, Puzzle
from ..tiles import is_special_tile
from .listed import find_words
from .phrases import SpacedPhraseSearch

_MOST_PATHS = 200  # texts sought along paths, at some 2 ms each
_LONGEST_PATH = 25  # letters: proving that a longer text is no path can be slow


class GridLookup:
    """Call it with a text to look for that along lines and, on a small board, along paths."""

    def __init__(self, puzzle: Puzzle, *, paths: bool = True) -> None:
        self._puzzle, self.alphabet = puzzle, puzzle.alphabet
        is_small = sum(len(row) for row in puzzle.cells) <= SMALL_BOARD
        self._paths_left = _MOST_PATHS if paths and (is_small or puzzle.mode == "path") else 0
        texts = {cell.text for _, cell in puzzle.placed_cells()}
        self._has_special_tiles = any(map(is_special_tile, texts))
        self._known: dict[str, bool] = {}
        self._phrases = SpacedPhraseSearch(puzzle)

    @cached_property
    def _lines(self) -> str:
        """Every row, column and diagonal, both ways, with spaces between."""
        texts = [text for row in self._puzzle.grid for text in (*row, None)]
        spelled = {text: (spelling(text) or UNSEEN) if text else " " for text in set(texts)}
        flat, width = [spelled[text] for text in texts], self._puzzle.shape[1] + 1
        strides = (1, width - 1, width, width + 1)
        lines = [flat[start::stride] for stride in strides for start in range(stride)]
        return " ".join("".join(way) for line in lines for way in (line, line[::-1]))

    def __call__(self, text: str) -> bool:
        spelled = spelling(text, self.alphabet)
        if spelled not in self._known:
            self._known[spelled] = len(spelled) > 1 and (
                self._in_a_line(for_alphabet(spelled, self.alphabet))
                or self._in_a_line(spelled_out(spelled, self.alphabet))
                or self._along_a_path(spelled)
            )
        return self._known[spelled] or bool(self._phrases.find(text))

    def _in_a_line(self, key: str) -> bool:
        if self._has_special_tiles:
            return bool(find_words(self._puzzle, "line", [key]))
        if key in self._lines or UNSEEN not in self._lines:
            return key in self._lines
        places = re.findall("".join(f"[{letter}{UNSEEN}]" for letter in key), self._lines)
        return any(2 * place.count(UNSEEN) < len(key) for place in places)

    def _along_a_path(self, spelled: str) -> bool:
        if not self._paths_left or len(spelled) > _LONGEST_PATH:
            return False
        self._paths_left -= 1
        try:
            return bool(find_words(self._puzzle, "path", [spelled]))
        except InputError:
            self._paths_left = 0
            return False
