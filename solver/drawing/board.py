"""A grid redrawn clean and straight."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..letters import split_letters
from ..model.frames import Frame, Point
from ..model.puzzle import UNSEEN, Cell, Puzzle
from ..model.solution import Solution
from . import style
from .lettering import reads_leftwards
from .shapes import Figure, Shape, Text, corners_of, square_frame


def laid_out(solution: Solution, corner: Point, pitch: float) -> Solution:
    """Return the solution with its cells on a square lattice that starts at `corner`.

    A Hebrew or Arabic row starts at the right, as it does where it was typed.
    """
    puzzle = solution.puzzle
    left, top = corner[0] + pitch / 2, corner[1] + pitch / 2
    step = -pitch if is_right_to_left(puzzle) else pitch
    start = left if step > 0 else left + (puzzle.shape[1] - 1) * pitch
    across, down = (step, 0), (0, pitch)

    def placed(cell: Cell, row: int, column: int) -> Cell:
        return replace(cell, frame=Frame((start + column * step, top + row * pitch), across, down))

    cells = tuple(
        tuple(cell and placed(cell, r, c) for c, cell in enumerate(row))
        for r, row in enumerate(puzzle.cells)
    )
    return replace(solution, puzzle=replace(puzzle, cells=cells, entries=()))


def is_right_to_left(puzzle: Puzzle) -> bool:
    alphabet = puzzle.alphabet
    return 2 * sum(map(reads_leftwards, alphabet)) > len(alphabet)


def tiles(puzzle: Puzzle) -> Iterator[Shape]:
    """Yield a pale rounded square under each cell."""
    for _, cell in puzzle.placed_cells():
        if frame := cell.frame:
            square = corners_of(frame, style.TILE_SIDE, style.TILE_SIDE)
            yield Figure([square], style.TILE_COLOUR, rounding=frame.down[1] / 7)


def letters(puzzle: Puzzle, size: float = style.LETTER_SIZE) -> Iterator[Shape]:
    """Yield each cell's text. `size` is the font size, in pitches."""
    for _, cell in puzzle.placed_cells():
        if frame := cell.frame:
            label, em = cell.text, size * frame.down[1]
            if len(label) > 1:
                is_like_qu = label.isascii() and label.isalpha() and label != "IJ"
                label = label.capitalize() if is_like_qu else label
                length = len(split_letters(label))
                em *= length**-0.35 if is_like_qu or length < 3 else 1.5 / length
            colour = style.FAINT_INK if label == UNSEEN else style.INK
            yield Text(label, square_frame(*frame.center, em), colour)
