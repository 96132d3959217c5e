"""What the report says needs a look, and its pictures."""

import re
import shutil
from dataclasses import replace

import pytest
from glyph_photo.cli.web.review_queue import pages_to_review
from glyph_photo.solver import Puzzle
from glyph_photo.solver.editing.edits import confirm_all
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.concerns import concern
from PIL import Image, ImageFilter
from playwright.sync_api import sync_playwright

from tools.generator import print_page, word_search, write_pdf
from tools.generator.scene import Scene


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))


def change(desk, page, edit):
    document = Document.load(desk.path(page))
    replace(document, puzzles=(edit(document.puzzles[0]),), edited=True).save(desk.path(page))


@pytest.mark.parametrize("doubt", ["concern", "word"])
def test_any_doubt_needs_a_look_until_it_is_settled(solved, doubt):
    cut_off = {"warnings": (concern("list-cut-off"),)}
    change(
        solved,
        3,
        lambda p: replace(p, **cut_off if doubt == "concern" else {"uncertain_words": p.words[:1]}),
    )
    reason = "The list may be cut off" if doubt == "concern" else "1 doubtful word"
    assert "1 page needs a look" in solved.batch().stdout
    assert solved.rows()[1]["status"] == "check" and reason in solved.rows()[1]["reason"]
    assert reason in solved.report() and reason in pages_to_review(solved.out)[2].reasons[0]
    change(solved, 3, confirm_all)
    assert "a look" not in solved.batch().stdout + solved.report()


def test_an_unread_grid_has_a_row_and_can_be_typed_in(empty_desk, pages):
    desk, answer = empty_desk, word_search(4, 12)
    blurred = Scene(print_page(answer).image.filter(ImageFilter.GaussianBlur(6)))
    write_pdf([pages[1], blurred], desk.folder / "book.pdf")
    assert "1 page needs a look" in desk.batch().stdout
    assert desk.rows()[1]["status"] == "check" and "cannot be read" in desk.rows()[1]["reason"]
    page = pages_to_review(desk.out)[1]
    assert (page.unread.source, page.unread.page_in_file) == (desk.folder / "book.pdf", 2)

    typed = replace(Puzzle.from_rows(answer.grid, answer.words), page=page.unread.page_in_book)
    Document((typed,), page.unread.source, edited=True).save(page.document)
    assert pages_to_review(desk.out)[1].reasons == ()
    assert "a look" not in desk.batch("--force").stdout
    assert desk.puzzle(2)["grid"] == answer.grid


def test_a_thumbnail_opens_a_large_upright_picture_with_its_marks(empty_desk, pages):
    desk = empty_desk
    write_pdf([Scene(pages[1].image.rotate(90, expand=True))], desk.folder / "book.pdf")
    desk.batch()
    (link,) = re.findall('class="picture" href="(.*?)"', desk.report())
    large = Image.open(desk.out / link)
    assert large.height > large.width > 1000
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium()).new_page()
        tab.goto((desk.out / "report.html").as_uri())
        tab.click("article img")
        tab.wait_for_function("document.querySelector('dialog img').complete")
        picture, marks = (
            tab.locator(f"dialog {part}").bounding_box() for part in ("img", "svg > g")
        )
    puzzle = desk.puzzle(1)
    heights = [puzzle["centers"][r][c][0] for m in puzzle["matches"] for r, c in m["cells"]]
    top = (marks["y"] - picture["y"]) / picture["height"]
    assert picture["width"] > 900
    assert top == pytest.approx((min(heights) - 14) / 648, abs=0.02)
