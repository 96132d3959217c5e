"""The grid repairs the list: which of its lines a badly read entry really is."""

from __future__ import annotations

import math
from difflib import SequenceMatcher

import numpy as np

from ...solver.letters import fold
from ...solver.search.dictionary import english
from ..arrays import Array
from ..text.cleaning import CUT_HEIGHT
from ..text.entries import LEGIBLE, Entry
from .spelling import Speller
from .word_shapes import Words, WordShape

SHORTLIST = 80  # lines of the grid that are weighed against Tesseract's reading
# Log odds: for being in the dictionary, and for each letter that Tesseract saw too or did not.
IN_DICTIONARY, SHARED_LETTER, OTHER_LETTER = 4.0, 0.9, -0.35


class Respeller:
    def __init__(self, speller: Speller, is_english: bool) -> None:
        self._speller, self._is_english = speller, is_english
        self._runs: dict[int, tuple[Array, Words]] = {}

    def respell(self, entry: Entry) -> tuple[str, float] | None:
        """The grid's spelling, and how many fits as good it would offer by luck; None if none."""
        read, alphabet = fold(entry.text), self._speller.plain_letters
        shape = WordShape(entry.line.image, CUT_HEIGHT, entry.left, entry.right, alphabet)
        options = [
            (fit + IN_DICTIONARY * self.knows(text) + _agreement(read, fold(text)), fit, text)
            for fit, text in self._shortlist(shape)
        ]
        if not options:
            return None
        evidence, fit, text = max(options)
        # A word that is not in the puzzle must stay as it is printed, and be reported missing.
        own = np.array([[alphabet.find(letter) for letter in read]], int)
        differs = len(read) > 1 and own.min() >= 0 and fold(text) != read
        if differs and self._speller.has(read) and not self._may_overrule(entry, text):
            return None
        if differs and fit - self._lead_needed(entry, text) <= shape.fit(Words(own, alphabet))[0]:
            return None
        luck = 3 * self._speller.chance_of(0) * math.exp(-min(evidence, 200))
        return (text, luck) if luck < 1 else None

    def knows(self, word: str) -> bool:
        return self._is_english and english().rank_of(fold(word)) > 0

    def may_be_clipped(self, word: str) -> bool:
        """Whether the grid continues it into a word of the dictionary."""
        return any(map(self.knows, self._speller.extensions(word, 2)))

    def _shortlist(self, shape: WordShape) -> list[tuple[float, str]]:
        best: list[tuple[float, int, int]] = []
        for count in shape.letter_counts:
            if count not in self._runs:
                starts, letters = self._speller.runs(count)
                self._runs[count] = starts, Words(letters, self._speller.plain_letters)
            starts, words = self._runs[count]
            fits = shape.fit(words)
            best += [
                (float(fits[i]), int(starts[i]), count)
                for i in np.argsort(-fits)[:SHORTLIST]
                if fits[i] > -5
            ]
        return [(fit, self._speller.run(*run).text) for fit, *run in sorted(best)[-SHORTLIST:]]

    def _may_overrule(self, entry: Entry, text: str) -> bool:
        """A reading that the grid holds is seldom wrong, though it may lack the ends of a word."""
        if fold(text) in fold(entry.text):
            return False
        doubtful = entry.confidence < 0.75 or entry.line.sharpness < LEGIBLE
        return (doubtful and len(entry.text) < 6) or (
            self.knows(text) and not self.knows(entry.text)
        )

    def _lead_needed(self, entry: Entry, text: str) -> float:
        """The log odds by which the network must prefer the grid's spelling to Tesseract's."""
        if entry.line.sharpness < LEGIBLE:
            plain = entry.confidence > 0.9 and self.knows(entry.text)
            return math.inf if plain else -8
        lead = 1 if entry.confidence > 0.85 else -2 if entry.confidence > 0.6 else -5
        same_length = len(text) == len(fold(entry.text))
        if lead > 0 and not same_length and not self._speller.has(entry.text):
            return math.inf  # Tesseract counts letters better than the network does
        return lead - IN_DICTIONARY * (
            same_length and self.knows(text) and not self.knows(entry.text)
        )


def _agreement(read: str, text: str) -> float:
    shared = sum(block.size for block in SequenceMatcher(None, read, text).get_matching_blocks())
    return SHARED_LETTER * shared + OTHER_LETTER * (max(len(read), len(text)) - shared) * bool(read)
