"""Tags stay where they can be read."""

import pytest
from glyph_photo.solver import solve
from glyph_photo.solver.drawing import style
from glyph_photo.solver.drawing.board import laid_out
from glyph_photo.solver.drawing.plan import plan_drawing
from glyph_photo.solver.drawing.shapes import corners_of

from tools.generator import word_search

PITCH = 40


def tag_corners(solution, margin):
    rows, columns = solution.puzzle.shape
    size = columns * PITCH + 2 * margin, rows * PITCH + 2 * margin
    tags = plan_drawing(laid_out(solution, (margin, margin), PITCH), size=size).tags
    assert tags
    return [point for tag in tags for point in corners_of(tag.frame, tag.length, style.TAG_HEIGHT)]


@pytest.mark.parametrize("seed", range(6))
def test_tags_keep_between_the_grids_sides(seed):
    """A phone zooms to the grid, and so would cut off a tag in the margin."""
    made, margin = word_search(seed, 12), 300
    xs = [x - margin for x, _ in tag_corners(solve(made.grid, words=made.words), margin)]
    assert min(xs) > -0.4 * PITCH and max(xs) < 12.4 * PITCH


def test_a_tag_with_no_free_place_stays_in_the_picture():
    rows = ["ABCDEFGHI", "JKLMNOPQR"]
    words = ["AJ", "AK", "BJ", "BK", "AB", "JK", "ABC", "JKL", "ABCDEFGHI", "JKLMNOPQR"]
    for x, y in tag_corners(solve(rows, words=words, mode="line"), 0):
        assert -0.01 < x < 9 * PITCH + 0.01 and -0.01 < y < 2 * PITCH + 0.01
