"""The lines above a typed grid: its title, and sometimes its list."""

from __future__ import annotations

import re
from itertools import groupby

from ...letters import tidy
from ...search.holding import Holding
from ..list_text.asides import is_list_heading
from ..list_text.settling import settled_entries
from .rows import BLANK, RULE, plain_line

_LONGEST_TITLE = 80  # characters
_TRIMMINGS = ' \t#*_=~-|,;:"[]{}'
_NO_TITLE = re.compile(r"sep=|.*_{3}|.*\w\s*=\s*[\[{(]|[\W\d]*$|(?:\S+\s+){5}.*[.:]$")


def read_preamble(lines: list[str], holds: Holding, has_list: bool) -> tuple[str, str]:
    """The title, and the text of a list. What else stands above a grid is passed over."""
    listed: list[str] = []
    others: list[str] = []
    for is_blank, run in groupby(lines, lambda line: bool(BLANK.match(line))):
        paragraph = [] if is_blank else list(run)
        is_only_list = not has_list and _has_the_form_of_a_list(paragraph)
        if is_only_list or _is_list(paragraph, holds, goes_on=bool(listed)):
            start = _list_start(paragraph, holds) if not listed else 0
            others += paragraph[:start]
            listed += [*paragraph[start:], ""]
        elif not listed:
            others += paragraph
    return _title(others), "".join(f"{line}\n" for line in listed)


def _is_list(paragraph: list[str], holds: Holding, goes_on: bool) -> bool:
    entries = settled_entries("\n".join(paragraph), holds)
    held = sum(holds(entry) for entry in entries if len(entry) > 2)
    if entries and any(is_list_heading(line.partition(":")[0]) for line in paragraph[:2]):
        is_introduced = any(":" in line for line in paragraph[:2])
        return held > 0 or (is_introduced and len(entries) > 1)
    return held >= (1 if goes_on else 2) and 3 * held > len(entries)


def _has_the_form_of_a_list(paragraph: list[str]) -> bool:
    """Three words or more in one case, though the grid may have none of them."""
    entries = settled_entries("\n".join(paragraph), lambda _: False)
    words = [entry for entry in entries if entry.isalpha() and len(entry) > 2]
    is_even = any(all(map(case, words)) for case in (str.isupper, str.islower, str.istitle))
    return is_even and len(words) > 2 and 3 * len(words) >= 2 * len(entries)


def _list_start(paragraph: list[str], holds: Holding) -> int:
    """Past a title right above the list's heading, or above its one line of words."""
    for k, line in enumerate(paragraph):
        entries = settled_entries(line, holds)
        if is_list_heading(line.partition(":")[0]) or sum(map(holds, entries)) > 1:
            return k
        if any(map(holds, entries)):
            break
    return 0


def _title(lines: list[str]) -> str:
    lines = [plain_line(line).strip() for line in lines if not RULE.match(line)]
    lines = [line for line in lines if not _NO_TITLE.match(line)]
    lines = [re.sub(r"(?i)^title:", "", line).strip(_TRIMMINGS) for line in lines]
    spaced = [line for line in lines[:2] if re.fullmatch(r"\S(?: +\S)+", line)]
    if spaced and spaced[0] == lines[0]:  # W O R D above F I N D
        lines = [re.sub(r"(?<=\S) (?=\S)", "", "  ".join(spaced))]
    title = " ".join("".join(c for c in lines[0] if c.isprintable()).split()) if lines else ""
    return title if len(title) <= _LONGEST_TITLE and tidy(title) else ""
