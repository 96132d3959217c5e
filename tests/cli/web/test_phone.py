"""The editor at 390x720, worked by real touches."""

import math
import re
from dataclasses import replace

import cv2
import numpy as np
import pypdfium2
import pytest
from glyph_photo.ocr.grid.search import GridSearch
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.concerns import concern
from glyph_photo.solver.model.puzzle import PrintedEntry
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.cli.web.calls import PETS
from tests.cli.web.screen import (
    button,
    cell,
    double_tap,
    download,
    drag,
    entry,
    give,
    headlines,
    letters,
    lit_stroke,
    middle,
    missing_words,
    tap,
)
from tools.generator import PageStyle, print_page, word_search

WORDS = ("OTTER", "WALRUS", "NARWHAL", "PENGUIN")


def listed(page):
    return page.locator(".entry .text")


def test_from_a_poor_photo_to_the_downloads(editor, phone, tmp_path):
    scene = print_page(word_search(3, 10, words=WORDS), style=PageStyle(font="pt-sans", pitch=44))
    sideways = scene.image.rotate(90, expand=True)
    sideways.save(tmp_path / "sharp.jpg")
    sideways.filter(ImageFilter.GaussianBlur(6)).save(tmp_path / "poor.jpg")
    page = phone(editor())
    camera = give(button(page, "Take a photo"), "image.jpg", (tmp_path / "poor.jpg").read_bytes())
    assert camera.get_attribute("capture") == "environment"
    expect(page.locator("#trouble p")).to_contain_text("the picture is blurred")
    give(button(page, "Take it again"), "image.jpg", (tmp_path / "sharp.jpg").read_bytes())
    expect(headlines(page)).to_have_text("4 of 4 words found")

    tap(cell(page, scene.answer.placements["OTTER"][0]))
    expect(page.locator(".letter")).not_to_be_focused()  # no keyboard comes up unasked
    tap(page.locator(".letter"))
    page.keyboard.type("q")
    tap(button(page, "Close"))
    expect(missing_words(page)).to_contain_text(["OTTER"])
    tap(page.locator("#undo"))
    expect(page.locator(".status")).to_have_text("Solved")

    folder = tmp_path / "downloads"
    assert Image.open(download(page, "Picture", folder, tap)).size == scene.image.size  # upright
    for label in ("Answer key", "Cards"):
        sheet = pypdfium2.PdfDocument(download(page, label, folder, tap))[0]
        assert "PENGUIN" in sheet.get_textpage().get_text_range()

    tap(button(page, "New"))
    tap(button(page, "Recent puzzles"))
    expect(page.locator("#recent li")).to_have_count(1)
    assert page.locator("#recent img").evaluate("img => img.decode().then(() => img.naturalWidth)")
    tap(page.locator("#recent button"))
    expect(headlines(page)).to_have_text("4 of 4 words found")


def test_taps_at_the_end_of_a_row_remove_nothing_and_a_removal_can_be_undone(editor, phone, pets):
    page = phone(editor(pets), height=1000)

    def tap_the_end(word, from_the_edge):
        box = entry(page, word).locator(".word").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] - from_the_edge, box["y"] + 20)

    for from_the_edge in (6, 20, 50):
        for word in ("COW", "CAT", "DOG"):
            tap_the_end(word, from_the_edge)
            expect(entry(page, word)).to_have_class(re.compile("is-pinned"))
            tap_the_end(word, from_the_edge)  # unpins it, unless it is quick enough to be double
    page.reload()
    expect(listed(page)).to_have_text(["COW", "CAT", "DOG"])

    tap(entry(page, "CAT").locator(".word"))
    tap(button(page, "Fix CAT"))
    expect(entry(page, "CAT").get_by_role("button")).to_have_text(["Save", "Cancel"])
    tap(entry(page, "CAT").get_by_role("button", name="Cancel"))
    double_tap(button(page, "Remove CAT"))
    expect(page.locator("#toast")).to_contain_text("Removed CAT.")
    expect(listed(page)).to_have_text(["COW", "DOG"])
    tap(page.locator("#toast").get_by_role("button", name="Undo"))
    expect(listed(page)).to_have_text(["COW", "CAT", "DOG"])


def test_a_double_tap_deletes_one_row_and_a_longer_tile_has_a_save(editor, phone, pets):
    page = phone(editor(pets))
    tap(cell(page, (0, 0)))
    page.get_by_label("Row or column").select_option(label="Delete this row")
    double_tap(button(page, "Delete row 1"))
    expect(page.locator("#toast")).to_contain_text("Deleted row 1.")
    expect(letters(page)).to_have_text(list("DOGYQRSZ"))

    tap(cell(page, (1, 0)))
    tap(button(page, "Longer tile"))
    page.keyboard.type("u")
    tap(button(page, "Save"))
    expect(letters(page).nth(4)).to_have_text("QU")
    tap(button(page, "No cell"))
    expect(page.locator("#toast")).to_contain_text("Removed the cell at row 2, column 1.")


def test_typing_a_board(editor, phone, tmp_path):
    page = phone(editor())
    tap(button(page, "Type a grid"))

    def typed():
        return page.locator(".squares input").evaluate_all("all => all.map((one) => one.value)")

    page.keyboard.type("quaicdrneetasnnil")
    board = ["QU", *"aicdrneetasnnil"]
    assert typed() == board
    for columns in ("2", "4"):
        page.locator("#typing [name=columns]").fill(columns)
    assert typed() == board
    tap(button(page, "Clear"))
    assert not any(typed())
    tap(button(page, "Undo clear"))
    double_tap(button(page, "Solve"))
    expect(entry(page, "QUAINT")).to_have_count(1)
    expect(page.locator(".inspector:visible, .is-pinned")).to_have_count(0)
    assert [path.name for path in tmp_path.iterdir()] == ["typed.solved.json"]


def test_doubtful_cells_and_words_are_checked_in_one_walk(editor, phone, misread):
    document = Document.load(misread.path)
    box = ((100, 40), (260, 40), (260, 70), (100, 70))
    doubts = {"uncertain_words": ("SEAL",), "warnings": (concern("list-cut-off"),)}
    puzzle = replace(document.puzzles[0], entries=(PrintedEntry("SEAL", box),), **doubts)
    replace(document, puzzles=(puzzle,)).save(misread.path)
    page = phone(editor(misread.path), color_scheme="dark")
    expect(headlines(page)).to_have_text("Check the list: 3 words found")
    expect(page.locator(".status")).to_have_text("To check")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    ground = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", ground))) < 60

    tap(button(page, "Check 3 doubts"))
    tap(page.get_by_label("Change to W"))
    expect(lit_stroke(page, "WALRUS")).to_be_in_viewport()
    tap(button(page, "Make it W"))
    tap(button(page, "Next doubt"))
    double_tap(button(page, "Keep O"))
    expect(page.get_by_role("img", name="The word as printed")).to_be_visible()
    with page.expect_response("**/api/edit"):
        tap(button(page, "Keep"))
    expect(page.locator(".note")).to_contain_text("The list may be cut off")
    assert Document.load(misread.path).puzzles[0].uncertain_words == ()

    tap(button(page, "All correct"))
    expect(headlines(page)).to_have_text("5 of 5 words found")
    assert Document.load(misread.path).solutions[0].status == "solved"


def test_two_browsers_each_have_their_own_puzzle(editor, visit, phone, misread, tmp_path):
    url = editor(misread.path)
    computer, mobile = visit(url), phone(url)
    expect(missing_words(mobile)).to_have_count(2)
    tap(button(mobile, "New"))
    give(button(mobile, "Choose a file…"), "pets.txt", PETS.encode())
    expect(missing_words(mobile)).to_have_text(["COW"])
    computer.get_by_label("Remove WALRUS").click()
    expect(missing_words(computer)).to_have_text(["NARWHAL"])
    for page, name, word in ((mobile, "pets.txt", "COW"), (computer, "page.json", "NARWHAL")):
        page.reload()
        expect(page.locator("#name")).to_have_text(name)
        document = Document.load(download(page, "Document", tmp_path / "downloads"))
        assert document.solutions[0].missing == (word,)


def test_the_start_screen_shows_a_code_for_each_address(editor, visit):
    urls = {host: f"http://{host}:8000/token/" for host in ("192.168.1.20", "10.8.0.2")}
    page = visit(editor(phone_urls=urls), device_scale_factor=2)
    code = page.locator("#phone img")

    def scanned():
        code.evaluate("image => image.decode()")
        pixels = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
        return cv2.QRCodeDetectorAruco().detectAndDecode(np.pad(pixels, 40, constant_values=255))[0]

    expect(code).to_be_visible()
    assert scanned() == urls["192.168.1.20"]
    button(page, "10.8.0.2").click()
    assert scanned() == urls["10.8.0.2"]


def test_a_reading_can_be_cancelled(stand_in, editor, phone, pets):
    stand_in.hangs()
    page = phone(editor(pets))
    tap(button(page, "New"))
    give(button(page, "Take a photo"), "a.jpg", print_page(word_search(3, 10)).jpeg())
    expect(page.locator("#progress")).to_contain_text("Reading a.jpg")
    stand_in.wait_until_started()
    tap(page.locator("#progress button"))
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#name")).to_have_text("pets.txt")
    expect(page.locator("#toast")).to_be_hidden()


def test_corner_handles_place_a_grid_that_was_not_found(editor, phone, tmp_path, monkeypatch):
    monkeypatch.setattr("glyph_photo.ocr.pipeline.find_grids", lambda page, _: GridSearch(page, []))
    scene = print_page(word_search(3, 8, words=WORDS))
    scene.save(tmp_path / "page.png")
    page = phone(editor("page.png"))
    tap(button(page, "Place the corners"))
    box = page.locator("#cropping .canvas").bounding_box()
    scale, centers = box["width"] / scene.image.width, scene.answer.centers
    corners = centers[0][0], centers[0][-1], centers[-1][-1], centers[-1][0]
    for handle, (x, y) in zip(page.locator(".handle").all(), corners, strict=True):
        drag(page, (middle(handle), (box["x"] + x * scale, box["y"] + y * scale)))
    for name in ("rows", "columns"):
        expect(page.locator(f"#cropping [name={name}]")).to_have_value("8")
    dots = re.findall(r"M([\d.]+),([\d.]+)", page.locator(".lattice .dots").get_attribute("d"))
    true = [center for row in centers for center in row]
    assert all(
        math.dist(map(float, dot), center) < scene.answer.pitch / 4
        for dot, center in zip(dots, true, strict=True)
    )
    tap(button(page, "Read again"))
    expect(headlines(page)).to_have_text("4 of 4 words found")
    assert Document.load(tmp_path / "page.solved.json").puzzles[0].grid == scene.answer.grid


@pytest.mark.parametrize(("width", "height", "least"), [(390, 720, 300), (720, 340, 330)])
def test_the_picture_has_room_and_the_caption_is_whole(
    editor, phone, misread, width, height, least
):
    page = phone(editor(misread.path), width, height)
    viewport = page.locator(".viewer .viewport")
    tap(entry(page, "NARWHAL").locator(".word"))
    assert viewport.bounding_box()["height"] >= least
    expect(page.locator(".caption")).to_contain_text("NARVHAL starts at row")
    assert page.locator(".caption").evaluate(
        "(p) => p.scrollHeight <= p.clientHeight + 1 && p.scrollWidth <= p.clientWidth"
    )
    expect(button(page, "Download")).to_be_in_viewport(ratio=1)

    before, (x, y) = cell(page, (0, 0)).bounding_box()["width"], middle(viewport)
    drag(page, ((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    assert cell(page, (0, 0)).bounding_box()["width"] > 2 * before
    assert page.evaluate("visualViewport.scale") == 1
