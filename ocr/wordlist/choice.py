"""Telling each grid's list from titles, instructions and the other grids' lists.

A list is a block of columns. A column is listed when the grid holds more of it than chance would.
Then all of it is, so that a word that the grid lacks can be reported missing.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array
from ..text.columns import Column, columns_of
from ..text.detection import UNLIKE, TextLine
from ..text.entries import SURE, Entry, ReadLine
from ..text.probing import SHORTEST
from .duplicates import PROOF, without_second_cuts
from .headings import Setting, is_set_apart, names_a_list
from .matched_entry import Candidate
from .matching import Proofreader, explained, is_held

# Log odds that a column is a list.
ABSENT = -1.5  # for each entry that the grid lacks
MOST_FOR_ONE = 12.0
MISREADINGS = 30  # of a line that is barely read; one of them fits the grid sooner or later
RARE = 1e-4  # luck
# Letter heights.
NEARBY = 25  # from the rest of the list, for a column that proves little by itself
BESIDE = 2.5  # the same for one that proves nothing, unless the list's own gaps are wider
HEADING = 5  # from a list of one word
SAME_ROW = 0.7
FEWEST_LINES = 3  # of a column that needs more than its place to be listed
LIKE_A_LIST = 5  # lines of a block, from which it is reported though the grid holds none of it

AS_MUCH = 0.75  # of what the best grid holds of a column, from which another may own it
PROOF_ALONE = 1.5 * PROOF  # log odds that a list of one word needs
# Words at least, on a small board, where some of an app's buttons may lie by luck.
BOARD_LIST = {"line": 2, "wrap": 2, "path": 3}


@dataclass
class Block:
    """One grid's list."""

    step: float  # from line to line, in letter heights
    columns: list[Column] = field(default_factory=list[Column])
    passed_over: list[ReadLine] = field(default_factory=list[ReadLine])  # at the columns' ends
    subheadings: list[ReadLine] = field(default_factory=list[ReadLine])
    unproven: list[Column] = field(default_factory=list[Column])  # set like them, beside them

    @property
    def lines(self) -> list[ReadLine]:
        return [read for column in self.columns for read in column]


def choose_lists(
    lines: Sequence[ReadLine], readers: Sequence[Proofreader], centers: Sequence[Array]
) -> tuple[list[Block], list[Column]]:
    """Each grid's list, and all the page's columns. `centers` are in the lines' frame."""
    proof = {read: max(explained(reader.check(read)) for reader in readers) for read in lines}
    lines = without_second_cuts(proof)
    columns, step = columns_of(lines, [proof[read] > PROOF for read in lines])
    owners = [_owner(column, readers, centers) for column in columns]
    return [
        _block([c for c, owner in zip(columns, owners, strict=True) if owner == i], reader, step)
        for i, reader in enumerate(readers)
    ], columns


def _owner(column: Column, readers: Sequence[Proofreader], centers: Sequence[Array]) -> int:
    """Of the grids that hold about as much of it as any, the nearest."""
    if len(readers) == 1:
        return 0
    held = [sum(explained(reader.check(read)) for read in column) for reader in readers]
    middles = np.array([read.line.middle for read in column])[:, None]
    rivals = [i for i in range(len(readers)) if held[i] >= AS_MUCH * max(held) - PROOF / 2]
    return min(rivals, key=lambda i: np.abs(centers[i] - middles).min())


def _block(columns: list[Column], reader: Proofreader, step: float) -> Block:
    cores = [_core(column, reader) for column in columns]
    held = [reader.check_all(core) for core in cores]
    chosen: list[int] = []
    for index in sorted(range(len(columns)), key=lambda index: -_odds(held[index])):
        listed = [c for i in chosen for c in held[i] if c.found]
        if _joins(held[index], listed) if chosen else _may_begin(held[index], columns, reader):
            chosen.append(index)
    setting = Setting(reader, [cores[i] for i in chosen], step)
    is_board = len(reader.speller.cells) <= SMALL_BOARD
    if len(setting.entries) < (BOARD_LIST[reader.speller.rule] if is_board else 1):
        return Block(step, unproven=[] if is_board else _like_a_list(columns))

    block = Block(step)
    for index in chosen:
        block.columns.append(own := setting.trimmed(columns[index], cores[index]))
        block.passed_over += [read for read in columns[index] if read not in own]
        block.subheadings += [read for read in cores[index] if read not in own]
    rows = [c.entry for c in reader.check_all(block.lines)]
    for column in (column for index, column in enumerate(columns) if index not in chosen):
        level = [read for read in column if _is_beside(read, setting, rows)]
        if 2 * len(level) > len(column):
            (block.columns if len(level) < FEWEST_LINES else block.unproven).append(level)
    return block


def _core(column: Column, reader: Proofreader) -> Column:
    """From the first line that the grid holds to the last. WORDS may be in it by luck."""

    def counts(line: list[Candidate]) -> bool:
        return is_held(line) and not all(names_a_list(c.entry) and c.luck > RARE for c in line)

    held = [i for i, read in enumerate(column) if counts(reader.check(read))]
    return column[held[0] : held[-1] + 1] if held else []


def _odds(candidates: list[Candidate]) -> float:
    def odds(c: Candidate) -> float:
        luck = c.luck * (1 if c.clear else MISREADINGS)
        return min(-math.log(-math.expm1(-luck)), MOST_FOR_ONE) if c.found else ABSENT

    return sum(map(odds, candidates))


def _may_begin(core: list[Candidate], columns: list[Column], reader: Proofreader) -> bool:
    """Short words prove little in one column, so the others count too; or a heading does."""
    legible = [read for column in columns for read in column if read.confidence > SURE]
    company = [c for c in reader.check_all(legible) if c.clear and len(c.key) > 2]
    if len(core) == len(company) == 1 and not _is_headed(core[0], columns):
        is_title = all(read.line.height <= core[0].entry.read.line.height for read in legible)
        return core == company and not is_title and (_odds(core) > PROOF_ALONE or len(legible) < 3)
    if not core or _odds(core) > 2 * PROOF:
        return bool(core)
    reach = NEARBY * core[0].entry.read.line.height
    company = [c for c in company if abs(_gap(c, core[0])) < reach]
    proven = len(company) >= FEWEST_LINES
    return any(c in company for c in core) and (proven or _is_headed(core[0], columns))


def _is_headed(first: Candidate, columns: list[Column]) -> bool:
    sides = (side for column in columns for read in column for side in read.sides())
    reach = HEADING * first.entry.read.line.height
    return any(
        names_a_list(side[-1]) and abs(_between(side[-1], first.entry)) < reach for side in sides
    )


def _joins(core: list[Candidate], listed: list[Candidate]) -> bool:
    """Whether a column is more of a list: not the title, say, which the grid may hold too."""
    if not (found := [c for c in core if c.found]):
        return False
    if len(found) > 1 and _odds(core) > 2 * PROOF:
        return True
    height = median(c.entry.read.line.height for c in listed)
    if not 1 / UNLIKE < median(c.entry.read.line.height for c in found) / height < UNLIKE:
        return False
    gaps = [_gap(a, b) / height for a in found for b in listed]
    in_row = any(abs(gap.imag) < SAME_ROW for gap in gaps)
    alone = len(found) == 1 < len(listed) and not (in_row and _odds(core) > PROOF)
    if alone and found[0].clear and is_set_apart(found[0].entry, [c.entry for c in listed]):
        return False
    telling = any(c.clear and (len(c.key) > 2 or in_row) for c in found)
    near = min(map(abs, gaps)) < NEARBY
    return _odds(core) > PROOF or (near and telling)


def _gap(a: Candidate, b: Candidate) -> complex:
    return _between(a.entry, b.entry)


def _between(p: Entry, q: Entry) -> complex:
    across = max((p.start - q.end).real, (q.start - p.end).real, 0)
    return complex(across, (p.start + p.end - q.start - q.end).imag / 2)


def _is_beside(read: ReadLine, setting: Setting, rows: list[Entry]) -> bool:
    """Whether a line that the grid does not hold is set like the list, and in one of its rows."""
    own, height = setting.reader.check(read), setting.height
    if not own or read.confidence < SURE or setting.stands_out(read):
        return False
    if any(len(c.key) < 3 or c.found or names_a_list(c.entry) for c in own):
        return False
    gaps = (_between(own[0].entry, entry) for entry in rows)
    nearest = min((gap.real for gap in gaps if abs(gap.imag) < SAME_ROW * height), default=math.inf)
    starts = sorted(core[0].line.start.real for core in setting.cores)
    return nearest < max([BESIDE * height, *(b - a for a, b in pairwise(starts))])


def _like_a_list(columns: list[Column]) -> list[Column]:
    """Blocks of single words, or of lines of their length that cannot be read."""

    def is_word(read: ReadLine) -> bool:
        long_enough = read.line.length > SHORTEST * read.line.height
        return long_enough and len(read.text.split()) <= 2 and sum(map(str.isdigit, read.text)) < 3

    def are_level(a: TextLine, b: TextLine) -> bool:
        return abs((a.middle - b.middle).imag) < SAME_ROW * min(a.height, b.height)

    wordy = [c for c in columns if len(c) >= FEWEST_LINES and median(map(is_word, c)) == 1]
    sizes = (sum(len(b) for b in wordy if are_level(a[0].line, b[0].line)) for a in wordy)
    return [column for column, size in zip(wordy, sizes, strict=True) if size >= LIKE_A_LIST]
