import math
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise

import numpy as np
import pytest
from glyph_photo.solver import Puzzle, solve
from glyph_photo.solver.drawing.canvas import stack_grids
from glyph_photo.solver.drawing.choice import choose_colours, choose_matches
from glyph_photo.solver.drawing.marks import shapes_of
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.picture import render_clean_grids, sheet_picture
from glyph_photo.solver.drawing.plan import plan_drawing
from glyph_photo.solver.drawing.raster import is_on_dark_paper, paint
from glyph_photo.solver.model.frames import frames_from_centers
from glyph_photo.solver.model.puzzle import Cell
from PIL import Image

ROWS = ["ELEPHANTS", "XXXXXXXXX", "QQQQQQQQQ"]
WHITE = (255, 255, 255)


def center(row, column):
    """A page that curls, and comes closer towards the right."""
    zoom = 1 + column / 8
    return 60 + 50 * column * (1 + column / 16), 200 + 50 * zoom * (row - 1) + 60 * math.sin(
        column / 2.5
    )


def curled(words, uncertain=()):
    frames = frames_from_centers([[center(r, c) for c in range(9)] for r in range(3)])
    cells = tuple(
        tuple(Cell(text, frames[r][c], uncertain=(r, c) in uncertain) for c, text in enumerate(row))
        for r, row in enumerate(ROWS)
    )
    return solve(Puzzle(cells, tuple(words)))


def draw_overlay(image, drawing, style="fill", scale=1):
    """Without the tags, which have tests of their own."""
    is_dark = partial(is_on_dark_paper, image, scale)
    paint(image, list(shapes_of(replace(drawing, tags=()), style, is_dark, scale)), scale)


def render_grid(puzzle):
    solutions = [solve(puzzle)]
    return sheet_picture(render_clean_grids(solutions, DrawOptions())[0]), stack_grids(solutions)[
        1
    ][0].puzzle


def drawn(drawing, paper=WHITE, style="fill", scale=1):
    image = Image.new("RGB", (round(760 / scale), round(400 / scale)), paper)
    draw_overlay(image, drawing, style, scale)
    return np.asarray(image).astype(int)


def change(pixels, point, paper=WHITE):
    return np.abs(pixels[round(point[1]), round(point[0])] - paper).sum()


@pytest.mark.parametrize("scale", [1, 0.25, 4])
@pytest.mark.parametrize("paper", [WHITE, (15, 15, 20)])
def test_a_capsule_follows_the_curl_through_its_cells_and_no_others(paper, scale):
    pixels = drawn(plan_drawing(curled(["ELEPHANT"])), paper, scale=scale)
    for row in range(3):
        for column in range(9):
            point = [value / scale for value in center(row, column)]
            if row == 0 and column < 8:
                assert change(pixels, point, paper) > 60
            else:
                assert change(pixels, point, paper) == 0


def test_a_capsule_widens_with_the_cells():
    covered = (drawn(plan_drawing(curled(["ELEPHANTS"]))) != 255).any(axis=2)
    near, far = (covered[:, round(center(0, column)[0])].sum() for column in (7, 1))
    assert near > 1.4 * far


def test_edges_are_anti_aliased_and_sharp():
    pixels = drawn(plan_drawing(curled(["ELEPHANT"])), style="outline", scale=0.25)[..., 0]
    edge = pixels[:, 1000:1200]
    partial = (edge > edge.min() + 10) & (edge < 245)
    assert 1 < partial.sum(axis=0).mean() < 6  # a column crosses four edges


@pytest.mark.parametrize("style", ["fill", "outline"])
def test_the_start_differs_from_the_end(style):
    forwards, backwards = (drawn(plan_drawing(curled([w])), style=style) for w in ("PHA", "AHP"))
    x = round(center(0, 4)[0])
    assert forwards[:, :x].sum() < backwards[:, :x].sum()
    assert forwards[:, x:].sum() > backwards[:, x:].sum()


@pytest.mark.parametrize(("paper", "ink"), [(245, 20), (20, 245)])
def test_letters_stay_legible_where_four_words_cross(paper, ink):
    solution = solve("ABC\nDEF\nGHI\n\nAEI, BEH, CEG, DEF")
    clean, placed = render_grid(solution.puzzle)
    is_ink = np.asarray(clean.convert("L")) < 128
    image = Image.fromarray(np.where(is_ink, ink, paper).astype(np.uint8)).convert("RGB")
    draw_overlay(image, plan_drawing(replace(solution, puzzle=placed)))
    middle = np.s_[285:355, 285:355]
    grey = np.asarray(image.convert("L"))[middle]
    assert abs(grey[is_ink[middle]].mean() - grey[~is_ink[middle]].mean()) > 70


@pytest.mark.parametrize(("paper", "ink"), [(WHITE, np.min), ((0, 0, 0), np.max)])
def test_outlines_contrast_with_the_paper_and_leave_the_inside(paper, ink):
    pixels = drawn(plan_drawing(curled(["ELEPHANT"])), paper, "outline")
    assert change(pixels, center(0, 3), paper) == 0
    assert abs(ink(pixels) - paper[0]) > 200


def test_a_hint_shows_only_the_first_cell():
    pixels = drawn(plan_drawing(curled(["ELEPHANT", "ANT"]), DrawOptions(hint=["ant"])))
    assert [c for c in range(9) if change(pixels, center(0, c))] == [5]


def test_an_uncertain_cell_is_marked_round_its_letter():
    pixels = drawn(plan_drawing(curled(["ZEBRA"], uncertain=[(2, 4)])))
    ys, xs = np.nonzero((pixels != 255).any(axis=2))
    assert math.dist((xs.mean(), ys.mean()), center(2, 4)) < 4
    assert change(pixels, center(2, 4)) == 0


def test_marks_off_the_edge_or_on_odd_frames_do_no_harm():
    image = Image.new("RGB", (150, 170), WHITE)
    draw_overlay(image, plan_drawing(curled(["ELEPHANT", "ANTS"])))
    assert image.getpixel((60, 150)) != WHITE
    for scale in (1e-7, 1e7):
        draw_overlay(image, plan_drawing(curled(["ELEPHANT"], [(0, 0)])), scale=scale)


def test_crossing_and_neighbouring_words_differ_in_colour():
    rows = ["".join(chr(0x4E00 + 14 * r + c) for c in range(14)) for r in range(14)]
    between_cells = [rows[12][0] + rows[13][1], rows[12][1] + rows[13][0]]
    words = [between_cells[0], *rows[:11], between_cells[1], "".join(row[13] for row in rows[:4])]
    matches = solve(Puzzle.from_rows(rows, words)).matches
    for (a, first), (b, second) in combinations(
        zip(matches, choose_colours(matches), strict=True), 2
    ):
        if any(math.dist(p, q) < 2 for p in a.cells for q in b.cells):
            assert first != second


def test_dictionary_finds_inside_another_are_not_drawn():
    solution = solve("ELEPHANTS\nXXXXXXXXX\nQQQQQWOLF")
    assert {"ELEPHANT", "ANTS"} <= set(solution.found)
    assert [match.word for match in choose_matches(solution)] == ["ELEPHANTS", "WOLF"]


def test_a_boggle_board_draws_a_few_long_words_or_the_one_asked_for():
    solution = solve("PERS/LATG/SINE/TERS")
    chosen = choose_matches(solution)
    assert chosen[0] == solution.matches[0]
    assert 1 < len(chosen) <= 3
    first, second = ({frozenset(step) for step in pairwise(m.cells)} for m in chosen[:2])
    assert len(first & second) <= 1
    assert [match.word for match in choose_matches(solution, ["late", "zzz"])] == ["LATE"]


def test_a_rendered_grid_has_each_letter_at_its_frame():
    image, placed = render_grid(Puzzle.from_rows([["A", "QU", None], ["Ñ", "Ж", "Щ"]]))
    glyphs = set()
    for _, cell in placed.placed_cells():
        (x, y), half = cell.frame.center, cell.frame.across[0] / 2
        is_ink = np.asarray(image.convert("L").crop((x - half, y - half, x + half, y + half))) < 128
        ys, xs = np.nonzero(is_ink)
        assert math.dist((xs.mean(), ys.mean()), (half, half)) < half / 4
        glyphs.add(is_ink.tobytes())
    assert len(glyphs) == 5


def test_dark_letters_on_dimly_lit_paper_stay_dark():
    image = Image.new("RGB", (760, 400), (90, 90, 90))
    spots = [tuple(map(round, center(0, column))) for column in range(8)]
    for x, y in spots:
        image.paste((20, 20, 20), (x - 4, y - 10, x + 4, y + 10))
    draw_overlay(image, plan_drawing(curled(["ELEPHANT"])))
    assert max(image.convert("L").getpixel(spot) for spot in spots[1:]) < 40
