"""The list of a picture that has no grid to check it against."""

from __future__ import annotations

from ..text.columns import RUNNING, columns_of, in_reading_order
from ..text.entries import LEGIBLE, Entry, ReadLine
from ..text.reading import PageText
from .headings import is_set_apart, names_a_list
from .second_cuts import without_second_cuts

LONGEST_ENTRY = 6  # words
SHORT_WORD = 3  # letters; a speck or a bullet reads as one, so it must be read beyond doubt
BEYOND_DOUBT = 0.9


def whole_list(text: PageText) -> list[str]:
    """All that is legible, column by column, but the title, headings and sentences."""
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
    return [entry.text for read in ordered for entry in entries[read]]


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
