"""Group the lines of a list into columns, and put them in reading order."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..imaging.geometry import Array
from .entries import ReadLine
from .text_line import UNLIKE_HEIGHTS

# These are in letter heights.
USUAL_LEADING = 2.0  # from one line to the next
WIDEST_LEADING = 7.0
OVERLAPPING = 0.8  # between the middles of two lines
ALIGNED = 0.7  # between the left ends, the middles or the right ends of two lines
LONGEST_MARKER = 2.6  # of an entry's number or tick, and of the gap between the two

COLUMN_BREAK = 1.45  # times the leading; a larger gap between two lines ends a column
RUNNING_TEXT = 1.4  # entries per line, from which a list is read along its rows

Column = list[ReadLine]


def find_columns(lines: Sequence[ReadLine]) -> tuple[list[Column], float]:
    """Return the columns, each from its top, and their leading in letter heights."""
    if not lines:
        return [], USUAL_LEADING
    drops = _drops(lines)
    heights = np.array([read.line.height for read in lines])
    height = float(np.median(heights))
    levels = np.array([_level(read) for read in lines])
    # The leading is that within columns or, if there are none, that between rows.
    to_lower_rows = np.where(levels - levels[:, None] > height, levels - levels[:, None], np.inf)
    steps = (np.sort(way.min(axis=1)) / height for way in (drops, to_lower_rows))
    usual = (own[own < WIDEST_LEADING] for own in steps)
    leading = next((float(own[(len(own) - 1) // 2]) for own in usual if len(own)), USUAL_LEADING)

    drops[drops > COLUMN_BREAK * leading * np.maximum(heights, height)[:, None]] = np.inf
    below, above = drops.argmin(axis=1), drops.argmin(axis=0)
    following = {i: int(j) for i, j in enumerate(below) if above[j] == i and drops[i, j] < np.inf}
    columns: list[Column] = []
    for index in sorted(set(range(len(lines))) - set(following.values())):
        columns.append([lines[index]])
        while index in following:
            columns[-1].append(lines[index := following[index]])
    return columns, leading


def in_reading_order(lines: Sequence[ReadLine], entry_count: int) -> list[ReadLine]:
    """Order a list down each column, or from the top if its entries run on along the lines."""
    if entry_count > RUNNING_TEXT * len(lines):
        return sorted(lines, key=_level)
    strips: list[Column] = []  # columns that continue each other after a gap
    for column in sorted(find_columns(lines)[0], key=lambda column: _level(column[0])):
        above = (strip for strip in strips if _drops([strip[-1], column[0]])[0, 1] < np.inf)
        if strip := next(above, None):
            strip += column
        else:
            strips.append(list(column))
    return [read for strip in sorted(strips, key=lambda s: s[0].line.start.real) for read in strip]


def alignment_points(read: ReadLine) -> Array:
    """Return a line's start, the start of its text after any bullet, its middle and its end."""
    line = read.line
    first_word = clauses[0][0].start if (clauses := read.clauses()) else line.start
    return np.array([line.start, first_word, line.middle, line.end])


def lines_above_and_below(read: ReadLine, lines: Sequence[ReadLine]) -> list[ReadLine]:
    """Return the other lines that share some of this line's width, and so are in its column."""
    left, right = read.line.start.real, read.line.end.real
    others = (other for other in lines if other is not read)
    return [
        other for other in others if other.line.start.real < right and left < other.line.end.real
    ]


def is_marker(read: ReadLine, lines: Sequence[ReadLine]) -> bool:
    """Return whether this is a short line right beside another, as a number or a tick is."""
    line = read.line
    others = (other.line for other in lines if other is not read)
    ends = (end for other in others for end in (other.start - line.end, line.start - other.end))
    is_beside = any(
        abs(gap.imag) < OVERLAPPING * line.height and abs(gap.real) < LONGEST_MARKER * line.height
        for gap in ends
    )
    return is_beside and line.length < LONGEST_MARKER * line.height


def ends_in_line_with(read: ReadLine, others: Sequence[ReadLine]) -> tuple[bool, bool] | None:
    """Return whether the alignment of other lines confirms this one's start, and likewise its end.

    Return None unless most of them are set flush left, centred or flush right.
    """
    if len(others) < 2:
        return None
    points = np.real(np.array([alignment_points(line) for line in (read, *others)]))[:, [0, 2, 3]]
    offsets = points - np.median(points[1:], axis=0)
    # An end that juts out of the column has lost no letter, so it counts as in line.
    offsets[0] = np.clip(offsets[0], [0, -np.inf, -np.inf], [np.inf, np.inf, 0])
    in_line = np.abs(offsets) < ALIGNED / 2 * read.line.height
    shares = in_line[1:].mean(axis=0)
    if shares.max() <= 0.5:
        return None
    left, centred, right = in_line[0] & (np.arange(3) == shares.argmax())
    return bool(left or centred), bool(right or centred)


def _drops(lines: Sequence[ReadLine]) -> Array:
    """Return the distance from each line down to each that could follow it; infinity otherwise."""
    points = np.array([alignment_points(read) for read in lines])
    heights = np.array([read.line.height for read in lines])
    taller, shorter = np.maximum.outer(heights, heights), np.minimum.outer(heights, heights)
    drops: Array = np.imag(points[:, 0] - points[:, 0, None])
    shifts = np.abs(np.real(points - points[:, None])).min(axis=2)
    follows = (shifts < ALIGNED * taller) & (taller < UNLIKE_HEIGHTS * shorter)
    return np.where(follows & (drops > OVERLAPPING * taller), drops, np.inf)


def _level(read: ReadLine) -> float:
    return read.line.middle.imag
