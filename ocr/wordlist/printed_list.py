"""Each grid's printed list: chosen from a page's text, read again where in doubt, and judged."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...solver.model.concerns import Concern, concern
from ...solver.model.puzzle import SMALL_BOARD
from ...solver.records import record
from ...solver.wording import counted
from ..imaging.geometry import Array
from ..text.columns import RUNNING, in_reading_order
from ..text.entries import LEGIBLE, ReadLine
from ..text.page_text import PageText
from ..text.straightening import Straightened
from .choice import FEWEST_LINES, Block, choose_lists
from .duplicates import PROOF
from .grid_index import LONGEST_WORD, Speller
from .matched_entry import Candidate
from .matching import Proofreader, explained
from .mending import completed, joined
from .second_look import AT_EDGE, lines_in_doubt, lines_missed, runs_out_of_the_picture

MOST_LOOKS = 6  # each may find the line beyond the one that the last found
SHORTEST_PATH = 4  # letters; any shorter word is a path by luck
APP_NUMBERS = 4  # lines with a number, from which a small board is an app's
FOUND_LATE = 0.25  # of a list's lines


@record
class PrintedList:
    listed: list[Candidate]  # in reading order; a word that is printed twice is here twice
    concerns: tuple[Concern, ...]
    lines: list[ReadLine]

    @property
    def is_proven(self) -> bool:
        """Whether the grid holds so much of it that it can be no other puzzle's list."""
        found = [candidate for candidate in self.listed if candidate.found]
        return len(found) > 1 and 2 * len(found) > len(self.listed) and explained(found) > 3 * PROOF


def printed_lists(
    spellers: Sequence[Speller], text: PageText, centers: Sequence[Array]
) -> list[PrintedList]:
    """`centers` are each grid's cells, in the frame of the text's lines."""
    readers = [_by_the_rule_that_fits(speller, text.lines) for speller in spellers]
    lines = list(text.lines)
    blocks, columns = choose_lists(lines, readers, centers)
    for _ in range(MOST_LOOKS):
        if not (page := text.page):
            break
        wanted: list[ReadLine] = []
        for block, reader in zip(blocks, readers, strict=True):
            known = [read for column in columns for read in column]
            missed = lines_missed(block, [*known, *wanted, *(r for r in lines if r.odds)], page)
            lines += missed
            wanted += [*lines_in_doubt(block, columns, reader, page, text.native), *missed]
        again = text.read_again([read for read in dict.fromkeys(wanted) if not read.odds])
        if not again:
            break
        lines = [again.get(read, read) for read in lines]
        blocks, columns = choose_lists(lines, readers, centers)
    return [_judged(*pair, text) for pair in zip(blocks, readers, strict=True)]


def _by_the_rule_that_fits(speller: Speller, lines: Sequence[ReadLine]) -> Proofreader:
    """Words may bend or wrap, whatever mode was asked for."""
    straight = Proofreader(speller)
    entries = [c for c in straight.check_all(lines) if _tells_the_rule(c)]
    missing = [c for c in entries if not c.found]
    enough = max(2, (len(entries) - len(missing)) / 2)
    if len(missing) < enough or _is_an_app(straight, lines):
        return straight
    gains = {straight: 2.0 * PROOF}
    for other in (speller.by_rule("wrap"), speller.by_rule("path")):
        more = [replace(c, luck=other.luck_of(c.word)) for c in missing]
        count = sum(c.found for c in more)
        if count >= enough:
            gains[Proofreader(other)] = explained(more) + count
    return max(gains, key=lambda reader: gains[reader])


def _tells_the_rule(candidate: Candidate) -> bool:
    entry = candidate.entry
    return (
        len(candidate.key) >= SHORTEST_PATH and entry.confidence > LEGIBLE and len(entry.words) < 3
    )


def _is_an_app(reader: Proofreader, lines: Sequence[ReadLine]) -> bool:
    """It shows the words played so far, and they are paths; but it also shows a score."""
    if len(reader.speller.cells) > SMALL_BOARD or reader.speller.puzzle.mode == "path":
        return False
    numbered = [r for r in lines if r.confidence > LEGIBLE and any(map(str.isdigit, r.text))]
    return sum(not re.match(r"\d+[.)] ", read.text) for read in numbered) >= APP_NUMBERS


def _judged(block: Block, reader: Proofreader, text: PageText) -> PrintedList:
    page = text.page
    listed: list[Candidate] = []
    unread = 0
    running = len(reader.check_all(block.lines)) > RUNNING * len(block.lines)
    for read in in_reading_order(block.columns, running):
        own = [c for c in reader.check(read) if c.found or _is_legible(c)]
        unread += not own
        listed += own
    # A line that was cut out badly may have been cut out twice.
    echoes = [
        b
        for a, b in pairwise(listed)
        if a.word == b.word and a.entry.read.odds and b.entry.read.odds
    ]
    listed = joined([c for c in listed if c not in echoes], reader.speller)
    clipped = {c: _clipped(c, page) for c in listed}
    # One line may end at the edge because the picture was cropped to it; several do not.
    cut_off = len({c.entry.read for c in listed if any(clipped[c])}) > 1
    if page and len(listed) >= FEWEST_LINES:
        cut_off |= runs_out_of_the_picture(block, page)
    listed = [completed(c, reader, clipped[c]) for c in listed]
    listed = [replace(c, word=reader.speller.accented(c.word)) for c in listed]

    concerns = [concern("list-cut-off")] * cut_off
    concerns += [concern("unread-lines", lines=counted(unread, "line"))] * (unread > 0)
    if block.unproven:
        concerns.append(concern("doubtful-list", reason="the grid has no word of a column of text"))
    elif text.native and _was_hard_to_find(block.lines):
        concerns.append(concern("doubtful-list", reason="many of its lines are hard to make out"))
    return PrintedList(listed, tuple(concerns), block.lines)


def _was_hard_to_find(lines: Sequence[ReadLine]) -> bool:
    """Where so many lines were found only at a second look, there may be more."""
    late = sum(read.first is not None and not read.first.text for read in lines)
    return late >= max(FEWEST_LINES, FOUND_LATE * len(lines))


def _is_legible(candidate: Candidate) -> bool:
    first, last = candidate.entry.spans[0][0], candidate.entry.spans[-1][1]
    confidence = float(np.mean(candidate.entry.read.confidences[first:last]))
    return 2 < len(candidate.key) < 2 * LONGEST_WORD and confidence > LEGIBLE


def _clipped(candidate: Candidate, page: Straightened | None) -> tuple[bool, bool]:
    entry = candidate.entry
    margin = AT_EDGE * entry.read.line.height
    if not page:
        return False, False
    return not page.shows(entry.start - margin), not page.shows(entry.end + margin)
