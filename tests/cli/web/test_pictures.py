"""The editor with the real reader behind it."""

import io
from dataclasses import replace

import httpx
import pikepdf
from glyph_photo.solver.formats.document import Document
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from playwright.sync_api import expect

from tests.cli.web.calls import RULES, act
from tests.cli.web.screen import (
    button,
    cell,
    entry,
    give,
    headlines,
    lit_stroke,
    middle,
    missing_words,
    tap,
)
from tools.generator import PageStyle, print_page, word_search, write_pdf

WORDS = ("OTTER", "WALRUS", "NARWHAL", "PENGUIN")


def test_upload_shows_progress_and_is_saved_with_its_picture(serve, visit, tmp_path):
    scene = print_page(word_search(3, 10, words=WORDS))
    photo = scene.jpeg()
    (tmp_path / "photo.jpg").write_bytes(b"another file of the same name")
    page = visit(serve())
    expect(page.locator("#welcome")).to_be_visible()
    page.set_input_files("#file", {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(page.locator("#progress")).to_contain_text("photo.jpg")
    expect(headlines(page)).to_have_text("4 of 4 words found")
    entry(page, "OTTER").hover()
    expect(lit_stroke(page, "OTTER")).to_be_visible()

    cell(page, scene.answer.placements["OTTER"][0]).click()
    page.keyboard.type("q")
    expect(missing_words(page)).to_contain_text(["OTTER"])
    assert Document.load(tmp_path / "photo.solved.json").picture.read_bytes() == photo
    assert (tmp_path / "photo.jpg").read_bytes() == b"another file of the same name"


def test_a_picture_with_no_grid_can_be_tried_again_or_left(serve, visit, tmp_path):
    Image.new("RGB", (600, 400), "white").save(tmp_path / "blank.png")
    page = visit(serve("blank.png"))
    dialog = page.locator("#cropping")
    expect(page.locator("#trouble")).to_contain_text("No grid of letters was found")
    page.get_by_role("button", name="Crop or rotate").click()
    dialog.get_by_role("button", name="Read again").click()
    expect(dialog.locator(".problem")).to_contain_text("No grid of letters was found")
    dialog.get_by_role("button", name="Cancel").click()
    with page.expect_response("**/api/cancel"):
        page.locator("#trouble").get_by_role("button", name="Cancel").click()
    page.reload()
    expect(page.locator("#welcome")).to_be_visible()
    expect(dialog).to_be_hidden()


def test_a_crop_reads_one_puzzle_again_and_the_other_can_be_removed(serve, visit, tmp_path):
    small, large = word_search(1, 8, words=WORDS[:2]), word_search(2, 9, words=WORDS[2:])
    scene = print_page(small, large)
    scene.image.rotate(90, expand=True).save(tmp_path / "sideways.png")
    page = visit(serve("sideways.png"))
    expect(headlines(page)).to_have_count(2)
    (left, y), (right, level) = middle(cell(page, (0, 0))), middle(cell(page, (0, 7)))
    assert right - left > 10 * abs(level - y)  # shown upright

    page.get_by_role("button", name="Crop or rotate").click()
    for _ in range(4):  # it opens upright, and comes back to that
        page.get_by_role("button", name="Rotate", exact=True).click()
    box = page.locator("#cropping .canvas").bounding_box()
    answer = scene.answers[1]
    (x1, y1), (x2, y2) = answer.centers[0][0], answer.centers[-1][-1]
    scale, margin = box["width"] / scene.image.width, answer.pitch
    page.mouse.move(box["x"] + (x1 - margin) * scale, box["y"] + (y1 - margin) * scale)
    page.mouse.down()
    page.mouse.move(box["x"] + (x2 + margin) * scale, box["y"] + (y2 + margin) * scale)
    page.mouse.up()
    page.get_by_role("button", name="Read again").click()
    expect(page.locator("#saved")).to_contain_text("sideways.solved.json")
    expect(headlines(page)).to_have_text(["2 of 2 words found"] * 2)
    button(page, "Remove puzzle 1").click()
    expect(headlines(page)).to_have_count(1)
    assert Document.load(tmp_path / "sideways.solved.json").puzzles[0].grid == large.grid

    page.locator("#undo").click()
    expect(headlines(page)).to_have_count(2)


def test_a_hung_reading_blocks_neither_the_page_nor_the_exit(stand_in, scratch, serve):
    stand_in.hangs()
    with httpx.Client(base_url=serve(), trust_env=False, timeout=60) as editor:
        editor.post("api/open?name=a.jpg", content=print_page(word_search(3, 10)).jpeg())
        stand_in.wait_until_started()
        assert editor.get("api/state").json()["reading"] == "Reading a.jpg…"
    (server,) = serve.servers
    server.terminate()
    server.wait(30)
    assert not stand_in.alive and not list(scratch.iterdir())


def test_step_through_a_book_and_batch_keeps_the_corrections(glyph, serve, visit, tmp_path):
    whole = print_page(word_search(1, 10, words=WORDS))
    flawed = print_page(word_search(2, 10, words=WORDS))
    write_pdf([whole, flawed], tmp_path / "book.pdf")
    batch = ("batch", "book.pdf", "--out", "solved", "--jobs", "1")
    assert glyph(*batch).returncode == 0
    second = sorted((tmp_path / "solved" / "pages").glob("*.json"))[1]
    assert glyph("correct", second, stdin="add BUZZARD\n").returncode == 0

    page = visit(serve("solved"))
    expect(page.locator("#name")).to_contain_text("page 2")
    expect(page.locator("#book option").first).to_contain_text("1 missing word")
    page.get_by_label("Remove BUZZARD").click()
    expect(page.locator("#book option").first).not_to_contain_text("missing")
    cell(page, (0, 0)).click()
    page.keyboard.type("ñ")
    expect(page.locator(".letters text")).to_contain_text(["Ñ"])
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator("#name")).to_contain_text("page 1")
    expect(page.locator(".viewer .sheet img")).to_be_visible()

    assert glyph(*batch).returncode == 0
    puzzle = Document.load(second).puzzles[0]
    assert puzzle.grid[0][0] == "Ñ" and "BUZZARD" not in puzzle.words


def test_a_locked_pdf_asks_for_its_password_and_its_pages_turn(editor, phone, tmp_path):
    pages = [print_page(word_search(1, 9, words=WORDS)), print_page(word_search(2, 9, words=WORDS))]
    write_pdf(pages, tmp_path / "open.pdf")
    locked = io.BytesIO()
    with pikepdf.open(tmp_path / "open.pdf") as pdf:
        pdf.add_blank_page()
        pdf.save(locked, encryption=pikepdf.Encryption(user="sesame", owner="sesame"))
    page = phone(editor())
    give(button(page, "Choose a file"), "book.pdf", locked.getvalue())
    page.get_by_label("Password", exact=True).fill("barley")
    tap(button(page, "Open"))
    expect(page.locator("#password .problem")).to_contain_text("not its password")
    page.get_by_label("Password", exact=True).fill("sesame")
    tap(button(page, "Open"))
    expect(page.locator("#name")).to_have_text("book.pdf, page 1 of 3")

    page.locator("#page-choice").select_option(label="Page 3 of 3")
    expect(page.locator("#trouble")).to_contain_text("No grid of letters was found")
    tap(button(page, "Previous"))
    expect(page.locator("#name")).to_have_text("book.pdf, page 2 of 3")
    expect(headlines(page)).to_have_text("4 of 4 words found")


def test_a_photo_of_the_list_is_added_to_the_grid(editor, phone, tmp_path):
    grid = word_search(3, 10, words=WORDS).grid
    (tmp_path / "grid.txt").write_text("\n".join(map("".join, grid)))
    photo, sheet = io.BytesIO(), Image.new("RGB", (700, 500), "white")
    font = ImageFont.load_default(44)
    ImageDraw.Draw(sheet).multiline_text((80, 70), "\n".join(WORDS), "black", font, spacing=30)
    sheet.save(photo, "PNG")
    page = phone(editor("grid.txt"))
    give(
        page.locator(".word-form").get_by_label("Add a photo of the list"),
        "list.png",
        photo.getvalue(),
    )
    expect(page.locator("#toast")).to_contain_text("Added 4 words")
    expect(headlines(page)).to_have_text("4 of 4 words found")


def test_the_same_photo_again_offers_its_corrections(editor, phone, misread, tmp_path):
    replace(Document.load(misread.path), edited=True).save(misread.path)
    page = phone(editor())
    give(button(page, "Take a photo"), "image.png", (tmp_path / "page.png").read_bytes())
    expect(page.locator("#earlier")).to_contain_text("page.json")
    tap(button(page, "Open my corrections"))
    expect(missing_words(page)).to_have_text(["NARWHAL", "WALRUS"])
    expect(page.locator(".viewer .sheet img")).to_be_visible()


def test_a_picture_is_read_again_in_another_language(client, misread):
    state = act(client(misread.path), "reread", **RULES | {"lang": "es"})
    (puzzle,) = state["page"]["puzzles"]
    assert (puzzle["language"], puzzle["found"]) == ("Spanish", 5)


def test_a_books_unread_page_is_placed_by_hand_and_batch_takes_it(glyph, client, tmp_path):
    scene = print_page(word_search(1, 10, words=WORDS), style=PageStyle(font="pt-sans", pitch=44))
    (tmp_path / "photos").mkdir()
    scene.image.filter(ImageFilter.GaussianBlur(6)).save(tmp_path / "photos" / "blurred.png")
    batch = ("batch", "photos", "--out", "solved", "--jobs", "1")
    glyph(*batch)
    editor = client("solved")
    state = editor.get("api/state").json()
    assert state["page"] is None and "cannot be read" in state["cropping"]["problem"]

    centers = scene.answer.centers
    corners = [*centers[0][0], *centers[0][-1], *centers[-1][-1], *centers[-1][0]]
    assert act(editor, "read", corners=corners, size=[10, 10])["saved"]
    act(editor, "edit", puzzle=0, do="set", cells=[[0, 0]], text="ñ")
    assert glyph(*batch).returncode == 0
    (saved,) = (tmp_path / "solved" / "pages").glob("*.json")
    assert Document.load(saved).puzzles[0].grid[0][0] == "Ñ"
