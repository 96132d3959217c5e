"""Grids as they are printed, shown by an app, or shaken in a tray."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np

from . import outlines, surroundings
from .faces import WITH_KANA, any_face, face_with_greek_and_cyrillic, faces, monospaced_face
from .marks import ring_words, streak_words, swipe
from .sheet import PITCH, PLACES, Canvas, Pen

CAPITALS = ascii_uppercase + "EEAAIIIOTLNSR"
SCRIPTS = ("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", CAPITALS + "ÄÖÜÉÑÇŠÅ")
KANA = "".join(map(chr, range(0x3042, 0x3093)))
TILES = ("Qu", "QU", "TH", "ER", "IN", "DE-", "-ER", "ING", "A/E", "!", "'")


def _type(rng: Random) -> tuple[str, str]:
    """A face and an alphabet."""
    kind = rng.random()
    if kind < 0.1:
        return face_with_greek_and_cyrillic(rng), rng.choice(SCRIPTS)
    if kind < 0.12:
        return faces(WITH_KANA)[0], KANA
    return any_face(rng), digits if kind < 0.18 else ascii_lowercase if kind < 0.33 else CAPITALS


def printed(rng: Random) -> Canvas:
    face, alphabet = _type(rng)
    stretch = rng.choice((1, 1, rng.uniform(0.7, 1.1), rng.uniform(1, 1.7)))
    pen = Pen(face, round(PITCH * min(rng.triangular(0.15, 0.85, 0.46), 0.85 * stretch)))
    across = PITCH * stretch
    if rng.random() < 0.05:  # typed with no spaces
        pen = Pen(monospaced_face(rng), rng.randint(13, 18))
        alphabet, across = rng.choice((CAPITALS, ascii_lowercase)), pen.width("M")
    sheet = Canvas(rng, across)
    shaped = rng.random() < 0.27
    sheet.cells = outlines.shape(rng) if shaped else outlines.rectangle(rng)
    if shaped and across >= PITCH and rng.random() < 0.4:  # a picture's letters are packed
        pen = replace(pen, height=rng.randint(16, 21))
    roomy = pen.height < 0.72 * min(across, PITCH)
    surroundings.backdrop(sheet)
    is_split = not shaped and rng.random() < 0.07
    if is_split:
        surroundings.split_in_two(sheet)
    ruled = roomy and not is_split and rng.random() < (0.15 if shaped else 0.45)
    if ruled:
        rule(sheet, sheet.cells)
    reversed_cells = streak_words(sheet, pen) if rng.random() < 0.35 else set()
    surroundings.surround(sheet, pen, shaped, ruled)
    _set_letters(sheet, pen, alphabet, reversed_cells)
    if rng.random() < 0.25:
        ring_words(sheet)
    return sheet


def rule(sheet: Canvas, boxes: np.ndarray) -> None:
    rng = sheet.rng
    tone, width = rng.choice((0, rng.uniform(0, 0.85))), rng.choice((1, 1, 2, 3))
    shift = complex(rng.gauss(0, 0.05), rng.gauss(0, 0.06))
    if sheet.cells.any() and rng.random() < 0.5:  # blank cells are ruled too, or the whole sheet is
        first, last = sheet.bounds() if rng.random() < 0.9 else (0j, PLACES * (1 + 1j))
        boxes = np.zeros_like(sheet.cells)
        boxes[int(first.imag) : int(last.imag) + 1, int(first.real) : int(last.real) + 1] = True
    half = rng.choice((0.5, 0.5, 0.5, 0.44)) * (1 + 1j)
    for place in sheet.places(boxes):
        corners = sheet.pixel(place + shift - half), sheet.pixel(place + shift + half)
        cv2.rectangle(sheet.pixels, *corners, tone, width)


def _set_letters(sheet: Canvas, pen: Pen, alphabet: str, reversed_cells: set[complex]) -> None:
    rng = sheet.rng
    by_hand, flush_left = rng.random() < 0.07, rng.random() < 0.12
    drift = rng.choice((0,) * 12 + (0.16,))  # proportional type leaves the columns ragged
    faded = rng.choice((0,) * 8 + (0.3, 0.7))  # the share of the letters in paler colours
    tone = rng.choice((0, 0, 0, rng.uniform(0, 0.6)))
    if rng.random() < 0.04:
        alphabet = "".join(rng.sample(alphabet, 3))
    for place in sheet.places():
        text, own = rng.choice(alphabet), rng.uniform(0.3, 0.9) if rng.random() < faded else tone
        inked = replace(pen, tone=1 if place in reversed_cells else own)
        place += rng.gauss(0, drift)
        if flush_left:
            place += (pen.width(text) - pen.width("E")) / 2 / sheet.across
        if by_hand:
            place += complex(rng.gauss(0, 0.07), rng.gauss(0, 0.07))
            inked = replace(inked, height=pen.height + rng.randint(-2, 2))
        sheet.letter(inked, text, place, rng.gauss(0, 7) * by_hand)


def tiles(rng: Random) -> Canvas:
    face, alphabet = _type(rng)
    sheet = Canvas(rng, PITCH * rng.choice((1, 1, 1, rng.uniform(0.8, 1.3))))
    sheet.cells = outlines.board(rng) if rng.random() < 0.7 else outlines.rectangle(rng)
    ground, tile = rng.choice((1, rng.random(), rng.random())), rng.uniform(0.6, 1)
    is_pale = rng.random() < 0.2  # white tiles on a white page, with only a shadow for an edge
    if is_pale:
        ground, tile = rng.uniform(0.92, 1), rng.uniform(0.95, 1)
    sheet.pixels[:] = ground
    surroundings.backdrop(sheet)
    pen = Pen(face, round(PITCH * rng.uniform(0.14, 0.7)), rng.uniform(0, tile - 0.4))
    label = Pen(any_face(rng), pen.height, 0 if ground > 0.5 else 1)
    surroundings.controls(sheet, label)
    half, roundness = rng.choice((0.48, rng.uniform(0.38, 0.5))), rng.choice((0, 0.2, 0.4, 0.6, 1))
    rim, drawn = rng.choice((None, rng.random())), rng.random() < 0.85 or ground < 0.7
    rim = rng.uniform(0.75, 0.93) if is_pale else rim
    points, odd = rng.random() < 0.35, rng.choice((0, 0, 0.1, 0.4))
    corner = rng.choice((-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)) * half * 0.68
    for place in sheet.places():
        own, inked = tile, pen
        if rng.random() < odd:  # chosen, or used up
            own = rng.random()
            inked = replace(pen, tone=1 if own < 0.55 else own - rng.uniform(0.2, 0.55))
        if drawn and rim is not None:
            sheet.tile(place + 0.02j, half + 0.04, roundness, rim)
        if drawn or own != tile:
            sheet.tile(place, half, roundness, own)
        text = rng.choice(TILES if rng.random() < 0.04 else alphabet)
        sheet.letter(replace(inked, height=min(pen.height, 20 // len(text))), text, place)
        if points:
            sheet.letter(replace(inked, height=4), rng.choice(digits), place + corner)
            if rng.random() < 0.15:
                sheet.tile(place - corner * 1.2, 0.16, 1, rng.random())
    if rng.random() < 0.3:
        rng.choice((ring_words, swipe, swipe))(sheet)
    return sheet


def tray(rng: Random) -> Canvas:
    sheet = Canvas(rng)
    sheet.cells = outlines.board(rng)
    surroundings.table(sheet)
    first, last = sheet.bounds()
    plastic, rim = rng.uniform(0, 0.8), rng.uniform(0.55, 1) * (1 + 1j)
    if rng.random() < 0.3:
        radius = round(abs(last - first + 1.3 + 1.3j) * PITCH / 2)
        cv2.circle(sheet.pixels, sheet.pixel((first + last) / 2), radius, plastic, -1)
    for reach, tone in (
        (rim, plastic),
        (rim * 0.9, rng.random()),
        (rim * 0.8, plastic * rng.random()),
    ):
        cv2.rectangle(sheet.pixels, sheet.pixel(first - reach), sheet.pixel(last + reach), tone, -1)
    die, half = rng.uniform(0.7, 1), rng.uniform(0.37, 0.47)
    pen = Pen(any_face(rng), round(PITCH * rng.uniform(0.33, 0.56)), rng.uniform(0, die - 0.25))
    lean = rng.choice((1, 1, 2)) * complex(
        rng.gauss(0, 0.1), rng.gauss(0, 0.15)
    )  # how much of their sides the dice show
    wobble, shade, roundness = rng.uniform(0.01, 0.055), rng.uniform(0.5, 0.95), rng.uniform(0.4, 1)
    for place in sheet.places(~sheet.cells):  # the well of a missing die
        if first.real <= place.real <= last.real and first.imag <= place.imag <= last.imag:
            sheet.tile(place, half, 0.3, plastic * rng.uniform(0.5, 1.2))
            sheet.tile(
                place + lean / 2, half * rng.uniform(0.3, 0.8), 1, plastic * rng.uniform(0.6, 1.3)
            )
    slots = [p + complex(rng.gauss(0, wobble), rng.gauss(0, wobble)) for p in sheet.places()]
    for place in slots:
        sheet.tile(place + lean, half, 0.4, die * shade * 0.85)
        for way in (lean.real, lean.imag * 1j):
            if abs(way) > 0.1:
                side = replace(pen, height=min(round(abs(way) * PITCH) + 3, pen.height))
                spot = place + way / abs(way) * half + way / 2
                letter = rng.choice("MWHE" if abs(way) < 0.25 else CAPITALS)
                sheet.letter(side, letter, spot, 90 * bool(way.real) + rng.gauss(0, 10))
    for place in slots:
        sheet.tile(place, half, 0.4, die * (1 + shade) / 2)
        sheet.tile(place, half * 0.93, roundness, die)
        text, turn = "Qu" if rng.random() < 0.04 else rng.choice(CAPITALS), rng.randrange(4)
        inked = replace(pen, height=min(pen.height, 20 // len(text)))
        sheet.letter(inked, text, place, 90 * turn + rng.gauss(0, 5))
        if text in "MWZN" and rng.random() < 0.5:
            ends = [place + (x + 0.32j) * (-1j) ** turn for x in (-0.2, 0.2)]
            sheet.line(ends, pen.tone, 1)
    return sheet
