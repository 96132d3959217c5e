"""What lies around a grid and is no part of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random
from string import ascii_uppercase

import cv2
import numpy as np

from .faces import ICONS, WITH_ICONS, any_face, faces
from .sheet import PITCH, Canvas, Pen

_LETTERS = "eeeeeeeeaaaaaiiiiioooootttttnnnnssssrrrrllllhhhddduuccmmwwyyppggbfvkjxz"
_CORNERS = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j)


def word(rng: Random, shortest: int = 3) -> str:
    return "".join(rng.choices(_LETTERS, k=rng.randint(shortest, 9)))


def any_case(rng: Random) -> Callable[[str], str]:
    return rng.choice((str.upper, str.upper, str.title, str.lower))


def surround(sheet: Canvas, pen: Pen, shaped: bool, ruled: bool) -> None:
    rng = sheet.rng
    has_coordinates = not shaped and rng.random() < 0.13
    if has_coordinates:
        _coordinates(sheet, pen, ruled)
    elif rng.random() < 0.45 + 0.25 * shaped:
        (_contour if shaped and rng.random() < 0.8 else _border)(sheet, pen)
    for _ in range(rng.choice((0, 0, 0, 1, 3, 8, 20))):
        artwork(sheet)
    first, last = sheet.bounds()
    if has_coordinates:
        first, last = first - 1 - 1j, last + 1 + 1j
    if shaped and rng.random() < 0.4:  # text fills the corners that the shape leaves
        first, last = first + 2 + 2j, last - 2 - 2j
    for way, edge in ((-1, first), (1, last)):
        if rng.random() < 0.6:
            _list_beside(sheet, _text_pen(rng, pen), edge.real, way)
        if rng.random() < 0.7:
            _lines_beyond(sheet, _text_pen(rng, pen), edge.imag, way)


def _text_pen(rng: Random, pen: Pen) -> Pen:
    height = pen.height * rng.choice((1, 1, rng.uniform(0.5, 1), rng.uniform(0.7, 1.4)))
    return Pen(rng.choice((pen.face, any_face(rng))), max(4, round(height)))


def _list_beside(sheet: Canvas, pen: Pen, column: float, way: int) -> None:
    rng = sheet.rng
    in_step = rng.random() < 0.55
    leading = sheet.down if in_step else pen.height * rng.uniform(1.4, 3)
    gap = rng.choice((1, 1, 2, rng.uniform(0.9, 2.5)))
    start = sheet.at(complex(column + way * gap, rng.randint(0, 4) + (not in_step) * rng.random()))
    case, bullet = any_case(rng), rng.choice(("",) * 6 + ("• ", "- ", "o ", "{}. "))
    words = [bullet.format(n + 1) + case(word(rng)) for n in range(rng.randint(3, 20))]
    widest, align = max(map(pen.width, words)), rng.choice((0, 0, 0, 0.5, 1))
    left = start.real - pen.width("E") / 2 if way > 0 else start.real + pen.width("E") / 2 - widest
    for line, text in enumerate(words):
        x = left + align * (widest - pen.width(text))
        sheet.write(pen, text, complex(x, start.imag + line * leading))


def _lines_beyond(sheet: Canvas, pen: Pen, row: float, way: int) -> None:
    """A title, a caption, instructions, or a list in columns."""
    rng, kind = sheet.rng, sheet.rng.random()
    spacing, lines = rng.choice((0, 0, 0, 0.15 * pen.height)), rng.choice((1, 1, 2, 5))
    if kind < 0.2:
        pen, lines = replace(pen, height=2 * round(pen.height * rng.uniform(0.65, 1.3))), 1
    gap = max(rng.choice((1, 1, 2, rng.uniform(0.8, 2))), 0.45 + pen.height / sheet.down / 2)
    y = sheet.at((row + way * gap) * 1j).imag
    leading = rng.choice((sheet.down, pen.height * rng.uniform(1.4, 2.4)))
    case, left = any_case(rng), rng.uniform(-3, 6) * sheet.across
    step, centred = pen.width("e") * rng.uniform(11, 16), rng.random() < 0.4
    for line in range(lines):
        level = 1j * (y + way * line * leading)
        if kind < 0.65:
            text = " ".join(word(rng, 1) for _ in range(rng.randint(1, 9)))
            sheet.write(pen, case(text), left + level, spacing)
            continue
        for x in np.arange(left - step, sheet.pixels.shape[1], step):
            text = case(word(rng))
            sheet.write(pen, text, x - centred * pen.width(text) / 2 + level, spacing)


def _coordinates(sheet: Canvas, pen: Pen, ruled: bool) -> None:
    """Number or letter the rows and columns, outside a frame or in other type than the cells."""
    rng, (first, last) = sheet.rng, sheet.bounds()
    framed = not ruled and rng.random() < 0.6
    if framed:
        _frame(sheet, first, last, rng.uniform(0.48, 0.62))
    size = rng.uniform(0.5, 1.05 if ruled or framed else 0.7)
    tone = rng.choice((0, rng.uniform(0.2, 0.7)))
    label = Pen(rng.choice((pen.face, any_face(rng))), max(4, round(pen.height * size)), tone)
    start, numbers = rng.randint(0, 12), [str(n) for n in range(30)]
    gap, all_round = rng.choice((1, rng.uniform(0.78, 1.15))), rng.random() < 0.5
    span = last - first
    for way, outwards, count, depth in (
        (1, -1j, span.real, span.imag),
        (1j, -1, span.imag, span.real),
    ):
        names = rng.choice((numbers, numbers, ascii_uppercase))
        for distance in (gap, -depth - gap) if all_round else (gap,):
            for i in range(int(count) + 1):
                sheet.letter(label, names[start + i], first + i * way + distance * outwards)


def _frame(sheet: Canvas, first: complex, last: complex, reach: float) -> None:
    middle, half = (first + last) / 2, (last - first) / 2 + reach * (1 + 1j)
    corners = [middle + complex(half.real * c.real, half.imag * c.imag) for c in _CORNERS]
    sheet.line(corners, sheet.rng.uniform(0, 0.4), sheet.rng.choice((1, 1, 2, 3)))


def split_in_two(sheet: Canvas) -> None:
    """Make the cells two boxed grids with one line between them, as on a page of answer keys."""
    rng, (first, last) = sheet.rng, sheet.bounds()
    reach = rng.uniform(0.45, 0.8)
    if rng.random() < 0.6:
        gap = round(rng.uniform(first.real + 2, last.real - 2))
        sheet.cells[:, gap] = False
        ends = complex(gap - 1, last.imag), complex(gap + 1, first.imag)
    else:
        gap = round(rng.uniform(first.imag + 2, last.imag - 2))
        sheet.cells[gap] = False
        ends = complex(last.real, gap - 1), complex(first.real, gap + 1)
    _frame(sheet, first, ends[0], reach)
    _frame(sheet, ends[1], last, reach)


def _border(sheet: Canvas, pen: Pen) -> None:
    """Solid, double, dashed, or a row of ornaments."""
    rng, (first, last) = sheet.rng, sheet.bounds()
    reach = complex(*(rng.choice((1, 0.55, rng.uniform(0.55, 1.5))) for _ in "xy"))
    middle, half = (first + last) / 2, (last - first) / 2 + reach
    corners = [middle + complex(half.real * c.real, half.imag * c.imag) for c in _CORNERS]
    kind, tone, width = rng.random(), rng.choice((0, rng.uniform(0, 0.7))), rng.randint(1, 5)
    if kind < 0.25:  # the page ends, or changes colour
        inside = np.zeros(sheet.pixels.shape, np.uint8)
        cv2.rectangle(inside, sheet.pixel(corners[0]), sheet.pixel(corners[2]), 1, -1)
        outside = rng.random() + rng.choice((0, 0.15)) * sheet.field(rng.randint(5, 90))
        np.copyto(sheet.pixels, outside, where=inside == 0)
    elif kind < 0.6:
        sheet.line(corners, tone, width)
        if rng.random() < 0.25:
            sheet.line([c + 0.25 * w for c, w in zip(corners, _CORNERS, strict=True)], tone, 1)
    else:
        period, dash = rng.choice((1, 0.5, rng.uniform(0.3, 1.4))), rng.uniform(0.1, 0.75)
        ornament, size = rng.choice("*#+•=~|@§"), rng.uniform(0.12, 0.4)
        for start, end in pairwise(corners):
            way = (end - start) / abs(end - start)
            for place in start + way * np.arange(0, abs(end - start), period):
                if kind < 0.82:
                    sheet.line([place + s * way * period * dash / 2 for s in (-1, 1)], tone, width)
                elif kind < 0.9:
                    sheet.letter(pen, ornament, place)
                else:
                    _doodle(sheet, place, size, tone)


def _contour(sheet: Canvas, _: Pen) -> None:
    """A drawn line round a shape."""
    rng = sheet.rng
    body = cv2.resize(
        sheet.cells.astype(np.float32), None, fx=6, fy=6, interpolation=cv2.INTER_NEAREST
    )
    body = cv2.GaussianBlur(body, (0, 0), rng.uniform(1, 4))
    body = cv2.resize(body, sheet.pixels.shape[::-1]) + 0.04 * sheet.field(9)
    inside = (body > rng.uniform(0.06, 0.45)).astype(np.uint8)
    lines, _tree = cv2.findContours(inside, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(sheet.pixels, lines, -1, rng.uniform(0, 0.3), rng.randint(1, 7))


def _doodle(sheet: Canvas, place: complex, size: float, tone: float) -> None:
    rng = sheet.rng
    angles = np.linspace(0, rng.uniform(3, 7), 14) + rng.uniform(0, 7)
    radii = size * (1 + rng.uniform(0, 0.5) * np.sin(angles * rng.randint(1, 5)))
    path = (place + radii * np.exp(1j * angles)).tolist()
    if rng.random() < 0.25:
        cv2.fillPoly(sheet.pixels, [np.array([sheet.pixel(p) for p in path], np.int32)], tone)
    else:
        sheet.line(path, tone, rng.randint(1, 3))


def artwork(sheet: Canvas) -> None:
    rng, place = sheet.rng, sheet.anywhere()
    room = min((abs(cell - place) for cell in sheet.places()), default=3) - 0.6
    if room > 0.2:
        size = min(room / 1.2, rng.choice((0.3, 0.6, 1, 2)))
        _doodle(sheet, place, size, rng.choice((0, rng.uniform(0, 0.8))))


def backdrop(sheet: Canvas) -> None:
    """A faint picture behind the letters, or the other side of the page."""
    rng, kind = sheet.rng, sheet.rng.random()
    if kind < 0.1:
        sheet.pixels *= 1 - rng.uniform(0.1, 0.45) * (sheet.field(rng.randint(3, 9)) > 0.3)
    elif kind < 0.16:
        sheet.pixels *= 0.85 + rng.uniform(0.02, 0.1) * sheet.field(rng.randint(8, 70))
    elif kind < 0.22:
        ghost = Pen(any_face(rng), rng.randint(9, 16), sheet.pixels[0, 0] * rng.uniform(0.86, 0.97))
        shift = complex(rng.random(), rng.random()) * rng.choice((0.2, 1))
        for place in sheet.places(np.ones_like(sheet.cells)):
            sheet.letter(ghost, rng.choice(ascii_uppercase), place + shift)
        sheet.pixels = cv2.GaussianBlur(sheet.pixels, (0, 0), 1)


def controls(sheet: Canvas, pen: Pen) -> None:
    """An app's score, buttons and chips."""
    rng, (first, last) = sheet.rng, sheet.bounds()
    if rng.random() < 0.4:
        _border(sheet, pen)
    for way, edge in ((-1, first), (1, last)):
        if rng.random() < 0.6:
            _buttons(sheet, pen, edge.imag + way * rng.choice((1, rng.uniform(0.85, 1.8))))
        elif rng.random() < 0.7:
            _lines_beyond(sheet, replace(_text_pen(rng, pen), tone=pen.tone), edge.imag, way)
        if rng.random() < 0.25:
            _list_beside(sheet, replace(_text_pen(rng, pen), tone=pen.tone), edge.real, way)


def _buttons(sheet: Canvas, pen: Pen, row: float) -> None:
    """Draw a row of icons, which often stand in step with the board's columns."""
    rng, (first, last) = sheet.rng, sheet.bounds()
    step = rng.choice((1, 1, rng.uniform(0.45, 1), rng.uniform(0.45, 1), rng.uniform(1, 2.5)))
    start = first.real + rng.choice((0, 0, rng.uniform(-1, 1)))
    half, roundness = min(rng.uniform(0.22, 0.45), 0.47 * step), rng.random()
    face, badges = rng.choice((None, rng.random(), 0.92)), rng.choice((0, 0.2, 0.8))
    ink = pen.tone if face is None else float(face < 0.5)
    size = half * rng.uniform(0.8, 1.4 if face is not None else 1.9)
    icon = Pen(faces(WITH_ICONS)[0], max(4, round(PITCH * size)), ink)
    for column in np.arange(start, last.real + 0.5, step):
        site = complex(column, row)
        if rng.random() < 0.12:
            continue
        if face is not None:
            sheet.tile(site, half, roundness, face)
        sheet.letter(icon, rng.choice(ICONS), site)
        if rng.random() < badges:
            sheet.tile(site + half * (0.9 - 0.9j), 0.13, 1, rng.random())
            sheet.letter(Pen(pen.face, 4, 1), rng.choice("1358"), site + half * (0.9 - 0.9j))


def _wood_grain(sheet: Canvas) -> np.ndarray:
    """Wavy dark lines that break up into pores, which may pass for the strokes of letters."""
    rng = sheet.rng
    y, x = np.indices(sheet.pixels.shape, np.float32)
    angle, period = rng.uniform(0, np.pi), rng.uniform(4, 22)
    across = (x * np.cos(angle) + y * np.sin(angle)) / period
    waves = np.sin(2 * np.pi * (across + rng.uniform(0.2, 2) * sheet.field(rng.randint(3, 7))))
    pores = waves + rng.uniform(0.3, 1.2) * sheet.field(rng.randint(20, 110))
    return 1 - rng.uniform(0.15, 0.7) * np.clip(pores - rng.uniform(0.2, 1), 0, 1)


def table(sheet: Canvas) -> None:
    """Plain, grained or speckled, with things lying on it."""
    rng = sheet.rng
    grain = sheet.noise.standard_normal((rng.randint(4, 90), rng.randint(4, 90)), np.float32)
    grain = cv2.resize(grain, sheet.pixels.shape[::-1], interpolation=cv2.INTER_CUBIC)
    sheet.pixels[:] = rng.random() + rng.uniform(0, 0.14) * grain
    if rng.random() < 0.35:
        sheet.pixels *= _wood_grain(sheet)
    if rng.random() < 0.3:
        sheet.pixels[sheet.field(rng.randint(30, 110)) > rng.uniform(1, 2)] = rng.random()
    if rng.random() < 0.2:  # a keyboard
        step, tone, start = rng.uniform(0.5, 1.1), rng.random(), sheet.anywhere() - 5 - 4j
        pen = Pen(any_face(rng), round(step * PITCH / 4) + 1, float(tone < 0.5))
        for key in range(48):
            place = start + step * complex(key % 12 + key // 12 * 0.35, key // 12)
            sheet.tile(place, step * 0.44, 0.2, tone)
            sheet.letter(pen, rng.choice(ascii_uppercase), place)
    for _ in range(rng.choice((0, 2, 8))):
        artwork(sheet)
