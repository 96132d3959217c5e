"""A grid in the terminal, with row and column numbers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from ...solver.drawing.choice import choose_colours
from ...solver.drawing.style import BLUE, GREEN, ORANGE, PINK, SKY, VERMILION, Colour
from ...solver.model.frames import Position
from ...solver.model.puzzle import UNSEEN, Puzzle
from ...solver.model.solution import Match
from . import console
from .console import Line, Span

DOUBT_MARK = "?"
_BLACK, _WHITE, _RED, _YELLOW = 16, 231, 160, 226  # of the palette's part that no theme changes
# A light relative of each colour of the overlay, on which black letters stand out.
_BACKGROUNDS: dict[Colour, int] = {
    BLUE: 75,
    ORANGE: 220,
    GREEN: 78,
    PINK: 218,
    VERMILION: 209,
    SKY: 159,
}


def colours_of(matches: Sequence[Match]) -> dict[Match, int]:
    """Return a terminal colour for each match, like the one that it has in the picture."""
    colours = (_BACKGROUNDS[colour] for colour in choose_colours(matches))
    return dict(zip(matches, colours, strict=True))


def grid_lines(
    puzzle: Puzzle, colours: Mapping[Match, int], pointed: Collection[Position] = ()
) -> Iterator[Line]:
    """Yield the grid, with `pointed` cells in brackets. A very wide grid is cut into bands."""
    rows, columns = puzzle.shape
    room = console.columns() if console.is_terminal_output() else None
    layout = _Layout(puzzle, colours, pointed, room)
    for first in range(0, columns, layout.across):
        if first:
            yield ()
        yield from layout.lines(range(rows), range(first, min(first + layout.across, columns)))


def grid_window(
    puzzle: Puzzle,
    colours: Mapping[Match, int],
    pointed: Collection[Position],
    focus: Position,
    size: tuple[int, int],
) -> list[Line]:
    """Return the part of the grid round `focus` that fits in `size`, as (columns, lines)."""

    def around(middle: int, count: int, length: int) -> range:
        first = max(0, min(middle - count // 2, length - count))
        return range(first, min(first + count, length))

    layout = _Layout(puzzle, colours, pointed, size[0])
    band = around(focus[1], layout.across, puzzle.shape[1])
    down = max(1, size[1] - len(list(layout.lines(range(0), band))))
    return list(layout.lines(around(focus[0], down, puzzle.shape[0]), band))


class _Layout:
    def __init__(
        self,
        puzzle: Puzzle,
        colours: Mapping[Match, int],
        pointed: Collection[Position],
        room: int | None,
    ) -> None:
        self._puzzle, self._pointed = puzzle, pointed
        self._grounds = {at: colour for match, colour in colours.items() for at in match.cells}
        rows, columns = puzzle.shape
        self._margin = len(str(rows)) + 2
        self._letters = max((console.width(c.text) for _, c in puzzle.placed_cells()), default=1)
        room = None if room is None else room - self._margin - 1
        self._is_tight = room is not None and columns * (self._letters + 2) > room
        self._width = self._letters + (1 if self._is_tight else 2)
        self.across = columns if room is None else max(1, room // self._width)

    def lines(self, rows: range, band: range) -> Iterator[Line]:
        for numbers in _column_numbers(band, self._width, self._is_tight):
            yield " " * (self._margin + 1), Span(numbers, dim=True)
        for row in rows:
            number = Span(f"{row + 1:>{self._margin}}", dim=True)
            yield number, " ", *(self._cell((row, column)) for column in band)

    def _cell(self, at: Position) -> str | Span:
        cell = self._puzzle.cells[at[0]][at[1]]
        text = cell.text if cell else "."
        padding = " " * (self._letters - console.width(text))
        if at in self._pointed:
            text = f"{text}<" if self._is_tight else f"[{text}]"
            return Span(text + padding, _BLACK, _YELLOW, bold=True)
        mark = DOUBT_MARK if cell and cell.uncertain and text != UNSEEN else " "
        text = ("" if self._is_tight else " ") + text + mark + padding
        if cell and cell.uncertain:
            return Span(text, _WHITE, _RED, bold=True)
        if at in self._grounds:
            return Span(text, _BLACK, self._grounds[at])
        return text if cell else Span(text, dim=True)


def _column_numbers(band: range, width: int, is_tight: bool) -> Iterator[str]:
    """Yield the column numbers on one line or, if they do not fit, with a line for each digit."""
    digits = len(str(band[-1] + 1))
    if digits <= 2 and not is_tight:
        yield "".join(f"{column + 1:>2}".ljust(width) for column in band)
        return
    indent = "" if is_tight else " "
    for place in range(digits):
        yield "".join((indent + f"{c + 1:>{digits}}"[place]).ljust(width) for c in band)
