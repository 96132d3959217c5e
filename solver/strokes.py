"""What to draw for a solution, in document units. Raster, SVG and PDF drawing all start here."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from .frames import shift
from .puzzle import Frame, Point, Position, Puzzle
from .solution import Match, Solution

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
FILL_OPACITY = 0.3

_WIDTH = {"line": 0.78, "path": 0.2}  # in cell pitches
_PATH_LANE = 0.17  # pitches from a cell's centre, so that paths through one cell stay apart
_HINT_WIDTH = 1.1  # pitches
_DOUBT_REACH = 0.47  # pitches from the centre
_MOST_OVAL = 1.2  # beyond this, unequal pitches are the page's layout and not perspective
_CELLS_PER_FIND = 12  # dictionary finds drawn in line mode: one for so many cells
_CELLS_PER_PATH = 9
_FEWEST_DRAWN = 3


@dataclass(frozen=True, slots=True)
class Stroke:
    """A round-capped, round-joined line. Its first point is the word's start: mark it."""

    match: Match
    colour: Colour
    # The pen at each cell: an ellipse with these half-axes, which follow the perspective.
    nibs: tuple[Frame, ...]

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
            if (nibs := _nibs(puzzle, start, _HINT_WIDTH))
        ),
    )


def choose_matches(solution: Solution, show: Sequence[str] = ()) -> list[Match]:
    """The matches worth drawing: those asked for, all of a list, or a dictionary's best."""
    if show:
        return list(dict.fromkeys(m for word in show for m in solution.matches_of(word)))
    if solution.dictionary is None:
        return list(solution.matches)
    cell_count = sum(1 for _ in solution.puzzle.placed_cells())
    if solution.mode == "path":
        return _longest_apart(solution.matches, max(_FEWEST_DRAWN, cell_count // _CELLS_PER_PATH))
    return _longest_apart(solution.matches, max(2 * _FEWEST_DRAWN, cell_count // _CELLS_PER_FIND))


def _longest_apart(matches: Iterable[Match], most: int) -> list[Match]:
    """The first `most` matches that do not lie inside an earlier one."""
    chosen: list[Match] = []
    covering: dict[Position, list[set[Position]]] = defaultdict(list)
    for match in matches:
        cells = set(match.cells)
        if not any(cells <= other for other in covering[match.cells[0]]):
            chosen.append(match)
            if len(chosen) == most:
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
        lane = _lane(i, len(matches)) if mode == "path" else (0.0, 0.0)
        if nibs := _nibs(puzzle, match, _WIDTH[mode], lane):
            strokes.append(Stroke(match, colour, nibs))
    return strokes


def choose_colours(matches: Sequence[Match]) -> list[Colour]:
    """Colours such that crossing words differ, and neighbouring ones while colours last."""
    colours: list[Colour] = []
    used_at: dict[Position, set[Colour]] = defaultdict(set)
    for i, match in enumerate(matches):
        crossing = {colour for at in match.cells for colour in used_at[at]}
        beside = {
            colour
            for row, column in match.cells
            for at in ((row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1))
            for colour in used_at[at]
        }
        in_turn = PALETTE[i % len(PALETTE) :] + PALETTE[: i % len(PALETTE)]
        colours.append(min(in_turn, key=lambda colour: (colour in crossing, colour in beside)))
        for position in match.cells:
            used_at[position].add(colours[-1])
    return colours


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
    puzzle: Puzzle, match: Match, width: float, lane: Point = (0.0, 0.0)
) -> tuple[Frame, ...]:
    nibs: list[Frame] = []
    for row, column in match.cells:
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
