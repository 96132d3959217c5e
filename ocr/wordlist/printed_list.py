"""Turn the lines that were chosen for a grid into its word list, with what may be wrong with it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...solver.letters import fold, spelling
from ...solver.model.concerns import Concern, concern
from ...solver.model.frames import Point
from ...solver.model.puzzle import SMALL_BOARD, PrintedEntry, Puzzle, Repair
from ...solver.wording import counted
from ..text.columns import in_reading_order, is_marker, lines_above_and_below
from ..text.entries import LEGIBLE, ReadLine
from ..text.page_text import PageText
from ..text.straightening import StraightPage
from .choice import ListChoice
from .duplicates import suppress_duplicate_entries, unclear_repeats
from .grid_index import LONGEST_WORD, SIGNIFICANT, GridIndex
from .lexicon_decoding import SHORTEST_RUN
from .matched_entry import MatchedEntry
from .mending import complete_entry, doubt_fragments, is_known_word, join_phrases
from .second_look import AT_EDGE, runs_out_of_picture

CLOSE_CALL = 0.15  # a line is in doubt if its probability is further than this from both 0 and 1
MOST_QUOTED = 3  # words in one concern
FEWEST_LINES = 3  # of a list whose shape says anything


@dataclass(frozen=True, eq=False)
class PrintedList:
    entries: list[MatchedEntry]  # in reading order; a word that is printed twice is here twice
    concerns: tuple[Concern, ...]


def make_printed_list(choice: ListChoice, text: PageText) -> PrintedList:
    matcher, index, page, lines = choice.matcher, choice.matcher.index, text.page, choice.lines
    by_line = {read: _usable_entries(read, choice) for read in lines}
    ordered = in_reading_order(lines, sum(map(len, by_line.values())))
    entries = suppress_duplicate_entries([one for read in ordered for one in by_line[read]])
    entries = join_phrases(entries, index)

    clipped = {one: _clipped_ends(one, page) for one in entries}
    completed = {one: complete_entry(one, index, clipped[one]) for one in entries}
    is_cut_off = _edge_cuts_words({o: completed[o] for o in entries if any(clipped[o])}, index)
    is_cut_off |= bool(page and len(entries) >= FEWEST_LINES and runs_out_of_picture(lines, page))
    entries = doubt_fragments(list(completed.values()), index)
    entries = [replace(one, word=index.with_grids_accents(one.word)) for one in entries]

    close_calls = [
        read for read, p in choice.probabilities.items() if CLOSE_CALL < p < 1 - CLOSE_CALL
    ]
    barely_in = set(matcher.match_all(read for read in close_calls if read in lines))
    doubted = {one.entry for one in barely_in if not one.is_clear_match}
    doubted |= {one.entry for one in unclear_repeats(entries)}
    entries = [replace(one, doubtful=one.doubtful or one.entry in doubted) for one in entries]
    if not _is_a_list(entries, index):
        return PrintedList([], ())
    barely_out = [
        one.word
        for read in choice.probabilities
        if read not in lines and (read in close_calls or _is_a_match_inside_list(read, choice))
        for one in _usable_entries(read, choice)
    ]

    concerns = [concern("list-cut-off")] * is_cut_off
    empty_lines = [read for read in lines if not by_line[read]]
    if entries and (unread := [read for read in empty_lines if _may_hide_an_entry(read, choice)]):
        concerns.append(unread_lines_concern(unread, entries))
    if barely_out:
        concerns.append(concern("doubtful-list", reason=f"{quoted(barely_out)} may belong to it"))
    return PrintedList(entries, tuple(concerns))


def with_printed_list(puzzle: Puzzle, printed: PrintedList, text: PageText) -> Puzzle:
    """Return the puzzle with the list's words, their places on the page, and its doubts."""
    first_spellings = {spelling(one.word): one.word for one in reversed(printed.entries)}
    words = {one: first_spellings[spelling(one.word)] for one in printed.entries}
    repairs = dict.fromkeys(_as_repair(one) for one in printed.entries if _was_changed(one))
    return replace(
        puzzle,
        words=tuple(dict.fromkeys(words.values())),
        uncertain_words=tuple(dict.fromkeys(word for one, word in words.items() if one.doubtful)),
        entries=tuple(PrintedEntry(word, _corners(one, text)) for one, word in words.items()),
        repairs=(*puzzle.repairs, *repairs),
        warnings=(*puzzle.warnings, *printed.concerns),
    )


def _is_a_list(entries: Sequence[MatchedEntry], index: GridIndex) -> bool:
    """Return whether anything shows that these entries are a list.

    A game has buttons and menus around its board. Wood grain can read as a few doubtful words.
    """
    if len(index.cells) <= SMALL_BOARD:
        return any(one.is_clear_match for one in entries)
    return not entries or len(entries) > FEWEST_LINES or not all(one.doubtful for one in entries)


def _is_a_match_inside_list(read: ReadLine, choice: ListChoice) -> bool:
    """Return whether a line between two of a list's lines has a word that is hardly chance."""
    matches = (one for one in choice.matcher.match(read) if one.is_clear_match)
    if not any(one.expected_chance_matches < SIGNIFICANT for one in matches):
        return False
    levels = [other.line.middle.imag for other in lines_above_and_below(read, choice.lines)]
    return bool(levels) and min(levels) < read.line.middle.imag < max(levels)


def unread_lines_concern(unread: Sequence[ReadLine], entries: Sequence[MatchedEntry]) -> Concern:
    """Say how many lines of a list are illegible, and name the words that stand nearest to them."""

    def nearest_word(read: ReadLine) -> str:
        return min(entries, key=lambda one: abs(one.entry.start - read.line.start)).word.upper()

    words = list(dict.fromkeys(map(nearest_word, unread))) if entries else []
    place = f"near {quoted(words)}" if words else "of it"
    return concern("unread-lines", lines=f"{counted(len(unread), 'line')} {place}")


def _edge_cuts_words(at_edge: Mapping[MatchedEntry, MatchedEntry], index: GridIndex) -> bool:
    """Judge the entries that touch the picture's edge, each with its completed form.

    A picture may be cropped right up to a list. Then only one line touches, or all are whole words.
    """
    are_whole = all(
        one.word == completed.word and not completed.doubtful and is_known_word(one.word, index)
        for one, completed in at_edge.items()
    )
    return len({one.entry.read for one in at_edge}) > 1 and not are_whole


def _usable_entries(read: ReadLine, choice: ListChoice) -> list[MatchedEntry]:
    """Return the entries of a line that the grid holds, or that are legible enough to report."""

    def is_legible(matched: MatchedEntry) -> bool:
        first, last = matched.entry.spans[0][0], matched.entry.spans[-1][1]
        confidence = matched.entry.read.confidences[first:last].mean()
        return SHORTEST_RUN <= len(matched.key) < 2 * LONGEST_WORD and confidence > LEGIBLE

    return [
        one
        for one in choice.matcher.match(read)
        if one.found or (is_legible(one) and not one.entry.is_label)
    ]


def _may_hide_an_entry(read: ReadLine, choice: ListChoice) -> bool:
    """Return whether a line without entries is more than a marker or an unanswered clue."""
    is_label = read.confidence > LEGIBLE and any(
        one.entry.is_label for one in choice.matcher.match(read)
    )
    return not (is_label or is_marker(read, choice.lines))


def quoted(words: Sequence[str]) -> str:
    """Name the first few words, and count the rest."""
    more = len(words) - MOST_QUOTED
    return ", ".join(words[:MOST_QUOTED]) + (
        f" and {counted(more, 'more word')}" if more > 0 else ""
    )


def _clipped_ends(matched: MatchedEntry, page: StraightPage | None) -> tuple[bool, bool]:
    """Return whether the picture's edge touches an entry's start, and likewise its end."""
    entry = matched.entry
    margin = AT_EDGE * entry.read.line.height
    if not page:
        return False, False
    return not page.shows(entry.start - margin), not page.shows(entry.end + margin)


def _was_changed(matched: MatchedEntry) -> bool:
    first = matched.entry.read.first_reading
    overrules_tesseract = first and matched.found and matched.key not in fold(first.text_as_letters)
    return bool(overrules_tesseract) or matched.respelled


def _as_repair(matched: MatchedEntry) -> Repair:
    """Name what was printed only if it was clear, since it may then be the page's own mistake."""
    return Repair(matched.word, matched.printed.upper() * matched.misprint, matched.word)


def _corners(matched: MatchedEntry, text: PageText) -> tuple[Point, ...]:
    entry, rest, line = matched.entry, matched.continuation, matched.entry.read.line
    goes_on_in_row = rest and abs((rest.start - entry.end).imag) < line.height
    start, end = entry.start, rest.end if rest and goes_on_in_row else entry.end
    up = -0.5j * line.height * line.direction
    box = map(text.to_document.apply, (start + up, end + up, end - up, start - up))
    return tuple((round(point.real, 2), round(point.imag, 2)) for point in box)
