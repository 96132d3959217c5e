"""Boards typed on one line, such as PERS/LATG/SINE/TERS, nested lists or a run of letters."""

from __future__ import annotations

import re
from math import isqrt

from .rows import Row, read_row, with_letter_pairs
from .shared_lines import LABEL

_PLAIN_BREAKS = (
    r"[\]})]\s*,?\s*[\[{(]",
    r"\s+/\s+",
    r"\s*(?:/|\\n)\s*",
)  # no list is written with these
_LOOSE_BREAKS = (r"\s*;\s*", r"\s*\|\s*", r"\s*,\s*", r"\s{2,}", r"\s*-\s*", r"\s+")
_LIST_OF_LISTS = re.compile(r"\[\s*(?:\[[ \t]*\r?\n[^\[\]]{1,9000}\]\s*,?\s*){2,}\]")
_NEXT_ARGUMENT = re.compile(r"\]\], ?(?=\w{3,} ?= ?\[)")  # board = [[...]], words = [...]
_SMALLEST = 3  # rows and columns of a board whose rows are not plainly marked


def with_lists_joined(text: str) -> str:
    """Put nested JSON lists on one line, and keep the numbers of the later lines."""

    def joined(lists: re.Match[str]) -> str:
        return "".join(lists.group().split()) + "\n" * lists.group().count("\n")

    return _NEXT_ARGUMENT.sub("]]\n\n", _LIST_OF_LISTS.sub(joined, text, count=1), count=1)


def board_on_line(number: int, line: str) -> tuple[list[Row], bool]:
    """Return the rows if the line could be a board, and whether it cannot be anything else."""
    if label := LABEL.match(line):
        line = line[label.end() :]
    line = line.strip(" \t[]{}(),;/|")
    uneven: list[Row] = []  # an error, unless its slashes turn out to be those of either-or tiles
    for pattern in _PLAIN_BREAKS:
        rows = _rows(number, re.split(pattern, line))
        if len(rows) > 1 and all(row.layout != "grouped" for row in rows):
            if len({row.width for row in rows}) == 1:
                return rows, True
            uneven = uneven or rows
    for pattern in _LOOSE_BREAKS:
        rows = _rows(number, re.split(pattern, line))
        is_even = len(rows) >= _SMALLEST and len({row.form for row in rows}) == 1
        if is_even and rows[0].layout != "grouped" and rows[0].width >= _SMALLEST:
            return rows, False
    square = _as_square(number, line)
    return square or uneven, not square


def column_as_board(rows: list[Row]) -> list[Row]:
    """Fold a column of single cells into a square: a board copied from a web page is one."""
    side = isqrt(len(rows))
    if side <= _SMALLEST or side * side != len(rows) or any(row.width != 1 for row in rows):
        return rows
    cells = tuple(row.cells[0] for row in rows)
    return [
        Row(
            rows[at and at + side - 1].number,
            "",
            "spaced",
            cells[at : at + side],
            tuple(range(side)),
        )
        for at in range(0, len(rows), side)
    ]


def _rows(number: int, texts: list[str]) -> list[Row]:
    rows = [read_row(number, text.strip(" \"'")) for text in texts]
    return with_letter_pairs([row for row in rows if row]) if all(rows) else []


def _as_square(number: int, line: str) -> list[Row]:
    whole = read_row(number, line)
    if whole is None or whole.layout == "grouped" or whole.has_holes or "/" in whole.cells:
        return []
    for row in (whole, whole.with_pairs_joined()):
        side = isqrt(row.width)
        if side >= _SMALLEST and side * side == row.width:
            pieces = (row.cells[at : at + side] for at in range(0, row.width, side))
            return [Row(number, line, "packed", cells, tuple(range(side))) for cells in pieces]
    return []
