"""Typed boards whose rows share their lines with labels, comments, spaces or each other."""

import pytest
from glyph_photo.solver import InputError
from glyph_photo.solver.formats.typed.parse import parse_typed

BOARD = ["PERS", "LATG", "SINE", "TERS"]
WIDE = ["CATXW", "DOGYK", "QRSZP"]
TILES = [row.split() for row in ("A/E RE- -ED S/T", "E N I L", "D O P S", "-ING A T QU")]


def read(text):
    puzzle = parse_typed(text)
    return ["".join(cell or " " for cell in row) for row in puzzle.grid], puzzle.words


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("rows", [BOARD, WIDE])
@pytest.mark.parametrize(
    "label", ["Board: ", "grid:", "Letters = ", "Board ", "Tablero: ", "Puzzle 12 - ", "**Grid:** "]
)
def test_a_label_before_the_first_row(label, rows, between):
    assert read(label + "\n".join(map(between.join, rows))) == (rows, ())


@pytest.mark.parametrize(
    "text",
    [
        "Board: PERS\n       LATG\n       SINE\n       TERS\nWords: PLASTER, SINE",
        "Board,P,E,R,S\n,L,A,T,G\n,S,I,N,E\n,T,E,R,S\n\nplaster, sine",
        "Zeile 1: PERS\nZeile 2: LATG\nZeile 3: SINE\nZeile 4: TERS\n\nplaster, sine",
        "Top row: PERS\nNext row: LATG\nThird row: SINE\nLast row: TERS\n\nplaster, sine",
        "- P E R S\n- L A T G\n- S I N E\n- T E R S\n\nplaster, sine",
        "PERS\nLATG\nSINE\nTERS\nPLASTER, SINE",
        "p e r s l a t g s i n e t e r s\n\nplaster, sine",
        "P-E-R-S-L-A-T-G-S-I-N-E-T-E-R-S\n\nplaster\nsine",
        "Words: PLASTER, SINE\nMy board is: PERSLATGSINETERS",
    ],
)
def test_layouts_of_one_board_and_its_list(text):
    assert read(text) == (BOARD, ("PLASTER", "SINE"))


@pytest.mark.parametrize(
    "line", ["perslatgsineters", "pers latg sine ters", " ".join("".join(BOARD))]
)
@pytest.mark.parametrize("words", ["plaster sine", "sine late rats peat"])
def test_a_board_on_one_line_does_not_join_its_list(line, words):
    assert read(f"{line}\n\n{words}")[0] == BOARD


@pytest.mark.parametrize("title", ["Theme: FOOD", "Season: FALL", "SUNDAY GAME", "Week 3 - Farm"])
def test_a_title_that_ends_like_a_row(title):
    assert read("\n".join([title, *BOARD])) == (BOARD, ())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1. PERS\nLATG\nSINE\nTERS", 1),
        ("PERS // top\nLATG\nSINE\nTERS", 1),
        ("PERS\nLATG  # second\nSINE\nTERS", 2),
        ("PERS\nLATG\nSINE\nTERS.", 4),
        ("PERS\nLATG\nSINE\nTERS (last)", 4),
        ("PERS\nLATG <- start here\nSINE\nTERS", 2),
        ("STAR\nENIL\nDOP-ING\nRATS", 3),
        ("A / E RE- -ED S / T\nE N I L\nD O P S\nR A T S", 1),
    ],
)
def test_a_row_with_other_text_is_refused_by_its_line(text, line):
    with pytest.raises(InputError, match=rf"Line {line}\b"):
        parse_typed(text)


@pytest.mark.parametrize(
    "rows",
    [
        ["THE CAT SAT", "UPON AN OLD", "GREEN CHAIR"],
        ["COMFORTABLE", "THE CAT SAT", "UPON AN OLD"],
        ["I AM A CAT", "ON THE MAT", "IN THE SUN"],
        ["XQZ KLMN", "PTARWVBC", "HJDFGASY", "MNB VCXZ"],
    ],
)
@pytest.mark.parametrize("case", [str.upper, str.lower, str.capitalize])
def test_spaces_in_rows_of_one_length_are_holes(rows, case):
    column = "".join(row[0] for row in rows)
    assert read("\n".join(["My puzzle", "", *map(case, rows), "", column])) == (rows, (column,))


def test_phrases_of_one_length_are_still_a_list():
    assert read("REDFOX\nSEACOW\nXQZKLM\n\nRED FOX\nSEA COW\nBEAVERS")[0][0] == "REDFOX"


@pytest.mark.parametrize(
    ("between_cells", "between_rows"),
    [(" ", "\n"), (",", "\n"), ("\t", "\n"), (" ", " / "), (" ", "; "), (" ", " ")],
)
def test_special_tiles_in_each_layout(between_cells, between_rows):
    assert parse_typed(between_rows.join(map(between_cells.join, TILES))).grid == TILES


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize(
    "words",
    ["Words: Lion, Seal, T-Rex", "LION   SEAL\nT-REX", "lion\nseal\nt-rex", "\nLion\nSeal\nT-Rex"],
)
def test_a_list_right_below_the_grid_is_neither_rows_nor_an_answer_key(words, between):
    rows = ["LIONQ", "SEALZ", "TREXK", "XQZKV"]
    text = "\n".join([*map(between.join, rows), words])
    assert read(text) == (rows, ("LION", "SEAL", "T-REX"))


@pytest.mark.parametrize("title", ["Puzzle 3: TIERE", "Rätsel 12 - TIERE", "Thema: TIERE"])
def test_a_title_in_another_language_that_ends_like_a_row(title):
    puzzle = parse_typed("\n".join([title, *WIDE]))
    assert (puzzle.title, puzzle.shape) == (title, (3, 5))


def test_a_numbered_title_does_not_complete_a_square():
    assert parse_typed("\n".join(["Puzzle 3: TIERE", *WIDE, "XXKLM"])).shape == (4, 5)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("C,A,T\nD,O,G\nQ,#REF!,Z\n\ncat", 3),
        ("C;#NAME?;T\nD;O;G\nQ;R;Z", 1),
        ("C,A,T,X\nD,O,G,Y\n#REF!,#REF!,#REF!,Z", 3),
        ("C,A,T,X\nD,O,G,Y\nQ,RR:,S,Z", 3),
        ("C A T\nD O G\nQ RSTU Z", 3),
        ("1,5,3\n7,2,9\n4,#REF!,8", 3),
    ],
)
def test_a_first_or_last_row_with_a_corrupt_cell_is_refused(text, line):
    with pytest.raises(InputError, match=rf"Line {line} has .* not a letter"):
        parse_typed(text)


def test_as_many_words_as_columns_are_still_a_list():
    assert read("C,A,T\nD,O,G\nQ,R,Z\ncat,dog,t-rex")[1] == ("CAT", "DOG", "T-REX")
