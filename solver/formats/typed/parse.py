"""Reading a typed puzzle: find its grid, then read its title and its list from the other lines."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from ...errors import InputError
from ...files import check_not_rtf, code_page_for, decode_text
from ...language_choice import LETTERS, choose_language
from ...languages import AUTO, language
from ...letters import upper
from ...limits import MAX_SIDE, grid_too_large
from ...model.puzzle import Puzzle
from ...search.from_dictionary import dictionary_language
from ...search.grid_lookup import GridLookup
from ..list_text.parse import parse_entries
from ..word_list import with_list
from .choice import TypedGrid, find_grid
from .columns import not_a_letter, place_cells
from .edge_rows import check_edge_rows
from .labels import column_labels
from .one_line import with_lists_joined
from .preamble import read_preamble
from .rows import Row, plain_line
from .shared_lines import check_no_row_left_out, without_row_labels
from .trimming import is_word

# The title and the grid must lie within this first part of the text.
_MOST_LINES = 4 * MAX_SIDE
_MOST_CHARACTERS = 6 * MAX_SIDE**2
_WORDS_FOR_LANGUAGE = 200
_LIST_SAMPLE = 2000  # characters of the text below the grid, which show whether it is a list
_STRAY_DIGITS = 0.1  # of the cells: so few digits among letters are typing errors
# ISO 639 codes for the scripts that can only be typed, by the first word of their letters' names.
_BY_SCRIPT = {
    **{"HEBREW": "he", "ARABIC": "ar", "ARMENIAN": "hy", "GEORGIAN": "ka", "THAI": "th"},
    **{"HANGUL": "ko", "HIRAGANA": "ja", "KATAKANA": "ja"},
}
_UNDETERMINED = "und"


def parse_typed(text: str | bytes, lang: str = AUTO) -> Puzzle:
    """Return the puzzle in a text, or raise InputError with the line that is at fault."""
    if isinstance(text, bytes):
        text = decode_text(text, code_page=code_page_for(None, lang))
    check_not_rtf(text, "The puzzle")
    text = with_lists_joined(text[:_MOST_CHARACTERS]) + text[_MOST_CHARACTERS:]
    head = text[:_MOST_CHARACTERS].splitlines(keepends=True)[:_MOST_LINES]
    beyond = text[sum(map(len, head)) :]
    lines = [line.splitlines()[0] for line in head]
    plain_lines = without_row_labels([plain_line(line) for line in lines])
    grid = find_grid(plain_lines)
    first, last = grid.rows[0].number, grid.rows[-1].number
    if beyond and last == len(head):
        raise grid_too_large()
    puzzle = _puzzle(grid.rows, lang)
    in_grid = GridLookup(puzzle)
    if not grid.beside:
        check_no_row_left_out(grid.rows, plain_lines, GridLookup(puzzle, paths=False))
    around = (n for n in (first - 2, first - 1, last + 1) if 0 < n <= len(lines))
    labels = [n for n in around if len(column_labels(lines[n - 1])) == puzzle.shape[1]]
    for number in (*labels, *(row.number for row in _answer_key(grid, in_grid))):
        lines[number - 1], head[number - 1] = "", "\n"
    beside = "".join(f"{side}\n" for side in grid.beside.values() if side)
    below = beside + "".join(head[last:]) + beyond
    preamble = read_preamble(lines[: first - 1], in_grid, _entries_in(below, puzzle))
    puzzle = with_list(puzzle, preamble.list_text + below, source=text)
    _check_digits(grid.rows, puzzle)
    puzzle = replace(puzzle, title=preamble.title, warnings=puzzle.warnings + preamble.concerns)
    puzzle = with_language(puzzle, lang)
    if not grid.beside:
        check_edge_rows(grid.rows, plain_lines, dictionary_language(puzzle))
    return puzzle


def with_language(puzzle: Puzzle, lang: str = AUTO) -> Puzzle:
    """Set the puzzle's language: the one given, or else what its letters and words show."""
    if lang != AUTO:
        return replace(puzzle, lang=language(lang).code)
    if not puzzle.alphabet.intersection(LETTERS) and (first := max(puzzle.alphabet, default="")):
        script = unicodedata.name(first, "").partition(" ")[0]
        if script not in ("LATIN", "GREEK", "CYRILLIC"):
            return replace(puzzle, lang=_BY_SCRIPT.get(script, _UNDETERMINED))
    letters = (cell.text for _, cell in puzzle.placed_cells())
    chosen = choose_language(letters, puzzle.words[:_WORDS_FOR_LANGUAGE], puzzle.title)
    return replace(puzzle, lang=chosen.code, guessed_lang=chosen.code)


def _entries_in(text: str, puzzle: Puzzle) -> list[str]:
    return parse_entries(text[:_LIST_SAMPLE], GridLookup(puzzle, paths=False)).entries


def _puzzle(rows: list[Row], lang: str) -> Puzzle:
    cells = place_cells(rows)
    if lang != AUTO:  # the capital of i depends on it
        alphabet = language(lang).alphabet
        cells = [[cell and upper(cell, alphabet) for cell in row] for row in cells]
    return Puzzle.from_rows(cells)


def _check_digits(rows: list[Row], puzzle: Puzzle) -> None:
    """Refuse a few digits among letters, such as 0 typed for O, unless the list has digits."""
    digits = [(row, cell) for row in rows for cell in row.cells if cell.isdigit()]
    are_few = len(digits) <= _STRAY_DIGITS * sum(row.letter_count for row in rows)
    if digits and are_few and not any(re.search(r"\d", word) for word in puzzle.words):
        raise not_a_letter(*digits[0])


def _answer_key(grid: TypedGrid, in_grid: GridLookup) -> list[Row]:
    """Return the rows of any copy of the grid that shows the answers. Refuse a second puzzle."""
    own = [upper(row.letters) for row in grid.rows]
    key: list[Row] = []
    for rows in grid.others:
        is_like = len(rows) > 2 and rows[0].number != rows[-1].number
        is_whole = len(rows) == len(own) and rows[0].form == grid.rows[0].form
        is_whole &= rows[0].is_separated or not all(map(is_word, rows))
        with_gaps = sum(
            row.has_holes or (row.layout != "packed" and row.indent != rows[0].indent)
            for row in rows
        )
        is_marked = with_gaps > 1  # one line with a sign in it may be a word such as T-REX
        if is_like and (is_whole or is_marked) and _is_part_of(rows, own):
            key += rows
        elif is_like and _is_another_grid(rows, grid.rows[0], in_grid):
            lines = sorted((grid.rows[0].number, rows[0].number))
            raise InputError(
                f"Line {lines[0]} and line {lines[1]} each start a grid. Keep one puzzle in a file."
            )
    return key


def _is_part_of(rows: list[Row], whole: list[str]) -> bool:
    """Return whether `rows` could be made from `whole` by erasing letters."""

    def is_left_of(row: Row, full: str) -> bool:
        remaining = iter(full)
        return all(letter in remaining for letter in upper(row.letters) if letter.isalnum())

    later = iter(whole)
    return all(any(is_left_of(row, full) for full in later) for row in rows)


def _is_another_grid(rows: list[Row], like: Row, in_grid: GridLookup) -> bool:
    is_even = len({row.form for row in rows}) == 1 and rows[0].layout == like.layout
    is_no_list = (rows[0].is_separated and rows[0].width > 2) or rows[0].width == like.width > 7
    words = sum(is_word(row) or in_grid(row.letters) or bool(row.invalid_cells) for row in rows)
    return is_even and is_no_list and 3 * words <= len(rows)
