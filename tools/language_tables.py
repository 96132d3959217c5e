"""Build the tables that tell languages apart, from simplemma: `python -m tools.language_tables`."""

from __future__ import annotations

from collections import Counter

import numpy as np
from glyph_photo.solver.language_text import (
    FILTER_BITS,
    SIDE,
    STEPS,
    TABLES,
    filter_places,
    plain_letters,
)
from glyph_photo.solver.languages import LANGUAGES, Language
from glyph_photo.solver.letters import fold
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

SOURCES = {"hr": "hbs", "sr": "hbs", "no": "nb"}  # where simplemma's code differs
MOST_WORDS = 75_000  # of a language
LONGEST = 12  # letters
SMOOTHING = 8  # counts by which a triple leans on its pair, and a pair on its letter
MOST_LETTERS = 48


def common_words(language: Language) -> list[str]:
    """The shortest lemmas, and among them those with the most forms, as rare words have few."""
    lemmas = DefaultDictionaryFactory(0).get_dictionary(SOURCES.get(language.code, language.code))
    forms, letters = Counter(lemmas.values()), set(language.alphabet)
    dotted = str.maketrans({"i": "İ"} if "İ" in letters else {})
    ranked = sorted(forms, key=lambda word: (forms[word] == 1, len(word), -forms[word], word))
    words = (word.translate(dotted).upper() for word in ranked if 3 <= len(word) <= LONGEST)
    return list(dict.fromkeys(word for word in words if letters.issuperset(word)))[:MOST_WORDS]


def triple_chances(keys: list[str], language: Language) -> np.ndarray:
    """The chance of each letter after each two."""
    places = plain_letters(language)
    text = np.array([places.get(letter, 0) for letter in "  " + "  ".join(keys) + " "])
    counts = np.zeros((SIDE,) * 3)
    np.add.at(counts, (text[:-2], text[1:-1], text[2:]), 1)
    counts[:, 0, 0] = 0  # between two words
    chances = np.full(SIDE, 1 / SIDE)
    for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        chances = (seen + SMOOTHING * chances) / (seen.sum(axis=-1, keepdims=True) + SMOOTHING)
    return chances


def letter_chances(words: list[str], language: Language) -> np.ndarray:
    counts = Counter("".join(words))
    seen = np.array([counts[letter] for letter in language.alphabet.ljust(MOST_LETTERS)]) + 10
    return seen / seen.sum()


def word_filter(keys: list[str]) -> np.ndarray:
    bits = np.zeros(FILTER_BITS, bool)
    bits[[place for key in keys for place in filter_places(key)]] = True
    return np.packbits(bits, bitorder="little")


def costs(chances: list[np.ndarray]) -> np.ndarray:
    return np.minimum(-STEPS * np.log(chances), 255).round().astype(np.uint8)


def main() -> None:
    # Greek and digits are told by their letters alone.
    languages = [language for language in LANGUAGES if language.code not in ("el", "digits")]
    triples, letters, filters = (list[np.ndarray]() for _ in range(3))
    for language in languages:
        words = common_words(language)
        keys = [fold(word) for word in words]
        triples.append(triple_chances(keys, language))
        letters.append(letter_chances(words, language))
        filters.append(word_filter(keys))
        print(f"{language.name}: {len(words)} words", flush=True)
    codes = [language.code for language in languages]
    # Not compressed, as it is read on every run.
    np.savez(TABLES, codes=codes, triples=costs(triples), letters=costs(letters), words=filters)


if __name__ == "__main__":
    main()
