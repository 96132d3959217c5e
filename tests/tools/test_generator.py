from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tools.generator import (
    NEGATIVES,
    SHAPES,
    Camera,
    app_screen,
    boggle_board,
    dice_tray,
    negative,
    photograph,
    print_page,
    random_page,
    word_search,
)


def centers(answer):
    return [point for row in answer.centers for point in row if point]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_word_is_spelt_where_it_was_placed(shape):
    puzzle = word_search(3, 14, 17, shape=shape, phrases=2, absent=2)
    assert puzzle.shape == (14, 17)
    assert len(puzzle.placements) >= 8 and len(puzzle.absent) == 2
    for word, cells in puzzle.placements.items():
        assert "".join(puzzle.grid[r][c] for r, c in cells) == word.replace(" ", "")


def test_a_grid_keeps_its_own_accents_and_drops_the_others():
    puzzle = word_search(1, words=["árbol", "niño"], lang="es")
    spelt = {"".join(puzzle.grid[r][c] for r, c in cells) for cells in puzzle.placements.values()}
    assert spelt == {"ARBOL", "NIÑO"}


def test_filler_does_not_repeat_a_word():
    rows = ["".join(row) for row in word_search(1, 100, words=["owl", "fox", "elk"]).grid]
    lines = " ".join(rows + ["".join(column) for column in zip(*rows, strict=True)])
    assert all(lines.count(word) + lines.count(word[::-1]) <= 1 for word in ("OWL", "FOX", "ELK"))


def test_words_that_cannot_fit_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        word_search(1, 4, words=["elephant"])


def test_letters_are_printed_on_their_centres():
    page = print_page(word_search(1, 6, words=0), word_search(2, 5, words=0))
    ink = 255 - np.asarray(page.image.convert("L"), float)
    offsets = []
    for x, y in [point for answer in page.answers for point in centers(answer)]:
        ys, xs = np.nonzero(ink[int(y) - 24 : int(y) + 24, int(x) - 24 : int(x) + 24] > 128)
        offsets.append(((xs.min() + xs.max()) / 2 - 23.5, (ys.min() + ys.max()) / 2 - 23.5))
    assert len(offsets) == 61
    assert np.abs(offsets).max() < 4


@pytest.mark.parametrize("rotation, size", [(0, None), (37, 500), (200, (1600, 1200))])
def test_centres_follow_the_camera(rotation, size):
    page = print_page(word_search(1, 8))
    dots = Image.new("RGB", page.image.size)
    for x, y in centers(page.answer):
        ImageDraw.Draw(dots).ellipse((x - 5, y - 5, x + 4, y + 4), "white")
    camera = Camera(size, rotation, perspective=0.3, curl=0.1, noise=0, table=False)
    photo = photograph(replace(page, image=dots), camera, seed=rotation)
    light = np.asarray(photo.image.convert("L"), float)
    ys, xs = np.indices(light.shape) + 0.5
    for x, y in centers(photo.answer)[::7]:
        near = light * (np.hypot(xs - x, ys - y) < photo.answer.pitch / 3)
        assert np.average(xs, weights=near) == pytest.approx(x, abs=0.5)
        assert np.average(ys, weights=near) == pytest.approx(y, abs=0.5)


@pytest.mark.parametrize("difficulty", ["print", "photo"])
def test_a_seed_fixes_the_page(difficulty):
    assert random_page(4, difficulty) == random_page(4, difficulty)
    assert random_page(4, difficulty).answers != random_page(7, difficulty).answers


@pytest.mark.parametrize("draw", [dice_tray, app_screen])
def test_a_missing_die_has_no_centre(draw):
    answer = draw(boggle_board(1, 5, tiles=["QU"], missing=1)).answer
    assert len(centers(answer)) == 24
    assert any("QU" in row for row in answer.grid)


@pytest.mark.parametrize("kind", NEGATIVES)
def test_a_negative_has_no_answer(kind):
    assert negative(kind).answers == ()
