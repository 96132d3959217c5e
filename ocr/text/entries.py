"""A line as it was read, and the pieces of it that may be entries of a list."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array
from .detection import TextLine

SURE = 0.75  # a reader's confidence from which its reading is clear
LEGIBLE = 0.6  # the same, below which what it gives is no reading
SPACED_OUT = 1.7  # letters to a word, below which they are one word set wide
_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*")
_NUMBER = re.compile(r"\d\d+(?![\d.)])|\d{3,}")  # not the number of an entry
_BETWEEN_ENTRIES = re.compile(r"[,;•·*/«»+|]|(?<!\S)\d+[.)]|\s\d+\s")
_BEFORE_GLOSS = re.compile(r"[:(\[=→>]|[-–—]\s|\s[-–—]")
_MISREAD = str.maketrans("015|!$", "OISIIS")  # inside a word, these are letters


class Word(NamedTuple):
    text: str
    confidence: float
    left: float  # along its line, from its start
    right: float


@record
class Odds:
    """What else a line might say."""

    letters: str  # plain capitals
    logs: Array  # (frames, letters and last "no letter")
    frames: Array  # the first and the last frame of each character of the reading


@record
class ReadLine:
    line: TextLine
    text: str
    confidences: Array  # of each character
    edges: Array  # (characters, 2), along the line from its start
    odds: Odds | None = None  # once it has been read again
    first: ReadLine | None = None  # Tesseract's reading, if this is the line model's

    @staticmethod
    def of(line: TextLine, words: Iterable[Word]) -> ReadLine:
        text, confidences, edges = "", list[float](), list[float]()
        for word in words:
            text += word.text + " "
            confidences += [word.confidence] * (len(word.text) + 1)
            edges += np.linspace(word.left, word.right, len(word.text) + 1).tolist()
        spans = np.column_stack([edges, np.roll(edges, -1)])
        return ReadLine(line, text[:-1], np.array(confidences[:-1]), spans[:-1])

    @cached_property
    def confidence(self) -> float:
        """The mean over its letters and digits."""
        counted = np.array([character.isalnum() for character in self.text], bool)
        return float(self.confidences[counted].mean()) if counted.any() else 0

    @cached_property
    def lettered(self) -> str:
        """The text, with letters for the signs that stand among letters."""

        def mended(token: re.Match[str]) -> str:
            if re.match(r"\d+[.)]", token[0]) or sum(map(str.isalpha, token[0])) < 2:
                return token[0]
            inner = token[0].strip("|").rstrip("!")
            return token[0].replace(inner, inner.translate(_MISREAD))

        return re.sub(r"\S+", mended, self.text)

    def sides(self, digits: bool = False) -> list[list[Entry]]:
        """Its entries, grouped between the colons, dashes and brackets that set off a gloss."""
        text = self.text if digits else self.lettered
        sides: list[list[Entry]] = []
        end = 0
        for word in (_NUMBER if digits else _WORD).finditer(text):
            between, end = text[end : word.start()], word.end()
            entry = Entry(self, (word.span(),), (word[0],))
            if not sides or _BEFORE_GLOSS.search(between):
                sides.append([entry])
            elif digits or _BETWEEN_ENTRIES.search(between):
                sides[-1].append(entry)
            else:
                sides[-1][-1] = sides[-1][-1].followed_by(entry)
        return sides


@record
class Entry:
    """Some words of one line."""

    read: ReadLine
    spans: tuple[tuple[int, int], ...]  # of each in the line's text
    words: tuple[str, ...]

    def part(self, first: int, last: int | None = None) -> Entry:
        return replace(self, spans=self.spans[first:last], words=self.words[first:last])

    def followed_by(self, other: Entry) -> Entry:
        return replace(self, spans=self.spans + other.spans, words=self.words + other.words)

    @cached_property
    def text(self) -> str:
        letter_spaced = sum(map(len, self.words)) < SPACED_OUT * len(self.words)
        return ("" if letter_spaced else " ").join(self.words)

    @cached_property
    def confidence(self) -> float:
        return min(float(self.read.confidences[first:last].min()) for first, last in self.spans)

    @property
    def before(self) -> str:
        return self.read.text[: self.spans[0][0]]

    @property
    def after(self) -> str:
        return self.read.text[self.spans[-1][1] :]

    @property
    def is_label(self) -> bool:
        return self.after.lstrip().startswith((":", "→", ">", "->", "="))

    @cached_property
    def start(self) -> complex:
        """The middle of its left end, on the straightened page."""
        line = self.read.line
        return line.at(self.read.edges[self.spans[0][0], 0]) if self.before else line.start

    @cached_property
    def end(self) -> complex:
        line = self.read.line
        return line.at(self.read.edges[self.spans[-1][1] - 1, 1]) if self.after else line.end

    @property
    def logs(self) -> Array | None:
        """Its share of the line's odds: all from the character before it to the one after."""
        if not (odds := self.read.odds):
            return None
        before, after = len(self.before.rstrip()), len(self.after.lstrip())
        first = odds.frames[before - 1, 1] + 1 if before else 0
        return odds.logs[first : odds.frames[-after, 0] if after else None]
