"""The input and the classes of the glyph network. The classes are stored beside its weights."""

from __future__ import annotations

import json
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..lookalikes import HOMOGLYPHS, confusable_with
from .network import DATA

MODEL = DATA / "glyphs.onnx"
CROP_SIDE = 32  # pixels
CAPITAL_HEIGHT = 18  # pixels of a crop
CONTRAST_FLOOR = 2.0  # grey levels; keeps blank paper from being stretched into noise
TURNS = 4
OTHER_SCRIPT = "あ"  # the one shape for all letters of the scripts that cannot be read
ODD_TILE = "…"  # stands for the second letter of a tile such as U/M, DE- or ING
STROKE = "\u0338"  # Ø, Ł and Đ have no decomposition, so they borrow the combining slash
_STROKED = {"Ø": "O", "ø": "o", "Ł": "L", "ł": "l", "Đ": "D", "Ð": "D", "đ": "d"}


@dataclass(frozen=True)
class Classes:
    """The classes of the network's three softmax heads, which its output holds end to end.

    The first head is (quarter turns anticlockwise x shape), with "not a letter" last. The second
    is the accent. The third is the second letter of a tile such as QU.
    """

    shapes: str
    marks: list[str]
    second_letters: list[str]
    shares: list[float]  # how often training showed each shape upright

    @staticmethod
    def load_beside(model: Path) -> Classes:
        return Classes(**json.loads(model.with_suffix(".json").read_bytes()))

    def save_beside(self, model: Path) -> None:
        model.with_suffix(".json").write_text(json.dumps(asdict(self)) + "\n", "ascii")

    @property
    def not_a_letter(self) -> int:
        return TURNS * len(self.shapes)

    @property
    def head_sizes(self) -> list[int]:
        return [self.not_a_letter + 1, len(self.marks), len(self.second_letters)]

    def shape_and_mark(self, letter: str) -> tuple[int, int] | None:
        """Return the classes that a letter is drawn with, or None if the network lacks them."""
        if letter in _STROKED:
            base, mark = _STROKED[letter], STROKE
        else:
            parts = unicodedata.normalize("NFD", letter)
            base, mark = parts[0], parts[1:].replace("\u0326", "\u0327")  # a comma is a cedilla
        base = HOMOGLYPHS.get(base, base)
        if base not in self.shapes:
            base = base.upper()  # most small Cyrillic letters are small capitals
        if base not in self.shapes or mark not in self.marks:
            return None
        return self.shapes.index(base), self.marks.index(mark)


CLASSES = Classes.load_beside(MODEL)
SHAPES, MARKS, SECOND_LETTERS = CLASSES.shapes, CLASSES.marks, CLASSES.second_letters
# (shapes, shapes): 1 for two shapes that mean the same once the grid's alphabet is known.
_SAME_LETTER = np.array(
    [
        [a.lower() == b.lower() or b in alike for b in SHAPES]
        for a, alike in zip(SHAPES, map(confusable_with, SHAPES), strict=True)
    ],
    np.float32,
)


def likeliest_letter_probability(shapes: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the probability of each row's likeliest letter, counting look-alike shapes as one."""
    return (shapes @ _SAME_LETTER).max(axis=1)


def standardise(crops: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Turn grey crops of dark ink, (n, side, side), into the input, (n, 1, side, side)."""
    values = crops.astype(np.float32)[:, None]
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= values.std(axis=(2, 3), keepdims=True) + CONTRAST_FLOOR
    return values
