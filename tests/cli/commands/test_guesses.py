"""`solve` on puzzles that have no list."""

from tests.solver.search.planted.grids import FARM, STRANDS, rows_hiding

GRID = "\n".join(rows_hiding((*FARM, "QXZJV")))


def test_the_summary_says_first_that_the_words_are_guesses(glyph):
    printed = glyph("solve", "-", stdin=GRID).stdout
    assert printed.splitlines()[1] == "No word list was found, so the words below are guesses."
    assert printed.count(", column ") == len(FARM)
    assert glyph("solve", "-", "--all", stdin=GRID).stdout.count(", column ") > len(FARM)


def test_a_hint_is_given_for_a_word_of_no_dictionary(glyph):
    result = glyph("solve", "-", "--hint", "qxzjv", stdin=GRID)
    assert "QXZJV starts at row 10" in result.stdout and "not in" not in result.stdout


def test_strands_can_be_named(glyph):
    printed = glyph("solve", "-", "--game", "strands", stdin="\n".join(STRANDS)).stdout
    assert "7 words seem to be hidden" in printed and "BREAKFAST spans the board." in printed
