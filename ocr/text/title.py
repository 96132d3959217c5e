"""Choose the title of each puzzle on a page."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ..imaging.geometry import Array
from .entries import ReadLine

LEAST_CONFIDENCE = 0.82  # a title in a fancy typeface is better left out than garbled
LONGEST_TITLE = 10  # words
SAME_SIZE = 1.3  # the largest ratio between the heights of two parts of a title
WIDEST_SPACE = 3  # letter heights
_ORNAMENTS = re.compile(r"^(\W+ |[|_~\[])+|( \W+|[|_~\]])+$")
_BLANK_TO_FILL = re.compile(r":[\W\d]*$|__")
# A clock, a battery, a count such as 3/20, or a score: what a phone or a game shows.
_STATUS = re.compile(
    r"\d:\d\d|\d ?%|\d ?/ ?\d|\d [KM]b?/s|\b(score|points?|pts|time|best|LTE|[45]G)\b",
    re.IGNORECASE,
)


def choose_titles(lines: Sequence[ReadLine], centers: Sequence[Array | None]) -> list[str]:
    """Return, for each grid, the largest clear line above it.

    `lines` are those that belong to no list, and `centers` are each grid's cells.
    """
    status_rows = [
        read for read in lines if _STATUS.search(read.text) and re.search(r"\d", read.text)
    ]
    owned: list[list[ReadLine]] = [[] for _ in centers]
    for read in lines:
        middle = read.line.middle
        below = {
            i: own
            for i, own in enumerate(centers)
            if own is not None and middle.imag < np.imag(own).min()
        }
        is_status = any(_in_same_row(read, other) for other in status_rows)
        if (
            below
            and read.confidence > LEAST_CONFIDENCE
            and not (is_status or _BLANK_TO_FILL.search(read.text))
        ):
            owned[min(below, key=lambda i: np.abs(below[i] - middle).min())].append(read)
    return [_largest_text(own) for own in owned]


def _largest_text(lines: list[ReadLine]) -> str:
    """Return the largest line, joined with those that continue it after wide spaces."""
    has_a_word = (read for read in lines if re.search(r"[^\W\d_]{3}", read.text))
    choices = [read for read in has_a_word if len(read.text.split()) <= LONGEST_TITLE]
    if not choices:
        return ""
    main = max(choices, key=lambda read: (read.line.height, read.line.length))
    row = [read for read in lines if _in_same_row(read, main)]
    parts = [main]
    for read in sorted(row, key=lambda read: abs(read.line.middle - main.line.middle)):
        before = (parts[0].line.start - read.line.end).real / main.line.height
        after = (read.line.start - parts[-1].line.end).real / main.line.height
        if 0 < max(before, after) < WIDEST_SPACE:
            parts.insert(0 if before > 0 else len(parts), read)
    return _ORNAMENTS.sub("", " ".join(" ".join(read.text for read in parts).split()))


def _in_same_row(read: ReadLine, other: ReadLine) -> bool:
    height = other.line.height
    is_same_size = 1 / SAME_SIZE < read.line.height / height < SAME_SIZE
    return is_same_size and abs((read.line.middle - other.line.middle).imag) < height / 2
