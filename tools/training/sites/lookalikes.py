"""Sheets with letters or marks in rows and columns, and no cells."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np

from . import outlines, surroundings
from .faces import any_face, monospaced_face
from .puzzles import rule
from .sheet import PITCH, PLACES, Canvas, Pen
from .surroundings import any_case, word


def text(rng: Random) -> Canvas:
    """Prose or a list, with the lattice caught on its letters."""
    pen = Pen(rng.choice((any_face, monospaced_face))(rng), rng.randint(10, 18))
    case = any_case(rng)
    step = pen.width(case("eeanos")[1:]) / 5 * rng.choice((1, 1, 1, 2, rng.uniform(1, 3)))
    sheet = Canvas(rng, max(step, 10))
    is_list, centred = rng.random() < 0.45, rng.random() < 0.35
    left, leading = rng.randint(1, 4) if is_list else rng.randint(-4, 3), rng.choice((1, 1, 1, 0.5))
    pen = replace(pen, height=round(pen.height * leading))
    for row in np.arange(rng.choice((0, rng.randint(0, 4))), rng.randint(8, 16), leading):
        start = sheet.at(complex(left, row)) - pen.width("e") / 2
        if is_list:
            for x in (0, pen.width("e") * 12):
                entry = case(word(rng))
                sheet.write(
                    pen, entry, start + x + centred * (pen.width("e") * 8 - pen.width(entry)) / 2
                )
        else:
            sheet.write(
                pen, case(" ".join(word(rng, 1)[: rng.randint(2, 9)] for _ in range(9))), start
            )
    return sheet


def table(rng: Random) -> Canvas:
    """A calendar, a spreadsheet or the periodic table."""
    elements = rng.random() < 0.35
    sheet = Canvas(rng, PITCH * (1 if elements else rng.choice((1, rng.uniform(1, 4)))))
    pen, boxes = (
        Pen(any_face(rng), rng.randint(7, 10 if sheet.across == PITCH else 16)),
        outlines.rectangle(rng),
    )
    room = max(2, int(sheet.across / pen.width("8")) - 1)
    columns = [
        (rng.choice((digits, digits, ascii_lowercase)), rng.randint(1, room)) for _ in range(PLACES)
    ]
    for place in sheet.places(boxes):
        if elements:
            sheet.tile(place, 0.5, 0, rng.choice((1, 0.8)))
            symbol = word(rng)[: rng.choice((1, 2, 2, 2, 2))].title()
            sheet.letter(pen, symbol, place - 0.05)
            for y in (-0.36j, 0.24j, 0.38j):
                sheet.letter(replace(pen, height=3), word(rng), place + y)
        else:
            symbols, length = columns[int(place.real)]
            text = "".join(rng.choices(symbols, k=max(length, 1 + (rng.random() < 0.7))))
            sheet.write(pen, text, sheet.at(place) - pen.width(text) / 2)
    if elements or rng.random() < 0.6:
        rule(sheet, boxes)
    return sheet


def game(rng: Random) -> Canvas:
    """A sudoku, a crossword or Scrabble: most of its boxes hold no letter."""
    sheet, boxes = Canvas(rng), outlines.rectangle(rng)
    pen, alphabet = Pen(any_face(rng), rng.randint(9, 15)), digits
    filled = sheet.noise.random(boxes.shape) < rng.uniform(0.15, 0.42)
    if rng.random() < 0.55:
        filled[:], alphabet, ground = False, ascii_uppercase, rng.random()
        for _ in range(rng.randint(4, 9)):
            lines, start = rng.choice((filled, filled.T)), rng.randrange(PLACES - 3)
            lines[2 * rng.randrange(PLACES // 2), start : start + rng.randint(3, 9)] = True
        for place in sheet.places(boxes & ~filled):
            sheet.tile(place, 0.45, 0, ground if rng.random() < 0.8 else rng.random())
    rule(sheet, boxes)
    for place in sheet.places(boxes & filled):
        sheet.letter(pen, rng.choice(alphabet), place)
    return sheet


def keyboard(rng: Random) -> Canvas:
    """Keys in staggered rows. A lattice follows their legends, so it shears the keys."""
    sheet = Canvas(rng, PITCH * rng.uniform(0.9, 1.6))
    surroundings.table(sheet)
    key, body = rng.choice((0.12, 0.9, rng.uniform(0.6, 1))), rng.random()
    pen = Pen(any_face(rng), rng.randint(4, 11), rng.choice((1 - key, key - 0.3)))
    top, legend = rng.randint(1, 5), complex(rng.choice((0, -0.18)), rng.uniform(-0.22, 0))
    corners = sheet.pixel(top * 1j - 1 - 0.7j), sheet.pixel(PLACES + (top + 5.7) * 1j)
    cv2.rectangle(sheet.pixels, *corners, body, -1)
    shear = rng.choice((0.37, 0.37, -0.63))
    for row, shift in enumerate((-0.4, 0, 0.5, 0.75, 1.25, 1.6)):
        for column in range(-6, PLACES + 6):
            site = complex(column + shift + (shear < 0) * (1 - row), top + row)
            sheet.tile(site - legend, 0.44, 0.25, key)
            is_letter = 1 < row < 5
            text = rng.choice(ascii_uppercase if is_letter else ("F1", "8", "3", "Alt", "%"))
            sheet.letter(pen, text, site)
    slope = shear * sheet.across / sheet.down
    matrix = np.array([[1, -slope, slope * sheet.at((top + 1) * 1j).imag], [0, 1, 0]])
    size = sheet.pixels.shape[::-1]
    sheet.pixels = cv2.warpAffine(sheet.pixels, matrix, size, borderMode=cv2.BORDER_REFLECT)
    sheet.pixels = cv2.GaussianBlur(sheet.pixels, (0, 0), rng.uniform(0.3, 2))
    return sheet


def wrong_lattice(rng: Random) -> Canvas:
    """A real grid, whose places are not those of the lattice."""
    sheet = Canvas(rng)
    steps = rng.choice(
        (
            (2, 1j),
            (1, 2j),
            (0.5, 1j),
            (1, 0.5j),
            (0.5 + 0.5j, 0.5 - 0.5j),
            (1 + 1j, 1 - 1j),
            (1, 1j),
        )
    )
    between = rng.choice((0.5, 0.5j, 0.5 + 0.5j)) if steps == (1, 1j) else 0
    height = PITCH * min(map(abs, steps)) * rng.uniform(0.35, 0.65)
    pen, reach = Pen(any_face(rng), round(height)), range(-12, 13)
    for place in (6 + 6j + between + c * steps[0] + r * steps[1] for r in reach for c in reach):
        if max(abs(place.real - 6), abs(place.imag - 6)) < 6:
            sheet.letter(pen, rng.choice(ascii_uppercase), place)
    return sheet


def texture(rng: Random) -> Canvas:
    """A table top, or empty boxes."""
    sheet = Canvas(rng)
    surroundings.table(sheet)
    if rng.random() < 0.5:
        half, roundness, tone, rim = (
            rng.uniform(0.15, 0.47),
            rng.random(),
            rng.random(),
            rng.random(),
        )
        for place in sheet.places(outlines.rectangle(rng)):
            sheet.tile(place, half + 0.06, roundness, rim)
            sheet.tile(place, half, roundness, tone)
    sheet.pixels = cv2.blur(sheet.pixels, (2, 2))
    return sheet
