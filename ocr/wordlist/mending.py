"""Make a list's entries whole: join phrases that are in two pieces, and complete clipped words."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

from ...solver.languages import language
from ...solver.letters import fold
from ...solver.search.dictionary import english_with_names
from ...solver.search.planted.frequencies import look_up
from ..text.columns import ends_in_line_with, lines_above_and_below
from ..text.entries import Entry
from ..text.probing import LETTER_GAP
from ..text.title import WIDEST_SPACE
from .grid_index import GridIndex
from .matched_entry import MatchedEntry

NEXT_LINE = 2.6  # letter heights, at most, from a line to the one that continues it
MOST_LOST = 5  # letters that the picture's edge may have cut from a word
LONG_ENDING = 4  # so many more letters hardly make one word of another by chance
SHORTEST_STEM = 5  # letters; a shorter name runs on into some word by chance

Ends = tuple[bool, bool]  # one flag for an entry's start, and one for its end


def is_known_word(word: str, index: GridIndex) -> bool:
    if index.puzzle.lang == "en":
        return english_with_names().rank_of(fold(word)) > 0
    return look_up(word, language(index.puzzle.lang)) is not None


def longer_words(word: str, index: GridIndex, before: int = 3, after: int = 3) -> list[str]:
    """Return the known words that the grid makes of a word with up to so many more letters."""
    runs = index.extensions(word, before, after)
    return sorted((run for run in runs if is_known_word(run, index)), key=len)


def is_fragment(word: str, index: GridIndex, open_ends: Ends = (True, True)) -> bool:
    """Return whether this is no word, and the grid goes on at its open ends to make it one."""
    if is_known_word(word, index):
        return False
    length, reach = len(fold(word)), (MOST_LOST * is_open for is_open in open_ends)
    added = [len(whole) - length for whole in longer_words(word, index, *reach)]
    return any(count >= LONG_ENDING or length >= SHORTEST_STEM for count in added)


def has_marks_for_letters(matched: MatchedEntry, index: GridIndex) -> bool:
    """Return whether marks follow an entry where the grid has more of a word, as in "Capita!"."""
    return bool(matched.entry.after.strip(" ,;") and longer_words(matched.word, index, before=0))


def doubt_fragments(listed: list[MatchedEntry], index: GridIndex) -> list[MatchedEntry]:
    """Doubt each entry that may have lost letters, by the grid and by the layout of the list.

    ELLER is no piece of SELLER if it starts where the other words of its column do. ILK is a word,
    but it may be a piece of MILK if it does not.
    """
    suspects = [one for one in listed if one.found and is_fragment(one.word, index)]
    lines = list(dict.fromkeys(one.entry.read for one in listed))
    suspect_lines = {one.entry.read for one in suspects}

    def may_be_fragment(matched: MatchedEntry) -> bool:
        read, word = matched.entry.read, matched.word
        if read.is_exact:
            return False
        if has_marks_for_letters(matched, index) and not is_known_word(word, index):
            return True
        if not (matched in suspects or longer_words(word, index, after=0)):
            return False
        column = lines_above_and_below(read, lines)
        others = [other for other in column if other not in suspect_lines]
        is_whole_line = len(fold(read.text)) <= len(matched.key)
        in_line = ends_in_line_with(read, others)
        if not (in_line and is_whole_line and 2 * len(others) > len(column)):
            return matched in suspects
        starts_in_line, ends_in_line = in_line
        if matched in suspects:
            return is_fragment(word, index, (not starts_in_line, not ends_in_line))
        return not (starts_in_line or ends_in_line)

    return [replace(one, doubtful=one.doubtful or may_be_fragment(one)) for one in listed]


def complete_entry(matched: MatchedEntry, index: GridIndex, clipped: Ends) -> MatchedEntry:
    """Complete an entry from the grid, or doubt it, if the picture's edge touches it."""
    word = matched.word
    if not any(clipped):
        return matched
    if not matched.found:
        return replace(matched, doubtful=True)
    reach = MOST_LOST * clipped[0], MOST_LOST * clipped[1]
    words = longer_words(word, index, *reach)
    if is_known_word(word, index):
        return replace(matched, doubtful=bool(words))
    if not words:
        return replace(matched, doubtful=bool(index.extensions(word, *reach)))
    return replace(matched, word=words[-1], doubtful=len(words) > 1)


def join_phrases(listed: list[MatchedEntry], index: GridIndex) -> list[MatchedEntry]:
    """Join each phrase that a wide space or the end of a line broke in two."""
    mended = {one: one for one in listed}
    in_order = _in_alphabetical_order(listed)
    for first, second in permutations([one for one in listed if one.found], 2):
        are_unjoined = mended.get(first) is first and mended.get(second) is second
        if not are_unjoined or second in in_order or not _continues(first.entry, second.entry):
            continue
        if first.key + second.key in index.text:
            gap = abs(second.entry.start - first.entry.end) / first.entry.read.line.height
            word = first.word + " " * (gap > LETTER_GAP) + second.word
            chance = index.expected_chance_matches(word)
            mended[first] = MatchedEntry(first.entry, word, chance, continuation=second.entry)
            del mended[second]
    return list(mended.values())


def _in_alphabetical_order(listed: list[MatchedEntry]) -> list[MatchedEntry]:
    """Return the entries that a sorted list has in their place. They are no halves of phrases."""
    threes = zip(listed, listed[1:], listed[2:], strict=False)
    in_place = [own for before, own, after in threes if before.key < own.key < after.key]
    return in_place if 2 * len(in_place) > len(listed) else []


def _continues(first: Entry, second: Entry) -> bool:
    """Return whether the second stands just after the first, in its row or on the next line."""
    if first.after.strip() or second.before.strip():
        return False
    gap = (second.start - first.end) / first.read.line.height
    if abs(gap.imag) < 0.5:
        return first.start.real < second.start.real and gap.real < WIDEST_SPACE
    is_below = second.read.line.start.real < first.end.real
    is_below &= first.read.line.start.real < second.read.line.end.real
    return is_below and 1 < gap.imag < NEXT_LINE
