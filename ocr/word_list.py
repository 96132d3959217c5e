"""Telling each grid's list from titles, instructions and the other grids' lists.

A long word that the grid holds is listed wherever it stands. Text that is set like such words is
listed too, and so can be reported missing.
"""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

import numpy as np

from ..solver.letters import fold
from .arrays import Array
from .proofreading import Candidate
from .spelling import Speller

BY_CHANCE = 0.03  # expected occurrences in the grid, from which finding a word proves little
LONGEST_PHRASE = 4  # words
HEADINGS = {"WORD", "WORDS", "WORDLIST", "WORDBANK", "WORDSTOFIND", "FINDTHESEWORDS", "NAME", "DATE"}


def choose_lists(
    candidates: Sequence[list[Candidate]], spellers: Sequence[Speller], centers: Sequence[Array]
) -> list[list[Candidate]]:
    """For each grid, its list in reading order. `centers` are its cells, in the entries' frame."""
    lists = [_listed(own, speller) for own, speller in zip(candidates, spellers, strict=True)]

    def claim(grid: int, candidate: Candidate) -> tuple[float, float]:
        nearby = [c.found for c in candidates[grid] if _in_one_block(c, candidate)]
        distance = np.abs(centers[grid] - candidate.entry.middle).min()
        return round(sum(nearby) / max(len(nearby), 1) * 4), -distance

    def belongs(grid: int, candidate: Candidate) -> bool:
        line = candidate.entry.line
        rivals = [i for i, other in enumerate(lists) if any(c.entry.line is line for c in other)]
        return len(rivals) == 1 or grid == max(rivals, key=lambda rival: claim(rival, candidate))

    return [_in_order([c for c in own if belongs(i, c)]) for i, own in enumerate(lists)]


def _listed(candidates: list[Candidate], speller: Speller) -> list[Candidate]:
    found = [c for c in candidates if c.found]
    listed = [c for c in found if speller.chance_of(len(fold(c.word))) < BY_CHANCE]
    if not listed:
        listed = [c for c in found if len(c.word) > 2 and c.entry.confidence > 0.8]
    if not listed:
        return []
    spacing = _line_spacing([c for c in found if len(c.word) > 2])
    capitals = median(c.entry.text.isupper() for c in listed) > 0.5
    waiting = [c for c in candidates if c not in listed and (c.found or _plausible(c, capitals))]
    for member in listed:  # grows as it goes
        joining = [c for c in waiting if _set_alike(c, member, spacing)]
        waiting = [c for c in waiting if c not in joining]
        listed += joining
    kept = [c for c in listed if c.found]
    # One word found by luck must not turn a paragraph or a menu into a list.
    return listed if 3 * len(kept) >= len(listed) else [c for c in kept if len(c.word) > 5]


def _plausible(candidate: Candidate, capitals: bool) -> bool:
    entry, key = candidate.entry, fold(candidate.word)
    if len(key) < 3 or key in HEADINGS or len(entry.text.split()) > LONGEST_PHRASE:
        return False
    in_capitals = sum(map(str.isupper, entry.text)) > 0.7 * len(key)
    return entry.confidence > 0.5 and in_capitals == capitals


def _set_alike(candidate: Candidate, member: Candidate, spacing: float | None) -> bool:
    entry, other = candidate.entry, member.entry
    height = other.line.height
    slack = 1.25 if entry.text.isupper() and not candidate.found else 1.5
    if not 1 / slack < entry.line.height / height < slack:
        return False
    if candidate.found and len(candidate.word) > 2 and entry.confidence > 0.8:
        return True
    rise = abs((entry.middle - other.middle).imag)
    if rise < 0.6 * height:
        gap = max((entry.start - other.end).real, (other.start - entry.end).real)
        return entry.line is other.line or gap < (12 if candidate.found else 2.5) * height
    steps = 2.3 if candidate.found else 1.25
    return spacing is not None and rise < steps * spacing and _aligned(candidate, member)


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
