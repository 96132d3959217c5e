"""Text that shares a line with a row of the grid, such as the label in "Board: PERS"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ...errors import InputError
from ...letters import fold
from ...tiles import is_tile
from ..list_text.remarks import InGrid, is_list_heading, is_remark_label
from .columns import not_a_letter
from .rows import BLANK, HOLES, RULE, Row, read_row, split_fields
from .trimming import PLAIN_RECTANGLE, is_word, looks_like_words

_LARGEST_BOGGLE = 5  # cells across
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?")
_GRID_NAME = r"\b(?:board|grid|letters|tiles|boggle|row)\b"
# Some words and a colon, an equals sign or an arrow; or just a word that names the grid.
LABEL = re.compile(
    rf"\W*(?:(?=[^:=]*\w\w)\w[\w'’#() ]{{1,40}}?[* ]*(?::\**|=>?|->|\s-\s)|{_GRID_NAME}\)?[\s,;])"
    r"""\s*(?:"{3}|'{3})?""",
    re.I,
)


def without_row_labels(lines: Sequence[str]) -> list[str]:
    """Remove each label that stands before what is plainly a row of a grid."""
    result = list(lines)
    filled = [k for k, line in enumerate(lines) if not (BLANK.match(line) or RULE.match(line))]
    labels = [_row_label(line) for line in lines]
    rests = [line[len(label) :] for line, label in zip(lines, labels, strict=True)]
    for place, k in enumerate(filled[:-1]):
        first = read_row(k + 1, rests[k]) if labels[k] and result[k] == lines[k] else None
        below = _rows_like(first, rests, filled[place + 1 :]) if first else []
        if not first or not below:
            continue
        is_title = not labels[below[0].number - 1] and _is_numbered_title(labels[k], first)
        if not is_title and _is_first_row(labels[k], first, below):
            result[k] = _indented_like(rests[k], rests[below[0].number - 1])
            for row in below:
                result[row.number - 1] = rests[row.number - 1]
    return result


def check_no_row_left_out(rows: list[Row], lines: Sequence[str], in_grid: InGrid) -> None:
    """Refuse a line next to the grid that seems to be one more row, with other text on it."""
    first, last = rows[0], rows[-1]
    if (len(rows) > 1 and first.number == last.number) or len({row.form for row in rows}) > 1:
        return
    step = rows[1].number - first.number if len(rows) > 1 else 1
    for number in (first.number - step, last.number + step):
        line = lines[number - 1] if 0 < number <= len(lines) else ""
        if cell := _corrupt_cell(line, first):
            raise not_a_letter(replace(first, number=number), cell)
        if _has_row(line, rows, in_grid, is_above=number < first.number):
            raise InputError(
                f"Line {number} looks like a row of the grid with other text beside it. "
                "Remove that text, or put a blank line between this line and the grid."
            )


def _corrupt_cell(line: str, like: Row) -> str:
    """Return the text that spoils a line of cells like those of the row, such as "#REF!"."""
    if not like.is_separated or is_remark_label(line):
        return ""
    is_delimited = like.layout == "delimited"
    fields = [field for field in split_fields(line) if field] if is_delimited else line.split()
    others = [field for field in fields if len(field) > 1 or not field.isalnum()]
    texts = [field for field in others if not _SPREADSHEET_ERROR.fullmatch(field)]
    # Half of a title's words may have one letter, as in A WORD A DAY.
    most_texts = like.width // 2 if is_delimited else (like.width - 1) // 2
    if len(fields) != like.width or len(texts) > most_texts:
        return ""
    return next((field for field in others if not is_tile(field) and field not in HOLES), "")


def _row_label(line: str) -> str:
    label = LABEL.match(line)
    return label[0] if label and not _labels_something_else(label[0]) else ""


def _labels_something_else(label: str) -> bool:
    return is_list_heading(label.strip(" :=->")) or is_remark_label(label)


def _rows_like(first: Row, lines: Sequence[str], indexes: list[int]) -> list[Row]:
    """Return the evenly spaced rows at these indexes, for as long as they look like `first`."""
    rows: list[Row] = []
    for count, k in enumerate(indexes, 1):
        row = read_row(k + 1, lines[k].lstrip(",;\t"))
        is_evenly_spaced = k + 1 - first.number == count * (indexes[0] + 1 - first.number)
        if not row or not is_evenly_spaced or row.case != first.case:
            break
        if {first.form, first.with_pairs_joined().form}.isdisjoint(
            (row.form, row.with_pairs_joined().form)
        ):
            break
        rows.append(row)
    return rows


def _is_numbered_title(label: str, rest: Row) -> bool:
    """Return whether a label and the rest of its line are a title such as "Puzzle 3: TIERE"."""
    is_numbered = re.search(r"[^\W\d][ #]+\d", label) and not re.search(_GRID_NAME, label, re.I)
    return bool(is_numbered) and _is_title_word(rest)


def _is_title_word(text: Row) -> bool:
    """Return whether the text is a word of any language. A short row often is one by chance."""
    return not text.is_separated and text.width > PLAIN_RECTANGLE and looks_like_words(text)


def _is_first_row(label: str, first: Row, below: list[Row]) -> bool:
    """A word after an unknown label may be a title, as in "Season: FALL"."""
    if first.is_separated:
        return True
    if re.search(_GRID_NAME, label, re.I):  # "Board: STAR" is a row, but "Board games" a title
        return bool(re.search(r"[^\w\s]", label)) or not is_word(first)
    if all(map(is_word, (first, *below))):  # such as "Down: COMET" above "Across: ORBIT"
        return False
    completes_board = len(below) + 1 == below[0].width <= _LARGEST_BOGGLE
    return completes_board or (len(below) != first.width and not looks_like_words(first))


def _indented_like(text: str, other: str) -> str:
    return other[: len(other) - len(other.lstrip(" ,;\t"))] + text.lstrip()


def _has_row(line: str, rows: list[Row], in_grid: InGrid, is_above: bool) -> bool:
    """Return whether the line has cells like those of `rows` among other text."""
    like, label = rows[0], LABEL.match(line)
    if (label and _labels_something_else(label[0])) or is_remark_label(line):
        return False
    if like.is_separated and re.search(r"(?<!\w)\w / \w(?!\w)", line):  # A / E for A/E
        return True
    tile = r"(?:[^\W\d]|(?i:qu))"
    gap = r"[\s,;|]+" if like.is_separated else ""
    cells = re.search(rf"(?<![\w'’]){tile}(?:{gap}{tile}){{{like.width - 1}}}(?![\w'’])", line)
    row = cells and read_row(0, cells[0])
    if not cells or not row or row.case != like.case or like.width < 3:
        return False
    before, after = line[: cells.start()].strip(), line[cells.end() :].strip()
    if like.is_separated:
        return bool(re.search(r"\w\w|\d", before + after))
    completes_square = len(rows) + 1 == like.width
    has_comment = not before and bool(re.match(r"[#(<!]|//|\.$", after))
    if len(rows) == like.width or in_grid(row.letters) or len(fold(row.letters)) != like.width:
        return False
    if label and is_above and _is_numbered_title(label[0], row):
        return False
    if is_word(row) or (label and _is_title_word(row)):
        has_row_label = not after and (bool(label) or before[:1].isdigit())
        return completes_square and (has_comment or (is_above and has_row_label))
    is_set_apart = bool(label) or not (before + after).replace(" ", "").isupper()
    return has_comment or (
        is_above and not after and bool(before) and (completes_square or is_set_apart)
    )
