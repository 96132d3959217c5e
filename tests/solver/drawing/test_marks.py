"""The picture says which ring is which word, and gives away only what was asked for."""

import math
from itertools import combinations

import numpy as np
import pytest
from glyph_photo.solver import draw, solve
from glyph_photo.solver.drawing import style
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.plan import plan_drawing
from glyph_photo.solver.drawing.shapes import bounding_box, corners_of, signed_area

from tests.solver.drawing.pages import SIZE, WORDS, centre, near, paper, pixels, worksheet

BOARD = ["PERS", "LATG", "SINE", "TERS"]


def tag_box(tag):
    return bounding_box(corners_of(tag.frame, tag.length, style.TAG_HEIGHT))


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def test_an_entry_has_the_colour_of_its_ring():
    image = draw(worksheet(), paper())
    for word, cell in {"PANTHER": (0, 5), "ANT": (2, 2), "DOG": (2, 7), "CAT": (4, 3)}.items():
        ring, entry = 255 - np.array(image.getpixel(centre(*cell))), 255 - near(image, word)[24, 60]
        assert entry.sum() > 60 and ring / ring.sum() == pytest.approx(
            entry / entry.sum(), abs=0.02
        )


def test_a_highlight_follows_the_tilt():
    image = draw(worksheet(place=lambda x, y: (x, y + (x - 560) / 3)), paper())
    assert image.getpixel((672, 107)) != (255, 255, 255) == image.getpixel((672, 68))


@pytest.mark.parametrize("pen", ["fill", "outline"])
def test_found_missing_and_doubtful_differ_without_colour(pen):
    image = draw(worksheet(uncertain_words=("DOG",)), paper(), style=pen).convert("L")
    found, missing, doubtful = (near(image, w)[..., 0] < 110 for w in ("CAT", "ZEBRA", "DOG"))
    for a, b in combinations((found, missing, doubtful), 2):
        assert (a != b).sum() > 150


def test_no_doubts_leaves_out_doubts_and_still_marks_what_is_missing():
    sure, unsure = worksheet(), worksheet(uncertain_words=("DOG",))
    unsure = solve(unsure.puzzle.with_cell(1, 1, "?"))
    assert draw(unsure, paper()) != draw(sure, paper()) == draw(unsure, paper(), doubts=False)
    assert near(draw(unsure, paper(), doubts=False), "ZEBRA").min() < 60


def test_a_badge_keeps_off_the_edge_of_the_page():
    assert not plan_drawing(worksheet(), size=SIZE).entries[-1].cramped
    assert plan_drawing(worksheet(), size=(690, 400)).entries[-1].cramped


def test_a_word_inside_a_longer_one_is_drawn_only_in_its_own_place():
    for options in (DrawOptions(), DrawOptions(show="ant")):
        strokes = plan_drawing(worksheet(), options).strokes
        assert [s.match.cells[0] for s in strokes if s.match.word == "ANT"] == [(2, 0)]
    assert plan_drawing(worksheet(), DrawOptions(hint="ant")).hints[0].match.cells == ((2, 0),)


def test_only_words_with_no_printed_entry_are_tagged():
    assert not plan_drawing(worksheet()).tags
    tags = plan_drawing(worksheet(printed=False)).tags
    assert {tag.word: tag.match is not None for tag in tags} == {w: w != "ZEBRA" for w in WORDS}


@pytest.mark.parametrize("solution", [worksheet(False), worksheet(False, rows=BOARD, words=())])
def test_tags_touch_their_word_and_hide_no_letter_and_no_other_tag(solution):
    tags = plan_drawing(solution, size=SIZE).tags
    letters = [bounding_box([centre(*at)], 14) for at, _ in solution.puzzle.placed_cells()]
    assert len(tags) > 1
    for tag in tags:
        others = [tag_box(other) for other in tags if other is not tag]
        assert not any(overlap(tag_box(tag), box) for box in (*letters, *others))
        if tag.match:
            assert any(
                overlap(tag_box(tag), bounding_box([centre(*at)], 25)) for at in tag.match.cells
            )


def test_tags_stay_on_a_tightly_cropped_picture():
    solution = worksheet(False, lambda x, y: (x - 45, y - 55))
    for left, top, right, bottom in map(tag_box, plan_drawing(solution, size=(400, 250)).tags):
        assert left >= 0 and top >= 0 and right <= 400 and bottom <= 250


@pytest.mark.parametrize("place", [lambda x, y: (800 - x, y), lambda x, y: (400 - y, x)])
def test_tags_on_a_mirrored_or_turned_board_can_be_read(place):
    for tag in plan_drawing(worksheet(False, place, BOARD, ())).tags:
        assert signed_area(tag.frame) > 0 and tag.frame.across[0] > 0


def test_many_missing_words_are_counted():
    words = tuple(f"Z{a}{b}" for a in "KLMNO" for b in "UVWY")
    assert plan_drawing(worksheet(False, words=words)).tags[-1].text == "✕ 8 more"


@pytest.mark.parametrize("ground", ["white", (222, 170, 100), (0, 84, 230), "black"])
def test_a_path_has_an_arrow_on_each_step_that_shows_on_any_tile(ground):
    solution = worksheet(False, rows=BOARD, words=())
    [stroke] = plan_drawing(solution, DrawOptions(show="late")).strokes
    grey = np.asarray(draw(solution, paper(ground), show="late").convert("L"), int)
    for arrow, start, end in zip(stroke.arrows, stroke.points, stroke.points[1:], strict=False):
        assert math.dist(arrow[0], end) < math.dist(arrow[0], start)
        left, top, right, bottom = map(round, bounding_box(arrow, 2))
        assert np.ptp(grey[top:bottom, left:right]) > 120
    assert len(stroke.arrows) == 3


def test_arrows_on_one_step_lie_side_by_side():
    solution = worksheet(False, rows=BOARD, words=())
    one, other = plan_drawing(solution, DrawOptions(show="late,lats")).strokes
    assert not overlap(bounding_box(one.arrows[0]), bounding_box(other.arrows[0]))


@pytest.mark.parametrize(
    ("rows", "clear"),
    [
        (["NETXXPLA", "XXXXXXXX", "XXXXXXXX"], [(0, 3), (0, 4)]),
        (
            ["XXXXXXPX", "XXXXXXXL", "AXXXXXXX", "XNXXXXXX", "XXEXXXXX", "XXXTXXXX"],
            [(1, 4), (2, 3)],
        ),
    ],
)
def test_a_line_that_wraps_runs_off_the_edges_and_not_across_the_grid(rows, clear):
    solution = worksheet(False, rows=rows, words=("PLANET",), wrap=True)
    [stroke], image = plan_drawing(solution).strokes, draw(solution, paper())
    assert (len(stroke.runs), len(stroke.arrows)) == (2, 2)
    assert all(image.getpixel(centre(*at)) != (255, 255, 255) for at in stroke.match.cells)
    assert all(image.getpixel(centre(*at)) == (255, 255, 255) for at in clear)


@pytest.mark.parametrize("printed", [True, False])
def test_show_draws_what_a_list_of_that_word_alone_would(printed):
    whole = worksheet(printed, uncertain_words=("DOG",))
    alone = worksheet(printed, words=("CAT",))
    assert draw(whole, paper(), show="cat") == draw(alone, paper())


@pytest.mark.parametrize("printed", [True, False])
@pytest.mark.parametrize("pen", ["fill", "outline", "key", "cards"])
def test_hints_look_the_same_whichever_way_the_words_run(printed, pen):
    """So no ring, tag or highlight can tell it."""
    rows = ["XXXXXXXX", "XXXXXXXX", "TAC?OGXX", "XXXXXXXX", "XXXXXXXX"]
    one = worksheet(printed, rows=[row.replace("?", "D") for row in rows])
    turned = [match for match in one.matches if match.word == "CAT"]
    other = type(one)(
        one.puzzle,
        "line",
        tuple(type(m)(m.word, ((2, 2), (3, 2), (4, 2))) if m in turned else m for m in one.matches),
    )
    a, b = (draw(each, paper(), style=pen, hint=["cat", "dog"]) for each in (one, other))
    assert a == b and pixels(a).min() < 200
