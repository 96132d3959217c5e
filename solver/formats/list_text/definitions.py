"""Removing the labels, clues and definitions that share a line with a listed word."""

from __future__ import annotations

import re

from .entries import SENTENCE_START, split_entries
from .remarks import InGrid, is_list_heading
from .tables import has_word, is_phrase, with_word_columns_only, word_columns

# What stands between a word and its meaning, and whether it also stands between two words.
_DEFINITION_SEPARATORS = (
    (re.compile(r"(?<!\d):(?=\s|$|[\",;])|(?<=\w\w\w):|(?<=[^\W\d] \d):|："), False),
    (re.compile(r"\s*(?:=>?|->|→)\s*(?=\w)"), False),
    (re.compile(r"(?<=\S)(?:\s[-–—]+\s|\s?[–—]\s?|\s?\.{3,}\s?|\s?/\s?)"), True),
    (re.compile(SENTENCE_START), True),
    (re.compile(r"(?<=\w)\?\s"), True),
)


def without_definitions(lines: list[str], in_grid: InGrid) -> list[str]:
    """Return each line with only its words. Lines of the same form are read alike."""
    lines = [part for line in lines for part in _each_label(line)]
    plain = set(lines)  # a word that comes again with its place is not listed twice
    lines = [
        "" if new != old and new in plain else new
        for old, new in zip(lines, with_word_columns_only(lines, in_grid), strict=True)
    ]
    for link, also_separates in _DEFINITION_SEPARATORS:
        parts = {k: link.split(line, maxsplit=1) for k, line in enumerate(lines)}
        pairs = {k: (p[0], p[1]) for k, p in parts.items() if len(p) == 2 and split_entries(p[0])}
        if also_separates:
            pairs = {k: pair for k, pair in pairs.items() if split_entries(pair[1])}
        if pairs:
            chosen = _word_side(pairs, in_grid) if also_separates else _labelled(pairs, in_grid)
            chosen = {k: "" if word in plain else word for k, word in chosen.items()}
            lines = [chosen.get(k, line) for k, line in enumerate(lines)]
    return lines


def _each_label(line: str) -> list[str]:
    """Split a line with several labels, such as "COMET: icy; ORBIT: a path"."""
    return re.split(r"[;,.]\s*(?=[^;,.:]{1,40}:)", line) if line.count(":") > 1 else [line]


def _labelled(pairs: dict[int, tuple[str, str]], in_grid: InGrid) -> dict[int, str]:
    """Keep the side with the words: the left of "COMET: icy", the right of "Planets: Mars"."""
    heads = sum(has_word(head, in_grid) for head, _ in pairs.values())
    tails = sum(has_word(tail, in_grid) for _, tail in pairs.values())
    phrases = sum(is_phrase(b) and not is_phrase(a) for a, b in pairs.values())
    words_lead = heads > tails if heads != tails else 2 * phrases > len(pairs) > 1

    def words_of(head: str, tail: str) -> str:
        has_head, has_tail = has_word(head, in_grid), has_word(tail, in_grid)
        if is_list_heading(head):
            return head if words_lead and has_head and not has_tail else tail
        is_label = has_tail and not (has_head or is_phrase(tail))
        return head if words_lead and not is_label else tail

    return {k: words_of(*pair) for k, pair in pairs.items()}


def _word_side(pairs: dict[int, tuple[str, str]], in_grid: InGrid) -> dict[int, str]:
    """Keep COMET of "COMET - an icy body", but both sides of "COMET - ORBIT"."""
    sides = word_columns([list(pair) for pair in pairs.values()], in_grid)
    return {k: pair[sides[0]] for k, pair in pairs.items()} if sides else {}
