"""Choosing which block of a text is its grid.

Every block gets a score that counts its cells. Cells with separators count for more, while uneven
rows and rows that spell words count for less. The highest score wins.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...errors import InputError
from ...model.puzzle import Puzzle
from ...search.grid_lookup import GridLookup
from ..list_text.parse import parse_entries
from .blocks import candidate_blocks
from .columns import approximate_puzzle
from .edge_rows import without_listed_words
from .labels import without_labels
from .one_line import board_on_line, column_as_board
from .rows import Row, read_row, with_signs_as_spaces
from .side_list import side_list_splits
from .spaced_rows import with_spaces_as_holes
from .trimming import is_word, looks_like_words, without_adjoining_list, without_title_of_square

# The weight of a cell in the score, where a cell in a row such as CATX counts 1.
_SEPARATED = 3.0  # only a grid is written like C A T X
_IN_A_WORD = 0.1  # a row that spells a word is more likely a title or an entry
_ON_ONE_LINE = 0.25  # "cat dog emu" may be a list as well as a board
_BLOCKS_COMPARED = 4  # the best blocks are searched for each other's rows
_LINES_TRIED_AS_BOARDS = 12


@dataclass(frozen=True)
class TypedGrid:
    """The rows of a grid, with what else the search for it found."""

    rows: list[Row]
    score: float = 0.0
    beside: dict[int, str] = field(default_factory=dict[int, str])  # the side list, by line number
    others: list[list[Row]] = field(default_factory=list[list[Row]])  # the runners-up


def find_grid(lines: Sequence[str]) -> TypedGrid:
    """Return the grid, and the list that stands to its right or left if there is one."""
    lines = with_spaces_as_holes(with_signs_as_spaces(lines))
    best = _best_block(lines)
    near = slice(max(0, best.rows[0].number - 2), best.rows[-1].number + 1) if best else slice(0)
    for cuts in side_list_splits(lines):
        sides = [side for _, side in cuts]
        is_worth_trying = any(sides[near]) or sum(map(bool, sides)) > 1
        if is_worth_trying and (grid := _best_block([row for row, _ in cuts])):
            numbers = range(grid.rows[0].number, grid.rows[-1].number + 1)
            grid = replace(grid, beside={number: sides[number - 1] for number in numbers})
            if any(grid.beside.values()) and _has_list_beside(grid, best):
                return grid
    if best is None:
        raise InputError(
            "The text holds no grid of letters. Give a picture or a PDF, or type the grid "
            "one row a line."
        )
    return replace(best, rows=without_listed_words(best.rows, lines))


def _has_list_beside(cut: TypedGrid, whole: TypedGrid | None) -> bool:
    """Return whether the text cut from the rows is a list, and not more of the rows."""
    is_elsewhere = whole and not any(row.number in cut.beside for row in whole.rows)
    is_one_line = whole and whole.rows[0].number == whole.rows[-1].number
    if len(cut.beside) < 2 or (is_one_line and len(cut.rows) < 3):
        return False
    if whole and is_elsewhere and whole.score > cut.score:
        return False
    if _has_only_cut_a_list(cut):
        return False
    in_grid = GridLookup(approximate_puzzle(cut.rows))
    entries = parse_entries("\n".join(filter(None, cut.beside.values())), in_grid).entries
    if 2 * sum(map(in_grid, entries)) >= len(entries) > 0:
        return True
    is_rectangle = len({(row.form, row.letter_count) for row in cut.rows}) == 1
    lengths = {len(side.strip()) for side in cut.beside.values()}
    is_rectangle &= cut.rows[0].width > 2
    return is_rectangle and (cut.rows[0].is_separated or len(lengths) > 2)


def _has_only_cut_a_list(cut: TypedGrid) -> bool:
    """Return whether the lines that were cut are no rows, but a list that touches the grid."""
    cut_rows = [row for row in cut.rows if cut.beside[row.number]]
    whole_rows = [row for row in cut.rows if not cut.beside[row.number]]
    if not whole_rows or not cut_rows or any(row.is_separated for row in cut_rows):
        return False
    is_above, is_below = (
        cut_rows == cut.rows[: len(cut_rows)],
        cut_rows == cut.rows[-len(cut_rows) :],
    )
    words = sum(row.form != whole_rows[0].form or looks_like_words(row) for row in cut_rows)
    return (is_below or (is_above and len(cut_rows) == 1)) and 2 * words > len(cut_rows)


def _best_block(lines: Sequence[str]) -> TypedGrid | None:
    """Return the block or one-line board with the highest score."""
    blocks = [
        column_as_board(without_title_of_square(without_adjoining_list(rows), lines))
        for rows in candidate_blocks(without_labels(lines))
    ]
    grids = [TypedGrid(rows, _score(rows)) for rows in blocks if len(rows) > 1]
    in_rectangles = {
        row.number
        for grid in grids
        if len({row.form for row in grid.rows}) == 1
        # Two lines of groups may instead be a board on one line, and its list.
        and not (len(grid.rows) == 2 and grid.rows[0].layout == "grouped")
        for row in grid.rows
    }
    loose = [
        (n, line) for n, line in enumerate(lines, 1) if line.strip() and n not in in_rectangles
    ]
    for number, line in loose[:_LINES_TRIED_AS_BOARDS]:
        rows, is_plain = board_on_line(number, line)
        if not rows or (not is_plain and _is_prose(rows, lines)):
            continue
        grids = [grid for grid in grids if not _is_board_and_list(grid.rows, number)]
        grids.append(TypedGrid(rows, _score(rows) * (1 if is_plain else _ON_ONE_LINE)))
    if not grids:
        lone = [rows for rows in blocks if _is_grid_by_itself(rows[0], lines)]
        return TypedGrid(lone[0]) if lone else None
    grids = sorted(grids, key=lambda grid: -grid.score)[:_BLOCKS_COMPARED]
    if len(grids) > 1:
        puzzles = [approximate_puzzle(grid.rows) for grid in grids]
        grids = [
            _discounted_for_words(grid, puzzles[:k] + puzzles[k + 1 :])
            for k, grid in enumerate(grids)
        ]
    top = max(grid.score for grid in grids)
    # Prefer the first of blocks that score alike: a puzzle comes before its answer key.
    best = min((g for g in grids if g.score >= 0.8 * top), key=lambda g: g.rows[0].number)
    best = next((grid for grid in grids if _contains_as_list(grid, best)), best)
    return replace(best, others=[grid.rows for grid in grids if grid is not best])


def _is_prose(board: list[Row], lines: Sequence[str]) -> bool:
    """Return whether a line that could be a board, such as THE CAT SAT, is part of a text."""
    number = board[0].number
    rows = (read_row(0, line) for line in lines[max(0, number - 2) : number + 1])
    has_neighbour = sum(bool(row and row.layout == "grouped") for row in rows) > 1
    return has_neighbour and all(map(is_word, board))


def _is_board_and_list(rows: list[Row], board_line: int) -> bool:
    """Return whether a block is only a board on one line, and words that stand next to it."""
    others = [row for row in rows if row.number != board_line]
    are_unlike = len({row.form for row in rows}) == len(rows)
    return len(others) < len(rows) and (are_unlike or all(map(is_word, others)))


def _contains_as_list(grid: TypedGrid, other: TypedGrid) -> bool:
    """Return whether `other` is the list of `grid`.

    Words of one length look like a grid too, and may outscore a small grid that contains them.
    """
    height, width = len(grid.rows), grid.rows[0].width
    if other.rows[0].is_separated or len({row.form for row in grid.rows}) > 1:
        return False
    is_on_one_line = grid.rows[0].number == grid.rows[-1].number
    is_square = height == width and not is_on_one_line and len(other.rows) != other.rows[0].width
    if not (is_square or grid.rows[0].number < other.rows[0].number):
        return False
    in_grid = GridLookup(approximate_puzzle(grid.rows), paths=False)
    found = sum(in_grid(row.letters) for row in other.rows)
    is_other_square = len(other.rows) == other.rows[0].width and height != width
    return 2 * found > len(other.rows) and not is_other_square


def _score(rows: list[Row]) -> float:
    """Count a block's cells, discounted for uneven rows and for being tall and narrow."""
    forms = Counter(row.form for row in rows)
    (_, width), regular = forms.most_common(1)[0]
    is_shape = len({row.indent for row in rows}) > 1 or any(row.has_holes for row in rows)
    if is_shape:
        regular, width = len(rows), max(row.width for row in rows)
    cells = sum(
        row.letter_count * (_SEPARATED if row.is_separated else 1) * row.row_likeness
        for row in rows
    )
    return cells * (regular / len(rows)) ** 3 * min(1, 2 * width / len(rows))


def _discounted_for_words(grid: TypedGrid, others: list[Puzzle]) -> TypedGrid:
    """Lower the score for rows that are English words, or words of another block."""
    larger = [
        GridLookup(other) for other in others if other.shape != (len(grid.rows), grid.rows[0].width)
    ]
    words = sum(
        is_word(row) or any(in_grid(row.letters) for in_grid in larger) for row in grid.rows
    )
    share = words / len(grid.rows)
    return replace(grid, score=grid.score * _IN_A_WORD ** (share * share))


def _is_grid_by_itself(row: Row, lines: Sequence[str]) -> bool:
    """Return whether one row is a whole grid, and not the last line of some text."""
    lines_above = sum(bool(line.strip()) for line in lines[: row.number - 1])
    ends_a_text = lines_above > 1 or (lines_above == 1 and is_word(row))
    return row.is_separated or ((row.layout, row.case) == ("packed", "upper") and not ends_a_text)
