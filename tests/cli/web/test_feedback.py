"""What the editor offers, says and keeps in view after a person acts."""

import io

import pytest
from glyph_photo.solver import solve
from PIL import Image
from playwright.sync_api import expect

from tests.cli.misread import save_two_puzzles
from tests.cli.web.calls import act, add, upload, words_of
from tests.cli.web.screen import button, download, entry, give, headlines, lit_stroke, tap
from tests.solver.drawing.pages import pdf_texts
from tools.generator import print_page, word_search


@pytest.fixture
def no_grid():
    picture = io.BytesIO()
    Image.new("RGB", (600, 400), "white").save(picture, "PNG")
    return picture.getvalue()


def test_an_unanswered_offer_does_not_bury_the_earlier_corrections(client):
    photo, editor = print_page(word_search(3, 8)).jpeg(), client(None)
    upload(editor, "a.jpg", photo)
    add(editor, "first")
    upload(editor, "a.jpg", photo)
    assert add(editor, "second")["earlier"]
    offer = upload(editor, "a.jpg", photo)["earlier"]
    assert [other["name"] for other in offer["others"]] == ["a-2.solved.json"]
    assert "FIRST" in words_of(act(editor, "recent", id=offer["id"]))

    upload(editor, "a.jpg", photo)
    add(editor, "third")
    act(editor, "afresh")
    assert upload(editor, "a.jpg", photo)["earlier"]["name"] == "a-3.solved.json"


def test_undo_is_not_offered_over_a_picture_with_no_puzzle(editor, visit, pets, no_grid):
    page = visit(editor(pets))
    page.get_by_label("Remove COW").click()
    expect(page.locator("#toast")).to_contain_text("Undo")
    page.set_input_files("#file", {"name": "a.png", "mimeType": "image/png", "buffer": no_grid})
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#toast")).to_be_hidden()


def test_typing_shows_the_photo_asks_its_size_and_outlasts_a_reload(editor, phone, no_grid):
    page = phone(editor())
    give(button(page, "Take a photo"), "a.png", no_grid)
    tap(button(page, "Type the grid"))
    dialog = page.locator("#typing")
    expect(dialog.get_by_label("Rows")).to_be_focused()
    dialog.get_by_label("Rows").fill("12")
    dialog.get_by_label("Columns").fill("3")
    tap(dialog.get_by_label("Row 1, column 1"))
    page.keyboard.type("catdog" + "xyz" * 10)
    expect(dialog.get_by_alt_text("The picture to copy")).to_be_in_viewport(ratio=0.9)
    dialog.get_by_label("Words to find").fill("cat, dog")

    page.reload()
    expect(dialog.get_by_label("Row 12, column 3")).to_have_value("z")
    tap(button(page, "Solve"))
    expect(headlines(page)).to_have_text("2 of 2 words found")
    page.reload()
    expect(headlines(page)).to_be_visible()
    expect(dialog).to_be_hidden()


def test_a_word_that_is_fixed_wrongly_stays_in_view_with_a_notice(editor, phone, tmp_path):
    made = word_search(1, 15)
    rows = map("".join, made.grid)
    (tmp_path / "a.txt").write_text("\n".join([*rows, "", *made.words]))
    page = phone(editor("a.txt"))

    def fix(word, spelling):
        tap(entry(page, word))
        tap(page.get_by_label(f"Fix {word}"))
        page.get_by_label(f"New spelling of {word}").fill(spelling)
        tap(button(page, "Save"))

    fix(made.words[-1], "zzzz")
    expect(page.locator("#toast")).to_contain_text("ZZZZ, which is not in the grid")
    expect(entry(page, "ZZZZ")).to_be_in_viewport()
    fix("ZZZZ", made.words[-2])
    expect(page.locator("#toast")).to_contain_text("ZZZZ was merged")
    expect(entry(page, made.words[-2])).to_be_in_viewport()


def test_the_keyboard_focus_survives_all_correct_and_solve(editor, visit, misread):
    page = visit(editor(misread.path))
    button(page, "All correct").press("Enter")
    expect(page.get_by_role("application")).to_be_focused()

    page = visit(editor())
    button(page, "Type a grid").press("Enter")
    page.keyboard.type("perslatgsineters")
    button(page, "Solve").press("Enter")
    expect(page.get_by_role("application")).to_be_focused()


def test_a_phrase_is_lit_in_one_piece_across_its_blank_cell(editor, visit, tmp_path):
    (tmp_path / "a.txt").write_text("ICE.CREAM\nQZQZQZQZQ\nPIEZQZQZQ\n\nice cream\npie\n")
    page = visit(editor("a.txt"))
    entry(page, "ICE CREAM").hover()
    assert lit_stroke(page, "ICE CREAM").locator("path").first.get_attribute("d").count("M") == 1


def test_a_blank_copy_and_each_puzzles_text_can_be_downloaded(editor, phone, tmp_path):
    page = phone(editor(save_two_puzzles(tmp_path)))
    blank = download(page, "Blank copy", tmp_path, tap)
    assert blank.name == "two.blank.pdf" and "WALRUS" in pdf_texts(blank.read_bytes())[1]
    text = download(page, "Text of puzzle 2", tmp_path, tap)
    assert solve(text.read_text()).found == ("WALRUS",)
