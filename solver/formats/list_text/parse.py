"""Reading the entries of a list. Where a line can be read in two ways, the grid decides."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...letters import ordinary_forms, spelling
from .definitions import without_definitions
from .entries import split_entries, without_comment
from .markers import without_markers
from .remarks import InGrid, before_answer_key, lines_with_words, without_directions
from .skipped_lines import doubtful_skipped_lines
from .tables import with_named_columns_only

_LONG_GAP = re.compile(r"[^\S\r\n]{40,}")  # would make the other patterns slow
_TAG = re.compile(r"</?(?:li|ul|ol|br|td|tr)\s?/?>|~~")
_ANSWER = re.compile(r"\(([^()]+)\)\W*$")
_NOTE = re.compile(
    r"\s+\(\d+, ?\d+\)\s+[NSEW]{1,2}\b|(?<=\w)\s+(?:\([^()]*\)|\[[^\[\]]*\])"
    r"|(?<=\w\w)\([\d\s,-]+[NSEW]{0,2}\)"
    r"|(?<=\w), ?[-¨]{1,2}[a-z]{0,3}$"  # a plural's ending: der Hund, -e
)
_PART_OF_SPEECH = re.compile(r" \((?:n|v|adj|adv|noun|verb)\.?\) (?=\w+ \w)")
_PLACE = re.compile(  # COMET SE @ 2 4
    r"(?<=[^\W\d]{2})(?=.*[\d@])(?:[\s:@]+(?:[NS][EW]?|[EW]|at|row|col|column|[a-z]?\d+))*[\s:@]*$",
    re.I,
)
_FLAGS = re.compile(r"(?<=[^\W\dA-Z])/[A-Z\d]+$")  # Hunspell's
_AND = re.compile(r"(?:^|\s)(?:and|&|und|et|y|e|en|og|och|ja|i|и|ve|και)\s", re.I)
_REQUEST = re.compile(
    r"(?:(?:can you )?(?:find|look for|search for)(?: the(?:se)? words?)?|(?:the )?words are)\s",
    re.I,
)


class ParsedEntries(NamedTuple):
    entries: list[str]
    skipped_lines: list[str]  # lines that were left out, and may be words that the grid lacks


def parse_entries(text: str, in_grid: InGrid) -> ParsedEntries:
    """Return the list's entries. With no grid, pass an `in_grid` that is always false."""
    lines = [
        without_comment(line) for line in _LONG_GAP.sub("  ", ordinary_forms(text)).splitlines()
    ]
    lines = [without_directions(_TAG.sub("", line)) for line in lines]
    lines = [line if line.strip(' \t,;"') else "" for line in lines]
    lines = before_answer_key(_with_answers_to_clues(lines, in_grid), in_grid)
    lines = with_named_columns_only(lines, in_grid)
    kept = lines_with_words(lines, in_grid)
    skipped_lines = [
        lines[k].strip(" \t,;") for k in doubtful_skipped_lines(lines, set(kept), in_grid)
    ]
    lines = [_broken_at_markers(_without_notes(lines[k], in_grid)) for k in kept]
    lines = _unwrapped(without_definitions(lines, in_grid), in_grid)
    entries = list(without_markers([e for line in lines for e in split_entries(line)], in_grid))
    are_run_on = any(len(_words_in(entry, in_grid)) > 2 for entry in entries if " " in entry)
    words = [word for entry in entries for word in _words_in(entry, in_grid, are_run_on)]
    return ParsedEntries(words, skipped_lines)


def _with_answers_to_clues(lines: list[str], in_grid: InGrid) -> list[str]:
    """Keep COMET of "An icy body (COMET)" if the grid mostly holds the bracketed part."""
    answers = [_ANSWER.search(line) for line in lines]
    lead = sum(
        in_grid(a[1]) - in_grid(a.string[: a.start()]) for a in answers if a and len(a[1]) > 2
    )
    if 2 * lead <= max(2, sum(map(bool, answers))):
        return lines
    return [answer[1] if answer else line for line, answer in zip(lines, answers, strict=True)]


def _broken_at_markers(line: str) -> str:
    """Separate entries that have only a marker between them, as in "a) COMET b) ORBIT"."""
    if re.match(r"\s*\(?a[.)]\s.* \(?b[.)]\s|\s*1-\w.* 2-\w", line, re.I):
        return re.sub(r" (?=\(?[a-zA-Z][.)]\s|\d+-\w)", "  ", line)
    return line


def _unwrapped(lines: list[str], in_grid: InGrid) -> list[str]:
    """Rejoin a phrase that a line break split, in a list with commas."""
    joined: list[str] = []
    for line in lines:
        before = joined[-1].rpartition(",")[2].strip() if joined and "," in joined[-1] else ""
        after = line.partition(",")[0].strip()
        if before and after and ", " in joined[-1] and in_grid(f"{before} {after}"):
            joined[-1] += f" {line.strip()}"
        else:
            joined.append(line)
    return joined


def _without_notes(line: str, in_grid: InGrid) -> str:
    """Remove a note such as "(an icy body)" or "(5)", before its commas can split it."""
    bare = _NOTE.sub("", _PART_OF_SPEECH.sub(": ", line))
    if bare == line or in_grid(line):
        return line
    is_numbering = re.search(r"\(\d+\) \w", line)
    return line if is_numbering else bare


def _words_in(entry: str, in_grid: InGrid, are_run_on: bool = False) -> list[str]:
    """Return the entry, or its parts if the grid holds those and not the whole."""
    if entry.isalpha() or in_grid(entry):
        return [entry]
    for extra in (_FLAGS, _PLACE, _REQUEST):
        bare = extra.sub("", entry, count=1)
        if bare != entry and (in_grid(bare) or extra is _FLAGS):
            return [bare]
    for between in (_AND, re.compile(r"[/+]|(?<=\w\w\w)\.\s")):
        parts = [part.strip() for part in between.split(entry) if spelling(part)]
        if parts != [entry] and any(in_grid(part) for part in parts if len(part) > 2):
            return parts
    parts = entry.split()
    found = sum(in_grid(part) for part in parts if len(part) > 2)
    if len(parts) > 2 and (2 * found > len(parts) or (found and are_run_on)):
        return _with_phrases(parts, in_grid)
    return [entry]


def _with_phrases(parts: list[str], in_grid: InGrid) -> list[str]:
    """Join neighbouring words into a phrase where the grid holds them as one."""
    words = parts[:1]
    for part in parts[1:]:
        if in_grid(f"{words[-1]} {part}"):
            words[-1] += f" {part}"
        else:
            words.append(part)
    return words
