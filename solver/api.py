"""The public `solve` function, which accepts a Puzzle, typed text or rows of letters."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from .errors import UsageError
from .formats.typed.parse import parse_typed, with_language
from .formats.word_list import with_list
from .model.puzzle import UNSEEN, Mode, Puzzle
from .model.rules import check_game
from .model.solution import Solution
from .search.dictionary import GivenWords
from .search.solve import solve_puzzle
from .tiles import is_tile

_WHAT_TO_PASS = 'Give one Puzzle, the text of a typed grid, or rows such as ["CAT", "DOG"].'
_FILE_NAME = re.compile(r".*\w\.(?:jpe?g|png|webp|heic|tiff?|pdf|txt|[ct]sv|json)")
_BETWEEN_CELLS = re.compile(r" *[,;|\t] *| +")


def solve(
    puzzle: Puzzle | str | Iterable[Iterable[str | None]],
    *,
    words: Iterable[str] | None = None,
    dictionary: str | os.PathLike[str] | Iterable[str] | None = None,
    mode: Mode | None = None,
    min_length: int | None = None,
    game: str | None = None,
    diagonals: bool | None = None,
    wrap: bool | None = None,
    encoding: str | None = None,
) -> Solution:
    """Find the listed words, or every word of a dictionary, in a puzzle, a typed grid or rows.

    `words` replaces the puzzle's own list. `dictionary`, a language, a word file or the words
    themselves, is used in place of any list. With neither, the dictionary of the puzzle's language
    is used, and the words that seem hidden on purpose are in `likely_words`.
    `min_length` limits dictionary words only. `encoding` is that of a file that is not Unicode.
    """
    puzzle = _as_puzzle(puzzle)
    if words is not None:
        puzzle = with_list(puzzle, words)
    check_game(game or None, mode)
    puzzle = replace(
        puzzle,
        mode="path" if game and mode in (None, "auto") else mode or puzzle.mode,
        game=game or puzzle.game,
        diagonals=puzzle.diagonals if diagonals is None else diagonals,
        wrap=puzzle.wrap if wrap is None else wrap,
    )
    chosen = None if dictionary is None else _as_dictionary(dictionary)
    return solve_puzzle(puzzle, dictionary=chosen, min_length=min_length, encoding=encoding)


def _as_dictionary(given: object) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, os.PathLike):
        return os.fsdecode(cast("os.PathLike[str]", given))
    if not isinstance(given, Iterable):
        raise UsageError(f"{given!r} is no dictionary. Give a language, a word file or the words.")
    return GivenWords.of(cast("Iterable[object]", given))


def _as_puzzle(given: object) -> Puzzle:
    if isinstance(given, Puzzle):
        return given
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _FILE_NAME.fullmatch(given)):
        raise UsageError(
            "That is a file's name. Give `read(path)[0]` for a picture, `load(path)[0]` for a "
            "document, or the text of a typed puzzle."
        )
    if isinstance(given, str):
        return parse_typed(given)
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise UsageError(f"Cannot solve a {type(given).__name__}. {_WHAT_TO_PASS}")
    rows = list(cast("Iterable[object]", given))
    if any(isinstance(row, Puzzle) for row in rows):
        raise UsageError("That is a list of puzzles. Give one at a time, such as `read(path)[0]`.")
    puzzle = Puzzle.from_rows(filter(None, map(_as_row, rows)))
    for text in {cell.text for _, cell in puzzle.placed_cells()} - {UNSEEN}:
        if not is_tile(text):
            raise UsageError(f'{text[:20]!r} is not a letter. Give "." or None for no cell.')
    if not any(puzzle.placed_cells()):
        raise UsageError(f"The rows hold no letters. {_WHAT_TO_PASS}")
    return with_language(puzzle)


def _as_row(row: object) -> Iterable[str | None]:
    if isinstance(row, str):
        parts = _BETWEEN_CELLS.split(row.strip(" \r\n"))
        return parts if len(parts) > 1 else parts[0]
    cells = list(cast("Iterable[object]", row)) if isinstance(row, Iterable) else [row]
    if not all(isinstance(cell, str | None) for cell in cells) or row is None:
        raise UsageError(f"A row holds something that is not a letter. {_WHAT_TO_PASS}")
    return cast("list[str | None]", cells)
