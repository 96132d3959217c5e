"""The entries of a hand-written list, where the grid settles what their form leaves open."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from ...letters import ordinary_forms, spelling
from .asides import Holds, without_asides
from .entries import split_entries, without_comment
from .meanings import without_meanings

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
# May be the start of a word too: 7 UP, A. LINCOLN, T-REX, O RING.
_MARKER = re.compile(r"[#(]?(\d{1,3}|[ivx]{2,5}|[^\W\d])(?:[-–.):º°]+\s*|\s+|$)", re.I)
_LONG_GAP = re.compile(r"[^\S\r\n]{40,}")  # would make the other patterns slow
_ANSWER = re.compile(r"\(([^()]+)\)\W*$")
_NOTE = re.compile(
    r"\s+\(\d+, ?\d+\)\s+[NSEW]{1,2}\b|(?<=\w)\s+(?:\([^()]*\)|\[[^\[\]]*\])|(?<=\w\w)\([\d\s,-]+\)"
)
_PLACE = re.compile(  # COMET SE @ 2 4
    r"(?<=[^\W\d]{2})(?=.*[\d@])(?:[\s:@]+(?:[NS][EW]?|[EW]|at|row|col|column|[a-z]?\d+))*[\s:@]*$",
    re.I,
)
_FLAGS = re.compile(r"(?<=[^\W\dA-Z])/[A-Z\d]+$")  # Hunspell's
_AND = re.compile(r"(?:^|\s)(?:and|&|und|et|y|e|en|og|och|ja|i|и|ve|και)\s", re.I)
_REQUEST = re.compile(r"(?:can you )?(?:find|look for|search for)(?: the(?:se)? words?)?\s", re.I)


def settled_entries(text: str, holds: Holds) -> list[str]:
    """`holds` says whether the grid has some text; with no grid, it never does."""
    lines = [
        without_comment(line) for line in _LONG_GAP.sub("  ", ordinary_forms(text)).splitlines()
    ]
    lines = [line if line.strip(' \t,;"') else "" for line in lines]
    lines = without_asides(_with_answers_to_clues(lines, holds), holds)
    lines = [_broken_at_markers(_without_notes(line, holds)) for line in lines]
    lines = _unwrapped(without_meanings(lines, holds), holds)
    entries = [entry for line in lines for entry in split_entries(line)]
    return [word for entry in _without_markers(entries, holds) for word in _words_in(entry, holds)]


def _with_answers_to_clues(lines: list[str], holds: Holds) -> list[str]:
    """An icy body (COMET): the grid has what is in the brackets, and not what is before them."""
    answers = [_ANSWER.search(line) for line in lines]
    lead = sum(holds(a[1]) - holds(a.string[: a.start()]) for a in answers if a and len(a[1]) > 2)
    if 2 * lead <= max(2, sum(map(bool, answers))):
        return lines
    return [answer[1] if answer else line for line, answer in zip(lines, answers, strict=True)]


def _broken_at_markers(line: str) -> str:
    """a) COMET b) ORBIT, or 1-COMET 2-ORBIT, with only single spaces."""
    if re.match(r"\s*\(?a[.)]\s.* \(?b[.)]\s|\s*1-\w.* 2-\w", line, re.I):
        return re.sub(r" (?=\(?[a-zA-Z][.)]\s|\d+-\w)", "  ", line)
    return line


def _unwrapped(lines: list[str], holds: Holds) -> list[str]:
    """A phrase that the end of a line broke in two, in a list with commas."""
    joined: list[str] = []
    for line in lines:
        before = joined[-1].rpartition(",")[2].strip() if joined and "," in joined[-1] else ""
        after = line.partition(",")[0].strip()
        if before and after and ", " in joined[-1] and holds(f"{before} {after}"):
            joined[-1] += f" {line.strip()}"
        else:
            joined.append(line)
    return joined


def _without_notes(line: str, holds: Holds) -> str:
    """COMET (an icy body), or COMET (5). They go before the commas inside them can split."""
    bare = _NOTE.sub("", line)
    if bare == line or holds(line):
        return line
    is_numbering = re.search(r"\(\d+\) \w", line)
    return line if is_numbering else bare


def _without_markers(entries: list[str], holds: Holds) -> Iterator[str]:
    """Those that count up or repeat go from every entry; others, where the grid shows it."""
    markers = [_MARKER.match(entry) for entry in entries]
    labels = [marker[1].lower() for marker in markers if marker]
    worded = sum(1 for e, m in zip(entries, markers, strict=True) if not m or e[m.end() :])
    is_marked = _is_series(labels) and 2 * len(labels) > worded >= len(labels) / 2
    for entry, marker in zip(entries, markers, strict=True):
        rest = entry[marker.end() :] if marker else entry
        if is_marked:
            is_marker = not rest or holds(rest) or not holds(entry)
        else:
            is_marker = len(rest) > 3 and holds(rest) and not holds(entry)
        if word := rest if is_marker else entry:
            yield word


def _is_series(labels: list[str]) -> bool:
    """In any order, since a list in columns is numbered down them."""
    if len(labels) < 2:
        return False
    found = Counter(labels)
    starts = [("1", "2"), ("01", "02"), ("a", "b"), ("а", "б"), ("α", "β"), _ROMAN[:2]]
    return len(found) == 1 or any(first in found and second in found for first, second in starts)


def _words_in(entry: str, holds: Holds) -> list[str]:
    """The entry itself, unless the grid lacks it and holds what it plainly consists of."""
    if entry.isalpha() or holds(entry):
        return [entry]
    for extra in (_FLAGS, _PLACE, _REQUEST):
        bare = extra.sub("", entry, count=1)
        if bare != entry and (holds(bare) or extra is _FLAGS):
            return [bare]
    for between in (_AND, re.compile(r"[/+]|(?<=\w\w\w)\.\s")):
        parts = [part.strip() for part in between.split(entry) if spelling(part)]
        if parts != [entry] and any(holds(part) for part in parts if len(part) > 2):
            return parts
    parts = entry.split()
    if len(parts) > 2 and 2 * sum(holds(part) for part in parts if len(part) > 2) > len(parts):
        return _with_phrases(parts, holds)
    return [entry]


def _with_phrases(parts: list[str], holds: Holds) -> list[str]:
    """Of words with only spaces between them, two are a phrase where the grid runs them on."""
    words = parts[:1]
    for part in parts[1:]:
        if holds(f"{words[-1]} {part}"):
            words[-1] += f" {part}"
        else:
            words.append(part)
    return words
