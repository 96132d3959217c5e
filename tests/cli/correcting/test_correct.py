import json
import shutil

import pytest

from tests.cli.console import Console
from tests.cli.misread import save_misread, save_two_puzzles, typed_position

PETS = "CATX\nDOGY\nQRSZ\n\ncat, dog, cow\n"


@pytest.fixture
def page(tmp_path):
    return save_misread(tmp_path)


def saved(path, number=1):
    return json.loads(path.read_text())["puzzles"][number - 1]


def rows(puzzle):
    return ["".join(text or "." for text in row) for row in puzzle["grid"]]


def test_the_walk_fixes_a_cell_and_its_look_alike(tmp_path, page):
    with Console(tmp_path, "correct", "page.json") as console:
        first = console.answer("Enter keeps V", "w\n")
        offer = console.answer("Change it to W? [y/N]", "y\n")
        console.answer("Enter keeps O", "\n")
        console.answer("No doubtful cell is left", "quit\n")
        assert console.finish() == 0
    assert "1  2  3  4  5  6  7  8  9 10 11 12" in first
    assert "W would complete WALRUS" in first  # asked first, although O is the less sure
    assert first.count("▀") == 24 * 12
    assert "Now found: WALRUS" in offer
    puzzle = saved(page.path)
    assert (puzzle["grid"], puzzle["uncertain"], puzzle["missing"]) == (page.answer.grid, [], [])
    assert (tmp_path / "page.solved.jpg").exists()


def test_commands_work_at_every_question(tmp_path, page):
    with Console(tmp_path, "correct", "page.json") as console:
        console.answer("Enter keeps V", "1\n")  # the first alternative
        console.answer("[y/N]", "add zebra\n")
        console.answer("Found 4 of 6 words", "99,1=A\n")
        console.answer("There is no row 99", "undo\n")
        console.answer("Found 4 of 5 words", "help\n")
        console.answer("leave this doubtful cell", "skip\n")
        console.answer("or quit.\n> ", "\x04")
        assert console.finish() == 0
    puzzle = saved(page.path)
    assert (puzzle["missing"], puzzle["uncertain"]) == (["NARWHAL"], [list(page.right)])


def test_ctrl_c_keeps_the_edits(tmp_path, page):
    with Console(tmp_path, "correct", "page.json") as console:
        console.answer("Enter keeps V", "w\n")
        console.interrupt("[y/N]")
        assert console.finish() == 130
    assert saved(page.path)["missing"] == ["NARWHAL"]


@pytest.mark.parametrize(("env", "ink"), [({}, "█"), ({"PYTHONIOENCODING": "ascii"}, "#")])
def test_a_plain_terminal_still_sees_the_cell(tmp_path, page, env, ink):
    with Console(tmp_path, "correct", "page.json", env={"NO_COLOR": "1", **env}) as console:
        shown = console.answer("Enter keeps V", "quit\n")
        assert console.finish() == 0
    assert 15 < shown.count(ink) < 100
    assert b"[38;5" not in console.raw


def test_questions_stay_out_of_redirected_json(tmp_path, page):
    with (
        (tmp_path / "printed").open("w") as printed,
        Console(tmp_path, "correct", "page.json", "--json", stdout=printed) as console,
    ):
        console.answer("Enter keeps V", "quit\n")
        assert console.finish() == 0
    assert saved(tmp_path / "printed") == saved(page.path)


def test_a_pipe_is_asked_nothing(glyph, page):
    result = glyph("correct", "page.json", stdin=f"{typed_position(page.wrong)}=w\nquit\n1,1=Z\n")
    assert result.returncode == 0
    assert "Enter keeps" not in result.stdout + result.stderr
    puzzle = saved(page.path)
    assert (puzzle["missing"], puzzle["grid"][0]) == (["NARWHAL"], page.answer.grid[0])


def test_every_line_command(glyph, tmp_path):
    (tmp_path / "pets.txt").write_text(PETS)
    commands = (
        "\ufeff# a comment\r\n\r\ndelete row 3\r\ninsert column 1 AB\r\ninsert row 1 COWÑE\n"
        "remove dog\nadd polar bear\nfix polar bear=god\n2,5=.\n1,5=Z\nundo\nundo\nredo\nsave\n"
    )
    result = glyph("correct", "pets.txt", stdin=commands)
    puzzle = saved(tmp_path / "pets.solved.json")
    assert (result.returncode, "Warning" in result.stderr) == (0, False)
    assert rows(puzzle) == ["COWÑE", "ACAT.", "BDOGY"]
    assert (puzzle["words"], puzzle["missing"]) == (["CAT", "COW", "GOD"], [])
    assert (tmp_path / "pets.txt").read_text() == PETS


def test_a_wrong_line_is_named_and_changes_nothing(glyph, tmp_path):
    (tmp_path / "pets.txt").write_text(PETS)
    commands = "9,9=A\n1,1=7\nundo\ndance\ninsert row 1 AB\n\x01\n1,4=S\n"
    result = glyph("correct", "pets.txt", "-o", "mine.json", stdin=commands)
    assert [n for n in range(1, 8) if f"Line {n} " in result.stderr] == [1, 2, 3, 4, 5, 6]
    assert rows(saved(tmp_path / "mine.json")) == ["CATS", "DOGY", "QRSZ"]
    assert not (tmp_path / "pets.solved.json").exists()


def test_starting_again_keeps_the_earlier_corrections(glyph, tmp_path):
    (tmp_path / "pets.txt").write_text(PETS)
    glyph("correct", "pets.txt", stdin="1,4=S\n")
    result = glyph("correct", "pets.txt", stdin="2,4=S\n")
    assert "pets.solved.json.bak" in result.stderr
    assert rows(saved(tmp_path / "pets.solved.json.bak"))[:2] == ["CATS", "DOGY"]
    assert rows(saved(tmp_path / "pets.solved.json"))[:2] == ["CATX", "DOGS"]


def test_one_of_several_puzzles_is_corrected_and_the_others_kept(glyph, tmp_path):
    path = save_two_puzzles(tmp_path)
    first = saved(path)
    refused = glyph("correct", path, stdin="1,1=Z\n")
    assert (refused.returncode, "--puzzle" in refused.stderr) == (2, True)
    assert glyph("correct", path, "--puzzle", 2, stdin="1,1=Ö\n").returncode == 0
    assert (saved(path), saved(path, 2)["grid"][0][0]) == (first, "Ö")
    with Console(tmp_path, "correct", path) as console:
        console.answer("Which one, 1 to 2?", "1\n")
        console.answer("> ", "1,1=Ñ\nquit\n")
        assert console.finish() == 0
    assert [saved(path, number)["grid"][0][0] for number in (1, 2)] == ["Ñ", "Ö"]


def test_a_failed_save_does_not_end_the_session(tmp_path, page):
    folder = tmp_path / "out"
    folder.mkdir()
    with Console(tmp_path, "correct", "page.json", "-o", "out/fixed.json") as console:
        console.expect("Enter keeps V")
        shutil.rmtree(folder)
        console.answer("> ", "add zebra\nsave\n")
        console.expect("Cannot write")
        folder.mkdir()
        console.answer("> ", "quit\n")
        assert console.finish() == 0
    assert "ZEBRA" in saved(folder / "fixed.json")["words"]
