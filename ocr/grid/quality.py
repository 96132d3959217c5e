"""Saying what is wrong with a picture whose cells are in doubt."""

from __future__ import annotations

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import FAINTEST_INK, WIDEST_STROKE, View
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import CAPITAL_HEIGHT, OTHER_SCRIPT, SHAPES
from ..models.glyph_network import Guesses, classify
from .glyphs import Print
from .grid import Grid
from .lattice import sample
from .plausibility import Refused, ShowThrough

SMALL = 9  # pixels of a capital
TINY = 7  # the same, below which only the network's own certainty counts
BLURRED = 0.17  # capital heights that the edge of a stroke takes to fade
TILE = 0.88  # pitches, from which a blob is sooner a cell's box than its letter
THROUGH_PAPER = 0.25  # of the paper's light: the most that ink on its other side takes away
THROUGH_AND_BLURRED = 0.1  # the same, which print that is out of focus still exceeds
DEEPEST = 99.97  # percentile of a page's darkness; a heading alone reaches it
FAINT = 0.3  # of the page's deepest ink
BLUR_SAMPLE = 64  # cells


def fault_of(grid: Grid) -> str | None:
    """What is wrong with the picture, if anything."""
    if grid.letter_height < SMALL:
        height = f"{grid.letter_height:.0f} pixels high"
        return f"the letters are too small, {height}"
    if _edge_width(grid.glyphs.crops) > BLURRED:
        return "the picture is blurred"
    return None


def why_unreadable(pyramid: Pyramid, points: Array, style: Print) -> str:
    """For a grid whose letters made no sense, one of `Findings.unread`."""
    frames = sample(points)
    crops = style.view.of(style.cut(pyramid, frames))
    if is_show_through(pyramid, crops, style.view, THROUGH_AND_BLURRED):
        raise ShowThrough("fainter than the page's own ink")
    if np.median(np.abs(frames.down)) * style.down < TINY:
        return "too-small"
    if _edge_width(crops) > BLURRED:
        return "blurred"
    if max(style.across, style.down) > TILE and not is_foreign(classify(crops)):
        raise Refused("its blobs are the boxes of a table")
    return "unknown-script"


def is_foreign(guesses: Guesses) -> bool:
    """Whether most of them are plainly letters of another script."""
    return bool(guesses.turned[..., SHAPES.index(OTHER_SCRIPT)].sum(axis=1).mean() > 0.5)


def is_show_through(
    pyramid: Pyramid, crops: Array, view: View, most: float = THROUGH_PAPER
) -> bool:
    """For letters that are mirrored or unreadable: whether they are too faint to be print."""
    paper = 0 if view.light_ink else float(np.median(crops))
    return _depth(crops) < max(FAINTEST_INK, most * paper, FAINT * _deepest_ink(pyramid, view))


def _depth(crops: Array) -> float:
    """Grey levels from the paper to the usual letter's darkest."""
    return float(np.median(np.median(crops, axis=(1, 2)) - crops.min(axis=(1, 2))))


def _deepest_ink(pyramid: Pyramid, view: View) -> float:
    grey = view.of(pyramid.levels[min(1, len(pyramid.levels) - 1)].rgb)
    window = np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)
    return float(np.percentile(cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, window)[::3], DEEPEST))


def _edge_width(crops: Array) -> float:
    crops = crops[:BLUR_SAMPLE].astype(np.float32)
    slopes = np.abs(np.gradient(crops, axis=2)).max(axis=(1, 2)) + 1e-6
    return float(np.median(np.ptp(crops, axis=(1, 2)) / slopes)) / CAPITAL_HEIGHT
