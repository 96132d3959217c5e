"""Typed puzzles: a title, a grid and a list, as people write them."""

from __future__ import annotations

import re
from itertools import pairwise
from statistics import mode

from ...errors import InputError
from ...files import code_page_for, decode_text
from ...languages import AUTO
from ...letters import is_tile
from ...limits import MAX_SIDE, MAX_TILE_LETTERS, check_grid_size, grid_too_large
from ...model.puzzle import Puzzle
from ..word_list import parse_words
from .blocks import find_grid
from .rows import HOLES, Row

# The title and the grid must lie within so much of the text.
_MOST_LINES = 4 * MAX_SIDE
_MOST_CHARACTERS = 6 * MAX_SIDE**2
_ONE_LINE_BOARD = re.compile(r"\s*[^/\r\n]{1,80}(?:/[^/\r\n]{1,80}){1,20}")  # STR/EAE/DLP


def parse_typed(text: str | bytes, lang: str = AUTO) -> Puzzle:
    """The first block of rows that belong together, and the words that follow it."""
    if isinstance(text, bytes):
        text = decode_text(text, code_page=code_page_for(None, lang))
    if _ONE_LINE_BOARD.fullmatch(text[:2000].rstrip()):
        text = re.sub(r" ?/ ?", "\n", text)
    head = text[:_MOST_CHARACTERS].splitlines(keepends=True)[:_MOST_LINES]
    rows = find_grid([line.splitlines()[0] for line in head])
    rest = text[sum(map(len, head[: rows[-1].number])) :]
    if rest and rows[-1].number == len(head):
        raise grid_too_large()
    _check_letters(rows)
    return Puzzle.from_rows(_place_cells(rows), parse_words(rest))


def _check_letters(rows: list[Row]) -> None:
    check_grid_size(len(rows), max(row.width for row in rows))
    has_digits = sum(cell.isdigit() for row in rows for cell in row.cells) > 2
    for row in rows:
        for cell in row.cells:
            is_cell = is_tile(cell, MAX_TILE_LETTERS) and (has_digits or not cell.isdigit())
            if cell and cell not in HOLES and not is_cell:
                raise InputError(
                    f"Line {row.number} has {cell[:20]!r}, which is not a letter or a tile such as "
                    'QU. Correct it, or write "." for no cell.'
                )
    if not any(cell and cell not in HOLES for row in rows for cell in row.cells):
        raise InputError(f"The grid at line {rows[0].number} has no letters. Type some into it.")


def _place_cells(rows: list[Row]) -> list[list[str | None]]:
    placed = [
        {column: cell for column, cell in zip(columns, row.cells, strict=True) if cell}
        for row, columns in zip(rows, _columns(rows), strict=True)
    ]
    # Empty fields round the edge are a spreadsheet's padding.
    used = [column for cells in placed for column in cells]
    span = range(min(used), max(used) + 1)
    check_grid_size(len(rows), len(span))
    return [[None if cells.get(c) in HOLES else cells.get(c) for c in span] for cells in placed]


def _columns(rows: list[Row]) -> list[list[int]]:
    """The column of each cell of each row."""
    if _is_placed_by_spaces(rows):
        return _columns_by_position(rows)
    _check_lengths(rows)
    return [list(range(len(row.cells))) for row in rows]


def _is_placed_by_spaces(rows: list[Row]) -> bool:
    if any(row.layout == "delimited" for row in rows):
        return False
    if len({row.width for row in rows}) > 1:
        gaps = {b - a for row in rows for a, b in pairwise(row.offsets) if not row.has_tiles}
        return len({row.indent for row in rows}) > 1 or max(gaps, default=1) >= 2 * min(
            gaps, default=1
        )
    # Rows of one length are a rectangle with stray spaces, unless they slant steadily.
    slant = {b.indent - a.indent for a, b in pairwise(rows)}
    return len(rows) > 2 and len(slant) == 1 and slant != {0} and slant.pop() % _pitch(rows) == 0


def _pitch(rows: list[Row]) -> int:
    return min((b - a for row in rows for a, b in pairwise(row.offsets)), default=1)


def _columns_by_position(rows: list[Row]) -> list[list[int]]:
    pitch = _pitch(rows)
    phase = mode(offset % pitch for row in rows for offset in row.offsets)
    for row in rows:
        if any(offset % pitch != phase for offset in row.offsets):
            raise InputError(
                f"The letters of line {row.number} do not line up with the other rows. "
                'Line them up, or write "." for each place with no cell.'
            )
    return [[offset // pitch for offset in row.offsets] for row in rows]


def _check_lengths(rows: list[Row]) -> None:
    """Unequal rows must be a shape: one with dots or empty fields to place its cells."""
    widths = [row.width for row in rows]
    usual = max(set(widths), key=lambda width: (widths.count(width), width))
    odd = [row for row in rows if row.width != usual and not row.has_holes]
    # Empty fields at the end of a row are holes, when they make it as long as the others.
    odd = [row for row in odd if not row.width < usual <= len(row.cells)]
    is_lone_short_row = widths.count(usual) == len(rows) - 1 > 1 and usual == max(widths)
    if odd and (is_lone_short_row or not any(row.has_holes for row in rows)):
        advice = " If it is a title, put a blank line after it." if odd[0] is rows[0] else ""
        raise InputError(
            f"Line {odd[0].number} has {odd[0].width} letters where other rows have {usual}. "
            f'Correct it, or write "." for each place with no cell.{advice}'
        )
