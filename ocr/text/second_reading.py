"""Read a line a second time, keeping the probability of every other letter at each place."""

from __future__ import annotations

import functools
from dataclasses import replace

import cv2
import numpy as np

from ...solver.languages import Language
from ...solver.letters import fold
from ..imaging.geometry import EPSILON, Array
from ..lookalikes import GREEK_AS_LATIN, MISREAD_GREEK, as_one_of, confusable_with
from ..models import line_model
from .cleaning import CUT_HEIGHT, CUT_ROWS, MARGIN
from .entries import FrameScores, ReadLine
from .text_line import TextLine

SQUEEZE = 0.85  # a line is narrowed to this share of its width, which saves the model's time
LETTER_WIDTH = 0.75  # capital heights
LOOKALIKE_SHARE = 0.5  # of a character's probability, that also counts for the letter it looks like
GREEK_BOOST, LATIN_BOOST = 1000, 100  # for a Greek letter, and for a Latin one that looks the same
SKIPPED_VOWEL = 0.01  # the probability of each Greek vowel in any frame
LEAST_ERROR = 0.05  # the least probability that Tesseract has a character wrong
_GREEK_VOWELS = "αεηιουω"


def line_model_reads(language: Language) -> bool:
    """Return whether the line model knows the language's script: Latin, Greek or digits."""
    return language.is_latin or language.code in ("el", "digits")


def read_with_line_model(line: TextLine, cut: Array, language: Language) -> ReadLine:
    """Read a cut-out line. It must not be cleaned, since cleaning damages small print."""
    trim = (CUT_ROWS - line_model.ROWS) // 2
    size = round(cut.shape[1] * SQUEEZE), line_model.ROWS
    image = cv2.resize(cut[trim:-trim], size, interpolation=cv2.INTER_AREA)
    scores = line_model.frame_probabilities(cv2.normalize(image, image, 0, 255, cv2.NORM_MINMAX))
    characters, letters, shares = _character_tables(language)
    if language.code == "el":
        scores = _favour_greek(scores)

    best = scores.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    spans = np.column_stack([starts, np.append(starts[1:], len(best)) - 1])[best[starts] > 0]
    chosen: list[int] = best[spans[:, 0]].tolist()
    text = "".join(characters[index] for index in chosen)
    by_letter = scores @ shares
    confidences = [by_letter[first : last + 1].max() for first, last in spans.tolist()]
    middles = (spans.mean(axis=1) + 0.5) * line_model.FRAME_WIDTH / SQUEEZE - MARGIN
    edges = (middles[:, None] / CUT_HEIGHT + np.array([-0.5, 0.5]) * LETTER_WIDTH) * line.height
    frames = FrameScores(letters, np.log(by_letter + EPSILON), spans)
    return ReadLine(
        line, text, np.minimum(confidences, 1), edges.clip(0, line.length), frames=frames
    )


def with_guessed_frames(read: ReadLine, language: Language) -> ReadLine:
    """Make frame scores from Tesseract's confidences, for a script that the line model lacks.

    Each character has a frame of its own and a blank one after it, and either may be any letter.
    """
    letters, count = _plain_letters(language), len(read.text)
    error = np.repeat(np.maximum(1 - read.confidences, LEAST_ERROR) / 2, 2)
    scores = np.repeat(error[:, None] / len(letters), len(letters) + 1, axis=1)
    as_read = [(letters.find(fold(character)[:1] or " "), -1) for character in read.text]
    scores[np.arange(2 * count), np.array(as_read, int).ravel()] = 1 - error
    spans = np.repeat(np.arange(0, 2 * count, 2)[:, None], 2, axis=1)
    return replace(read, frames=FrameScores(letters, np.log(scores), spans))


def _favour_greek(scores: Array) -> Array:
    """The model has seen little Greek. It prefers Latin letters, and skips accented vowels."""
    characters = np.array(line_model.characters())
    is_greek = (characters >= "Α") & (characters <= "ω")
    looks_greek = np.isin(characters, list(GREEK_AS_LATIN.values()))
    favoured = scores * np.where(is_greek, GREEK_BOOST, 1 + looks_greek * LATIN_BOOST)
    favoured /= favoured.sum(axis=1, keepdims=True)
    vowels = SKIPPED_VOWEL * np.isin(characters, list(_GREEK_VOWELS))
    return (1 - vowels.sum()) * favoured + vowels


def _plain_letters(language: Language) -> str:
    return "".join(dict.fromkeys(fold(language.alphabet)))


@functools.cache
def _character_tables(language: Language) -> tuple[list[str], str, Array]:
    """Return the model's characters in this script, its plain letters, and a map between them.

    The map, (characters, letters + 1), says how much each character counts for each letter.
    """
    letters = _plain_letters(language)
    if language.code == "el":
        in_script = {latin: greek for greek, latin in GREEK_AS_LATIN.items()}
    else:
        in_script = (
            GREEK_AS_LATIN if language.is_latin else {c: as_one_of(c, letters) for c in "OoIl"}
        )
    characters = [in_script.get(character, character) for character in line_model.characters()]
    shares = np.zeros((len(characters), len(letters) + 1), np.float32)
    for index, character in enumerate(characters):
        lookalikes = MISREAD_GREEK.get(character, "") + confusable_with(character or " ")
        for letter in set(lookalikes.upper()) & set(letters):
            shares[index, letters.index(letter)] = LOOKALIKE_SHARE
        shares[index, letters.find(fold(character)[:1] or " ")] = 1
    return characters, letters, shares
