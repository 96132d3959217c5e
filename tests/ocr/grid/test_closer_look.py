"""Reading from as many of the source's pixels as it takes."""

import io
import math

import pytest
from glyph_photo.ocr import read, read_book
from glyph_photo.ocr.options import ReadOptions
from glyph_photo.ocr.pipeline import locate_grids
from glyph_photo.ocr.source.pages import open_pages
from glyph_photo.solver import UsageError, draw, solve
from PIL import Image, ImageChops, ImageDraw

from tests.ocr.truth import assert_read_exactly, assert_solved
from tools.generator import PageStyle, print_page, word_search
from tools.generator.fonts import font
from tools.generator.scene import compose

TABLE = (120, 95, 70)


def page(pitch):
    return print_page(word_search(seed=3, rows=10, columns=12), style=PageStyle(pitch=pitch))


@pytest.fixture(scope="module")
def far():
    """Capitals of 14 pixels, which are 4 in a copy of the usual size."""
    return compose((7000, 4000), TABLE, [(page(28), (4100, 1500))])


def test_a_distant_page_is_read_from_the_full_picture(far):
    [puzzle] = read(far.jpeg())
    assert_solved(puzzle, far.answer)


def test_a_closer_look_keeps_the_far_side_of_the_sheet():
    sheet = compose(
        (3400, 4400),
        (255, 255, 255),
        [(print_page(word_search(3, 30, 30), style=PageStyle(pitch=30)), (100, 100))],
    )
    pages = open_pages(sheet.image)
    pyramid = locate_grids(pages.page(1), pages, ReadOptions()).pyramid
    assert pyramid.scale < 1.5
    assert pyramid.width * pyramid.scale == pytest.approx(3400, abs=2)


def test_a_crop_is_cut_before_the_picture_is_shrunk(far):
    pages = open_pages(far.jpeg())
    found = locate_grids(pages.page(1), pages, ReadOptions(crop=(4000, 1400, 900, 900)))
    assert (found.pyramid.scale, found.pyramid.width, len(found.grids)) == (1, 900, 1)
    assert_read_exactly(read(far.image, crop=(4000, 1400, 900, 900), words=())[0], far.answer)


def test_fine_print_is_read_on_any_page_of_a_book(far):
    book = io.BytesIO()
    blank = Image.new("RGB", (700, 400), "white")
    blank.save(book, "PDF", save_all=True, append_images=[far.image], quality=90)
    book.seek(0)
    first, second = read_book(book)
    assert (first.number, first.puzzles, second.number) == (1, [], 2)
    assert_solved(second.puzzles[0], far.answer)


def test_a_scrolling_screenshot_is_not_shrunk_for_its_length():
    scroll = compose((900, 14000), (255, 255, 255), [(page(40), (100, 9000))])
    for top in (*range(50, 8900, 200), *range(10100, 13900, 200)):
        ImageDraw.Draw(scroll.image).text(
            (30, top), "Other news of the week", "black", font_size=30
        )
    [puzzle] = read(scroll.image)
    assert_solved(puzzle, scroll.answer)


def test_a_fax_is_read_with_square_pixels_and_placed_on_its_own():
    scene, fax = page(64), io.BytesIO()
    squashed = scene.image.resize((scene.image.width, round(scene.image.height * 98 / 204)))
    bits = squashed.convert("1", dither=Image.Dither.NONE)
    bits.save(fax, "TIFF", compression="group3", dpi=(204, 98))
    [puzzle] = read(fax.getvalue(), words=())
    assert puzzle.grid == scene.answer.grid
    x, y = scene.answer.centers[-1][-1]
    assert math.dist(puzzle.cells[-1][-1].frame.center, (x, y * 98 / 204)) < 6


def test_stage_pictures_never_replace_the_input(tmp_path):
    path = page(40).save(tmp_path / "1-page.png")
    before = path.read_bytes()
    with pytest.raises(UsageError, match="would overwrite"):
        read(path, debug=tmp_path)
    assert path.read_bytes() == before


def test_a_grid_is_found_among_close_lines_of_text():
    style = PageStyle(pitch=70, title="", margin=0.5, letter_height=0.3)
    sheet = print_page(word_search(3, 14), style=style)
    scroll = compose((1080, 12000), (255, 255, 255), [(sheet, (0, 4000))])
    for top in (*range(60, 3990, 70), *range(4000 + sheet.image.height, 12000, 70)):
        text = "Minutes of the meeting, and notes on the harvest"
        ImageDraw.Draw(scroll.image).text((30, top), text, "black", font("go-mono", 26))
    [puzzle] = read(scroll.image, words=())
    assert_read_exactly(puzzle, scroll.answer)


@pytest.mark.parametrize(("height", "is_legible"), [(0.22, True), (0.13, False)])
def test_the_small_list_of_a_distant_page_is_enlarged_or_reported(height, is_legible):
    style = PageStyle(pitch=26, text_height=height)
    sheet = print_page(word_search(seed=3, rows=18), style=style)
    scene = compose((4000, 3000), TABLE, [(sheet, (1700, 1100))])
    (puzzle,) = read(scene.jpeg())
    is_whole = sorted(puzzle.words) == sorted(scene.answer.words)
    is_doubted = puzzle.uncertain_words or any(c.about == "list" for c in puzzle.concerns)
    assert is_whole or (is_doubted and not is_legible)


def test_answers_are_drawn_to_scale_on_a_resized_picture():
    scene = page(40)
    solution = solve(read(scene.image)[0])
    doubled = scene.image.resize((2 * scene.image.width, 2 * scene.image.height))
    pictures = scene.image, doubled
    boxes = [ImageChops.difference(draw(solution, own.copy()), own).getbbox() for own in pictures]
    assert boxes[1] == pytest.approx([2 * edge for edge in boxes[0]], abs=25)
