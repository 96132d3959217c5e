"""Rows of letters run together that have spaces in them, such as THE CAT SAT above UPON AN OLD."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from .rows import Row, read_row
from .trimming import looks_like_words

_SPACE_BY_WORD = re.compile(r"\w\w +\w|\w +\w\w")
_LETTERS_AND_SPACES = re.compile(r"(?:[^\W\d_]| )+")


def with_spaces_as_holes(lines: Sequence[str]) -> list[str]:
    """Write "." for the spaces inside rows that form a rectangle only if the spaces count."""
    result = list(lines)
    lengths = {len(line.rstrip()) for line in lines if _SPACE_BY_WORD.search(line)}
    rows = [
        read_row(number, line)
        if len(line.rstrip()) in lengths and _LETTERS_AND_SPACES.fullmatch(line)
        else None
        for number, line in enumerate(lines, 1)
    ]
    for extent, group in groupby(rows, lambda row: row and (row.indent, len(row.text))):
        run = _without_title_and_list([row for row in group if row]) if extent else []
        if _has_holes(run) and _stands_apart(run, lines):
            for row in run:
                inner = row.text.strip().replace(" ", ".")
                result[row.number - 1] = " " * row.indent + inner
    return result


def _has_holes(rows: list[Row]) -> bool:
    """Spaces in the same columns of every row only group the letters, as in ABCDE FGHIJ."""
    columns = ("".join(column) for column in zip(*(row.text for row in rows), strict=True))
    if "  " in "".join(" " if column.isspace() else "x" for column in columns).strip():
        return False  # a gutter between the grid and a list beside it
    layouts = [row.layout for row in rows]
    are_cells_spaced = 2 * layouts.count("spaced") >= len(rows)
    return "grouped" in layouts and not are_cells_spaced and len({r.offsets for r in rows}) > 1


def _without_title_and_list(rows: list[Row]) -> list[Row]:
    """Drop phrases that stand above or below rows of random letters, and happen to be as long."""
    if sum(row.layout == "packed" for row in rows) < 3:
        return rows
    start, end = 0, len(rows)
    while start < end and looks_like_words(rows[start]):
        start += 1
    while start < end and looks_like_words(rows[end - 1]):
        end -= 1
    return rows[start:end] if end - start > 1 else rows


def _stands_apart(rows: list[Row], lines: Sequence[str]) -> bool:
    """Return whether the rows are a block of their own, and no part of a title or a list."""
    above = lines[: rows[0].number - 1][-2:]
    below = "".join(lines[rows[-1].number :][:1])
    if not all(map(looks_like_words, rows)) and len(rows) > 3:
        return True
    is_below_title = len(rows) > 2 and not "".join(above[:-1]).strip()
    starts_block = is_below_title or not "".join(above[-1:]).strip()
    return starts_block and (not below.strip() or (len(rows) > 2 and not read_row(0, below)))
