"""Boggle: dice trays and app screenshots go through the same reader."""

from pathlib import Path

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.grid.plausibility import check_contents
from glyph_photo.ocr.grid.rejection import Rejected
from glyph_photo.ocr.grid.search import find_grids
from glyph_photo.ocr.imaging.pyramid import Pyramid
from glyph_photo.ocr.source.page import Page
from glyph_photo.solver import solve
from PIL import Image, ImageDraw

from tests.ocr.truth import assert_read_exactly, assert_read_or_doubted
from tools.benchmarks.accuracy import make_scene
from tools.generator import (
    Answer,
    Camera,
    PageStyle,
    app_screen,
    boggle_board,
    dice_tray,
    photograph,
    print_page,
)
from tools.generator.fonts import font

SAMPLES = Path(__file__).parents[3] / "samples"


@pytest.mark.parametrize(
    ("seed", "size", "tiles", "missing"),
    [
        (1, 4, ["QU", "M", "W"], 0),
        (2, 4, ["N", "Z"], 1),
        (3, 5, ["QU"], 0),
        (4, 6, ["TH", "ER"], 0),
    ],
)
def test_dice_that_lie_any_way_up(seed, size, tiles, missing):
    board = boggle_board(seed, size, tiles=tiles, missing=missing)
    scene = photograph(dice_tray(board, seed), Camera(rotation=7, curl=0, glare=0.2), seed)
    (puzzle,) = read(scene.image)
    assert_read_exactly(puzzle, scene.answer)
    assert solve(puzzle).mode == "path"


@pytest.mark.parametrize(
    ("seed", "size", "tiles"), [(1, 4, []), (2, 4, ["QU"]), (3, 5, ["CH"]), (4, 6, [])]
)
def test_an_apps_board_among_its_other_text(seed, size, tiles):
    scene = app_screen(boggle_board(seed, size, tiles=tiles), seed)
    (puzzle,) = read(scene.image)
    assert_read_exactly(puzzle, scene.answer)
    assert puzzle.words == ()
    assert solve(puzzle).score > 0


def test_a_large_board_takes_path_mode_when_asked():
    scene = app_screen(boggle_board(5, 8, 6), 5, points=False, badges=0)
    (puzzle,) = read(scene.image, mode="path")
    solution = solve(puzzle)
    assert puzzle.grid == scene.answer.grid
    assert (solution.mode, solution.dictionary) == ("path", "english")


@pytest.mark.parametrize("name", ["puzzle.jpg", "boggle.jpg"])
def test_the_samples_read_as_their_answers_say(name):
    (puzzle,) = read(SAMPLES / name)
    rows = "\n".join(" ".join(row) for row in puzzle.grid)
    assert rows in (SAMPLES / "answers.md").read_text().replace("\n    ", "\n")
    assert not solve(puzzle).missing


@pytest.mark.parametrize("seed", [209, 229, 245, 252])
def test_side_faces_and_underlines_are_not_taken_for_letters(seed):
    scene = make_scene("dice", seed)
    assert read(scene.image)[0].grid == scene.answer.grid


def test_a_board_of_small_letters_with_few_tall_ones():
    board = Answer([list(row) for row in ("INWAO", "CSAII", "OAWNA", "EROMI", "IVISE")])
    style = PageStyle(font="pt-mono", lower_case=True, pitch=110, letter_height=0.45)
    (puzzle,) = read(print_page(board, style=style).image)
    assert (puzzle.grid, puzzle.uncertain) == (board.grid, [])


@pytest.mark.parametrize("angle", [-2, 3])
def test_the_smallest_board_in_heavy_ruled_boxes(angle):
    rows, picture = ("ром", "сок", "мох"), Image.new("RGB", (380, 380), "white")
    pen = ImageDraw.Draw(picture)
    for row, column in np.ndindex(3, 3):
        x, y = 148 + 42 * column, 148 + 42 * row
        pen.rectangle((x - 22, y - 22, x + 22, y + 22), "whitesmoke", "navy", 2)
        pen.text((x, y), rows[row][column], "black", font("pt-sans", 16), anchor="mm")
    (puzzle,) = read(picture.rotate(angle, Image.Resampling.BICUBIC, fillcolor="white"), lang="ru")
    assert puzzle.grid == [list(row.upper()) for row in rows]


@pytest.mark.parametrize("name", ["pt-mono", "caladea"])
@pytest.mark.parametrize("side", [4, 5])
def test_a_dark_board_that_fills_the_picture(name, side):
    board, picture = boggle_board(side, side), Image.new("RGB", (74 * side,) * 2, "black")
    pen = ImageDraw.Draw(picture)
    for row, column in np.ndindex(side, side):
        x, y = 37 + 74 * column, 37 + 74 * row
        pen.rounded_rectangle((x - 31, y - 31, x + 31, y + 31), 9, "#222", "#444", 2)
        pen.text((x, y), board.grid[row][column], "#2aa", font(name, 27), anchor="mm")
    assert read(picture)[0].grid == board.grid


def test_an_oblong_tray_has_probably_lost_a_row():
    scene = dice_tray(boggle_board(1, 5))
    cut = (scene.answer.centers[3][2][1] + scene.answer.centers[4][2][1]) / 2
    scene.image.paste("navy", (0, round(cut), *scene.image.size))
    (puzzle,) = read(scene.image, rotate=0)
    assert "grid" in [concern.about for concern in puzzle.concerns]


@pytest.mark.parametrize("seed", range(3))
def test_the_sides_of_the_nearest_dice_are_no_row(seed):
    scene = dice_tray(boggle_board(seed, 4), seed, side_faces=False)
    table = Image.new("RGB", (1000, 1050), scene.image.getpixel((2, 2)))
    table.paste(scene.image, (150, 100))
    for (x, y), (_, first_y) in zip(scene.answer.centers[3], scene.answer.centers[0], strict=True):
        face = scene.image.crop((x - 58, first_y - 58, x + 58, first_y + 58))
        side = face.resize((116, 70)).point(lambda level: level * 0.75)
        table.paste(side, (150 + x - 58, 100 + y + 62))
    assert read(table, rotate=0)[0].grid == scene.answer.grid


def test_a_button_that_the_board_spells_is_no_list():
    board = Answer([list(row) for row in ("HINT", "AERS", "LODE", "MUCK")], mode="path")
    (puzzle,) = read(app_screen(board).image)
    assert (puzzle.grid, puzzle.words) == (board.grid, ())


def test_an_edge_of_dice_such_as_s_t_s_r_is_no_run_of_column_labels():
    scene = make_scene("dice", 5014)
    assert_read_exactly(*read(scene.image), scene.answer)


def test_a_tray_with_only_two_turned_dice_is_still_a_tray():
    board = Answer([list(row) for row in ("REFN", "UHNV", "CNIO", "ONTL")], mode="path")
    scene = dice_tray(board, turned=False, underlined=False, side_faces=False)
    for row, column in ((0, 2), (3, 3)):
        x, y = map(round, scene.answer.centers[row][column])
        face = x - 48, y - 48, x + 48, y + 48
        scene.image.paste(scene.image.crop(face).rotate(180), face)
    assert read(scene.image)[0].grid == board.grid


def test_one_unclear_shape_over_and_over_is_a_pattern_and_a_clear_one_is_a_board():
    board = Answer([list(row) for row in ("LLLA", "LELL", "LLTL", "SLLL")], mode="path")
    page = Page(1, np.asarray(dice_tray(board, side_faces=False).image), 1)
    (grid,) = find_grids(Pyramid.of(page)).grids
    grid.glyphs.letter_probability[:] = 0.7
    with pytest.raises(Rejected, match="pattern"):
        check_contents(grid)


def test_a_board_whose_letters_are_all_joined_by_thin_lines():
    board = boggle_board(2, 4)
    scene = print_page(board, style=PageStyle(font="karla-bold", pitch=120))
    pen = ImageDraw.Draw(scene.image)
    for line in (*scene.answer.centers, *zip(*scene.answer.centers, strict=True)):
        for offset in (-14, 14):
            pen.line([(x + offset, y + offset) for x, y in line], "black", 4)
    (puzzle,) = read(scene.image)
    assert_read_or_doubted(puzzle, board, most_wrong=1)
