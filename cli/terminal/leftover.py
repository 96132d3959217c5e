"""The letters that no word uses, which in many puzzles spell a message."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from ...solver.errors import GlyphPhotoError
from ...solver.languages import LANGUAGES
from ...solver.letters import fold
from ...solver.model.solution import Solution
from ...solver.search.dictionary import (
    ENGLISH,
    built_in_language,
    english_with_names,
    load_dictionary,
)
from ...solver.search.trie import ROOT, Trie
from . import console, waiting
from .console import Line, Span

_LONGEST_MESSAGE = 400  # letters
_OPENING = 16  # letters, which must be pronounceable before a dictionary is loaded
_CONSONANTS = re.compile("[^AEIOUYΑΕΗΙΟΥΩАЕИІОУЪЫЬЭЮЯЄ]+")
_MOST_IN_A_ROW, _MOST_SHARE = 5, 0.82  # of consonants
_FOREIGN_OPENING = 48  # longer, as another language's dictionary takes seconds to build once
_ONE_LETTER_WORDS = "AEIOUYΗΟАИВСКУЯІЕZW"  # which dictionaries leave out
# In nats: how surprising each is. A reading is a message when filler would be more surprising.
_FILLER_LETTER = 3.0
_WORD_LETTER, _WORD_MOST = 2.1, 9.0  # a common word, by its length
_RARITY, _RARITY_MOST = 1.3, 6.0  # on top, for each rank below the commonest
_UNRANKED = 1.2  # on top, where ranks only set inflected forms after headwords
_LONE_LETTER = 4.0
_NAME_LETTER, _NAME = 3.3, 6.0  # a run that is no word, such as a name
_NAME_AT_END = 8.0  # what a short one may cost at the end; a longer run there is filler
_EVIDENCE_WHOLE, _EVIDENCE_PART = 2.5, 12.0  # for all the letters; for some, with filler after


def leftover_lines(solution: Solution, print_all: bool) -> Iterator[Line]:
    letters = solution.leftover
    if not letters or not solution.matches:
        return
    heading = Span(f"Leftover letters ({len(letters):,}):", bold=True)
    words = as_message(letters, solution.puzzle.lang)
    rest = letters[sum(map(len, words)) :]
    room = max(40, console.columns())
    if words:
        yield (heading,)
        yield from console.wrapped(" ".join(words))
        if rest:
            yield from console.wrapped(rest) if print_all else [_cut("  then ", rest, room)]
    elif print_all or console.width(letters) <= room - 4:
        yield (heading,)
        yield from console.wrapped(letters)
    else:
        yield heading, *_cut(" ", letters, room - console.width([heading]))


def _cut(start: str, letters: str, room: int) -> Line:
    if console.width(start + letters) < room:
        return start, letters
    more = "... (--all prints them)"
    return start, console.clipped(letters, room - len(start + more) - 1), Span(more, dim=True)


def as_message(letters: str, lang: str) -> list[str]:
    """The words that the letters spell from their start; none when they are mere filler."""
    name = next((known.name.lower() for known in LANGUAGES if known.code == lang), ENGLISH)
    opening = fold(letters[: _OPENING if name == ENGLISH else _FOREIGN_OPENING])
    if not (built_in_language(name) and _is_pronounceable(opening)):
        return []
    waiting.before_dictionary(name)
    text = letters[:_LONGEST_MESSAGE]
    with suppress(GlyphPhotoError):  # a language may have no dictionary
        trie = english_with_names() if name == ENGLISH else load_dictionary(name, frozenset())
        return _best_reading(text, trie, name == ENGLISH, len(text) == len(letters))
    return []


def _is_pronounceable(letters: str) -> bool:
    runs = [len(run) for run in _CONSONANTS.findall(letters)]
    return max(runs, default=0) <= _MOST_IN_A_ROW and sum(runs) < _MOST_SHARE * len(letters)


def _best_reading(text: str, trie: Trie, is_english: bool, is_whole: bool) -> list[str]:
    best: list[tuple[float, list[str]]] = [(-math.inf, [])] * (len(text) + 1)
    best[0] = 0.0, []
    for start in range(len(text)):
        evidence, words = best[start]
        for word, surprise in _words_from(text[start:], trie, is_english):
            total = evidence + _FILLER_LETTER * len(word) - surprise
            if total > best[start + len(word)][0]:
                best[start + len(word)] = total, [*words, word]
    evidence, words = max(best)
    if is_whole and best[-1][0] >= max(_EVIDENCE_WHOLE, evidence - _NAME_AT_END):
        return best[-1][1]
    return words if evidence >= _EVIDENCE_PART else []


def _words_from(text: str, trie: Trie, is_english: bool) -> Iterator[tuple[str, float]]:
    """Each word that `text` may start with, and how surprising it would be."""
    if text[0] in ("AI" if is_english else _ONE_LETTER_WORDS):
        yield text[0], _LONE_LETTER
    node = ROOT
    for length, letter in enumerate(text[:24], 1):
        node = trie.follow(letter, node) if node >= 0 else node
        if node >= 0 and length > 1 and (rank := int(trie.rank[node])):
            rarity = min(_RARITY * (rank - 1), _RARITY_MOST) + _UNRANKED * (not is_english)
            yield text[:length], min(_WORD_LETTER * length + 0.5, _WORD_MOST) + rarity
        elif 2 < length <= 12:
            yield text[:length], _NAME_LETTER * length + _NAME
