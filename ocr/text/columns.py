"""Lines that stand one under another."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..imaging.geometry import Array
from .detection import UNLIKE
from .entries import ReadLine

# In letter heights.
USUAL_STEP = 2.0  # from line to line
LEVEL = 0.8  # between the middles of two lines, below which they overlap
WIDEST_STEP = 7.0
ALIGNED = 0.7  # between the left ends, the middles or the right ends of two lines
RUNNING = 1.4  # entries to a line, from which a list is running text
LOOSE = 1.45  # steps between two lines, beyond which a column ends

Column = list[ReadLine]


def columns_of(lines: Sequence[ReadLine], listed: Sequence[bool]) -> tuple[list[Column], float]:
    """Each from the top; and their step in letter heights, by the lines known to be listed."""
    if not lines:
        return [], USUAL_STEP
    drops = _drops(lines)
    heights = np.array([read.line.height for read in lines])
    known = np.flatnonzero(listed) if any(listed) else np.arange(len(lines))
    height = float(np.median(heights[known]))
    levels = np.array([_level(read) for read in lines])[known]
    rises = levels - levels[:, None]
    # To the next listed line of its column; or to the next row, of chips; or to any line below.
    ways = drops[np.ix_(known, known)], np.where(rises > height, rises, np.inf), drops[known]
    steps = (np.sort(way.min(axis=1)) / height for way in ways)
    usual = (own[own < WIDEST_STEP] for own in steps)
    step = next((float(own[(len(own) - 1) // 2]) for own in usual if len(own)), USUAL_STEP)

    drops[drops > LOOSE * step * np.maximum(heights, height)[:, None]] = np.inf
    below, above = drops.argmin(axis=1), drops.argmin(axis=0)
    onward = {i: int(j) for i, j in enumerate(below) if above[j] == i and drops[i, j] < np.inf}
    columns: list[Column] = []
    for index in sorted(set(range(len(lines))) - set(onward.values())):
        columns.append([lines[index]])
        while index in onward:
            columns[-1].append(lines[index := onward[index]])
    return columns, step


def _drops(lines: Sequence[ReadLine]) -> Array:
    """From each line down to each that could follow it in a column; infinite to the others."""
    marks = np.array([marks_of(read) for read in lines])
    heights = np.array([read.line.height for read in lines])
    taller, lower = np.maximum.outer(heights, heights), np.minimum.outer(heights, heights)
    drops: Array = np.imag(marks[:, 0] - marks[:, 0, None])
    shifts = np.abs(np.real(marks - marks[:, None])).min(axis=2)
    follows = (shifts < ALIGNED * taller) & (taller < UNLIKE * lower)
    return np.where(follows & (drops > LEVEL * taller), drops, np.inf)


def marks_of(read: ReadLine) -> Array:
    """Where it may be aligned. A bullet may or may not have been taken for part of it."""
    line = read.line
    entries = [entry for side in read.sides() for entry in side]
    worded = entries[0].start if entries else line.start
    return np.array([line.start, worded, line.middle, line.end])


def in_reading_order(columns: Sequence[Column], running: bool = False) -> list[ReadLine]:
    """Down each column; or along each row, where the lines are running text or one row."""
    if running:
        return sorted((read for column in columns for read in column), key=_level)
    strips: list[Column] = []
    for column in sorted(columns, key=lambda column: _level(column[0])):
        onto = (strip for strip in strips if _drops([strip[-1], column[0]])[0, 1] < np.inf)
        if strip := next(onto, None):
            strip += column
        else:
            strips.append(list(column))
    return [read for strip in sorted(strips, key=lambda s: s[0].line.start.real) for read in strip]


def _level(read: ReadLine) -> float:
    return read.line.middle.imag
