"""Boards whose answers use every cell once."""

import pytest
from glyph_photo.solver import solve
from glyph_photo.solver.drawing.plan import plan_drawing

from tests.solver.search.planted.grids import STRANDS, STRANDS_WORDS, codes, pictured, rows_hiding


def cells_of(matches):
    return sorted(cell for match in matches for cell in match.cells)


EVERY_CELL = [(row, column) for row in range(8) for column in range(6)]


def test_a_pictured_board_is_covered_by_its_answers():
    solution = solve(pictured(STRANDS))
    assert set(solution.likely_words) == {*STRANDS_WORDS, "BREAKFAST"}
    assert cells_of(solution.likely) == EVERY_CELL and solution.status == "solved"
    assert solution.likely_words == solve(STRANDS, game="strands").likely_words
    starred = [tag.text for tag in plan_drawing(solution).tags if "★" in tag.text]
    assert starred == ["★ BREAKFAST"]


def test_a_board_stays_strands_with_given_words():
    assert solve(pictured(STRANDS), words=["waffle"]).rules.name == "strands"
    solution = solve(pictured(STRANDS), words=[*STRANDS_WORDS, "breakfast"])
    assert solution.rules.name == "strands" and cells_of(solution.matches) == EVERY_CELL


def test_with_no_good_cover_only_confident_words_are_shown():
    solution = solve([*STRANDS[:5], "QXZJVK", "KQXZJV", "VKQXZJ"], game="strands")
    assert codes(solution) == ["no-cover"] and "BREAKFAST" in solution.likely_words
    assert len(cells_of(solution.likely)) <= 30


def test_a_filword_has_no_diagonals():
    solution = solve(["СОБА", "ОКАК", "РОМО", "АВЕР"], game="filword")
    assert set(solution.likely_words) == {"СОБАКА", "КОРОВА", "МОРЕ"}


@pytest.mark.parametrize("rows", [["ESE" * 4, "SAT" * 4] * 6, rows_hiding((), side=40), ["A"]])
def test_any_board_gets_an_answer(rows):
    assert codes(solve(rows, game="strands")) == ["no-cover"]


def test_a_poor_cover_that_needs_a_very_rare_word_is_not_trusted():
    # Its best cover has KUGEL, and ELKS and SAKE in place of KALE and LEEKS.
    rows = ["BREAKF", "FAWTSA", "FLEKUG", "NILBLE", "TZLATK", "KSGIFE", "ALEOAT", "SKEELS"]
    solution = solve(rows, game="strands")
    assert codes(solution) == ["no-cover"]
    assert set(solution.likely_words) == {"BREAKFAST", "WAFFLE"}
