"""What the browser sends, checked and turned into calls of the editing model."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, TypeVar, cast

from ...ocr.options import ReadOptions
from ...solver.editing import edits
from ...solver.errors import GlyphPhotoError, UsageError
from ...solver.formats.document import Document
from ...solver.formats.typed.parse import parse_typed
from ...solver.formats.word_list import parse_words, with_list
from ...solver.languages import language
from ...solver.letters import is_tile
from ...solver.limits import MAX_TILE_LETTERS, check_grid_size
from ...solver.model.frames import Position
from ...solver.model.puzzle import UNSEEN, Mode, Puzzle
from ...solver.model.solution import Solution
from ...solver.search.solve import solve_puzzle
from ...solver.wording import counted, name_position

T = TypeVar("T")
Fields = Mapping[str, Any]

_DELETE = {"row": edits.delete_row, "column": edits.delete_column}
_INSERT = {"row": edits.insert_row, "column": edits.insert_column}
_MODES: dict[str, Mode] = {"auto": "auto", "line": "line", "path": "path"}


def apply_change(solution: Solution, change: Fields) -> Puzzle:
    puzzle = solution.puzzle

    def text(name: str) -> str:
        return field(change, name, str)

    match text("do"):
        case "set":
            letters = None if change.get("text") is None else text("text")
            for position in positions(change):
                puzzle = edits.set_cell(puzzle, position, letters)
            return puzzle
        case "confirm":
            if len(cells := positions(change)) != 1 or cells[0] not in dict(puzzle.placed_cells()):
                raise malformed("cells")
            return edits.confirm_cell(solution, cells[0])
        case "keep":
            return edits.confirm_word(puzzle, text("word"))
        case "settle":
            return edits.confirm_all(puzzle)
        case "rules":
            return replace(puzzle, **rules_of(change))
        case "list":
            listed = edits.replace_words(puzzle, [*puzzle.words, *_pasted(puzzle, text("text"))])
            return replace(listed, uncertain_words=puzzle.uncertain_words, warnings=puzzle.warnings)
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


def notice(before: Puzzle, after: Puzzle, change: Fields) -> str | None:
    """What to say, beside Undo, of a change that takes something away or is not seen at once."""
    match change["do"]:
        case "remove":
            return f"Removed {', '.join(w for w in before.words if w not in after.words)}."
        case "delete":
            return f"Deleted {change['axis']} {change['index'] + 1}."
        case "set" if len(list(after.placed_cells())) < len(list(before.placed_cells())):
            return f"Removed the cell at {name_position(positions(change)[0])}."
        case "settle":
            return "Marked as correct." + " Hidden cells still need a letter." * bool(
                after.uncertain
            )
        case "add" | "list" if not before.words:
            return f"{added(before, after)} The list takes the place of the dictionary."
        case "list":
            return added(before, after)
        case _:
            return None


def added(before: Puzzle, after: Puzzle) -> str:
    new = len(set(after.words) - set(before.words))
    return f"Added {counted(new, 'word')}." if new else "Those words are all on the list already."


def with_printed_list(puzzle: Puzzle, words: tuple[str, ...]) -> Puzzle:
    """With words that were read from another picture. One that the grid lacks may be misread."""
    listed = edits.replace_words(puzzle, [*puzzle.words, *words])
    doubtful = [word for word in puzzle.uncertain_words if word not in words]
    doubtful += [word for word in solve_puzzle(listed).missing if word not in puzzle.words]
    return replace(listed, uncertain_words=tuple(doubtful))


def is_list_for(solution: Solution, text: str) -> bool:
    """Whether pasted text is surely words for this puzzle: it is no grid, or they are in this."""
    if text.lstrip().startswith("{"):
        return False
    try:
        parse_typed(text)
    except GlyphPhotoError:
        return True
    words = [word for word in _pasted(solution.puzzle, text) if len(word) > 2]
    tried = solution.pinned_puzzle.with_words(words)
    return bool(words) and 2 * len(solve_puzzle(tried).found) > len(words)


def _pasted(puzzle: Puzzle, text: str) -> tuple[str, ...]:
    return with_list(puzzle, parse_words(text)).words


def puzzle_index(fields: Fields, document: Document) -> int:
    index = field(fields, "puzzle", int)
    if not 0 <= index < len(document.puzzles):
        raise malformed("puzzle")
    return index


def rules_of(fields: Fields) -> dict[str, Any]:
    """As both a Puzzle and ReadOptions name them."""
    game = None if fields.get("game") is None else field(fields, "game", str)
    mode = _one_of(_MODES, fields, "mode")
    ReadOptions(mode=mode, game=game)  # refuses a game that is unknown, or not of this mode
    ticks = {name: field(fields, name, bool) for name in ("diagonals", "wrap")}
    lang = language(field(fields, "lang", str)).code
    return {"lang": lang, "mode": "path" if game else mode, "game": game, **ticks}


def with_framing(reading: ReadOptions, fields: Fields) -> ReadOptions:
    """With what the cropping dialog asks for, which ReadOptions checks."""
    framing: dict[str, Any] = {name: numbers(fields, name) for name in ("crop", "corners", "size")}
    lang = field(fields, "lang", str) if "lang" in fields else reading.lang
    return replace(reading, rotate=fields.get("rotate"), lang=lang, **framing)


def numbers(fields: Fields, name: str) -> tuple[float, ...] | None:
    if fields.get(name) is None:
        return None
    return tuple(cast("list[float]", _items(fields[name], Real, name)))


def positions(change: Fields) -> list[Position]:
    pairs = [_items(pair, int, "cells") for pair in _items(change.get("cells"), object, "cells")]
    if any(len(pair) != 2 for pair in pairs):
        raise malformed("cells")
    return [(row, column) for row, column in pairs]


def typed_puzzle(fields: Fields, reading: ReadOptions) -> Puzzle:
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
    is_of_digits = 2 * sum(text.isdigit() for text in filled.values()) > len(filled)
    for position, text in filled.items():
        is_stray = text.isdigit() and not is_of_digits
        if is_stray or not (text == UNSEEN or is_tile(text, MAX_TILE_LETTERS)):
            raise UsageError(f"{text!r} at {name_position(position)} is not a letter. Retype it.")
    height, width = (1 + max(axis) for axis in zip(*filled, strict=True))
    check_grid_size(height, width)
    grid = [[filled.get((r, c)) for c in range(width)] for r in range(height)]
    puzzle = with_list(Puzzle.from_rows(grid), parse_words(field(fields, "words", str)))
    mode = _one_of(_MODES, fields, "mode")
    game = None if mode == "line" else reading.game
    return replace(reading, words=None, mode=mode, game=game).applied_to(puzzle)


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
