"""The edges of shapes, as lines and Bézier curves."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Literal

from ..model.frames import Frame, Point
from .shapes import Figure, radius

# Move, line, cubic curve and close, as SVG names them.
Step = tuple[Literal["M", "L", "C", "Z"], tuple[Point, ...]]

_STRAY = 0.08  # radii; a nib this near to where a straight stroke would put it is not needed
_SLIGHT_TURN = 0.2  # radians; a corner this slight needs no arc
_HANDLE = 0.448  # of the way from a corner to its curve's end, for a quarter circle


def simplify_nibs(nibs: Sequence[Frame]) -> list[Frame]:
    """Simplify a stroke, by Douglas-Peucker. A straight word on a flat page keeps two nibs."""
    if len(nibs) < 3:
        return list(nibs)
    (x, y), (u, v) = nibs[0].center, nibs[-1].center
    first, last, length = radius(nibs[0]), radius(nibs[-1]), math.hypot(u - x, v - y) or 1.0

    def stray(index: int) -> float:
        east, south = nibs[index].center[0] - x, nibs[index].center[1] - y
        along = min(max((east * (u - x) + south * (v - y)) / length**2, 0), 1)
        aside = math.hypot(east - along * (u - x), south - along * (v - y))
        return aside + abs(radius(nibs[index]) - first - along * (last - first))

    worst, at = max((stray(index), index) for index in range(1, len(nibs) - 1))
    if worst < _STRAY * first:
        return [nibs[0], nibs[-1]]
    return simplify_nibs(nibs[: at + 1]) + simplify_nibs(nibs[at:])[1:]


def sweep_outline(nibs: Sequence[Frame], inset: float) -> Iterator[Step]:
    """Yield the outline of a stroke: out along one side of the word, and back along the other."""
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
            yield "L" if i else "M", (_polar(nib.center, side, reach),)
            yield from _arc(nib.center, reach, side, turn)
        else:
            mitre = reach / max(math.cos(turn / 2), 0.3)
            yield "L", (_polar(nib.center, side + turn / 2, mitre),)
    yield "Z", ()


def figure_outline(figure: Figure) -> Iterator[Step]:
    """Yield the outline of a figure, with its corners rounded if it asks for that."""
    for part in figure.parts:
        for i, point in enumerate(part):
            if figure.rounding:
                start = _towards(point, part[i - 1], figure.rounding)
                end = _towards(point, part[(i + 1) % len(part)], figure.rounding)
                yield "L" if i else "M", (start,)
                yield "C", (between(point, start, _HANDLE), between(point, end, _HANDLE), end)
            else:
                yield "L" if i else "M", (point,)
        if figure.rounding or not figure.width:
            yield "Z", ()


def between(a: Point, b: Point, share: float) -> Point:
    """Return the point that lies `share` of the way from `a` to `b`."""
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def decimal_places(detail: float) -> int:
    """Return how many decimal places are needed to write a detail of this size."""
    return 1 if detail > 4 else 2


def _towards(start: Point, end: Point, distance: float) -> Point:
    return between(start, end, min(0.5, distance / (math.dist(start, end) or 1)))


def _arc(center: Point, reach: float, start: float, sweep: float) -> Iterator[Step]:
    """Yield an arc as cubic curves of at most a quarter turn each."""
    count = math.ceil(sweep / (math.pi / 2) - 1e-6)
    step = sweep / count
    handle = 4 / 3 * math.tan(step / 4) * reach
    for angle in (start + i * step for i in range(count)):
        first, last = _polar(center, angle, reach), _polar(center, angle + step, reach)
        leaving = _polar(first, angle + math.pi / 2, handle)
        arriving = _polar(last, angle + step - math.pi / 2, handle)
        yield "C", (leaving, arriving, last)


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _polar(center: Point, angle: float, distance: float) -> Point:
    return center[0] + distance * math.cos(angle), center[1] + distance * math.sin(angle)
