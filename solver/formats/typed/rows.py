"""Reading one line of a typed grid as cells, with the place of each on the line."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Literal, TypeVar

from ...letters import ordinary_forms, split_letters
from ...limits import MAX_SIDE, MAX_TILE_LETTERS
from ...model.puzzle import UNSEEN
from ...tiles import is_special_tile, is_tile

HOLES = frozenset((*".·•_-*#–—■□█⬛⬜・", "null", "None"))
BLANK = re.compile(r"[\s,;\"]*$")
# A table's rule, an underline or a code fence.
RULE = re.compile(r"(?:[-\s+|:=`~\u2500-\u257f]*|\s*(?:```\w+|_{5,}|\*{5,})\s*)$")
_DELIMITER = re.compile(r"[,;\t|│┃║]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_LONGEST_LINE = 20 * MAX_SIDE  # characters read of a line: enough to refuse it as too wide
_QUOTES = "\"'“”‘’[]{}() "
_WRAPPING = re.compile(r"^\s*(?:>+|\w{3,}\s*=\s*(?=[\[{(]))|(?<!\w)'|'(?!\w)")  # mail, or code
_SIGNS_BETWEEN_CELLS = re.compile(
    r"\s*(?:Qu|\w) ?([-.·•/&]) ?(?:Qu|\w)(?: ?\1 ?(?:Qu|\w))+\s*(?:\\\\\s*)?"
)
_BULLETED = re.compile(r"\s*[-–—*#•·■□] \w\w(?:\w|$)")
_DASH_OF_AFFIX = re.compile(r"(?<=\w)[‐‑–](?!\w)|(?<!\w)[‐‑–](?=\w)")  # as word processors set it
_BOLD = re.compile(r"\*\*(\w{1,3})\*\*")
_LARGEST_BOARD = 6  # cells across
_SHORTEST_SIGNED_BOARD = len("C-A-T-D-O-G-E-M-U")
_LABEL = re.compile(r"\w\w:(?![^\s,;])")

# delimited: "C,A,T"   spaced: "C A T"   packed: "CAT"   grouped: "CATXY ZDOGS", or prose
Layout = Literal["delimited", "spaced", "packed", "grouped"]
T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """One line read as cells. The comment on `Layout` shows the ways of writing one."""

    number: int  # of the line, from 1
    text: str
    layout: Layout
    cells: tuple[str, ...]  # "" for an empty field
    offsets: tuple[int, ...]  # in fields when delimited, else in characters

    @cached_property
    def case(self) -> Literal["upper", "lower", "mixed"]:
        text = self.text.replace("Qu", "QU").replace("ß", "")
        return "upper" if text == text.upper() else "lower" if text == text.lower() else "mixed"

    @property
    def indent(self) -> int:
        return self.offsets[0]

    @property
    def is_separated(self) -> bool:
        """Whether spaces or delimiters stand between the cells, which no word has."""
        return self.layout == "delimited" or (self.layout == "spaced" and self.width > 1)

    @property
    def has_tiles(self) -> bool:
        return any(len(cell) > 1 for cell in self.cells)

    @cached_property
    def width(self) -> int:
        """The number of cells, not counting empty fields at the end."""
        return max((i + 1 for i, cell in enumerate(self.cells) if cell), default=0)

    @cached_property
    def has_holes(self) -> bool:
        return any(not cell or cell in HOLES for cell in self.cells[: self.width])

    @property
    def form(self) -> tuple[Layout, int]:
        """The layout and the width, which all the rows of a rectangle share."""
        return self.layout, self.width

    @cached_property
    def letters(self) -> str:
        return "".join(cell for cell in self.cells if cell not in HOLES)

    @cached_property
    def invalid_cells(self) -> list[str]:
        """The texts that stand in a cell's place, but are neither a tile nor a hole."""
        written = (cell for cell in dict.fromkeys(self.cells) if cell and cell not in HOLES)
        return [c for c in written if c != UNSEEN and not is_tile(c)]

    @property
    def letter_count(self) -> int:
        return sum(1 for cell in self.cells if cell and cell not in HOLES)

    @property
    def row_likeness(self) -> float:
        """1 for a clean row, and less for a line that looks like prose."""
        return (0.5 if self.layout == "grouped" else 1) / (1 + len(self.invalid_cells))

    def with_pairs_joined(self, pair: str = "qu") -> Row:
        """Return the row with each QU, or other such pair of letters, in one cell."""
        if self.layout != "packed":
            return self
        cells = tuple(re.findall(rf"(?i){pair}|.", "".join(self.cells)))
        return replace(self, cells=cells, offsets=self.offsets[: len(cells)])


def commonest(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def plain_line(line: str) -> str:
    """Cut a line to the longest that a row can be, and normalise its characters."""
    line = ordinary_forms(line[:_LONGEST_LINE].translate(_INVISIBLE))
    return _DASH_OF_AFFIX.sub("-", line)


def with_signs_as_spaces(lines: Sequence[str]) -> list[str]:
    """Rewrite C-A-T or C.A.T as C A T, if every row is written that way.

    In a grid with other rows too, such signs are holes.
    """
    result: list[str] = []
    for sign, run in groupby(
        lines, lambda line: (found := _SIGNS_BETWEEN_CELLS.fullmatch(line)) and found[1]
    ):
        rows = list(run)
        after = len(result) + len(rows)
        is_whole = all(len(line) != len(rows[0]) for line in (*result[-1:], *lines[after:][:1]))
        is_enough = len(rows) > 2 or (len(rows) == 1 and len(rows[0]) >= _SHORTEST_SIGNED_BOARD)
        if sign and is_enough and (is_whole or sign == "-"):
            rows = [row.replace(sign, " ").replace("\\", "") for row in rows]
        result += rows
    return result


def with_letter_pairs(rows: list[Row]) -> list[Row]:
    """Make one cell of Dutch IJ, or of QU on a small board, where that evens out the rows."""
    is_small = len(rows) <= _LARGEST_BOARD and min(row.width for row in rows) <= _LARGEST_BOARD
    if len({row.width for row in rows}) == 1:
        return rows
    joined = [row.with_pairs_joined("qu|ij" if is_small else "ij") for row in rows]
    widths = [row.width for row in rows]
    widths += [new.width for old, new in zip(rows, joined, strict=True) if new.width != old.width]
    usual = commonest(widths)
    return [
        new if new.width == usual < old.width else old
        for old, new in zip(rows, joined, strict=True)
    ]


def read_row(number: int, line: str) -> Row | None:
    """Return the line as a row of cells, or None if it can only be a heading or a list."""
    line = _BOLD.sub(r"\1", _WRAPPING.sub(lambda found: " " * len(found.group()), line))
    if _LABEL.search(line) or _BULLETED.match(line):
        return None
    fields = split_fields(line)
    filled = [field for field in fields if field]
    if len(filled) > 1 or (len(fields) > 1 and _are_tiles(filled)):
        if _are_tiles(filled):
            return Row(number, line, "delimited", tuple(fields), tuple(range(len(fields))))
        if not _are_tiles(" ".join(filled).split()):
            return None
    # One filled field is a whole row in a spreadsheet's cell, or is indented with tabs.
    line = re.sub(r"[\"“”\[\]{}]", " ", _DELIMITER.sub(" ", line.expandtabs())).rstrip()
    tokens = list(re.finditer(r"\S+", line))
    texts = tuple(token.group() for token in tokens)
    if not tokens:
        return None
    if _are_tiles(texts):
        return Row(number, line, "spaced", texts, tuple(token.start() for token in tokens))
    placed = [(i, c) for i, c in enumerate(_packed_cells(line)) if not c.isspace()]
    cells, offsets = tuple(c for _, c in placed), tuple(i for i, _ in placed)
    return Row(number, line, "packed" if len(tokens) == 1 else "grouped", cells, offsets)


def split_fields(line: str) -> list[str]:
    return [field.strip(_QUOTES) for field in _DELIMITER.split(line)]


def _are_tiles(texts: list[str] | tuple[str, ...]) -> bool:
    """Return whether the texts are cells, mostly of one letter, and not short words."""
    sizes = list(map(_size_as_cell, texts))
    if not sizes or max(sizes) > MAX_TILE_LETTERS:
        return 3 * sizes.count(1) > 2 * len(sizes)  # a row with a typing error, named later
    return 2 * sizes.count(1) >= len(sizes) or (min(sizes), max(sizes)) == (1, 2)


def _size_as_cell(text: str) -> int:
    """Count the letters of a text, or 1 where nothing but a cell is written that way."""
    if len(text) > 1 and is_special_tile(text):  # "-cat" and "cat/dog" may be entries of a list
        return 1 if text.endswith("-") or len(text) == len("A/E") else 2
    return 1 if text in HOLES else len(split_letters(text))


def _packed_cells(line: str) -> list[str]:
    """Split a line into letters, keeping Boggle's "Qu" together among capitals."""
    if "Qu" in line and line.replace("Qu", "").isupper():
        return re.findall(r"Qu|.", line)
    return split_letters(line)
