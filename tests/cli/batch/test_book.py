"""What a run makes of a book."""

import json
import math
import os
import pty
import re

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
import typer
from glyph_photo.cli.commands.batch import batch
from glyph_photo.cli.web.review_queue import pages_to_review
from PIL import Image
from typer.testing import CliRunner

from tools.generator import PageStyle, Scene, print_page, word_search, write_pdf


def rendered(path, password=None):
    with pdfium.PdfDocument(path, password=password) as pdf:
        return [np.array(page.render().to_pil().convert("RGB"), int) for page in pdf]


def is_coloured(pixels):
    return np.ptp(pixels, axis=2) > 25


def assert_marks_cover_the_words(puzzle, pixels, scale=1.0):
    used = {tuple(cell) for match in puzzle["matches"] for cell in match["cells"]}
    assert used
    for r, row in enumerate(puzzle["centers"]):
        for c, (x, y) in enumerate(row):
            x, y = round(x * scale), round(y * scale)
            tinted = np.ptp(pixels[y - 6 : y + 7, x - 6 : x + 7], axis=2) > 8
            assert (tinted.mean() > 0.3) == ((r, c) in used)


def hidden_twice(answer, word):
    used = {cell for cells in answer.placements.values() for cell in cells}
    r = next(r for r in range(9) if used.isdisjoint((r, c) for c in range(len(word))))
    answer.grid[r][: len(word)] = word
    return answer


def test_each_page_with_a_puzzle_gets_a_document(solved, pages):
    assert solved.documents() == [solved.path(page).name for page in (2, 3, 4, 6)]
    for page in (2, 3, 4):
        puzzle, answer = solved.puzzle(page), pages[page - 1].answer
        assert (puzzle["page"], puzzle["grid"]) == (page, answer.grid)
        found = {m["word"]: tuple(map(tuple, m["cells"])) for m in puzzle["matches"]}
        assert found == answer.placements


def test_an_answer_key_is_labelled_and_takes_its_puzzles_list(solved):
    rows = solved.rows()
    assert [row["answer_key_to"] for row in rows] == ["", "", "", "book.pdf, page 2"]
    assert [row["page"] for row in rows if row["status"] == "answer key"] == ["6"]
    assert solved.puzzle(6)["words"] == solved.puzzle(2)["words"]
    assert "Answer key to book.pdf, page 2" in solved.report()


def test_the_pdf_is_the_original_with_small_vector_marks(solved):
    source, result = solved.folder / "book.pdf", solved.out / "solved.pdf"
    marked = [is_coloured(page).any() for page in rendered(result)]
    assert marked == [False, True, True, True, False, False]
    assert result.stat().st_size < source.stat().st_size + 3 * 20_000
    with pikepdf.open(source) as before, pikepdf.open(result) as after:
        for old, new in zip(before.pages, after.pages, strict=True):
            scans = ([x.read_raw_bytes() for x in p.Resources.XObject.values()] for p in (old, new))
            assert next(scans) == next(scans)


def test_a_pdf_that_cannot_be_edited_goes_on_as_pictures(solved, monkeypatch):
    def refuse(*arguments, **options):
        raise pikepdf.PdfError

    monkeypatch.chdir(solved.folder)
    monkeypatch.setattr(pikepdf, "open", refuse)
    (solved.out / "solved.pdf").unlink()
    app = typer.Typer()
    app.command()(batch)
    end = CliRunner().invoke(app, ["book.pdf", "--out", "out", "--jobs", "1"])
    marked = rendered(solved.out / "solved.pdf")
    assert (end.exit_code, len(marked)) == (0, 6)
    assert_marks_cover_the_words(solved.puzzle(2), marked[1], 792 / 648)


def test_turned_and_cropped_pages_are_read_and_marked(desk, pages):
    with pikepdf.open(desk.folder / "book.pdf", allow_overwriting_input=True) as pdf:
        for page, degrees in zip(pdf.pages[1:4], (90, 180, 270), strict=True):
            page.Rotate, page.CropBox = degrees, [20, 35, page.mediabox[2] - 8, 630]
        pdf.save()
    desk.batch("--pages", "2-4")
    marked = rendered(desk.out / "solved.pdf")
    for page in (2, 3, 4):
        assert desk.puzzle(page)["grid"] == pages[page - 1].answer.grid
        assert_marks_cover_the_words(desk.puzzle(page), marked[page - 1])
    assert re.findall(r'"sheet turn(\d)', desk.report()) == ["3", "2", "1"]


def test_the_report_puts_faulty_pages_first_and_names_their_words(desk, pages):
    good = word_search(5, 9, words=["otter", "zebra", "camel", "koala"])
    faulty = word_search(6, 9, words=["seal", "sealion", "walrus", "whale"], absent=1)
    faulty = hidden_twice(faulty, "SEAL")
    spread = print_page(good, faulty, style=PageStyle(across=True))
    write_pdf([pages[0], spread], desk.folder / "book.pdf")
    result = desk.batch()
    assert "1 page needs a look: glyph-photo serve out" in result.stdout
    row = desk.rows()[1]
    assert (row["page"], row["puzzle"], row["status"]) == ("2", "2", "check")
    assert (row["missing"], row["repeated"]) == (faulty.absent[0], "SEAL")
    assert (row["words_found"], row["words_listed"]) == ("4", "5")
    report = desk.report()
    assert re.findall("<h3>book.pdf, page (.)", report) == ["2", "1"]
    assert f"Missing.</strong> {faulty.absent[0]} is not in the grid" in report
    assert "Occurs twice or more.</strong> SEAL is at row" in report
    for thumbnail in re.findall('src="(.*?)"', report):
        assert max(Image.open(desk.out / thumbnail).size) > 200
    cover, page = pages_to_review(desk.out)
    assert cover.unread and not cover.reasons
    assert page.label == "book, page 2" and "1 missing word" in page.reasons


def test_a_folder_is_one_book_in_natural_order_without_its_own_results(glyph, tmp_path, pages):
    folder = tmp_path / "scans"
    folder.mkdir()
    pages[1].save(folder / "page10.jpg")
    pages[2].save(folder / "page2.png")
    (folder / "notes.txt").write_text("not a page")
    for _ in range(2):
        result = glyph("batch", "scans", "--out", "scans/out", "--jobs", "1")
        assert (result.returncode, result.stdout[:8]) == (0, "2 pages:")
    marked = rendered(folder / "out/solved.pdf")
    for number, name, page in ((1, "page2", pages[2]), (2, "page10", pages[1])):
        (puzzle,) = json.loads((folder / f"out/pages/{name}.json").read_bytes())["puzzles"]
        assert (puzzle["page"], puzzle["grid"]) == (number, page.answer.grid)
        assert math.dist(puzzle["centers"][0][0], page.answer.centers[0][0]) < page.answer.pitch / 5
        assert_marks_cover_the_words(puzzle, marked[number - 1], 792 / max(page.image.size))


def test_a_black_and_white_tiff_stays_small(glyph, tmp_path, pages):
    first, *rest = (page.image.convert("1", dither=Image.Dither.NONE) for page in pages[:2])
    first.save(tmp_path / "scan.tif", save_all=True, append_images=rest, compression="group4")
    assert glyph("batch", "scan.tif", "--out", "out", "--jobs", "1").returncode == 0
    result = tmp_path / "out/solved.pdf"
    assert [is_coloured(page).any() for page in rendered(result)] == [False, True]
    assert result.stat().st_size < 40_000


def test_inputs_of_one_name_do_not_collide_in_either_order(glyph, tmp_path, pages):
    for folder, page in (("a", pages[1]), ("b", pages[2])):
        (tmp_path / folder).mkdir()
        write_pdf([page], tmp_path / folder / "book.pdf")
    for inputs in (("a/book.pdf", "b/book.pdf"), ("b/book.pdf", "a/book.pdf", "b/../a/book.pdf")):
        assert glyph("batch", *inputs, "--out", "out", "--jobs", "1").returncode == 0
        for name, page in (("book", pages[1]), ("book-2", pages[2])):
            document = json.loads((tmp_path / f"out/pages/{name}.page-0001.json").read_bytes())
            assert document["puzzles"][0]["grid"] == page.answer.grid
            assert len(rendered(tmp_path / f"out/{name}.solved.pdf")) == 1
    assert glyph("batch", "b/book.pdf", "--out", "out").returncode == 0
    assert [path.name for path in (tmp_path / "out").glob("*.pdf")] == ["solved.pdf"]


def test_a_password_is_asked_for_by_name_and_kept_on_the_result(desk):
    with pikepdf.open(desk.folder / "book.pdf", allow_overwriting_input=True) as pdf:
        pdf.save(encryption=pikepdf.Encryption(user="sesame", owner="owner"))
    assert "book.pdf needs a password" in desk.batch(expect=3).stderr
    assert "book.pdf does not open" in desk.batch("--password", "guess", expect=3).stderr
    assert not desk.out.exists()
    desk.batch("--password", "sesame", "--pages", "2")
    assert is_coloured(rendered(desk.out / "solved.pdf", "sesame")[1]).any()
    assert not any(b"sesame" in p.read_bytes() for p in desk.out.rglob("*") if p.is_file())


def test_names_and_words_stay_text(glyph, desk, pages):
    name = os.fsdecode(b'=1+1;@A "<img src=x>\x1b\xff.png')
    pages[1].save(desk.folder / name)
    result = glyph("batch", name, "--out", "out", "--words", "=sum <b>bold</b>")
    assert result.returncode == 0
    (row,) = desk.rows()
    assert row["file"].startswith("'=1+1;'@A")
    assert "\\x1b\\udcff" in row["file"] and b"\x1b" not in (desk.out / "summary.csv").read_bytes()
    assert not any(value.startswith(("=", "+", "-", "@")) for value in row.values())
    assert not re.search("<img src=x|<b>", desk.report(), re.IGNORECASE)
    assert "&lt;img src=x&gt;" in desk.report() and "BOLD" in desk.report()


def test_a_grid_with_no_list_gets_the_dictionary_and_a_look(desk):
    page = print_page(word_search(3, 9), style=PageStyle(list_place=None, title=""))
    write_pdf([page], desk.folder / "book.pdf")
    desk.batch()
    assert {match["word"] for match in desk.puzzle(1)["matches"]} & set(word_search(3, 9).words)
    assert "no word list" in pages_to_review(desk.out)[0].reasons


def test_a_terminal_shows_rate_and_time_left(desk):
    ours, theirs = pty.openpty()
    desk.batch("--pages", "5", expect=1, stderr=theirs, env={"TERM": "xterm", "COLUMNS": "100"})
    shown = os.read(ours, 1 << 16).decode()
    os.close(theirs)
    os.close(ours)
    assert re.search(r"1 of 1 page, [\d.]+ a second, 0:00:00 left", shown)


@pytest.mark.parametrize(
    "options, code, message",
    [
        (["--pages", "4-2"], 2, "--pages takes"),
        (["--pages", "7-"], 2, "has 6 pages"),
        (["--pages", "1,5"], 1, "No page has a puzzle"),
        (["--dictionary", "gone.txt"], 3, "no dictionary"),
        (["--out", "book.pdf"], 2, "written over book.pdf"),
        (["--out", "out/report.html"], 5, "Cannot write"),
        (["out/solved.pdf"], 2, "written over out/solved.pdf"),
    ],
)
def test_a_wrong_command_says_why(solved, options, code, message):
    assert message in solved.batch(*options, expect=code).stderr


def test_upright_turns_the_pdfs_page_and_no_doubts_drops_their_marks(empty_desk, pages):
    desk = empty_desk
    write_pdf([Scene(pages[1].image.rotate(90, expand=True))], desk.folder / "book.pdf")
    desk.batch("--upright")
    (clean,) = rendered(desk.out / "solved.pdf")
    assert clean.shape[0] > clean.shape[1]
    document = json.loads(desk.path(1).read_bytes())
    document["puzzles"][0]["uncertain"] = [[4, 4]]
    desk.path(1).write_text(json.dumps(document))
    for options, is_clean in (((), False), (("--no-doubts",), True)):
        assert "earlier run" in desk.batch("--upright", *options).stdout
        assert np.array_equal(rendered(desk.out / "solved.pdf")[0], clean) == is_clean
