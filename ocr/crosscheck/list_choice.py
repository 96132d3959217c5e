"""Telling each grid's list from titles, instructions and the other grids' lists.

A long word that the grid holds is listed wherever it stands. Text that is set like such words is
listed too, and so can be reported missing.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np

from ...solver.letters import fold
from ...solver.model.puzzle import SMALL_BOARD
from ..arrays import Array
from ..text.entries import LEGIBLE, Entry
from ..text.lines import TextLine
from .proofreading import LONGEST_PHRASE, Candidate

USUAL_SPACING = 2.0  # letter heights from line to line
LONGEST_ENTRY = 24  # letters
BY_CHANCE = 0.03  # expected occurrences in the grid, from which finding a word proves little
HEADINGS = {
    "WORD",
    "WORDS",
    "WORDLIST",
    "WORDBANK",
    "WORDSTOFIND",
    "FINDTHESEWORDS",
    "WORDSEARCH",
    "NAME",
    "DATE",
}


def choose_lists(
    candidates: Sequence[list[Candidate]], centers: Sequence[Array]
) -> list[list[Candidate]]:
    """For each grid, its list in reading order. `centers` are its cells, in the entries' frame."""
    lists = [_without_fragments(_listed(own)) for own in candidates]
    # One word of an app's buttons may lie on its board by luck.
    lists = [
        own * (len(own) > 1 or len(cells) > SMALL_BOARD)
        for own, cells in zip(lists, centers, strict=True)
    ]

    def claim(grid: int, candidate: Candidate) -> tuple[float, float]:
        nearby = [c.found for c in candidates[grid] if _in_one_block(c, candidate)]
        distance = np.abs(centers[grid] - candidate.entry.middle).min()
        return round(sum(nearby) / max(len(nearby), 1) * 4), -distance

    def belongs(grid: int, candidate: Candidate) -> bool:
        line = candidate.entry.line
        rivals = [i for i, other in enumerate(lists) if any(c.entry.line is line for c in other)]
        return len(rivals) == 1 or grid == max(rivals, key=lambda rival: claim(rival, candidate))

    return [_in_order([c for c in own if belongs(i, c)]) for i, own in enumerate(lists)]


def whole_list(entries: list[Entry]) -> list[str]:
    """All that is clearly read, for a picture of a list with no grid to check it against."""
    clear = [e for e in entries if e.confidence > 0.7 and len(e.text) > 1 and not e.label]
    words = [Candidate(e, e.text, e.text, math.inf) for e in clear if fold(e.text) not in HEADINGS]
    return [c.word for c in _in_order(words) if len(c.word) > 3 or c.entry.confidence > 0.9]


def _listed(candidates: list[Candidate]) -> list[Candidate]:
    candidates = _without_sentences(candidates)
    clear = [c for c in candidates if c.clear]
    listed = [c for c in candidates if c.luck < (BY_CHANCE if c.clear else BY_CHANCE / 300)]
    listed = listed or [c for c in clear if len(c.word) > 2]
    if not listed:
        return []
    spacing = _line_spacing([*listed, *(c for c in clear if len(c.word) > 3 and c not in listed)])
    capitals = median(c.entry.text.isupper() for c in listed) > 0.5
    waiting = [c for c in candidates if c not in listed and _plausible(c, capitals)]
    for member in listed:  # grows as it goes
        joining = [c for c in waiting if _set_alike(c, member, spacing)]
        waiting = [c for c in waiting if c not in joining]
        listed += joining
    found = [c for c in listed if c.found]
    # One word found by luck must not turn a paragraph or a menu into a list.
    return listed if 3 * len(found) >= len(listed) else [c for c in found if len(c.word) > 5]


def _without_fragments(listed: list[Candidate]) -> list[Candidate]:
    """Part of a word may be cut out a second time, at another size."""

    def is_part_of(part: Candidate, whole: Candidate) -> bool:
        middle, entry = part.entry.middle, whole.entry
        level = abs((middle - entry.middle).imag) < 0.7 * entry.line.height
        within = level and entry.start.real < middle.real < entry.end.real
        return within and fold(part.word) in fold(whole.word)

    return [
        c
        for c in listed
        if not any(len(c.word) < len(other.word) and is_part_of(c, other) for other in listed)
    ]


def _without_sentences(candidates: list[Candidate]) -> list[Candidate]:
    """A sentence's commas cut it into entries too, and the grid may hold one, such as UP."""
    balance: Counter[TextLine] = Counter()
    for candidate in candidates:
        balance[candidate.entry.line] += len(candidate.word) * (3 if candidate.found else -1)
    entries = Counter(c.entry.line for c in candidates)
    proven = {c.entry.line for c in candidates if c.found and len(c.word) > 2}
    lines = {t for t in entries if balance[t] >= -LONGEST_ENTRY and (entries[t] < 3 or t in proven)}
    mixed = {c.entry.line for c in candidates if not c.found}
    # Any two letters are somewhere in a grid, so such a word needs a clear reading and company.
    return [
        c
        for c in candidates
        if c.entry.line in lines
        and (len(c.word) > 2 or (c.entry.confidence > 0.88 and c.entry.line not in mixed))
    ]


def _plausible(candidate: Candidate, capitals: bool) -> bool:
    entry, key = candidate.entry, fold(candidate.word)
    in_style = (sum(map(str.isupper, entry.text)) > 0.6 * len(fold(entry.text))) == capitals
    if candidate.found:
        is_clear = entry.confidence > 0.75 and in_style
        return is_clear or (len(key) > 2 and (candidate.luck < 0.3 or not candidate.respelled))
    is_phrase = len(key) > 2 and len(entry.text.split()) <= LONGEST_PHRASE
    return is_phrase and in_style and entry.confidence > 0.55 and key not in HEADINGS


def _set_alike(candidate: Candidate, member: Candidate, spacing: float | None) -> bool:
    entry, other = candidate.entry, member.entry
    height = other.line.height
    slack = 1.25 if entry.text.isupper() and entry.line.sharpness >= LEGIBLE else 1.5
    if not 1 / slack < entry.line.height / height < slack:
        return False
    rise = abs((entry.middle - other.middle).imag)
    gap = max((entry.start - other.end).real, (other.start - entry.end).real)
    nearby = math.hypot(max(gap, 0), rise) < 25 * height
    beside = entry.line is other.line or gap < (14 if candidate.found else 2.5) * height
    if (nearby and candidate.clear and len(candidate.word) > 2) or (beside and rise < 0.6 * height):
        return True
    steps = 2.3 if candidate.found else 1.25
    return rise < steps * (spacing or USUAL_SPACING * height) and _aligned(candidate, member)


def _aligned(a: Candidate, b: Candidate) -> bool:
    """In one column, by their left ends, middles or right ends."""
    p, q = a.entry, b.entry
    shifts = (p.start - q.start, p.middle - q.middle, p.end - q.end)
    return any(abs(s.real) < 0.6 * q.line.height + 0.1 * abs(s.imag) for s in shifts)


def _in_one_block(a: Candidate, b: Candidate) -> bool:
    near = abs((a.entry.middle - b.entry.middle).imag) < 9 * b.entry.line.height
    return a.entry.line is b.entry.line or (near and _aligned(a, b))


def _line_spacing(found: list[Candidate]) -> float | None:
    steps: list[float] = []
    for above in found:
        drops = ((c.entry.middle - above.entry.middle).imag for c in found if _aligned(c, above))
        if step := min((drop for drop in drops if drop > above.entry.line.height), default=None):
            steps.append(step)
    return median(steps) if steps else None


def _in_order(listed: list[Candidate]) -> list[Candidate]:
    """Down each column; or along each line, where the list is running text."""
    running = len({id(c.entry.line) for c in listed}) < 0.7 * len(listed)
    strips: list[list[Candidate]] = []
    for candidate in sorted(listed, key=lambda c: (c.entry.line.start.imag, c.entry.start.real)):
        home = None if running else next((s for s in strips if _aligned(candidate, s[-1])), None)
        if home is None:
            strips.append([candidate])
        else:
            home.append(candidate)
    if not running:
        strips.sort(key=lambda strip: strip[0].entry.start.real)
    return list({fold(c.word): c for strip in strips for c in strip}.values())
