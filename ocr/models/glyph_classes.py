"""What the glyph network sees and answers. Its classes are stored beside its weights."""

from __future__ import annotations

import json
import unicodedata
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...solver.records import record

MODEL = Path(__file__).parents[1] / "data" / "glyphs.onnx"
CROP_SIDE = 32  # pixels
CAPITAL_HEIGHT = 18  # pixels of a crop
TURNS = 4
OTHER_SCRIPT = "あ"  # the one shape for all letters of the scripts that cannot be read
ODD_TILE = "…"  # in place of a second letter: a tile such as U/M, DE- or ING
STROKE = "\u0338"  # Ø, Ł and Đ have no decomposition, so they borrow the combining slash

# Characters that are drawn alike share a shape.
_TWINS = {
    **dict(zip("АВЕКМНОРСТХІЈаеорсухвкмнтіј", "ABEKMHOPCTXIJaeopcyxBKMHTij", strict=True)),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΠΦικνουχ", "ABEZHIKMNOPTYXГПФıKvoux", strict=True)),
    "0": "O",
    "3": "З",
}
# Shapes that many fonts draw alike, and that no grid has together.
_COUSINS = ("Il1ı", "YyУ", "Ss5", "Zz2", "B8", "6б", "ЛΛ", "ДΔ", "nη", "pρ", "aα", "wω", "Пπ", "Tτ")
_STROKED = {"Ø": "O", "ø": "o", "Ł": "L", "ł": "l", "Đ": "D", "Ð": "D", "đ": "d"}
_CONTRAST_FLOOR = 2.0  # grey levels; keeps blank paper from being stretched into noise


@record
class Classes:
    """The network's answer is three softmaxes laid end to end.

    They are (quarter turns anticlockwise x shape) with "not a letter" last, the diacritic, and
    the second letter of a tile such as QU.
    """

    shapes: str
    marks: list[str]
    seconds: list[str]
    shares: list[float]  # how often training showed each shape upright

    @staticmethod
    def beside(model: Path) -> Classes:
        return Classes(**json.loads(model.with_suffix(".json").read_bytes()))

    def save_beside(self, model: Path) -> None:
        model.with_suffix(".json").write_text(json.dumps(asdict(self)) + "\n", "ascii")

    @property
    def not_a_letter(self) -> int:
        return TURNS * len(self.shapes)

    @property
    def head_sizes(self) -> list[int]:
        return [self.not_a_letter + 1, len(self.marks), len(self.seconds)]

    def shape_and_mark(self, letter: str) -> tuple[int, int] | None:
        """The classes that a letter is drawn with, or None where the network lacks it."""
        if letter in _STROKED:
            base, mark = _STROKED[letter], STROKE
        else:
            parts = unicodedata.normalize("NFD", letter)
            base, mark = parts[0], parts[1:].replace("\u0326", "\u0327")  # a comma is a cedilla
        base = _TWINS.get(base, base)
        if base not in self.shapes:
            base = base.upper()  # most small Cyrillic letters are small capitals
        if base not in self.shapes or mark not in self.marks:
            return None
        return self.shapes.index(base), self.marks.index(mark)


CLASSES = Classes.beside(MODEL)
SHAPES, MARKS, SECOND_LETTERS = CLASSES.shapes, CLASSES.marks, CLASSES.seconds
# (shapes, shapes): 1 where being torn between the two is no doubt, once the alphabet is known.
SAME_LETTER = np.equal.outer(*[[shape.lower() for shape in SHAPES]] * 2).astype(np.float32)
for _cousins in _COUSINS:
    _among = np.isin(list(SHAPES), list(_cousins))
    SAME_LETTER[np.outer(_among, _among)] = 1


def standardise(crops: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Grey crops of dark ink, (n, side, side), as the network's (n, 1, side, side) input."""
    values = crops.astype(np.float32)[:, None]
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= values.std(axis=(2, 3), keepdims=True) + _CONTRAST_FLOOR
    return values
