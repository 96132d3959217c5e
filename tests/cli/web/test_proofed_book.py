"""Findings, and pages with no puzzle, in the editor of a batch folder."""

import numpy as np
import pypdfium2 as pdfium
import pytest
from playwright.sync_api import expect

from tests.cli.batch.test_proofing import book_of, puzzle
from tests.cli.web.calls import act
from tests.cli.web.screen import tap
from tools.generator import book_pages, write_pdf

BATCH = ("batch", "book.pdf", "--out", "out", "--jobs", "1")


@pytest.fixture
def proofed(glyph, tmp_path):
    """Page 2 spells a rude word, and its key on page 3 has a wrong letter."""
    key = puzzle(1, "SHIT")
    key.grid[3][4] = "E"
    book_of([puzzle(0), puzzle(1, "SHIT")], [puzzle(0), key]).save(tmp_path / "book.pdf")
    assert glyph(*BATCH, "--proof").returncode == 7
    return "out"


def findings(state, index=0):
    return state["page"]["puzzles"][index]["findings"]["items"]


def test_a_finding_needs_a_look_until_its_cell_is_corrected(proofed, client):
    editor = client(proofed)
    state = editor.get("api/state").json()
    assert [page["reason"] for page in state["book"]["pages"]] == ["1 finding", "1 finding", ""]
    (rude,) = findings(state)
    state = act(editor, "edit", puzzle=0, do="set", cells=[rude["cell"]], text="Z")
    assert findings(state) == [] and state["book"]["pages"][0]["reason"] == ""

    act(editor, "book", index=1)
    state = act(editor, "edit", puzzle=1, do="set", cells=[[1, 1]], text="Z")
    assert [finding["cell"] for finding in findings(state, 1)] == [[3, 4]]
    right = puzzle(1).grid[3][4]
    assert findings(act(editor, "edit", puzzle=1, do="set", cells=[[3, 4]], text=right), 1) == []


def test_a_finding_is_drawn_and_a_tap_leads_to_its_cell(proofed, editor, phone):
    page = phone(editor(proofed))
    expect(page.locator(".finding-marks")).to_contain_text("SHIT: unwanted word")
    tap(page.locator(".findings button"))
    expect(page.locator(".caption")).to_contain_text("Row 9, column 2")


def test_findings_stay_hidden_with_the_answers(proofed, serve, visit):
    page = visit(serve(proofed, "--hide-answers"))
    expect(page.locator(".entry")).to_have_count(4)
    expect(page.locator(".findings, .finding-marks")).to_have_count(0)


def test_the_report_shows_findings_on_a_phone(proofed, tmp_path, browser):
    page = browser.new_page(viewport={"width": 390, "height": 720})
    page.goto((tmp_path / "out" / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.locator(".index a", has_text="SHIT").click()
    expect(page.locator("dialog .faults")).to_contain_text("change row 9, column 2")
    expect(page.locator("dialog svg")).to_contain_text("SHIT: unwanted word")
    page.close()


def test_a_grid_typed_on_a_page_with_no_puzzle_is_redrawn(glyph, client, tmp_path):
    write_pdf(list(book_pages(1, seed=11, size=9, keys=0))[:2], tmp_path / "book.pdf")
    assert "1 page with no puzzle" in glyph(*BATCH).stdout

    def first_page():
        with pdfium.PdfDocument(tmp_path / "out" / "solved.pdf") as pdf:
            return np.asarray(pdf[0].render().to_pil())

    cover, editor = first_page(), client("out")
    state = act(editor, "book", index=1)
    assert state["name"] == "book, page 1" and state["cropping"]["heading"] == "No puzzle found"
    typed = puzzle(0)
    act(editor, "typed", grid=typed.grid, words=",".join(typed.words), mode="auto")

    assert "2 puzzles" in glyph(*BATCH).stdout
    assert (first_page() != cover).any(axis=2).mean() > 0.05
    report = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "Typed grid, redrawn" in report and ">BADGER</text>" in report
