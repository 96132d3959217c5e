"""Checking each line of the page's text against a grid."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from ...solver.letters import fold, tidy
from ...solver.search.dictionary import english_with_names
from ..text.entries import SURE, Entry, ReadLine
from .grid_index import LONGEST_WORD, TELLING, Speller
from .lexicon_decoding import PER_LETTER, likeliest_runs
from .matched_entry import Candidate

LONGEST_PHRASE = 4  # words
MOSTLY = 0.55  # of a line's letters, that the grid must hold for the line to be several entries
SURE_ALONE = 0.97  # the line model's confidence, which runs high
# Log odds against the line model's free reading.
RESPELT = 9.0  # up to which the grid's spelling is taken
RESPELT_AGAINST_BOTH = 3.0  # the same, where Tesseract clearly read what the model did
LOOKALIKE = 1.5  # up to which the two spellings look the same in print
CLOSE_RIVAL = 1.0  # a lead over the next run that leaves the choice in doubt

VERY_TELLING = TELLING / 10  # luck below which Tesseract's unclear reading counts
LEAST_PROOF = 0.01  # log odds of a word that any grid would hold


class Proofreader:
    def __init__(self, speller: Speller) -> None:
        self.speller = speller
        self._checked: dict[ReadLine, list[Candidate]] = {}

    def check(self, read: ReadLine) -> list[Candidate]:
        """The line's entries, by whichever of its readings the grid bears out better."""
        if read not in self._checked:
            own, first = self._entries_of(read), self.check(read.first) if read.first else []
            found = [c for c in first if c.luck < (1 if c.clear else VERY_TELLING)]
            beyond_doubt = all(c.found and c.entry.confidence > SURE_ALONE for c in own)
            stands = (beyond_doubt and len(own) >= len(found)) or explained(own) >= explained(found)
            self._checked[read] = own if stands else first
        return self._checked[read]

    def check_all(self, lines: Iterable[ReadLine]) -> list[Candidate]:
        return [candidate for read in lines for candidate in self.check(read)]

    def knows(self, word: str) -> bool:
        return self.speller.puzzle.lang == "en" and english_with_names().rank_of(fold(word)) > 0

    def longer_words(self, word: str, before: int = 3, after: int = 3) -> list[str]:
        """The dictionary's words that the grid makes of it with so many letters more."""
        return sorted(filter(self.knows, self.speller.extensions(word, before, after)), key=len)

    def _entries_of(self, read: ReadLine) -> list[Candidate]:
        sides = read.sides(self.speller.digits)
        if [len(side) for side in sides] == [1, 1]:
            whole = self._as_read(sides[0][0].followed_by(sides[1][0]))
            if whole.found:
                return [whole]
        checked = [[c for entry in side for c in self._parted(entry)] for side in sides]
        if not checked:
            return []
        # A word and its gloss, a clue and its answer, or a label and its list.
        return max(checked, key=lambda side: (explained(side), not side[-1].entry.is_label))

    def _parted(self, entry: Entry) -> list[Candidate]:
        """As one entry; or as several, where the grid shows that spaces alone part them."""
        whole = self._as_read(entry)
        if len(entry.words) == 1 or whole.found:
            return [self._respelled(whole)]
        if (whole := self._respelled(whole)).found and all(map(_is_mark, entry.words[1:])):
            return [whole]
        parts: list[Candidate] = []
        rest = entry
        while rest.words:
            starts = (self._as_read(rest.part(0, n)) for n in range(LONGEST_PHRASE, 0, -1))
            part = next((c for c in starts if c.found and len(c.key) > 2), None)
            part = part or self._respelled(self._as_read(rest.part(0, 1)))
            is_short_word = bool(parts) and part.clear and part.word == part.entry.text
            parts += [part] * (is_short_word or not _is_mark(part.entry.text))
            rest = rest.part(len(part.entry.words))
        held = [part for part in parts if part.found and not _is_mark(part.key)]
        if whole.found and explained([whole]) > explained(held):
            return [whole]
        if any(self.speller.spaced_out(a.word, b.word) for a, b in pairwise(held)):
            return [whole]
        mostly = sum(len(part.key) for part in held) >= MOSTLY * len(fold(entry.text))
        return parts if mostly and (len(held) > 1 or all(c.found for c in parts)) else [whole]

    def _as_read(self, entry: Entry) -> Candidate:
        word = tidy(entry.text, self.speller.alphabet)
        if "Þ" in self.speller.alphabet and not self.speller.has(word):  # both readers see a P
            word = next(filter(self.speller.has, [word.replace("P", "Þ", 1)]), word)
        return Candidate(entry, word, self.speller.luck_of(word))

    def _respelled(self, candidate: Candidate) -> Candidate:
        """As the grid has it, unless the print plainly says otherwise."""
        entry, odds = candidate.entry, candidate.entry.read.odds
        agreed = _agreed(entry)
        sure = entry.confidence > SURE_ALONE
        as_printed = replace(candidate, doubtful=not (candidate.found or agreed or sure))
        logs = entry.logs
        if odds is None or logs is None or not 1 < len(candidate.key) < LONGEST_WORD:
            return as_printed
        if candidate.found and (sure or agreed or self.speller.rule != "line"):
            return as_printed
        gaps = likeliest_runs(logs, odds.letters, self.speller)
        gaps |= {candidate.key: 0.0} if candidate.found else {}
        ranked = sorted((gap - PER_LETTER * len(run), run) for run, gap in gaps.items())
        if not ranked:
            return as_printed
        (cost, run), rival = ranked[0], ranked[1][0] if len(ranked) > 1 else math.inf
        contested = rival - cost < CLOSE_RIVAL
        if run == candidate.key:
            return replace(candidate, doubtful=contested)
        if gaps[run] > (RESPELT_AGAINST_BOTH if agreed else RESPELT):
            return as_printed
        luck = self.speller.chance_of(len(run)) * math.exp(gaps[run])
        doubtful = contested or luck > 1 or (agreed and len(run) < len(candidate.key))
        misprint = agreed and entry.read.first is not None and gaps[run] > LOOKALIKE
        return Candidate(entry, _spaced_like(candidate.word, run), luck, doubtful, misprint)


def explained(candidates: list[Candidate]) -> float:
    """The log odds against chance of what the grid holds of them."""
    return sum(max(-math.log(c.luck), LEAST_PROOF) for c in candidates if c.found)


def is_held(line: list[Candidate]) -> bool:
    """A sentence's commas cut it into entries too, and the grid may hold one, such as UP."""
    held = sum(
        len(c.key) for c in line if c.found and (len(c.key) > 2 or (c.clear and len(line) == 1))
    )
    return held > 0 and 4 * held >= sum(len(c.key) for c in line)


def _is_mark(word: str) -> bool:
    """A letter or two on their own are how a bullet or a tick box is read."""
    return len(word) < 3


def _agreed(entry: Entry) -> bool:
    """Whether it was clearly read, and the same by each reader that knows its script."""
    first, odds = entry.read.first, entry.read.odds
    if not (first and odds):
        return entry.confidence > SURE
    if set(fold(first.lettered)).isdisjoint(odds.letters):
        return entry.confidence > SURE_ALONE
    alike = fold(entry.text) in fold(first.lettered)
    return alike and first.confidence > SURE


def _spaced_like(read: str, letters: str) -> str:
    """The letters, with those spaces of the reading that part two words."""
    words = [fold(word) for word in read.split()]
    if any(map(_is_mark, words)):
        return letters
    blocks = SequenceMatcher(None, "".join(words), letters).get_matching_blocks()
    ends = list(accumulate(map(len, words[:-1])))
    cuts = [b.b + end - b.a for end in ends for b in blocks if b.a < end <= b.a + b.size]
    return " ".join(letters[a:b] for a, b in pairwise([0, *cuts, len(letters)])).strip()
