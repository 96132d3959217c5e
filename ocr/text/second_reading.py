"""A second reading of a doubtful line, with the odds of every other letter at each place."""

from __future__ import annotations

import functools
from dataclasses import replace

import cv2
import numpy as np

from ...solver.languages import Language
from ...solver.letters import fold
from ..imaging.geometry import Array
from ..models import line_model
from .cleaning import CUT_HEIGHT, CUT_ROWS, MARGIN
from .detection import TextLine
from .entries import Odds, ReadLine

SQUEEZE = 0.85  # of a line's width; the model's time goes with it
LETTER_WIDTH = 0.75  # capital heights
TWIN = 0.5  # the share of a character's probability that goes to the letter it looks like
GREEK_ODDS, LATIN_ODDS = 1000, 100  # added for a Greek letter, and for one that looks the same
UNSEEN_VOWEL = 0.01  # the probability of each Greek vowel in any frame
SLIP = 0.05  # the least probability that Tesseract has a character wrong
_NEVER = 1e-9
_LATIN, _GREEK = "ABEZHIKMNOPTYXovuiakpxnyw", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονυιακρχηγω"
_IN_SCRIPT = {  # by the first letter of the alphabet
    "A": str.maketrans(_GREEK, _LATIN),
    "Α": str.maketrans(_LATIN, _GREEK),
    "0": str.maketrans("OoIl", "0011"),
}
_LATIN_TWINS = {"l": "I", "I": "L", "1": "IL", "|": "IL", "0": "O", "5": "S"}
# It takes these Greek capitals for Latin ones, and has no final sigma.
_TWINS = (
    _LATIN_TWINS
    | {"Α": "ΛΔ", "Ε": "ΣΞ", "Ο": "ΩΘΦ", "Υ": "Ψ", "Τ": "Γ"}
    | dict.fromkeys("SsÇçζ", "Σ")
)


def model_reads(language: Language) -> bool:
    return language.alphabet[0] in _IN_SCRIPT


def read_with_model(line: TextLine, cut: Array, language: Language) -> ReadLine:
    """`cut` is the line's pixels, grey and uncleaned."""
    trim = (CUT_ROWS - line_model.ROWS) // 2
    size = round(cut.shape[1] * SQUEEZE), line_model.ROWS
    image = cv2.resize(cut[trim:-trim], size, interpolation=cv2.INTER_AREA)
    chances = line_model.read_line(cv2.normalize(image, image, 0, 255, cv2.NORM_MINMAX))
    characters, letters, shares = _classes(language.alphabet)
    if language.code == "el":
        chances = _for_greek(chances)

    best = chances.argmax(axis=1)
    firsts = np.flatnonzero(np.diff(best, prepend=-1))
    frames = np.column_stack([firsts, np.append(firsts[1:], len(best)) - 1])[best[firsts] > 0]
    read = best[frames[:, 0]]
    text = "".join(characters[index] for index in map(int, read))
    plain = chances @ shares
    confidences = [plain[first : last + 1].max() for first, last in frames.tolist()]
    middles = (frames.mean(axis=1) + 0.5) * line_model.FRAME / SQUEEZE - MARGIN
    edges = (middles[:, None] / CUT_HEIGHT + np.array([-0.5, 0.5]) * LETTER_WIDTH) * line.height
    odds = Odds(letters, np.log(plain + _NEVER), frames)
    return ReadLine(line, text, np.minimum(confidences, 1), edges.clip(0, line.length), odds)


def with_guessed_odds(read: ReadLine, language: Language) -> ReadLine:
    """For a script that the model lacks: any character may be another, or be one too many."""
    letters, count = _plain_letters(language.alphabet), len(read.text)
    wrong = np.repeat(np.maximum(1 - read.confidences, SLIP) / 2, 2)
    chances = np.repeat(wrong[:, None] / len(letters), len(letters) + 1, axis=1)
    own = [(letters.find(fold(c)[:1] or " "), -1) for c in read.text]  # and a frame between
    chances[np.arange(2 * count), np.array(own, int).ravel()] = 1 - wrong
    frames = np.repeat(np.arange(0, 2 * count, 2)[:, None], 2, axis=1)
    return replace(read, odds=Odds(letters, np.log(chances), frames))


def _for_greek(chances: Array) -> Array:
    """The model has seen little Greek: it skips letters, and has none with an accent."""
    characters = np.array(line_model.characters())
    greek = (characters >= "Α") & (characters <= "ω")
    favoured = chances * np.where(
        greek, GREEK_ODDS, 1 + np.isin(characters, [*_LATIN]) * LATIN_ODDS
    )
    favoured /= favoured.sum(axis=1, keepdims=True)
    return (1 - 7 * UNSEEN_VOWEL) * favoured + UNSEEN_VOWEL * np.isin(characters, [*"αεηιουω"])


def _plain_letters(alphabet: str) -> str:
    return "".join(dict.fromkeys(fold(alphabet)))


@functools.cache
def _classes(alphabet: str) -> tuple[list[str], str, Array]:
    """The model's characters in this script, its plain letters, and what each says for them."""
    characters = [c.translate(_IN_SCRIPT[alphabet[0]]) for c in line_model.characters()]
    letters = _plain_letters(alphabet)
    shares = np.zeros((len(characters), len(letters) + 1), np.float32)
    for index, character in enumerate(characters):
        shares[index, letters.find(fold(character)[:1] or " ")] = 1
        for twin in set(_TWINS.get(character, "")) & set(letters):
            shares[index, letters.index(twin)] = TWIN
    return characters, letters, shares
