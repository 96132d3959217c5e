"""What to read again: the lines in doubt, and the places of a list where no line was found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from ..text.columns import LOOSE, Column
from ..text.detection import UNLIKE, TextLine
from ..text.entries import LEGIBLE, SURE, ReadLine
from ..text.probing import has_strokes, is_blotted, missed_lines, widened
from ..text.straightening import Straightened
from .choice import FEWEST_LINES, SAME_ROW, Block
from .grid_index import TELLING
from .lexicon_decoding import SHORTEST_RUN
from .matched_entry import Candidate
from .matching import Proofreader
from .mending import is_fragment

BULLETS = "oOeDQ"  # as Tesseract reads them
LOST_LETTER = 0.6  # letter heights of ink beyond a line's ends
UNMISTAKABLE = 1e-3  # luck below which a misreading is hardly ever in the grid
VERY_SURE = 0.88  # Tesseract's confidence in a word that is not
AT_EDGE = 0.25  # letter heights from the picture's edge
SAMPLE = 4  # lines
WORD_LENGTHS = (2.2, 30)  # letter heights of a line that may be an entry


def lines_in_doubt(
    block: Block, columns: Sequence[Column], reader: Proofreader, page: Straightened, native: bool
) -> Iterator[ReadLine]:
    def is_plain(read: ReadLine) -> bool:
        own, line = reader.check(read), read.line
        margin = AT_EDGE * line.height
        if (
            native
            and own
            and all(c.clear for c in own)
            and not page.shows(line.start - margin, line.end + margin)
        ):
            return True  # what it lacks is outside the picture
        if bulleted and any(_may_hold_a_bullet(c, reader) for c in own):
            return False
        if not (own and native and all(_is_beyond_doubt(c, reader) for c in own)):
            return False
        if read.confidence < SURE and any(map(str.isalpha, own[-1].entry.after)):
            return False  # what passed for a mark may be the end of the word
        whole = all(_is_whole_word(c, reader) for c in own)
        return whole or widened(page, line).length < line.length + LOST_LETTER * line.height

    def is_unsure(read: ReadLine) -> bool:
        shortest, longest = WORD_LENGTHS
        length = read.line.length / read.line.height
        may_be_listed = length > shortest and (
            length < longest or not native or read.text.count(",") > 1
        )
        return may_be_listed and not (native and read.confidence > SURE)

    listed = block.lines
    bulleted = sum(bool(own[0].entry.before) for read in listed if (own := reader.check(read))) > 1
    yield from (read for read in listed if not is_plain(read))
    yield from (read for column in block.unproven for read in column if listed or is_unsure(read))
    yield from block.subheadings
    yield from filter(is_unsure, block.passed_over)
    for column in columns:
        unsure = [read for read in column if read not in listed and is_unsure(read)]
        yield from (read for read in unsure if listed and _is_among(read, block))
        # A sample shows whether a column is a list.
        if len(unsure) >= FEWEST_LINES or (len(listed) < FEWEST_LINES and not native):
            yield from unsure[:SAMPLE]


def _is_beyond_doubt(candidate: Candidate, reader: Proofreader) -> bool:
    confidence = candidate.entry.confidence
    if not candidate.found or len(candidate.key) < SHORTEST_RUN or is_fragment(candidate, reader):
        return False
    if candidate.luck > UNMISTAKABLE:
        usual = SURE if reader.knows(candidate.word) else VERY_SURE
        return confidence > (LEGIBLE if _is_whole_word(candidate, reader) else usual)
    return True


def _is_whole_word(candidate: Candidate, reader: Proofreader) -> bool:
    """In the dictionary, too long to be found by luck, and no part of another word of the grid."""
    known = candidate.luck < TELLING and reader.knows(candidate.word)
    return known and not reader.longer_words(candidate.word)


def _may_hold_a_bullet(candidate: Candidate, reader: Proofreader) -> bool:
    """Tesseract takes a box or a ring for a letter, which the grid may have there by luck."""
    first = candidate.entry.text[0]
    return first in BULLETS and not candidate.entry.before and not reader.knows(candidate.word)


def _is_among(read: ReadLine, block: Block) -> bool:
    """Whether it is of the list's size, and within a step of it."""
    line, lines = read.line, [other.line for other in block.lines]
    height = median(other.height for other in lines)
    levels = [other.middle.imag for other in lines]
    left, right = min(t.start.real for t in lines), max(t.end.real for t in lines)
    beside = max(left - line.end.real, line.start.real - right)
    beyond = max(min(levels) - line.middle.imag, line.middle.imag - max(levels))
    if not 1 / UNLIKE < line.height / height < UNLIKE:
        return False
    return max(beside, beyond) < LOOSE * block.step * height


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
        for like, slot in _slots(column, block.step, height):
            reach = max(read.line.length for read in listed) - slot.length + height
            wide = slot.between(-reach, slot.length + reach)
            found = [
                t for t in missed_lines(page, wide, like, known + missed) if _meets(t, slot, 0)
            ]
            if not found and _is_hole(slot, slot.start - like.start, listed, known + missed):
                found = [slot] * is_blotted(page, slot, like)
            missed += found
    rows = {round(read.line.middle.imag / height): read.line for read in listed}
    for line in rows.values():
        level = 1j * line.middle.imag
        row = replace(line, start=left - height + level, end=right + height + level, height=height)
        missed += missed_lines(page, row, line, known + missed)
    return [ReadLine.of(line, []) for line in missed]


def runs_out_of_the_picture(block: Block, page: Straightened) -> bool:
    """Whether the picture's top or bottom edge cuts through a line of the list."""
    for column in block.columns:
        for like, slot in _slots(column, block.step, column[0].line.height):
            reach = (slot.start - like.start) / block.step * (0.5 + AT_EDGE)
            if not page.shows(like.middle + reach):
                return True
            if (
                len(column) > 1
                and not page.shows(slot.middle + reach)
                and has_strokes(page, slot, like)
            ):
                return True
    return False


def _slots(column: Column, step: float, height: float) -> Iterator[tuple[TextLine, TextLine]]:
    """Each end of a column, with the place where the next line would be."""
    for like, way in ((column[0].line, -1), (column[-1].line, 1)):
        rise = 1j * way * step * height
        yield like, replace(like, start=like.start + rise, end=like.end + rise, height=height)


def _is_hole(
    slot: TextLine, rise: complex, listed: Sequence[ReadLine], known: list[TextLine]
) -> bool:
    """Whether the slot has no line, though the column goes on beyond it."""
    beyond = any(_meets(read.line, slot, rise) for read in listed)
    return beyond and not any(_meets(line, slot, 0) for line in known)


def _meets(line: TextLine, slot: TextLine, rise: complex) -> bool:
    level = abs((line.middle - slot.middle - rise).imag) < SAME_ROW * slot.height
    return level and line.start.real < slot.end.real and slot.start.real < line.end.real
