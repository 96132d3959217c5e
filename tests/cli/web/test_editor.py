"""The editor, driven in Chromium with a mouse and a keyboard."""

import json
import math
import re
import shutil

from glyph_photo.solver.formats.document import Document
from PIL import Image
from playwright.sync_api import expect

from tests.cli.misread import save_two_puzzles
from tests.cli.web.calls import PETS, add_by_hand
from tests.cli.web.screen import (
    cell,
    download,
    entry,
    headlines,
    letters,
    lit_stroke,
    lit_words,
    middle,
    missing_words,
    paste,
)


def place(position):
    return f"Row {position[0] + 1}, column {position[1] + 1}"


def test_hover_lights_both_ways_and_a_click_pins(editor, visit, misread):
    page = visit(editor(misread.path))
    seal = misread.answer.placements["SEAL"]
    expect(missing_words(page)).to_have_text(["NARWHAL", "WALRUS"])

    entry(page, "SEAL").hover()
    start = lit_stroke(page, "SEAL").locator(".start")
    assert math.dist(middle(start), middle(cell(page, seal[0]))) < 2

    cell(page, misread.answer.placements["OTTER"][2]).hover()
    expect(lit_words(page)).to_contain_text(["OTTER"])
    expect(lit_stroke(page, "OTTER")).to_have_count(1)

    entry(page, "SEAL").locator(".word").click()
    page.locator("#name").hover()
    expect(lit_words(page)).to_have_text(["SEAL"])
    page.keyboard.press("Escape")
    expect(page.locator(".lit .stroke")).to_have_count(0)


def test_correct_reload_undo_and_export(editor, visit, misread, tmp_path):
    page = visit(editor(misread.path))
    cell(page, misread.wrong).click()
    expect(page.locator(".inspector .crop")).to_be_visible()
    page.keyboard.type("w")
    expect(missing_words(page)).to_have_text(["NARWHAL"])
    page.get_by_role("button", name="Make it W").click()
    expect(headlines(page)).to_have_text("5 of 5 words found")

    page.reload()
    expect(headlines(page)).to_have_text("5 of 5 words found")
    saved = Document.load(misread.path)
    assert saved.edited and saved.puzzles[0].grid == misread.answer.grid

    page.keyboard.press("Control+z")
    expect(missing_words(page)).to_have_text(["NARWHAL"])
    assert Document.load(misread.path).solutions[0].missing == ("NARWHAL",)
    page.get_by_role("button", name="Redo").click()
    expect(missing_words(page)).to_have_count(0)

    folder = tmp_path / "downloads"
    picture = Image.open(download(page, "Picture", folder))
    assert picture.size == Image.open(tmp_path / "page.png").size
    document = download(page, "Document", folder)
    shutil.copy(tmp_path / "page.png", folder)
    assert Document.load(document).picture == folder / "page.png"
    shared = visit(download(page, "Shareable page", folder).as_uri(), offline=True)
    expect(headlines(shared)).to_have_text("5 of 5 words found")


def test_by_keyboard_alone(editor, visit, misread):
    page = visit(editor(misread.path))
    title, keys = page.locator(".inspector h2"), page.keyboard
    expect(headlines(page)).to_be_visible()
    for _ in range(4):  # past the enabled buttons of the top bar
        keys.press("Tab")
    keys.press("Enter")
    expect(title).to_have_text(place(misread.wrong))
    keys.press("Tab")
    expect(title).to_have_text(place(misread.right))
    keys.press("Shift+Tab")
    keys.type("w")
    keys.press("Enter")  # at once, which must not confirm the old letter
    expect(title).to_have_text(place(misread.right))
    keys.press("Enter")
    expect(page.locator(".doubt")).to_have_count(0)
    expect(missing_words(page)).to_have_text(["NARWHAL"])

    row, column = misread.right
    keys.press("ArrowUp" if row else "ArrowDown")
    expect(title).to_have_text(place((row - 1 if row else 1, column)))
    keys.press("Tab")  # with no doubt left, the grid lets go
    expect(page.locator(".letter")).not_to_be_focused()

    page.get_by_label("Add a word").focus()
    for key in ("Escape", "Tab", "Tab", "Tab", "ArrowDown"):
        keys.press(key)
    expect(lit_words(page)).to_have_text(["OTTER"])


def test_add_fix_and_remove_words(editor, visit, pets):
    page = visit(editor(pets))
    page.get_by_label("Add a word").fill("</script><b>")
    page.keyboard.press("Enter")
    expect(missing_words(page)).to_have_text(["COW", "</SCRIPT><B>"])
    expect(page.locator("b")).to_have_count(0)

    page.get_by_label("Fix COW").click()
    page.keyboard.type("cos\n")
    expect(headlines(page)).to_have_text("3 of 4 words found")
    page.get_by_label("Remove </SCRIPT><B>").click()
    expect(page.locator(".entry .text")).to_have_text(["CAT", "DOG", "COS"])


def test_rows_columns_holes_and_tiles(editor, visit, pets, tmp_path):
    page = visit(editor(pets))
    cell(page, (0, 3)).click()
    page.get_by_label("Row or column").select_option(label="Delete this column")
    page.get_by_role("button", name="Delete column 4").click()
    expect(letters(page)).to_have_count(9)

    cell(page, (2, 0)).click()
    page.get_by_label("Row or column").select_option(label="Insert a row below")
    page.get_by_label("Letters of the new row").fill("cow")
    page.keyboard.press("Enter")
    expect(headlines(page)).to_have_text("3 of 3 words found")

    expect(page.locator(".letter")).to_be_focused()
    page.keyboard.type("+u\n")
    for key in ("ArrowRight", "Delete"):
        page.keyboard.press(key)
    expect(letters(page)).to_have_count(11)
    assert Document.load(tmp_path / "pets.solved.json").puzzles[0].grid[2] == ["QU", None, "S"]
    page.keyboard.type("e")  # a hole can be filled again
    expect(letters(page)).to_have_count(12)
    assert (tmp_path / pets).read_text() == PETS


def test_bad_input_gets_a_message_and_changes_nothing(editor, visit, pets, tmp_path):
    page = visit(editor(pets))
    toast = page.locator("#toast")
    cell(page, (0, 0)).click()
    page.keyboard.type("%")
    expect(toast).to_contain_text("'%' is not a letter")
    expect(page.locator(".letter")).to_have_value("C")

    newer = json.dumps({"format": "glyph-photo", "version": 99, "puzzles": []}).encode()
    for name, data, message in [
        ("new.json", newer, "new.json is in version 99"),
        ("cut.json", newer[:20], "cut.json is damaged"),
        ("cut.png", b"\x89PNG\r\n\x1a\n\0\0", "cut.png is damaged"),
    ]:
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})
        expect(toast).to_contain_text(message)
    expect(letters(page)).to_have_text(list("CATXDOGYQRSZ"))
    assert [path.name for path in tmp_path.iterdir()] == [pets]


def test_type_a_boggle_board_and_follow_a_path(editor, visit):
    page = visit(editor())
    page.get_by_role("button", name="Type a grid").click()
    boxes = [square.bounding_box() for square in page.locator(".squares input").all()]
    assert {(box["width"], box["height"]) for box in boxes} == {(boxes[0]["width"],) * 2}
    assert boxes[1]["x"] - boxes[0]["x"] == boxes[4]["y"] - boxes[0]["y"]
    page.keyboard.type("q+uaic\ndrne\netas\nnni7")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#typing .problem")).to_contain_text("row 4, column 4 is not a letter")
    page.get_by_label("Row 4, column 4").fill("l")
    page.get_by_role("button", name="Solve").click()

    group = page.locator("h3:has-text('6 letters · 3 points each') + ul")
    expect(group.get_by_text("QUAINT", exact=True)).to_have_count(1)
    entry(page, "QUAINT").hover()
    path = lit_stroke(page, "QUAINT")
    assert math.dist(middle(path.locator(".start")), middle(cell(page, (0, 0)))) < 2
    assert path.locator(".arrows").get_attribute("d").count("Z") == 4  # one a step

    cell(page, (0, 0)).hover()
    expect(entry(page, "QUAINT")).to_have_class(re.compile("is-lit"))
    assert lit_words(page).count() > page.locator(".lit .stroke").count() > 0
    page.get_by_label("Filter words").fill("quain")
    expect(entry(page, "TRAIN")).to_have_count(0)
    expect(entry(page, "QUAINT")).to_be_visible()


def test_drop_and_paste(editor, visit):
    page = visit(editor())
    expect(page.locator("#welcome")).to_be_visible()
    paste(page, PETS)
    expect(headlines(page)).to_have_text("2 of 3 words found")

    files = page.evaluate_handle("""() => {
        const files = new DataTransfer();
        files.items.add(new File(["OWL\\nXXX\\n\\nowl"], "owl.txt"));
        return files;
    }""")
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect(page.locator("#name")).to_have_text("owl.txt")

    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Type a grid").click()
    paste(page, PETS, ".squares input")
    expect(page.locator(".squares input")).to_have_count(12)
    page.get_by_role("button", name="Solve").click()
    expect(missing_words(page)).to_have_text(["COW"])


def test_several_puzzles_on_a_page(editor, visit, tmp_path):
    path = save_two_puzzles(tmp_path)
    first, second = Document.load(path).solutions
    page = visit(editor(path))
    start = second.matches[0].cells[0]
    cell(page, start, puzzle=1).click()
    expect(lit_words(page)).to_have_text(["WALRUS"])
    page.keyboard.type("x")
    expect(headlines(page)).to_have_text(["1 of 1 word found", "0 of 1 word found"])
    assert Document.load(path).puzzles[0] == first.puzzle


def test_a_second_tab_cannot_edit_what_it_has_not_seen(editor, visit, pets):
    url = editor(pets)
    first, second = visit(url), visit(url)
    cell(second, (0, 0)).click()
    first.get_by_label("Remove COW").click()
    expect(missing_words(first)).to_have_count(0)
    second.keyboard.type("b")
    expect(second.locator("#toast")).to_contain_text("another tab")
    expect(headlines(second)).to_have_text("2 of 2 words found")


def test_a_pasted_list_is_added_and_a_pasted_grid_is_asked_about(editor, visit, pets):
    page = visit(editor(pets))
    expect(letters(page)).to_have_count(12)
    paste(page, "COS\nTGS\nAOR\n")  # as square as a grid, but its words are in this one
    expect(page.locator("#toast")).to_contain_text("Added 3 words")
    paste(page, "emu\npolar bear", "[aria-label='Add a word']")
    expect(missing_words(page)).to_have_text(["COW", "EMU", "POLAR BEAR"])

    paste(page, "OWLX\nBATY\nEELZ\n")
    expect(page.locator("#toast")).to_contain_text("another puzzle")
    expect(letters(page)).to_have_text(list("CATXDOGYQRSZ"))
    page.get_by_role("button", name="Open it").click()
    expect(letters(page)).to_have_text(list("OWLXBATYEELZ"))


def test_language_mode_and_game(editor, visit, tmp_path):
    (tmp_path / "board.txt").write_text("CONF\nXENI\nSTAR\nLDEP\n")
    page = visit(editor("board.txt"))
    expect(page.locator(".puzzle")).to_contain_text(re.compile(r"Only \d of \d+ words are ringed"))
    page.get_by_label("Add a word").fill("confine")
    page.keyboard.press("Enter")
    expect(headlines(page)).to_have_text("1 of 1 word found, 5 points")

    rules = page.get_by_role("button", name="Language and rules")
    rules.click()
    page.locator("#rules").get_by_label("Game").select_option(label="Word Hunt")
    page.locator("#rules [name=lang]").select_option(label="French")
    page.get_by_role("button", name="Apply").click()
    expect(headlines(page)).to_have_text("1 of 1 word found, 1,800 points")
    expect(rules).to_have_text("French")

    rules.click()
    page.locator("#rules [name=mode]").select_option("line")
    page.get_by_role("button", name="Apply").press("Enter")
    expect(missing_words(page)).to_have_text(["CONFINE"])
    saved = Document.load(tmp_path / "board.solved.json").puzzles[0]
    assert (saved.lang, saved.game) == ("fr", None)


def test_a_concern_offers_its_remedy_and_a_wrapped_line_is_cut_in_two(editor, visit, tmp_path):
    (tmp_path / "wraps.txt").write_text("TERXXOT\nXXXXXXX\nSEALXXX\n\notter, seal\n")
    page = visit(editor("wraps.txt"))
    page.get_by_role("button", name="Let lines wrap").click()
    expect(headlines(page)).to_have_text("2 of 2 words found")
    entry(page, "OTTER").hover()
    assert lit_stroke(page, "OTTER").locator("path").first.get_attribute("d").count("Z") == 2


def test_a_hand_edit_shows_when_the_window_is_back_in_front(editor, visit, misread):
    page = visit(editor(misread.path))
    expect(missing_words(page)).to_have_count(2)
    add_by_hand(misread.path, "YAK")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(missing_words(page)).to_contain_text(["YAK"])
    expect(page.locator("#toast")).to_contain_text("changed elsewhere")
