"""Turn matches into strokes: the geometry of capsules, paths and arrows, in document units."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..model.frames import Frame, Point, Position, shift
from ..model.puzzle import Puzzle
from ..model.solution import Match
from . import style
from .choice import choose_colours
from .shapes import points_in, radius
from .style import Colour

_MOST_OVAL = 1.2  # beyond this, unequal pitches are the page's layout and not perspective
_LANES = 5

Arrow = tuple[Point, ...]  # its outline, from the tip


@dataclass(frozen=True, slots=True)
class Stroke:
    """The mark of one match. Its first nib is at the start of the word."""

    match: Match
    colour: Colour
    # The pen at each cell: an ellipse with these half-axes, which follow the perspective.
    nibs: tuple[Frame, ...]
    ring: Frame | None = None  # round the first letter, where the stroke is too thin to mark it
    arrows: tuple[Arrow, ...] = ()  # between a path's letters, and where a line wraps
    pieces: tuple[tuple[Frame, ...], ...] = ()  # of a line that wraps, each running off its edge

    @property
    def runs(self) -> tuple[tuple[Frame, ...], ...]:
        """The nibs of each unbroken sweep of the pen."""
        return self.pieces or (self.nibs,)

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple(nib.center for nib in self.nibs)


def make_strokes(
    puzzle: Puzzle, matches: Sequence[Match], mode: Literal["line", "path"]
) -> list[Stroke]:
    """Return a stroke for each match whose cells have places on the picture, in order."""
    lanes, sides = (_path_offsets(matches), _step_offsets(matches)) if mode == "path" else ([], [])
    strokes: list[Stroke] = []
    for i, (match, colour) in enumerate(zip(matches, choose_colours(matches), strict=True)):
        if frames := frames_of(puzzle, match.cells):
            if mode == "path":
                strokes.append(_path(match, style.DEEP[colour], frames, lanes[i], sides[i]))
            else:
                strokes.append(_line(match, colour, frames, puzzle.wrap))
    return strokes


def make_hints(puzzle: Puzzle, matches: Sequence[Match]) -> list[Stroke]:
    """Return a ring round each first cell. Its colour gives nothing of the word away."""
    starts = [Match(match.word, match.cells[:1]) for match in matches]
    colours = choose_colours(starts) if len(starts) > 1 else [style.ORANGE] * len(starts)
    return [
        Stroke(start, colour, (_nib(frame, style.HINT_WIDTH),))
        for start, colour in zip(starts, colours, strict=True)
        for frame in frames_of(puzzle, start.cells)
    ]


def frames_of(puzzle: Puzzle, cells: Sequence[Position]) -> list[Frame]:
    """Return the cells' frames, or an empty list if any cell has none."""
    found = (puzzle.cells[row][column] for row, column in cells)
    frames = [cell.frame for cell in found if cell and cell.frame and radius(cell.frame)]
    return frames if len(frames) == len(cells) else []


def step_between(a: Position, b: Position) -> Position:
    """Return the step from one cell of a word to the next, even where the line wraps."""
    down, across = (d if abs(d) <= 1 else -1 if d > 0 else 1 for d in (b[0] - a[0], b[1] - a[1]))
    return down, across


def _line(match: Match, colour: Colour, frames: Sequence[Frame], may_wrap: bool) -> Stroke:
    cells = match.cells
    down, across = match.step or (0, 1)
    width = style.DIAGONAL_WIDTH if down and across else style.LINE_WIDTH
    nibs = tuple(_nib(frame, width) for frame in frames)
    if not may_wrap or all(math.dist(a, b) < 2 for a, b in pairwise(cells)):
        return Stroke(match, colour, nibs)
    unit = 1 / math.hypot(down, across)
    pieces, arrows = [[nibs[0]]], list[Arrow]()
    for i in range(1, len(cells)):
        if math.dist(cells[i - 1], cells[i]) >= 2:
            reach = style.WRAP_STUB * unit
            leaving = shift(frames[i - 1], reach * down, reach * across)
            entering = shift(frames[i], -reach * down, -reach * across)
            pieces[-1].append(_nib(leaving, width))
            pieces.append([_nib(entering, width)])
            beyond = (reach + 0.2 * unit) * down, (reach + 0.2 * unit) * across
            arrows.append(_arrow(frames[i - 1], shift(frames[i - 1], *beyond).center, 0.4, 0))
            arrows.append(
                _arrow(shift(frames[i], -beyond[0], -beyond[1]), frames[i].center, 0, 0.4)
            )
        pieces[-1].append(nibs[i])
    return Stroke(match, colour, nibs, None, tuple(arrows), tuple(map(tuple, pieces)))


def _path(
    match: Match,
    colour: Colour,
    frames: Sequence[Frame],
    lane: Point,
    sides: Sequence[Point | None],
) -> Stroke:
    nibs = tuple(_nib(shift(frame, *lane), style.PATH_WIDTH) for frame in frames)
    offsets = (side or lane for side in sides)
    arrows = tuple(
        _arrow(shift(a, *offset), shift(b, *offset).center, style.LETTER_ROOM, style.LETTER_ROOM)
        for (a, b), offset in zip(pairwise(frames), offsets, strict=True)
    )
    return Stroke(match, colour, nibs, _nib(frames[0], style.PATH_START_WIDTH), arrows)


def _arrow(start: Frame, end: Point, after: float, before: float) -> Arrow:
    """Return an arrow from `after` pitches past `start` to `before` pitches short of `end`."""
    (x, y), pitch = start.center, radius(_nib(start, 2))
    length = math.dist(start.center, end) / pitch or 1.0
    east, south = (end[0] - x) / length, (end[1] - y) / length
    tip = max(length - before, after + style.ARROW_LENGTH)
    neck, barb, shaft = tip - style.ARROW_LENGTH, style.ARROW_WIDTH / 2, style.SHAFT_WIDTH / 2
    side = [(neck, barb), (neck, shaft), (after, shaft)]
    outline = [(tip, 0.0), *side, *((u, -v) for u, v in reversed(side))]
    return points_in(Frame(start.center, (east, south), (-south, east)), outline)


def _path_offsets(matches: Sequence[Match]) -> list[Point]:
    """Return an offset for each path, to keep paths apart when any two share a cell."""
    cells = [position for match in matches for position in match.cells]
    if len(set(cells)) == len(cells):
        return [(0.0, 0.0)] * len(matches)
    # Off the eight directions, along which lanes merge.
    angles = (math.tau * i / min(len(matches), _LANES) + 0.3 for i in range(len(matches)))
    return [(style.PATH_LANE * math.sin(a), style.PATH_LANE * math.cos(a)) for a in angles]


def _step_offsets(matches: Sequence[Match]) -> list[list[Point | None]]:
    """Return an offset for each step of each path, to set shared steps side by side."""
    steps = [[(min(a, b), max(a, b)) for a, b in pairwise(match.cells)] for match in matches]
    counts, earlier = Counter(step for path in steps for step in path), Counter[object]()

    def side(step: tuple[Position, Position]) -> Point | None:
        (down, across), count = step_between(*step), counts[step]
        spread = min(style.ARROW_SPACING, style.ARROWS_SPAN / count) / (
            math.hypot(down, across) or 1
        )
        aside = (earlier[step] - (count - 1) / 2) * spread
        earlier[step] += 1
        return (aside * across, -aside * down) if count > 1 else None

    return [[side(step) for step in path] for path in steps]


def _nib(frame: Frame, width: float) -> Frame:
    """Return the pen's tip for a cell, `width` pitches wide."""
    (ax, ay), (dx, dy) = frame.across, frame.down
    wide, high = math.hypot(ax, ay), math.hypot(dx, dy)
    longest = _MOST_OVAL * min(wide, high)
    u, v = width / 2 * min(1.0, longest / wide), width / 2 * min(1.0, longest / high)
    return Frame(frame.center, (ax * u, ay * u), (dx * v, dy * v))
