"""Where a grid ends, and what is no puzzle though its letters stand in rows and columns."""

from random import Random

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.grid.lattice import fit_frames
from glyph_photo.ocr.grid.outline import find_outline, with_plausible_outline
from glyph_photo.ocr.grid.plausibility import is_line_of_labels
from glyph_photo.ocr.grid.search import find_grids
from glyph_photo.ocr.grid.sites import Sites
from glyph_photo.ocr.imaging.pyramid import Pyramid
from glyph_photo.ocr.source.page import Page
from PIL import Image, ImageDraw

from tools.generator import (
    LAYOUTS,
    Answer,
    PageStyle,
    app_screen,
    hard_layout,
    print_page,
    word_search,
)
from tools.generator.fonts import font


def findings(scene):
    return find_grids(Pyramid.of(Page(1, np.asarray(scene.image), 1)))


def cells_of(answer):
    return [[bool(text) for text in row] for row in answer.grid]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_outline_is_exact(layout):
    scene = hard_layout(layout)
    (grid,) = findings(scene).grids
    assert grid.cells.tolist() == cells_of(scene.answer)
    assert not grid.doubtful_sides or layout == "dashed border"  # dashes in step look like Is
    assert not grid.covered.any()


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_letters_on_labels_carry_a_grid_beyond_its_plain_letters(seed):
    (grid,) = findings(hard_layout("found words on labels", seed)).grids
    assert (grid.cells.shape, grid.cells.all()) == ((14, 14), True)


def sites_with(**odds_at):
    """Sure of a 6 x 6 grid and of its margin, but for the given odds."""
    odds = np.pad(np.full((6, 6), 8.0), 3, constant_values=-8)
    for where, value in odds_at.values():
        odds[where] = value
    rows, columns = np.indices(odds.shape)
    points = 10.0 * (columns + 1j * rows)
    return Sites(points, fit_frames(points), odds, np.zeros(odds.shape, bool))


def test_a_rectangle_outweighs_a_weak_hole_and_a_weak_stray():
    cells, _, doubts = find_outline(sites_with(hole=((3, 3), -1), stray=((9, 5), 1)))
    assert (cells.sum(), cells[3:9, 3:9].all(), doubts) == (36, True, ())


def test_weak_sites_that_trail_from_a_small_board_do_not_lose_it():
    sites = sites_with(below=(np.s_[7:], -8), left=(np.s_[:, :5], -8), trail=(np.s_[5, 1:5], 2))
    cells, _, _ = find_outline(with_plausible_outline(sites))
    assert (cells.sum(), cells[3:7, 5:9].all()) == (16, True)


def test_a_sure_hole_stays():
    cells, _, doubts = find_outline(sites_with(hole=((5, 5), -8)))
    assert (cells.sum(), cells[5, 5], doubts) == (35, False, ())


@pytest.mark.parametrize(
    ("line", "odds", "side"), [(np.s_[9, 3:9], -0.5, "bottom"), (np.s_[3:9, 3], 0.5, "left")]
)
def test_a_line_that_may_or_may_not_be_cells_is_a_doubtful_edge(line, odds, side):
    cells, _, doubts = find_outline(sites_with(line=(line, odds)))
    assert (cells.sum(), doubts) == (36, (side,))


def test_a_hidden_line_through_a_grid_is_covered_and_makes_no_shape():
    pen = np.s_[3:9, 7]
    sites = sites_with(pen=(pen, -7), last=(np.s_[3:9, 8], 0.3))
    sites.hidden[pen] = True
    cells, covered, _ = find_outline(sites)
    assert (cells.sum(), covered.sum(), covered[pen].all()) == (36, 6, True)


def test_a_number_search_is_found():
    rng = Random(0)
    numbers = Answer([rng.choices("0123456789", k=12) for _ in range(11)])
    (grid,) = findings(print_page(numbers, style=PageStyle(font="pt-sans"))).grids
    assert grid.cells.tolist() == cells_of(numbers)


def test_the_guesses_of_a_word_game_are_no_puzzle():
    guesses = Answer([list(word) for word in ("CRANE", "MOIST", "BUILD", "FLUID")], mode="path")
    found = findings(app_screen(guesses, points=False, badges=0))
    assert (found.grids, found.unreadable) == ([], ())


def test_rows_that_are_all_words_raise_a_concern():
    guesses = Answer([list(word) for word in ("CARD", "AREA", "REAR", "DART")], mode="path")
    (puzzle,) = read(app_screen(guesses, points=False, badges=0).image)
    assert "rows-are-words" in [concern.code for concern in puzzle.concerns]


def test_a_row_that_follows_the_alphabet_by_chance_is_kept():
    board = Answer(
        [list(row) for row in ("RSTUE", "AONIL", "DMEPC", "HGIBW", "KYFOA")], mode="path"
    )
    assert read(app_screen(board, points=False, badges=0).image)[0].grid == board.grid


def test_two_boxed_grids_in_line_stay_apart_though_a_speck_lies_between_them():
    answers, picture = [word_search(seed, 10) for seed in (1, 2)], Image.new("L", (1000, 520), 255)
    draw = ImageDraw.Draw(picture)
    for left, answer in zip((80, 520), answers, strict=True):
        draw.rectangle((left - 22, 58, left + 382, 462), outline=0)
        for row, letters in enumerate(answer.grid):
            for column, letter in enumerate(letters):
                at = left + 40 * column, 80 + 40 * row
                draw.text(at, letter, 0, font("carlito-bold", 28), anchor="mm")
    draw.text((480, 440), "E", 0, font("carlito-bold", 24), anchor="mm")
    puzzles = read(picture, words=())
    assert [puzzle.grid for puzzle in puzzles] == [answer.grid for answer in answers]


def test_dropping_labels_raises_a_concern():
    answer = word_search(3, 10)
    (puzzle,) = read(print_page(Answer([list("ABCDEFGHIJ"), *answer.grid])).image)
    assert puzzle.grid == answer.grid
    assert "labels-dropped" in [concern.code for concern in puzzle.concerns]


def test_numbers_beside_a_grid_of_letters_are_dropped_without_a_concern():
    answer = word_search(3, 9)
    (puzzle,) = read(print_page(Answer([list("123456789"), *answer.grid])).image)
    assert (puzzle.grid, puzzle.concerns) == (answer.grid, ())


def test_row_numbers_that_go_past_nine_are_labels_though_only_one_digit_of_each_is_read():
    assert is_line_of_labels("1234567891111111")
    assert is_line_of_labels("L23456789O123456")
    assert not is_line_of_labels("1834067291111111")


def test_a_table_with_two_letters_in_each_cell_is_no_puzzle():
    rng = Random(0)
    symbols = [[rng.choice("BCNRST") + rng.choice("aeru") for _ in range(10)] for _ in range(7)]
    found = findings(print_page(Answer(symbols), style=PageStyle(ruled=True, letter_height=0.35)))
    assert (found.grids, found.unreadable) == ([], ())


def test_a_grid_in_proportional_type_is_read_by_counting_along_its_rows():
    answer, picture = word_search(4, 9, 13), Image.new("RGB", (900, 620), "white")
    for row, letters in enumerate(answer.grid):
        text = "    ".join(letters).lower()
        ImageDraw.Draw(picture).text((60, 60 + 56 * row), text, "black", font("caladea", 24))
    assert read(picture, words=())[0].grid == answer.grid


def test_two_boxed_keys_side_by_side_are_two_grids():
    left, right = word_search(1, 13), word_search(2, 13)
    scene = print_page(Answer([[*a, None, *b] for a, b in zip(left.grid, right.grid, strict=True)]))
    centers, reach = scene.answer.centers, 0.6 * scene.answer.pitch
    for first, last in ((centers[0][0], centers[12][12]), (centers[0][14], centers[12][26])):
        box = (*np.subtract(first, reach), *np.add(last, reach))
        ImageDraw.Draw(scene.image).rectangle(box, outline="black", width=2)
    assert [puzzle.grid for puzzle in read(scene.image, words=())] == [left.grid, right.grid]


def test_a_small_oblong_block_with_no_list_may_be_no_puzzle():
    (puzzle,) = read(print_page(Answer([list(row) for row in ("FOTPZ", "HEGLV", "PDEFC")])).image)
    assert "maybe-no-puzzle" in [concern.code for concern in puzzle.concerns]


def test_missing_words_at_the_edge_of_the_picture_suggest_that_the_grid_is_cut_off():
    scene = print_page(word_search(3, 14), style=PageStyle(list_place="above", ruled=True))
    bottom = scene.answer.centers[8][0][1] + scene.answer.pitch / 2
    (puzzle,) = read(scene.image.crop((0, 0, scene.image.width, round(bottom))))
    (concern,) = (concern for concern in puzzle.concerns if concern.about == "grid")
    assert "bottom" in concern
