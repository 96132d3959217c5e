"""What to draw for a solution, in document units. Raster, SVG and PDF drawing all start here."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Literal

from ..model.frames import Frame, Point, Position, shift
from ..model.puzzle import Puzzle
from ..model.solution import Match, Solution

Colour = tuple[int, int, int]
Style = Literal["fill", "outline"]

# Okabe and Ito's colour-blind-safe palette, without its black and its faint yellow.
PALETTE: tuple[Colour, ...] = (
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (213, 94, 0),
    (86, 180, 233),
)
DOUBT_COLOUR: Colour = (220, 20, 60)
HINT_COLOUR: Colour = PALETTE[1]
OUTLINE_COLOUR: Colour = (20, 20, 20)

# The two blues and the two oranges, which are the hardest pairs to tell apart.
_KIN: dict[Colour, Colour] = {PALETTE[a]: PALETTE[b] for a, b in ((0, 5), (5, 0), (1, 4), (4, 1))}

# In cell pitches.
_LINE_WIDTH = 0.78
_DIAGONAL_WIDTH = 0.7  # neighbouring diagonals are 0.707 apart
_PATH_WIDTH = 0.22
_PATH_START_WIDTH = 0.72
_PATH_LANE = 0.1  # from a cell's centre, so that paths through one cell stay apart
_HINT_WIDTH = 1.1
_DOUBT_REACH = 0.47  # from the centre
_DOUBT_ARM = 0.28  # of the marked square's side
_DOUBT_WIDTH = 0.055  # of the marked square's side

_MOST_OVAL = 1.2  # beyond this, unequal pitches are the page's layout and not perspective
# Dictionary finds are drawn until their lengths add up to so many cells.
_ROOM_PER_CELL = {"line": 0.6, "path": 0.7}
_LEAST_ROOM = 16


@dataclass(frozen=True, slots=True)
class Stroke:
    """A round-capped, round-joined line. Its first point is the word's start: mark it."""

    match: Match
    colour: Colour
    # The pen at each cell: an ellipse with these half-axes, which follow the perspective.
    nibs: tuple[Frame, ...]
    ring: Frame | None = None  # round the first letter, where the stroke is too thin to mark it

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple(nib.center for nib in self.nibs)

    @property
    def width(self) -> float:
        """One width for the whole stroke, for formats whose pen cannot vary."""
        return 2 * median(map(radius, self.nibs))


@dataclass(frozen=True, slots=True)
class Drawing:
    strokes: tuple[Stroke, ...] = ()
    doubts: tuple[tuple[Point, ...], ...] = ()  # the four corners of each uncertain cell
    hints: tuple[Stroke, ...] = ()  # each of one point: a ring round a word's first cell


def plan_drawing(solution: Solution, show: Sequence[str] = (), hint: Sequence[str] = ()) -> Drawing:
    """The marks for a solution whose cells have frames.

    `show` draws just those words. `hint` marks only where those words start.
    """
    puzzle = solution.puzzle
    matches = [] if hint and not show else choose_matches(solution, show)
    starts = [Match(m.word, m.cells[:1]) for word in hint for m in solution.matches_of(word)[:1]]
    return Drawing(
        strokes=tuple(make_strokes(puzzle, matches, solution.mode)),
        doubts=tuple(
            _corners(cell.frame)
            for _, cell in puzzle.placed_cells()
            if cell.uncertain and cell.frame
        ),
        hints=tuple(
            Stroke(start, HINT_COLOUR, nibs)
            for start in starts
            if (nibs := _nibs(puzzle, start.cells, _HINT_WIDTH))
        ),
    )


def choose_matches(solution: Solution, show: Sequence[str] = ()) -> list[Match]:
    """The matches worth drawing: those asked for, all of a list, or a dictionary's best."""
    if show:
        return list(dict.fromkeys(m for word in show for m in solution.matches_of(word)))
    if solution.dictionary is None:
        return list(solution.matches)
    cell_count = sum(1 for _ in solution.puzzle.placed_cells())
    room = max(_LEAST_ROOM, _ROOM_PER_CELL[solution.mode] * cell_count)
    chosen: list[Match] = []
    covering: dict[Position, list[set[Position]]] = defaultdict(list)
    for match in solution.matches:  # the longest first
        cells = set(match.cells)
        if any(cells <= other for other in covering[match.cells[0]]):
            continue
        if solution.mode == "path" and any(match.cells[0] == other.cells[0] for other in chosen):
            continue  # two paths from one cell cannot be told apart
        chosen.append(match)
        room -= len(cells)
        if room <= 0:
            break
        for position in cells:
            covering[position].append(cells)
    return chosen


def make_strokes(
    puzzle: Puzzle, matches: Sequence[Match], mode: Literal["line", "path"]
) -> list[Stroke]:
    """A stroke for each match whose cells have frames, in order."""
    strokes: list[Stroke] = []
    for i, (match, colour) in enumerate(zip(matches, choose_colours(matches), strict=True)):
        if mode == "path":
            nibs = _nibs(puzzle, match.cells, _PATH_WIDTH, _lane(i, len(matches)))
        else:
            width = _DIAGONAL_WIDTH if "-" in (match.direction or "") else _LINE_WIDTH
            nibs = _nibs(puzzle, match.cells, width)
        if nibs:
            ring = _nibs(puzzle, match.cells[:1], _PATH_START_WIDTH)[0] if mode == "path" else None
            strokes.append(Stroke(match, colour, nibs, ring))
    return strokes


def choose_colours(matches: Sequence[Match]) -> list[Colour]:
    """Colours such that crossing words differ, and neighbouring ones while colours last."""
    colours: list[Colour] = []
    # In half cells, because two diagonals can cross between cells.
    used_at: dict[Position, set[Colour]] = defaultdict(set)
    for i, match in enumerate(matches):
        centres = [(2 * row, 2 * column) for row, column in match.cells]
        track = centres + [(a[0] + b[0], a[1] + b[1]) for a, b in pairwise(match.cells)]
        around = {(y + r, x + c) for y, x in centres for r in (-2, 0, 2) for c in (-2, 0, 2)}
        crossing = {colour for at in track for colour in used_at.get(at, ())}
        beside = {colour for at in around for colour in used_at.get(at, ())}
        in_turn = PALETTE[i % len(PALETTE) :] + PALETTE[: i % len(PALETTE)]
        colours.append(
            min(in_turn, key=lambda c: (c in crossing, c in beside, _KIN.get(c) in beside))
        )
        for at in track:
            used_at[at].add(colours[-1])
    return colours


def brackets(corners: Sequence[Point]) -> Iterator[tuple[tuple[Point, Point, Point], float]]:
    """A doubt's mark, which no word's stroke looks like: a line round each corner, with width."""
    width = _DOUBT_WIDTH * min(math.dist(a, b) for a, b in pairwise(corners))
    for i, (x, y) in enumerate(corners):
        first, last = (
            (x + _DOUBT_ARM * (u - x), y + _DOUBT_ARM * (v - y))
            for u, v in (corners[i - 1], corners[(i + 1) % len(corners)])
        )
        yield (first, (x, y), last), width


def radius(nib: Frame) -> float:
    """Of the circle with the nib's area."""
    return math.sqrt(abs(nib.across[0] * nib.down[1] - nib.across[1] * nib.down[0]))


def _lane(index: int, count: int) -> Point:
    if count == 1:
        return 0.0, 0.0
    lanes = min(count, 5)
    angle = math.tau * index / lanes + 0.3  # off the eight directions, along which lanes merge
    return _PATH_LANE * math.sin(angle), _PATH_LANE * math.cos(angle)


def _nibs(
    puzzle: Puzzle, cells: Sequence[Position], width: float, lane: Point = (0.0, 0.0)
) -> tuple[Frame, ...]:
    nibs: list[Frame] = []
    for row, column in cells:
        cell = puzzle.cells[row][column]
        if cell is None or cell.frame is None or radius(cell.frame) == 0:
            return ()
        frame = shift(cell.frame, *lane)
        longest = _MOST_OVAL * min(math.hypot(*frame.across), math.hypot(*frame.down))
        across, down = (_half_axis(step, width, longest) for step in (frame.across, frame.down))
        nibs.append(Frame(frame.center, across, down))
    return tuple(nibs)


def _half_axis(step: Point, width: float, longest: float) -> Point:
    scale = width / 2 * min(1.0, longest / math.hypot(*step))
    return step[0] * scale, step[1] * scale


def _corners(frame: Frame) -> tuple[Point, ...]:
    signs = ((-1, -1), (-1, 1), (1, 1), (1, -1))
    return tuple(shift(frame, _DOUBT_REACH * r, _DOUBT_REACH * c).center for r, c in signs)
