"""How well some words suit each language, from small tables that `tools.language_tables` builds."""

from __future__ import annotations

import functools
import re
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .languages import Language
from .letters import fold, upper

TABLES = Path(__file__).parent / "data" / "languages.npz"
SIDE = 32  # of a table of letter triples: the plain letters, and 0 for the ends of the word
STEPS = 16  # of a stored cost, to one unit of natural logarithm
FILTER_BITS = 2**19  # of a language's Bloom filter of common words
MOST_WORDS = 80
BORROWED = 0.1  # share of a page's words that are names, loans or misreadings
LOAN = 0.5  # an English word's least chance, against that in the language that suits it best
# The rest are natural logarithms of odds.
KNOWN_WORD = 2.5
FOREIGN_ACCENT = -9.0
PUZZLE_NAME = 14.0
WORDLIKE = -2.85  # for each letter: titles average -2.2, and random capitals -5
NAMES_ONLY = 0.6  # for each word: a list of names leans towards some language by about this much
# What the puzzle is called, folded, and in which languages.
_NAMES = {
    "WORDSEARCH|WORDFIND|FINDTHEWORDS": "en",
    "SOPADELETRAS": "es pt",
    "PALABRAS|PUPILETRAS": "es",
    "PALAVRAS": "pt",
    "SOPADELLETRES|PARAULES": "ca",
    "MOTSMELE|MOTSCACHE|LESMOTS": "fr",
    "SUCHSEL|WORTSUCH|WORTGITTER|BUCHSTABEN|WORTER": "de",
    "CRUCIPUZZLE|PAROLEINTRECCIATE|LEPAROLE|CERCAPAROLE": "it",
    "WOORDZOEKER|WOORDEN": "nl",
    "OSMISMERKA": "cs",
    "OSEMSMEROVKA": "sk",
    "OSMOSMJERKA": "hr",
    "OSMEROSMERKA": "sl",
    "WYKRESLANKA": "pl",
    "SZOKERESO": "hu",
    "SANASOKKELO|SANAHAKU|PIILOSANA": "fi",
    "SONASEGADIK|SONARAGASTIK|SONAOTSING": "et",
    "ORDJAKT|ORDSOK": "no sv",
    "ORDJAGT|FINDORD": "da",
    "ORDALEIT|ORDARUGL": "is",
    "KELIME|SOZCUK": "tr",
    "CARIKATA": "id",
    "CUVINTE": "ro",
}

Floats = NDArray[np.float64]


@functools.cache
def plain_letters(language: Language) -> dict[str, int]:
    """Each letter's place in the language's table of triples."""
    return {letter: i for i, letter in enumerate(dict.fromkeys(fold(language.alphabet)), 1)}


@functools.lru_cache(4 * MOST_WORDS)  # every language is asked about the same words
def filter_places(key: str) -> list[int]:
    first, step = zlib.crc32(key.encode()), zlib.crc32(key[::-1].encode()) >> 9 | 1
    return [(first + i * step) % FILTER_BITS for i in range(3)]


def letter_shares(language: Language) -> Floats:
    """How common each letter of the alphabet is in the language's words."""
    size = len(language.alphabet)
    if (row := _rows().get(language.code)) is None:
        return np.full(size, 1 / size)
    return np.exp(_table("letters")[row, :size] / -STEPS)


def text_odds(texts: Iterable[str], languages: Sequence[Language]) -> Floats:
    """For each language, the log odds that it is the language of these entries and headings."""
    texts = [upper(text[:200]) for text in texts][: 4 * MOST_WORDS]
    words = [word for text in texts for word in re.findall(r"[^\W\d_]{3,20}", text)]
    words = list(dict.fromkeys(words))[:MOST_WORDS]
    if not words:
        return np.zeros(len(languages))
    keys = [fold(word) for word in words]
    logs = np.array([_log_chances(words, keys, language) for language in languages])
    chances = np.exp(logs - logs.max(axis=0))
    codes = np.array([language.code for language in languages])
    # PIANO and BANANA look Italian and Spanish, but say little against English.
    loans = [word.isascii() and _is_known(word, _rows()["en"]) for word in words]
    chances[codes == "en"] = np.maximum(chances[codes == "en"], LOAN * np.array(loans))
    odds: Floats = np.log((1 - BORROWED) * chances / chances.mean(axis=0) + BORROWED).sum(axis=1)
    # English puzzles list dinosaurs, cities and players too, which are words of no language.
    odds[codes == "en"] = np.maximum(odds[codes == "en"], NAMES_ONLY * len(words))
    folded = " ".join(map(fold, texts))
    for names, speakers in _NAMES.items():
        if re.search(names, folded):
            odds += PUZZLE_NAME * np.isin(codes, speakers.split())
    return odds


def reads_as_word(word: str, languages: Sequence[Language]) -> bool:
    """Whether its letters follow each other as they do in one of these languages."""
    best = max(_log_chances([word], [fold(word)], language)[0] for language in languages)
    return bool(best > WORDLIKE * (len(word) + 1))


def _log_chances(words: list[str], keys: list[str], language: Language) -> list[float]:
    if (row := _rows().get(language.code)) is None:
        return [-np.inf] * len(words)
    places, costs = plain_letters(language), _table("triples")[row].ravel().data
    shares = dict(zip(language.alphabet, letter_shares(language).tolist(), strict=True))

    def log_chance(word: str, key: str) -> float:
        total, triple = 0.0, 0
        for place in (*(places.get(letter, SIDE) for letter in key), 0):
            triple = (triple * SIDE + place % SIDE) % SIDE**3
            total += FOREIGN_ACCENT if place == SIDE else costs[triple] / -STEPS
        for letter in word if word != key else "":
            if (plain := fold(letter)) != letter:
                share = shares.get(letter, 0) / (shares.get(letter, 1) + shares.get(plain, 0))
                total += np.log(share) if share else FOREIGN_ACCENT
        return total + KNOWN_WORD * _is_known(key, row)

    return list(map(log_chance, words, keys))


def _is_known(key: str, row: int) -> bool:
    bits = _table("words")[row].data
    for form in {key, key.removesuffix("S")}:
        for place in filter_places(form):
            if not bits[place >> 3] >> (place & 7) & 1:
                break
        else:
            return True
    return False


@functools.cache
def _table(name: str) -> NDArray[np.uint8]:
    with np.load(TABLES) as stored:
        return stored[name]


@functools.cache
def _rows() -> dict[str, int]:
    return {str(code): row for row, code in enumerate(_table("codes"))}
