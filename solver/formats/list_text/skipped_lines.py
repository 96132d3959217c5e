"""Finding the lines that were dropped as headings or remarks, but may be missing words."""

from __future__ import annotations

import re
from collections.abc import Collection

from .entries import case_of, split_entries
from .remarks import InGrid, is_list_heading

_LONGEST_ENTRY = 5  # words
_NEVER_AN_ENTRY = re.compile(r"https?:|www\.|©|_{3}|^sep=|page \d|\d.(?:letter|digit)|:\W*$", re.I)
_AS_A_WORD = re.compile(r"numbers$|find$|word (?!list|bank|box)", re.I)  # unlike WORDS or PALABRAS


def doubtful_skipped_lines(lines: list[str], kept: Collection[int], in_grid: InGrid) -> list[int]:
    """Return the indexes of dropped lines that look and stand like the list's words."""
    heads = {k: line.partition(":")[0] for k, line in enumerate(lines) if line}
    words = {k for k in kept if len(split_entries(heads[k])) == 1}
    cases = {case_of(heads[k]) for k in words}
    has_numbers = any(heads[k].strip().isdigit() for k in words)

    is_double_spaced = len(words) > 1 and not any(k + 1 in heads for k in heads)
    step = 2 if is_double_spaced else 1

    def is_doubtful(k: int) -> bool:
        line, head = lines[k].strip(), heads[k].strip(" \t,;")
        if _NEVER_AN_ENTRY.search(line) or not 0 < len(head.split()) <= _LONGEST_ENTRY:
            return False
        if is_list_heading(head) and (has_numbers or not _AS_A_WORD.match(head)):
            return False
        if any(
            _are_formatted_alike(lines[k], lines[n]) for n in (k - step, k + step) if n in words
        ):
            return True
        is_last = k > max(words, default=k)
        is_plain = head[-1].isalpha() and ":" not in line
        is_even = case_of(head) != "mixed" or head.istitle()
        return is_last and is_plain and is_even and case_of(head) in cases

    return [k for k in heads if k not in kept and re.search(r"\w", lines[k]) and is_doubtful(k)]


def _are_formatted_alike(line: str, word: str) -> bool:
    """Return whether two lines agree in having a definition, and in having a marker."""
    return (":" in line) == (":" in word) and line.strip()[0].isalpha() == word.strip()[0].isalpha()
