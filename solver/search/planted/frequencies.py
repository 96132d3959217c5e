"""How common each word of a language is, from the tables that `tools.frequencies` builds.

A table is a trie of every way that a grid may spell the language's words. The byte at the end of
a word holds its kind and its frequency on the Zipf scale, which is log10 of its uses in a
thousand million words: 7.7 for THE, 4.3 for TIGER and 2.4 for OCELOT.
"""

from __future__ import annotations

import math
from dataclasses import replace
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...language_letters import Floats
from ...languages import LANGUAGES, Language
from ...letters import for_alphabet, spelling
from ..trie import Trie

TABLES = Path(__file__).parents[2] / "data" / "frequencies"
TABLE_LANGUAGES = tuple(language for language in LANGUAGES if language.alphabet.isalpha())

_STEPS_PER_ZIPF = 4
_STEPS_PER_KIND = 32


class WordKind(IntEnum):
    HEADWORD = 0  # in English, any noun that is not named below
    INFLECTED = 1
    OTHER = 2  # in use, but in no dictionary: mostly names
    # Only the English table has the rest. They come from WordNet.
    ANIMAL = 3
    FOOD_OR_PLANT = 4
    OBJECT = 5  # something made, a substance or a part of the body
    NOT_A_NOUN = 6
    PHRASE = 7  # such as ICECREAM; its frequency is only estimated


class Entry(NamedTuple):
    kind: WordKind
    zipf: float

    @property
    def log_frequency(self) -> float:
        return (self.zipf - 9) * math.log(10)


def encode(kind: WordKind, zipf: float) -> int:
    """Return the byte that a table holds for a word. It is never 0, which marks no word."""
    steps = min(max(round(zipf * _STEPS_PER_ZIPF), 1), _STEPS_PER_KIND - 1)
    return kind * _STEPS_PER_KIND + steps


@cache
def decode(byte: int) -> Entry:
    return Entry(WordKind(byte // _STEPS_PER_KIND), byte % _STEPS_PER_KIND / _STEPS_PER_ZIPF)


# What each of the 256 bytes stands for.
KIND_OF_BYTE = np.arange(256) // _STEPS_PER_KIND
ZIPF_OF_BYTE: Floats = np.arange(256) % _STEPS_PER_KIND / _STEPS_PER_ZIPF


@cache
def frequency_table(language: Language) -> Trie:
    """Load the table of one of TABLE_LANGUAGES."""
    return Trie.load(TABLES / f"{language.code}.npz")


def common_words(language: Language) -> Trie:
    """Return the table as a dictionary: without names, and with lower ranks for commoner words."""
    ranks = (2 * _STEPS_PER_KIND - np.arange(256) % _STEPS_PER_KIND).astype(np.uint8)
    ranks[0] = ranks[KIND_OF_BYTE == WordKind.OTHER] = 0
    table = frequency_table(language)
    return replace(table, rank=ranks[table.rank])


def look_up(word: str, language: Language) -> Entry | None:
    """Return what the language's table knows of a word, in any case and with or without accents."""
    if not language.alphabet.isalpha():
        return None
    spelled = for_alphabet(spelling(word, language.alphabet), language.alphabet)
    byte = frequency_table(language).rank_of(spelled)
    return decode(byte) if byte else None


def log_frequency(word: str, language: Language) -> float | None:
    """Return the natural log of a word's share of running text, or None if the word is unknown."""
    entry = look_up(word, language)
    return entry.log_frequency if entry else None
