"""How each mark of a drawing looks, as shapes that any back end can draw."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from ..model.frames import Frame, Point
from ..model.solution import Solution
from . import style
from .findings import FindingMark
from .options import DrawOptions
from .outlines import between, simplify_nibs
from .plan import Drawing, EntryMark, plan_drawing
from .shapes import (
    Blend,
    Figure,
    Shape,
    Size,
    Sweep,
    Text,
    corners_of,
    points_in,
    radius,
    scaled,
    square_frame,
)
from .strokes import Stroke
from .style import INK, WHITE, Colour, Pen, paler
from .tags import Tag

# Tells whether the paper is dark around a frame. With None, marks must show on any paper.
IsDark = Callable[[Frame], bool] | None

_LIGHTER_ON_DARK = 0.25
_TAG_PALENESS = 0.72
_CRAMPED_BADGE = 0.7  # of its size
_DASH = 0.5  # of an entry's height, with its gap


def on_white(_: Frame) -> bool:
    """Say that the paper is never dark, as on a redrawn sheet."""
    return False


def page_shapes(
    solutions: Iterable[Solution],
    options: DrawOptions,
    size: Size | None = None,
    pixel: float = 0,
    is_dark: IsDark = None,
) -> list[Shape]:
    """Return all the marks of one page. `pixel` is a pixel's width, or 0 for vector output."""
    drawings = (plan_drawing(solution, options, size, pixel) for solution in solutions)
    return [shape for each in drawings for shape in shapes_of(each, options.pen, is_dark, pixel)]


def shapes_of(
    drawing: Drawing, pen: Pen, is_dark: IsDark = None, pixel: float = 0
) -> Iterator[Shape]:
    strokes = (*drawing.strokes, *drawing.hints)
    for stroke in strokes:
        yield from _sweeps(stroke, pen, is_dark, pixel)
    for stroke in strokes:  # no later stroke may run over an arrow
        yield from _arrows(stroke, pen)
    for entry in sorted(drawing.entries, key=lambda entry: entry.missing or entry.doubtful):
        yield from entry_shapes(entry, pen, is_dark, pixel)
    for corners in drawing.doubts:
        yield from doubt_shapes(corners, pixel)
    for tag in drawing.tags:
        yield from tag_shapes(tag, pen)
    yield from finding_shapes(drawing.findings, pixel)


def stroke_shapes(stroke: Stroke, pen: Pen, is_dark: IsDark = None) -> list[Shape]:
    return [*_sweeps(stroke, pen, is_dark, 0), *_arrows(stroke, pen)]


def _sweeps(stroke: Stroke, pen: Pen, is_dark: IsDark, pixel: float) -> Iterator[Sweep]:
    """Yield the word's capsule or path, and a heavier ring round its first cell."""
    first = stroke.ring or stroke.nibs[0]
    rim = max(pixel, style.RIM * radius(first))
    dark = bool(is_dark and is_dark(first))
    colour, blend = _tint(stroke.colour, dark)
    opacity = style.FILL_OPACITY_ON_DARK if dark else style.FILL_OPACITY
    start_opacity, start_rim, casing = style.START_OPACITY, rim * style.START_RIM / style.RIM, 0.0
    if pen == "outline":
        colour, opacity, start_opacity = WHITE if dark else INK, 0, 0
        casing = 0 if is_dark else rim / 2
    if stroke.ring:
        # Its arrows show a path. Over the letters it is faint, to leave them legible.
        if opacity:
            yield Sweep(simplify_nibs(stroke.nibs), colour, style.PATH_OPACITY, 0)
        ink = INK if pen == "outline" else stroke.colour
        yield Sweep([first], ink, start_opacity, 0.8 * start_rim, "normal", 0.55 * rim)
        return
    for run in stroke.runs:
        yield Sweep(simplify_nibs(run), colour, opacity, rim, blend, casing)
    yield Sweep([first], colour, start_opacity, start_rim, blend, casing)


def _arrows(stroke: Stroke, pen: Pen) -> Iterator[Figure]:
    """Yield a stroke's arrows, with an edge that shows on tiles of any colour."""
    if stroke.arrows:
        barbs = math.dist(stroke.arrows[0][1], stroke.arrows[0][-1])
        casing = barbs * style.ARROW_CASING / style.ARROW_WIDTH
        colour = style.SHADES.get(stroke.colour, INK) if pen == "outline" else stroke.colour
        edge = INK if pen == "outline" and colour != INK else WHITE
        yield Figure([_grown(arrow, casing) for arrow in stroke.arrows], edge)
        yield Figure(stroke.arrows, colour)


def entry_shapes(
    entry: EntryMark, pen: Pen, is_dark: IsDark = None, pixel: float = 0
) -> Iterator[Shape]:
    """Yield the marks of a printed list entry.

    A found word is highlighted. A missing one gets a box and a cross, and a doubtful one a dashed
    box and a question mark.
    """
    a, b, c, d = entry.corners
    height, length = (math.dist(a, d) + math.dist(b, c)) / 2, math.dist(a, b)
    if not height or not length:
        return
    across = (b[0] - a[0]) / length * height, (b[1] - a[1]) / length * height
    down = (d[0] + c[0] - a[0] - b[0]) / 2, (d[1] + c[1] - a[1] - b[1]) / 2
    u, v = style.ENTRY_PADDING
    outward = ((-u, -v), (u, -v), (u, v), (-u, v))
    box = [
        points_in(Frame(corner, across, down), [way])[0]
        for corner, way in zip(entry.corners, outward, strict=True)
    ]
    rim, rounding = max(1.2 * pixel, style.ENTRY_RIM * height), 0.3 * height
    if entry.colour:
        dark = bool(is_dark and is_dark(square_frame(*between(a, c, 0.5), height)))
        if pen == "outline":
            yield Figure([box[2:]], WHITE if dark else INK, rim * 0.7)
        else:
            colour, blend = _tint(entry.colour, dark)
            opacity = style.FILL_OPACITY if dark else style.ENTRY_OPACITY
            yield Figure([box], colour, 0, opacity, blend, rounding)
    badges: list[tuple[str, Colour]] = []
    if entry.missing or entry.doubtful:
        yield Figure([box], WHITE, 1.9 * rim, style.CASING_OPACITY, rounding=rounding)
    if entry.missing:
        badges.append(("✕", style.MISSING_COLOUR))
    if entry.doubtful:
        badges.append(("?", style.DOUBT_COLOUR))
        yield Figure(list(_dashes(box, _DASH * height + rim)), style.DOUBT_COLOUR, rim)
    elif entry.missing:
        yield Figure([box], style.MISSING_COLOUR, rim, rounding=rounding)
    size = max(style.BADGE_RADIUS * (_CRAMPED_BADGE if entry.cramped else 1), 5 * pixel / height)
    corner = Frame(box[1], across, down)
    for i, (sign, colour) in enumerate(badges):
        place = (-2 * i * size, 0) if entry.cramped else ((0.8 + 2 * i) * size, 0.5 + v)
        [center] = points_in(corner, [place])
        yield from _badge(sign, colour, scaled(Frame(center, across, down), size))


def _badge(sign: str, colour: Colour, frame: Frame) -> Iterator[Shape]:
    """Yield a cross on a square, or a question mark on a disc. The frame's steps reach its edge."""
    unit = radius(frame)
    for side, paint in ((2.3, WHITE), (2.0, colour)):
        rounding = unit * (side / 2 if sign == "?" else 0.3)
        yield Figure([corners_of(frame, side, side)], paint, rounding=rounding)
    if sign == "?":
        yield Text(sign, scaled(frame, 1.9), WHITE, True)
    else:
        a, b, c, d = corners_of(frame, 0.95, 0.95)
        yield Figure([(a, c), (b, d)], WHITE, 0.32 * unit)


def doubt_shapes(corners: Sequence[Point], pixel: float = 0) -> Iterator[Shape]:
    """Yield a bracket at each corner of a doubtful cell."""
    width = style.DOUBT_WIDTH * min(math.dist(a, b) for a, b in pairwise(corners))
    brackets = [
        (
            between(corner, corners[i - 1], style.DOUBT_ARM),
            corner,
            between(corner, corners[(i + 1) % len(corners)], style.DOUBT_ARM),
        )
        for i, corner in enumerate(corners)
    ]
    if width:
        yield Figure(brackets, style.DOUBT_COLOUR, max(1.6 * pixel, width))


def finding_shapes(marks: Sequence[FindingMark], pixel: float = 0) -> Iterator[Shape]:
    """Yield a red line and a tag for each finding, and a box on each cell to change."""
    for border in {mark.border for mark in marks if mark.border}:
        rim = max(2 * pixel, 1.5 * style.FINDING_RIM * radius(border[0]))
        yield Figure(
            [[corner.center for corner in border]], style.FINDING_COLOUR, rim, rounding=rim
        )
    for stroke in (stroke for mark in marks for stroke in mark.strokes):
        first = stroke.ring or stroke.nibs[0]
        rim = max(2 * pixel, style.FINDING_RIM * 2 * radius(first) / style.LINE_WIDTH)
        for run in stroke.runs:
            yield Sweep(simplify_nibs(run), stroke.colour, 0, rim, "normal", rim / 2)
        if stroke.ring:
            yield Sweep([first], stroke.colour, 0, rim, "normal", rim / 2)
    for tag in (tag for mark in marks for tag in mark.tags):
        yield from tag_shapes(tag, "fill")
    for frame, letter in (change for mark in marks for change in mark.changes):
        yield from _change_shapes(frame, letter, pixel)


def _change_shapes(cell: Frame, letter: str, pixel: float) -> Iterator[Shape]:
    """Box the cell, and set its new letter at the top right corner."""
    box = corners_of(cell, style.CHANGE_SIDE, style.CHANGE_SIDE)
    rim = max(2 * pixel, style.FINDING_RIM * radius(cell))
    yield Figure([box], WHITE, 1.8 * rim, style.CASING_OPACITY, rounding=rim)
    yield Figure([box], INK, rim, rounding=rim)
    plate = scaled(Frame(box[1], cell.across, cell.down), style.NEW_LETTER_SIZE)
    yield Figure([corners_of(plate, 1.15, 1.15)], INK, rounding=rim)
    yield Text(letter, plate, WHITE, bold=True)


def tag_shapes(tag: Tag, pen: Pen) -> Iterator[Shape]:
    if tag.match and pen == "outline":
        plate = style.SHADES.get(tag.colour, INK) if tag.solid else WHITE
        rim = ink = WHITE if plate == INK else INK
    elif tag.solid:
        rim, plate, ink = WHITE, tag.colour, WHITE
    else:
        rim, plate, ink = tag.colour, paler(tag.colour, _TAG_PALENESS), INK
    em = radius(tag.frame)
    for inset, colour in ((0, rim), (style.TAG_RIM, plate)):
        corners = corners_of(tag.frame, tag.length - 2 * inset, style.TAG_HEIGHT - 2 * inset)
        yield Figure([corners], colour, rounding=(0.36 - inset) * em)
    yield Text(tag.text, tag.frame, ink, bold=True)


def _tint(colour: Colour, dark: bool) -> tuple[Colour, Blend]:
    return (paler(colour, _LIGHTER_ON_DARK), "screen") if dark else (colour, "multiply")


def _dashes(corners: Sequence[Point], period: float) -> Iterator[tuple[Point, Point]]:
    for a, b in pairwise([*corners, corners[0]]):
        count = min(max(2, round(math.dist(a, b) / period)), 200)
        for i in range(count):
            yield between(a, b, (i + 0.3) / count), between(a, b, (i + 0.7) / count)


def _grown(points: Sequence[Point], margin: float) -> list[Point]:
    """Return a clockwise polygon with each edge moved outwards by `margin`."""
    normals = [
        ((b[1] - a[1]) / length, (a[0] - b[0]) / length)
        for a, b in pairwise([*points, points[0]])
        for length in [math.dist(a, b) or 1.0]
    ]
    grown: list[Point] = []
    for i, (x, y) in enumerate(points):
        (ax, ay), (bx, by) = normals[i - 1], normals[i]
        mitre = margin / max(1 + ax * bx + ay * by, 0.3)
        grown.append((x + mitre * (ax + bx), y + mitre * (ay + by)))
    return grown
