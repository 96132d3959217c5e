"""Which lines of a typed puzzle are its grid, and not its title or its list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from statistics import mode

from ...errors import InputError
from ...letters import fold
from ...search.dictionary import english
from .rows import Row, read_row

_BLANK = re.compile(r"[\s,;\"]*")
# A table's rule, an underline, a code fence, or column numbers.
_DECORATION = re.compile(
    r"[-\s+|:=`~\u2500-\u257f]*|[\s,;|]*(?:0[\s,;|]+)?1[\s,;|]+2(?:[\s,;|]+\d+)*[\s,;|]*"
)
_ROWS_COMPARED = 7  # with a line that may be their title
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
                yield _without_list(_without_title(rows), is_spaced_out)
            rows, is_spaced_out = _without_title(block), False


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
    if last.is_separated:  # a row may spell a word by chance; a title or a list has only words
        is_list = last.layout == "spaced" and all(map(_is_word, block))
        return not (is_list or all(map(_is_word, rows)))
    if last.layout == "chunked" or any(map(_is_word, [*block, last])):
        return False
    return last.layout != "packed" or last.width >= _LONGER_THAN_WORDS


def _without_title(rows: list[Row]) -> list[Row]:
    while len(rows) > 1 and _is_title(rows[0], rows[1 : 1 + _ROWS_COMPARED]):
        rows = rows[1:]
    return rows


def _is_title(line: Row, rows: list[Row]) -> bool:
    """Whether a line right above these rows is their title, and not one of them."""
    width, case = mode(row.width for row in rows), mode(row.case for row in rows)
    is_shape = any(row.has_holes or row.indent != rows[0].indent for row in rows)
    is_placed = line.has_holes or line.indent > min(row.indent for row in rows)
    if line.layout == "chunked":
        fits = line.offsets == rows[0].offsets or (is_shape and is_placed)
        return not (fits and line.case == case != "mixed")
    if line.width == 1 or line.has_holes:
        return False
    if line.layout == "packed" and 2 * sum(row.is_separated for row in rows) > len(rows):
        return True
    if line.layout == "packed" and line.case != case:
        is_heading = line.case == "mixed" and all(row.case == "upper" for row in rows[:3])
        return line.width != width or is_shape or is_heading or _is_word(line)
    if is_shape or is_placed:
        return False
    if line.indent < rows[0].indent and rows[0].offsets[-1] < line.offsets[-1]:
        return _is_word(line)  # or else it is the top of a T
    if len(rows) == 1 or rows[0].width != rows[1].width:
        return _is_word(line) and abs(line.width - rows[0].width) > 2
    return _cannot_be_row(line, width)


def _without_list(rows: list[Row], is_spaced_out: bool) -> list[Row]:
    """Less the words at the end, where no blank line, or no wider one, sets them apart."""
    end = len(rows)
    while end > 1 and _is_listed(rows[end - 1], rows[:2], is_spaced_out):
        end -= 1
    return rows[:end]


def _is_listed(line: Row, rows: list[Row], is_spaced_out: bool) -> bool:
    """Whether a line below a grid that starts with these rows is a word of its list."""
    first, second = rows
    if line.is_separated or line.has_holes or line.width == 1:
        return False
    if second.is_separated and (first.is_separated or first.width == 1):
        return True
    if line.width == first.width and not is_spaced_out:
        return False
    if line.case != first.case:
        return True
    if first.has_holes or (first.indent, first.width) != (second.indent, second.width):
        return False
    if line.layout == "chunked":
        return first.layout == "packed"
    return is_spaced_out and (_cannot_be_row(line, first.width) or _is_word(line, first.width))


def _cannot_be_row(line: Row, width: int) -> bool:
    """One letter short is the commonest slip in a row, so that is left to give an error."""
    is_far_off = abs(line.width - width) > width / 2
    return is_far_off or (_is_word(line, width) and line.width != width - 1)


def _is_two_line_title(rows: list[Row], following: list[Row]) -> bool:
    """Such as WORD above FIND: a list could not be a rectangle with longer words than the grid."""
    if len(rows) > 2 or rows[0].is_separated:
        return False
    if following[0].is_separated:
        return True
    widths = {row.width for row in following}
    is_larger = len(following) > 2 and len(widths) == 1 and min(widths) > rows[0].width
    return is_larger or (len(widths) == 1 and all(row.case == "mixed" for row in rows))


def _is_grid_by_itself(row: Row) -> bool:
    return row.is_separated or (row.layout, row.case) == ("packed", "upper")


def _is_word(line: Row, unless_width: int = 0) -> bool:
    if line.width < 3 or line.width == unless_width:
        return False
    return english().rank_of(fold("".join(line.cells))) > 0
