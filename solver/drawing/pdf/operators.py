"""Shapes as the operators of a PDF content stream, in document units.

Text is drawn as outlines. So marks need no font, and add nothing to a page's own text.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from ...model.frames import Point
from .. import style
from ..fonts import load_font
from ..lettering import shape_text
from ..outlines import Step, between, decimal_places, figure_outline, sweep_outline
from ..shapes import Blend, Figure, Shape, Sweep, Text, radius
from ..style import Colour

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_STATE = re.compile(rb"(/GlyphPhoto([A-Za-z]+)(\d+)) gs")


def operators(shapes: Iterable[Shape]) -> bytes:
    """Return the content stream that draws the shapes. It is empty if there are none."""
    return "".join(f"q {_paint(shape)} Q\n" for shape in shapes).encode()


def states_of(content: bytes) -> dict[str, str]:
    """Return the graphics states that a content stream uses, for the page's resources."""
    return {
        name.decode(): f"<< /ca {int(percent) / 100} /CA {int(percent) / 100} "
        f"/BM /{blend.decode()} /LC 1 /LJ 1 >>"
        for name, blend, percent in sorted(set(_STATE.findall(content)))
    }


def _paint(shape: Shape) -> str:
    if isinstance(shape, Text):
        return _text(shape)
    return _sweep(shape) if isinstance(shape, Sweep) else _figure(shape)


def _sweep(sweep: Sweep) -> str:
    origin, places = sweep.nibs[0].center, decimal_places(radius(sweep.nibs[0]))
    path = _path(sweep_outline(sweep.nibs, sweep.rim / 2), origin, places)
    parts, colour = [_moved_to(origin, places)], _rgb(sweep.colour)
    if sweep.casing:
        around = _path(sweep_outline(sweep.nibs, -sweep.casing / 2), origin, places)
        parts.append(f"{_state(style.CASING_OPACITY)} 1 G {sweep.casing:.2f} w {around} S")
    if sweep.opacity:
        parts.append(f"{_state(sweep.opacity, sweep.blend)} {colour} rg {path} f")
    if sweep.rim:
        parts.append(f"{_state(style.RIM_OPACITY)} {colour} RG {sweep.rim:.2f} w {path} S")
    return " ".join(parts)


def _figure(figure: Figure) -> str:
    origin, places = figure.parts[0][0], decimal_places(figure.width or figure.rounding)
    path, colour = _path(figure_outline(figure), origin, places), _rgb(figure.colour)
    ink = f"{colour} RG {figure.width:.2f} w {path} S" if figure.width else f"{colour} rg {path} f"
    return f"{_moved_to(origin, places)} {_state(figure.opacity, figure.blend)} {ink}"


def _text(text: Text) -> str:
    frame = text.frame
    matrix = " ".join(f"{number:.3f}" for number in (*frame.across, *frame.down, *frame.center))
    parts = [f"{matrix} cm {_rgb(text.colour)} rg"]
    for run in shape_text(text.text, text.bold).runs:
        unit = 1 / load_font(run.font).face.upem
        for number, x, y in run.glyphs:
            if outline := _glyph(run.font, number):
                parts.append(f"q {unit:.7f} 0 0 {-unit:.7f} {x:.3f} {y:.3f} cm {outline} f Q")
    return " ".join(parts)


@lru_cache(maxsize=1024)
def _glyph(font: Path, number: int) -> str:
    pen = _Pen()
    load_font(font).draw_glyph_with_pen(number, pen)
    return _path(pen.steps, (0, 0), 0)


class _Pen:
    """Records a glyph's outline. HarfBuzz chooses the names of the methods."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def moveTo(self, point: Point) -> None:
        self.steps.append(("M", (point,)))

    def lineTo(self, point: Point) -> None:
        self.steps.append(("L", (point,)))

    def curveTo(self, *points: Point) -> None:
        self.steps.append(("C", points))

    def qCurveTo(self, control: Point, end: Point) -> None:
        start = self.steps[-1][1][-1]
        self.curveTo(between(start, control, 2 / 3), between(end, control, 2 / 3), end)

    def closePath(self) -> None:
        self.steps.append(("Z", ()))


def _moved_to(origin: Point, places: int) -> str:
    """Move the origin to a shape's start, so that numbers repeat and the page compresses well."""
    return f"1 0 0 1 {origin[0]:.{places}f} {origin[1]:.{places}f} cm"


def _path(steps: Iterable[Step], origin: Point, places: int) -> str:
    left, top = origin
    return " ".join(
        "".join(f"{x - left:.{places}f} {y - top:.{places}f} " for x, y in points)
        + _OPERATORS[kind]
        for kind, points in steps
    )


def _state(opacity: float, blend: Blend = "normal") -> str:
    return f"/GlyphPhoto{blend.title()}{round(100 * opacity)} gs"


def _rgb(colour: Colour) -> str:
    return " ".join(f"{level / 255:.3f}" for level in colour)
