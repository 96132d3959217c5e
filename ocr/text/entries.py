"""A line as it was read, and the pieces of it that may be entries of a word list."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from ..imaging.geometry import Array
from ..lookalikes import as_one_of
from .text_line import TextLine

SURE = 0.75  # the confidence from which a reading is clear
LEGIBLE = 0.6  # the confidence below which a reading is none
LETTER_SPACED = 1.7  # letters per word, below which the words are one word that is set wide
_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*")
_NUMBER = re.compile(r"\d\d+(?![\d.)])|\d{3,}")  # but not the numbering of an entry
_TOKEN = re.compile(r"(\d+[.):–-])?(\S+)")  # any numbering, and the rest
_BETWEEN_ENTRIES = re.compile(r"[,;•·*/«»+|]|(?<!\S)\d+[.)-]|\s\d+\s")
_BEFORE_GLOSS = re.compile(r"[:(\[=→>]|[-–—]\s|\s[-–—]")
# Inside a word, these signs are misread letters.
_SIGNS_AS_LETTERS = str.maketrans({sign: as_one_of(sign, ascii_uppercase) for sign in "015|!$"})


class Word(NamedTuple):
    text: str
    confidence: float
    left: float  # along its line, from the line's start
    right: float


@dataclass(frozen=True, eq=False)
class FrameScores:
    """The probability of every letter in every frame of a line, as a CTC model gives it."""

    letters: str  # plain capitals
    log_probs: Array  # (frames, letters + 1); the last column is the blank
    spans: Array  # the first and the last frame of each character that was read


@dataclass(frozen=True, eq=False)
class ReadLine:
    line: TextLine
    text: str
    confidences: Array  # of each character
    edges: Array  # (characters, 2), along the line from its start
    is_exact: bool = False  # it is a PDF's own text
    frames: FrameScores | None = None  # known once the line has been read a second time
    first_reading: ReadLine | None = None  # Tesseract's, if this is the line model's

    @staticmethod
    def of(line: TextLine, words: Iterable[Word], is_exact: bool = False) -> ReadLine:
        text, confidences, edges = "", list[float](), list[float]()
        for word in words:
            text += word.text + " "
            confidences += [word.confidence] * (len(word.text) + 1)
            edges += np.linspace(word.left, word.right, len(word.text) + 1).tolist()
        spans = np.column_stack([edges, np.roll(edges, -1)])
        return ReadLine(line, text[:-1], np.array(confidences[:-1]), spans[:-1], is_exact)

    @cached_property
    def confidence(self) -> float:
        """The mean confidence of its letters and digits."""
        counted = np.array([character.isalnum() for character in self.text], bool)
        return float(self.confidences[counted].mean()) if counted.any() else 0

    @cached_property
    def text_as_letters(self) -> str:
        """The text, with letters in place of the signs inside words that look like them."""

        def corrected(token: re.Match[str]) -> str:
            numbering, word = token[1] or "", token[2]
            if sum(map(str.isalpha, word)) < 2:
                return token[0]
            inner = word.strip("|").rstrip("!")
            return numbering + word.replace(inner, inner.translate(_SIGNS_AS_LETTERS))

        return self.text if self.is_exact else _TOKEN.sub(corrected, self.text)

    def clauses(self, digits: bool = False) -> list[list[Entry]]:
        """Split the line into entries, grouped into clauses at colons, dashes and brackets.

        "Pets: cat, dog" has two clauses. With `digits`, the entries are numbers and not words.
        """
        text = self.text if digits else self.text_as_letters
        clauses: list[list[Entry]] = []
        end = 0
        for word in (_NUMBER if digits else _WORD).finditer(text):
            between, end = text[end : word.start()], word.end()
            entry = Entry(self, (word.span(),), (word[0],))
            if not clauses or _BEFORE_GLOSS.search(between):
                clauses.append([entry])
            elif digits or _BETWEEN_ENTRIES.search(between):
                clauses[-1].append(entry)
            else:
                clauses[-1][-1] = clauses[-1][-1].followed_by(entry)
        return clauses


@dataclass(frozen=True, eq=False)
class Entry:
    """Some consecutive words of one line."""

    read: ReadLine
    spans: tuple[tuple[int, int], ...]  # of each word in the line's text
    words: tuple[str, ...]

    def part(self, first: int, last: int | None = None) -> Entry:
        return replace(self, spans=self.spans[first:last], words=self.words[first:last])

    def followed_by(self, other: Entry) -> Entry:
        return replace(self, spans=self.spans + other.spans, words=self.words + other.words)

    @cached_property
    def text(self) -> str:
        is_letter_spaced = sum(map(len, self.words)) < LETTER_SPACED * len(self.words)
        return ("" if is_letter_spaced else " ").join(self.words)

    @cached_property
    def confidence(self) -> float:
        """The confidence of its least certain character."""
        return min(float(self.read.confidences[first:last].min()) for first, last in self.spans)

    @property
    def before(self) -> str:
        return self.read.text[: self.spans[0][0]]

    @property
    def after(self) -> str:
        return self.read.text[self.spans[-1][1] :]

    @property
    def is_label(self) -> bool:
        """Whether it introduces what follows, as "Name:" does."""
        return self.after.lstrip().startswith((":", "→", ">", "->", "="))

    @cached_property
    def start(self) -> complex:
        """The middle of its left end, on the straightened page."""
        line = self.read.line
        return line.point_at(self.read.edges[self.spans[0][0], 0]) if self.before else line.start

    @cached_property
    def end(self) -> complex:
        line = self.read.line
        return line.point_at(self.read.edges[self.spans[-1][1] - 1, 1]) if self.after else line.end

    @property
    def log_probs(self) -> Array | None:
        """Its part of the line's frames: all between the characters before it and after it."""
        if not (frames := self.read.frames):
            return None
        before, after = len(self.before.rstrip()), len(self.after.lstrip())
        first = frames.spans[before - 1, 1] + 1 if before else 0
        return frames.log_probs[first : frames.spans[-after, 0] if after else None]
