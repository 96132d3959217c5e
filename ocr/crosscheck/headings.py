"""Telling a heading or a footer from the entries of the column that it stands in."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from ...solver.letters import fold
from ..text.entries import Entry
from .proofreading import LONGEST_PHRASE

# Ratios to the list's own.
LARGER = 1.25
BOLDER = 1.3
FURTHER = 1.2  # from the next line
# Only for a heading that is set exactly like an entry, where nothing else can tell.
_WORDS = """word words wordlist wordbank find palabras paraules palavras mots parole wörter woorden
    ord orden orð sanat sõnad slova słowa wyrazy riječi reči besede szavak cuvinte žodžiai vārdi
    kata kelimeler λέξεις слова думи речи"""
_HEADINGS = frozenset(map(fold, _WORDS.split()))


def names_a_list(entry: Entry) -> bool:
    return entry.is_label or not _HEADINGS.isdisjoint(map(fold, entry.words))


def is_set_apart(entry: Entry, listed: Sequence[Entry]) -> bool:
    """Whether it differs from the list's entries in length, case, size, weight or marker."""
    if not listed:
        return False
    if len(entry.words) > max(LONGEST_PHRASE, *(len(other.words) for other in listed)):
        return True
    if all(_cases(other).isdisjoint(_cases(entry)) for other in listed):
        return True
    line, lines = entry.read.line, [other.read.line for other in listed]
    heights = sorted(other.height for other in lines)
    if not heights[0] / LARGER < line.height < LARGER * heights[len(heights) * 3 // 4]:
        return True
    if line.stroke > BOLDER * median(other.stroke for other in lines):
        return True
    return len(listed) > 2 and _is_numbered(entry) < all(map(_is_numbered, listed))


def _cases(entry: Entry) -> set[str]:
    letters = [letter for letter in entry.text if letter.isalpha()]
    if sum(map(str.isupper, letters)) > 0.6 * len(letters):
        return {"upper"}
    first = entry.text[0]
    return {"title", "lower"} if first == "l" else {"title" if first.isupper() else "lower"}  # or I


def _is_numbered(entry: Entry) -> bool:
    return any(map(str.isdigit, entry.before))
