"""A blank copy of a puzzle: its title, grid and list in large print, with no answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...model.solution import Solution
from .. import style
from ..board import is_right_to_left, laid_out, letters, tiles
from ..options import DrawOptions
from ..shapes import Box, Figure, Shape
from .sheet import Sheet, empty_sheet, heading
from .word_columns import Columns, Item

_TITLE_SIZE = 28  # points, as are the next three
_WORD_SIZES = (20, 18, 16)  # the first size at which the list fits is taken
_GAP = 20  # between the grid and the list
_LARGEST_PITCH = {"line": 64, "path": 110}
_LETTER_SIZE = 0.66  # pitches, as is the next
_RIM = 0.3  # between the letters and the frame round them
_LIST_SHARE = 0.3  # of the height under the title; a longer list goes on the following pages


def blank_copy_sheets(solution: Solution, options: DrawOptions) -> Iterator[Sheet]:
    """Yield the page with the grid, and more pages if the list would make the grid small.

    Guessed words and dictionary words are answers, so only the puzzle's own list is printed.
    """
    sheet, page = empty_sheet(options.paper)
    shapes, (left, top, right, bottom) = heading(solution, "", page, _TITLE_SIZE)
    top -= _TITLE_SIZE  # the heading leaves a line for a note, and this sheet has none
    items = [Item(word) for word in solution.puzzle.words]
    leftwards = is_right_to_left(solution.puzzle)

    rows, columns = (count + 2 * _RIM for count in solution.puzzle.shape)
    widest_pitch = min((right - left) / columns, _LARGEST_PITCH[solution.mode])
    height = bottom - top - _GAP
    list_height = max(_LIST_SHARE * height, height - rows * widest_pitch)
    layout = Columns.fitting(items, right - left, list_height, _WORD_SIZES)
    under_grid = items if len(items) <= layout.room(list_height) else []
    pitch = min(widest_pitch, (height - layout.height(len(under_grid))) / rows)

    grid_left, grid_bottom = (left + right - columns * pitch) / 2, top + rows * pitch
    shapes += _grid(solution, (grid_left, top, grid_left + columns * pitch, grid_bottom), pitch)
    shapes += layout.shapes(under_grid, (left, grid_bottom + _GAP, right, bottom), leftwards)
    yield replace(sheet, shapes=shapes)
    for page_shapes in Columns.pages(items[len(under_grid) :], page, _WORD_SIZES, leftwards):
        yield replace(sheet, shapes=page_shapes)


def _grid(solution: Solution, box: Box, pitch: float) -> Iterator[Shape]:
    left, top, right, bottom = box
    puzzle = laid_out(solution, (left + _RIM * pitch, top + _RIM * pitch), pitch).puzzle
    if solution.mode == "path":
        yield from tiles(puzzle)
        yield from letters(puzzle)
        return
    frame = [(left, top), (right, top), (right, bottom), (left, bottom)]
    yield Figure([frame], style.INK, 1, rounding=0.4 * pitch)
    yield from letters(puzzle, _LETTER_SIZE)
