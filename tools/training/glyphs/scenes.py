"""Clean drawings of one cell and what surrounds it: print, dice, app tiles and non-letters."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np
from glyph_photo.ocr.models.glyph_classes import ODD_TILE, OTHER_SCRIPT

from .fonts import STAMP_HEIGHT, Font, Stamp
from .repertoire import (
    ACCENTED,
    CAPITALS,
    CYRILLIC,
    DIGITS,
    GREEK,
    ICON,
    SMALL_LETTERS,
    SYMBOLS,
    small,
)

SIDE = 112  # pixels
MIDDLE = SIDE // 2
CAP = STAMP_HEIGHT
DICE_PAIRS = ("Qu", "Qu", "QU", "Th", "Th", "TH", "In", "Er", "He", "An")
# The share of cells that ask for each set of letters. Many fonts lack Greek or Cyrillic.
LETTER_SETS = {CAPITALS: 0.47, ACCENTED: 0.18, CYRILLIC: 0.14, GREEK: 0.135, DIGITS: 0.075}
# The share of printed cells with no mark and no wear. Without many of them, the network takes
# every small detail for damage, such as the gap under the dot of an i or the bar of a G.
UNMARKED = 0.45


@dataclass(frozen=True)
class Scene:
    picture: np.ndarray  # float32, 0 black to 1 white
    text: str  # empty for "not a letter"
    turn: int = 0
    tilt: float = 2.5  # spread, in degrees


def _any_letter(rng: Random, font: Font, in_small: bool = False) -> str:
    (letters,) = rng.choices(list(LETTER_SETS), list(LETTER_SETS.values()))
    letter = rng.choice(small(letters) if in_small else letters)
    return letter if letter in font else rng.choice(SMALL_LETTERS if in_small else CAPITALS)


def printed_cell(rng: Random, font: Font) -> Scene:
    in_small = "a" in font and rng.random() < 0.27
    text = _any_letter(rng, font, in_small)
    if "a" in font and rng.random() < 0.03:
        text = rng.choice((rng.choice(DICE_PAIRS), "ij" if in_small else "IJ"))
    # A neighbour's accent must not pass for this letter's.
    neighbours = "".join(_any_letter(rng, font, in_small) for _ in range(4))
    turn = rng.randrange(1, 4) if rng.random() < 0.14 else 0
    return Scene(_grid_around(rng, font, text, neighbours), text, turn)


def other_script(rng: Random, font: Font) -> Scene:
    if rng.random() < 0.3:
        picture = _tile_with(rng, font, OTHER_SCRIPT)
    else:
        picture = _grid_around(rng, font, OTHER_SCRIPT, OTHER_SCRIPT + "OX")
    return Scene(picture, OTHER_SCRIPT, rng.randrange(4) if rng.random() < 0.3 else 0)


def die_face(rng: Random, font: Font) -> Scene:
    text = rng.choice(CAPITALS + "MWNZMWNZNZ" + "ÄÖÅÑ")
    if (kind := rng.random()) < 0.17:
        text = rng.choice(DICE_PAIRS)
    elif kind < 0.32:
        text = _any_letter(rng, font)
    if not all(letter in font for letter in text):
        text = "QU"
    half = max(CAP * rng.uniform(0.72, 1.15), _width(font, text) * 0.55)
    picture = _tiles(rng, half, half * rng.uniform(0.3, 1), rng.uniform(0.05, 0.9))
    ink = np.zeros((SIDE, SIDE), np.uint8)
    underlined = text in "MWNZ" and rng.random() < 0.55
    baseline = MIDDLE + CAP // 2 - (rng.randint(0, 4) if underlined else 0)
    _write(ink, font, text, MIDDLE, baseline)
    if underlined:
        reach, y = _width(font, text) // 2, baseline + rng.randint(2, 6)
        if rng.random() < 0.8:
            reach = int(reach * rng.uniform(0.7, 1.05))
            ink[y : y + rng.randint(2, 6), MIDDLE - reach : MIDDLE + reach] = 255
        else:
            dot = rng.choice([(MIDDLE, y + 3), (MIDDLE + reach + 5, baseline - 3)])
            cv2.circle(ink, dot, rng.randint(2, 4), 255, -1)
    for _ in range(rng.choice((0, 0, 1, 2))):  # the letters of the side faces, foreshortened
        side = cv2.resize(font[rng.choice(ascii_uppercase)].ink, (rng.randint(3, 9), CAP - 6))
        _paste(ink, side, int(MIDDLE + rng.choice((-half - 6, half - 2))), MIDDLE - CAP // 2)
    picture *= 1 - ink.astype(np.float32) * (rng.uniform(0.35, 1) / 255)
    # Only an upright letter teaches the second letter and the accent.
    return Scene(picture, text, rng.randrange(4) if rng.random() < 0.8 else 0, tilt=6)


def app_tile(rng: Random, font: Font) -> Scene:
    text = shown = _any_letter(rng, font, in_small="a" in font and rng.random() < 0.25)
    first, second, third = rng.choices(ascii_uppercase, k=3)
    if (kind := rng.random()) < 0.35:
        text = rng.choice(DICE_PAIRS).upper() if rng.random() < 0.3 else first + second
        text = shown = text.title() if "a" in font and rng.random() < 0.45 else text
    elif kind < 0.47 and "-" in font and "/" in font:  # either-or, prefix, suffix, three letters
        form = rng.choice(("{}/{}", "{}{}-", "-{}{}", "{}{}{}", "{}{}{}-", "-{}{}{}"))
        text, shown = first + ODD_TILE, form.format(first, second, third)
    return Scene(_tile_with(rng, font, shown), text, rng.randrange(4) if rng.random() < 0.1 else 0)


def _tile_with(rng: Random, font: Font, text: str) -> np.ndarray:
    half = max(CAP * rng.uniform(0.62, 1.4), _width(font, text) * 0.53)
    picture = _tiles(rng, half, half * rng.uniform(0, 0.5), rng.uniform(0, 1.3))
    ink = np.zeros((SIDE, SIDE), np.uint8)
    _write(ink, font, text, MIDDLE, _baseline(rng, font, text))
    for _ in range(rng.randrange(3)):  # point values and badges
        x, y = (int(MIDDLE + rng.choice((-1, 1)) * half * rng.uniform(0.65, 0.9)) for _ in "xy")
        if rng.random() < 0.3:
            cv2.circle(picture, (x, y), rng.randint(6, 13), rng.random(), -1)
        if (digit := rng.choice("0123456789")) in font:
            value = cv2.resize(font[digit].ink, (8, 12), interpolation=cv2.INTER_AREA)
            _paste(ink, value, x - 4, y - 6)
    picture *= 1 - ink.astype(np.float32) * (rng.uniform(0.4, 1) / 255)
    if rng.random() < 0.2:
        _trail(rng, picture)
    return picture


def not_a_letter(rng: Random, font: Font) -> Scene:
    alphabet = SMALL_LETTERS if "a" in font and rng.random() < 0.3 else CAPITALS
    kind = rng.random()
    if kind < 0.27:  # light ink: the reader must be able to tell that it has the wrong polarity
        scene = rng.choice((printed_cell, printed_cell, printed_cell, die_face, app_tile))(
            rng, font
        )
        picture = 1 - scene.picture
    elif kind < 0.52:  # a sign or an app's icon, in a grid or on a tile
        symbol = rng.choice((rng.choice(SYMBOLS), rng.choice("!!!!'?"), ICON))
        symbol = symbol if symbol in font else ICON
        is_tile = rng.random() < 0.5
        picture = (
            _tile_with(rng, font, symbol) if is_tile else _grid_around(rng, font, symbol, alphabet)
        )
    elif kind < 0.58:
        picture = _running_text(rng, font)
    elif kind < 0.62:
        picture = _tiles(rng, CAP * rng.uniform(0.5, 1.2), CAP * rng.random(), rng.random())
    elif kind < 0.72:  # between the cells
        shift = rng.choice(((0.7, 0), (0, 0.75), (0.7, 0.7)))
        picture = _grid_around(rng, font, rng.choice(alphabet), alphabet)
        picture = np.roll(picture, [int(s * CAP * rng.choice((-1, 1))) for s in shift], (0, 1))
    else:
        picture = _grid_around(rng, font, "", alphabet)
        for _ in range(rng.choice((0, 1, 1, 2, 2, 3, 6))):
            _artwork(rng, picture)
    return Scene(picture, "", rng.randrange(4) if rng.random() < 0.2 else 0)


def _grid_around(rng: Random, font: Font, letter: str, alphabet: str) -> np.ndarray:
    across = CAP * (rng.uniform(0.85, 1.3) if rng.random() < 0.3 else rng.uniform(1.3, 2.3))
    down = CAP * rng.uniform(1.3, 2.3)
    ink = np.zeros((SIDE, SIDE), np.uint8)
    baseline = _baseline(rng, font, letter)
    if letter:
        across = max(across, _width(font, letter) * (0.92 if len(letter) == 1 else 1.25))
        _write(ink, font, letter, MIDDLE, baseline)
    present = rng.choice((1, 1, 0.6) if letter else (0, 0.4, 0.6))
    for row in (-1, 0, 1):
        for column in (-1, 0, 1):
            if (row or column) and rng.random() < present:
                x, y = MIDDLE + column * across + rng.gauss(0, 1.5), baseline + row * down
                _write(ink, font, rng.choice(alphabet), int(x), int(y))
    paper = np.ones((SIDE, SIDE), np.float32)
    if (ground := rng.random()) < 0.28:
        _rule(rng, paper, across, down)
    elif ground < 0.35:
        paper = _tiles(
            rng, CAP * rng.uniform(0.58, 0.85), CAP * rng.uniform(0, 0.4), rng.uniform(0.2, 0.8)
        )
    if rng.random() < UNMARKED:
        return paper * (1 - ink.astype(np.float32) / 255)
    if rng.random() < 0.2:
        for _ in range(rng.randint(1, 3)):
            _highlight(rng, paper, across)
    if rng.random() < 0.3:
        for _ in range(rng.choice((1, 1, 2, 3))):
            _pen_stroke(rng, paper, through=bool(letter) and rng.random() < 0.5)
    if rng.random() < 0.08:
        for _ in range(rng.randint(1, 8)):  # specks, which are no accents
            speck = rng.randint(25, SIDE - 25), rng.randint(25, SIDE - 25)
            cv2.circle(paper, speck, rng.randint(1, 2), rng.uniform(0, 0.6), -1)
    picture = paper * (1 - _weighted(rng, ink).astype(np.float32) / 255)
    if letter and rng.random() < 0.2:
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3))):
            _trail(rng, picture)
    if (reversal := rng.random()) < 0.1:
        _invert_neighbours(rng, picture, max(across, 1.2 * CAP), down)
    elif reversal < 0.18:
        _invert_beyond_band(rng, picture)
    elif reversal < 0.26 and letter:
        _invert_beyond_label(rng, picture, _width(font, letter))
    return picture


def _baseline(rng: Random, font: Font, text: str) -> int:
    """A crop may be centred on a letter's line, on its own ink with any accent, or in between."""
    if len(text) != 1:
        return MIDDLE + CAP // 2
    stamp = font[text]
    off_centre = -CAP / 2 - stamp.top - len(stamp.ink) / 2
    return MIDDLE + CAP // 2 + int(off_centre * rng.uniform(0.3 * text.islower(), 1.1))


def _trail(rng: Random, picture: np.ndarray) -> None:
    """Draw a streak or a swipe trail over the letter. It may bend there, and be of any shade."""
    middle = complex(rng.gauss(MIDDLE, 7), rng.gauss(MIDDLE, 7))
    first = rng.randrange(8)
    ways = first, first + rng.choice((4, 4, 4, 3, 2, 1, 0, 5, 6))
    ends = [middle + SIDE * np.exp(1j * (way * math.pi / 4 + rng.gauss(0, 0.15))) for way in ways]
    line = np.array([(p.real, p.imag) for p in (ends[0], middle, ends[1])], np.int32)
    width, mask = rng.choice((2, 3, 4, 5, 6, 6, 8, 9, 14, 22)), np.zeros_like(picture)
    cv2.polylines(mask, [line], False, 1, width)
    opacity = min(rng.uniform(0.6, 1.4), 1) if width < 9 else rng.uniform(0.25, 0.65)
    picture += mask * opacity * (rng.uniform(0, 1.1) - picture)


def _invert_beyond_label(rng: Random, picture: np.ndarray, width: int) -> None:
    """Show a light letter on a small dark label, as it looks once the cell has been reversed."""
    right, down = int(width / 2 + rng.uniform(3, 16)), int(CAP * rng.uniform(0.62, 1))
    x, y = (int(rng.gauss(MIDDLE, 1.5)) for _ in "xy")
    beyond = np.ones(picture.shape, bool)
    beyond[max(y - down, 0) : y + down, max(x - right, 0) : x + right] = False
    picture[beyond] = rng.uniform(0, 0.35)


def _invert_neighbours(rng: Random, picture: np.ndarray, across: float, down: float) -> None:
    """Apps and answer keys show found cells light on dark."""
    columns, rows = (
        np.clip(np.round((np.arange(SIDE) - MIDDLE + rng.gauss(0, 2)) / pitch), -1, 1).astype(int)
        for pitch in (across, down)
    )
    inverted = np.array([rng.random() < 0.75 for _ in range(9)]).reshape(3, 3)
    inverted[0, 0] = False
    np.subtract(
        1, picture * rng.uniform(0.5, 1), out=picture, where=inverted[np.ix_(rows, columns)]
    )


def _invert_beyond_band(rng: Random, picture: np.ndarray) -> None:
    """A word found light on a dark band or disc, as it looks once the cell has been reversed."""
    angle, band = rng.randrange(8) * math.pi / 4, np.zeros(picture.shape, np.uint8)
    x, y = (MIDDLE + rng.gauss(0, 2) for _ in "xy")
    ends = [
        (int(x + reach * math.cos(angle)), int(y + reach * math.sin(angle)))
        for reach in (rng.choice((0, -SIDE)), rng.choice((0, SIDE, SIDE)))
    ]
    cv2.line(band, ends[0], ends[1], 1, int(CAP * rng.uniform(1.15, 1.8)))
    np.subtract(1, picture * rng.uniform(0.4, 1), out=picture, where=band == 0)


def _weighted(rng: Random, ink: np.ndarray) -> np.ndarray:
    """Ink that has spread, or worn away in patches."""
    kind = rng.random()
    if kind < 0.12:
        return cv2.dilate(ink, np.ones((2, rng.randint(2, 3)), np.uint8))
    if kind < 0.34:
        patches = rng.randint(10, 28)
        wear = np.random.default_rng(rng.getrandbits(32)).uniform(0.25, 1.3, (patches, patches))
        return ink * np.minimum(cv2.resize(wear, (SIDE, SIDE)), 1)
    return ink


def _rule(rng: Random, paper: np.ndarray, across: float, down: float) -> None:
    tone, width, drawn = rng.uniform(0, 0.7), rng.randint(1, 4), rng.choice((1, 1, 0.3))
    dx, dy = rng.gauss(0, 3), rng.gauss(0, 3)
    for sign in (-1, 1):
        x, y = (
            int(MIDDLE + sign * max(across, 1.3 * CAP) / 2 + dx),
            int(MIDDLE + sign * down / 2 + dy),
        )
        if rng.random() < drawn:
            paper[:, x : x + width] = tone
        if rng.random() < drawn:
            paper[y : y + width] = tone


def _highlight(rng: Random, paper: np.ndarray, pitch: float) -> None:
    angle = rng.randrange(8) * math.pi / 4
    x, y = (MIDDLE + rng.choice((0, 0, 0, -pitch, pitch)) + rng.gauss(0, 3) for _ in "xy")
    back = rng.choice((0, SIDE))
    dx, dy = math.cos(angle), math.sin(angle)
    ends = (int(x - back * dx), int(y - back * dy)), (int(x + SIDE * dx), int(y + SIDE * dy))
    band, width = np.ones_like(paper), int(CAP * rng.uniform(0.6, 1.5))
    if rng.random() < 0.4:  # a printed answer key's ring
        cv2.line(band, *ends, rng.uniform(0, 0.6), width + rng.randint(3, 7))
        cv2.line(band, *ends, rng.uniform(0.8, 1), width)
    else:
        cv2.line(band, *ends, rng.uniform(0.45, 0.9), width)
    paper *= band


def _pen_stroke(rng: Random, paper: np.ndarray, through: bool) -> None:
    angle = rng.randrange(8) * math.pi / 4 + rng.gauss(0, 0.15)
    distance = CAP * (rng.uniform(0, 0.3) if through else rng.uniform(0.45, 0.9))
    along = np.linspace(-SIDE / 2, SIDE / 2, 15)
    beside = distance - along**2 * rng.choice((0, 0.002, 0.012)) * rng.uniform(-0.5, 1)
    points = (along + 1j * beside) * np.exp(1j * angle) + MIDDLE * (1 + 1j)
    line = np.stack([points.real, points.imag], 1).astype(np.int32)
    tone = rng.uniform(0.1 if through else 0, 0.7)
    cv2.polylines(paper, [line], False, tone, rng.choice((1, 2, 2, 3, 3, 4, 5, 6)))


def _artwork(rng: Random, paper: np.ndarray) -> None:
    tone, width = rng.uniform(0, 0.4), rng.randint(1, 9)
    x, y = (int(rng.gauss(MIDDLE, 12)) for _ in "xy")
    kind = rng.random()
    if kind < 0.35:  # a border, or its corner
        for dx, dy in rng.sample([(0, SIDE), (0, -SIDE), (SIDE, 0), (-SIDE, 0)], rng.randint(2, 4)):
            cv2.line(paper, (x, y), (x + dx, y + dy), tone, width)
    elif kind < 0.75:  # an outline that runs on out of the cell
        axes = rng.randint(25, 90), rng.randint(25, 90)
        angle = rng.uniform(0, 2 * math.pi)
        centre = int(x + axes[0] * math.cos(angle)), int(y + axes[1] * math.sin(angle))
        cv2.ellipse(paper, centre, axes, 0, 0, 360, tone, -1 if rng.random() < 0.2 else width)
    elif kind < 0.88:
        corners = [[rng.gauss(MIDDLE, 25), rng.gauss(MIDDLE, 25)] for _ in range(5)]
        cv2.fillPoly(paper, [np.array(corners, np.int32)], tone)
    else:
        cv2.circle(paper, (x, y), rng.randint(1, 18), tone, -1)


def _running_text(rng: Random, font: Font) -> np.ndarray:
    """Words that are much smaller than the grid's letters, or part of a much larger title."""
    side = int(SIDE * (rng.uniform(1.7, 3) if rng.random() < 0.8 else rng.uniform(0.3, 0.42)))
    alphabet = ascii_lowercase if "a" in font and rng.random() < 0.6 else ascii_uppercase
    ink = np.zeros((side, side), np.uint8)
    for baseline in range(rng.randint(10, 60), side + CAP, int(CAP * rng.uniform(1.6, 3))):
        text = "".join(rng.choices(alphabet, k=rng.randint(5, 12)))
        _write(ink, font, text, side // 2 + rng.randint(-20, 20), baseline)
    return 1 - cv2.resize(ink, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def _tiles(rng: Random, half: float, radius: float, ground: float) -> np.ndarray:
    """Rounded squares on a ground, the middle one roughly under the letter."""
    pitch, radius = 2 * half * rng.uniform(1.03, 1.3), min(radius, half)
    x, y = (
        np.abs((np.arange(SIDE) - MIDDLE + rng.gauss(0, 2.5) + pitch / 2) % pitch - pitch / 2)
        for _ in "xy"
    )
    x, y = (np.maximum(v - half + radius, 0).astype(np.float32) for v in (x, y))
    outside = np.hypot(x[None], y[:, None]) - radius
    face = np.clip(0.5 - outside / rng.uniform(1, 9), 0, 1)
    picture = ground + (1 - ground) * face
    if rng.random() < 0.3:
        picture[np.abs(outside - 1) < rng.uniform(0.6, 1.8)] = rng.uniform(0, 0.6)
    return picture / max(ground, 1)


def _width(font: Font, text: str) -> int:
    last = font[text[-1]]
    advances = sum(font[letter].advance for letter in text[:-1])
    return advances + last.left + last.ink.shape[1] - font[text[0]].left


def _write(ink: np.ndarray, font: Font, text: str, middle: int, baseline: int) -> None:
    pen = middle - _width(font, text) // 2 - font[text[0]].left
    for letter in text:
        stamp: Stamp = font[letter]
        _paste(ink, stamp.ink, pen + stamp.left, baseline + stamp.top)
        pen += stamp.advance


def _paste(ink: np.ndarray, glyph: np.ndarray, x: int, y: int) -> None:
    glyph = glyph[max(0, -y) :, max(0, -x) :]
    place = ink[max(0, y) :, max(0, x) :][: len(glyph), : glyph.shape[1]]
    np.maximum(place, glyph[: len(place), : place.shape[1]], out=place)
