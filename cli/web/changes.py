"""What the browser sends, checked and turned into calls of the editing model."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from ...solver.editing import edits
from ...solver.errors import UsageError
from ...solver.formats.word_list import parse_words
from ...solver.letters import is_tile
from ...solver.limits import MAX_TILE_LETTERS, check_grid_size
from ...solver.model.frames import Position
from ...solver.model.puzzle import Mode, Puzzle
from ...solver.wording import name_position

T = TypeVar("T")
Fields = Mapping[str, Any]

_DELETE = {"row": edits.delete_row, "column": edits.delete_column}
_INSERT = {"row": edits.insert_row, "column": edits.insert_column}
_MODES: dict[str, Mode] = {"auto": "auto", "line": "line", "path": "path"}


def apply_change(puzzle: Puzzle, change: Fields) -> Puzzle:
    def text(name: str) -> str:
        return field(change, name, str)

    match text("do"):
        case "set":
            letters = None if change.get("text") is None else text("text")
            for position in positions(change):
                puzzle = edits.set_cell(puzzle, position, letters)
            return puzzle
        case "add":
            return edits.add_words(puzzle, text("word"))
        case "remove":
            return edits.remove_word(puzzle, text("word"))
        case "fix":
            return edits.fix_word(puzzle, text("word"), text("text"))
        case "delete":
            return _one_of(_DELETE, change, "axis")(puzzle, field(change, "index", int))
        case "insert":
            insert = _one_of(_INSERT, change, "axis")
            return insert(puzzle, field(change, "index", int), text("letters"))
        case _:
            raise malformed("do")


def positions(change: Fields) -> list[Position]:
    pairs = [_items(pair, int, "cells") for pair in _items(change.get("cells"), object, "cells")]
    if any(len(pair) != 2 for pair in pairs):
        raise malformed("cells")
    return [(row, column) for row, column in pairs]


def typed_puzzle(fields: Fields) -> Puzzle:
    """From the squares of the typing dialog, less the empty rows and columns at its far edges."""
    rows = [_items(row, str, "grid") for row in _items(fields.get("grid"), object, "grid")]
    filled = {
        (r, c): text
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text not in ("", ".")
    }
    if not filled:
        raise UsageError("The grid is empty. Type a letter in each square.")
    for position, text in filled.items():
        if not is_tile(text, MAX_TILE_LETTERS):
            raise UsageError(f"{text!r} at {name_position(position)} is not a letter. Retype it.")
    height, width = (1 + max(axis) for axis in zip(*filled, strict=True))
    check_grid_size(height, width)
    grid = [[filled.get((r, c)) for c in range(width)] for r in range(height)]
    puzzle = Puzzle.from_rows(grid, parse_words(field(fields, "words", str)))
    return replace(puzzle, mode=_one_of(_MODES, fields, "mode"))


def crop_of(fields: Fields) -> tuple[float, float, float, float] | None:
    if fields.get("crop") is None:
        return None
    numbers = _items(fields["crop"], int, "crop")
    if len(numbers) != 4 or min(numbers[2:]) <= 0:
        raise malformed("crop")
    return numbers[0], numbers[1], numbers[2], numbers[3]


def field(fields: Fields, name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if not isinstance(value, kind):
        raise malformed(name)
    return value


def malformed(name: str) -> UsageError:
    return UsageError(f'The request has no usable "{name}". Reload the page and try again.')


def _one_of(choices: Mapping[str, T], fields: Fields, name: str) -> T:
    if (key := field(fields, name, str)) not in choices:
        raise malformed(name)
    return choices[key]


def _items(value: object, kind: type[T], name: str) -> list[T]:
    items = cast("list[object]", value)
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in items):
        raise malformed(name)
    return cast("list[T]", items)
