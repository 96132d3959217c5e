"""A grid placed by its corners."""

import pytest
from glyph_photo.ocr import read
from glyph_photo.solver import UsageError
from PIL import Image

from tests.ocr.truth import assert_read_exactly
from tools.generator import (
    Camera,
    PageStyle,
    boggle_board,
    dice_tray,
    photograph,
    print_page,
    word_search,
)


def corners_of(answer, off=0):
    centers = answer.centers
    points = centers[0][0], centers[0][-1], centers[-1][-1], centers[-1][0]
    return tuple(value + off for point in points for value in point)


@pytest.mark.parametrize(
    ("style", "camera"),
    [
        (PageStyle(), Camera(perspective=0.35, rotation=-8)),
        (PageStyle(ruled=True, font="go"), Camera(curl=0.05, rotation=95)),
        (PageStyle(letter_height=0.3, pitch=60).light_on_dark(), Camera()),
    ],
)
@pytest.mark.parametrize("size", [None, (9, 14)])
def test_rough_corners_place_the_grid_and_its_size_is_counted(style, camera, size):
    scene = photograph(print_page(word_search(2, 9, 14), style=style), camera, seed=1)
    (puzzle,) = read(scene.image, words=(), corners=corners_of(scene.answer, off=5), size=size)
    assert_read_exactly(puzzle, scene.answer)


def test_a_tray_is_counted_and_its_dice_lie_any_way_up():
    scene = photograph(dice_tray(boggle_board(3, 5), 3), Camera(curl=0))
    (puzzle,) = read(scene.image, corners=corners_of(scene.answer))
    assert_read_exactly(puzzle, scene.answer)


def test_a_grid_that_the_finder_would_refuse_is_read():
    scene = print_page(word_search(2, 2, 9, words=1))
    (puzzle,) = read(scene.image, words=(), corners=corners_of(scene.answer))
    assert_read_exactly(puzzle, scene.answer)


def test_blank_paper_gives_a_grid_that_is_all_in_doubt():
    corners = 50, 50, 250, 50, 250, 250, 50, 250
    (puzzle,) = read(Image.new("RGB", (300, 300), "white"), corners=corners, size=(4, 5))
    assert len(puzzle.uncertain) == 20


@pytest.mark.parametrize(
    ("far", "size", "cause"), [(900, None, "outside the picture"), (60, (30, 30), "too close")]
)
def test_impossible_corners_are_named(far, size, cause):
    with pytest.raises(UsageError, match=cause):
        read(Image.new("RGB", (300, 300)), corners=(9, 9, far, 9, far, far, 9, far), size=size)
