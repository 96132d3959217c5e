"""Looking for ink where a list says that there should be some, which the line finder missed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import FAINTEST_INK, INK_SHARE
from .detection import TextLine
from .runs import WORD_GAP
from .straightening import Straightened

# In letter heights.
LETTER_GAP = 0.4  # the widest inside a word
SAME_LINE = 0.6  # between the middles of two lines
REACH = 6  # how far a line may be widened at each end
SHORTEST = 1.6  # of a line that is worth reading; a tick box or a bullet is shorter
BUSY_RIMS = 0.45  # ink just above and below a run against ink in it, from which it is no text
DENSE = 0.5  # of the length of a run of letters has ink
TALL = 0.4  # of its height, unlike a rule
_SCALE = 12  # pixels of a strip to a letter's height; a strip is two letters high

INKED_ROW = 0.1  # of a run's length
PAPER = 0.75  # quantile of a strip's grey
FULL_INK = 0.95  # quantile of its darkness
_BODY = np.s_[8:16]
_CORE = np.s_[6:18]
_RIMS = np.r_[2:4, 21:23]
_WIDER_THAN_A_STROKE = np.ones((9, 9), np.uint8)


def widened(page: Straightened, line: TextLine) -> TextLine:
    """The line with any letters that touch its ends."""
    wide = line.between(-REACH * line.height, line.length + REACH * line.height)
    darkness = _darkness(_strip(page, wide))
    own = REACH * _SCALE, darkness.shape[1] - REACH * _SCALE
    inked = _inked(darkness > _faintest(page, line))
    inked[own[0] : own[1]] = True
    left, right = next(run for run in _runs(inked, LETTER_GAP) if run[1] >= own[1])
    return wide.between(left * line.height / _SCALE, right * line.height / _SCALE)


def missed_lines(
    page: Straightened, slot: TextLine, like: TextLine, known: Sequence[TextLine]
) -> list[TextLine]:
    """Runs of ink in a slot, about as strong as the line `like`, that no known line covers."""
    inverted = replace(slot, view=slot.view.inverted())  # a word that was found, on its chip
    faintest = _faintest(page, like)
    return _runs_in(page, slot, faintest, known) or _runs_in(page, inverted, faintest, known)


def _runs_in(
    page: Straightened, slot: TextLine, faintest: float, known: Sequence[TextLine]
) -> list[TextLine]:
    ink = _darkness(_strip(page, slot)) > faintest
    inked, unit = _inked(ink), slot.height / _SCALE
    ends: Array = np.array([(t.start, t.end) for t in known]).reshape(-1, 2)
    ends = (ends - slot.start) / slot.direction
    level = np.abs(np.imag(ends).mean(axis=1)) < SAME_LINE * slot.height
    for left, right in np.real(ends[level]) / unit:
        inked[max(round(left) - 2, 0) : max(round(right) + 2, 0)] = False
    runs = [
        slot.between(left * unit, right * unit)
        for left, right in _runs(inked, WORD_GAP)
        if right - left > SHORTEST * _SCALE
        and inked[left:right].mean() > DENSE
        and (ink[:, left:right].mean(axis=1) > INKED_ROW)[_CORE].mean() > TALL
        and ink[_RIMS, left:right].mean() < BUSY_RIMS * ink[_BODY, left:right].mean()
    ]
    return [run for run in runs if not page.in_a_grid(run.middle)]


def has_strokes(page: Straightened, slot: TextLine, like: TextLine) -> bool:
    """Whether a slot holds the tops or the feet of letters."""
    inked = _darkness(_strip(page, slot))[_CORE].max(axis=0) > _faintest(page, like)
    return len(_runs(inked, 1 / _SCALE)) > 2


def is_blotted(page: Straightened, slot: TextLine, like: TextLine) -> bool:
    """Whether a slot holds anything but the paper of the line `like`: a blot, say, or a smear."""
    paper = np.quantile(_strip(page, like), PAPER)
    marks = np.abs(_strip(page, slot)[_BODY] - paper) > _faintest(page, like) / 2
    return bool(marks.any(axis=0).sum() > SHORTEST * _SCALE)


def _faintest(page: Straightened, like: TextLine) -> float:
    return max(
        FAINTEST_INK, INK_SHARE * np.quantile(_darkness(_strip(page, like))[_BODY], FULL_INK)
    )


def _strip(page: Straightened, line: TextLine) -> Array:
    """As dark ink, from the page that has no grids."""
    step = line.direction * line.height / _SCALE
    corner = line.start - step * complex(-0.5, _SCALE - 0.5) - (0.5 + 0.5j)
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    size = max(round(line.length / abs(step)), 1), 2 * _SCALE
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip: Array = cv2.warpAffine(
        page.grey, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return 255 - strip if line.view.light_ink else strip


def _darkness(strip: Array) -> Array:
    return cv2.morphologyEx(strip, cv2.MORPH_BLACKHAT, _WIDER_THAN_A_STROKE)


def _inked(ink: Array) -> Array:
    """For each column."""
    return np.asarray(ink[_BODY].any(axis=0))


def _runs(inked: Array, gap: float) -> list[tuple[int, int]]:
    places = np.flatnonzero(inked)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap * _SCALE) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]
