"""All the text of a page, as read from its pixels or taken from a PDF."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...solver.languages import LANGUAGES, Language
from ..imaging.geometry import Array
from ..models.tesseract import TextBox
from .cleaning import CUT_HEIGHT, MARGIN, SMALL_PRINT, clutter, condensed, cut_line
from .detection import DetectedText
from .entries import ReadLine, Word
from .probing import widen_line
from .runs import WORD_GAP
from .second_reading import line_model_reads, read_with_line_model, with_guessed_frames
from .straightening import AffineMap, StraightPage
from .text_line import TextLine

SMALLEST_FOR_TESSERACT = 8.5  # pixels of the straightened page to a letter's height
MOST_CLUTTER_FOR_TESSERACT = 0.2
GARBLED = 0.3  # the confidence below which a line is an ornament or a fancy typeface
MOST_REREAD = 1500  # letter heights of text, end to end, that the line model reads at one time


@dataclass(frozen=True, eq=False)
class PageText:
    lines: Sequence[ReadLine] = ()
    to_document: AffineMap = field(default_factory=AffineMap)
    page: StraightPage | None = None  # the pixels, if a line can be read again
    language: Language = LANGUAGES[0]

    @property
    def words(self) -> list[str]:
        """All the entries that were read, as evidence of the language."""
        legible = (read for read in self.lines if read.confidence > GARBLED)
        return [entry.text for read in legible for clause in read.clauses() for entry in clause]

    def reread(self, lines: Iterable[ReadLine]) -> PageText:
        """Return the text with these lines read a second time, as many as the time limit allows."""
        if not self.page:
            return self
        second: dict[ReadLine, ReadLine] = {}
        budget: float = MOST_REREAD
        for read in (read for read in dict.fromkeys(lines) if not read.frames):
            if not line_model_reads(self.language):
                second[read] = with_guessed_frames(read, self.language)
                continue
            line = widen_line(self.page, read.line)
            if (budget := budget - line.length / line.height) < 0:
                break
            again = read_with_line_model(line, cut_line(self.page, line, True), self.language)
            second[read] = replace(again, first_reading=read)
        return replace(self, lines=[second.get(read, read) for read in self.lines])


def images_for_tesseract(detected: DetectedText, language: Language) -> dict[TextLine, Array]:
    """Leave out the tiny and the cluttered lines, in which only the line model reads anything."""

    def prepared(line: TextLine, image: Array) -> Array:
        # Tesseract's time grows with a line's width. Condensing harms small print, and the reading
        # of other languages.
        is_large = line.height / detected.page.zoom >= SMALL_PRINT
        return condensed(image) if is_large and language.code == "en" else image

    return {
        line: prepared(line, image)
        for line, image in detected.images.items()
        if line.height >= SMALLEST_FOR_TESSERACT and clutter(image) < MOST_CLUTTER_FOR_TESSERACT
    }


def text_from_tesseract(
    detected: DetectedText, answers: dict[TextLine, list[TextBox]], language: Language
) -> PageText:
    lines = [_as_read_line(line, answers.get(line, [])) for line in detected.images]
    return PageText(lines, detected.page.to_document, detected.page, language)


def _as_read_line(line: TextLine, boxes: list[TextBox]) -> ReadLine:
    margin = MARGIN * line.height / CUT_HEIGHT

    def along(share: float) -> float:
        return min(max(share * (line.length + 2 * margin) - margin, 0), line.length)

    words = (Word(box.text, box.confidence, along(box.left), along(box.right)) for box in boxes)
    return ReadLine.of(line, words)


class PlacedWord(NamedTuple):
    """A word whose text is known, with its place in the document's units."""

    text: str
    start: complex  # the middle of its left end, as it reads
    end: complex
    height: float  # of a capital


def text_from_words(words: Iterable[PlacedWord], language: Language = LANGUAGES[0]) -> PageText:
    """Join exact words, such as those of a PDF, into the lines that the pixels would give."""
    words = [word for word in words if word.text.strip() and word.start != word.end]
    along = sum(word.end - word.start for word in words) or 1
    right = along / abs(along)
    level = [word._replace(start=word.start / right, end=word.end / right) for word in words]
    runs: list[list[PlacedWord]] = []
    for word in sorted(level, key=lambda word: word.start.real):
        if run := next((run for run in reversed(runs) if _follows(word, run[-1])), None):
            run.append(word)
        else:
            runs.append([word])
    lines = (line for line in map(_as_exact_line, runs) if any(map(str.isalnum, line.text)))
    return PageText(tuple(lines), AffineMap(0, right, 1j * right), None, language)


def _follows(word: PlacedWord, last: PlacedWord) -> bool:
    gap, height = word.start - last.end, max(word.height, last.height)
    return abs(gap.imag) < height / 2 and -height / 2 < gap.real < WORD_GAP * height


def _as_exact_line(run: list[PlacedWord]) -> ReadLine:
    start = run[0].start
    line = TextLine(start, run[-1].end, max(word.height for word in run))
    words = (Word(w.text.strip(), 1, abs(w.start - start), abs(w.end - start)) for w in run)
    return ReadLine.of(line, words, is_exact=True)
