"""The editor with its answers hidden, worked by touch."""

from dataclasses import replace

import pytest
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.puzzle import PrintedEntry, Puzzle
from playwright.sync_api import expect

from tests.cli.misread import changed
from tests.cli.web.screen import button, cell, entry, give, headlines, tap
from tests.solver.search.planted.grids import FARM, rows_hiding
from tools.generator import print_page, word_search

WORDS = ("OTTER", "WALRUS", "NARWHAL", "PENGUIN")
# Notes each answer that enters the page, even for a moment, and keeps the notes through a reload.
WATCH_FOR_ANSWERS = r"""
const note = (answer) => (sessionStorage.shown = `${sessionStorage.shown ?? ""}\n${answer}`);
const all = (selector) => document.querySelectorAll(selector);
new MutationObserver(() => {
    for (const mark of all(".stroke, .printed > g")) note(mark.dataset.word);
    for (const hint of all("[data-hint]")) note(hint.dataset.hint.split("=")[1]);
    for (const text of all(".entry, .note, .inspector .facts, #toast")) {
        const word = text.querySelector(".text")?.textContent ?? text.textContent;
        if (/row \d/i.test(text.textContent)) note(word);
    }
    for (const other of all(".tags g, .leftover, .message, .repairs, .entry.missing")) {
        note(other.textContent);
    }
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


@pytest.fixture
def watched(visit):
    def open_page(url):
        size = {"width": 390, "height": 720}
        return visit(url, WATCH_FOR_ANSWERS, viewport=size, has_touch=True, is_mobile=True)

    return open_page


def answers_ever_shown(page):
    return set(page.evaluate("sessionStorage.shown ?? ''").splitlines()) - {""}


def test_from_the_photo_to_one_hint_no_other_answer_is_ever_shown(editor, watched):
    scene = print_page(word_search(3, 10, words=WORDS))
    (row, column), *_ = scene.answer.placements["WALRUS"]
    start = f"Row {row + 1}, column {column + 1}"
    page = watched(editor())
    tap(page.get_by_text("Just a hint"))
    give(button(page, "Take a photo"), "photo.jpg", scene.jpeg())
    expect(headlines(page)).to_have_text("4 words to find")
    assert answers_ever_shown(page) == set()

    tap(page.locator('[data-entry="0=WALRUS"]'))
    expect(page.locator(".caption")).to_have_text(f"WALRUS · {start}")
    tap(entry(page, "WALRUS"))
    expect(entry(page, "WALRUS")).to_contain_text(f"{start}, going ")
    page.reload()
    expect(page.locator(".hint-arrow")).to_be_visible()
    expect(page.locator(".stroke")).to_have_count(0)
    tap(entry(page, "WALRUS"))
    expect(page.locator(".strokes .stroke")).to_have_attribute("data-word", "WALRUS")
    assert answers_ever_shown(page) == {"WALRUS"}

    tap(page.get_by_role("switch"))
    expect(headlines(page)).to_have_text("4 of 4 words found")
    assert answers_ever_shown(page) >= set(WORDS)


def test_three_taps_on_one_spot_reveal_one_word(editor, watched):
    made = word_search(1, 15)
    page = watched(editor())
    tap(page.get_by_text("Just a hint"))
    typed = "\n".join([*map("".join, made.grid), "", *made.words])
    give(button(page, "Choose a file"), "a.txt", typed.encode())
    expect(headlines(page)).to_contain_text("to find")
    for _ in range(3):
        page.wait_for_timeout(500)
        page.touchscreen.tap(100, 700)  # the list's last row, which a tap otherwise scrolls up
    expect(page.locator(".strokes .stroke")).to_have_count(1)
    assert len(answers_ever_shown(page)) == 1


def test_checking_doubts_gives_nothing_away(serve, watched, misread):
    document, repaired = Document.load(misread.path), misread.answer.placements["SEAL"][1]
    puzzle = changed(document.puzzles[0], repaired, origin="repair")
    puzzle = changed(puzzle, misread.wrong, alternatives=())
    printed = PrintedEntry("SEAL", ((50, 20), (200, 20), (200, 50), (50, 50)))
    puzzle = replace(puzzle, uncertain_words=("SEAL",), entries=(printed,), confirmed=True)
    replace(document, puzzles=(puzzle,)).save(misread.path)
    page = watched(serve(misread.path, "--hide-answers"))
    expect(page.locator(".entry .text")).to_have_text(list(puzzle.words))
    expect(page.locator(".chip")).to_have_count(0)
    tap(cell(page, repaired))
    expect(page.locator(".inspector:visible")).not_to_contain_text("Repaired")
    tap(button(page, "Close"))

    tap(button(page, "Check 3 doubts"))
    expect(page.locator(".choices button")).to_have_text(["Keep V"])  # W would complete WALRUS
    page.get_by_label("Letter", exact=True).fill("w")
    expect(page.locator(".letters .changed")).to_have_text("W")
    expect(page.locator(".cell-mark.alike")).to_have_count(0)
    tap(button(page, "Next doubt"))
    tap(button(page, "Keep O"))
    expect(page.get_by_label("Spelling")).to_have_value("SEAL")
    tap(button(page, "Keep"))
    expect(page.locator(".entry .detail")).to_have_text(["Hidden"] * 5)
    assert answers_ever_shown(page) == set()


def test_guessed_words_are_masked_and_a_typed_word_gets_a_hint(editor, watched):
    page = watched(editor())
    tap(page.get_by_text("Just a hint"))
    give(button(page, "Choose a file"), "farm.txt", "\n".join(rows_hiding(FARM)).encode())
    expect(headlines(page)).to_have_text("9 likely words")
    assert not any(word in page.locator("body").inner_text() for word in FARM)
    expect(button(page, "Put these words on the list")).to_have_count(0)

    page.get_by_label("Add a word").fill(FARM[0])
    tap(button(page, "Add"))
    expect(headlines(page)).to_have_text("1 word to find")
    tap(entry(page, FARM[0]))
    expect(page.locator(".cell-mark.hint")).to_be_visible()
    assert answers_ever_shown(page) == {FARM[0]}


def test_a_concern_does_not_name_the_words_that_the_list_lacks(serve, watched, tmp_path):
    entries = tuple(PrintedEntry(word, ((0, 0), (9, 0), (9, 9), (0, 9))) for word in FARM[:3])
    document = Document((replace(Puzzle.from_rows(rows_hiding(FARM), FARM[:3]), entries=entries),))
    document.save(tmp_path / "short.json")
    unlisted = document.solutions[0].unlisted_words
    page = watched(serve("short.json", "--hide-answers"))
    expect(page.locator(".note")).to_contain_text("The list may lack words.")
    assert unlisted and not any(word in page.locator("body").inner_text() for word in unlisted)


def test_the_choice_is_remembered_by_the_next_run_and_the_option_presets_it(editor, serve, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(editor())
        expect(page.get_by_label("Solve it")).to_be_checked()
        page.get_by_text("Just a hint").click()
        page.goto(editor())
        expect(page.get_by_label("Just a hint")).to_be_checked()

        page.get_by_text("Solve it").click()
        page.goto(serve("--hide-answers"))
        expect(page.get_by_label("Just a hint")).to_be_checked()
        page.get_by_text("Solve it").click()
        page.reload()
        expect(page.get_by_label("Solve it")).to_be_checked()
