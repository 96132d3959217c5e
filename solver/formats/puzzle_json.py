"""One puzzle of a document, to and from JSON values. See docs/reference/document.md."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, get_args

from ..letters import upper
from ..limits import MAX_TILE_LETTERS, check_grid_size
from ..model.frames import Frame, frames_from_centers
from ..model.puzzle import UNSEEN, Cell, Mode, Origin, PrintedEntry, Puzzle, Repair
from ..model.rules import GAMES
from ..model.solution import Solution
from ..model.words import tidy_words
from ..search.solve import choose_mode
from ..tiles import is_tile
from .concerns_json import concerns_from_json, concerns_to_json
from .findings_json import finding_to_json
from .json_fields import (
    DamageError,
    Json,
    expect,
    expect_list,
    expect_number,
    expect_object,
    expect_pair,
    expect_point,
    expect_position,
    expect_strings,
    expect_whole_number,
)
from .migration import migrate_puzzle

_MAX_ESTIMATED_FRAMES = 100  # cells with no place on the picture, for which one is estimated
_TYPED_CELL = Cell("A")


def solution_to_json(solution: Solution) -> Json:
    puzzle = solution.puzzle
    centers = [[c.frame.center if c and c.frame else None for c in row] for row in puzzle.cells]
    findings = [finding_to_json(finding) for finding in solution.findings or ()]
    proofing = {"findings": findings, "unchecked": solution.unchecked}
    return {
        "page": puzzle.page,
        "title": puzzle.title,
        "status": solution.status,
        "mode": solution.mode,
        "diagonals": solution.rules.diagonals,
        "wrap": puzzle.wrap,
        "game": puzzle.game,
        "grid": puzzle.grid,
        "centers": centers if any(map(any, centers)) else None,
        "page_size": puzzle.page_size,
        "uncertain": puzzle.uncertain,
        "words": solution.words,
        "uncertain_words": solution.uncertain_words,
        "matches": [{"word": match.word, "cells": match.cells} for match in solution.matches],
        "likely_words": solution.likely_words,
        "spanning_word": solution.spanning and solution.spanning.word,
        "unlisted_words": solution.unlisted_words,
        "missing": solution.missing,
        "leftover": solution.leftover,
        "message": solution.message,
        "score": solution.score,
        "near_misses": [
            {"word": miss.word, "found": miss.found.word, "cells": miss.found.cells}
            for miss in solution.near_misses
        ],
        "unused_words": puzzle.words if solution.dictionary else [],
        "auto_mode": puzzle.mode == "auto",
        "auto_diagonals": puzzle.diagonals != solution.rules.diagonals,
        "listed_twice": puzzle.listed_twice,
        "lang": puzzle.lang,
        "guessed_lang": puzzle.guessed_lang,
        "confirmed": puzzle.confirmed,
        "repairs": [
            {"word": r.word, "before": r.before, "after": r.after, "cell": r.position}
            for r in puzzle.repairs
        ],
        "concerns": concerns_to_json(solution.concerns),
        "warnings": solution.concerns,
        "entries": [{"word": entry.word, "corners": entry.corners} for entry in puzzle.entries],
        **({} if solution.findings is None else proofing),
        "cells": _details_to_json(puzzle),
    }


def _details_to_json(puzzle: Puzzle) -> list[list[Json | None]]:
    return [[_cell_to_json(cell) if cell else None for cell in row] for row in puzzle.cells]


def _cell_to_json(cell: Cell) -> Json:
    """Return the fields that differ from a typed cell's defaults, to keep the document small."""
    details: Json = {"text": cell.text}
    for name in ("origin", "confidence", "alternatives", "look"):
        if getattr(cell, name) != getattr(_TYPED_CELL, name):
            details[name] = getattr(cell, name)
    if cell.frame:
        details |= {"across": cell.frame.across, "down": cell.frame.down}
    return details


def puzzle_from_json(value: object, has_dictionary: bool) -> Puzzle:
    """Load a puzzle without its results. Those are recomputed, so that hand edits take effect."""
    data = migrate_puzzle(expect_object(value, "a puzzle"))
    words = expect_strings(data, "words") or expect_strings(data, "unused_words")
    puzzle = Puzzle(
        cells=_cells(data),
        words=tidy_words(words),
        page=expect_whole_number(data.get("page", 1), "page", least=1),
        lang=expect(data.get("lang", "en"), str, "lang"),
        guessed_lang=expect(data.get("guessed_lang") or "", str, "guessed_lang") or None,
        confirmed=expect(data.get("confirmed", False), bool, "confirmed"),
        warnings=concerns_from_json(data),
        uncertain_words=tuple(expect_strings(data, "uncertain_words")),
        entries=tuple(map(_entry, expect_list(data.get("entries", []), "entries"))),
        title=expect(data.get("title", ""), str, "title"),
        diagonals=expect(data.get("diagonals", True), bool, "diagonals")
        or data.get("auto_diagonals") is True,
        listed_twice=tuple(expect_strings(data, "listed_twice")),
        wrap=expect(data.get("wrap", False), bool, "wrap"),
        game=_game(data.get("game")),
        page_size=_page_size(data.get("page_size")),
    )
    puzzle = _with_all_frames(puzzle)
    repairs = tuple(map(_repair, expect_list(data.get("repairs", []), "repairs")))
    repairs = tuple(r for r in repairs if r.position is None or _repair_still_applies(puzzle, r))
    mode = data.get("mode", "auto")
    if mode not in get_args(Mode):
        raise DamageError('mode should be "line" or "path"')
    has_list = bool(puzzle.words) and not has_dictionary
    if data.get("auto_mode") is True and mode == choose_mode(puzzle, has_list):
        mode = "auto"
    return replace(puzzle, repairs=repairs, mode=mode)


def _cells(data: Json) -> tuple[tuple[Cell | None, ...], ...]:
    texts = _grid(data.get("grid"))
    rows, columns = len(texts), len(texts[0])
    # Details of another shape are stale: someone added or removed a row by hand.
    details = _table(data, "cells", rows, columns)
    centers = [
        [None if center is None else expect_point(center, "centers") for center in row]
        for row in _table(data, "centers", rows, columns)
    ]
    frames = frames_from_centers(centers)
    uncertain = {
        expect_position(p, "uncertain") for p in expect_list(data.get("uncertain", []), "uncertain")
    }
    return tuple(
        tuple(
            _cell(text, details[r][c], frames[r][c], (r, c) in uncertain or text == UNSEEN)
            if text
            else None
            for c, text in enumerate(row)
        )
        for r, row in enumerate(texts)
    )


def _grid(value: object) -> list[list[str | None]]:
    rows = [expect_list(row, "each row of grid") for row in expect_list(value, "grid")]
    check_grid_size(len(rows), max(map(len, rows), default=0))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise DamageError(f"row {number} of grid has {len(row)} cells, not {len(rows[0])}")
        for text in row:
            # Upper case may double a letter: ß gives SS.
            if text not in (None, UNSEEN) and not is_tile(
                expect(text, str, "grid"), 2 * MAX_TILE_LETTERS
            ):
                raise DamageError(f"row {number} of grid has {text[:20]!r}, which is not a letter")
    if not any(map(any, rows)):
        raise DamageError("grid has no letters")
    return [[text and upper(text) for text in row] for row in rows]


def _table(data: Json, name: str, rows: int, columns: int) -> list[list[Any]]:
    """Return a field that is laid out as the grid, or a table of None if its shape differs."""
    table = [
        expect_list(row, f"each row of {name}") for row in expect_list(data.get(name) or [], name)
    ]
    if [len(row) for row in table] == [columns] * rows:
        return table
    return [[None] * columns for _ in range(rows)]


def _cell(text: str, value: object, frame: Frame | None, uncertain: bool) -> Cell:
    details = {} if value is None else expect_object(value, "each of cells")
    if frame and "across" in details:
        steps = expect_point(details["across"], "across"), expect_point(details.get("down"), "down")
        frame = Frame(frame.center, *steps)
    origin = details.get("origin", "typed")
    if origin not in get_args(Origin):
        raise DamageError("a cell's origin is unknown")
    look = details.get("look")
    cell = Cell(
        text,
        frame,
        origin,
        expect_number(details.get("confidence", 1.0), "confidence"),
        uncertain,
        tuple(map(_reading, expect_list(details.get("alternatives", []), "alternatives"))),
        None if look is None else expect(look, int, "look"),
    )
    if details.get("text", text) != text:  # changed by hand
        others = tuple(reading for reading in cell.alternatives if reading[0] != text)
        return Cell(text, frame, "person", alternatives=others, look=cell.look)
    return cell


def _reading(value: object) -> tuple[str, float]:
    text, confidence = expect_pair(value, "alternatives")
    return expect(text, str, "alternatives"), expect_number(confidence, "alternatives")


def _repair(value: object) -> Repair:
    data = expect_object(value, "each of repairs")
    word, before, after = (expect(data.get(k), str, "repairs") for k in ("word", "before", "after"))
    cell = data.get("cell")
    return Repair(word, before, after, None if cell is None else expect_position(cell, "repairs"))


def _repair_still_applies(puzzle: Puzzle, repair: Repair) -> bool:
    """Return whether the repaired cell still exists, and no person has overruled it."""
    row, column = repair.position or (0, 0)
    rows, columns = puzzle.shape
    cell = puzzle.cells[row][column] if row < rows and column < columns else None
    return cell is not None and cell.origin != "person"


def _with_all_frames(puzzle: Puzzle) -> Puzzle:
    """Place the few cells that lack a frame, as when a person fills a hole in a document."""
    unplaced = [(at, cell) for at, cell in puzzle.placed_cells() if cell.frame is None]
    if not 0 < len(unplaced) <= _MAX_ESTIMATED_FRAMES:
        return puzzle
    cells = [list(row) for row in puzzle.cells]
    for (row, column), cell in unplaced:
        cells[row][column] = replace(cell, frame=puzzle.frame_at(row, column))
    return replace(puzzle, cells=tuple(map(tuple, cells)))


def _game(value: object) -> str | None:
    if value is None or expect(value, str, "game") in GAMES:
        return None if value is None else str(value)
    raise DamageError(f"game should be null or one of {', '.join(GAMES)}")


def _page_size(value: object) -> tuple[float, float] | None:
    if value is None:
        return None
    size = expect_point(value, "page_size")
    if min(size) <= 0:
        raise DamageError("page_size should be a width and a height above 0")
    return size


def _entry(value: object) -> PrintedEntry:
    data = expect_object(value, "each of entries")
    corners = tuple(expect_point(p, "entries") for p in expect_list(data.get("corners"), "entries"))
    if len(corners) != 4:
        raise DamageError("each of entries should have four corners")
    return PrintedEntry(expect(data.get("word"), str, "entries"), corners)
