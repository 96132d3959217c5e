"""Words that the list and the grid misspell in the same way, such as RYTHM."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..languages import Language, language
from ..letters import fold
from ..model.solution import Finding, Solution
from ..search.dictionary import NAME_RANK, english_with_names, language_trie
from ..search.from_dictionary import dictionary_language
from ..search.planted.frequencies import WordKind, look_up

_SHORTEST = 5  # letters; most shorter strings are one slip from some word
_LONG = 8  # letters, from which a word is hardly ever one letter from another by chance
# Frequencies on the Zipf scale, where one step is a factor of ten.
_COMMON = 3.0  # the least for the word that was meant, and for a name to be taken as right
_COMMON_IF_SHORTEST = 3.5
_LEAD = 1.25  # how much commoner a word is than its misspelling, which the tables may know too
_MOST_UNKNOWN = 0.25  # share of a list; with more, its words are made up or of another language

_VOWELS = "AEIOUYΑΕΗΙΟΥΩАЕИОУЫЭЯ"
_SILENT = "EH"
_SOUND_ALIKE = (_VOWELS, "CKQ", "CSZ", "GJ", "MN", "BV")


def misspelt_words(solution: Solution) -> Iterator[Finding]:
    own = dictionary_language(solution.puzzle)
    if own is None:
        return
    parts = [(word, fold(part)) for word in solution.words for part in re.split("[ -]", word)]
    unknown = [(word, part) for word, part in parts if not _is_known(part, own)]
    odd = [part for _, part in unknown if not _is_compound(part, own)]
    if len(odd) > max(2, _MOST_UNKNOWN * len(parts)):
        return
    if 2 * (len(odd) + sum(_is_name(part, own) for _, part in parts)) > len(parts):
        # Names have many right spellings, so only a lone one that nobody uses is suspect.
        unknown = [(w, part) for w, part in unknown if [part] == odd and not look_up(part, own)]
    for word, part in unknown:
        meant, places = _likely_meant(part, own), solution.matches_of(word)[:1]
        if meant and places and not _is_in_full_dictionary(part, own):
            sentence = f"The list and the grid have {word}. Check whether {meant} was meant."
            yield Finding("misspelt", word, places[0].cells, sentence, True, places=tuple(places))


def _is_name(word: str, own: Language) -> bool:
    entry = look_up(word, own)
    if entry and entry.kind == WordKind.OTHER:
        return entry.zipf >= _COMMON
    return english_with_names().rank_of(word) == NAME_RANK


def _is_known(word: str, own: Language) -> bool:
    """Puzzles in any language borrow English words and names."""
    if len(word) < 3 or not word.isalpha() or english_with_names().rank_of(word):
        return True
    entries = filter(None, (look_up(word, own), look_up(word, language("en"))))
    return any(entry.kind != WordKind.OTHER or entry.zipf >= _COMMON for entry in entries)


def _is_in_full_dictionary(word: str, own: Language) -> bool:
    """Other languages' tables lack rare words, but their dictionaries are slow to build."""
    return own.code != "en" and language_trie(own, bare=True).rank_of(word) > 0


def _is_compound(word: str, own: Language) -> bool:
    """Return whether it is two words run together, as lists often print BROWNBEAR."""
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    return any(_is_known(first, own) and _is_known(second, own) for first, second in halves)


def _likely_meant(word: str, own: Language) -> str | None:
    """Return the commonest word that is one slip away, if it is common enough."""
    if len(word) < _SHORTEST:
        return None
    entry = look_up(word, own)
    common = _COMMON if len(word) > _SHORTEST else _COMMON_IF_SHORTEST
    least = max(common, entry.zipf + _LEAD if entry else 0)
    candidates = {
        variant: known.zipf
        for variant in _slips(word, fold(own.alphabet))
        if (known := look_up(variant, own)) and known.zipf >= least and _is_known(variant, own)
    }
    return max(candidates, key=candidates.__getitem__, default=None)


def _slips(word: str, alphabet: str) -> Iterator[str]:
    """Yield the spellings from which one common mistake leads to this word.

    The first letter is seldom wrong, and an ending is more often another form than a mistake.
    """
    for i in range(1, len(word)):
        head, letter, tail = word[:i], word[i], word[i + 1 :]
        is_long = len(word) >= _LONG and bool(tail)
        alike = "".join(group for group in _SOUND_ALIKE if letter in group)
        if tail:
            yield from (head + other + tail for other in (alphabet if is_long else alike))
        yield from (head + lost + letter + tail for lost in alphabet)
        yield head + tail[:1] + letter + tail[1:]
        if is_long or letter == head[-1] or letter in _SILENT:
            yield head + tail
    yield from (word + word[-1], word + "E")
