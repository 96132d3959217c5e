"""Checking each entry of the page's text against a grid."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from ...solver.letters import fold, spelling, tidy
from ..text.cleaning import CUT_HEIGHT
from ..text.entries import LEGIBLE, Entry, Token, as_one_word
from .repair import place_for
from .respelling import Respeller
from .spelling import Speller

LONGEST_PHRASE = 4  # words
BULLETS = ("e", "o", "O", "s")  # as Tesseract reads them
WORD_LENGTHS = (1.5, 24)  # capital heights of an entry that is worth a second reading
MOST_REREAD = 600  # capital heights of such entries, end to end


@dataclass(frozen=True, eq=False)
class Candidate:
    entry: Entry
    read: str
    word: str
    luck: float  # fits to the grid as good as this one that chance alone would give; inf for none

    @property
    def found(self) -> bool:
        return self.luck < math.inf

    @property
    def respelled(self) -> bool:
        return fold(self.word) != fold(self.read)

    @property
    def changed(self) -> bool:
        """Respelled, if only in an accent."""
        return spelling(self.word) != spelling(self.read)

    @property
    def clear(self) -> bool:
        """Tesseract is sure of it, and the grid has it."""
        return self.found and not self.respelled and self.entry.confidence > 0.75


def proofread(entries: list[Entry], speller: Speller, is_english: bool) -> list[Candidate]:
    lines = groupby((entry for entry in entries if not entry.label), lambda entry: entry.line)
    parts = [part for _, line in lines for part in _words_of(list(line), speller)]
    candidates = _joined([_as_read(part, part.text, speller) for part in parts], speller)
    if speller.board:
        return candidates

    candidates = [_with_strokes_swapped(c, speller) for c in candidates]
    certain = [c.entry for c in candidates if c.clear and len(c.word) > 3]
    respeller = Respeller(speller, is_english)
    budget: float = MOST_REREAD
    for index, candidate in enumerate(candidates):
        length = (candidate.entry.right - candidate.entry.left) / CUT_HEIGHT
        wanted = WORD_LENGTHS[0] < length < min(WORD_LENGTHS[1], budget)
        if wanted and _doubtful(candidate, respeller) and _among(candidate.entry, certain):
            budget -= length
            if second := respeller.respell(candidate.entry):
                word = _spaced_like(candidate.read, second[0])
                candidates[index] = replace(candidate, word=word, luck=second[1])
    return [replace(c, word=speller.accented(c.word)) if c.found else c for c in candidates]


def _words_of(entries: list[Entry], speller: Speller) -> list[Entry]:
    """The entries of one line."""
    parts = [part for entry in entries for part in _parted(entry, speller)]
    line, confidence = entries[0].line, max(entry.confidence for entry in entries)
    if len(tokens := entries[0].tokens) > 1 and tokens[0].text in BULLETS and _set_off(*tokens[:2]):
        return parts
    if line.sharpness < LEGIBLE and line.length < 11 * line.height:
        return parts if confidence > 0.85 else [as_one_word(entries)]
    held = any(len(part.text) > 2 and speller.has(part.text) for part in parts)
    alone = parts == entries[:1] and parts[0].right - parts[0].left > line.image.shape[1] / 3
    return [as_one_word(entries)] if alone or not (confidence > 0.5 or held) else parts


def _set_off(bullet: Token, word: Token) -> bool:
    return len(word.text) > 2 and word.left - bullet.right > CUT_HEIGHT / 4


def _as_read(entry: Entry, text: str, speller: Speller) -> Candidate:
    luck = speller.chance_of(len(fold(text))) if _holds(text, speller) else math.inf
    return Candidate(entry, tidy(text), tidy(text), luck)


def _holds(text: str, speller: Speller) -> bool:
    return speller.has(text) or place_for(text, speller) is not None


def _with_strokes_swapped(candidate: Candidate, speller: Speller) -> Candidate:
    """In lower case, Tesseract takes an l for an I, and an i with a faint dot for an l."""
    word = candidate.word
    if candidate.found or len(word) < 5 or candidate.entry.text.isupper():
        return candidate
    swaps = (
        word[:i] + "IL".replace(c, "") + word[i + 1 :] for i, c in enumerate(word) if c in "IL"
    )
    held = next(filter(speller.has, swaps), None)
    return replace(candidate, word=held, luck=speller.chance_of(len(held))) if held else candidate


def _doubtful(candidate: Candidate, respeller: Respeller) -> bool:
    entry, words = candidate.entry, candidate.read.split()
    known = all(map(respeller.knows, words))
    legible = entry.line.sharpness >= LEGIBLE
    if candidate.found:
        enough = 0.5 if known else 0.95 if respeller.may_be_clipped(candidate.read) else 0.75
        sure = entry.confidence > (enough if legible or len(candidate.read) > 5 else 0.92)
        return not (sure or candidate.luck < 1e-8)
    return len(words) <= LONGEST_PHRASE and not (known and legible and entry.confidence > 0.7)


def _among(entry: Entry, certain: list[Entry]) -> bool:
    """Whether it is near the list, where that has been found."""
    return len(certain) < 3 or any(
        0.6 < entry.line.height / other.line.height < 1.6
        and abs(entry.middle - other.middle) < 16 * other.line.height
        for other in certain
    )


def _joined(candidates: list[Candidate], speller: Speller) -> list[Candidate]:
    """Mend a phrase that a wide space or the end of a line broke in two."""
    entries = [candidate.entry for candidate in candidates]
    starts, ends = np.array([e.start for e in entries]), np.array([e.end for e in entries])
    heights = np.array([entry.line.height for entry in entries])[:, None]
    beside = (starts - ends[:, None]) / heights
    below = ((starts + ends) - (starts + ends)[:, None]) / 2 / heights
    same_line = (beside.real > -0.5) & (beside.real < 3) & (np.abs(beside.imag) < 0.5)
    next_line = (below.imag > 1) & (below.imag < 2.6) & (np.abs(below.real) < 4)
    waiting: dict[int, Candidate] = dict(enumerate(candidates))
    joined: list[Candidate] = []
    for i, j in np.argwhere(same_line | next_line).tolist():
        first, second = entries[i].text, entries[j].text
        whole_words = min(len(first), len(second)) > (1 if same_line[i, j] else 2)
        if whole_words and {i, j} <= waiting.keys() and speller.has(first + second):
            del waiting[i], waiting[j]
            joined.append(_as_read(entries[i], f"{first} {second}", speller))
    return [*waiting.values(), *joined]


def _parted(entry: Entry, speller: Speller) -> list[Entry]:
    """Split a line into words and phrases, when the grid shows that it holds several entries."""
    tokens = entry.tokens
    if len(tokens) == 1 or _holds(entry.text, speller):
        return [entry]
    held: list[Entry] = []
    others: list[Entry] = []
    while tokens:
        starts = (replace(entry, tokens=tokens[:n]) for n in range(LONGEST_PHRASE, 0, -1))
        part = next((p for p in starts if len(p.text) > 2 and _holds(p.text, speller)), None)
        if part:
            held.append(part)
        elif len(tokens[0].text) > 2:  # a letter or two is a bullet or a tick box
            others.append(replace(entry, tokens=tokens[:1]))
        tokens = tokens[len(part.tokens) if part else 1 :]
    mostly = sum(len(part.text) for part in held) >= 0.55 * len(fold(entry.text))
    if mostly and (len(held) > 1 or not others):
        return held + others
    return [replace(entry, tokens=entry.tokens[1:])] if entry.tokens[0].text in BULLETS else [entry]


def _spaced_like(read: str, letters: str) -> str:
    """The letters, with the spaces of the reading if it has as many letters."""
    supply = iter(letters)
    spaced = "".join(next(supply, "") if character.isalpha() else character for character in read)
    is_phrase = all(len(word) > 2 for word in read.split()) and len(fold(read)) == len(letters)
    return spaced if is_phrase and fold(spaced) == fold(letters) else letters
