"""Where cells lie on the page, and estimates for those that the reader did not see."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

Position = tuple[int, int]
Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Frame:
    """Where a cell lies: in pixels of the full-size picture, or in points of a PDF page."""

    center: Point
    across: Point  # the step to the next column
    down: Point  # the step to the next row


def nearby_frame(
    frames: Iterable[tuple[Position, Frame]], row: float, column: float
) -> Frame | None:
    """Estimate the frame at a place in or beside a grid, from the nearest known frames."""
    known = [
        ((r - row) ** 2 + (c - column) ** 2, row - r, column - c, frame) for (r, c), frame in frames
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


def shift(frame: Frame, down: float, across: float) -> Frame:
    """Return the frame moved by `down` rows and `across` columns."""
    x = frame.center[0] + across * frame.across[0] + down * frame.down[0]
    y = frame.center[1] + across * frame.across[1] + down * frame.down[1]
    return Frame((x, y), frame.across, frame.down)


def _mean(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def frames_from_centers(centers: list[list[Point | None]]) -> list[list[Frame | None]]:
    """Make a frame for each centre, with steps that lead to the neighbouring centres."""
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
