"""Read the list in a picture that has no grid to check it against."""

from __future__ import annotations

from ...solver.formats.word_list import as_words
from ...solver.model.concerns import concern
from ..text.columns import in_reading_order
from ..text.entries import LEGIBLE, SURE, ReadLine
from ..text.page_text import PageText
from .choice import list_probabilities
from .duplicates import suppress_duplicate_lines
from .features import GridView
from .matched_entry import MatchedEntry
from .printed_list import CLOSE_CALL, quoted, unread_lines_concern


def lone_list(text: PageText) -> tuple[str, ...]:
    """Return the list's entries, column by column, with a concern if some lines are illegible."""
    text = text.reread(
        read for read in text.lines if read.confidences.min(initial=1) < SURE or not read.text
    )
    lines = suppress_duplicate_lines(dict.fromkeys(text.lines, ()))
    characters = "".join(read.text for read in lines)
    digits = sum(map(str.isdigit, characters)) > sum(map(str.isalpha, characters))
    entries = {read: entries_without_grid(read, digits) for read in lines}
    (probabilities,) = list_probabilities(
        lines, [GridView(list(entries.values()), None, None)], text.language
    )
    probability_of = dict(zip(lines, probabilities.tolist(), strict=True))
    # The user has said that this picture is a list, so a close call counts as an entry.
    chosen = [read for read in lines if probability_of[read] > CLOSE_CALL]
    legible = [read for read in chosen if entries[read] and read.confidence > LEGIBLE]
    ordered = in_reading_order(legible, sum(len(entries[read]) for read in legible))
    listed = [one for read in ordered for one in entries[read]]
    words = as_words(one.word for one in listed)
    if unread := [read for read in chosen if read not in legible and probability_of[read] > 0.5]:
        words.concerns += (unread_lines_concern(unread, listed),)
    if unlikely := [one.word for one in listed if probability_of[one.entry.read] < 0.5]:
        reason = f"{quoted(unlikely)} may not belong to it"
        words.concerns += (concern("doubtful-list", reason=reason),)
    return words


def entries_without_grid(read: ReadLine, digits: bool) -> list[MatchedEntry]:
    """Return a line's entries, without labels such as "Pets:" and notes in brackets."""
    return [
        MatchedEntry(entry, entry.text)
        for clause in read.clauses(digits)
        for entry in clause
        if len(entry.text) > 1 and not (entry.is_label or entry.before.rstrip().endswith("("))
    ]
