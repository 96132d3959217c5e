"""Splitting a text into blocks of lines, each of which could be its grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...limits import MAX_SIDE, grid_too_large
from .rows import BLANK, RULE, Row, read_row, with_letter_pairs
from .trimming import PLAIN_RECTANGLE, is_word, without_list, without_title

_LONGER_THAN_WORDS = 10  # letters: a list is most unlikely to have only words of one such length
_TITLE_LINES = 2


def candidate_blocks(lines: Sequence[str]) -> list[list[Row]]:
    """Return every block of rows that could be the grid, without its title or list."""
    blocks = [part for block in _blocks(lines) for part in _split_by_layout(block)]
    return [with_letter_pairs(rows) for rows in _join_spaced_blocks(blocks)]


def _blocks(lines: Sequence[str]) -> Iterator[list[Row]]:
    """Yield each run of lines that could be rows. An empty block marks a line that could not."""
    block: list[Row] = []
    is_ruled = False
    for number, line in enumerate(lines, 1):
        is_blank = BLANK.match(line)
        if not is_blank and RULE.match(line):
            is_ruled = True
            continue
        row = None if is_blank else read_row(number, line)
        if row and block and is_ruled and _rule_separates(block, row, lines):
            yield from (block, [])
            block = []
        is_ruled = False
        if row and block and row.form == block[-1].form and row.width > MAX_SIDE:
            raise grid_too_large()
        if row:
            block.append(row)
            continue
        if block:
            yield block
        if not is_blank:
            yield []
        block = []
    if block:
        yield block


def _rule_separates(above: list[Row], below: Row, lines: Sequence[str]) -> bool:
    """Return whether a ruled line ends a title or a grid, and is not one inside a table."""
    last = above[-1]
    if last.layout == below.layout == "delimited":
        return len(last.cells) != len(below.cells)
    if "--" not in lines[last.number] and "- -" in lines[last.number]:
        return False  # a row of holes
    if last.form != below.form:
        return not (len(above) > 1 and last.number - above[-2].number > 1)
    is_only_rule = not any(line.strip() and RULE.match(line) for line in lines[below.number :][:2])
    is_title = len(above) == 1 or (len(above) <= _TITLE_LINES and all(map(is_word, above)))
    return is_title and is_only_rule


def _split_by_layout(block: list[Row]) -> list[list[Row]]:
    """Split lines of words or of column numbers from the separated rows that they touch."""

    def is_number(row: Row) -> bool:
        return row.letters.isdecimal()

    if 2 * sum(map(is_number, block)) < len(block):
        while is_number(block[0]):
            block = block[1:]
    runs = [list(run) for _, run in groupby(block, lambda row: row.is_separated or row.width < 2)]
    if len(runs) < 2 or not any(len(run) > 2 and run[1].is_separated for run in runs):
        return [block]
    parts = [runs[0]]
    for k, run in enumerate(runs[1:], 1):
        words = run if run[0].width > 1 and not run[0].is_separated else runs[k - 1]
        parts += [[], run] if len(words) > 2 else [parts.pop() + run]
    return parts


def _join_spaced_blocks(blocks: list[list[Row]]) -> Iterator[list[Row]]:
    """Join blocks where blank lines only space the rows out, and trim each result."""
    rows: list[Row] = []
    is_spaced_out = False
    for block in [*blocks, []]:
        if rows and len(block) == 1 and _keeps_spacing(rows, block[0], is_spaced_out):
            rows, is_spaced_out = rows + block, True
        elif rows and block and _continues_grid(rows, block):
            rows += block
        else:
            if rows:
                yield without_list(without_title(rows), is_spaced_out)
            rows, is_spaced_out = without_title(block), False


def _keeps_spacing(rows: list[Row], row: Row, is_spaced_out: bool) -> bool:
    """Return whether `row` continues a grid that has a blank line after every row."""
    if not is_spaced_out:
        return len(rows) == 1
    # A wider gap comes before the list; one just as wide or wider may follow a title.
    return len(rows) < 3 or row.number - rows[-1].number <= rows[-1].number - rows[-2].number


def _continues_grid(rows: list[Row], block: list[Row]) -> bool:
    """Return whether the blank line before `block` is a stray one inside a grid."""
    last = rows[-1]
    if any((row.layout, row.width) != (last.layout, last.width) for row in block):
        return False
    if len(rows) == 1 and len(block) == last.width >= PLAIN_RECTANGLE:
        return False  # a title over a square
    if last.is_separated:  # a row may spell a word by chance; a title or a list has only words
        is_list = last.layout == "spaced" and all(map(is_word, block))
        return not (is_list or all(map(is_word, rows)))
    if last.layout == "grouped" or any(map(is_word, [*block, last])):
        return False
    return last.layout != "packed" or last.width >= _LONGER_THAN_WORDS
