"""What to read again: the lines in doubt, and the places of a list where no line was found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from ..text.columns import UNLIKE, Column
from ..text.entries import SURE, ReadLine
from ..text.lines import TextLine
from ..text.probing import is_marked, missed_lines, widened
from ..text.straightening import Straightened
from .candidates import Candidate
from .list_choice import Block
from .mending import is_fragment
from .proofreading import Proofreader

LOST_LETTER = 0.6  # letter heights of ink beyond a line's ends
UNMISTAKABLE = 1e-3  # luck below which a misreading is hardly ever in the grid
VERY_SURE = 0.88  # Tesseract's confidence in a word that is not
WORD_LENGTHS = (1.5, 30)  # letter heights of a line that may be an entry
FEWEST_LINES = 3  # of a column that may be a list though the grid holds none of it


def lines_in_doubt(
    block: Block, columns: Sequence[Column], reader: Proofreader, page: Straightened, native: bool
) -> Iterator[ReadLine]:
    def is_plain(read: ReadLine) -> bool:
        own = reader.check(read)
        if not (own and native and all(_is_beyond_doubt(c, reader) for c in own)):
            return False
        line = read.line
        return widened(page, line).length < line.length + LOST_LETTER * line.height

    def is_unsure(read: ReadLine) -> bool:
        shortest, longest = WORD_LENGTHS
        word_like = shortest < read.line.length / read.line.height < longest or not read.text
        return word_like and not (native and read.confidence > SURE)

    listed = block.lines
    yield from (read for read in listed if not is_plain(read))
    yield from (read for column in block.unproven for read in column)
    yield from block.subheadings
    yield from filter(is_unsure, block.passed_over)
    for column in columns:
        unsure = [read for read in column if read not in listed and is_unsure(read)]
        if len(listed) < FEWEST_LINES:
            yield from unsure * (len(unsure) >= FEWEST_LINES or not native)
        else:
            yield from (read for read in unsure if _is_among(read.line, listed, block.step))


def _is_beyond_doubt(candidate: Candidate, reader: Proofreader) -> bool:
    confidence = candidate.entry.confidence
    if not candidate.found or is_fragment(candidate, reader):
        return False
    if candidate.luck > UNMISTAKABLE:
        return confidence > VERY_SURE
    return confidence > SURE or reader.knows(candidate.word) or candidate.luck < UNMISTAKABLE**2


def _is_among(line: TextLine, listed: Sequence[ReadLine], step: float) -> bool:
    """Whether it is of the list's size, and within its outline or a step from it."""
    height = median(read.line.height for read in listed)
    levels = [read.line.middle.imag for read in listed]
    reach = 1.3 * step * height
    if not (1 / UNLIKE < line.height / height < UNLIKE):
        return False
    if min(levels) - height / 2 < line.middle.imag < max(levels) + height / 2:
        reach = max(read.line.length for read in listed) + 8 * height
    elif not min(levels) - reach < line.middle.imag < max(levels) + reach:
        return False
    left, right = min(r.line.start.real for r in listed), max(r.line.end.real for r in listed)
    return left - reach < line.end.real and line.start.real < right + reach


def lines_missed(block: Block, lines: Sequence[ReadLine], page: Straightened) -> list[ReadLine]:
    """Unread ink in the list's rows, and a step beyond each end of its columns."""
    listed = block.lines
    if len(listed) < 2:
        return []
    height = median(read.line.height for read in listed)
    left, right = min(r.line.start.real for r in listed), max(r.line.end.real for r in listed)
    known = [r.line for r in lines if r in listed or 1 / UNLIKE < r.line.height / height < UNLIKE]
    missed: list[TextLine] = []
    for column in block.columns:
        for like in (column[0].line, column[-1].line):
            for way in (-1, 1):
                rise = 1j * way * block.step * height
                slot = replace(like, start=like.start + rise, end=like.end + rise, height=height)
                reach = max(read.line.length for read in column) - slot.length + height
                wide = slot.between(-reach, slot.length + reach)
                found = missed_lines(page, wide, like, known + missed)
                if not found and _is_hole(slot, rise, listed, known + missed):
                    found = [slot] * is_marked(page, slot, like)
                missed += found
    for line in (read.line for read in listed):
        level = 1j * line.middle.imag
        row = replace(line, start=left - height + level, end=right + height + level, height=height)
        missed += missed_lines(page, row, line, known + missed)
    return [ReadLine.of(line, []) for line in missed]


def _is_hole(
    slot: TextLine, rise: complex, listed: Sequence[ReadLine], known: list[TextLine]
) -> bool:
    """Whether the slot has no line, though the column goes on beyond it."""
    beyond = any(_meets(read.line, slot, rise) for read in listed)
    return beyond and not any(_meets(line, slot, 0) for line in known)


def _meets(line: TextLine, slot: TextLine, rise: complex) -> bool:
    level = abs((line.middle - slot.middle - rise).imag) < 0.7 * slot.height
    return level and line.start.real < slot.end.real and slot.start.real < line.end.real
