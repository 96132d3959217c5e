"""Phrases whose spaces take up a cell of the grid."""

import pytest
from glyph_photo.solver import solve

FILLER = ["QQQQQQQQQ"] * 2


@pytest.mark.parametrize("gap", [".", "X"])
def test_a_phrase_skips_a_hole_or_a_filler_letter_at_its_space(gap):
    solution = solve([*FILLER, f"MAERC{gap}ECI"], words=["ice cream"])
    (match,) = solution.matches
    assert match.cells == tuple((2, column) for column in (8, 7, 6, 4, 3, 2, 1, 0))
    assert (match.direction, solution.status) == ("left", "solved")


def test_the_first_step_may_be_the_skip():
    rows = ["TQQQQ", "Q.QQQ", "QQRQQ", "QQQEQ", "QQQQX"]
    assert solve(rows, words=["t-rex"], mode="line").matches[0].direction == "down-right"


@pytest.mark.parametrize(
    ("row", "word"),
    [("ICE.CREAM", "icecream"), ("IC.ECREAM", "ice cream"), ("ICE..CREA", "ice crea")],
)
def test_nothing_else_is_skipped(row, word):
    assert solve([*FILLER, row], words=[word, "qqq"], mode="line").missing == (word.upper(),)


def test_a_typed_list_keeps_such_a_phrase_whole():
    solution = solve("ICE.CREAM\nQZQZQZQZQ\nPIEZQZQZQ\n\nice cream\npie\n")
    assert solution.found == ("ICE CREAM", "PIE")
