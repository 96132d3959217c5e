"""Look for ink in a given place, such as where a list should have a line and none was found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import FAINTEST_INK, INK_SHARE
from .runs import WORD_GAP
from .straightening import StraightPage
from .text_line import TextLine

# These are in letter heights.
LETTER_GAP = 0.4  # the widest gap inside a word
SAME_ROW = 0.7  # between the middles of two lines
MOST_WIDENED = 12  # at each end of a line
SHORTEST_LINE = 0.8  # such as "fig"

MOST_CLUTTER = 0.45  # the ink just above and below a run, over the ink in it
LEAST_DENSITY = 0.5  # the share of a run's length that has ink
LEAST_HEIGHT = 0.4  # the share of its rows that have ink, unlike those of a ruled line
INKED_ROW = 0.1  # the share of a row that must be ink
PAPER_QUANTILE, INK_QUANTILE = 0.75, 0.95  # of a strip's grey, and of its darkness

# A strip is two letters high.
_LETTER_HEIGHT = 12  # pixels
_BODY, _CORE, _RIMS = np.s_[8:16], np.s_[6:18], np.r_[2:4, 21:23]
_WIDER_THAN_A_STROKE = np.ones((9, 9), np.uint8)


def widen_line(page: StraightPage, line: TextLine) -> TextLine:
    """Return the line together with any letters that touch its ends."""
    wide = line.between(-MOST_WIDENED * line.height, line.length + MOST_WIDENED * line.height)
    inked = _inked_columns(_ink(page, wide, line)[_BODY])
    start, end = MOST_WIDENED * _LETTER_HEIGHT, len(inked) - MOST_WIDENED * _LETTER_HEIGHT
    inked[start:end] = True
    left, right = next(run for run in _runs(inked, LETTER_GAP) if run[1] >= end)
    return wide.between(left * line.height / _LETTER_HEIGHT, right * line.height / _LETTER_HEIGHT)


def find_lines_in(
    page: StraightPage, slot: TextLine, like: TextLine, known: Sequence[TextLine]
) -> list[TextLine]:
    """Return the runs of ink in a slot that are as dark as `like` and that no known line covers."""
    if is_blank(page, slot, like):
        return []
    inverted = replace(slot, mode=slot.mode.inverted())  # an app shows found words in light ink
    return _find_runs(page, slot, like, known) or _find_runs(page, inverted, like, known)


def has_strokes(page: StraightPage, slot: TextLine, like: TextLine) -> bool:
    """Return whether a slot holds at least the tops or the feet of letters."""
    return len(_runs(_inked_columns(_ink(page, slot, like)[_CORE]), 1 / _LETTER_HEIGHT)) > 2


def is_blank(page: StraightPage, slot: TextLine, like: TextLine) -> bool:
    """Return whether a slot holds only the paper of `like`, with no word, blot or smear."""
    paper = np.quantile(_strip(page, like), PAPER_QUANTILE)
    marks = np.abs(_strip(page, slot)[_BODY] - paper) > _faintest_ink(page, like) / 2
    return bool(marks.any(axis=0).sum() <= SHORTEST_LINE * _LETTER_HEIGHT)


def _find_runs(
    page: StraightPage, slot: TextLine, like: TextLine, known: Sequence[TextLine]
) -> list[TextLine]:
    ink, pixel = _ink(page, slot, like), slot.height / _LETTER_HEIGHT
    inked = _inked_columns(ink[_BODY])
    ends: Array = np.array([(line.start, line.end) for line in known]).reshape(-1, 2)
    ends = (ends - slot.start) / slot.direction
    in_row = np.abs(np.imag(ends).mean(axis=1)) < SAME_ROW * slot.height
    for left, right in np.real(ends[in_row]) / pixel:
        inked[max(round(left) - 2, 0) : max(round(right) + 2, 0)] = False
    runs = [
        slot.between(left * pixel, right * pixel)
        for left, right in _runs(inked, WORD_GAP)
        if right - left > SHORTEST_LINE * _LETTER_HEIGHT
        and inked[left:right].mean() > LEAST_DENSITY
        and (ink[_CORE, left:right].mean(axis=1) > INKED_ROW).mean() > LEAST_HEIGHT
        and ink[_RIMS, left:right].mean() < MOST_CLUTTER * ink[_BODY, left:right].mean()
    ]
    edges = -0.5j * slot.height, 0.5j * slot.height
    return [run for run in runs if not any(page.is_in_a_grid(run.middle + edge) for edge in edges)]


def _ink(page: StraightPage, slot: TextLine, like: TextLine) -> Array:
    """Mark the pixels of a slot that are about as dark as the letters of `like`."""
    return _darkness(_strip(page, slot)) > _faintest_ink(page, like)


def _inked_columns(ink: Array) -> Array:
    return np.asarray(ink.any(axis=0))


def _faintest_ink(page: StraightPage, like: TextLine) -> float:
    full_ink = float(np.quantile(_darkness(_strip(page, like))[_BODY], INK_QUANTILE))
    return max(FAINTEST_INK, INK_SHARE * full_ink)


def _strip(page: StraightPage, line: TextLine) -> Array:
    """Cut a small strip of dark ink from the straightened page."""
    step = line.direction * line.height / _LETTER_HEIGHT
    corner = line.start - step * complex(-0.5, _LETTER_HEIGHT - 0.5) - (0.5 + 0.5j)
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    size = max(round(line.length / abs(step)), 1), 2 * _LETTER_HEIGHT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip: Array = cv2.warpAffine(
        page.grey, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return 255 - strip if line.mode.light_ink else strip


def _darkness(strip: Array) -> Array:
    return cv2.morphologyEx(strip, cv2.MORPH_BLACKHAT, _WIDER_THAN_A_STROKE)


def _runs(inked: Array, gap: float) -> list[tuple[int, int]]:
    """Return each run of inked columns, bridging gaps of so many letter heights."""
    columns = np.flatnonzero(inked)
    parts = np.split(columns, np.flatnonzero(np.diff(columns) > gap * _LETTER_HEIGHT) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]
