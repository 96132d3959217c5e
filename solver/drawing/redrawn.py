"""Redraw a typed grid over its page, since its cells have no place in the picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.solution import Solution
from . import style
from .board import laid_out, letters
from .marks import page_shapes
from .options import DrawOptions
from .shapes import Box, Figure, Shape, Size, bounding_box
from .sheets.sheet import label

_CAPTION = "Typed grid, redrawn"
_MARGIN = 0.06  # of the shorter side of the free part of the page
_PADDING = 0.9  # pitches round the letters, which leaves room for tags


def shapes_with_redrawn_grids(
    solutions: Sequence[Solution], options: DrawOptions, size: Size
) -> list[Shape]:
    """Return a page's marks, with a panel for each grid that has no place on the page."""
    typed = [s for s in solutions if not all(cell.frame for _, cell in s.puzzle.placed_cells())]
    placed = [solution for solution in solutions if not any(solution is t for t in typed)]
    shapes = page_shapes(placed, options, size)
    if typed:
        left, top, right, bottom = _free_part(placed, size)
        height = (bottom - top) / len(typed)
        for i, solution in enumerate(typed):
            box = left, top + i * height, right, top + (i + 1) * height
            shapes += _panel(solution, options, box, size)
    return shapes


def _free_part(placed: Sequence[Solution], size: Size) -> Box:
    """Return the widest strip beside the grids that were read, or else the whole page."""
    width, height = size
    cells = (cell for solution in placed for _, cell in solution.puzzle.placed_cells())
    centers = [cell.frame.center for cell in cells if cell.frame]
    if not centers:
        return 0, 0, width, height
    left, top, right, bottom = bounding_box(centers)
    strips = [(0, 0, left, height), (right, 0, width, height)]
    strips += [(0, 0, width, top), (0, bottom, width, height)]
    return max(strips, key=lambda box: min(box[2] - box[0], box[3] - box[1]))


def _panel(solution: Solution, options: DrawOptions, box: Box, size: Size) -> Iterator[Shape]:
    left, top, right, bottom = box
    margin = _MARGIN * min(right - left, bottom - top)
    rows, columns = solution.puzzle.shape
    room = right - left - 2 * margin, bottom - top - 3 * margin  # one margin holds the caption
    pitch = min(room[0] / (columns + 2 * _PADDING), room[1] / (rows + 2 * _PADDING))
    x, y = (left + right - columns * pitch) / 2, (top + margin + bottom - rows * pitch) / 2
    left, right = x - _PADDING * pitch, x + (columns + _PADDING) * pitch
    top, bottom = y - _PADDING * pitch - margin, y + (rows + _PADDING) * pitch
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    yield Figure([corners], style.WHITE, rounding=margin / 3)
    yield Figure([corners], style.FAINT_INK, margin / 20, rounding=margin / 3)
    yield label(_CAPTION, left, right, top + 0.7 * margin, 0.55 * margin, "centre", style.FAINT_INK)
    redrawn = laid_out(solution, (x, y), pitch)
    yield from letters(redrawn.puzzle)
    yield from page_shapes([redrawn], options, size)
