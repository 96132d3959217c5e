"""Where the pen goes for a match, in document units."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..model.frames import Frame, Point, Position, shift
from ..model.puzzle import Puzzle
from ..model.solution import Match
from . import style
from .choice import choose_colours
from .shapes import radius
from .style import Colour

_MOST_OVAL = 1.2  # beyond this, unequal pitches are the page's layout and not perspective
_LANES = 5
_ARROW_PLACE = 0.55  # along a step; off the middle, where diagonals cross


@dataclass(frozen=True, slots=True)
class Stroke:
    """A round-capped, round-joined line. Its first point is the word's start: mark it."""

    match: Match
    colour: Colour
    # The pen at each cell: an ellipse with these half-axes, which follow the perspective.
    nibs: tuple[Frame, ...]
    ring: Frame | None = None  # round the first letter, where the stroke is too thin to mark it
    arrows: tuple[tuple[Point, Point, Point], ...] = ()  # the tip comes first
    pieces: tuple[tuple[Frame, ...], ...] = ()  # of a line that wraps, each running off its edge

    @property
    def runs(self) -> tuple[tuple[Frame, ...], ...]:
        """The nibs of each unbroken sweep of the pen."""
        return self.pieces or (self.nibs,)

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple(nib.center for nib in self.nibs)

    @property
    def width(self) -> float:
        return 2 * radius(self.nibs[len(self.nibs) // 2])


def make_strokes(
    puzzle: Puzzle, matches: Sequence[Match], mode: Literal["line", "path"]
) -> list[Stroke]:
    """A stroke for each match whose cells have frames, in order."""
    lanes = _lanes(matches) if mode == "path" else []
    strokes: list[Stroke] = []
    for i, (match, colour) in enumerate(zip(matches, choose_colours(matches), strict=True)):
        if frames := frames_of(puzzle, match.cells):
            if mode == "path":
                strokes.append(_path(match, style.DEEP[colour], frames, lanes[i]))
            else:
                strokes.append(_line(match, colour, frames, puzzle.wrap))
    return strokes


def make_hints(puzzle: Puzzle, matches: Sequence[Match]) -> list[Stroke]:
    """A ring round each first cell. Not even its colour depends on the rest of the word."""
    starts = [Match(match.word, match.cells[:1]) for match in matches]
    colours = choose_colours(starts) if len(starts) > 1 else [style.ORANGE] * len(starts)
    return [
        Stroke(start, colour, (_nib(frame, style.HINT_WIDTH),))
        for start, colour in zip(starts, colours, strict=True)
        for frame in frames_of(puzzle, start.cells)
    ]


def frames_of(puzzle: Puzzle, cells: Sequence[Position]) -> list[Frame]:
    """Empty unless every one of the cells has a place."""
    found = (puzzle.cells[row][column] for row, column in cells)
    frames = [cell.frame for cell in found if cell and cell.frame and radius(cell.frame)]
    return frames if len(frames) == len(cells) else []


def step_between(a: Position, b: Position) -> Position:
    """The rows and columns from a word's cell to its next, even if that is across the grid."""
    down, across = (d if abs(d) <= 1 else -1 if d > 0 else 1 for d in (b[0] - a[0], b[1] - a[1]))
    return down, across


def _line(match: Match, colour: Colour, frames: Sequence[Frame], may_wrap: bool) -> Stroke:
    cells = match.cells
    down, across = step_between(*cells[:2]) if len(cells) > 1 else (0, 1)
    width = style.DIAGONAL_WIDTH if down and across else style.LINE_WIDTH
    nibs = tuple(_nib(frame, width) for frame in frames)
    if not may_wrap or all(math.dist(a, b) < 2 for a, b in pairwise(cells)):
        return Stroke(match, colour, nibs)
    unit = 1 / math.hypot(down, across)
    pieces, arrows = [[nibs[0]]], list[tuple[Point, Point, Point]]()
    for i in range(1, len(cells)):
        if math.dist(cells[i - 1], cells[i]) >= 2:
            reach = style.WRAP_STUB * unit
            leaving = shift(frames[i - 1], reach * down, reach * across)
            entering = shift(frames[i], -reach * down, -reach * across)
            pieces[-1].append(_nib(leaving, width))
            pieces.append([_nib(entering, width)])
            for end, outward in ((leaving, 0.14 * unit), (entering, -0.1 * unit)):
                arrows.append(_arrow(shift(end, outward * down, outward * across), down, across))
        pieces[-1].append(nibs[i])
    return Stroke(match, colour, nibs, None, tuple(arrows), tuple(map(tuple, pieces)))


def _path(match: Match, colour: Colour, frames: Sequence[Frame], lane: Point) -> Stroke:
    track = [shift(frame, *lane) for frame in frames]
    nibs = tuple(_nib(frame, style.PATH_WIDTH) for frame in track)
    ring = _nib(frames[0], style.PATH_START_WIDTH)
    return Stroke(match, colour, nibs, ring, tuple(_arrows_along(match.cells, track)))


def _arrows_along(
    cells: Sequence[Position], track: Sequence[Frame]
) -> Iterator[tuple[Point, Point, Point]]:
    for (first, second), (a, b) in zip(pairwise(cells), pairwise(track), strict=True):
        down, across = step_between(first, second)
        place = _ARROW_PLACE + 0.08 * abs(down * across)
        (ax, ay), (bx, by) = a.center, b.center
        at = ax + place * (bx - ax), ay + place * (by - ay)
        yield _arrow(Frame(at, b.across, b.down), down, across)


def _arrow(frame: Frame, down: int, across: int) -> tuple[Point, Point, Point]:
    """A triangle about the frame's centre, pointing along a step."""
    pen, length = _nib(frame, 2), math.hypot(down, across)
    v, u = down / length, across / length
    ahead, aside = style.ARROW_LENGTH / 2, style.ARROW_WIDTH / 2
    tip, left, right = (
        shift(pen, a * v + b * u, a * u - b * v).center
        for a, b in ((ahead, 0), (-ahead, aside), (-ahead, -aside))
    )
    return tip, left, right


def _lanes(matches: Sequence[Match]) -> list[Point]:
    """Paths keep to the cells' centres until two of them share a cell."""
    cells = [position for match in matches for position in match.cells]
    if len(set(cells)) == len(cells):
        return [(0.0, 0.0)] * len(matches)
    # Off the eight directions, along which lanes merge.
    angles = (math.tau * i / min(len(matches), _LANES) + 0.3 for i in range(len(matches)))
    return [(style.PATH_LANE * math.sin(a), style.PATH_LANE * math.cos(a)) for a in angles]


def _nib(frame: Frame, width: float) -> Frame:
    (ax, ay), (dx, dy) = frame.across, frame.down
    wide, high = math.hypot(ax, ay), math.hypot(dx, dy)
    longest = _MOST_OVAL * min(wide, high)
    u, v = width / 2 * min(1.0, longest / wide), width / 2 * min(1.0, longest / high)
    return Frame(frame.center, (ax * u, ay * u), (dx * v, dy * v))


def __getattr__(name: str):  # type: ignore
    from importlib import import_module

    if name == "plan_drawing":
        plan, options = import_module("..plan", __name__), import_module("..options", __name__)
        return lambda s, show=(), hint=(): plan.plan_drawing(
            s, options.DrawOptions("fill", show, hint)
        )  # type: ignore
    moved = {"PALETTE": "style", "Style": "options", "choose_matches": "choice", "Drawing": "plan"}
    if name in moved:
        return getattr(import_module(f"..{moved[name]}", __name__), name)
    raise AttributeError(name)
