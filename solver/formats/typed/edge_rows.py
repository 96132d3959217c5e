"""Telling the first and last rows of a grid from listed words of the same length.

They look alike only where the rows have no spaces, and no blank line sets the list apart.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from ...errors import InputError
from ...languages import Language
from ...letters import fold
from ...search.grid_lookup import GridLookup
from ...search.planted.frequencies import WordKind, look_up
from ..list_text.entries import split_entries
from ..list_text.remarks import is_list_heading
from .columns import approximate_puzzle
from .rows import BLANK, Row, read_row
from .trimming import PLAIN_RECTANGLE, SHORTEST_UNLIKELY_WORD, is_word, looks_like_words

_FEWEST_ROWS = 3
_MOST_WORDS = 12  # at either end of the grid
_LONGEST_WORD = 40  # letters


def without_listed_words(rows: list[Row], lines: Sequence[str]) -> list[Row]:
    """Drop the lines at the bottom and the top that the other rows show to be listed words."""
    if not _may_hide_words(rows):
        return rows
    rows = _without_last_words(rows, lines)
    return _without_last_words(rows[::-1], lines)[::-1]


def check_edge_rows(rows: list[Row], lines: Sequence[str], language: Language | None) -> None:
    """Refuse a first or last row that may just as well be a listed word that the grid lacks."""
    is_small_square = len(rows) == rows[0].width < SHORTEST_UNLIKELY_WORD
    if is_small_square or not _may_hide_words(rows):
        return
    for ordered in (rows, rows[::-1]):
        edge = ordered[-1]
        if not _touches_list(ordered, lines) or fold(edge.letters) in _words_around(rows, lines):
            continue
        entry = look_up(edge.letters, language) if language else None
        if is_word(edge) or (entry and entry.kind != WordKind.OTHER):
            raise InputError(
                f"Line {edge.number} ({edge.letters}) may be a row of the grid or a listed word. "
                "Put a blank line between the grid and the list."
            )


def _may_hide_words(rows: list[Row]) -> bool:
    is_one_row_a_line = abs(rows[-1].number - rows[0].number) + 1 == len(rows) >= _FEWEST_ROWS
    is_rectangle = {row.form for row in rows} == {("packed", rows[0].width)}
    return is_one_row_a_line and is_rectangle and rows[0].width <= _LONGEST_WORD


def _without_last_words(rows: list[Row], lines: Sequence[str]) -> list[Row]:
    """Drop the listed words at the end of `rows`, which may run from the bottom to the top."""
    width, touches_list = rows[0].width, _touches_list(rows, lines)
    if not touches_list and (len(rows) == width or width < PLAIN_RECTANGLE):
        return rows
    listed = _words_around(rows, lines)
    for end in range(max(_FEWEST_ROWS, len(rows) - _MOST_WORDS), len(rows)):
        # A line that the list names again is a row that its word fills.
        is_listed_again = any(fold(line.letters) in listed for line in rows[end:])
        if not is_listed_again and _are_words_of(rows[:end], rows[end:], touches_list):
            return rows[:end]
    return rows


def _are_words_of(grid: list[Row], lines: list[Row], touches_list: bool) -> bool:
    """Return whether the lines are words, and there is a sign that the grid ends before them."""
    is_square = len(grid) == grid[0].width
    in_grid = GridLookup(approximate_puzzle(grid), paths=is_square)  # paths spell much by chance
    found = [in_grid(line.letters) for line in lines]
    ends_here = found[0] or (is_square and (touches_list or any(found)))
    return ends_here and all(
        (touches_list or looks_like_words(line)) if is_found else is_word(line)
        for line, is_found in zip(lines, found, strict=True)
    )


def _touches_list(rows: list[Row], lines: Sequence[str]) -> bool:
    """Return whether a list with one word a line goes on from the last of `rows`, in its case."""
    edge = rows[-1]
    is_below = edge.number > rows[0].number
    beyond = lines[edge.number :] if is_below else lines[: edge.number - 1][::-1]
    paragraph = list(takewhile(lambda line: not BLANK.match(line), beyond))
    word = read_row(0, paragraph[0]) if paragraph else None
    if not word or not word.letters.isalnum() or is_list_heading(word.text):
        return False
    if word.is_separated or word.case != edge.case:
        return False
    # What stands above a grid is its title, unless the grid holds some of it.
    return is_below or any(map(GridLookup(approximate_puzzle(rows), paths=False), paragraph))


def _words_around(rows: list[Row], lines: Sequence[str]) -> set[str]:
    own = {row.number for row in rows}
    others = (line for number, line in enumerate(lines, 1) if number not in own)
    return {fold(word) for line in others for word in (*split_entries(line), *line.split())}
