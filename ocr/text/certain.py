"""A page's text from words that need no reading, such as those of a PDF's text layer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .detection import TextLine
from .entries import ReadLine, Word
from .page_text import PageText
from .runs import WORD_GAP
from .straightening import Placing


class PlacedWord(NamedTuple):
    """In the document's units."""

    text: str
    start: complex  # the middle of its left end, as it reads
    end: complex
    height: float  # of a capital


def certain_text(words: Iterable[PlacedWord]) -> PageText:
    words = [word for word in words if word.text.strip() and word.start != word.end]
    along = sum(word.end - word.start for word in words) or 1
    placing = Placing(0, along / abs(along), 1j * along / abs(along))
    level = [w._replace(start=w.start / placing.right, end=w.end / placing.right) for w in words]
    runs: list[list[PlacedWord]] = []
    for word in sorted(level, key=lambda word: word.start.real):
        if run := next((run for run in reversed(runs) if _follows(word, run[-1])), None):
            run.append(word)
        else:
            runs.append([word])
    return PageText(tuple(map(_as_line, runs)), placing)


def _follows(word: PlacedWord, last: PlacedWord) -> bool:
    gap, height = word.start - last.end, max(word.height, last.height)
    return abs(gap.imag) < height / 2 and -height / 2 < gap.real < WORD_GAP * height


def _as_line(run: list[PlacedWord]) -> ReadLine:
    start = run[0].start
    line = TextLine(start, run[-1].end, max(word.height for word in run))
    words = (Word(w.text.strip(), 1, abs(w.start - start), abs(w.end - start)) for w in run)
    return ReadLine.of(line, words)
