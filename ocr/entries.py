"""The text around the grids, read by Tesseract and cut into what may be entries of a list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import tesseract
from .text_lines import TextLine

_SINGLE_LINE = 7
# A label or a clue ends at a colon or an arrow; entries part at commas, bullets and numbers.
_LABEL_END = re.compile(r"[:→>=]")
_PIECE = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*|[,;•·*/«»+]|(?<!\S)(?:\d+[.)]?|[-–—]+)(?!\S)")
# Inside a word, these are misread letters.
_MISREAD = str.maketrans("015|!$", "OISIIS")


@dataclass(frozen=True, eq=False)
class Entry:
    tokens: tuple[str, ...]  # as printed
    confidence: float
    start: complex  # the middle of its left end, on the straightened page
    end: complex
    line: TextLine
    label: bool = False  # it introduces what follows

    @property
    def text(self) -> str:
        letter_spaced = sum(map(len, self.tokens)) < 1.7 * len(self.tokens)
        return ("" if letter_spaced else " ").join(self.tokens)

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2


def read_entries(lines: list[TextLine], lang: str) -> list[Entry]:
    images = [line.image for line in lines]
    variables = {"tessedit_do_invert": "0"}
    answers = tesseract.recognise(images, lang=lang, psm=_SINGLE_LINE, variables=variables)
    return [entry for pair in zip(lines, answers, strict=True) for entry in _entries(*pair)]


def _entries(line: TextLine, boxes: list[tesseract.TextBox]) -> Iterator[Entry]:
    text = " ".join(_with_letters(box.text) for box in boxes)
    confidences = [box.confidence for box in boxes for _ in range(len(box.text) + 1)]
    label_end = max((found.start() for found in _LABEL_END.finditer(text)), default=-1)

    def entry(words: list[re.Match[str]]) -> Entry:
        first, last = words[0].start(), words[-1].end()
        start, end = (line.start + (line.end - line.start) * i / len(text) for i in (first, last))
        tokens = tuple(word[0] for word in words)
        return Entry(tokens, min(confidences[first:last]), start, end, line, last <= label_end)

    words: list[re.Match[str]] = []
    for piece in _PIECE.finditer(text):
        is_word = piece[0][0].isalpha()
        if words and (not is_word or words[-1].end() <= label_end < piece.start()):
            yield entry(words)
            words = []
        if is_word:
            words.append(piece)
    if words:
        yield entry(words)


def _with_letters(token: str) -> str:
    numbered = re.match(r"\d+[.)]", token)
    if numbered or sum(map(str.isalpha, token)) < 2:
        return token
    return token.rstrip("!").translate(_MISREAD).ljust(len(token))
