import codecs

import pytest
from glyph_photo.solver import InputError
from glyph_photo.solver.formats.typed.parse import parse_typed
from hypothesis import given, settings
from hypothesis import strategies as st

PETS = ["C A T X", "D O G Y", "Q R S Z"]


def rows_of(puzzle):
    return [" ".join(text or "." for text in row) for row in puzzle.grid]


@pytest.mark.parametrize(
    "text",
    [
        "CATX\nDOGY\nQRSZ",
        "catx\ndogy\nqrsz\n",
        "Catx\nDogy\nQrsz",
        "Catx\ndogy\nqrsz",
        "CATX\ndogy\nQrSz",
        "catx\nDOGY\nQRSZ",
        "C A T X\nD O G Y\nQ R S Z",
        "C  A  T  X \n D O G Y\nQ R S Z",
        "C A T X\nDOGY\nQ R S Z",
        "CATX\n DOGY\nQRSZ  ",
        "CATX\nDO GY\nQRSZ",
        "\tCATX\n\tDOGY\n\tQRSZ",
        "C\tA\tT\tX\nD\tO\tG\tY\nQ\tR\tS\tZ",
        "C, A, T, X\nD, O, G, Y\nQ, R, S, Z",
        "C;A;T;X;\nD;O;G;Y;\nQ;R;S;Z",
        '"C","A","T","X"\n"D","O","G","Y"\n"Q","R","S","Z"',
        ",,,,\n,C,A,T,X\n,D,O,G,Y\n,Q,R,S,Z\n,,,,",
        "sep=;\nC;A;T;X\nD;O;G;Y\nQ;R;S;Z",
        "Pets,,,\nC,A,T,X\nD,O,G,Y\nQ,R,S,Z",
        "CATX,,\nDOGY,,\nQRSZ,,",
        "['C', 'A', 'T', 'X'],\n['D', 'O', 'G', 'Y'],\n['Q', 'R', 'S', 'Z']",
        "| C | A | T | X |\n|---|---|---|---|\n| D | O | G | Y |\n| Q | R | S | Z |",
        "+-------+\n|C A T X|\n|D O G Y|\n|Q R S Z|\n+-------+",
        "   1 2 3 4\n1  C A T X\n2  D O G Y\n3  Q R S Z",
        "C\u00a0A\u00a0T\u00a0X\nD O G Y\u200b\nQ R S Z",
        "\n\nCATX\n\nDOGY\n\nQRSZ\n\n",
        "C A T X\nD O G Y\n\nQ R S Z",
        "C A T X\n\nD O G Y\nQ R S Z",
        "CATX\r\nDOGY\r\nQRSZ\r\n",
        "CATX\rDOGY\rQRSZ",
        "CATX / DOGY / QRSZ\n",
    ],
)
def test_layouts_of_one_grid(text):
    puzzle = parse_typed(text)
    assert (rows_of(puzzle), puzzle.words) == (PETS, ())


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n\n"])
@pytest.mark.parametrize(
    "rows",
    [
        "\n".join(PETS),
        "\n\n".join(PETS),
        "CATX\nDOGY\nQRSZ",
        "CATX\n\nDOGY\n\nQRSZ",
        "catx\ndogy\nqrsz",
    ],
)
@pytest.mark.parametrize(
    "title",
    [
        "Pets",
        "My pets",
        "Pets:",
        "# Pets",
        "ANIMALS",
        "PET WORD SEARCH",
        "Puzzle 12",
        "Pets\n====",
        "Animals\nEasy",
        "Find the words, then rest\nBy A. Teacher, 2024",
    ],
)
def test_a_title_above_and_a_list_below(title, rows, gap):
    puzzle = parse_typed(f"{title}{gap}{rows}\n\ncat, dog\n")
    assert (rows_of(puzzle), puzzle.words) == (PETS, ("CAT", "DOG"))


@pytest.mark.parametrize("title", ["PETS", "WORD\nFIND", "P E T S", "I SPY"])
def test_a_title_that_could_be_a_row(title):
    assert rows_of(parse_typed(title + "\n\n" + "\n".join(PETS))) == PETS


@pytest.mark.parametrize(
    "rows", ["\n".join(PETS), "\n\n".join(PETS), "CATX\nDOGY\nQRSZ", "CATX\n\nDOGY\n\nQRSZ"]
)
@pytest.mark.parametrize(
    "words",
    [
        "CAT\nDOG",
        "cat\n\ndog",
        "CAT\n\nDOG",
        "\nCAT\n\nDOG",
        "Words:\ncat\ndog",
        "1. Cat\n2. Dog",
        "CAT    DOG",
    ],
)
def test_lists_below(rows, words):
    puzzle = parse_typed(f"{rows}\n\n{words}")
    assert (rows_of(puzzle), puzzle.words) == (PETS, ("CAT", "DOG"))


@pytest.mark.parametrize("words", ["cat, dog", "cat\ndog", "Words: cat, dog", "Words:\nCAT\nDOG"])
def test_a_list_with_no_blank_line_before_it(words):
    puzzle = parse_typed(f"CATX\nDOGY\nQRSZ\n{words}")
    assert (rows_of(puzzle), puzzle.words) == (PETS, ("CAT", "DOG"))


def test_listed_words_as_wide_as_the_grid_are_not_rows():
    puzzle = parse_typed("CAT\nDOG\nQRS\n\nCAT\nDOG")
    assert (puzzle.shape, puzzle.words) == ((3, 3), ("CAT", "DOG"))


@pytest.mark.parametrize("title", ["", "Farm\n", "Farm\n\n", "On the farm\n"])
@pytest.mark.parametrize(
    "text",
    [
        ". . D . .\n. C O W .\nC A G E S",
        ". . D\n. C O W\nC A G E S",
        "..D..\n.COW.\nCAGES",
        "..d\n.cow\ncages",
        "    D\n  C O W\nC A G E S",
        "      D\n\n    C O W\n\n  C A G E S",
        "  D\n COW\nCAGES",
        ",,D,,\n,C,O,W,\nC,A,G,E,S",
        "\t\tD\n\tC\tO\tW\nC\tA\tG\tE\tS",
    ],
)
def test_shapes(title, text):
    puzzle = parse_typed(f"{title}{text}\n\ncow")
    assert (rows_of(puzzle), puzzle.words) == ([". . D . .", ". C O W .", "C A G E S"], ("COW",))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A B C\nD   E\nF G H", ["A B C", "D . E", "F G H"]),
        ("ABC\nD E\nFGH", ["A B C", "D . E", "F G H"]),
        (" AB CD\nEFGHIJK\n  LMN", [". A B . C D .", "E F G H I J K", ". . L M N . ."]),
        ("ABC\n DEF\n  GHI", ["A B C . .", ". D E F .", ". . G H I"]),
        ("ABCDE\n  F\n  G", ["A B C D E", ". . F . .", ". . G . ."]),
        ("A,B,C\nD,E,\nF,G,H", ["A B C", "D E .", "F G H"]),
        ("---\nA-B\nCDE", ["A . B", "C D E"]),
        ("QU A I\nD R TH", ["QU A I", "D R TH"]),
        ("QuAI\nDRN\nETA", ["QU A I", "D R N", "E T A"]),
        ("ABCDE FGHIJ\nKLMNO PQRST", ["A B C D E F G H I J", "K L M N O P Q R S T"]),
        ("C A T", ["C A T"]),
        ("C\nA\nT", ["C", "A", "T"]),
        ("nin\u0303o\nmaße", ["N I Ñ O", "M A SS E"]),
        ("кот\nдом", ["К О Т", "Д О М"]),
        ("कि ता ब\nन म क", ["कि ता ब", "न म क"]),
    ],
)
def test_holes_tiles_and_other_alphabets(text, rows):
    assert rows_of(parse_typed(text)) == rows


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("CATX\nDOG\nQRSZ", 2),
        ("CAT\nDOGY\nQRSZ", 1),
        ("CATX\nDOGY\nQRS\n\ncat", 3),
        ("CATX\nDOGYY\nQRSZ", 2),
        ("Pets\n\nC A T X\nD O G\nQ R S Z", 4),
        ("C A T X\nD O GY\nQ R S Z", 2),
        ("C A T X\nD OGY\nQ R S Z", 2),
        ("C,A,T,X\nD,O,G\nQ,R,S,Z", 2),
        ("C,A,T,X\nD,O,GYPS,Y\nQ,R,S,Z", 2),
        ("CATX\n\nDOG\n\nQRSZ\n\nABCD", 3),
        ("CATX\n\nDOGY\n\nQRS", 5),
        ("CA.X\nDOG\nQRSZ", 2),
        ("CATX\nD0GY\nQRSZ", 2),
        ("CATX\nDOGY\nQR5Z", 3),
        ("C4TX\nDOGY\nQRSZ", 1),
        ("CAT%\nDOGY\nQRSZ", 1),
        ("   D\n  C O W\nC A G E S", 1),
    ],
)
def test_an_ambiguous_row_is_an_error_that_names_its_line(text, line):
    with pytest.raises(InputError, match=rf"[Ll]ine {line}\b"):
        parse_typed(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "hello",
        "not a picture\n",
        "Dear Sam,\nthe puzzle is in\nthe post today.",
        "...\n...",
        "<html>\n<body>",
    ],
)
def test_text_that_is_no_grid(text):
    with pytest.raises(InputError):
        parse_typed(text)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_encodings(encode):
    puzzle = parse_typed(encode("NIÑO\r\nÖLXY\r\n\r\nniño, l’eau"))
    assert (rows_of(puzzle), puzzle.words) == (["N I Ñ O", "Ö L X Y"], ("NIÑO", "L’EAU"))


@st.composite
def written_grids(draw):
    width = draw(st.integers(3, 9))
    row = st.text("BDFKQÑЖ", min_size=width, max_size=width)
    grid = draw(st.lists(row, min_size=3, max_size=8))
    between = draw(st.sampled_from(["", " ", "  ", "\t", ",", ", ", ";"]))
    case = draw(st.sampled_from([str.upper, str.lower]))
    indent = draw(st.sampled_from(["", "  "]))
    spacing = draw(st.sampled_from(["\n", "\n\n"]))
    title = draw(st.sampled_from(["", "Pets\n\n", "My word search\n", "\n\nWeek 3, hard\n\n"]))
    text = (
        title
        + spacing.join(indent + between.join(case(row)) for row in grid)
        + "\n\nox, polar bear"
    )
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))), grid


@settings(derandomize=True, max_examples=150, deadline=None)
@given(written_grids())
def test_any_mix_of_habits_gives_the_clean_result(written):
    text, grid = written
    puzzle = parse_typed(text)
    assert (puzzle.grid, puzzle.words) == ([list(row) for row in grid], ("OX", "POLAR BEAR"))


@pytest.mark.parametrize("between", [",", " ", "\t"])
@pytest.mark.parametrize("at", [2, 3])
def test_a_stray_blank_line_beside_a_row_that_spells_a_word(between, at):
    rows = ["C A T X", "B E E F", "D O G S", "Q R S Z"]
    lines = [row.replace(" ", between) for row in rows]
    lines.insert(at, "")
    puzzle = parse_typed("\n".join(lines))
    assert (rows_of(puzzle), puzzle.words) == (rows, ())


def test_a_title_and_a_list_spaced_like_the_grid_are_not_rows():
    puzzle = parse_typed("\n".join(["P E T S", "", *PETS, "", "D O G S"]))
    assert (rows_of(puzzle), puzzle.words) == (PETS, ("D O G S",))
