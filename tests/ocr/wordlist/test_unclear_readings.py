"""What the grid makes of lines that the readers were not sure of."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pytest
from glyph_photo.ocr.text.entries import FrameScores, ReadLine, Word
from glyph_photo.ocr.text.page_text import PageText
from glyph_photo.ocr.text.text_line import TextLine
from glyph_photo.ocr.wordlist.choice import ListChoice
from glyph_photo.ocr.wordlist.grid_index import GridIndex
from glyph_photo.ocr.wordlist.matching import LineMatcher
from glyph_photo.ocr.wordlist.printed_list import make_printed_list
from glyph_photo.solver import Puzzle

from tools.generator import word_search

GRID = word_search(1, 24, words=("IRON", "TRON", "CAT", "DOG", "GALLIUM")).grid


def matcher():
    return LineMatcher(GridIndex(Puzzle.from_rows(GRID)))


def line_reading(text, confidence, row=0):
    line = TextLine(20j * row, 20j * row + 8 * len(text), 10)
    return ReadLine.of(line, [Word(text, confidence, 0, line.length)])


def read_twice(text, rival, share):
    """Both readers read `text`, and the line model gives its first letter's rival this share."""
    frames = np.full((2 * len(text), 27), 1e-6)
    frames[1::2, -1] = 1  # a blank after each letter
    frames[range(0, len(frames), 2), list(map(ascii_uppercase.index, text))] = 1
    frames[0, ascii_uppercase.index(rival)] = share
    spans = np.repeat(np.arange(0, len(frames), 2)[:, None], 2, axis=1)
    scores = FrameScores(ascii_uppercase, np.log(frames), spans)
    return replace(line_reading(text, 0.9), frames=scores, first_reading=line_reading(text, 0.9))


@pytest.mark.parametrize(
    ("text", "rival", "share", "word", "doubtful"),
    [
        ("TRON", "I", 0.08, "IRON", True),
        ("TRON", "I", 0.001, "TRON", False),
        ("IRON", "T", 0.08, "IRON", False),
        ("CALLIUM", "G", 0.01, "GALLIUM", False),
        ("CALLIUM", "G", 1e-5, "CALLIUM", False),
    ],
)
def test_a_real_word_is_preferred_to_a_look_alike_that_is_none(text, rival, share, word, doubtful):
    (entry,) = matcher().match(read_twice(text, rival, share))
    assert (entry.word, entry.doubtful) == (word, doubtful)


@pytest.mark.parametrize(("confidence", "words"), [(0.4, []), (0.95, ["AT", "DO"])])
def test_a_few_short_words_are_a_list_only_if_they_are_legible(confidence, words):
    lines = [line_reading(text, confidence, row) for row, text in enumerate(("AT", "DO"))]
    printed = make_printed_list(ListChoice(matcher(), dict.fromkeys(lines, 0.99)), PageText(lines))
    assert [entry.word for entry in printed.entries] == words


@pytest.mark.parametrize(("confidence", "doubted"), [(0.65, ["GALLIUM"]), (0.95, [])])
def test_an_unclear_repeat_of_a_word_may_be_another_word(confidence, doubted):
    readings = [("GALLIUM", 0.95), ("CAT", 0.95), ("IRON", 0.95), ("GALLIUM", confidence)]
    lines = [line_reading(*reading, row) for row, reading in enumerate(readings)]
    printed = make_printed_list(ListChoice(matcher(), dict.fromkeys(lines, 0.99)), PageText(lines))
    assert [entry.word for entry in printed.entries if entry.doubtful] == doubted


def test_a_word_that_lost_a_letter_is_doubted_in_any_language():
    puzzle = replace(Puzzle.from_rows(["ТСОБАКАЖ", "ЦЩЫХЭЮФЪ", "ЙЗЧШГЁПМ"]), lang="ru")
    lines = [line_reading("ОБАКА", 0.9)]
    choice = ListChoice(LineMatcher(GridIndex(puzzle)), dict.fromkeys(lines, 0.99))
    (entry,) = make_printed_list(choice, PageText(lines)).entries
    assert entry.doubtful
