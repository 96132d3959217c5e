"""The list of a picture that has no grid to check it against."""

from __future__ import annotations

from ..text.columns import RUNNING, columns_of, in_reading_order
from ..text.detection import UNLIKE, TextLine
from ..text.entries import LEGIBLE, Entry, ReadLine
from ..text.page_text import PageText
from .duplicates import without_second_cuts
from .headings import is_set_apart, names_a_list

LONGEST_ENTRY = 6  # words
SHORT_WORD = 3  # letters; a speck or a bullet reads as one, so it must be read beyond doubt
BEYOND_DOUBT = 0.9


def whole_list(text: PageText) -> tuple[list[str], int]:
    """All that is legible, column by column, but the title, headings and sentences.

    Also how many lines inside its columns could not be read.
    """
    lines = without_second_cuts(dict.fromkeys(text.portable().lines, 0.0))
    digits = sum(sum(map(str.isdigit, r.text)) - sum(map(str.isalpha, r.text)) for r in lines) > 0
    entries = {read: own for read in lines if (own := _entries(read, digits))}
    columns, _ = columns_of(list(entries), [True] * len(entries))
    body = [entry for column in columns for read in column[1:] for entry in entries[read]]

    def is_heading(entry: Entry) -> bool:
        return names_a_list(entry) or (len(body) > 1 and is_set_apart(entry, body))

    columns = [column[all(map(is_heading, entries[column[0]])) :] for column in columns]
    running = sum(map(len, entries.values())) > RUNNING * len(entries)
    ordered = in_reading_order([column for column in columns if column], running)
    illegible = [read for read in lines if read not in entries and read.confidence <= LEGIBLE]
    unread = sum(_is_between(read.line, [other.line for other in ordered]) for read in illegible)
    return [entry.text for read in ordered for entry in entries[read]], unread


def _is_between(line: TextLine, listed: list[TextLine]) -> bool:
    """Whether lines of its size stand over it and under it, and none on it."""
    rises = [
        (line.middle - other.middle).imag
        for other in listed
        if other.start.real < line.middle.real < other.end.real
        and 1 / UNLIKE < line.height / other.height < UNLIKE
    ]
    return bool(rises) and min(rises) < 0 < max(rises) and min(map(abs, rises)) > line.height


def _entries(read: ReadLine, digits: bool) -> list[Entry]:
    sides = read.sides(digits)
    return [
        entry
        for side in sides
        for entry in side
        if not (entry.is_label or entry.before.rstrip().endswith("("))
        and len(entry.words) <= LONGEST_ENTRY
        and len(entry.text) > 1
        and read.confidence > (LEGIBLE if len(entry.text) > SHORT_WORD else BEYOND_DOUBT)
    ]
