"""Finding the text around the grids, and cutting each piece out straight and clean."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from .arrays import Array
from .glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from .grids import Grid
from .ink import FAINTEST_INK, View
from .network import classify
from .sheet import Sheet
from .text_runs import SMALLEST_LETTER, runs_of_blobs

LARGEST_GRID_LETTER = 40  # pixels of the straightened page
CUT_HEIGHT = 30  # pixels of a capital, as Tesseract gets it
FAINTEST = 0.55  # of the contrast of a grid's cells, for a stroke to count as ink
GLANCES = 3  # places along a line where the network looks for a letter
MARGIN = CUT_HEIGHT // 2  # pixels at each end of a line's image
MOST_TEXT = 1800  # capital heights of text, end to end, that are read


@dataclass(frozen=True, eq=False)
class TextLine:
    """A word or a run of words. Lengths are in pixels of the straightened page."""

    start: complex  # the middle of its left end
    end: complex
    height: float  # of its tall letters
    image: Array  # grey, dark on light, level
    sharpness: float  # pixels of the picture to that height

    def on_page(self, x: float) -> complex:
        """Where a column of the image lies."""
        return self.start + (self.end - self.start) * (x - MARGIN) / (self.image.shape[1] - 2 * MARGIN)


@dataclass(frozen=True)
class Straightened:
    """The page turned and sheared so that the largest grid stands square."""

    rgb: Array
    zoom: float
    grids: list[Array]  # the cell centres of each grid
    lines: list[TextLine]


def find_text(sheet: Sheet, grids: list[Grid]) -> Straightened:
    page = _straighten(sheet, grids)
    faintest = max(FAINTEST_INK, FAINTEST * min((grid.style.contrast for grid in grids), default=0))
    lines: list[TextLine] = []
    for view in (View(), View(light_ink=True)):
        for boxes in runs_of_blobs(view.of(page.rgb), faintest):
            if line := _cut_line(page, boxes, view):
                lines.append(line)
    lines = _best_apart(lines)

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
    source = level.rgb if zoom > 0.8 * level.zoom else cv2.GaussianBlur(level.rgb, (3, 3), 0)
    rgb = cv2.warpAffine(source, matrix, (width, height), borderValue=_paper(sheet, main))
    for grid in grids:
        paper = _paper(sheet, grid)
        for cell in (turned(grid.corners) - origin).astype(np.int32):
            cv2.fillConvexPoly(rgb, cell, paper)
    centers = [(turned(grid.frames.centers) - origin) @ [1, 1j] for grid in grids]
    return Straightened(rgb, zoom, centers, [])


def _paper(sheet: Sheet, grid: Grid) -> list[float]:
    return np.median(grid.style.cut(sheet, grid.frames[np.arange(8)]), axis=(0, 1, 2)).tolist()


def _best_apart(lines: list[TextLine]) -> list[TextLine]:
    """Those that hold letters, not artwork or grain; of two that overlap, the one with more."""
    side = round(CUT_HEIGHT * CROP_SIDE / CAPITAL_HEIGHT)
    crops = [
        cv2.resize(line.image[:, left : left + side], (CROP_SIDE,) * 2, interpolation=cv2.INTER_AREA)
        for line in lines
        for left in np.linspace(0, line.image.shape[1] - side, GLANCES).astype(int)
    ]
    letterness = classify(np.array(crops)).upright.sum(axis=1).reshape(-1, GLANCES).mean(axis=1)
    merit = np.array([abs(line.end - line.start) for line in lines]) * (letterness + 0.5)
    kept: list[TextLine] = []
    for index in np.argsort(-merit):
        if letterness[index] > 0.2 and not any(_overlap(lines[index], other) for other in kept):
            kept.append(lines[index])
    return kept


def _overlap(line: TextLine, other: TextLine) -> bool:
    length = other.end - other.start
    middle = ((line.start + line.end) / 2 - other.start) / length
    return 0 < middle.real < 1 and abs(middle.imag * length) < max(line.height, other.height) / 2


def _cut_line(page: Straightened, boxes: Array, view: View) -> TextLine | None:
    left, top, width, height = boxes.T
    first, last = left.min(), (left + width).max()
    x = left + width / 2
    slope = _slope(x, top, top + height)
    upper = float(np.percentile(top - slope * x, 15))
    lower = float(np.percentile(top + height - slope * x, 35))
    tall = (lower - upper) / np.hypot(1, slope)
    if tall < SMALLEST_LETTER:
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
    body = grey[margin:-margin, MARGIN:-MARGIN]
    dark, light = np.percentile(body, (4, 92))
    rim_rows = [margin - 5, margin - 4, 3 - margin, 4 - margin]
    rim = np.median(grey[rim_rows])
    if rim - dark < 0.6 * (light - dark) or light - dark < 12:
        return None
    grey = cv2.GaussianBlur(grey, (3, 3), 0.8)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((19, 19), np.uint8))
    ink = cv2.blur(paper, (9, 9)).astype(np.float32) - grey
    faint, full = np.median(ink[rim_rows]), np.percentile(ink[margin:-margin], 98)
    ink = np.clip((ink - faint) / max(full - faint, 1), 0, 1)
    _unstrike(ink)
    # Grain and artwork are as busy around the line as in it.
    if min(ink[rim_rows[:2]].mean(), ink[rim_rows[2:]].mean()) > 0.33 * ink[margin:-margin].mean():
        return None

    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 0.35).astype(np.uint8))
    top, bottom = stats[:, 1], stats[:, 1] + stats[:, 3]
    foreign = ((top == 0) & (bottom < margin)) | (top > len(grey) - margin + 5)
    foreign |= (stats[:, 0] == 0) & (stats[:, 2] < CUT_HEIGHT // 2 - 2)
    foreign[0] = False
    ink[cv2.dilate(foreign[labels].astype(np.uint8), np.ones((5, 5), np.uint8)) > 0] = 0
    return 255 - (255 * ink).astype(np.uint8)


def _unstrike(ink: Array) -> None:
    """Rub out a line through or under the whole text, keeping the strokes that cross it."""
    inner = ink[:, MARGIN:-MARGIN]
    struck = np.flatnonzero((inner > 0.4).mean(axis=1) > 0.97)
    for rows in np.split(struck, np.flatnonzero(np.diff(struck) > 1) + 1):
        if 0 < len(rows) < CUT_HEIGHT / 4:
            above, below = max(rows[0] - 2, 0), min(rows[-1] + 2, len(ink) - 1)
            ink[above:below] = np.minimum(ink[above], ink[below])
