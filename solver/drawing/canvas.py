"""The picture to draw on: the one that was read, or else a rendered grid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PIL import Image

from ..model.frames import shift
from ..model.puzzle import Cell
from ..model.solution import Solution


@dataclass(frozen=True, slots=True)
class Canvas:
    image: Image.Image  # RGB, and perhaps shared with the loader: see Pages.picture
    scale: float  # document units per pixel
    solutions: tuple[Solution, ...]  # whose cells have their frames on this picture


def rendered(solutions: Sequence[Solution]) -> Canvas:
    """Clean grids, one under another."""
    from .plain_grid import render_grid

    size, placed = stacked(solutions)
    sheet = Image.new("RGB", size, "white")
    top = 0
    for solution in solutions:
        image, _ = render_grid(solution.puzzle)
        sheet.paste(image, (0, top))
        top += image.height
    return Canvas(sheet, 1.0, placed)


def stacked(solutions: Sequence[Solution]) -> tuple[tuple[int, int], tuple[Solution, ...]]:
    """The size of the `rendered` picture, and the solutions with their frames on it."""
    from .plain_grid import lay_out

    placed: list[Solution] = []
    widest = top = 0
    for solution in solutions:
        (width, height), puzzle = lay_out(solution.puzzle)
        cells = tuple(tuple(_lowered(cell, top) for cell in row) for row in puzzle.cells)
        placed.append(replace(solution, puzzle=replace(puzzle, cells=cells)))
        widest, top = max(widest, width), top + height
    return (widest, top), tuple(placed)


def _lowered(cell: Cell | None, pixels: int) -> Cell | None:
    if cell is None or cell.frame is None:
        return cell
    return replace(cell, frame=shift(cell.frame, pixels / cell.frame.down[1], 0))
