"""Frames for cells that the reader did not see: filled holes, inserted rows and columns."""

from __future__ import annotations

from dataclasses import replace

from .puzzle import Frame, Point, Puzzle

_MOST_FILLED = 100


def estimate_frame(puzzle: Puzzle, row: float, column: float) -> Frame | None:
    """The frame at a place in or beside the grid, from the nearest cells that have one."""
    known = [
        ((r - row) ** 2 + (c - column) ** 2, row - r, column - c, cell.frame)
        for (r, c), cell in puzzle.placed_cells()
        if cell.frame
    ]
    if not known:
        return None
    nearest = min(distance for distance, *_ in known)
    guesses = [shift(frame, down, across) for d, down, across, frame in known if d == nearest]
    return Frame(
        _mean([guess.center for guess in guesses]),
        _mean([guess.across for guess in guesses]),
        _mean([guess.down for guess in guesses]),
    )


def fill_frames(puzzle: Puzzle) -> Puzzle:
    """Place the few cells that lack a frame, as when a person fills a hole in a document."""
    unplaced = [(at, cell) for at, cell in puzzle.placed_cells() if cell.frame is None]
    if not 0 < len(unplaced) <= _MOST_FILLED:
        return puzzle
    cells = [list(row) for row in puzzle.cells]
    for (row, column), cell in unplaced:
        cells[row][column] = replace(cell, frame=estimate_frame(puzzle, row, column))
    return replace(puzzle, cells=tuple(map(tuple, cells)))


def shift(frame: Frame, down: float, across: float) -> Frame:
    """The frame moved by so many rows and columns."""
    x = frame.center[0] + across * frame.across[0] + down * frame.down[0]
    y = frame.center[1] + across * frame.across[1] + down * frame.down[1]
    return Frame((x, y), frame.across, frame.down)


def _mean(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def frames_from_centers(centers: list[list[Point | None]]) -> list[list[Frame | None]]:
    """Frames whose steps lead to the neighbouring centres."""
    known = {(r, c): at for r, row in enumerate(centers) for c, at in enumerate(row) if at}

    def step(row: int, column: int, down: int, across: int) -> Point | None:
        for sign in (1, -1):
            if other := known.get((row + sign * down, column + sign * across)):
                x, y = known[row, column]
                return sign * (other[0] - x), sign * (other[1] - y)
        return None

    def frame(row: int, column: int) -> Frame:
        across, down = step(row, column, 0, 1), step(row, column, 1, 0)
        # A cell with neighbours one way only is taken to be square.
        across = across or ((down[1], -down[0]) if down else (0.0, 0.0))
        return Frame(known[row, column], across, down or (-across[1], across[0]))

    return [
        [frame(r, c) if center else None for c, center in enumerate(row)]
        for r, row in enumerate(centers)
    ]
