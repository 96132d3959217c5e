"""Shapes as SVG. Its text is real text, in the nearest font that the viewer has."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from ..model.solution import Solution
from . import style
from .lettering import reads_leftwards, shape_text
from .marks import page_shapes
from .options import DrawOptions
from .outlines import Step, decimal_places, figure_outline, sweep_outline
from .shapes import Blend, Figure, Shape, Size, Sweep, Text, radius
from .sheets.sheet import Sheet
from .style import Colour, css
from .upright import Turn

_FONTS = {
    False: "font-family=\"'DejaVu Sans',Verdana,Arial,sans-serif\"",
    True: 'font-family="\'DejaVu Sans Condensed\',Tahoma,Arial,sans-serif" font-weight="bold"',
}
_ROUND = 'stroke-linecap="round" stroke-linejoin="round"'
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def svg_marks(solutions: Iterable[Solution], options: DrawOptions, size: Size | None = None) -> str:
    """Return one page's marks as SVG elements, in document units."""
    return svg_elements(page_shapes(solutions, options, size))


def picture_svg(jpeg: bytes, size: Size, marks: Iterable[Shape], turn: Turn, title: str) -> str:
    """Return a whole SVG file of a picture with its marks."""
    matrix, turned = turn.placing(size)
    url = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    body = f'<image {_sized(size)} preserveAspectRatio="none" xlink:href="{url}"/>'
    body += svg_elements(marks, blends=True)
    return _file(turned, f'<g transform="matrix({_numbers(matrix, 6)})">{body}</g>', title)


def sheets_svg(sheets: Sequence[Sheet], title: str, unit: str = "pt") -> str:
    """Return a whole SVG file with the sheets one under another."""
    top, pages = 0.0, list[str]()
    for sheet in sheets:
        page = f'<rect {_sized(sheet.size)} fill="#fff"/>{svg_elements(sheet.shapes, blends=True)}'
        pages.append(f'<g transform="translate(0 {top:g})">{page}</g>')
        top += sheet.size[1]
    return _file((max(sheet.size[0] for sheet in sheets), top), "".join(pages), title, unit)


def svg_elements(shapes: Iterable[Shape], *, blends: bool = False) -> str:
    """Return shapes as SVG elements.

    Blending is off by default, because it needs a style attribute, which a web page's security
    policy may refuse.
    """
    if not blends:
        shapes = (s if isinstance(s, Text) else s._replace(blend="normal") for s in shapes)
    markup: list[str] = []
    for look, group in groupby(shapes, lambda s: (s.colour, s.bold) if isinstance(s, Text) else ()):
        drawn = "".join(part for shape in group for part in _element(shape))
        if look:
            drawn = f'<g fill="{css(look[0])}" {_FONTS[look[1]]} text-anchor="middle">{drawn}</g>'
        markup.append(drawn)
    return "".join(markup)


def escape_xml(text: str) -> str:
    """Escape text, and drop the characters that XML forbids. A file's name may hold any."""
    return escape("".join(filter(str.isprintable, text)))


def _file(size: Size, body: str, title: str, unit: str = "") -> str:
    view = f'{_sized(size, unit)} viewBox="0 0 {_numbers(size, 2)}"'
    return f"<svg {_NAMESPACES} {view}><title>{escape_xml(title)}</title>{body}</svg>\n"


def _element(shape: Shape) -> Iterator[str]:
    if isinstance(shape, Text):
        yield _text(shape)
    elif isinstance(shape, Sweep):
        yield from _sweep(shape)
    else:
        yield _figure(shape)


def _sweep(sweep: Sweep) -> Iterator[str]:
    places = decimal_places(radius(sweep.nibs[0]))
    path = _path(sweep_outline(sweep.nibs, sweep.rim / 2), places)
    if sweep.casing:
        around = _path(sweep_outline(sweep.nibs, -sweep.casing / 2), places)
        yield _stroked(around, style.WHITE, sweep.casing, style.CASING_OPACITY)
    if sweep.opacity:
        yield _filled(path, sweep.colour, sweep.opacity, sweep.blend)
    if sweep.rim:
        yield _stroked(path, sweep.colour, sweep.rim, style.RIM_OPACITY)


def _figure(figure: Figure) -> str:
    path = _path(figure_outline(figure), decimal_places(figure.width or figure.rounding))
    if figure.width:
        return _stroked(path, figure.colour, figure.width, figure.opacity)
    return _filled(path, figure.colour, figure.opacity, figure.blend)


def _filled(path: str, colour: Colour, opacity: float, blend: Blend) -> str:
    mixing = f' style="mix-blend-mode:{blend}"' * (blend != "normal")
    return f'<path d="{path}" fill="{css(colour)}" fill-opacity="{opacity:g}"{mixing}/>'


def _stroked(path: str, colour: Colour, width: float, opacity: float) -> str:
    pen = f'stroke="{css(colour)}" stroke-width="{width:.2f}" stroke-opacity="{opacity:g}"'
    return f'<path d="{path}" fill="none" {pen} {_ROUND}/>'


def _text(text: Text) -> str:
    line, frame = shape_text(text.text, text.bold), text.frame
    (x, y), (ax, ay), (dx, dy), em = frame.center, frame.across, frame.down, radius(frame)
    if not em:
        return ""
    if ax == dy > 0 and not ay and not dx:
        place = f'x="{x:.2f}" y="{y + line.baseline * em:.2f}"'
    else:
        matrix = _numbers((ax / em, ay / em, dx / em, dy / em, x, y), 3)
        place = f'transform="matrix({matrix})" y="{line.baseline * em:.2f}"'
    if len(text.text) > 3:  # another font must take the same room
        place += f' textLength="{line.width * em:.2f}" lengthAdjust="spacingAndGlyphs"'
        place += ' direction="rtl"' * reads_leftwards(text.text)
    return f'<text {place} font-size="{em:.2f}">{escape_xml(text.text)}</text>'


def _path(steps: Iterable[Step], places: int) -> str:
    return "".join(
        kind + " ".join(f"{x:.{places}f} {y:.{places}f}" for x, y in points)
        for kind, points in steps
    )


def _sized(size: Size, unit: str = "") -> str:
    return f'width="{round(size[0], 2):g}{unit}" height="{round(size[1], 2):g}{unit}"'


def _numbers(numbers: Iterable[float], places: int) -> str:
    return " ".join(f"{round(number, places) + 0.0:.12g}" for number in numbers)
