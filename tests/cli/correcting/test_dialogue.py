"""Doubtful words, look-alikes and the screen of `correct`."""

import json
import re
from dataclasses import replace

import pytest
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.puzzle import PrintedEntry

from tests.cli.console import Console
from tests.cli.misread import as_read, changed, save_misread, typed_position
from tools.generator import print_page, word_search


@pytest.fixture
def page(tmp_path):
    return save_misread(tmp_path)


def rewrite(page, change):
    document = Document.load(page.path)
    replace(document, puzzles=(change(document.puzzles[0]),)).save(page.path)


def saved(page):
    return json.loads(page.path.read_text())["puzzles"][0]


def test_doubtful_words_are_asked_about_with_their_pixels(tmp_path, page):
    (x, y), half = page.answer.centers[0][0], page.answer.pitch / 2
    left, right = x - half, x + 7 * half
    corners = (left, y - half), (right, y - half), (right, y + half), (left, y + half)
    words = {"words": ("OTTER", "SEAI", "NAME"), "entries": (PrintedEntry("OTTER", corners),)}
    rewrite(page, lambda _: replace(as_read(page.answer), uncertain_words=words["words"], **words))
    with Console(tmp_path, "correct", "page.json", env={"NO_COLOR": "1"}) as console:
        shown = console.answer("Enter keeps OTTER", "\n")
        console.answer("Enter keeps SEAI", "remov\n")
        console.answer("Nothing changed", "seal\n")
        console.answer("Enter keeps NAME", "remove\n")
        console.answer("or quit.", "words\n")
        console.answer("The list has 2 words: OTTER, SEAL", "quit\n")
        assert console.finish() == 0
    assert shown.count("█") > 10
    assert (saved(page)["words"], saved(page)["uncertain_words"]) == (["OTTER", "SEAL"], [])
    assert [concern["code"] for concern in saved(page)["concerns"]] == ["list-lacks-words"]


def test_ok_and_q_do_not_become_letters(tmp_path, page):
    with Console(tmp_path, "correct", "page.json") as console:
        console.answer("Enter keeps V", "q\n")
        console.answer(f"If the cell is Q, type {typed_position(page.wrong)}=Q", "ok\n")
        console.answer("Enter keeps O", "Q\n")
        console.answer("is now Q", "quit\n")
        assert console.finish() == 0
    grid = saved(page)["grid"]
    assert [grid[row][column] for row, column in (page.wrong, page.right)] == ["V", "Q"]


def test_confirming_a_cell_confirms_its_look_alikes(glyph, page):
    alike = {"text": "O", "look": 2, "uncertain": True}
    other = page.answer.placements["POLAR BEAR"][1]
    rewrite(page, lambda puzzle: changed(changed(puzzle, page.right, **alike), other, **alike))
    glyph("correct", "page.json", "--json", stdin=f"{typed_position(page.right)}=o\n")
    assert saved(page)["uncertain"] == [list(page.wrong)]


def test_keep_all_and_removing_several_words(glyph, page):
    glyph("correct", "page.json", "--json", stdin="remove walrus, narwhal\nkeep all\n")
    assert (saved(page)["words"], saved(page)["status"]) == (
        ["OTTER", "POLAR BEAR", "SEAL"],
        "solved",
    )


@pytest.mark.parametrize("side", [15, 30])
def test_the_grid_stays_in_view_on_a_small_screen(tmp_path, side):
    scene = print_page(word_search(1, side))
    puzzle = changed(as_read(scene.answer), (side - 1, side - 1), uncertain=True)
    Document((puzzle,), scene.save(tmp_path / "page.png")).save(tmp_path / "page.json")
    with Console(tmp_path, "correct", "page.json", columns=80, lines=24) as console:
        screens = [console.answer("Enter keeps", keys) for keys in ("help\n", "dance\n", "quit\n")]
        assert console.finish() == 0
    for screen in screens:
        lines = screen.rpartition("\n\n")[2].splitlines()
        assert sum(-(-len(line) // 80) for line in lines) <= 24
        assert re.search(rf"(?m)^ +{side} .*(\[\w\]|\w<)", screen)
    assert len(re.findall(r"(?m)^ +\d+ +[A-Z] ", screens[0])) >= 15
