"""Grids that are folded, mirrored, covered, cut, or seen and not read."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.solver.errors import UnreadableGridError
from PIL import ImageFilter

from tests.ocr.grid.test_outlines import cells_of, findings
from tests.ocr.truth import assert_read_exactly
from tools.generator import Answer, PageStyle, print_page, word_search
from tools.generator.damage import covered, folded, glared, mirrored

PAGE = print_page(word_search(1, 12), style=PageStyle(font="pt-sans", pitch=44))
AT = PAGE.answer.centers


def codes(scene):
    (puzzle,) = read(scene.image, words=())
    return [concern.code for concern in puzzle.concerns]


@pytest.mark.parametrize(("rows", "angle"), [(5.6, 0), (9.6, 0), (5, 4), (4.6, 90)])
def test_a_grid_is_followed_across_a_fold(rows, angle):
    x, y = np.add(AT[0][0], rows * 44)
    scene = folded(PAGE, (x, y), angle, lost=0.7)
    assert_read_exactly(*read(scene.image, words=()), scene.answer, within=0.3)


def test_two_grids_close_together_are_not_one_folded_grid():
    rows = [*PAGE.answer.grid[:6], [None] * 12, *PAGE.answer.grid[6:]]
    found = findings(print_page(Answer(rows)))
    assert [grid.cells.shape for grid in found.grids] == [(6, 12), (6, 12)]


def test_a_mirrored_picture_reads_as_the_page_does():
    scene = mirrored(PAGE)
    assert_read_exactly(*read(scene.image, words=()), scene.answer)


@pytest.mark.parametrize(
    ("scene", "hidden"),
    [
        (covered(PAGE, AT[9][0], AT[9][11], 0.9, (20, 30, 90)), [(9, c) for c in range(12)]),
        (covered(PAGE, AT[9][9], (900, 1000), 2, (215, 165, 140)), [(9, 9), (10, 10), (11, 11)]),
        (glared(PAGE, AT[0][0], 1.8), [(0, 0), (0, 1), (1, 0)]),
    ],
    ids=["pen", "finger", "glare"],
)
def test_covered_cells_are_known_and_the_rows_beyond_them_kept(scene, hidden):
    (grid,) = findings(scene).grids
    assert grid.cells.tolist() == cells_of(PAGE.answer)
    mask = grid.covered.reshape(12, 12)
    assert all(mask[place] for place in hidden)
    assert not mask[3:7].any()
    assert "covered" in codes(scene)


def test_a_pen_over_the_whole_last_row_raises_a_concern():
    scene = covered(PAGE, AT[11][0], AT[11][11], 1, (20, 30, 90))
    assert {"covered", "doubtful-edge"} & set(codes(scene))


@pytest.mark.parametrize("shown", [-0.12, 0, 0.1], ids=["a sliver", "half", "most"])
def test_letters_cut_by_the_frame_raise_a_concern(shown):
    cut = PAGE.image.crop((0, 0, round(AT[0][10][0] + shown * 44), PAGE.image.height))
    assert "grid-cut-off" in codes(replace(PAGE, image=cut))


@pytest.mark.parametrize(("columns", "doubted"), [(10, True), (12, False)])
def test_a_cut_between_two_columns_raises_a_concern_without_a_list(columns, doubted):
    page = print_page(word_search(1, 12), style=PageStyle(list_place=None, title=""))
    edge = page.answer.centers[0][columns - 1][0] + page.answer.pitch / 2
    (puzzle,) = read(page.image.crop((0, 0, round(edge), page.image.height)))
    assert puzzle.shape == (12, columns)
    assert ("may-go-on" in [concern.code for concern in puzzle.concerns]) == doubted


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        (lambda: PAGE.image.filter(ImageFilter.GaussianBlur(6)), "blurred"),
        (lambda: PAGE.image.reduce(8), "too-small"),
    ],
)
def test_a_grid_that_cannot_be_read_is_not_called_no_puzzle(picture, reason):
    with pytest.raises(UnreadableGridError) as error:
        read(picture())
    assert error.value.code == reason


def test_a_grid_past_the_limit_is_refused_as_too_large():
    rng = Random(0)
    strip = Answer([rng.choices("ABCDEFGH", k=120) for _ in range(8)])
    found = findings(print_page(strip, style=PageStyle(pitch=18)))
    assert (found.grids, found.unreadable) == ([], ("too-large",))


def test_a_pen_from_edge_to_edge_is_no_end_of_the_grid():
    scene = covered(PAGE, (0, AT[10][0][1]), (PAGE.image.width, AT[10][0][1]), 0.9, (20, 30, 90))
    (puzzle,) = read(scene.image, words=())
    assert puzzle.grid == [*PAGE.answer.grid[:10], ["?"] * 12, PAGE.answer.grid[11]]


def test_two_halves_of_a_grid_are_in_doubt_where_they_meet():
    rows = [*PAGE.answer.grid[:6], [None] * 12, *PAGE.answer.grid[6:]]
    upper, lower = findings(print_page(Answer(rows))).grids
    assert (upper.doubtful_sides, lower.doubtful_sides) == (("bottom",), ("top",))


def test_a_row_that_a_fold_swallows_is_noticed_by_the_list():
    pixels, (_, y) = np.array(PAGE.image), AT[5][0]
    pixels = np.delete(pixels, np.s_[round(y + 3) : round(y + 47)], axis=0)
    (puzzle,) = read(pixels)
    assert puzzle.shape == (11, 12)
    assert any(concern.about == "grid" for concern in puzzle.concerns)


@pytest.mark.parametrize(("line", "side"), [(1, "top"), (9, "bottom")])
def test_rows_beyond_a_white_pen_put_that_edge_in_doubt(line, side):
    scene = covered(PAGE, AT[line][0], AT[line][11], 0.8, (255, 255, 255))
    (grid,) = findings(scene).grids
    assert grid.cells.shape[0] < 12
    assert grid.doubtful_sides == (side,)


def test_two_whole_grids_a_row_apart_are_in_no_doubt():
    rows = [*PAGE.answer.grid, [None] * 12, *word_search(2, 12).grid]
    found = findings(print_page(Answer(rows)))
    assert [(grid.cells.shape, grid.doubtful_sides) for grid in found.grids] == [((12, 12), ())] * 2


@pytest.mark.parametrize(("line", "stretch"), [(3, 1), (1, 1.3)])
def test_a_small_grid_is_not_read_in_steps_as_long_as_the_one_over_a_pen(line, stretch):
    style = PageStyle(font="pt-sans", pitch=45, stretch=stretch, letter_height=0.4)
    page = print_page(word_search(1, 7), style=style)
    rows, (first, *_, last) = page.answer.grid, page.answer.centers[line]
    (puzzle,) = read(covered(page, first, last, 0.75, (20, 30, 90)).image, words=())
    assert puzzle.grid == [*rows[:line], ["?"] * 7, *rows[line + 1 :]]
