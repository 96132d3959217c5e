"""Removing a title or listed words that touch a typed grid, with no blank line between."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from ...letters import fold, upper
from ...search.dictionary import english_with_names
from ...search.grid_lookup import GridLookup
from ...search.planted.message import reads_as_words
from ..list_text.entries import split_entries
from .columns import approximate_puzzle
from .rows import Row, commonest

_ROWS_COMPARED = 7  # with a line that may be their title
_LONGEST_TITLE = 40  # letters
SHORTEST_UNLIKELY_WORD = 7  # letters: a random row this long is hardly ever a word
PLAIN_RECTANGLE = 4  # rows and columns: at this size, one odd line is no part of a shape


def without_adjoining_list(rows: list[Row]) -> list[Row]:
    """Drop the lines above and below a rectangle if it holds most of their words."""
    runs = [list(run) for _, run in groupby(rows, key=lambda row: row.form)]
    core = max(runs, key=lambda run: (run[0].layout != "grouped") * len(run) * run[0].width)
    outside = [row for run in runs if run is not core for row in run]
    if len(core) < 3 or not outside or any(row.has_holes for row in core):
        return rows
    in_grid = GridLookup(approximate_puzzle(core))
    is_list = 2 * sum(_has_word_of(in_grid, row) for row in outside) > len(outside)
    return core if is_list else rows


def _has_word_of(in_grid: GridLookup, line: Row) -> bool:
    return any(in_grid(text) for text in (line.letters, *split_entries(line.text)) if len(text) > 2)


def without_title_of_square(rows: list[Row], lines: Sequence[str]) -> list[Row]:
    """Drop a long word that stands on top of a square, unless the list names it too."""
    top = rows[0]
    is_on_square = len(rows) == top.width + 1 and len({row.form for row in rows}) == 1
    if not is_on_square or top.width < SHORTEST_UNLIKELY_WORD or not is_word(top):
        return rows
    is_listed = sum(fold(top.letters) in fold(line) for line in lines) > 1
    return rows if is_listed else rows[1:]


def without_title(rows: list[Row]) -> list[Row]:
    while len(rows) > 1 and _is_title(rows[0], rows[1 : 1 + _ROWS_COMPARED]):
        rows = rows[1:]
    return rows


def _is_title(line: Row, rows: list[Row]) -> bool:
    """Return whether a line right above these rows is their title, and not one of them."""
    width, case = commonest(row.width for row in rows), commonest(row.case for row in rows)
    is_shape = any(row.has_holes or row.indent != rows[0].indent for row in rows)
    is_placed = line.has_holes or line.indent > min(row.indent for row in rows)
    is_run_together = line.width > 1 and not (line.is_separated or line.has_holes)
    if is_run_together and 2 * sum(row.is_separated for row in rows) > len(rows):
        return True
    if _is_border(line, rows[0]):
        return True
    if line.layout == "grouped":
        fits = line.offsets == rows[0].offsets or (is_shape and is_placed)
        return not (fits and line.case == case != "mixed")
    if line.width == 1 or line.has_holes:
        return False
    if _differs_from_rectangle(line, rows):
        return True
    if line.layout == "packed" and line.case != case:
        is_heading = line.case == "mixed" and all(row.case == "upper" for row in rows[:3])
        return line.width != width or is_shape or is_heading or is_word(line)
    if is_shape or is_placed:
        return False
    if line.indent < rows[0].indent and rows[0].offsets[-1] < line.offsets[-1]:
        return is_word(line)  # or else it is the top of a T
    if len(rows) == 1 or rows[0].width != rows[1].width:
        return is_word(line) and abs(line.width - rows[0].width) > 2
    return _cannot_be_row(line, width)


def _is_border(line: Row, row: Row) -> bool:
    """Return whether the line is a border, such as #######, along rows that are spaced."""
    return (
        not line.letter_count
        and line.layout == "packed"
        and row.layout != "packed"
        and line.width > 3
    )


def _differs_from_rectangle(line: Row, rows: list[Row]) -> bool:
    """Return whether a line above even rows is too unlike them to be a faulty row."""
    if len(rows) > 1 and len({row.form for row in rows[1:]}) == 1 and is_word(rows[0]):
        rows = rows[1:]  # the title's second line
    first = rows[0]
    is_even = all((row.form, row.offsets) == (first.form, first.offsets) for row in rows)
    if not is_even or min(len(rows), first.width, line.width) < PLAIN_RECTANGLE:
        return False
    is_in_step = all(a == b for a, b in zip(line.offsets, first.offsets, strict=False))
    off_by = abs(line.width - first.width)
    if is_word(line):  # a short one may be a row with a letter left out
        return off_by > (0 if line.width > PLAIN_RECTANGLE or not is_in_step else 1)
    return off_by > 1 and (not is_in_step or reads_as_words(upper(line.letters)))


def without_list(rows: list[Row], is_spaced_out: bool) -> list[Row]:
    """Drop the listed words at the end of a block."""
    end = len(rows)
    while end > 1 and _is_listed(rows[end - 1], rows[:2], is_spaced_out):
        end -= 1
    return rows[:end]


def _is_listed(line: Row, rows: list[Row], is_spaced_out: bool) -> bool:
    """Return whether a line below a grid that starts with `rows` is part of its list."""
    first, second = rows
    if _is_border(line, second):
        return True
    is_hyphenated_word = second.is_separated and line.letter_count > 2  # such as T-REX
    if line.is_separated or line.width == 1 or (line.has_holes and not is_hyphenated_word):
        return False
    if second.is_separated and (first.is_separated or first.width == 1):
        return True
    if line.width == first.width and not is_spaced_out:
        is_in_other_case = line.case != first.case == second.case
        return is_in_other_case and line.number > second.number + 1 and is_word(line)
    if line.case != first.case:
        return True
    if first.has_holes or (first.indent, first.width) != (second.indent, second.width):
        return False
    if line.layout == "grouped":
        return first.layout == "packed"
    return is_spaced_out and (_cannot_be_row(line, first.width) or is_word(line, first.width))


def _cannot_be_row(line: Row, width: int) -> bool:
    """Return whether the line is no row. One that is a letter short is left to be an error."""
    is_far_off = abs(line.width - width) > width / 2
    return is_far_off or (is_word(line, width) and line.width != width - 1)


def looks_like_words(line: Row) -> bool:
    """Return whether the line spells words of English or of another language."""
    return is_word(line) or reads_as_words(upper(line.letters))


def is_word(line: Row, unless_width: int = 0) -> bool:
    """Return whether the line spells an English word, or a phrase such as WORD FIND."""
    if not 3 <= line.width <= _LONGEST_TITLE or line.width == unless_width:
        return False
    knows, text = english_with_names().rank_of, fold(line.letters)
    parts = re.split(r"\s{2,}", line.text.strip()) if line.layout == "spaced" else []
    phrase = [] if line.is_separated else re.findall(r"[^.\s-]+", line.text)
    known_letters = sum(len(part) for part in phrase if len(part) > 2 and knows(fold(part)))
    return (
        knows(text) > 0
        or (len(phrase) > 1 and 3 * known_letters >= 2 * len(text) > 0)
        or any(knows(text[:at]) and knows(text[at:]) for at in range(4, len(text) - 3))
        or (len(parts) > 1 and all(len(part) > 4 and knows(fold(part)) for part in parts))
    )
