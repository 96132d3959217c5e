"""A Drawing as the operators of a PDF content stream, in document units."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...model.frames import Frame, Point
from ..strokes import DOUBT_COLOUR, OUTLINE_COLOUR, Colour, Drawing, Stroke, Style, brackets, radius

_FILL_OPACITY = 0.3

# The graphics states that the operators name, for a page's resources. The tint multiplies, as
# highlighter ink does, so that letters stay black however many words cross them.
_PLAIN, _TINT = "/GlyphPhoto", "/GlyphPhotoTint"
STATES = {
    _PLAIN: f"<< /ca {_FILL_OPACITY} /CA 0.9 /BM /Normal /LC 1 /LJ 1 >>",
    _TINT: f"<< /ca {_FILL_OPACITY} /BM /Multiply >>",
}

_RIM = 0.055  # of a stroke's width
_START_RIM = 1.7  # rims
_HALO = 1.8  # rims
_STRAY = 0.08  # of a stroke's width; a cell this near the straight line is on it
_SLIGHT_TURN = 0.2  # radians; a corner this slight needs no arc


def operators(drawings: Sequence[Drawing], style: Style) -> bytes:
    """Empty when there is nothing to draw."""
    strokes = [stroke for drawing in drawings for stroke in (*drawing.strokes, *drawing.hints)]
    lines = [_paint(stroke, style) for stroke in strokes]
    lines += [_brackets(corners) for drawing in drawings for corners in drawing.doubts]
    return "\n".join([f"{_PLAIN} gs", *lines, ""]).encode() if lines else b""


def _paint(stroke: Stroke, style: Style) -> str:
    """The word's capsule, and a heavier ring round its first cell."""
    first = stroke.ring or stroke.nibs[0]
    rim = _RIM * math.sqrt(2 * radius(first) * stroke.width)
    # Measured from the word's start, the numbers repeat and the page compresses better.
    x, y = first.center
    parts = [f"q 1 0 0 1 {x:.1f} {y:.1f} cm"]
    for nibs, width in ((_bends(stroke), rim), ([first], rim * _START_RIM)):
        moved = [replace(nib, center=(nib.center[0] - x, nib.center[1] - y)) for nib in nibs]
        path = " ".join(_outline(moved, rim / 2))
        if style == "outline":
            # White under the dark line, so that it shows on dark paper too.
            parts.append(f"1 G {width * _HALO:.2f} w {path} S {_rgb(OUTLINE_COLOUR)} RG")
        else:
            # A thin path crosses the dark gaps between dice, where a tint would vanish.
            colour, state = _rgb(stroke.colour), _PLAIN if stroke.ring else _TINT
            parts.append(f"{colour} rg {colour} RG {state} gs {path} f {_PLAIN} gs")
        parts.append(f"{width:.2f} w {path} S")
    return " ".join([*parts, "Q"])


def _bends(stroke: Stroke) -> Sequence[Frame]:
    """Just the two ends of a straight word on a flat page."""
    if not stroke.match.direction:
        return stroke.nibs
    first, last = stroke.points[0], stroke.points[-1]
    heading = _heading(first, last)
    strays = (math.dist(first, p) * math.sin(_heading(first, p) - heading) for p in stroke.points)
    is_flat = max(map(abs, strays)) < _STRAY * stroke.width
    return [stroke.nibs[0], stroke.nibs[-1]] if is_flat else stroke.nibs


def _outline(nibs: Sequence[Frame], inset: float) -> Iterator[str]:
    """The edge of what the pen sweeps: out along one side of the word and back along the other."""
    loop = [*nibs, *nibs[-2:0:-1]]
    for i, nib in enumerate(loop):
        reach = radius(nib) - inset
        heading = _heading(loop[i - 1].center, nib.center)
        turn = math.remainder(
            _heading(nib.center, loop[(i + 1) % len(loop)].center) - heading, math.tau
        )
        if i in (0, len(nibs) - 1):
            turn = math.pi if len(nibs) > 1 else math.tau
        side = heading - math.pi / 2
        if turn > _SLIGHT_TURN:
            yield f"{_xy(_polar(nib.center, side, reach))} {'l' if i else 'm'}"
            yield from _arc(nib.center, reach, side, turn)
        else:
            mitre = reach / max(math.cos(turn / 2), 0.3)
            yield f"{_xy(_polar(nib.center, side + turn / 2, mitre))} l"
    yield "h"


def _arc(center: Point, reach: float, start: float, sweep: float) -> Iterator[str]:
    """Bézier curves of at most a quarter turn each."""
    count = math.ceil(sweep / (math.pi / 2) - 1e-6)
    step = sweep / count
    handle = 4 / 3 * math.tan(step / 4) * reach
    for angle in (start + i * step for i in range(count)):
        first, last = _polar(center, angle, reach), _polar(center, angle + step, reach)
        leaving = _polar(first, angle + math.pi / 2, handle)
        arriving = _polar(last, angle + step - math.pi / 2, handle)
        yield f"{_xy(leaving)} {_xy(arriving)} {_xy(last)} c"


def _brackets(corners: Sequence[Point]) -> str:
    lines = (
        f"{width:.2f} w {_xy(first)} m {_xy(corner)} l {_xy(last)} l S"
        for (first, corner, last), width in brackets(corners)
    )
    return " ".join([f"{_rgb(DOUBT_COLOUR)} RG", *lines])


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _polar(center: Point, angle: float, distance: float) -> Point:
    return center[0] + distance * math.cos(angle), center[1] + distance * math.sin(angle)


def _xy(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _rgb(colour: Colour) -> str:
    return " ".join(f"{level / 255:.2f}" for level in colour)
