import random
import string

import pytest
from glyph_photo.cli.terminal import console
from glyph_photo.cli.terminal.leftover import as_message, leftover_lines
from glyph_photo.solver import Puzzle, solve


def printed(capsys, letters, print_all=False):
    solution = solve(Puzzle.from_rows([f"QXZJ{letters}"], ["QXZJ"]))
    console.show(leftover_lines(solution, print_all))
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    "message",
    ["WELL DONE", "I LOVE YOU", "AN APPLE A DAY KEEPS THE DOCTOR AWAY", "MERRY CHRISTMAS TO YOU"],
)
def test_a_message_is_split_into_words(capsys, message):
    assert printed(capsys, message.replace(" ", ""))[1:] == [f"  {message}"]


def test_filler_may_follow_a_message(capsys):
    lines = printed(capsys, "YOUFOUNDTHESECRETXQZJKWPLMNV")
    assert lines[1:] == ["  YOU FOUND THE SECRET", "  then XQZJKWPLMNV"]


@pytest.mark.parametrize("length", [12, 30, 100])
def test_filler_is_no_message(length):
    choose = random.Random(length).choices
    runs = ("".join(choose(string.ascii_uppercase, k=length)) for _ in range(200))
    assert [words for run in runs if (words := as_message(run, "en"))] == []


def test_a_long_run_takes_one_line_unless_all_is_asked_for(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    letters = "KWPLMNVBCD" * 20
    [line] = printed(capsys, letters)
    assert line.startswith("Leftover letters (200): KWPL") and len(line) < 80
    assert printed(capsys, letters, print_all=True)[1] == f"  {letters}"
