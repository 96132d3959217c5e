"""Placing the cells of typed rows in columns, or raising an error that names the line."""

from __future__ import annotations

from itertools import pairwise

from ...errors import InputError
from ...limits import MAX_SIDE, check_grid_size
from ...model.puzzle import Puzzle
from ...tiles import TILE_EXAMPLES
from .rows import HOLES, Row, commonest

Cells = list[list[str | None]]

_BULLETS = frozenset("-*•")


def place_cells(rows: list[Row]) -> Cells:
    """Return a rectangle of cell texts, with None for each hole."""
    check_grid_size(len(rows), max(row.width for row in rows))
    for row in rows:
        if invalid := next(iter(row.invalid_cells), None):
            raise not_a_letter(row, invalid)
    if not any(row.letter_count for row in rows):
        raise InputError(f"The grid at line {rows[0].number} has no letters. Type some into it.")
    _check_no_row_too_long(rows)
    cells = _in_columns(rows)
    is_bulleted = all(row.cells[0] in _BULLETS and row.indent == rows[0].indent for row in rows)
    return [line[1:] for line in cells] if is_bulleted else cells


def approximate_puzzle(rows: list[Row]) -> Puzzle:
    """Return a puzzle to look words up in, even if its rows are faulty."""
    try:
        return Puzzle.from_rows(place_cells(rows))
    except InputError:
        width = min(MAX_SIDE, max(row.width for row in rows))
        padded = ([*row.cells, *[""] * width][:width] for row in rows[:MAX_SIDE])
        return Puzzle.from_rows(
            [cell[:1] if cell[:1].isalnum() else None for cell in cells] for cells in padded
        )


def not_a_letter(row: Row, cell: str) -> InputError:
    return InputError(
        f"Line {row.number} has {cell[:20]!r}, which is not a letter or a tile such as "
        f'{TILE_EXAMPLES}. Correct it, or write "?" for an unknown letter or "." for no cell.'
    )


def _in_columns(rows: list[Row]) -> Cells:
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
    """Return the column of each cell of each row."""
    if _is_placed_by_spaces(rows):
        return _columns_by_position(rows)
    _check_lengths(rows)
    return [list(range(len(row.cells))) for row in rows]


def _is_placed_by_spaces(rows: list[Row]) -> bool:
    """Return whether spaces on the line, and not the order of cells, give the columns."""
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
    phase = commonest(offset % pitch for row in rows for offset in row.offsets)
    for row in rows:
        if any(offset % pitch != phase for offset in row.offsets):
            raise InputError(
                f"The letters of line {row.number} do not line up with the other rows. "
                'Line them up, or write "." for each place with no cell.'
            )
    return [[offset // pitch for offset in row.offsets] for row in rows]


def _usual_width(rows: list[Row]) -> int:
    widths = [row.width for row in rows]
    return max(set(widths), key=lambda width: (widths.count(width), width))


def _check_no_row_too_long(rows: list[Row]) -> None:
    """Refuse a row that a sign makes too long: the sign is then punctuation, and not a hole."""
    usual = _usual_width(rows)
    full = [row for row in rows if row.width == usual and not row.has_holes]
    too_long = [row for row in rows if row.width > usual and row.has_holes]
    if too_long and len(full) > 1 and 2 * len(full) >= len(rows):
        raise InputError(
            f"Line {too_long[0].number} is longer than the other rows, which have {usual} letters. "
            'Remove what is not a cell, or put spaces between the tiles, as in "D O P -ING".'
        )


def _check_lengths(rows: list[Row]) -> None:
    """Refuse rows of unequal length, unless dots or empty fields make them a shape."""
    widths, usual = [row.width for row in rows], _usual_width(rows)
    odd = [row for row in rows if row.width != usual and not row.has_holes]
    # Empty fields at the end of a row are holes, when they make it as long as the others.
    odd = [row for row in odd if not row.width < usual <= len(row.cells)]
    is_lone_short_row = widths.count(usual) == len(rows) - 1 > 1 and usual == max(widths)
    if odd and (is_lone_short_row or not any(row.has_holes for row in rows)):
        if odd[0].number == rows[-1].number == rows[0].number:
            raise InputError(
                f"The rows on line {odd[0].number} differ in length: {odd[0].letters[:20]} has "
                f"{odd[0].width} letters where others have {usual}. Correct it."
            )
        advice = " If it is a title, put a blank line after it." if odd[0] is rows[0] else ""
        raise InputError(
            f"Line {odd[0].number} has {odd[0].width} letters where other rows have {usual}. "
            f'Correct it, or write "." for each place with no cell.{advice}'
        )
