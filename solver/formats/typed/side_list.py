"""Separating a grid's rows from a list that is typed beside them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

_GAP = re.compile(r"\s*[\t,;|│┃║][\s,;|│┃║]*|\s+")
_WORD = r"[^\W_]{3}|[^\W_]{2}\s[^\W_]{2}"
_MARKER = r"(?:\(?\w{1,3}[.)]|\[[ xX]?\]|[-*]|[^\x00-\x7f\w\s·])\s?"
_STARTS_LIST = re.compile(rf"\"?(?:{_MARKER})?(?:{_WORD})")
_SHORT_WORD = re.compile(r"\w\w\b|\w[-'.]\w|\w \w{3}")
_CELLS = re.compile(r"(?:.*\s)?\S \S \S|\s*\w{5,}")  # a row that one space may end
_ENDS_LIST = re.compile(r"[^\W_]{3}[\":)]?$")


def side_list_splits(lines: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """Yield two ways to split every line into a row and words: words right, then left."""
    cuts: list[tuple[str, str]] = []
    last = ""  # the latest row with words beside it
    for line in lines:
        row, side = _cut_right(line)
        lead = line[: len(line) - len(line.lstrip(" \t,;"))]
        is_past_grid = len(lead) > len(last) or _fields(lead) >= _fields(last) > 1
        if last and is_past_grid and re.search(_WORD, line):  # the list goes on, the grid does not
            row, side = "", line[len(lead) :]
        last = row if row and side else last
        cuts.append((row, side))
    yield cuts
    yield [_cut_left(line) for line in lines]


def _cut_right(line: str) -> tuple[str, str]:
    """Return the row, and the words to its right."""
    narrowest = len(line)
    for gap in _gaps(line):
        row, rest = line[: gap.start()], line[gap.end() :]
        if re.fullmatch(r"[\s|│┃║]*(?:\d{1,3}[.):]?)?", row):  # an indent, or a row's number
            continue
        is_wider = len(gap.group()) > narrowest
        starts = _STARTS_LIST.match(rest) or (is_wider and _SHORT_WORD.match(rest))
        if starts and (gap.group() != " " or _CELLS.fullmatch(row)):
            return row + re.sub(r"[^,;\t]", "", gap.group())[1:], rest
        narrowest = min(narrowest, len(gap.group()))
    return line, ""


def _cut_left(line: str) -> tuple[str, str]:
    """Return the row, still in its place on the line, and the words to its left."""
    for gap in reversed(_gaps(line.rstrip(" \t,;|"))):
        words = line[: gap.start()]
        if gap.group() != " " and _ENDS_LIST.search(words[-5:]):
            return re.sub(r"[^,;\t]", " ", words) + line[gap.start() :], words
    return line, ""


def _gaps(line: str) -> list[re.Match[str]]:
    """Return the places where the line could be split. A line of single letters has none."""
    return list(_GAP.finditer(line)) if re.search(r"\w\w", line) else []


def _fields(text: str) -> int:
    return 1 + sum(map(text.count, ",;\t"))
