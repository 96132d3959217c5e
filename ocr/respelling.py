"""The grid repairs the list: which of its lines a badly read entry really is."""

from __future__ import annotations

import math
from difflib import SequenceMatcher

import numpy as np

from ..solver.dictionary import english
from ..solver.letters import fold
from .entries import LEGIBLE, Entry
from .spelling import Speller
from .text_lines import CUT_HEIGHT
from .word_shapes import WordShape

SHORTLIST = 40  # lines of each length that are weighed against Tesseract's reading
# Log odds: for being in the dictionary, and for each letter that Tesseract saw too or did not.
IN_DICTIONARY, SHARED_LETTER, OTHER_LETTER = 4.0, 0.9, -0.35


def respell(entry: Entry, speller: Speller, is_english: bool) -> tuple[str, float] | None:
    """The grid's spelling, and how many fits as good it would offer by luck; None if none fits."""
    read = fold(entry.text)
    shape = WordShape(entry.line.image, CUT_HEIGHT, entry.left, entry.right, speller.plain_letters)
    options: list[tuple[float, float, str]] = []
    for count in shape.letter_counts:
        starts, words = speller.runs(count)
        fits = shape.fit(words)
        for index in np.argsort(-fits)[:SHORTLIST]:
            text = speller.run(int(starts[index]), count).text
            known = is_english and _known(text)
            evidence = fits[index] + IN_DICTIONARY * known + _agreement(read, fold(text))
            options.append((evidence, fits[index], text))
    if not options:
        return None
    evidence, fit, text = max(options)
    luck = 3 * speller.chance_of(0) * math.exp(-min(evidence, 200))

    # A word that is not in the puzzle must stay as it is printed, and be reported missing.
    own = np.array([[speller.plain_letters.find(letter) for letter in read]], int)
    if len(read) > 1 and own.min() >= 0 and fold(text) != read:
        legible = entry.line.sharpness >= LEGIBLE
        lead = (1 if entry.confidence > 0.85 else -2 if entry.confidence > 0.6 else -5) if legible else -8
        if is_english and len(text) == len(read) and _known(text) > _known(read):
            lead -= IN_DICTIONARY
        if fit < shape.fit(own)[0] + lead:
            return None
    return (text, luck) if luck < 1 else None


def _known(word: str) -> bool:
    return english().rank_of(fold(word)) > 0


def _agreement(read: str, text: str) -> float:
    shared = sum(block.size for block in SequenceMatcher(None, read, text).get_matching_blocks())
    return SHARED_LETTER * shared + OTHER_LETTER * (max(len(read), len(text)) - shared) * bool(read)
