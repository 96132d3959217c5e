"""`--hint` on a word with no match, `--style blank` and `-o FILE.txt`."""

from dataclasses import replace

import pytest
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.puzzle import PrintedEntry, Puzzle

from tests.cli.misread import save_two_puzzles
from tests.solver.drawing.pages import pdf_texts
from tests.solver.search.planted.grids import FARM, rows_hiding

SHAPES = "PENTAGONQ\nZQZQZQZQZ\nCIRCLXZQZ\n\npentagon, circle\n"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("pentagn", "Did you mean PENTAGON?"),
        ("pentago", "Did you mean PENTAGON?"),
        ("circle", "CIRCLE is not in the grid."),
    ],
)
def test_a_hint_with_no_match_names_no_place(glyph, typed, answer):
    printed = glyph("solve", "-", "--hint", typed, stdin=SHAPES).stdout
    assert answer in printed and "column 1" not in printed and "going" not in printed


def test_a_blank_copy_and_text_that_is_edited_and_solved_again(glyph, tmp_path):
    result = glyph("solve", "-", "--style", "blank", "-o", "a.pdf", "-o", "a.txt", stdin=SHAPES)
    assert "The copy has 1 missing word" in result.stderr
    assert "PENTAGON" in pdf_texts((tmp_path / "a.pdf").read_bytes())[0]
    text = tmp_path / "a.txt"
    text.write_text(text.read_text().replace("L X", "L E"))
    assert "Found 2 of 2 words" in glyph("solve", "a.txt").stdout


def test_text_of_a_page_with_two_puzzles_asks_which(glyph, tmp_path):
    document = save_two_puzzles(tmp_path)
    result = glyph("solve", document, "-o", "a.txt")
    assert result.returncode == 2 and "--puzzle N" in result.stderr
    glyph("solve", document, "--puzzle", "2", "-o", "a.txt")
    assert (tmp_path / "a.txt").read_text().endswith("Words:\nWALRUS\n")


def test_a_warning_beside_a_hint_does_not_name_the_words_that_the_list_lacks(glyph, tmp_path):
    entries = tuple(PrintedEntry(word, ((0, 0), (9, 0), (9, 9), (0, 9))) for word in FARM[:3])
    document = Document((replace(Puzzle.from_rows(rows_hiding(FARM), FARM[:3]), entries=entries),))
    document.save(tmp_path / "short.json")
    unlisted = document.solutions[0].unlisted_words
    assert unlisted[0] in glyph("solve", "short.json").stderr
    result = glyph("solve", "short.json", "--hint", FARM[0])
    assert "The list may lack words." in result.stderr
    assert not any(word in result.stdout + result.stderr for word in unlisted)
