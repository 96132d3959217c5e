"""Where the grids go when a puzzle has no picture of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.solution import Solution
from .board import laid_out, letters, tiles
from .shapes import Shape

_GRID_PIXELS = 1200  # the longer side that the pitch aims for
_PITCHES = (36, 160)  # the least and the most, in pixels
_LONGEST_SIDE = 5400  # pixels; the pitch of a very large grid gives way to this
_MARGIN = 0.5  # pitches
_MOST_TILES = 2_500  # a larger grid has bare letters


def stack_grids(solutions: Sequence[Solution]) -> tuple[tuple[int, int], tuple[Solution, ...]]:
    """Place clean grids one under another. Return the picture's size, and the moved solutions."""
    placed: list[Solution] = []
    widest = top = 0
    for solution in solutions:
        rows, columns = solution.puzzle.shape
        side = max(rows, columns, 1)
        pitch = min(max(_GRID_PIXELS // side, _PITCHES[0]), _PITCHES[1], _LONGEST_SIDE // side)
        margin = round(_MARGIN * pitch)
        placed.append(laid_out(solution, (margin, top + margin), pitch))
        widest = max(widest, columns * pitch + 2 * margin)
        top += rows * pitch + 2 * margin
    return (widest, top), tuple(placed)


def grid_shapes(placed: Sequence[Solution]) -> Iterator[Shape]:
    for solution in placed:
        rows, columns = solution.puzzle.shape
        if rows * columns <= _MOST_TILES:
            yield from tiles(solution.puzzle)
        yield from letters(solution.puzzle)
