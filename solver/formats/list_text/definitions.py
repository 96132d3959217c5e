"""Lists in two columns, of which one has the words and the other their meanings or places."""

from __future__ import annotations

import re

from .entries import SENTENCE_START, case_of, split_entries
from .remarks import InGrid, is_list_heading

# What stands between a word and its meaning, and whether it also stands between two words.
_DEFINITION_SEPARATORS = (
    (re.compile(r"(?<!\d):(?=\s|$|[\",;])|(?<=\w\w\w):|(?<=[^\W\d] \d):|："), False),
    (re.compile(r"\s*(?:=>?|->|→)\s*(?=\w)"), False),
    (re.compile(r"(?<=\S)(?:\s[-–—]+\s|\s?[–—]\s?|\s?\.{3,}\s?|\s?/\s?)"), True),
    (re.compile(SENTENCE_START), True),
    (re.compile(r"(?<=\w)\?\s"), True),
    (re.compile(r"(?<=[^\W\d][^\W\d])\"?(?:\s*[\t|;,]|\s\s)[\s|]*"), True),
)
_LONGEST_TERM = 3  # words, where no grid shows which side is the word


def without_definitions(lines: list[str], in_grid: InGrid) -> list[str]:
    """Each line less its label, clue or meaning. All lines of one form are read alike."""
    lines = [part for line in lines for part in _each_label(line)]
    plain = set(lines)  # a word that comes again with its place is not listed twice
    for link, also_separates in _DEFINITION_SEPARATORS:
        parts = {k: link.split(line, maxsplit=1) for k, line in enumerate(lines)}
        pairs = {k: (p[0], p[1]) for k, p in parts.items() if len(p) == 2 and split_entries(p[0])}
        if also_separates:
            pairs = {k: pair for k, pair in pairs.items() if split_entries(pair[1])}
        if pairs:
            chosen = _columns(pairs, in_grid) if also_separates else _labelled(pairs, in_grid)
            chosen = {k: "" if word in plain else word for k, word in chosen.items()}
            lines = [chosen.get(k, line) for k, line in enumerate(lines)]
    return lines


def _each_label(line: str) -> list[str]:
    """COMET: icy; ORBIT: a path."""
    return re.split(r"[;,.]\s*(?=[^;,.:]{1,40}:)", line) if line.count(":") > 1 else [line]


def _has_word(text: str, in_grid: InGrid) -> bool:
    """Also by a marker, a note or other words. Short texts are in any grid by chance."""
    entries = split_entries(text)
    bare = (re.sub(r"^\w{1,3}[-.)]\s*|\s+\(.*", "", entry) for entry in entries)
    run_on = [in_grid(word) for word in text.split() if len(word) > 2]
    is_found = any(in_grid(entry) for entry in (*entries, *bare) if len(entry) > 2)
    return is_found or (len(run_on) > 1 and 2 * sum(run_on) > len(run_on))


def _is_phrase(text: str) -> bool:
    entries = split_entries(text)
    return bool(entries) and max(len(entry.split()) for entry in entries) > _LONGEST_TERM - 1


def _labelled(pairs: dict[int, tuple[str, str]], in_grid: InGrid) -> dict[int, str]:
    """COMET: an icy body; or Planets: Mars, Venus."""
    heads = sum(_has_word(head, in_grid) for head, _ in pairs.values())
    tails = sum(_has_word(tail, in_grid) for _, tail in pairs.values())
    phrases = sum(_is_phrase(b) and not _is_phrase(a) for a, b in pairs.values())
    words_lead = heads > tails if heads != tails else 2 * phrases > len(pairs) > 1

    def words_of(head: str, tail: str) -> str:
        has_head, has_tail = _has_word(head, in_grid), _has_word(tail, in_grid)
        if is_list_heading(head):
            return head if words_lead and has_head and not has_tail else tail
        is_label = has_tail and not (has_head or _is_phrase(tail))
        return head if words_lead and not is_label else tail

    return {k: words_of(*pair) for k, pair in pairs.items()}


def _fewest_pairs(words: list[str], notes: list[str]) -> int:
    """That show a column to be notes. One that looks like more words may just be missing."""
    are_distinct = len({note.strip() for note in notes}) == len(notes)
    are_worded = all(re.search(r"[^\W\d]{3}", note) for note in notes)
    is_like_words = are_distinct and are_worded and case_of(notes[0]) == case_of(words[0])
    return 5 if is_like_words else 3


def _columns(pairs: dict[int, tuple[str, str]], in_grid: InGrid) -> dict[int, str]:
    """COMET - an icy body; but both words of COMET - ORBIT, though the grid may lack one."""
    for side in (0, 1):
        words, notes = ([pair[s] for pair in pairs.values()] for s in (side, 1 - side))
        if any(len(split_entries(word)) > 2 for word in words):
            continue
        found = sum(_has_word(word, in_grid) for word in words)
        phrases = sum(map(_is_phrase, notes))
        are_notes = 2 * phrases > len(pairs) or (
            len(pairs) >= _fewest_pairs(words, notes) and 2 * found > len(pairs)
        )
        by_chance = (len(pairs) - 1) // 5 if 2 * phrases > len(pairs) else 0
        noted = [note for note in notes if _has_word(note, in_grid)]
        if len(noted) == 1 and len(noted[0].strip()) <= 3 and found == len(pairs) > 3:
            by_chance = 1
        if found and are_notes and len(noted) <= by_chance:
            chosen = dict(zip(pairs, words, strict=True))
            if is_list_heading(words[0]) and not in_grid(words[0]):  # a table's header
                chosen[next(iter(pairs))] = ""
            return chosen
    return {}
