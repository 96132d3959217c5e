"""Check and convert the fields of the JSON that a browser sends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, TypeVar, cast

from ...ocr.options import ReadOptions
from ...solver.errors import UsageError
from ...solver.formats.document import Document
from ...solver.formats.word_list import parse_words, with_list
from ...solver.languages import LANGUAGES, language
from ...solver.limits import check_grid_size
from ...solver.model.frames import Position
from ...solver.model.puzzle import UNSEEN, Mode, Puzzle
from ...solver.tiles import is_tile
from ...solver.wording import name_position

T = TypeVar("T")
Fields = Mapping[str, Any]

_MODES: dict[str, Mode] = {"auto": "auto", "line": "line", "path": "path"}


def puzzle_index(fields: Fields, document: Document) -> int:
    index = field(fields, "puzzle", int)
    if not 0 <= index < len(document.puzzles):
        raise malformed("puzzle")
    return index


def rules_of(fields: Fields) -> dict[str, Any]:
    """Return the chosen rules, as keywords that both Puzzle and ReadOptions take."""
    game = None if fields.get("game") is None else field(fields, "game", str)
    mode = one_of(_MODES, fields, "mode")
    ReadOptions(mode=mode, game=game)  # refuses a game that is unknown, or not of this mode
    ticks = {name: field(fields, name, bool) for name in ("diagonals", "wrap")}
    lang = {} if not fields.get("lang") else {"lang": language(field(fields, "lang", str)).code}
    return {"mode": "path" if game else mode, "game": game, **ticks, **lang}


def known_language(puzzle: Puzzle) -> str | None:
    """Return the puzzle's language, or None if it was typed in one that cannot be read."""
    return next((known.code for known in LANGUAGES if known.code == puzzle.lang), None)


def with_framing(read_options: ReadOptions, fields: Fields) -> ReadOptions:
    """Return `reading` with the crop, corners, size and rotation from the cropping dialog."""
    framing: dict[str, Any] = {name: numbers(fields, name) for name in ("crop", "corners", "size")}
    lang = field(fields, "lang", str) if "lang" in fields else read_options.lang
    return replace(read_options, rotate=fields.get("rotate"), lang=lang, **framing)


def numbers(fields: Fields, name: str) -> tuple[float, ...] | None:
    if fields.get(name) is None:
        return None
    return tuple(cast("list[float]", _items(fields[name], Real, name)))


def positions(change: Fields) -> list[Position]:
    pairs = [_items(pair, int, "cells") for pair in _items(change.get("cells"), object, "cells")]
    if any(len(pair) != 2 for pair in pairs):
        raise malformed("cells")
    return [(row, column) for row, column in pairs]


def typed_puzzle(fields: Fields, read_options: ReadOptions) -> Puzzle:
    """Make a puzzle from the typing dialog, without its trailing empty rows and columns."""
    rows = [_items(row, str, "grid") for row in _items(fields.get("grid"), object, "grid")]
    filled = {
        (r, c): text
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text not in ("", ".")
    }
    if not filled:
        raise UsageError("The grid is empty. Type a letter in each square.")
    is_of_digits = 2 * sum(text.isdigit() for text in filled.values()) > len(filled)
    for position, text in filled.items():
        is_stray = text.isdigit() and not is_of_digits
        if is_stray or not (text == UNSEEN or is_tile(text)):
            raise UsageError(f"{text!r} at {name_position(position)} is not a letter. Retype it.")
    height, width = (1 + max(axis) for axis in zip(*filled, strict=True))
    check_grid_size(height, width)
    grid = [[filled.get((r, c)) for c in range(width)] for r in range(height)]
    puzzle = with_list(Puzzle.from_rows(grid), parse_words(field(fields, "words", str)))
    mode = one_of(_MODES, fields, "mode")
    game = None if mode == "line" else read_options.game
    return replace(read_options, words=None, mode=mode, game=game).applied_to(puzzle)


def field(fields: Fields, name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if not isinstance(value, kind):
        raise malformed(name)
    return value


def malformed(name: str) -> UsageError:
    return UsageError(f'The request has no usable "{name}". Reload the page and try again.')


def one_of(choices: Mapping[str, T], fields: Fields, name: str) -> T:
    if (key := field(fields, name, str)) not in choices:
        raise malformed(name)
    return choices[key]


def _items(value: object, kind: type[T], name: str) -> list[T]:
    items = cast("list[object]", value)
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in items):
        raise malformed(name)
    return cast("list[T]", items)
