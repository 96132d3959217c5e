"""Finding the text around the grids, and cutting each piece out straight and clean."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

import cv2
import numpy as np

from .arrays import Array
from .grids import Grid
from .ink import Blobs, View, find_blobs, ink_mask
from .sheet import Sheet

LARGEST_GRID_LETTER = 44  # pixels of the straightened page
LETTER_HEIGHTS = (7, 90)  # the same
WORD_GAP = 1.15  # letter heights; a wider gap parts two columns
CUT_HEIGHT = 30  # pixels of a capital, as Tesseract gets it
MOST_TEXT = 1800  # capital heights of text, end to end, that are read


@dataclass(frozen=True, eq=False)
class TextLine:
    """A word or a run of words. Lengths are in pixels of the straightened page."""

    start: complex  # the middle of its left end
    end: complex
    height: float  # of its tall letters
    image: Array  # grey, dark on light, level
    sharpness: float  # pixels of the picture to that height


@dataclass(frozen=True)
class Straightened:
    """The page turned and sheared so that the largest grid stands square."""

    rgb: Array
    zoom: float
    grids: list[Array]  # the cell centres of each grid
    lines: list[TextLine]


def find_text(sheet: Sheet, grids: list[Grid]) -> Straightened:
    page = _straighten(sheet, grids)
    lines: list[TextLine] = []
    for view in (View(), View(light_ink=True)):
        blobs = find_blobs(ink_mask(view.of(page.rgb)), 1, LETTER_HEIGHTS[0], len(page.rgb[0]))
        widths, heights = blobs.boxes[:, 2], blobs.boxes[:, 3]
        tall = (heights >= LETTER_HEIGHTS[0]) & (heights <= LETTER_HEIGHTS[1])
        blobs = blobs.only(tall & (widths < 16 * heights))
        found = (_cut_line(page, blobs.boxes[chain], view) for chain in _chains(blobs))
        lines += [line for line in found if line]

    # Where there is too much to read, a list is the text nearest to a grid.
    centers = np.concatenate(page.grids) if grids else np.zeros(1)
    lines.sort(key=lambda line: np.abs(centers - (line.start + line.end) / 2).min())
    lengths = np.cumsum([abs(line.end - line.start) / line.height + 2 for line in lines])
    return replace(page, lines=lines[: np.searchsorted(lengths, MOST_TEXT)])


def _straighten(sheet: Sheet, grids: list[Grid]) -> Straightened:
    if not grids:
        return Straightened(sheet.levels[0].rgb, sheet.levels[0].zoom, [], [])
    main = max(grids, key=lambda grid: len(grid.glyphs))
    zoom = min(sheet.levels[0].zoom, LARGEST_GRID_LETTER / min(g.letter_height for g in grids))
    level = sheet.level_for(zoom)
    axes = np.array([main.frames.across.mean(), main.frames.down.mean()])
    axes /= np.abs(axes)
    linear = zoom * np.linalg.inv(np.stack([axes.real, axes.imag]))

    def turned(points: Array) -> Array:
        return np.stack([points.real, points.imag], axis=-1) @ linear.T

    corners = turned(np.array([0, sheet.width, 1j * sheet.height, sheet.width + 1j * sheet.height]))
    origin, (width, height) = corners.min(axis=0), np.ptp(corners, axis=0).astype(int) + 1
    matrix = np.column_stack([linear / level.zoom, -origin])
    rgb = cv2.warpAffine(level.rgb, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    for grid in grids:
        paper = np.median(grid.style.cut(sheet, grid.frames[np.arange(9)]), axis=(0, 1, 2))
        for cell in (turned(grid.corners) - origin).astype(np.int32):
            cv2.fillConvexPoly(rgb, cell, paper.tolist())
    centers = [(turned(grid.frames.centers) - origin) @ [1, 1j] for grid in grids]
    return Straightened(rgb, zoom, centers, [])


def _chains(blobs: Blobs) -> list[list[int]]:
    """Link each blob to the like-sized one that follows it on the line."""
    if not len(blobs):
        return []
    left, top, width, height = blobs.boxes.T
    starts = replace(blobs, centers=blobs.centers - width / 2)
    near = starts.nearest(blobs.centers + width / 2, 6)
    gap = left[near] - (left + width)[:, None]
    taller, shorter = np.maximum(height[near], height[:, None]), np.minimum(height[near], height[:, None])
    overlap = np.minimum((top + height)[near], (top + height)[:, None]) - np.maximum(top[near], top[:, None])
    follows = (blobs.centers.real[near] > blobs.centers.real[:, None]) & (gap > -0.5 * taller)
    follows &= (gap < WORD_GAP * taller) & (overlap > 0.5 * shorter) & (taller < 2.3 * shorter)

    following = near[np.arange(len(near)), np.where(follows, gap - overlap / 2, np.inf).argmin(axis=1)]
    last = np.where(follows.any(axis=1), following, np.arange(len(near)))
    while not np.array_equal(last[last], last):
        last = last[last]
    chains: dict[int, list[int]] = defaultdict(list)
    for index, end in enumerate(last.tolist()):
        chains[end].append(index)
    return list(chains.values())


def _cut_line(page: Straightened, boxes: Array, view: View) -> TextLine | None:
    left, top, width, height = boxes.T
    first, last = left.min(), (left + width).max()
    if last - first < 1.25 * height.max():
        return None
    x = left + width / 2
    slope = _slope(x, top, top + height)
    upper = float(np.percentile(top - slope * x, 15))
    lower = float(np.percentile(top + height - slope * x, 35))
    tall = (lower - upper) / np.hypot(1, slope)
    if tall < LETTER_HEIGHTS[0]:
        return None
    start, end = (complex(edge, (upper + lower) / 2 + slope * edge) for edge in (first, last))

    step = (end - start) / abs(end - start) * tall / CUT_HEIGHT
    size = round(abs(end - start) / abs(step) + CUT_HEIGHT), round(1.8 * CUT_HEIGHT)
    corner = start - step * complex(CUT_HEIGHT / 2, size[1] / 2) - (0.5 + 0.5j)
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    rgb = cv2.warpAffine(page.rgb, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    image = _cleaned(max((other.of(rgb) for other in view.channels()), key=np.std))
    return None if image is None else TextLine(start, end, tall, image, tall / page.zoom)


def _slope(x: Array, tops: Array, bottoms: Array) -> float:
    """By the median over pairs of letters, which ascenders and descenders do not sway."""
    run = x[:, None] - x
    apart = run > np.median(bottoms - tops) / 2
    if apart.sum() < 3:
        return 0
    slopes = np.concatenate([(y[:, None] - y)[apart] / run[apart] for y in (tops, bottoms)])
    return float(np.median(slopes))


def _cleaned(grey: Array) -> Array | None:
    """Black on white with no other line's ink, or None if the ink is of the other polarity."""
    margin = (len(grey) - CUT_HEIGHT) // 2
    body = grey[margin:-margin, CUT_HEIGHT // 2 : -CUT_HEIGHT // 2]
    dark, light = np.percentile(body, (4, 92))
    rim = np.median(grey[[margin - 5, margin - 4, 3 - margin, 4 - margin]])
    if rim - dark < 0.6 * (light - dark) or light - dark < 12:
        return None
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((19, 19), np.uint8))
    ink = cv2.blur(paper, (9, 9)).astype(np.float32) - grey
    faint, full = np.percentile(ink[margin:-margin], (30, 96))
    ink = np.clip((ink - faint) / max(full - faint, 1) * 1.1 - 0.1, 0, 1)
    _unstrike(ink)

    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 0.35).astype(np.uint8))
    top, bottom = stats[:, 1], stats[:, 1] + stats[:, 3]
    foreign = ((top == 0) & (bottom < margin)) | (top > len(grey) - margin + 5)
    foreign |= (stats[:, 0] == 0) & (stats[:, 2] < CUT_HEIGHT // 2 - 2)
    foreign[0] = False
    ink[cv2.dilate(foreign[labels].astype(np.uint8), np.ones((5, 5), np.uint8)) > 0] = 0
    return 255 - (255 * ink).astype(np.uint8)


def _unstrike(ink: Array) -> None:
    """Rub out a line through or under the whole text, keeping the strokes that cross it."""
    inner = ink[:, CUT_HEIGHT // 2 : -CUT_HEIGHT // 2]
    struck = np.flatnonzero((inner > 0.4).mean(axis=1) > 0.97)
    for rows in np.split(struck, np.flatnonzero(np.diff(struck) > 1) + 1):
        if 0 < len(rows) < CUT_HEIGHT / 4:
            above, below = max(rows[0] - 2, 0), min(rows[-1] + 2, len(ink) - 1)
            ink[above:below] = np.minimum(ink[above], ink[below])
