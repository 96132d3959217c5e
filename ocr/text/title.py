"""The title of each puzzle of a page."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ..imaging.geometry import Array
from .entries import ReadLine

CLEAR = 0.82  # confidence; a title in a fancy face is better left out than garbled
LONGEST_TITLE = 10  # words
SAME_SIZE = 1.3  # the ratio of two heights
WIDEST_SPACE = 3  # letter heights
_STRAY_SIGNS = re.compile(r"^(\W+ |[|_~\[])+|( \W+|[|_~\]])+$")  # ornaments and frames
_BLANK_TO_FILL = re.compile(r":[\W\d]*$|__")


def titles(lines: Sequence[ReadLine], centers: Sequence[Array]) -> list[str]:
    """For each grid, the largest clear line above it. `lines` are those of no list."""
    owned: list[list[ReadLine]] = [[] for _ in centers]
    for read in lines:
        middle = read.line.middle
        below = [i for i, own in enumerate(centers) if middle.imag < np.imag(own).min()]
        if below and read.confidence > CLEAR and not _BLANK_TO_FILL.search(read.text):
            owned[min(below, key=lambda i: np.abs(centers[i] - middle).min())].append(read)
    return [_largest(own) for own in owned]


def _largest(lines: list[ReadLine]) -> str:
    worded = [
        r
        for r in lines
        if re.search(r"[^\W\d_]{3}", r.text) and len(r.text.split()) <= LONGEST_TITLE
    ]
    if not worded:
        return ""
    main = max(worded, key=lambda read: (read.line.height, read.line.length)).line
    row = [read for read in lines if _in_row(read, main.middle.imag, main.height)]
    parts = [read for read in row if read.line is main]
    for read in sorted(row, key=lambda read: abs(read.line.middle - main.middle)):
        before = (parts[0].line.start - read.line.end).real / main.height
        after = (read.line.start - parts[-1].line.end).real / main.height
        if 0 < max(before, after) < WIDEST_SPACE:
            parts.insert(0 if before > 0 else len(parts), read)
    return _STRAY_SIGNS.sub("", " ".join(" ".join(read.text for read in parts).split()))


def _in_row(read: ReadLine, level: float, height: float) -> bool:
    alike = 1 / SAME_SIZE < read.line.height / height < SAME_SIZE
    return alike and abs(read.line.middle.imag - level) < height / 2
