"""The words of English: those of the built-in dictionary, common names, and WordNet's phrases."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from glyph_photo.solver.languages import language
from glyph_photo.solver.search.dictionary import NAME_RANK, english_with_names
from glyph_photo.solver.search.planted.frequencies import WordKind
from glyph_photo.solver.search.vocabulary import simplemma_lemmas

from .zipf import SHORTEST_OTHER, Word, zipf_frequencies

WORDNET = Path("/usr/share/wordnet")
# By the number of WordNet's lexicographer file: animal; food, plant; artifact, body, substance.
KIND_OF_FILE = {
    5: WordKind.ANIMAL,
    **dict.fromkeys((13, 20), WordKind.FOOD_OR_PLANT),
    **dict.fromkeys((6, 8, 27), WordKind.OBJECT),
}
SENSES = 2  # of a noun, that say what kind it is: the first sense of TIGER is a fierce person
UNCOUNTED_ZIPF = 0.7  # of a dictionary word that wordfreq has not seen
LEAST_OTHER_ZIPF = 1.7
LEAST_CONTRACTION_ZIPF = 4.5
LONGEST_PHRASE = 18  # characters
LEAST_PHRASE_PART_ZIPF = 3.0
# A phrase is taken to be so much rarer than its rarest word, and no commoner than the limit.
PHRASE_DISCOUNT, MOST_PHRASE_ZIPF = 1.5, 3.0


def english_words() -> Iterator[Word]:
    dictionary, lemmas = english_with_names(), simplemma_lemmas(language("en"))
    counted, nouns = zipf_frequencies("en"), wordnet_nouns()
    for node in np.flatnonzero(dictionary.rank).tolist():
        word = dictionary.word_at(node).lower()
        is_short_name = dictionary.rank[node] == NAME_RANK and len(word) < SHORTEST_OTHER
        kind = WordKind.OTHER if is_short_name else kind_of(word, lemmas, nouns)
        yield Word(word, kind, counted.get(word, UNCOUNTED_ZIPF))
    phrases = {word.text: word for word in wordnet_phrases(nouns, counted)}
    yield from (word for word in phrases.values() if not dictionary.rank_of(word.text.upper()))
    for word, zipf in counted.items():
        letters = word.replace("'", "")
        if not letters.isalpha() or letters in phrases or dictionary.rank_of(letters.upper()):
            continue
        if letters != word or len(word) == 1:  # DON'T and A, which hidden messages need
            if zipf >= LEAST_CONTRACTION_ZIPF:
                yield Word(letters, WordKind.INFLECTED, zipf)
        elif zipf >= LEAST_OTHER_ZIPF and len(word) >= SHORTEST_OTHER:
            yield Word(word, WordKind.OTHER, zipf)


def kind_of(word: str, lemmas: Mapping[str, str], nouns: Mapping[str, WordKind]) -> WordKind:
    headword = lemmas.get(word, word).lower()
    if headword == word:
        return nouns.get(word, WordKind.NOT_A_NOUN)
    # Puzzles hide EGGS and SWIMMING as readily as they hide most nouns.
    is_things = word.endswith("s") and nouns.get(headword) in KIND_OF_FILE.values()
    is_activity = word.endswith("ing") and word in nouns
    return WordKind.HEADWORD if is_things or is_activity else WordKind.INFLECTED


def wordnet_phrases(nouns: Mapping[str, WordKind], counted: Mapping[str, float]) -> Iterator[Word]:
    for noun in nouns:
        parts = noun.replace("-", "_").split("_")
        rarest = min(counted.get(part, 0) for part in parts)
        is_phrase = len(parts) > 1 and all(map(str.isalpha, parts)) and len(parts[0]) > 1
        if is_phrase and len(noun) <= LONGEST_PHRASE and rarest >= LEAST_PHRASE_PART_ZIPF:
            zipf = min(rarest - PHRASE_DISCOUNT, MOST_PHRASE_ZIPF)
            yield Word("".join(parts), WordKind.PHRASE, zipf)


def wordnet_nouns() -> dict[str, WordKind]:
    """Return the kind of each noun. The words of a phrase have underscores between them."""
    files = {fields[0]: int(fields[1]) for fields in wordnet_records("data.noun")}
    nouns: dict[str, WordKind] = {}
    for fields in wordnet_records("index.noun"):
        senses = fields[-int(fields[2]) :][:SENSES]
        kinds = [KIND_OF_FILE[files[sense]] for sense in senses if files[sense] in KIND_OF_FILE]
        nouns[fields[0]] = kinds[0] if kinds else WordKind.HEADWORD
    return nouns


def wordnet_records(name: str) -> Iterator[list[str]]:
    if not (WORDNET / name).exists():
        sys.exit("First run: sudo apt-get install wordnet-base")
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))  # the licence is indented
