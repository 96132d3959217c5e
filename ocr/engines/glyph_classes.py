"""What the glyph network sees and answers. Training and reading share this one definition."""

from __future__ import annotations

import unicodedata
from string import ascii_lowercase, ascii_uppercase

import numpy as np
from numpy.typing import NDArray

CROP_SIDE = 32  # pixels
CAPITAL_HEIGHT = 18  # pixels of a crop

# A Cyrillic letter that is drawn like a Latin one shares its class.
LATIN_TWINS = dict(zip("АВЕКМНОРСТХаеорсухвкмнт", "ABEKMHOPCTXaeopcyxBKMHT", strict=True))
SHAPES = ascii_uppercase + ascii_lowercase + "ÆŒßæœ" + "БГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯб"
STROKE = "\u0338"  # Ø, Ł and Đ have no decomposition, so they borrow the combining slash
STROKED = {"Ø": "O", "ø": "o", "Ł": "L", "ł": "l", "Đ": "D", "đ": "d"}
MARKS = ("", *"\u0300\u0301\u0302\u0303\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", STROKE)
SECOND_LETTERS = ("", *ascii_uppercase)
TURNS = 4
# Training draws from these, so letters that are mistaken for one another come more often.
TRAINING_CAPITALS = ascii_uppercase + "OQQDCGEFIIJPRBMWNH"
TRAINING_SMALL_LETTERS = ascii_lowercase + "iljtfceoq"

# The answer is three softmaxes laid end to end: (quarter turns anticlockwise x shape) with
# "not a letter" last, the diacritic, and the second letter of a tile such as QU.
NOT_A_LETTER = TURNS * len(SHAPES)
HEAD_SIZES = (NOT_A_LETTER + 1, len(MARKS), len(SECOND_LETTERS))

_CONTRAST_FLOOR = 2.0  # grey levels; keeps blank paper from being stretched into noise


def shape_and_mark(letter: str) -> tuple[int, int] | None:
    """The classes that a letter is drawn with, or None where the network lacks it."""
    if letter in STROKED:
        base, mark = STROKED[letter], STROKE
    else:
        parts = unicodedata.normalize("NFD", letter)
        base, mark = parts[0], parts[1:].replace("\u0326", "\u0327")  # a comma below is a cedilla
    base = LATIN_TWINS.get(base, base)
    if base not in SHAPES:
        base = base.upper()  # most small Cyrillic letters are small capitals
    if base not in SHAPES or mark not in MARKS:
        return None
    return SHAPES.index(base), MARKS.index(mark)


def standardise(crops: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Grey crops of dark ink, (n, side, side), as the network's (n, 1, side, side) input."""
    values = crops.astype(np.float32)[:, None]
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= values.std(axis=(2, 3), keepdims=True) + _CONTRAST_FLOOR
    return values
