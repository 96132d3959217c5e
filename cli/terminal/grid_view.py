"""A grid in the terminal, with row and column numbers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from ...solver.drawing.strokes import PALETTE, choose_colours
from ...solver.model.frames import Position
from ...solver.model.puzzle import Cell, Puzzle
from ...solver.model.solution import Match
from . import console
from .console import Line, Span

DOUBT_MARK = "?"
_BLACK, _WHITE, _RED, _YELLOW = 16, 231, 160, 226  # of the palette's part that no theme changes
# A light relative of each colour of the overlay, on which black letters stand out.
_GROUNDS = dict(zip(PALETTE, (75, 220, 78, 218, 209, 159), strict=True))


def colours_of(matches: Sequence[Match]) -> dict[Match, int]:
    """Each match in the hue that it has in the picture."""
    colours = (_GROUNDS[colour] for colour in choose_colours(matches))
    return dict(zip(matches, colours, strict=True))


def grid_lines(
    puzzle: Puzzle, colours: Mapping[Match, int], pointed: Collection[Position] = ()
) -> Iterator[Line]:
    """`pointed` cells stand in brackets. A grid wider than the terminal is cut into bands."""
    rows, columns = puzzle.shape
    grounds = {at: colour for match, colour in colours.items() for at in match.cells}
    margin = len(str(rows)) + 2
    letters = max((console.width(cell.text) for _, cell in puzzle.placed_cells()), default=1)
    room = console.columns() - margin - 1 if console.is_terminal_output() else None
    is_tight = room is not None and columns * (letters + 2) > room
    width = letters + (1 if is_tight else 2)
    per_band = max(1, room // width) if room is not None else columns

    for first in range(0, columns, per_band):
        band = range(first, min(first + per_band, columns))
        if first:
            yield ()
        for numbers in _column_numbers(band, width, is_tight):
            yield " " * (margin + 1), Span(numbers, dim=True)
        for row in range(rows):
            line: list[str | Span] = [Span(f"{row + 1:>{margin}}", dim=True), " "]
            for column in band:
                at, cell = (row, column), puzzle.cells[row][column]
                text = _cell_text(cell, letters, at in pointed, is_tight)
                if at in pointed:
                    line.append(Span(text, _BLACK, _YELLOW, bold=True))
                elif cell and cell.uncertain:
                    line.append(Span(text, _WHITE, _RED, bold=True))
                elif at in grounds:
                    line.append(Span(text, _BLACK, grounds[at]))
                else:
                    line.append(text if cell else Span(text, dim=True))
            yield line


def _cell_text(cell: Cell | None, letters: int, is_pointed: bool, is_tight: bool) -> str:
    text = cell.text if cell else "."
    padding = " " * (letters - console.width(text))
    if is_pointed:
        return (f"{text}<" if is_tight else f"[{text}]") + padding
    mark = DOUBT_MARK if cell and cell.uncertain else " "
    return ("" if is_tight else " ") + text + mark + padding


def _column_numbers(band: range, width: int, is_tight: bool) -> Iterator[str]:
    """On one line where they fit, else written downwards."""
    digits = len(str(band[-1] + 1))
    if digits <= 2 and not is_tight:
        yield "".join(f"{column + 1:>2}".ljust(width) for column in band)
        return
    indent = "" if is_tight else " "
    for place in range(digits):
        yield "".join((indent + f"{c + 1:>{digits}}"[place]).ljust(width) for c in band)
