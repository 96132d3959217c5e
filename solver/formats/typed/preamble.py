"""Reading the lines above a typed grid, which hold its title and sometimes its list."""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple

from ...letters import fold, tidy
from ...model.concerns import Concern, concern
from ...search.grid_lookup import GridLookup
from ..headings import is_list_heading_word
from ..list_text.entries import case_of, without_comment
from ..list_text.parse import parse_entries
from ..list_text.remarks import is_list_heading
from .rows import BLANK, RULE, plain_line

_LONGEST_TITLE = 80  # characters
_LONGEST_CHANCE_WORD = 3  # letters: a large grid holds many such words
_TITLE_DECORATION = ' \t#*_=~-|,;:"[]{}'
_ENTRY = re.compile(r"\W*\w[\w.'’-]*(?: [\w.'’-]+){0,2}[\s,;]*")
_NO_TITLE = re.compile(r"sep=|.*_{3}|.*\w\s*=\s*[\[{(]|[\W\d]*$|(?:\S+\s+){5}.*[.:]$")


class Preamble(NamedTuple):
    title: str
    list_text: str
    concerns: tuple[Concern, ...] = ()


def read_preamble(lines: list[str], in_grid: GridLookup, words_below: list[str]) -> Preamble:
    """Return the title and the text of a list. Other lines above the grid are ignored."""
    listed: list[str] = []
    others: list[str] = []
    for paragraph in _paragraphs(lines):
        is_only_list = not words_below and _has_the_form_of_a_list(paragraph, in_grid, listed)
        if is_only_list or _is_list(paragraph, in_grid, goes_on=bool(listed)):
            start = _list_start(paragraph, in_grid) if not listed else 0
            others += paragraph[:start]
            listed += [*paragraph[start:], ""]
        elif not listed:
            others += paragraph
    if listed:
        return Preamble(_title(others), "".join(f"{line}\n" for line in listed))
    return _title_or_short_list(lines, in_grid, words_below)


def _title_or_short_list(lines: list[str], in_grid: GridLookup, words_below: list[str]) -> Preamble:
    """Read lines that are too few to look like a list. One that the grid holds may still be one."""
    start = next((k for k in range(len(lines)) if _may_be_listed(lines, k, in_grid)), None)
    if start is None:
        return Preamble(_title(lines), "")
    line = lines[start].strip(_TITLE_DECORATION)
    if words_below:
        is_explained = len(line) <= _LONGEST_CHANCE_WORD or fold(line) in fold("".join(words_below))
        doubts = () if is_explained or not in_grid(line) else (_doubt(start, line, "a title"),)
        return Preamble(_title(lines), "", doubts)
    title = _title(lines[:start])
    list_text = "".join(f"{entry}\n" for entry in lines[start:] if _ENTRY.fullmatch(entry))
    doubts = () if title else (_doubt(start, line, "the list and not for a title"),)
    return Preamble(title, list_text, doubts)


def _may_be_listed(lines: list[str], k: int, in_grid: GridLookup) -> bool:
    """Return whether the grid holds line `k`, or each word of it, and no mark makes it a title."""
    line = without_comment(lines[k])
    is_underlined = any(below.strip() and RULE.match(below) for below in lines[k + 1 : k + 2])
    if is_underlined or not _ENTRY.fullmatch(line) or len(fold(line)) < 3:
        return False
    words = re.findall(r"[^\W\d]+", line)
    return in_grid(line) or (bool(words) and all(len(w) > 2 and in_grid(w) for w in words))


def _doubt(index: int, line: str, taken_for: str) -> Concern:
    quoted = "".join(filter(str.isprintable, line[:_LONGEST_TITLE]))
    reason = f'line {index + 1} "{quoted}" is in the grid, and was taken for {taken_for}'
    return concern("doubtful-list", reason=reason)


def _paragraphs(lines: list[str]) -> list[list[str]]:
    """Split at blank lines, but keep a grouped or double-spaced list in one paragraph."""
    paragraphs: list[list[str]] = []
    for is_blank, run in groupby(lines, lambda line: bool(BLANK.match(line))):
        if is_blank:
            continue
        paragraph, last = list(run), paragraphs[-1] if paragraphs else []
        is_after_title = len(paragraphs) == len(last) == 1 < len(paragraph)
        both = [line for line in (*last[-2:], *paragraph) if line]
        is_alike = len(set(map(case_of, both))) == 1 and all(map(_ENTRY.fullmatch, both))
        if last and is_alike and not is_after_title:
            last += ["", *paragraph]
        else:
            paragraphs.append(paragraph)
    return paragraphs


def _is_list(paragraph: list[str], in_grid: GridLookup, goes_on: bool) -> bool:
    """Return whether a heading, or enough words in the grid, show the paragraph to be a list."""
    entries = parse_entries("\n".join(paragraph), in_grid).entries
    found = sum(in_grid(entry) for entry in entries if len(entry) > 2)
    if entries and any(is_list_heading(line.partition(":")[0]) for line in paragraph[:2]):
        is_introduced = any(":" in line for line in paragraph[:2])
        return found > 0 or (is_introduced and len(entries) > 1)
    return found >= (1 if goes_on else 2) and 3 * found > len(entries)


def _has_the_form_of_a_list(paragraph: list[str], in_grid: GridLookup, listed: list[str]) -> bool:
    """Return whether the paragraph looks like a list, though the grid may lack its words."""
    entries = parse_entries("\n".join(paragraph), lambda _: False).entries
    label, colon, _ = paragraph[0].partition(":")
    if entries and colon and is_list_heading_word(label):
        return True
    words = [entry for entry in entries if entry.isalpha() and len(entry) > 2]
    is_even = any(all(map(case, words)) for case in (str.isupper, str.islower, str.istitle))
    fewest = 2 if listed or any(map(in_grid, words)) else 3
    may_be_titles = "" in paragraph
    return (
        is_even
        and not may_be_titles
        and len(words) >= fewest
        and 3 * len(words) >= 2 * len(entries)
    )


def _list_start(paragraph: list[str], in_grid: GridLookup) -> int:
    """Return the index of the list's first line, which may follow a title directly."""
    for k, line in enumerate(paragraph):
        entries = parse_entries(line, in_grid).entries
        if is_list_heading(line.partition(":")[0]) or sum(map(in_grid, entries)) > 1:
            return k
        if any(map(in_grid, entries)):
            break
    return 0


def _title(lines: list[str]) -> str:
    lines = [plain_line(line).strip() for line in lines if line and not RULE.match(line)]
    lines = [line for line in lines if not _NO_TITLE.match(line)]
    lines = [re.sub(r"(?i)^title:", "", line).strip(_TITLE_DECORATION) for line in lines]
    spaced = [line for line in lines[:2] if re.fullmatch(r"\S(?: +\S)+", line)]
    if spaced and spaced[0] == lines[0]:  # W O R D above F I N D
        lines = [re.sub(r"(?<=\S) (?=\S)", "", "  ".join(spaced))]
    title = " ".join("".join(c for c in lines[0] if c.isprintable()).split()) if lines else ""
    return title if len(title) <= _LONGEST_TITLE and tidy(title) else ""
