"""Checking each entry of the page's text against a grid, which may respell a doubtful one."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..solver.dictionary import english
from ..solver.letters import fold, tidy
from .entries import Entry
from .repair import may_repair
from .spelling import Speller, Spelling

SURE = 0.86  # Tesseract's confidence from which a word stands as it was read
LEGIBLE = 9  # pixels; smaller text is doubtful whatever Tesseract says
COINCIDENCE = 0.03  # the most chance that a respelling fits the grid by accident


@dataclass(frozen=True, eq=False)
class Candidate:
    entry: Entry
    word: str
    found: bool

    @property
    def respelled(self) -> bool:
        return fold(self.word) != fold(self.entry.text)


def proofread(entries: list[Entry], speller: Speller, is_english: bool) -> list[Candidate]:
    @functools.cache
    def holds(text: str) -> bool:
        return speller.has(text) or may_repair(text, speller) is not None

    candidates: list[Candidate] = []
    for whole in _joined([entry for entry in entries if not entry.label], holds):
        for entry in _parted(whole, holds):
            if holds(entry.text):
                candidates.append(Candidate(entry, tidy(entry.text), True))
            elif spelling := _respelled(entry, speller, is_english):
                candidates.append(Candidate(entry, _spaced_like(entry.text, spelling.text), True))
            else:
                candidates.append(Candidate(entry, tidy(entry.text), False))
    return candidates


def _joined(entries: list[Entry], holds: Callable[[str], bool]) -> list[Entry]:
    """Mend a phrase that a wide space or the end of a line broke in two."""
    taken: set[int] = set()
    joined: list[Entry] = []
    for i, first in enumerate(entries):
        height = first.line.height
        for j, second in enumerate(entries):
            beside, below = second.start - first.end, second.middle - first.middle
            follows = (0 < beside.real < 3 * height and abs(beside.imag) < height / 2) or (
                height < below.imag < 2.6 * height and abs(below.real) < 4 * height
            )
            text = first.text + second.text
            if follows and not {i, j} & taken and len(text) > 5 and holds(text):
                taken |= {i, j}
                end = second.end if below.imag < height else first.end
                joined.append(replace(first, tokens=(first.text, second.text), end=end))
    return joined + [entry for i, entry in enumerate(entries) if i not in taken]


def _parted(entry: Entry, holds: Callable[[str], bool]) -> list[Entry]:
    """Split a line into words and phrases, when the grid shows that it holds several entries."""
    tokens = entry.tokens
    if len(tokens) == 1 or holds(entry.text):
        return [entry]
    parts: list[tuple[int, int]] = []
    start, letters_found = 0, 0
    while start < len(tokens):
        ends = range(min(start + 4, len(tokens)), start, -1)
        end = next((e for e in ends if len(t := "".join(tokens[start:e])) > 2 and holds(t)), None)
        letters_found += len("".join(tokens[start:end])) if end else 0
        parts.append((start, end or start + 1))
        start = end or start + 1
    found = sum(holds("".join(tokens[a:b])) for a, b in parts)
    marks_only = all(holds("".join(tokens[a:b])) or len(tokens[a]) <= 2 for a, b in parts)
    if letters_found < 0.6 * len("".join(tokens)) or not (found > 1 or marks_only):
        return [entry]

    def place(token: int) -> complex:
        share = len(" ".join(tokens[:token])) / len(" ".join(tokens))
        return entry.start + (entry.end - entry.start) * share

    # What is left of a letter or two is a bullet or a tick box.
    kept = [(a, b) for a, b in parts if len("".join(tokens[a:b])) > 2]
    return [replace(entry, tokens=tokens[a:b], start=place(a), end=place(b)) for a, b in kept]


def _respelled(entry: Entry, speller: Speller, is_english: bool) -> Spelling | None:
    key = fold(entry.text)
    legible = entry.line.sharpness >= LEGIBLE
    known = is_english and all(english().rank_of(fold(token)) for token in entry.tokens)
    if len(key) < 3 or len(key) > 30 or (legible and entry.confidence >= (0.6 if known else SURE)):
        return None

    def doubt(spelling: Spelling) -> float:
        """The chance of so good a fit by accident."""
        length, edits = len(spelling.text), spelling.cost
        ways = math.comb(length + 1, math.ceil(edits)) ** (edits / max(1, math.ceil(edits)))
        is_word = is_english and english().rank_of(fold(spelling.text))
        return speller.chance_of(max(length, len(key)) - edits) * ways * (0.02 if is_word else 1)

    best = min(speller.nearest(key, 0.42 * len(key)), key=doubt, default=None)
    return best if best and doubt(best) < COINCIDENCE else None


def _spaced_like(read: str, letters: str) -> str:
    if len(fold(read)) != len(letters):
        return letters
    supply = iter(letters)
    spaced = "".join(next(supply, "") if c.isalpha() else c for c in tidy(read))
    return spaced if fold(spaced) == fold(letters) else letters
