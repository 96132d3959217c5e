"""`solve` on a word search that has no list."""

from tests.solver.search.planted.grids import FARM, rows_hiding

GRID = "\n".join(rows_hiding((*FARM, "QXZJV")))


def test_the_summary_says_first_that_the_words_are_guesses(glyph):
    printed = glyph("solve", "-", stdin=GRID).stdout
    assert printed.splitlines()[1] == "No word list was found, so the words below are guesses."
    assert printed.count(", column ") == len(FARM)
    assert glyph("solve", "-", "--all", stdin=GRID).stdout.count(", column ") > len(FARM)


def test_a_hint_is_given_for_a_word_of_no_dictionary(glyph):
    result = glyph("solve", "-", "--hint", "qxzjv", stdin=GRID)
    assert "QXZJV starts at row 10" in result.stdout and "not in" not in result.stdout
