"""Making a list's entries whole: phrases in two pieces, and words that lack an end."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

from ..text.entries import Entry
from ..text.probing import LETTER_GAP
from .grid_index import Speller
from .matched_entry import Candidate
from .matching import Proofreader

# Letter heights.
WIDEST_SPACE = 3.0
NEXT_LINE = 2.6
MOST_LOST = 5  # letters, at the picture's edge
NO_ACCIDENT = 4  # letters more, which hardly make a word of another by luck
SHORTEST_STEM = 5  # letters; a shorter name runs on into some word by luck


def joined(listed: list[Candidate], speller: Speller) -> list[Candidate]:
    """Mend each phrase that a wide space or the end of a line broke in two."""
    mended = {candidate: candidate for candidate in listed}
    in_order = _in_alphabetical_order(listed)
    for first, second in permutations([c for c in listed if c.found], 2):
        whole = mended.get(first) is first and mended.get(second) is second
        if not whole or second in in_order or not (word := _together(first, second, speller)):
            continue
        mended[first] = Candidate(first.entry, word, speller.luck_of(word), onto=second.entry)
        del mended[second]
    return list(mended.values())


def _in_alphabetical_order(listed: list[Candidate]) -> list[Candidate]:
    """Those in their place in a sorted list are entries, even if the grid runs two together."""
    threes = zip(listed, listed[1:], listed[2:], strict=False)
    placed = [own for before, own, after in threes if before.key < own.key < after.key]
    return placed if 2 * len(placed) > len(listed) else []


def _together(first: Candidate, second: Candidate, speller: Speller) -> str | None:
    if not (_runs_on(first.entry, second.entry) and first.key + second.key in speller.text):
        return None
    gap = (second.entry.start - first.entry.end) / first.entry.read.line.height
    return first.word + " " * (abs(gap) > LETTER_GAP) + second.word


def _runs_on(first: Entry, second: Entry) -> bool:
    if first.after.strip() or second.before.strip():
        return False
    height = first.read.line.height
    gap = (second.start - first.end) / height
    if abs(gap.imag) < 0.5:
        return first.start.real < second.start.real and gap.real < WIDEST_SPACE
    below = (
        second.read.line.start.real < first.end.real
        and first.read.line.start.real < second.read.line.end.real
    )
    return below and 1 < gap.imag < NEXT_LINE


def completed(candidate: Candidate, reader: Proofreader, clipped: tuple[bool, bool]) -> Candidate:
    """`clipped`: whether the picture's edge touches its start, and its end."""
    word = candidate.word
    if not candidate.found:
        return replace(candidate, doubtful=candidate.doubtful or any(clipped))
    if not any(clipped):
        return replace(candidate, doubtful=candidate.doubtful or is_fragment(candidate, reader))
    reach = MOST_LOST * clipped[0], MOST_LOST * clipped[1]
    words = reader.longer_words(word, *reach)
    if reader.knows(word):
        return replace(candidate, doubtful=bool(words))
    if not words:
        return replace(candidate, doubtful=bool(reader.speller.extensions(word, *reach)))
    return replace(candidate, word=words[-1], doubtful=len(words) > 1)


def is_fragment(candidate: Candidate, reader: Proofreader) -> bool:
    """Whether it is no word, and the grid goes on to make it one."""
    if reader.knows(candidate.word):
        return False
    if len(candidate.key) >= SHORTEST_STEM and reader.longer_words(candidate.word):
        return True
    wholes = reader.longer_words(candidate.word, MOST_LOST, MOST_LOST)
    return any(len(whole) - len(candidate.key) >= NO_ACCIDENT for whole in wholes)
