"""Judge the picture itself: whether a grid's letters are too small, blurred or too faint."""

from __future__ import annotations

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import FAINTEST_INK, WIDEST_STROKE, GrayscaleMode
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import CAPITAL_HEIGHT, OTHER_SCRIPT, SHAPES
from ..models.glyph_network import classify
from .grid import Grid
from .lattice import sample_frames
from .rejection import Rejected, ShowThrough, Unreadable, UnreadableCause
from .style import GlyphStyle

SMALL_LETTER = 9  # pixels of a capital
BLURRED_EDGE = 0.17  # capital heights over which the edge of a stroke fades
FLAT_GREY = 0.08  # the share of middle grey that is flat, from which letters are pixelated
BLUR_SAMPLE = 64  # cells
BOX_SIZE = 0.88  # pitches; a blob this large is more likely a cell's box than its letter
THROUGH_PAPER = 0.25  # the most light that ink on the other side of the paper takes away
BLURRED_INK = 0.1  # the least light that print takes away when it is out of focus
FAINT_SHARE = 0.3  # of the darkest ink on the page
DARKEST_PERCENTILE = 99.97  # of the page's pixels; a single heading is enough to reach it


def picture_fault(crops: Array, letter_height: float) -> UnreadableCause | None:
    """Return what is wrong with the picture of these letters, if anything."""
    if letter_height < SMALL_LETTER or _is_pixelated(crops):
        return "too-small"
    return "blurred" if edge_width(crops) > BLURRED_EDGE else None


def describe_fault(grid: Grid) -> str | None:
    """Return a clause that says what is wrong with a grid's picture, if anything."""
    match picture_fault(grid.glyphs.crops, grid.letter_height):
        case "too-small":
            return "the letters are too small"
        case "blurred":
            return "the picture is blurred"
        case _:
            return None


def explain_illegible(pyramid: Pyramid, points: Array, style: GlyphStyle) -> Rejected:
    """Return the reason why a lattice that looks like a grid has no legible letters."""
    frames = sample_frames(points)
    crops = style.grey_crops(pyramid, frames)
    if is_show_through(pyramid, crops, style.mode, BLURRED_INK):
        return ShowThrough("it is fainter than the page's own ink")
    if fault := picture_fault(crops, float(np.median(np.abs(frames.down))) * style.down):
        return Unreadable(fault)
    foreign = classify(crops).turned_shapes[..., SHAPES.index(OTHER_SCRIPT)].sum(axis=1)
    if foreign.mean() > 0.5:
        return Unreadable("unknown-script")
    if max(style.across, style.down) > BOX_SIZE:
        return Rejected("its blobs are the boxes of a table")
    return Unreadable("illegible")


def is_show_through(
    pyramid: Pyramid, crops: Array, mode: GrayscaleMode, darkest: float = THROUGH_PAPER
) -> bool:
    """Return whether mirrored or illegible letters are too faint to be this side's print."""
    paper = 0 if mode.light_ink else float(np.median(crops))
    depth = float(np.median(np.median(crops, axis=(1, 2)) - crops.min(axis=(1, 2))))
    return depth < max(FAINTEST_INK, darkest * paper, faintest_print(pyramid, mode))


def edge_width(crops: Array) -> float:
    """Return the capital heights over which the median letter's sharpest edge fades."""
    crops = crops[:BLUR_SAMPLE].astype(np.float32)
    slopes = np.abs(np.gradient(crops, axis=2)).max(axis=(1, 2)) + 1e-6
    return float(np.median(np.ptp(crops, axis=(1, 2)) / slopes)) / CAPITAL_HEIGHT


def _is_pixelated(crops: Array) -> bool:
    """Return whether tiny letters were enlarged into blocks, as in a PDF of a coarse picture.

    Otherwise a middle grey only occurs on the slope of an edge, and is never flat.
    """
    crops = crops[:BLUR_SAMPLE].astype(int)
    darkest, span = crops.min(axis=(1, 2), keepdims=True), np.ptp(crops, axis=(1, 2), keepdims=True)
    corner = crops[:, :-1, :-1]
    is_middle_grey = np.abs(corner - darkest - span / 2) < span / 4
    is_flat = np.abs(corner - crops[:, 1:, :-1]) + np.abs(corner - crops[:, :-1, 1:]) < span / 50
    shares = (is_middle_grey & is_flat).sum(axis=(1, 2)) / (is_middle_grey.sum(axis=(1, 2)) + 1)
    return bool(np.median(shares) > FLAT_GREY)


def faintest_print(pyramid: Pyramid, mode: GrayscaleMode) -> float:
    """Return the contrast below which ink is too faint, beside the page's darkest, to be print."""
    grey = mode.convert(pyramid.levels[min(1, len(pyramid.levels) - 1)].rgb)
    window = np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)
    darkness = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, window)
    return FAINT_SHARE * float(np.percentile(darkness[::3], DARKEST_PERCENTILE))
