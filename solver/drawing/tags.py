"""Labels that name strokes. They lie in the gaps between rows, where they hide no letter."""

from __future__ import annotations

import math
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..model.frames import Frame, Point, Position, shift
from ..model.puzzle import Puzzle
from ..model.solution import Match
from . import style
from .lettering import shape_text
from .shapes import Size, corners_of, radius, signed_area
from .strokes import Stroke
from .style import Colour

_CELLS_TRIED = 8  # from a word's start
_MOST_MISSING = 12  # words named; the rest are counted
_LONGEST = 40  # characters
_LINE_FILL = 0.9  # of the grid's width, for a line of a message
_GAP = 0.08  # pitches between two tags
_CLEAR = 0.7  # pitches from the centre of a cell that is kept clear
_OUTSIDE = 0.08  # pitches further out, where no row lies beyond the tag

# What a place costs.
_PER_CELL = 0.35  # from the word's start
_PER_PATH_CELL = 5.0  # only its start tells one path from the others on a cell
_CROSSING = 1.0  # for each other stroke under the tag, or each arrowhead
_ALONGSIDE = 0.2  # for each cell of another word that the tag touches, and might seem to name
_INSIDE = 0.3  # between two rows and not beyond the last
_OVERHANG = 2.0  # for each column beyond the grid's side, where a view zoomed to the grid ends
_CLASH = 100.0  # with another tag, or with the picture's edge


@dataclass(frozen=True, slots=True)
class Tag:
    word: str
    text: str
    colour: Colour
    frame: Frame  # its steps are an em long
    match: Match | None  # None for a word that is missing, and for a message
    solid: bool = False  # light letters on the colour itself

    @property
    def length(self) -> float:
        """The tag's length, in ems."""
        return _length(self.text)


class Tagger:
    """Places one puzzle's tags.

    It works in the grid turned the way that the tags are read, so its rows and columns may differ
    from the puzzle's. A gap between two rows has the number of the row above it.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        strokes: Sequence[Stroke],
        *,
        is_path: bool,
        upright: bool,
        size: Size | None,
        pixel: float,
    ) -> None:
        placed = {at: c.frame for at, c in puzzle.placed_cells() if c.frame and radius(c.frame)}
        self._placed, self._size, self._pixel, self._is_path = placed, size, pixel, is_path
        self._right, self._below = (0, 1), (1, 0)
        sample = list(placed.values())[len(placed) // 2] if placed else None
        # Dice lie any way up, and no one reads a mirrored tag. Otherwise tags follow the page.
        if sample and not upright and (is_path or signed_area(sample) < 0):
            self._right, self._below = _picture_axes(sample)
        columns = [self._turned(at)[1] for at in placed] or [0]
        self._sides = min(columns) - 0.5, max(columns) + 0.5
        self._taken: dict[int, list[tuple[float, float]]] = defaultdict(list)  # by the row above
        self._covered: Counter[Position] = Counter()  # in half cells
        for stroke in strokes:
            self._covered.update(self._track(stroke.match))

    def keep_clear(self, at: Position) -> None:
        """Put no later tag just above or below this cell."""
        row, column = self._turned(at)
        for gap in (row - 1, row):
            self._taken[gap].append((column - _CLEAR, column + _CLEAR))

    def name(self, stroke: Stroke, text: str) -> Tag:
        """Return a tag for a stroke, in the free place that costs least."""
        match, text = stroke.match, _shortened(text)
        cells = [self._turned(at) for at in match.cells[:_CELLS_TRIED]]
        half = self._half_length(text, match.cells[0])
        own = self._track(match)
        if self._is_path:  # its arrowheads must stay in view
            own = {(row, column) for row, column in own if row % 2 == 0}
        best = math.inf, cells[0], 0, 0.0
        for bias, cell, gap, column in self._places(cells, half):
            if bias >= best[0]:
                continue
            overhang = max(0, self._sides[0] - (column - half), column + half - self._sides[1])
            cost = bias + _OVERHANG * overhang + self._crowding(gap, column, half, own)
            if cost < best[0] and self._clashes(text, cell, gap, column, half):
                cost += _CLASH
            best = min(best, (cost, cell, gap, column))
        frame = self._moved_into_picture(self._take(*best[1:], half), text)
        return Tag(match.word, text, stroke.colour, frame, match, solid=self._is_path)

    def write_message(self, message: str) -> Iterator[Tag]:
        """Write a hidden message under the grid. A long one starts in the gaps between its rows."""
        rows = self._columns_by_row()
        if not message or not rows:
            return
        text, widest = f"Message: {message}", max(rows, key=lambda row: len(rows[row]))
        columns = rows[widest]
        length = 2 * self._half_length(text, self._unturned((widest, columns[0])))
        lines = textwrap.wrap(text, max(1, int(_LINE_FILL * len(text) * len(columns) / length)))
        last_rows = sorted(rows)[-len(lines) :]
        for line, row in zip(lines, last_rows, strict=False):
            # The last gap of all lies over the grid, for a page that ends just below it.
            for beside, gap in ((row, row), (min(rows), min(rows) - 1)):
                if frame := self._fit_in_gap(line, beside, gap, rows[beside]):
                    yield Tag("", line, style.INK, frame, None, solid=True)
                    break

    def list_missing(self, words: Sequence[str]) -> Iterator[Tag]:
        for word in words[:_MOST_MISSING]:
            yield from self.write_under_grid(f"✕ {_shortened(word)}", style.MISSING_COLOUR, word)
        if len(words) > _MOST_MISSING:
            more = f"✕ {len(words) - _MOST_MISSING:,} more"
            yield from self.write_under_grid(more, style.MISSING_COLOUR)

    def write_under_grid(self, text: str, colour: Colour, word: str = "") -> Iterator[Tag]:
        """Yield a tag under the grid, or else over it, or else in the lowest gap that has room."""
        rows = self._columns_by_row()
        order = sorted(rows, reverse=True)
        gaps = [(row, row) for row in order]
        gaps[1:1] = [(row, row - 1) for row in order[-1:]]
        for row, gap in gaps:
            if frame := self._fit_in_gap(text, row, gap, rows[row]):
                yield Tag(word, text, colour, frame, None, solid=True)
                return

    def _columns_by_row(self) -> dict[int, list[int]]:
        rows: dict[int, list[int]] = defaultdict(list)
        for row, column in sorted(map(self._turned, self._placed)):
            rows[row].append(column)
        return rows

    def _fit_in_gap(self, text: str, row: int, gap: int, columns: Sequence[int]) -> Frame | None:
        half = self._half_length(text, self._unturned((row, columns[0])))
        starts = [columns[0] - 0.45, *sorted(end + 2 * _GAP for _, end in self._taken[gap])]
        for i, column in enumerate(start + half for start in starts):
            cell = row, min(columns, key=lambda c: abs(c - column))
            is_within = i == 0 or column + half < columns[-1] + 1
            if is_within and not self._clashes(text, cell, gap, column, half):
                return self._take(cell, gap, column, half)
        return None

    def _places(
        self, cells: Sequence[Position], half: float
    ) -> Iterator[tuple[float, Position, int, float]]:
        """Yield each candidate place: its cost, the cell beside it, its gap and its centre."""
        lean = max(0.0, half - 0.4)
        for i, (cell, after) in enumerate(zip(cells, [*cells[1:], cells[-1]], strict=True)):
            (row, column), cost = cell, i * (_PER_PATH_CELL if self._is_path else _PER_CELL)
            down, across = after[0] - row, after[1] - column
            if abs(down) == 1 and abs(across) <= 1 and not self._is_path:
                yield cost, cell, min(row, after[0]), column + across / 2  # astride the stroke
            for gap in (row - 1, row):
                for way in (0, 1, -1):
                    follows = way == across and (not down or self._is_path)
                    extra = (0 if follows else 0.5) + 0.05 * (gap == row)
                    yield cost + extra, cell, gap, column + way * lean

    def _crowding(self, gap: int, column: float, half: float, own: set[Position]) -> float:
        """Return the cost of the other strokes that a tag here would cover or touch."""
        cost, covered = 0.0, self._covered
        for x in range(math.ceil(2 * (column - half) - 0.4), int(2 * (column + half) + 0.4) + 1):
            for y, price in ((1, _CROSSING), (0, _ALONGSIDE / 2), (2, _ALONGSIDE / 2)):
                if count := covered.get(at := (2 * gap + y, x)):
                    cost += price * (count - (at in own))
        is_inside = all(self._has((row, round(column))) for row in (gap, gap + 1))
        return cost + _INSIDE * is_inside

    def _clashes(self, text: str, cell: Position, gap: int, column: float, half: float) -> bool:
        left, right = column - half - _GAP, column + half + _GAP
        if any(start < right and left < end for start, end in self._taken[gap]):
            return True
        if self._size is None:
            return False
        width, height = self._size
        corners = corners_of(self._frame(cell, gap, column), _length(text), style.TAG_HEIGHT)
        return not all(0 <= x <= width and 0 <= y <= height for x, y in corners)

    def _moved_into_picture(self, frame: Frame, text: str) -> Frame:
        """Slide a tag inwards if the picture's edge would cut it, as when no place was free."""
        if self._size is None:
            return frame
        xs, ys = zip(*corners_of(frame, _length(text), style.TAG_HEIGHT), strict=True)
        x = frame.center[0] + max(-min(xs), min(0, self._size[0] - max(xs)))
        y = frame.center[1] + max(-min(ys), min(0, self._size[1] - max(ys)))
        return Frame((x, y), frame.across, frame.down)

    def _take(self, cell: Position, gap: int, column: float, half: float) -> Frame:
        """Reserve a place for a tag, and return its frame."""
        self._taken[gap].append((column - half, column + half))
        return self._frame(cell, gap, column)

    def _frame(self, cell: Position, gap: int, column: float) -> Frame:
        if self._has((cell[0], round(column))):  # the nearest cell knows best how the page bends
            cell = cell[0], round(column)
        frame = self._turned_frame(self._unturned(cell))
        side = 1 if gap == cell[0] else -1
        reach = 0.5 if self._has((cell[0] + side, cell[1])) else 0.5 + _OUTSIDE
        center, em = shift(frame, side * reach, column - cell[1]).center, self._em(frame)
        return Frame(center, _of_length(frame.across, em), _of_length(frame.down, em))

    def _half_length(self, text: str, at: Position) -> float:
        """Return half of the tag's length, in columns."""
        frame = self._turned_frame(at)
        return _length(text) * self._em(frame) / math.hypot(*frame.across) / 2

    def _em(self, frame: Frame) -> float:
        pitch = min(math.hypot(*frame.down), radius(frame))
        wanted = pitch * style.TAG_TEXT["path" if self._is_path else "line"]
        legible = max(wanted, style.SMALLEST_TAG_TEXT * self._pixel)
        return min(legible, style.LARGEST_TAG_TEXT * pitch)

    def _track(self, match: Match) -> set[Position]:
        """Return the cells of a match and the midpoints of its steps, in half cells."""
        cells = [self._turned(at) for at in match.cells]
        steps = ((a, b) for a, b in pairwise(cells) if math.dist(a, b) < 2)
        return {(2 * r, 2 * c) for r, c in cells} | {(a[0] + b[0], a[1] + b[1]) for a, b in steps}

    def _has(self, cell: Position) -> bool:
        return self._unturned(cell) in self._placed

    def _turned(self, at: Position) -> Position:
        (a, b), (c, d) = self._below, self._right
        return a * at[0] + b * at[1], c * at[0] + d * at[1]

    def _unturned(self, cell: Position) -> Position:
        (a, b), (c, d) = self._below, self._right
        return a * cell[0] + c * cell[1], b * cell[0] + d * cell[1]

    def _turned_frame(self, at: Position) -> Frame:
        frame = self._placed[at]
        return Frame(frame.center, _vector(frame, self._right), _vector(frame, self._below))


def _picture_axes(frame: Frame) -> tuple[Position, Position]:
    """Return the two grid steps that point right and down in the picture."""
    right = max(((0, 1), (0, -1), (1, 0), (-1, 0)), key=lambda s: _of_length(_vector(frame, s), 1))
    sign = 1 if signed_area(frame) > 0 else -1
    return right, (sign * right[1], -sign * right[0])


def _vector(frame: Frame, step: Position) -> Point:
    return shift(Frame((0, 0), frame.across, frame.down), *step).center


def _of_length(vector: Point, length: float) -> Point:
    scale = length / math.hypot(*vector)
    return vector[0] * scale, vector[1] * scale


def _length(text: str) -> float:
    """Return the length of a tag with this text, in ems."""
    return shape_text(text, True).width + 2 * style.TAG_PADDING


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST else word[: _LONGEST - 1] + "…"
