"""Keys, retakes, and lists on a page of their own."""

import json

import pypdfium2 as pdfium
import pytest
from glyph_photo.cli.web.review_queue import pages_to_review
from PIL import ImageFilter

from tools.generator import word_search
from tools.generator.typeset import Typeset, printed_pages

ANSWER = word_search(1, 10, words=["BADGER", "FALCON", "OTTER", "WALRUS", "ZEBRA", "RABBIT"])
OTHER = word_search(2, 10, words=["CHERRY", "LEMON", "MANGO", "PEACH"])


@pytest.fixture
def keyed(empty_desk):
    book = Typeset().puzzle(ANSWER).puzzle(OTHER).keys([(ANSWER, "")])
    book.save(empty_desk.folder / "book.pdf")
    empty_desk.batch()
    return empty_desk


def photos(book, desk, *names):
    (desk.folder / "photos").mkdir()
    pages = [page.image for page in printed_pages(book.save(desk.folder / "printed.pdf"))]
    return list(zip(pages, (desk.folder / "photos" / name for name in names), strict=True))


def test_a_marked_key_is_a_key_without_its_puzzle(keyed):
    assert "1 puzzle, 1 answer key." in keyed.batch("--pages", "2-3").stdout
    assert keyed.puzzle(3)["words"] == []
    assert [page.reasons for page in pages_to_review(keyed.out)] == [(), ()]


def test_confirming_a_cell_of_a_key_leaves_it_as_printed(keyed):
    def printed():
        with pdfium.PdfDocument(keyed.out / "solved.pdf") as pdf:
            return pdf[2].render().to_pil().tobytes()

    before = printed()
    keyed.correct(3, f"1,1={ANSWER.grid[0][0]}")
    keyed.correct(1, "remove otter")
    keyed.batch()
    assert printed() == before and keyed.rows()[2]["status"] == "answer key"
    assert keyed.puzzle(3)["words"] == keyed.puzzle(1)["words"]


def test_a_short_list_that_a_person_gave_a_key_stays(keyed):
    document = json.loads(keyed.path(3).read_bytes())
    document["puzzles"][0]["words"] = ["OTTER", "ELK"]
    keyed.path(3).write_text(json.dumps(document))
    for options in ((), ("--force",), ("--pages", "3")):
        keyed.batch(*options)
        assert keyed.puzzle(3)["words"] == ["OTTER", "ELK"]
    assert not list(keyed.out.rglob("*.bak"))


def test_the_better_of_two_photos_is_the_puzzle(empty_desk, glyph):
    book = Typeset().puzzle(ANSWER).puzzle(ANSWER).keys([(ANSWER, "")])
    (poor, first), *others = photos(book, empty_desk, "1.png", "2.png", "3.png")
    poor.crop((0, 0, poor.width, 950)).filter(ImageFilter.GaussianBlur(2)).save(first)
    for picture, path in others:
        picture.save(path)
    result = glyph("batch", "photos", "--out", "out", "--jobs", "1")
    assert "1 puzzle, 1 answer key, 1 retake." in result.stdout and "a look" not in result.stdout
    assert [(row["status"], row["same_as"], row["answer_key_to"]) for row in empty_desk.rows()] == [
        ("retake", "photos/2.png", ""),
        ("solved", "", ""),
        ("answer key", "", "photos/2.png"),
    ]


def test_a_list_in_the_next_photo_is_taken_when_it_comes(empty_desk, glyph):
    book = Typeset().puzzle(ANSWER, listed=False).list_page(ANSWER.words)
    for (picture, path), status in zip(
        photos(book, empty_desk, "1.png", "2.png"), ("check", "solved"), strict=True
    ):
        picture.save(path)
        result = glyph("batch", "photos", "--out", "out", "--jobs", "1")
        assert [row["status"] for row in empty_desk.rows()] == [status]
    assert "1 puzzle, 1 list page." in result.stdout and "6 of 6" in result.stdout
    assert "The word list of photos/1.png" in empty_desk.report()
