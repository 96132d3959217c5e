"""Checking a printed list against its grid, and reading the letters that it leaves over."""

import random
import string

import pytest
from glyph_photo.solver import solve
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.plan import plan_drawing
from glyph_photo.solver.exporting import encode
from glyph_photo.solver.languages import language
from glyph_photo.solver.search.planted.message import read_message

from tests.solver.drawing.pages import pdf_texts
from tests.solver.search.planted.grids import SCHOOL, codes, rows_hiding, with_printed_list

ROWS = rows_hiding(SCHOOL)
WITH_MESSAGE = ("CONGRATULAT", "KANGAROOION", "SYOUAREAWON", "DERFULTIGER", "DETECTIVEOX")


def test_a_whole_list_is_trusted():
    solution = solve(with_printed_list(ROWS, SCHOOL))
    assert (solution.unlisted_words, solution.status) == ((), "solved")


def test_a_lost_part_of_the_list_is_named():
    solution = solve(with_printed_list(ROWS, SCHOOL[3:]))
    assert set(solution.unlisted_words) == set(SCHOOL[:3]) and not solution.list_is_trusted
    [concern] = solution.concerns
    assert concern.about == "list" and all(word in concern for word in SCHOOL[:3])


def test_a_bonus_word_and_the_title_are_no_sign_of_loss():
    solution = solve(with_printed_list(ROWS, SCHOOL[2:], title="In the library"))
    assert (set(solution.unlisted_words), solution.status) == ({"TEACHER", "LIBRARY"}, "solved")


def test_a_given_list_is_never_doubted():
    solution = solve(with_printed_list(ROWS, SCHOOL[3:]), words=SCHOOL[3:])
    assert (solution.unlisted_words, codes(solution)) == ((), [])


def test_a_word_that_was_cut_short_is_completed():
    rows = rows_hiding(("GORILLA", "TEACHER"))
    solution = solve(with_printed_list(rows, ("GORIL", "TEACH")))
    assert solution.words == ("GORILLA", "TEACH")
    assert [(r.before, r.after) for r in solution.puzzle.repairs] == [("GORIL", "GORILLA")]
    assert solve(rows, words=["GORIL"]).words == ("GORIL",)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("YOU ARE A STAR", "en"),
        ("I LOVE YOU", "en"),
        ("AN APPLE A DAY KEEPS THE DOCTOR AWAY", "en"),
        ("MERRY CHRISTMAS TO YOU", "en"),
        ("FELIZ NAVIDAD A TODOS", "es"),
    ],
)
def test_a_message_is_split_by_frequency(message, code):
    assert read_message(message.replace(" ", ""), language(code)) == message


@pytest.mark.parametrize("length", [12, 30, 100])
def test_filler_is_no_message(length):
    choose = random.Random(length).choices
    runs = ("".join(choose(string.ascii_uppercase, k=length)) for _ in range(100))
    assert [words for run in runs if (words := read_message(run, language("en")))] == []


def test_a_message_is_drawn_and_is_no_sign_of_loss():
    solution = solve(with_printed_list(WITH_MESSAGE, ("KANGAROO", "TIGER", "OX")))
    message = "CONGRATULATIONS YOU ARE A WONDERFUL DETECTIVE"
    assert (solution.message, solution.unlisted_words, solution.status) == (message, (), "solved")
    assert message in " ".join(tag.text for tag in plan_drawing(solution).tags)
    assert not plan_drawing(solution, DrawOptions(hint=("TIGER",))).tags
    assert message in pdf_texts(encode(".pdf", [solution], None, DrawOptions("key")))[0]


def test_lost_words_are_not_taken_for_a_message():
    rows = ["TEACHERTABLE", "HOMEWORKQXZJ", *rows_hiding(SCHOOL[1:4])[:10]]
    solution = solve(with_printed_list(rows, SCHOOL[1:2]))
    assert not solution.message and {"HOMEWORK", "CLASSROOM"} <= set(solution.unlisted_words)


def test_short_words_are_reported_but_are_no_sign_of_loss():
    listed, short = ("HEN", "RAT", "OWL", "BEE", "APE", "ELK"), ("FOX", "PIG", "COW")
    solution = solve(with_printed_list(rows_hiding((*listed, *short)), listed))
    assert (set(solution.unlisted_words), solution.status) == (set(short), "solved")
