"""How likely a puzzle maker is to choose each word of a language."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from ...language_letters import Floats
from ...languages import Language
from ..trie import Integers, Trie
from .frequencies import KIND_OF_BYTE, ZIPF_OF_BYTE, WordKind, frequency_table

RUDE_WORD = -7.0  # added to the log probability of a word that makers avoid

# Makers favour common words, but far less than running text does. A word's weight grows as this
# power of its frequency, up to about that of WATER. Then it falls, as few puzzles hide THAT.
_FREQUENCY_POWER, _PEAK_ZIPF, _POWER_PAST_PEAK = 0.5, 5.2, -0.7
_KIND_WEIGHTS = {
    WordKind.HEADWORD: 1.0,
    WordKind.INFLECTED: 0.25,
    WordKind.OTHER: 0.25,
    WordKind.ANIMAL: 6.0,
    WordKind.FOOD_OR_PLANT: 5.0,
    WordKind.OBJECT: 2.0,
    WordKind.NOT_A_NOUN: 0.4,
    WordKind.PHRASE: 1.0,
}
_UNKNOWN_WORDS_WEIGHT = 2000.0  # of each length, so that a table's one longest word is not certain
_USUAL_LENGTHS = slice(4, 9)

_LOG_WEIGHT_OF_BYTE: Floats = (
    np.log([_KIND_WEIGHTS[kind] for kind in WordKind])[KIND_OF_BYTE]
    + math.log(10) * _FREQUENCY_POWER * np.minimum(ZIPF_OF_BYTE, _PEAK_ZIPF)
    + math.log(10) * _POWER_PAST_PEAK * np.maximum(ZIPF_OF_BYTE - _PEAK_ZIPF, 0)
)


class WordPrior:
    """The probability of each word of a table, among the words of the same length."""

    def __init__(self, table: Trie) -> None:
        self.table = table
        counts = np.array([np.bincount(table.rank[at], minlength=256) for at in table.levels()])
        counts[:, 0] = 0  # the nodes where no word ends
        weights = counts * np.exp(_LOG_WEIGHT_OF_BYTE)  # by length and by byte
        self._log_total_by_length = np.log(weights.sum(axis=1) + _UNKNOWN_WORDS_WEIGHT)
        by_kind = np.bincount(KIND_OF_BYTE, weights[_USUAL_LENGTHS].sum(axis=0)) + 1
        self.kind_shares: Floats = by_kind / by_kind.sum()

    def log_probabilities(self, nodes: Integers, lengths: Integers) -> Floats:
        """Return those of the words that end at these nodes of the table."""
        return _LOG_WEIGHT_OF_BYTE[self.table.rank[nodes]] - self._log_total_by_length[lengths]


@cache
def word_prior(language: Language) -> WordPrior:
    return WordPrior(frequency_table(language))
