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
from ..arrays import Array
from ..text.columns import UNLIKE, Column, columns_of
from ..text.entries import SURE, ReadLine
from ..text.probing import SHORTEST
from .candidates import Candidate
from .headings import FURTHER, is_set_apart, names_a_list
from .proofreading import LONGEST_PHRASE, Proofreader, explained
from .second_cuts import PROOF, without_second_cuts

# Log odds that a column is a list.
ABSENT = -1.5  # for each entry that the grid lacks
MOST_FOR_ONE = 12.0
# Letter heights.
NEARBY = 25  # from the rest of the list, for a column that proves little by itself
BESIDE = 2.5  # the same for one that proves nothing, unless the list's own gaps are wider
LONGER = 1.2  # times the longest entry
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
    rivals = [i for i in range(len(readers)) if held[i] >= 0.75 * max(held) - PROOF / 2]
    return min(rivals, key=lambda i: np.abs(centers[i] - middles).min())


def _block(columns: list[Column], reader: Proofreader, step: float) -> Block:
    def entries(lines: Sequence[ReadLine]) -> list[Candidate]:
        return [candidate for read in lines for candidate in reader.check(read)]

    def core(column: Column) -> Column:
        held = [i for i, read in enumerate(column) if _is_held(reader.check(read))]
        return column[held[0] : held[-1] + 1] if held else []

    block = Block(step)
    ranked = sorted(columns, key=lambda column: -_odds(entries(core(column))))
    if not ranked or _odds(entries(core(ranked[0]))) < PROOF:
        # A list of one short word proves little, but its heading or the lack of a rival does.
        ranked.sort(key=lambda c: not any(x.clear and len(x.key) > 2 for x in entries(core(c))))
        if not (ranked and any(c.clear and len(c.key) > 2 for c in entries(core(ranked[0])))):
            return block
    chosen = [ranked[0]]
    for column in ranked[1:]:
        if _joins(entries(core(column)), entries([r for c in chosen for r in core(c)])):
            chosen.append(column)
    found = [c for column in chosen for c in entries(core(column)) if c.found]
    if len(reader.speller.cells) <= SMALL_BOARD and len(found) < BOARD_LIST[reader.speller.rule]:
        return block

    tops = [core(column)[0].line.middle.imag for column in chosen]
    for column in chosen:
        own = _trimmed(column, core(column), found, reader, step, tops)
        block.columns.append(own)
        block.passed_over += [read for read in column if read not in own]
        block.subheadings += [read for read in core(column) if read not in own]
    for column in ranked:
        level = [read for read in column if _is_beside(read, block, found, reader)]
        if column not in chosen and 2 * len(level) > len(column):
            (block.columns if len(level) < 3 else block.unproven).append(level)
    listed = entries(block.lines)
    # One word found by luck must not turn a paragraph or a menu into a list.
    if 3 * len(found) < len(listed) and explained(found) < 2 * MOST_FOR_ONE:
        block.columns = [[c.entry.read] for c in found if len(c.key) > 5]
    return block


def _is_held(line: list[Candidate]) -> bool:
    """A sentence's commas cut it into entries too, and the grid may hold one, such as UP."""
    held = [c for c in line if c.found and (len(c.key) > 2 or (c.clear and len(line) == 1))]
    prose = any(not c.found and len(c.entry.words) > LONGEST_PHRASE for c in line)
    if any(names_a_list(c.entry) and c.luck > 1e-4 for c in held) and len(line) == 1:
        return False
    return bool(held) and (1 if prose else 3) * _letters(held) >= _letters(line) - _letters(held)


def _letters(candidates: list[Candidate]) -> int:
    return sum(len(c.key) for c in candidates)


def _odds(candidates: list[Candidate]) -> float:
    def odds(c: Candidate) -> float:
        # A line that was barely read fits some run of the grid sooner or later.
        luck = c.luck * (1 if c.clear else 30)
        return min(-math.log(-math.expm1(-luck)), MOST_FOR_ONE) if c.found else ABSENT

    return sum(map(odds, candidates))


def _joins(column: list[Candidate], listed: list[Candidate]) -> bool:
    """Whether a column is more of a list: not the title, say, which the grid may hold too."""
    if not (found := [c for c in column if c.found]):
        return False
    height = median(c.entry.read.line.height for c in listed)
    ratio = median(c.entry.read.line.height for c in found) / height
    if len(found) > 1 and _odds(column) > 2 * PROOF:
        return True
    if not 1 / UNLIKE < ratio < UNLIKE:
        return False
    gaps = [_gap(a, b) / height for a in found for b in listed]
    if len(listed) > 2 and len(found) == 1 and all(abs(gap.imag) > 0.7 for gap in gaps):
        others = [c.entry for c in listed if c.found]
        if is_set_apart(found[0].entry, others) and found[0].clear:
            return False
    near = min(map(abs, gaps)) < NEARBY
    in_row = any(abs(gap.imag) < 0.7 and gap.real < BESIDE for gap in gaps)
    telling = any((len(c.key) > 2 or in_row) and (c.clear or c.luck < 0.3) for c in found)
    return _odds(column) > PROOF or (near and telling and 2 * len(found) >= len(column))


def _gap(a: Candidate, b: Candidate) -> complex:
    p, q = a.entry, b.entry
    across = max((p.start - q.end).real, (q.start - p.end).real, 0)
    return complex(across, (p.start + p.end - q.start - q.end).imag / 2)


def _trimmed(
    column: Column,
    core: Column,
    found: list[Candidate],
    reader: Proofreader,
    step: float,
    tops: list[float],
) -> Column:
    """The column without its headings and footers."""
    listed = [c.entry for c in found]
    height = median(entry.read.line.height for entry in listed)

    longest = max(entry.read.line.length for entry in listed)

    def stands_out(read: ReadLine) -> bool:
        own = reader.check(read)
        legible = read.confidence > SURE and not any(c.found for c in own)
        return legible and all(is_set_apart(c.entry, listed) for c in own)

    def belongs(read: ReadLine, inner: ReadLine) -> bool:
        own, drop = reader.check(read), (inner.line.middle - read.line.middle).imag
        if any(c.found for c in own) and len(own) > 1 and not _is_held(own):
            return False
        if not any(len(c.key) > 2 for c in own):  # an ornament, unless it has an entry's length
            return SHORTEST * height < read.line.length < LONGER * longest and not own
        above_all = len(tops) > 1 and read.line.middle.imag < min(tops) - 0.6 * step * height
        if drop > 0 and any(names_a_list(c.entry) for c in own):
            return False
        if drop > 0 and above_all and max(tops) - min(tops) < 0.6 * step * height and len(tops) > 2:
            return False
        apart = abs(drop) > FURTHER * step * height and not any(c.found for c in own)
        return not (apart or (own and all(is_set_apart(c.entry, listed) for c in own)))

    first, last = column.index(core[0]), column.index(core[-1])
    while first > 0 and belongs(column[first - 1], column[first]):
        first -= 1
    while last + 1 < len(column) and belongs(column[last + 1], column[last]):
        last += 1
    return [read for read in column[first : last + 1] if not (read.text and stands_out(read))]


def _is_beside(read: ReadLine, block: Block, found: list[Candidate], reader: Proofreader) -> bool:
    """Whether a line that the grid does not hold is set like the list, and in one of its rows."""
    own, height = reader.check(read), read.line.height
    if not own or read.confidence < SURE or any(len(c.key) < 3 for c in own):
        return False
    listed = [c.entry for c in found]
    if any(names_a_list(c.entry) or is_set_apart(c.entry, listed) for c in own):
        return False
    gaps = [gap.real for c in found if abs((gap := _gap(own[0], c)).imag) < 0.6 * height]
    starts = sorted(column[0].line.start.real for column in block.columns)
    widest = max((b - a for a, b in pairwise(starts)), default=0)
    return min(gaps, default=math.inf) < max(BESIDE * height, widest)
