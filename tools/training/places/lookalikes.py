"""Sheets with letters or marks in rows and columns, and no cells."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from string import ascii_uppercase, digits

import cv2
import numpy as np

from . import outlines, surroundings
from .faces import any_face, monospaced_face
from .sheet import PITCH, PLACES, Pen, Sheet
from .surroundings import any_case, word


def text(rng: Random) -> Sheet:
    """Prose or a list, with the lattice caught on its letters."""
    pen = Pen(rng.choice((any_face, monospaced_face))(rng), rng.randint(10, 18))
    case = any_case(rng)
    step = pen.width(case("eeanos")[1:]) / 5 * rng.choice((1, 1, 1, 2, rng.uniform(1, 3)))
    sheet = Sheet(rng, max(step, 10))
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


def table(rng: Random) -> Sheet:
    """A calendar, a spreadsheet or the periodic table; a sudoku, a crossword or Scrabble."""
    kind = rng.choice(("numbers", "words", "elements", "sparse", "crossed", "symbols", "keys"))
    sheet = Sheet(rng, PITCH * (rng.uniform(1, 2.5) if kind in ("numbers", "words") else 1))
    pen, boxes = Pen(any_face(rng), rng.randint(8, 14)), outlines.rectangle(rng)
    filled = boxes & (
        sheet.noise.random(boxes.shape) < (rng.uniform(0.2, 0.5) if kind == "sparse" else 1)
    )
    if kind == "crossed":
        filled = np.zeros_like(boxes)
        for _ in range(rng.randint(4, 9)):
            lines, start = rng.choice((filled, filled.T)), rng.randrange(PLACES - 3)
            lines[2 * rng.randrange(PLACES // 2), start : start + rng.randint(3, 9)] = True
    ground, ruled = rng.choice((1, 1, rng.random())), rng.random() < 0.7
    alphabet = {
        "symbols": rng.choice(("•", "*", "+", "#", "=", "-", "|", "•*+-=")),
        "sparse": rng.choice((digits, digits, ascii_uppercase)),
    }.get(kind, ascii_uppercase)
    longest, stagger = 10 ** rng.choice((2, 2, 3, 4)), rng.uniform(0.25, 0.5) * (kind == "keys")
    for place in sheet.places(boxes):
        own = filled[int(place.imag), int(place.real)]
        place += stagger * place.imag % 1
        if ruled:
            sheet.tile(place, 0.52, 0, 0.3)
            sheet.tile(place, 0.46, 0, 1 if own else ground)
        if not own:
            continue
        if kind == "numbers":
            sheet.letter(
                replace(pen, height=min(pen.height, 10)),
                str(rng.randrange(8, longest) % 300),
                place,
            )
        elif kind == "words":
            sheet.write(
                replace(pen, height=7), word(rng)[: int(sheet.across / 8)], sheet.at(place - 0.4)
            )
        elif kind == "elements":
            sheet.letter(
                replace(pen, height=8), word(rng)[: rng.choice((1, 2, 2, 2, 2))].title(), place
            )
            for y in (-0.33j, 0.3j):
                sheet.write(replace(pen, height=3), word(rng)[:6], sheet.at(place - 0.4 + y))
        else:
            sheet.letter(pen, rng.choice(alphabet), place)
    return sheet


def wrong_lattice(rng: Random) -> Sheet:
    """A real grid, whose places are not those of the lattice."""
    sheet = Sheet(rng)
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


def texture(rng: Random) -> Sheet:
    """A table top, or empty boxes."""
    sheet = Sheet(rng)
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
