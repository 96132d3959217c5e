"""Telling a heading, a footer or an ornament from the entries of the column that it stands in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from statistics import median

import numpy as np

from ...solver.letters import fold
from ...solver.records import record
from ..text.columns import ALIGNED, Column, marks_of
from ..text.entries import SURE, Entry, ReadLine
from ..text.probing import SHORTEST
from .matched_entry import Candidate
from .matching import Proofreader

# Ratios to the list's own.
LARGER = 1.25
BOLDER = 1.3
FURTHER = 1.2  # from the next line
ODD_CASE = 0.15  # of the list's entries

TALLEST = 0.9  # quantile of the list's heights
CAPITALS = 0.6  # of an entry's letters, from which it is in upper case
# Only for a heading that is set exactly like an entry, where nothing else can tell.
_WORDS = """word words wordlist wordbank find palabras paraules palavras mots parole wörter woorden
    ord orden orð sanat sõnad slova słowa wyrazy riječi reči besede szavak cuvinte žodžiai vārdi
    kata kelimeler λέξεις слова думи речи"""
_HEADINGS = frozenset(map(fold, _WORDS.split()))


def names_a_list(entry: Entry) -> bool:
    return entry.is_label or not _HEADINGS.isdisjoint(map(fold, entry.words))


def is_set_apart(entry: Entry, listed: Sequence[Entry]) -> bool:
    """Whether it differs from the list's entries in length, case, size or weight."""
    if not listed:
        return False
    line, lines = entry.read.line, [other.read.line for other in listed]
    heights = [other.height for other in lines]
    return bool(
        len(entry.words) > 1 + max(2, *(len(other.words) for other in listed))
        or np.mean([not _cases(other).isdisjoint(_cases(entry)) for other in listed]) < ODD_CASE
        or not min(heights) / LARGER < line.height < LARGER * np.quantile(heights, TALLEST)
        or line.stroke > BOLDER * median(other.stroke for other in lines) > 0
    )


@record
class Setting:
    """How a list is set, as its proven entries show."""

    reader: Proofreader
    cores: Sequence[Column]  # of its columns: each from its first proven line to its last
    step: float  # letter heights from line to line

    @cached_property
    def entries(self) -> list[Entry]:
        lines = (read for core in self.cores for read in core)
        return [c.entry for read in lines for c in self.reader.check(read) if c.found]

    @cached_property
    def height(self) -> float:
        return median(entry.read.line.height for entry in self.entries)

    def trimmed(self, column: Column, core: Column) -> Column:
        """The core, with the lines at its ends that are set like it, and without subheadings."""
        first, last = column.index(core[0]), column.index(core[-1])
        while first > 0 and self._continues(column[first - 1], column[first], core):
            first -= 1
        while last + 1 < len(column) and self._continues(column[last + 1], column[last], core):
            last += 1
        return [read for read in column[first : last + 1] if not self.stands_out(read)]

    def _is_a_slip(self, line: list[Candidate]) -> bool:
        """Misread or misprinted, it is an entry however it is set."""
        return len(line) == 1 and self.reader.speller.nearly_has(line[0].word)

    def stands_out(self, read: ReadLine) -> bool:
        own = self.reader.check(read)
        if read.confidence < SURE or any(c.found for c in own) or self._is_a_slip(own):
            return False
        return all(c.entry.is_label or is_set_apart(c.entry, self.entries) for c in own)

    def _continues(self, read: ReadLine, inner: ReadLine, core: Column) -> bool:
        own = self.reader.check(read)
        if self._is_a_slip(own):
            return True
        pitch = self.step * self.height
        drop = (inner.line.middle - read.line.middle).imag
        if self.stands_out(read) or abs(drop) > FURTHER * pitch:
            return False
        tops = [own[0].line.middle.imag for own in self.cores]
        above_all = (
            len(tops) > 1 and max(tops) - min(tops) < pitch / 2 < min(tops) - read.line.middle.imag
        )
        if drop > 0 and (above_all or any(names_a_list(c.entry) for c in own)):
            return False
        longest = max(entry.read.line.length for entry in self.entries)
        fits = SHORTEST * self.height < read.line.length < LARGER * longest
        return self._keeps_margin(read, inner, core) and (fits or read.confidence > SURE)

    def _keeps_margin(self, read: ReadLine, inner: ReadLine, core: Column) -> bool:
        """Whether it is aligned with its neighbour in one of the ways that the column is."""
        slack = ALIGNED * self.height
        steps = np.abs(np.diff([np.real(marks_of(line)) for line in core], axis=0))
        ways = np.median(steps, axis=0) < slack / 2 if len(steps) else True
        ways = ways if np.any(ways) else True
        return bool((ways & (np.abs(np.real(marks_of(read) - marks_of(inner))) < slack)).any())


def _cases(entry: Entry) -> set[str]:
    letters = [letter for letter in entry.text if letter.isalpha()]
    if sum(map(str.isupper, letters)) > CAPITALS * len(letters):
        return {"upper"}
    first = entry.text[0]
    return {"title", "lower"} if first == "l" else {"title" if first.isupper() else "lower"}  # or I
