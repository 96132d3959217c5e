"""Give the line model the lines of a list that are in doubt, and the ink that no line covers."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from ..text.columns import Column, find_columns, is_marker
from ..text.entries import LEGIBLE, SURE, ReadLine
from ..text.page_text import PageText
from ..text.probing import SAME_ROW, find_lines_in, has_strokes, is_blank, widen_line
from ..text.straightening import StraightPage
from ..text.text_line import TextLine
from .choice import ListChoice
from .duplicates import unclear_repeats
from .grid_index import SIGNIFICANT, UNMISTAKABLE, GridIndex
from .lexicon_decoding import SHORTEST_RUN
from .matched_entry import MatchedEntry
from .mending import has_marks_for_letters, is_fragment, is_known_word, longer_words

MAY_BE_LISTED = 0.03  # the probability from which a line is worth a second reading
VERY_SURE = 0.88  # Tesseract's confidence in a word that the grid and the dictionary do not confirm
LOST_LETTER = 0.6  # letter heights of ink beyond the words that were read
AT_EDGE = 0.25  # letter heights from the picture's edge
LONGEST_BULLET = 1.6  # letter heights; shorter ink in a list's row is not worth reading
MOST_MISSED = 3  # lines that are sought beyond each end of a column
_READ_FOR_BULLETS = "oOeDQ"  # by Tesseract

log = logging.getLogger(__name__)


def reread_doubtful_lines(text: PageText, choices: Sequence[ListChoice]) -> PageText:
    """Read each line again that may be on a list and is not plainly right, the likeliest first."""
    if not (page := text.page):
        return text
    doubtful: dict[ReadLine, float] = {}
    for choice in choices:
        listed = choice.matcher.match_all(choice.lines)
        has_bullets = len({one.entry.read for one in listed if one.entry.before}) > 1
        repeats = {one.entry.read for one in unclear_repeats(listed)}
        for read, probability in choice.probabilities.items():
            if probability > MAY_BE_LISTED and (
                read in repeats or not _is_plainly_right(read, choice, page, has_bullets)
            ):
                doubtful[read] = probability
    log.debug("Reading %d doubtful lines again", len(doubtful))
    return text.reread(sorted(doubtful, key=lambda read: -doubtful[read]))


def add_missed_lines(text: PageText, choices: Sequence[ListChoice]) -> PageText:
    """Find and read the ink in a list's rows, and beyond its columns, that is in no line yet."""
    if not (page := text.page):
        return text
    # A line with no legible word may only have been cut out badly, so its ink is sought again.
    listed = [read for choice in choices for read in choice.lines]
    legible = (read for read in text.lines if read.confidence > LEGIBLE)
    explained = {*listed, *(read for read in legible if read.clauses() or is_marker(read, listed))}
    known = [read.line for read in text.lines if read in explained]
    missed = [line for choice in choices for line in _missed_lines(page, choice.lines, known)]
    unread = [ReadLine.of(line, []) for line in missed]
    log.debug("Found %d more lines in and around the lists", len(unread))
    return replace(text, lines=[*text.lines, *unread]).reread(unread)


def runs_out_of_picture(lines: Sequence[ReadLine], page: StraightPage) -> bool:
    """Return whether the picture's top or bottom edge cuts through a line of a list."""
    columns, leading = find_columns(lines)
    for column in columns:
        for last, step in _column_ends(column, leading, column[0].line.height):
            half_line, slot = step / leading * (0.5 + AT_EDGE), _shifted(last, step, last.height)
            if not page.shows(last.middle + half_line):
                return True
            if not page.shows(slot.middle + half_line) and has_strokes(page, slot, last):
                return True
    return False


def _is_plainly_right(
    read: ReadLine, choice: ListChoice, page: StraightPage, has_bullets: bool
) -> bool:
    entries, index, line = choice.matcher.match(read), choice.matcher.index, read.line
    if not entries:
        return False
    if has_bullets and any(_may_start_with_bullet(one, index) for one in entries):
        return False
    if not all(_is_beyond_doubt(one, index) for one in entries):
        return False
    if _may_have_lost_its_end(entries[-1], index):
        return False
    if all(_is_whole_word(one, index) for one in entries):
        return True
    length_read = float(read.edges[-1, 1] - read.edges[0, 0])
    return widen_line(page, line).length < length_read + LOST_LETTER * line.height


def _is_beyond_doubt(matched: MatchedEntry, index: GridIndex) -> bool:
    best = index.best_occurrence(matched.word)
    if not matched.found or len(matched.key) < SHORTEST_RUN or is_fragment(matched.word, index):
        return False
    if best and best.cost:  # it would change a cell, which takes both readers
        return False
    if longer_words(matched.word, index):
        return matched.entry.confidence > VERY_SURE
    # A long match confirms the letters that were read, and a known word that none were lost.
    is_long = matched.expected_chance_matches < UNMISTAKABLE
    is_whole = _is_whole_word(matched, index)
    if is_long and is_whole:
        return True
    return matched.entry.confidence > (SURE if is_long or is_whole else VERY_SURE)


def _is_whole_word(matched: MatchedEntry, index: GridIndex) -> bool:
    """Return whether it is a known word, found by no accident, that the grid does not continue."""
    is_significant = matched.expected_chance_matches < SIGNIFICANT
    return (
        is_significant
        and is_known_word(matched.word, index)
        and not longer_words(matched.word, index)
    )


def _may_have_lost_its_end(matched: MatchedEntry, index: GridIndex) -> bool:
    """Return whether what follows a line's last entry may be letters of it."""
    entry = matched.entry
    has_unclear_letters = entry.read.confidence < SURE and any(map(str.isalpha, entry.after))
    return has_unclear_letters or has_marks_for_letters(matched, index)


def _may_start_with_bullet(matched: MatchedEntry, index: GridIndex) -> bool:
    """Tesseract takes a box or a ring for a letter, and the grid may have that letter by chance."""
    entry = matched.entry
    return (
        entry.text[0] in _READ_FOR_BULLETS
        and not entry.before
        and not is_known_word(matched.word, index)
    )


def _missed_lines(
    page: StraightPage, listed: list[ReadLine], known: list[TextLine]
) -> list[TextLine]:
    if len(listed) < 2:
        return []
    lines = [read.line for read in listed]
    height, longest = median(line.height for line in lines), max(line.length for line in lines)
    known = [*lines, *(line for line in known if line.has_height_like(height))]
    count = len(known)
    columns, leading = find_columns(listed)
    for last, step in (end for column in columns for end in _column_ends(column, leading, height)):
        for distance in range(1, MOST_MISSED + 1):
            slot = _shifted(last, distance * step, height)
            reach = longest - slot.length + height
            wide = slot.between(-reach, slot.length + reach)
            found = [line for line in find_lines_in(page, wide, last, known) if _meets(line, slot)]
            is_gap = any(_meets(line, _shifted(slot, step, height)) for line in lines)
            is_gap &= not any(_meets(line, slot) for line in known)
            known += found or [slot] * (is_gap and not is_blank(page, slot, last))
            if not found:
                break
    left, right = min(line.start.real for line in lines), max(line.end.real for line in lines)
    for line in {round(line.middle.imag / height): line for line in lines}.values():
        level = 1j * line.middle.imag
        row = replace(line, start=left - height + level, end=right + height + level, height=height)
        found = find_lines_in(page, row, line, known)
        known += [other for other in found if other.length > LONGEST_BULLET * height]
    return known[count:]


def _column_ends(
    column: Column, leading: float, height: float
) -> Iterator[tuple[TextLine, complex]]:
    """Yield a column's first and last line, each with the step to the next line outwards."""
    yield column[0].line, -1j * leading * height
    yield column[-1].line, 1j * leading * height


def _shifted(line: TextLine, step: complex, height: float) -> TextLine:
    return replace(line, start=line.start + step, end=line.end + step, height=height)


def _meets(line: TextLine, slot: TextLine) -> bool:
    is_level = abs((line.middle - slot.middle).imag) < SAME_ROW * slot.height
    return is_level and line.start.real < slot.end.real and slot.start.real < line.end.real
