"""A PDF's text is used where its pixels agree with it. Where they differ, the pixels win."""

import math
from dataclasses import replace

import pikepdf
import pytest
from fpdf.enums import TextMode
from glyph_photo.ocr import pipeline, read
from glyph_photo.ocr.pdf_text.layer import TextLayer
from glyph_photo.ocr.source.pages import open_pages

from tools.generator import word_search
from tools.generator.typeset import HEIGHT, WIDTH, Typeset, printed_pages

WORDS = ["BADGER", "CAPYBARA", "FALCON", "OTTER", "WALRUS", "ZEBRA"]
ANSWER = word_search(1, 10, words=WORDS)


@pytest.fixture
def no_search(monkeypatch, stand_in):
    monkeypatch.setattr(pipeline, "locate_grids", None)
    stand_in.runs("exit 1")


def assert_is_right(path, answer=ANSWER):
    (puzzle,) = read(path)
    assert (puzzle.grid, sorted(puzzle.words)) == (answer.grid, sorted(answer.words))
    return puzzle


def edited(path, change):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        change(pdf, pdf.pages[0])
        pdf.save()
    return path


def picture_of(book, tmp_path):
    return next(printed_pages(book.save(tmp_path / "printed.pdf"))).image


@pytest.mark.parametrize(
    "degrees, first", [(0, (61, 77)), (90, (541, 61)), (180, (341, 541)), (270, (77, 341))]
)
def test_real_text_needs_no_grid_search_and_no_tesseract(tmp_path, no_search, degrees, first):
    def turn_and_crop(_, page):
        page.Rotate, page.CropBox = degrees, [20, 12, WIDTH - 10, HEIGHT - 18]

    path = edited(Typeset().puzzle(ANSWER, "Animals 7").save(tmp_path / "a.pdf"), turn_and_crop)
    puzzle = assert_is_right(path)
    assert (puzzle.title, puzzle.uncertain, puzzle.warnings) == ("Animals 7", [], ())
    assert math.dist(puzzle.cells[0][0].frame.center, first) < 2


def test_four_keys_come_in_reading_order_with_their_titles(tmp_path, no_search):
    keys = [(word_search(seed, 10), f"Solution {seed}") for seed in range(4)]
    puzzles = read(Typeset().keys(keys).save(tmp_path / "a.pdf"))
    assert [(p.grid, p.title, p.words) for p in puzzles] == [(a.grid, t, ()) for a, t in keys]


@pytest.mark.parametrize("hiding", ["unpainted", "white", "covered"])
def test_hidden_text_is_no_part_of_the_puzzle(tmp_path, no_search, hiding):
    book = Typeset().puzzle(ANSWER)
    style = {"unpainted": {"text_mode": TextMode.INVISIBLE}, "white": {"text_color": 255}}
    with book.pdf.local_context(**style.get(hiding, {})):
        book.words(["UNICORN", "DRAGON", "GRIFFIN"], 464)
        book.grid(replace(ANSWER, grid=[list("QQQQQQQQQQ")]), 66, 380, 300)
    if hiding == "covered":
        book.pdf.set_fill_color(255)
        book.pdf.rect(0, 454, WIDTH, 30, "F")
        book.pdf.rect(0, 382, WIDTH, 28, "F")
    assert_is_right(book.save(tmp_path / "a.pdf"))


def test_unpainted_answers_over_the_grid_change_nothing(tmp_path):
    book = Typeset().puzzle(ANSWER)
    with book.pdf.local_context(text_mode=TextMode.INVISIBLE):
        book.grid(word_search(2, 10), 66, 80, 300)
    assert_is_right(book.save(tmp_path / "a.pdf"))


@pytest.mark.parametrize("under_the_picture", [False, True])
def test_an_ocr_layer_with_errors_loses_to_the_picture(tmp_path, under_the_picture):
    misread = [["Q", *row[1:]] if r == 3 else row for r, row in enumerate(ANSWER.grid)]
    book = Typeset()
    book.pdf.add_page()
    with book.pdf.local_context(
        text_mode=TextMode.FILL if under_the_picture else TextMode.INVISIBLE
    ):
        book.grid(replace(ANSWER, grid=misread), 66, 80, 300)
        book.words(["BADGFR", *WORDS[1:]], 420)
    book.pdf.image(picture_of(Typeset().puzzle(ANSWER), tmp_path), 0, 0, WIDTH, HEIGHT)
    assert_is_right(book.save(tmp_path / "a.pdf"))


@pytest.mark.parametrize("wrong", [{"E": "F"}, {"O": "Q", "Q": "O"}, {"R": "#"}, {"A": "Á"}])
def test_a_font_with_a_wrong_map_loses_to_the_pixels(tmp_path, wrong):
    def remap(pdf, page):
        pairs = " ".join(f"<{ord(a):02X}> <{ord(b):04X}>" for a, b in wrong.items())
        cmap = f"begincmap {len(wrong)} beginbfchar {pairs} endbfchar endcmap"
        for font in page.Resources.Font.values():
            font.ToUnicode = pdf.make_stream(cmap.encode())

    assert_is_right(edited(Typeset().puzzle(ANSWER).save(tmp_path / "a.pdf"), remap))


@pytest.mark.parametrize("top, bottom", [(70, 390), (350, 390), (405, 480), (431, 480)])
def test_a_part_that_is_a_picture_is_read_too(tmp_path, top, bottom):
    """The grid, its last row, the list, and half of the list."""
    whole = picture_of(Typeset().puzzle(ANSWER), tmp_path)
    part = whole.crop((0, top * whole.height / HEIGHT, whole.width, bottom * whole.height / HEIGHT))
    book = Typeset().puzzle(ANSWER)
    book.pdf.image(part, 0, top, WIDTH, bottom - top)
    assert_is_right(book.save(tmp_path / "a.pdf"))


def test_a_shaped_grid_is_found_in_the_pixels_and_lettered_from_the_text(tmp_path):
    answer = word_search(3, 13, words=WORDS, shape="diamond")
    puzzle = assert_is_right(Typeset().puzzle(answer).save(tmp_path / "a.pdf"), answer)
    assert {cell.confidence for _, cell in puzzle.placed_cells()} == {1}


def layer_of(path):
    pages = open_pages(path)
    return TextLayer.of(pages.page(1), pages.pdf_page(1))


@pytest.mark.parametrize("font", ["helvetica", "times", "courier"])
def test_punctuation_and_look_alike_letters_are_trusted(tmp_path, font):
    text = "1-Illinois, it's fun! Win $50 and/or 9 eggs: (Zoo 2.8)"
    book = Typeset()
    book.pdf.add_page()
    book.pdf.set_font(font, size=11)
    book.pdf.text(30, 100, text)
    words = layer_of(book.save(tmp_path / "a.pdf")).words([])
    assert [word for word, *_ in words] == text.split()


def test_a_grid_with_wide_cells_is_found(tmp_path):
    book = Typeset()
    book.pdf.add_page()
    for r, row in enumerate(ANSWER.grid):
        for c, letter in enumerate(row):
            book.text(letter, 36 + 40 * c, 100 + 14 * r, 11)
    assert [p.grid for p in layer_of(book.save(tmp_path / "a.pdf")).grids()] == [ANSWER.grid]


@pytest.mark.parametrize(
    "text, x, y", [("Q", 81, 395), ("~", 81, 84)], ids=["one more cell", "a separate accent"]
)
def test_a_rectangle_that_leaves_out_a_character_is_no_grid(tmp_path, text, x, y):
    book = Typeset().puzzle(ANSWER)
    book.text(text, x, y + 2, 18)
    assert layer_of(book.save(tmp_path / "a.pdf")).grids() == []


def test_a_page_is_not_whole_if_it_also_has_a_shaped_grid(tmp_path):
    book = Typeset().puzzle(ANSWER, listed=False)
    book.grid(word_search(3, 13, words=WORDS, shape="diamond"), 116, 420, 200)
    assert not layer_of(book.save(tmp_path / "a.pdf")).is_whole
