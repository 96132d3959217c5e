"""Copies of a puzzle without its answers: the blank sheet and typed text."""

import io
from dataclasses import replace

import pytest
from glyph_photo.solver import Puzzle, UsageError, save, solve
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.shapes import Text
from glyph_photo.solver.drawing.sheets.blank_copy import blank_copy_sheets

from tests.solver.search.planted.grids import FARM, rows_hiding
from tools.generator import word_search

PETS = ["CATX", "DOGY", "QRSZ"]


def blank_sheets(solution):
    return list(blank_copy_sheets(solution, DrawOptions("blank")))


def texts(sheet):
    return [shape for shape in sheet.shapes if isinstance(shape, Text) and shape.text]


def as_text(solutions):
    stream = io.BytesIO()
    save(stream, solutions, format="txt")
    return stream.getvalue().decode()


def test_a_blank_copy_has_the_grid_and_the_list_in_large_print_and_no_marks():
    made = word_search(1, 15)
    solution = solve(made.grid, words=made.words)
    (sheet,) = blank_sheets(solution)
    letters = [letter for row in made.grid for letter in row]
    assert [text.text for text in texts(sheet)] == ["Word search", *letters, *solution.words]
    assert min(text.frame.down[1] for text in texts(sheet)) >= 16
    assert sum(not isinstance(shape, Text) for shape in sheet.shapes) == 1  # the frame


def test_a_blank_copy_does_not_list_guesses():
    (sheet,) = blank_sheets(solve(rows_hiding(FARM)))
    assert all(len(text.text) == 1 for text in texts(sheet)[1:])


def test_a_long_list_goes_on_the_following_pages():
    words = [f"WORD{a}{b}" for a in "ABCDEFGHIJKLMNO" for b in "ABCDEFGHIJ"]
    _, *others = blank_sheets(solve(PETS, words=words, mode="line"))
    assert [text.text for sheet in others for text in texts(sheet)] == words


@pytest.mark.parametrize("options", [{"format": "txt"}, {"format": "svg", "style": "blank"}])
def test_a_copy_warns_of_what_it_cannot_mark(options):
    with pytest.warns(UserWarning, match="1 doubtful cell and 1 missing word"):
        save(io.BytesIO(), solve([*PETS, "?QQQ"], words=["cat", "dog", "zebra"]), **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rows", "words", "title"),
    [
        (PETS, ["cat", "dog"], "PETS"),
        (["..D..", ".COW.", "CAGES"], ["cow", "dog"], ""),
        (["ICE.CREAM", "QZQZQZQZQ", "ÑANDUQZQZ"], ["ice cream", "ñandu"], "Find them all: part 2"),
        (["QU A I C", "D R N E", "RE- A/E -ING S", "N N I L"], [], ""),
        (["1234", "5678", "9012"], ["123", "159"], "Numbers"),
        (["שלום", "אבגד", "הוזח"], ["שלום"], ""),
    ],
)
def test_text_reads_back_as_the_same_puzzle(rows, words, title):
    solution = solve(replace(solve(rows, words=words).puzzle, title=title))
    again = solve(as_text(solution))
    assert (again.puzzle.grid, again.puzzle.title) == (solution.puzzle.grid, title)
    assert again.matches == solution.matches


def test_text_says_that_it_lacks_the_rules():
    with pytest.warns(UserWarning, match="lines that wrap"):
        as_text(solve(PETS, words=["txca"], wrap=True))


def test_text_holds_one_puzzle():
    with pytest.raises(UsageError, match="holds one puzzle"):
        as_text([solve(Puzzle.from_rows(PETS, ["CAT"]))] * 2)
