"""Finding the grid and reading its letters, with nothing given."""

from dataclasses import replace

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.solver import NoPuzzleError, UsageError
from PIL import Image, ImageDraw, ImageOps

from tests.ocr.truth import assert_read_exactly
from tools.generator import (
    NEGATIVES,
    SHAPES,
    Camera,
    PageStyle,
    negative,
    photograph,
    print_page,
    random_page,
    word_search,
)
from tools.generator.fonts import stamp
from tools.generator.scene import compose

STYLES = {
    "plain": PageStyle(),
    "border": PageStyle(border=True, font="go-bold"),
    "ruled": PageStyle(ruled=True, font="pt-sans", letter_height=0.6),
    "hairline serifs": PageStyle(font="caladea", pitch=30),
    "lower case": PageStyle(lower_case=True, font="pt-serif"),
    "tight monospace": PageStyle(lower_case=True, font="go-mono", stretch=0.6, letter_height=0.62),
    "light on dark": PageStyle().light_on_dark(),
    "pale ink": PageStyle(ink=(250, 215, 20), font="pt-sans-bold"),
    "highlighter": PageStyle(marks="highlighter"),
    "pencil": PageStyle(marks="pencil"),
    "answer key": PageStyle(marks="key", font="pt-sans"),
    "six pixels high": PageStyle(pitch=13, letter_height=0.48, font="go"),
}
CAMERAS = {
    "steep": Camera(perspective=0.4, rotation=-6),
    "curled": Camera(curl=0.1),
    "shadow and grain": Camera(shadow=0.7, noise=8, jpeg=60),
    "askew": Camera(rotation=43),
    "on its side": Camera(rotation=93),
    "upside down": Camera(rotation=175),
    "on its other side": Camera(rotation=262),
}


def read_grid(scene, **options):
    (puzzle,) = read(scene.image, words=(), **options)
    return puzzle


@pytest.mark.parametrize("style", STYLES)
def test_any_print(style):
    scene = print_page(word_search(3, 11, 13), style=STYLES[style])
    assert_read_exactly(read_grid(scene), scene.answer, within=0.3)


@pytest.mark.parametrize("camera", CAMERAS)
def test_any_photo(camera):
    page = print_page(word_search(4, 13, 11), style=PageStyle(font="pt-sans"))
    scene = photograph(page, CAMERAS[camera], seed=2)
    assert_read_exactly(read_grid(scene), scene.answer)


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_a_shaped_grid_keeps_its_holes(shape):
    scene = photograph(print_page(word_search(5, 15, shape=shape)), seed=1)
    assert_read_exactly(read_grid(scene), scene.answer)


@pytest.mark.parametrize(("rows", "columns", "pitch"), [(3, 3, 80), (4, 20, 48), (100, 100, 24)])
def test_any_size(rows, columns, pitch):
    style = PageStyle(pitch=pitch, font="go", letter_height=0.55)
    scene = print_page(word_search(6, rows, columns, words=1), style=style)
    assert_read_exactly(read_grid(scene), scene.answer)


@pytest.mark.parametrize(
    ("seed", "font", "inverted"),
    [
        (7, "pt-serif-bold", [(2, 2), (3, 2), (4, 2), (6, 5), (6, 6), (9, 9)]),
        # Their rims make the first lattice slip by a row.
        (1, "carlito-bold", [(0, 8), (1, 5), (1, 7), (3, 2), (5, 7), (6, 3), (7, 2), (9, 7)]),
    ],
)
def test_cells_of_inverted_polarity(seed, font, inverted):
    scene = print_page(word_search(seed, 10), style=PageStyle(font=font, lower_case=True))
    half = scene.answer.pitch / 2
    for row, column in inverted:
        x, y = scene.answer.centers[row][column]
        box = tuple(map(round, (x - half, y - half, x + half, y + half)))
        scene.image.paste(ImageOps.invert(scene.image.crop(box)), box)
    assert_read_exactly(read_grid(scene), scene.answer)


@pytest.mark.parametrize("across", [False, True])
def test_several_puzzles_come_in_reading_order_each_with_its_list(across):
    puzzles = word_search(1, 8, words=5), word_search(2, 11, words=7)
    scene = photograph(print_page(*puzzles, style=PageStyle(across=across)), Camera(rotation=181))
    for puzzle, answer in zip(read(scene.image), scene.answers, strict=True):
        assert_read_exactly(puzzle, answer)
        assert sorted(puzzle.words) == sorted(answer.words)


@pytest.mark.parametrize(("lang", "own"), [("es", "Ñ"), ("de", "ÄÖÜ"), ("ru", "ЖЯБ")])
def test_other_alphabets(lang, own):
    scene = print_page(word_search(8, 14, lang=lang), style=PageStyle(font="pt-sans"))
    assert set(own) & {text for row in scene.answer.grid for text in row}
    (puzzle,) = read(scene.image, lang=lang)
    assert_read_exactly(puzzle, scene.answer)
    assert sorted(puzzle.words) == sorted(scene.answer.words)


def test_another_alphabet_read_as_english_is_flagged():
    scene = print_page(word_search(8, 12, lang="ru"), style=PageStyle(font="pt-sans"))
    puzzle = read_grid(scene, lang="en")
    assert len(puzzle.uncertain) > 20
    assert "foreign-letters" in [concern.code for concern in puzzle.concerns]


def test_a_small_i_that_looks_like_a_j():
    scene = random_page(7103, "print")
    assert_read_exactly(read_grid(scene), scene.answer)


def test_rotate_overrides_the_way_up():
    scene = print_page(word_search(9, 6, 9))
    sideways = replace(scene, image=scene.image.rotate(90, expand=True))
    assert read_grid(sideways, rotate=90).grid == scene.answer.grid
    with pytest.raises(NoPuzzleError, match="rotation"):
        read(scene.image, rotate=90)


def test_a_crop_keeps_the_frame_of_the_whole_picture():
    scene = print_page(word_search(1, 8), word_search(2, 9))
    second = scene.answers[1]
    (left, top), pitch = second.centers[0][0], second.pitch
    crop = left - pitch, top - pitch, 10 * pitch, 10 * pitch
    assert_read_exactly(read_grid(scene, crop=crop), second)
    with pytest.raises(UsageError, match="outside the picture"):
        read(scene.image, crop=(9000, 9000, 10, 10))


@pytest.mark.parametrize("kind", NEGATIVES)
@pytest.mark.parametrize("photographed", [False, True])
def test_other_things_in_rows_are_no_puzzle(kind, photographed):
    page = negative(kind, seed=1)
    with pytest.raises(NoPuzzleError):
        read(photograph(page).image if photographed else page.image)


def halftone():
    image = Image.new("L", (1500, 1500), 255)
    draw = ImageDraw.Draw(image)
    for y in range(0, 1500, 12):
        for x in range(0, 1500, 12):
            draw.ellipse((x, y, x + 7, y + 7), 0)
    return image


@pytest.mark.parametrize(
    "picture",
    [
        halftone,
        lambda: np.random.default_rng(0).integers(0, 256, (900, 900, 3), np.uint8),
        lambda: Image.new("RGB", (600, 800), "white"),
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (3000, 2)),
    ],
    ids=["halftone", "noise", "blank", "one pixel", "sliver"],
)
def test_pictures_of_nothing_are_no_puzzle(picture):
    with pytest.raises(NoPuzzleError):
        read(picture())


def test_a_small_grid_on_a_large_page_is_read_at_full_size():
    puzzle = print_page(word_search(2, 15), style=PageStyle(pitch=22, font="pt-sans"))
    scene = compose((6000, 4500), (255, 255, 255), [(puzzle, (3000, 2000))])
    assert_read_exactly(read_grid(scene), scene.answer)


def test_a_grid_that_shows_through_from_the_other_side_is_no_puzzle():
    behind = ImageOps.mirror(print_page(word_search(1, 16), style=STYLES["border"]).image)
    with pytest.raises(NoPuzzleError):
        read(behind.point(lambda value: 200 + value // 6))


def test_letters_and_numbers_that_name_the_columns_and_rows_are_no_cells():
    scene = print_page(word_search(3, 12), style=PageStyle(margin=2.5, title=""))
    centers, pitch = scene.answer.centers, scene.answer.pitch
    for i in range(12):
        (x, top), (left, y) = centers[0][i], centers[i][0]
        stamp(scene.image, (x, top - pitch), chr(ord("A") + i), "carlito", 24, (0, 0, 0))
        stamp(scene.image, (left - pitch, y), str(i + 1), "carlito", 24, (0, 0, 0))
    assert_read_exactly(read_grid(scene), scene.answer)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(5053, id="a round grid keeps its outer rows"),
        pytest.param(5062, id="small letters upside down"),
        pytest.param(5094, id="an edge column of short letters"),
    ],
)
def test_grids_in_lower_case(seed):
    scene = random_page(seed, "print")
    assert_read_exactly(read_grid(scene), scene.answer, within=0.3)
