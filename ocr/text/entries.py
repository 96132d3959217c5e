"""The text around the grids as Tesseract read it, cut into what may be entries of a list."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..engines.tesseract import TextBox
from .cleaning import MARGIN
from .lines import TextLine

LEGIBLE = 9  # pixels; smaller text is doubtful whatever Tesseract says
# A label or a clue ends at a colon or an arrow; entries part at commas, bullets and numbers.
_LABEL_END = re.compile(r"(?<=\w\w\w):|(?<=\s)[→>=]|->")
_PIECE = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*|[,;•·*/«»+]|(?<!\S)(?:\d+[.)]?|[-–—]+)(?!\S)")
_MISREAD = str.maketrans("015|!$", "OISIIS")  # inside a word, these are letters


@dataclass(frozen=True, slots=True)
class Token:
    text: str  # as printed
    confidence: float
    left: float  # pixels of its line's image
    right: float


@dataclass(frozen=True, eq=False)
class Entry:
    tokens: tuple[Token, ...]
    line: TextLine
    label: bool = False  # it introduces what follows
    preceded: bool = False  # by a number, a bullet or a label

    @cached_property
    def text(self) -> str:
        texts = [token.text for token in self.tokens]
        letter_spaced = sum(map(len, texts)) < 1.7 * len(texts)
        return ("" if letter_spaced else " ").join(texts)

    @cached_property
    def confidence(self) -> float:
        return min(token.confidence for token in self.tokens)

    @property
    def left(self) -> float:
        return self.tokens[0].left

    @property
    def right(self) -> float:
        return self.tokens[-1].right

    @cached_property
    def start(self) -> complex:
        """The middle of its left end, on the straightened page."""
        return self.line.on_page(self.left)

    @cached_property
    def end(self) -> complex:
        return self.line.on_page(self.right)

    @cached_property
    def middle(self) -> complex:
        return (self.start + self.end) / 2


def entries_of(lines: list[TextLine], answers: Sequence[list[TextBox]]) -> list[Entry]:
    return [
        entry
        for line, boxes in zip(lines, answers, strict=True)
        for entry in list(_entries(line, boxes)) or [Entry((Token("", 0, MARGIN, MARGIN),), line)]
    ]


def as_one_word(entries: list[Entry]) -> Entry:
    """The entries of a line taken as one that fills it, whatever Tesseract's boxes say."""
    first, line = entries[0], entries[0].line
    text = " ".join(entry.text for entry in entries)
    left = first.left if first.preceded else MARGIN
    confidence = min(entry.confidence for entry in entries)
    return Entry((Token(text, confidence, left, line.image.shape[1] - MARGIN),), line)


def _entries(line: TextLine, boxes: list[TextBox]) -> Iterator[Entry]:
    text = " ".join(_with_letters(box.text) for box in boxes)
    confidences = [box.confidence for box in boxes for _ in range(len(box.text) + 1)]
    edges = [
        x for b in boxes for x in np.linspace(b.left, b.left + b.width, len(b.text) + 1).tolist()
    ]
    label_end = max((found.start() for found in _LABEL_END.finditer(text)), default=-1)

    tokens: list[Token] = []
    is_label, preceded = False, label_end >= 0 or bool(re.match(r"\d+[.,)]? |[•*«»+] ", text))
    for piece in _PIECE.finditer(text):
        first, last = piece.span()
        is_word = piece[0][0].isalpha()
        if tokens and (not is_word or (is_label and first > label_end)):
            yield Entry(tuple(tokens), line, is_label, preceded)
            tokens = []
        if is_word:
            is_label = last <= label_end
            tokens.append(Token(piece[0], confidences[first], edges[first], edges[last]))
    if tokens:
        yield Entry(tuple(tokens), line, is_label, preceded)


def _with_letters(token: str) -> str:
    if re.match(r"\d+[.)]", token) or sum(map(str.isalpha, token)) < 2:
        return token
    return token.rstrip("!").translate(_MISREAD).ljust(len(token))
