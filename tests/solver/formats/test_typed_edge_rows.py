"""Listed words that touch rows typed without spaces, and are just as long."""

import pytest
from glyph_photo.solver import InputError
from glyph_photo.solver.formats.typed.parse import parse_typed

SQUARE = ["CATXW", "DOGYK", "HORSE", "QRSZP", "MOUSE"]
BOARD = ["PERS", "LATG", "SINE", "TERS"]
WIDE = ["CATXW", "DOGYK", "QRSZP"]


def read(*lines):
    puzzle = parse_typed("\n".join(lines))
    return ["".join(row) for row in puzzle.grid], list(puzzle.words)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (SQUARE, ["HORSE"]),
        (SQUARE, ["HORSE", "MOUSE"]),
        (SQUARE, ["TIGER", "CAT", "DOG"]),
        (SQUARE, ["HORSE", "TIGER", "CAT", "DOG"]),
        (SQUARE[:4], ["HORSE", "CAT", "DOG"]),
        (BOARD, ["LATE", "PEAT"]),
        (BOARD, ["LATE", "PLASTER"]),
    ],
)
def test_words_as_long_as_the_rows_stay_in_the_list(rows, words):
    assert read(*rows, *words) == (rows, words)


@pytest.mark.parametrize("words", [["HORSE"], ["CAT", "DOG", "TIGER"]])
def test_such_words_above_the_grid(words):
    assert read(*words, *SQUARE) == (SQUARE, words)


def test_a_word_that_fills_a_row_stays_in_the_grid():
    rows = [*SQUARE, "TIGER"]
    assert read(*rows, "CAT", "TIGER", "DOG") == (rows, ["CAT", "TIGER", "DOG"])
    assert read(*rows, "", "CAT", "DOG") == (rows, ["CAT", "DOG"])
    assert read(*rows, "cat", "dog") == (rows, ["CAT", "DOG"])


def test_a_square_keeps_a_row_that_it_holds_twice():
    rows = ["STAR", "XQZK", "VWJY", "RATS"]
    assert read(*rows) == (rows, [])


@pytest.mark.parametrize(("word", "lang"), [("TIGER", "en"), ("PERRO", "es")])
def test_a_line_that_may_be_a_row_or_a_missing_word_is_refused(word, lang):
    with pytest.raises(InputError, match=rf"Line 4 \({word}\) may be a row"):
        parse_typed("\n".join([*WIDE, word, "CAT", "DOG"]), lang)
