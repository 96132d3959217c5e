"""Running again: with corrections, other options or another input."""

import json
from dataclasses import replace

import pytest
from glyph_photo.cli.web.review_queue import pages_to_review

from tools.generator import SCANNER, photograph, write_pdf


@pytest.fixture
def corrected(solved, pages):
    """Page 3 has its first cell changed, a word added and a word removed."""
    answer = pages[2].answer
    letter = "Q" if answer.grid[0][0] != "Q" else "X"
    solved.correct(3, f"1,1={letter}", "add unicorn", f"remove {answer.words[0]}")

    def assert_kept(page=3):
        puzzle = solved.puzzle(page)
        assert puzzle["grid"] == [[letter, *answer.grid[0][1:]], *answer.grid[1:]]
        assert set(puzzle["words"]) >= {*answer.words[1:], "UNICORN"}
        assert not {answer.words[0], "GRIFFIN"} & set(puzzle["words"])
        assert any("UNICORN" in row["missing"] for row in solved.rows() if row["page"] == str(page))

    solved.assert_kept = assert_kept
    return solved


def test_corrections_reach_the_outputs_with_no_new_ocr(corrected, stand_in):
    stand_in.runs("exit 1")
    before = (corrected.out / "solved.pdf").read_bytes()
    assert "With your corrections: 1 page" in corrected.batch().stdout
    corrected.assert_kept()
    assert "UNICORN" in corrected.report()
    assert (corrected.out / "solved.pdf").read_bytes() != before
    assert stand_in.started == []


def test_force_reads_again_and_keeps_corrections(corrected, stand_in):
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    corrected.batch("--force", "--pages", "3")
    assert stand_in.started
    corrected.assert_kept()


def test_corrections_outlast_other_options(corrected):
    corrected.batch("--pages", "2")
    assert corrected.documents() == [corrected.path(page).name for page in (2, 3)]
    corrected.batch("--pages", "3", "--words", "griffin, unicorn")
    assert set(corrected.puzzle(3)["words"]) == {"GRIFFIN", "UNICORN"}
    corrected.batch("--pages", "3", "--dictionary", "english")
    assert corrected.puzzle(3)["words"] == []
    corrected.batch("--pages", "3")
    corrected.assert_kept()


def test_an_edit_in_a_text_editor_is_a_correction(solved):
    document = json.loads(solved.path(2).read_bytes())
    document["puzzles"][0]["words"].append("UNICORN")
    solved.path(2).write_text(json.dumps(document))
    solved.batch("--force", "--pages", "2")
    assert solved.puzzle(2)["missing"] == ["UNICORN"]


def test_a_page_whose_doubts_are_settled_needs_no_more_looks(corrected):
    assert "1 missing word" in pages_to_review(corrected.out)[2].reasons
    puzzle = corrected.puzzle(3)
    settled = [f"{r + 1},{c + 1}={puzzle['grid'][r][c]}" for r, c in puzzle["uncertain"]]
    corrected.correct(3, *settled, *(f"remove {word}" for word in puzzle["missing"]))
    assert pages_to_review(corrected.out)[2].reasons == ()
    corrected.batch()
    assert corrected.rows()[1]["status"] == "solved"


def test_a_deleted_row_stays_deleted(solved, pages):
    solved.correct(2, "delete row 1")
    solved.batch("--force", "--pages", "2")
    assert solved.puzzle(2)["grid"] == pages[1].answer.grid[1:]


def test_corrections_move_to_a_new_scan_of_their_page(corrected, pages):
    before = corrected.puzzle(3)["centers"]
    rescan = photograph(pages[2], replace(SCANNER, rotation=180))
    write_pdf([*pages[:2], rescan], corrected.folder / "book.pdf")
    corrected.batch()
    corrected.assert_kept()
    assert corrected.puzzle(3)["centers"][0][0][0] > before[0][0][0] + 100


def test_corrections_follow_a_puzzle_to_another_page(corrected, pages):
    write_pdf([pages[0], pages[2], pages[3]], corrected.folder / "book.pdf")
    corrected.batch()
    corrected.assert_kept(page=2)
    assert corrected.puzzle(3)["grid"] == pages[3].answer.grid
    assert corrected.documents() == [corrected.path(page).name for page in (2, 3)]


def test_corrections_to_a_puzzle_that_is_gone_wait_for_its_return(corrected, pages):
    text = corrected.path(3).read_bytes()
    write_pdf([*pages[:2], pages[3]], corrected.folder / "book.pdf")
    assert "out/kept/book.page-0003.txt" in corrected.batch().stderr
    assert (corrected.out / "kept/book.page-0003.txt").read_bytes() == text
    assert corrected.puzzle(3)["grid"] == pages[3].answer.grid

    write_pdf(pages[:3], corrected.folder / "book.pdf")
    assert "kept" not in corrected.batch().stderr
    corrected.assert_kept()


def test_corrections_follow_a_renamed_book(corrected, glyph):
    (corrected.folder / "book.pdf").rename(corrected.folder / "new.pdf")
    assert glyph("batch", "new.pdf", "--out", "out", "--pages", "3").returncode == 0
    assert corrected.documents() == ["new.page-0003.json"]
    assert "UNICORN" in corrected.rows()[0]["missing"]


def test_corrections_follow_the_puzzle_to_a_copy_of_the_book_and_back(corrected, glyph, pages):
    write_pdf([pages[2]], corrected.folder / "v2.pdf")
    write_pdf([pages[3]], corrected.folder / "other.pdf")
    assert "book.page-0003.json" in glyph("batch", "other.pdf", "--out", "out").stderr
    assert "With your corrections: 1 page" in glyph("batch", "v2.pdf", "--out", "out").stdout
    assert "UNICORN" in corrected.rows()[0]["missing"]
    corrected.batch()
    corrected.assert_kept()
    assert not list(corrected.out.rglob("*.bak"))


def test_a_note_in_a_document_outlasts_the_move_to_another_book(corrected, glyph):
    text = corrected.path(3).read_text().replace('"grid"', '"note": "mine", "grid"')
    corrected.path(3).write_text(text)
    (corrected.folder / "book.pdf").rename(corrected.folder / "new.pdf")
    result = glyph("batch", "new.pdf", "--out", "out", "--pages", "3")
    assert "out/backups/kept/book.page-0003.txt" in result.stderr
    assert (corrected.out / "backups/kept/book.page-0003.txt").read_text() == text


def test_a_damaged_document_is_kept_and_made_again(solved, pages):
    solved.path(2).write_text('{"format": "glyph-photo", my notes')
    assert "kept/book.page-0002.txt" in solved.batch().stderr
    assert (solved.out / "kept/book.page-0002.txt").read_text().endswith("my notes")
    assert solved.puzzle(2)["grid"] == pages[1].answer.grid


def test_only_the_changed_page_of_a_changed_file_is_read_again(solved, pages, stand_in):
    write_pdf([*pages[:3], pages[1], *pages[4:]], solved.folder / "book.pdf")
    stand_in.runs("exit 1")
    errors = solved.batch(expect=6).stderr
    assert errors.count("Error:") == 1 and "page 4" in errors
    assert not solved.path(4).exists()


def test_another_style_needs_no_ocr(solved, stand_in):
    stand_in.runs("exit 1")
    before = (solved.out / "solved.pdf").read_bytes()
    solved.batch("--style", "outline")
    assert (solved.out / "solved.pdf").read_bytes() != before


def test_other_rules_count_in_resuming_and_a_persons_rules_stay(solved):
    document = json.loads(solved.path(2).read_bytes())
    document["puzzles"][0] |= {"wrap": True, "title": "Mine"}
    solved.path(2).write_text(json.dumps(document))
    assert "earlier run" not in solved.batch("--pages", "2-3", "--no-diagonals").stdout
    fields = [[solved.puzzle(n)[name] for name in ("wrap", "diagonals", "title")] for n in (2, 3)]
    assert fields == [[True, False, "Mine"], [False, False, "Puzzle 2"]]
    assert len(solved.puzzle(2)["entries"]) == len(solved.puzzle(2)["words"])
