"""Which lines of a typed puzzle are its grid, and not its title or its list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from statistics import mode

from .dictionary import english
from .errors import InputError
from .letters import fold
from .typed_rows import Row, read_row

_BLANK = re.compile(r"[\s,;\"]*")
# A table's rule, an underline, a code fence, or column numbers.
_DECORATION = re.compile(
    r"[-\s+|:=`~\u2500-\u257f]*|[\s,;|]*(?:0[\s,;|]+)?1[\s,;|]+2(?:[\s,;|]+\d+)*[\s,;|]*"
)
_LONGER_THAN_WORDS = 10  # letters: a list is most unlikely to have only words of one such length


def find_grid(lines: list[str]) -> list[Row]:
    candidates = list(_candidates(list(_blocks(lines))))
    grids = [rows for rows in candidates if len(rows) > 1]
    if len(grids) > 1 and _is_two_line_title(grids[0], grids[1]):
        del grids[0]
    grids += [rows for rows in candidates if _is_grid_by_itself(rows[0])]
    if not grids:
        raise InputError(
            "The text holds no grid of letters. Give a picture or a PDF, or type the grid "
            "one row a line."
        )
    return grids[0]


def _blocks(lines: list[str]) -> Iterator[list[Row]]:
    """Stretches of lines that could be rows. An empty one stands for a line that could not."""
    block: list[Row] = []
    for number, line in enumerate(lines, 1):
        is_blank = _BLANK.fullmatch(line)
        if not is_blank and _DECORATION.fullmatch(line):
            continue
        row = None if is_blank else read_row(number, line)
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


def _candidates(blocks: list[list[Row]]) -> Iterator[list[Row]]:
    """Blocks joined where blank lines are only spacing, less their titles and lists."""
    rows: list[Row] = []
    is_spaced_out = False
    for block in [*blocks, []]:
        if rows and len(block) == 1 and _keeps_spacing(rows, block[0], is_spaced_out):
            rows, is_spaced_out = rows + block, True
        elif rows and block and _carries_on(rows, block):
            rows += block
        else:
            if rows:
                yield _without_list(_without_title(rows, is_spaced_out), is_spaced_out)
            rows, is_spaced_out = _without_title(block, is_spaced_out=False), False


def _keeps_spacing(rows: list[Row], row: Row, is_spaced_out: bool) -> bool:
    if not is_spaced_out:
        return len(rows) == 1
    # A wider gap comes before the list; one just as wide or wider may follow a title.
    return len(rows) < 3 or row.number - rows[-1].number <= rows[-1].number - rows[-2].number


def _carries_on(rows: list[Row], block: list[Row]) -> bool:
    """Whether the blank line before `block` is a stray one in the middle of a grid."""
    last = rows[-1]
    if any((row.layout, row.width) != (last.layout, last.width) for row in block):
        return False
    if last.layout == "chunked" or any(map(_is_word, [*block, last])):
        return False
    return last.layout != "packed" or last.width >= _LONGER_THAN_WORDS


def _without_title(rows: list[Row], is_spaced_out: bool) -> list[Row]:
    while len(rows) > 1 and _is_title(rows[0], rows[1:8], is_spaced_out):
        rows = rows[1:]
    return rows


def _is_title(first: Row, rest: list[Row], is_spaced_out: bool) -> bool:
    """Whether a line right above these rows is their title."""
    width, case = mode(row.width for row in rest), mode(row.case for row in rest)
    is_shape = any(row.has_holes or row.offsets[0] != rest[0].offsets[0] for row in rest)
    is_placed = first.has_holes or first.offsets[0] > min(row.offsets[0] for row in rest)
    if first.layout == "chunked":
        is_like_next = first.offsets == rest[0].offsets and first.case == case != "mixed"
        return not (is_like_next or (is_shape and is_placed and first.case == case))
    if first.text.rstrip(" ,;\t").endswith((":", "!", "?")) or first.text.startswith("# "):
        return not is_shape or first.case != case
    if first.width == 1:
        return False
    if first.layout == "packed" and mode(row.layout for row in rest) in ("spaced", "delimited"):
        return True
    if first.case != case and first.layout == "packed" and not first.has_holes:
        if first.width != width or is_shape:
            return True
        is_even = all(row.case == case for row in rest[:3])
        return (is_even and (first.case, case) == ("mixed", "upper")) or _is_word(first)
    if first.width == width or is_shape or first.has_holes:
        return False
    if is_spaced_out and _is_word(first) and len(rest) > 1:
        return first.width != width - 1
    if len(rest) == 1 or rest[0].width != rest[1].width or is_placed:
        return False
    # One letter short is the commonest slip in a row, so that is left for an error.
    return abs(first.width - width) > width / 2 or (_is_word(first) and first.width != width - 1)


def _without_list(rows: list[Row], is_spaced_out: bool) -> list[Row]:
    """Less the words at the end, where no blank line or no wider one sets them apart."""
    first = rows[0]

    def is_listed(row: Row) -> bool:
        if row.layout not in ("packed", "chunked") or row.has_holes:
            return False
        if first.layout in ("spaced", "delimited") and first.width > 1:
            return True
        if row.width == first.width and not is_spaced_out:
            return False
        if row.layout == "chunked" and first.layout == "packed" and row.offsets[0] == 0:
            return "  " not in row.text or _is_word_like(row)
        return row.case != first.case or (is_spaced_out and _is_word_like(row))

    def _is_word_like(row: Row) -> bool:
        is_full = all(other.width == first.width for other in rows[:2])
        return (
            is_full and row.width != first.width and (_is_word(row) or row.width != first.width - 1)
        )

    end = len(rows)
    while end > 1 and is_listed(rows[end - 1]):
        end -= 1
    return rows[:end]


def _is_two_line_title(rows: list[Row], following: list[Row]) -> bool:
    """Such as WORD above FIND: a list could not be a rectangle with longer words than the grid."""
    if len(rows) > 2 or rows[0].layout not in ("packed", "chunked"):
        return False
    if following[0].layout in ("spaced", "delimited"):
        return True
    widths = {row.width for row in following}
    is_larger = len(following) > 2 and len(widths) == 1 and min(widths) > rows[0].width
    return is_larger or (len(widths) == 1 and all(row.case == "mixed" for row in rows))


def _is_grid_by_itself(row: Row) -> bool:
    return row.layout in ("spaced", "delimited") or (row.layout, row.case) == ("packed", "upper")


def _is_word(row: Row) -> bool:
    return row.width > 2 and english().rank_of(fold("".join(row.cells))) > 0
