"""Where a grid ends, and what is no puzzle though its letters stand in rows and columns."""

from random import Random

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.grid.lattice import fit
from glyph_photo.ocr.grid.outline import outline
from glyph_photo.ocr.grid.search import find_grids
from glyph_photo.ocr.grid.sites import Places
from glyph_photo.ocr.imaging.pyramid import Pyramid
from glyph_photo.ocr.source.page import Page

from tools.generator import LAYOUTS, Answer, PageStyle, app_screen, hard_layout, print_page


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


def places_with(**odds_at):
    """Sure of a 6 x 6 grid and of its margin, but for the given odds."""
    odds = np.pad(np.full((6, 6), 8.0), 3, constant_values=-8)
    for where, value in odds_at.values():
        odds[where] = value
    rows, columns = np.indices(odds.shape)
    points = 10.0 * (columns + 1j * rows)
    return Places(points, fit(points), odds, np.zeros(odds.shape, bool))


def test_a_rectangle_outweighs_a_weak_hole_and_a_weak_stray():
    cells, _, doubts = outline(places_with(hole=((3, 3), -1), stray=((9, 5), 1)))
    assert (cells.sum(), cells[3:9, 3:9].all(), doubts) == (36, True, ())


def test_a_sure_hole_stays():
    cells, _, doubts = outline(places_with(hole=((5, 5), -8)))
    assert (cells.sum(), cells[5, 5], doubts) == (35, False, ())


@pytest.mark.parametrize(
    ("line", "odds", "side"), [(np.s_[9, 3:9], -0.5, "bottom"), (np.s_[3:9, 3], 0.5, "left")]
)
def test_a_line_that_may_or_may_not_be_cells_is_a_doubtful_edge(line, odds, side):
    cells, _, doubts = outline(places_with(line=(line, odds)))
    assert (cells.sum(), doubts) == (36, (side,))


def test_a_hidden_line_through_a_grid_is_covered_and_makes_no_shape():
    pen = np.s_[3:9, 7]
    places = places_with(pen=(pen, -7), last=(np.s_[3:9, 8], 0.3))
    places.hidden[pen] = True
    cells, covered, _ = outline(places)
    assert (cells.sum(), covered.sum(), covered[pen].all()) == (36, 6, True)


def test_a_number_search_is_found():
    rng = Random(0)
    numbers = Answer([rng.choices("0123456789", k=12) for _ in range(11)])
    (grid,) = findings(print_page(numbers, style=PageStyle(font="pt-sans"))).grids
    assert grid.cells.tolist() == cells_of(numbers)


def test_the_guesses_of_a_word_game_are_no_puzzle():
    guesses = Answer([list(word) for word in ("CRANE", "MOIST", "BUILD", "FLUID")], mode="path")
    found = findings(app_screen(guesses, points=False, badges=0))
    assert (found.grids, found.unread) == ([], ())


def test_rows_that_are_all_words_raise_a_concern():
    guesses = Answer([list(word) for word in ("CARD", "AREA", "REAR", "DART")], mode="path")
    (puzzle,) = read(app_screen(guesses, points=False, badges=0).image)
    assert "rows-are-words" in [concern.code for concern in puzzle.concerns]
