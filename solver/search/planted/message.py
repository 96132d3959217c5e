"""Split letters into words, as those that a word search leaves over often spell a message."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...language_letters import letter_shares
from ...languages import Language
from ..trie import ROOT
from .frequencies import TABLE_LANGUAGES, WordKind, decode, frequency_table, look_up

_LONGEST_MESSAGE = 400  # letters
_LONGEST_WORD, _LONGEST_NAME = 24, 9
# The rest are natural logarithms of odds.
_NAME_START, _NAME_LETTER = -4.0, -1.2  # for a run that is no word, against filler
_ONE_LETTER_WORD = 1.3  # the words around it make it likelier: YOU ARE A STAR, not AREA
_NOT_IN_DICTIONARY = -3.0  # since the table has run-together words, such as ILOVEYOU
_RARE_ENDING = 7.0  # how much the last words may cost before they are taken for filler
_EVIDENCE_WHOLE, _EVIDENCE_PART = 1.5, 12.0  # for all the letters; for some, with filler after


class _Reading(NamedTuple):
    evidence: float  # the log odds of these words against filler
    words: tuple[str, ...]
    has_name: bool = False  # a second run that is no word would let filler join up lost words


def read_message(letters: str, language: Language) -> str:
    """Return the words that the letters spell from their start, or "" if they are mere filler."""
    readings = _best_readings(letters[:_LONGEST_MESSAGE], language)
    best, whole = max(readings), readings[-1]
    is_whole = whole.evidence >= max(_EVIDENCE_WHOLE, best.evidence - _RARE_ENDING)
    if is_whole and len(letters) <= _LONGEST_MESSAGE:
        return " ".join(whole.words)
    # One or two words before filler are likelier to be hidden words that the list lacks.
    is_message = best.evidence >= _EVIDENCE_PART and len(best.words) > 2
    return " ".join(best.words) if is_message else ""


def reads_as_words(letters: str) -> bool:
    """Return whether capitals with no spaces, such as a title's, spell words of any language."""
    possible = (known for known in TABLE_LANGUAGES if set(letters) <= set(known.alphabet))
    return any(read_message(letters, known) for known in possible)


def split_phrase(word: str, language: Language) -> str:
    """Put the spaces back into one of the table's phrases. Any other word is returned as it is."""
    entry = look_up(word, language)
    if entry is None or entry.kind != WordKind.PHRASE:
        return word
    return " ".join(_best_readings(word, language)[-1].words) or word


def _best_readings(text: str, language: Language) -> list[_Reading]:
    """Return the likeliest reading of the first 0, 1, 2 ... letters."""
    best = [_Reading(0.0, ())] + [_Reading(-math.inf, ())] * len(text)
    for start in range(len(text)):
        evidence, words, has_name = best[start]
        for word, gain, is_name in _first_words(text[start : start + _LONGEST_WORD], language):
            end = start + len(word)
            if evidence + gain > best[end].evidence and not (is_name and has_name):
                best[end] = _Reading(evidence + gain, (*words, word), is_name or has_name)
    return best


def _first_words(text: str, language: Language) -> Iterator[tuple[str, float, bool]]:
    """Yield each word that the text may start with, its log odds, and whether it is a name."""
    table, surprisal = frequency_table(language), _filler_surprisal(language)
    node, as_filler = ROOT, 0.0
    for length, letter in enumerate(text, 1):
        node = table.follow(letter, node) if node >= 0 else node
        if node < 0 and length > _LONGEST_NAME:
            return
        as_filler += surprisal.get(letter, 0.0)
        entry = decode(int(table.rank[node])) if node >= 0 and table.rank[node] else None
        if entry and entry.kind != WordKind.PHRASE:
            is_other = entry.kind == WordKind.OTHER and length > 3
            bonus = _ONE_LETTER_WORD * (length == 1) + _NOT_IN_DICTIONARY * is_other
            yield text[:length], entry.log_frequency + bonus + as_filler, False
        elif 2 < length <= _LONGEST_NAME and not entry:
            yield text[:length], _NAME_START + _NAME_LETTER * length, True


@cache
def _filler_surprisal(language: Language) -> dict[str, float]:
    """Some makers draw filler evenly from the alphabet, and others as their words use it."""
    shares = (letter_shares(language) + 1 / len(language.alphabet)) / 2
    return {letter: -math.log(s) for letter, s in zip(language.alphabet, shares, strict=True)}
