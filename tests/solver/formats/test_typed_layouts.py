"""One puzzle, laid out in the many ways that people type, paste and export it."""

import json
import random
import string

import pytest
from glyph_photo.solver import InputError, solve
from glyph_photo.solver.formats.typed.parse import parse_typed

from tests.solver.formats.mammals import ROWS, WORDS

PACKED = "\n".join(ROWS)
SPACED = "\n".join(map(" ".join, ROWS))
CSV = "\n".join(map(",".join, ROWS))
LIST = "\n".join(WORDS)
COMMAS = ", ".join(WORDS)
GRIDS = pytest.mark.parametrize("grid", [PACKED, SPACED, CSV], ids=["packed", "spaced", "csv"])


def read(text):
    puzzle = parse_typed(text)
    return ["".join(cell or "." for cell in row) for row in puzzle.grid], puzzle.words


def each_row(form, between=" ", words=WORDS):
    sides = [*words, *[""] * len(ROWS)]
    return "\n".join(
        form.format(
            row=between.join(row), n=k + 1, a="ABCDEFGH"[k], down=8 - k, word=sides[k]
        ).rstrip("• ")
        for k, row in enumerate(ROWS)
    )


@pytest.mark.parametrize("between", ["", " ", "  "])
@pytest.mark.parametrize(
    "form",
    [
        "{row}     {word}",
        "{row}\t{word}",
        "{row} | {word}",
        "{row}    • {word}",
        "{n:2}  {row}    {word}",
        "{word:12}{row}",
        "{word}\t{row}",
    ],
)
def test_a_list_beside_the_grid(form, between):
    assert read(each_row(form, between)) == (ROWS, WORDS)


@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize("form", ["{row},,{word}", "{row},{word}", "{word},,{row}"])
def test_a_list_in_another_column_of_the_sheet(form, between):
    assert read(each_row(form.replace(",", between), between)) == (ROWS, WORDS)


@pytest.mark.parametrize("between", ["", " "])
def test_a_side_list_with_a_heading_numbers_and_more_lines_than_the_grid(between):
    words = (*WORDS, "SKUNK", "MID", "TOE")
    sides = ["Words to find", *(f"{n}. {word}" for n, word in enumerate(words, 1))]
    rows = [*map(between.join, ROWS), "", ""]
    text = "\n".join(f"{row:20}{side}" for row, side in zip(rows, sides, strict=True))
    assert read(text) == (ROWS, words)


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C,D,E,F,G,H\n" + each_row("{n},{row}", ","),
        "\t1\t2\t3\t4\t5\t6\t7\t8\n" + each_row("{a}\t{row}", "\t"),
        "A,B,C,D,E,F,G,H\n" + CSV,
        "  1 2 3 4 5 6 7 8\n" + each_row("{a} {row}"),
        "  a b c d e f g h\n" + each_row("{n} {row}"),
        "    A B C D E F G H\n  +----------------\n" + each_row("{n} | {row}"),
        each_row("{down} {row} {down}") + "\n  a b c d e f g h",
        "  12345678\n" + each_row("{n} {row}", ""),
        "   01 02 03 04 05 06 07 08\n" + each_row("{n:02} {row}", "  "),
        "0 1 2 3 4 5 6 7\n" + SPACED,
        each_row("{a}: {row}"),
        each_row("{a}) {row}", ""),
        each_row("{a} {row}"),
        each_row("Row {n}: {row}"),
        each_row("{n}. {row}", ""),
        "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n"
        + "|---" * 9
        + "|\n"
        + each_row("| **{a}** | {row} |", " | "),
        "| A | B | C | D | E | F | G | H |\n" + "|---" * 8 + "|\n" + each_row("| {row} |", " | "),
        "╔═══╗\n" + each_row("║ {row} ║") + "\n╚═══╝",
        each_row("| {row} |\n+---+---+", " | "),
        each_row("{row}\n--------"),
        each_row("> {row}"),
        each_row("{row}", "-"),
        f"{'#' * 15}\n{SPACED}\n{'#' * 15}",
        "```text\n" + SPACED + "\n```",
        json.dumps([list(row) for row in ROWS]),
        json.dumps([list(row) for row in ROWS], indent=2),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        f"grid = {[list(row) for row in ROWS]}",
        "grid = [\n" + each_row("    '{row}',", "") + "\n]",
        "grid = [" + each_row("['{row}'],", "', '") + "]",
        "[" + each_row(" ['{row}']", "' '").strip() + "]",
        each_row("{{'{row}'}},", "','"),
        "/".join(ROWS),
        "".join(ROWS),
        "".join(chr(ord(c) + 0xFEE0) if c.isalpha() else c for c in SPACED).replace(" ", "\u3000"),
    ],
)
def test_labels_frames_and_code_round_the_rows(text):
    assert read(f"{text}\n\n{LIST}") == (ROWS, WORDS)


@GRIDS
@pytest.mark.parametrize(
    "above",
    [
        f"{LIST}\n\n",
        f"{LIST}\n",
        f"Mammals\n\n{LIST}\n\n",
        f"Words: {COMMAS}\n",
        f"Mammals\nFind these words:\n{LIST}\n\nGrid:\n",
        f"Mammals\n{COMMAS}\n\n",
        "OTTER    RED FOX\nBADGER   ERMINE\nSEAL     BEAVER\n\n",
    ],
)
def test_the_list_first(above, grid):
    assert read(above + grid) == (ROWS, WORDS)


@GRIDS
def test_a_list_that_touches_the_grid(grid):
    assert read(f"{grid}\n{LIST}") == (ROWS, WORDS)


@pytest.mark.parametrize("bullet", ["- ", "* ", "• "])
def test_a_bulleted_list_is_neither_a_shape_nor_an_answer_key(bullet):
    rows, words = ["PROVEX", "MARKED", "KLEVEL"], ("PROVE", "MARKED", "LEVEL", "POLECAT")
    assert read("\n".join([*rows, "", *(bullet + word for word in words)])) == (rows, words)


def test_a_column_of_the_sheet_that_is_longer_than_the_grid():
    text = "A,G,E,,1. sad\nA,R,E,,2. are\nS,A,D,,3. age\n,,,,4. emu"
    assert read(text) == (["AGE", "ARE", "SAD"], ("SAD", "ARE", "AGE", "EMU"))


def test_a_list_above_that_the_grid_lacks_is_still_its_list():
    assert solve(f"lion, tiger, zebra\n\n{SPACED}").missing == ("LION", "TIGER", "ZEBRA")


def test_a_list_of_words_of_one_length_is_not_the_grid():
    words = ("ERMIN", "OTTER", "EAVER", "ADGER", "REDFO", "SEALK", "NUKSD", "LOVPU", "HAQWZ")
    assert read("\n".join(words) + "\n\n" + PACKED) == (ROWS, words)


@GRIDS
@pytest.mark.parametrize(
    ("above", "title"),
    [
        ("Mammals\n", "Mammals"),
        ("# Wild mammals\n\nName: ________\n\n", "Wild mammals"),
        ("Name: ______ Date: ______\nMAMMALS\n=======\n", "MAMMALS"),
        ("W O R D\nF I N D\n\n", "WORD FIND"),
        ("W O R D   S E A R C H\n", "WORD SEARCH"),
        ("S U C H S E L\n-------------\n", "SUCHSEL"),
        ("   T I E R E\n", "TIERE"),
        ("Otter\n\nFind all the words, which may go up, down or across.\n\n", "Otter"),
        ("Wild mammals,,,,,,,\n,,,,,,,\n", "Wild mammals"),
        ("sep=,\n", ""),
        ("M A M M A L S\n", "MAMMALS"),
        ("S U C H W O R T\n\n", "SUCHWORT"),
        ("SUCHWORT\n--------\n", "SUCHWORT"),
    ],
)
def test_titles(above, title, grid):
    text = f"{above}{grid}\n\n{LIST}"
    assert (*read(text), parse_typed(text).title) == (ROWS, WORDS, title)


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("title", ["VALENTINE WORD SEARCH", "HEARTS", "L O V E", "Be mine"])
def test_a_ruled_title_over_a_large_heart(title, between):
    chance = random.Random(1)

    def is_inside(x, y):
        return (x * x + y * y - 1) ** 3 <= x * x * y**3

    rows = [
        "".join(
            chance.choice(string.ascii_uppercase)
            if is_inside((c - 10) / 9, (11 - r) / 9.2)
            else "."
            for c in range(21)
        )
        for r in range(21)
    ]
    heart = "\n".join(between.join(row.replace(".", " ")).rstrip() for row in rows)
    rule = "─" * 41
    assert read(f"{title}\n{rule}\n{heart}\n{rule}\nlove, rose") == (rows, ("LOVE", "ROSE"))


@pytest.mark.parametrize("heading", ["Answer key\n", "SOLUTION:\n\n", ""])
@pytest.mark.parametrize("hole", [".", "-", " ", None])
def test_an_answer_grid_after_the_list(heading, hole):
    rows = [
        "OTTER..B",
        ".SEAL..A",
        "ERMINE.D",
        ".......G",
        "REDFOX.E",
        "BEAVER.R",
        "." * 8,
        "." * 8,
    ]
    key = "\n".join(" ".join(row).replace(".", hole) for row in rows) if hole else SPACED
    assert read(f"{SPACED}\n\n{LIST}\n\n{heading}{key}") == (ROWS, WORDS)


@GRIDS
def test_two_puzzles_in_a_file_name_both_lines(grid):
    with pytest.raises(InputError, match="Line 1 and line 12 each start a grid"):
        parse_typed(f"{grid}\n\n{COMMAS}\n\n{grid.translate(str.maketrans('EOR', 'UYC'))}")


@pytest.mark.parametrize(
    "line",
    [
        "perslatgsineters",
        "PERSLATGSINETERS",
        "pers latg sine ters",
        "PERS,LATG,SINE,TERS",
        "pers-latg-sine-ters",
        "pers|latg|sine|ters",
        "p e r s l a t g s i n e t e r s",
        "p,e,r,s,l,a,t,g,s,i,n,e,t,e,r,s",
        "P E R S / L A T G / S I N E / T E R S",
        "p,e,r,s; l,a,t,g; s,i,n,e; t,e,r,s",
        "P E R S   L A T G   S I N E   T E R S",
        "Board: pers latg sine ters",
        r"pers\nlatg\nsine\nters",
    ],
)
@pytest.mark.parametrize("words", [(), ("PLATE", "SLATE", "STAIN")])
def test_a_board_on_one_line(line, words):
    assert read(f"{line}\n\n" + "\n".join(words)) == (["PERS", "LATG", "SINE", "TERS"], words)


@pytest.mark.parametrize(
    "text", ["quaitdrnleeasmopt", "quait drnl eeas mopt", "QUAIT\nDRNL\nEEAS\nMOPT"]
)
def test_qu_is_one_tile_where_that_evens_the_board(text):
    assert parse_typed(text).grid[:2] == [["QU", "A", "I", "T"], ["D", "R", "N", "L"]]


def test_uneven_rows_on_one_line():
    with pytest.raises(InputError, match=r"line 1 differ in length: LAT has 3"):
        parse_typed("PERS/LAT/SINE/TERS")


DIGITS = ["12345", "27890", "34681", "99317"]


@pytest.mark.parametrize(
    "grid",
    [
        "\n".join(DIGITS),
        "\n".join(map(" ".join, DIGITS)),
        "\n".join(map(",".join, DIGITS)),
        "  1 2 3 4 5\n" + "\n".join(f"{n} {' '.join(row)}" for n, row in enumerate(DIGITS, 1)),
        "\n".join(f"{n}: {row}" for n, row in enumerate(DIGITS, 1)),
    ],
)
@pytest.mark.parametrize(
    "numbers",
    [
        "2345, 0987, 4681.",
        "2345\n0987\n4681",
        "2345 0987 4681",
        "1. 2345\n2. 0987\n3. 4681",
        "1 2345\n2 0987\n3 4681",
        "Find these numbers:\n- 2345\n- 0987\n- 4681",
    ],
)
def test_number_searches(grid, numbers):
    assert read(f"{grid}\n\n{numbers}") == (DIGITS, ("2345", "0987", "4681"))


def test_digits_among_letters():
    solution = solve("R 2 D 2\nR D X C\nA B 3 P\n\nR2D2, C3PO")
    assert (solution.found, solution.missing) == (("R2D2",), ("C3PO",))
    assert solve("RDX\nABC\n\nR2D2, abc").missing == ("R2D2",)


@pytest.mark.parametrize("text", ["C ? T X\nD O G Y", "C?TX\nDOGY", "C,?,T,X\nD,O,G,Y"])
def test_an_unknown_cell(text):
    solution = solve(f"{text}\n\ncat, dog")
    assert (solution.found, solution.puzzle.uncertain) == (("CAT", "DOG"), [(0, 1)])


# The list.


def marked(markers, words=WORDS):
    return "\n".join(marker + word for marker, word in zip(markers, words, strict=False))


def each_word(form, words=WORDS):
    return "\n".join(form.format(word, n=n) for n, word in enumerate(words, 1))


def lists(words):
    commas = ", ".join(words)
    return [
        *(
            marked([form.format(a) for a in "abcdefg"], words)
            for form in ("{}. ", "{}.\t", "({}) ")
        ),
        marked([f"{a}. " for a in ("i", "ii", "iii", "iv", "v", "vi", "vii")], words),
        *(each_word(marker + "{}", words) for marker in ("o\t", "o ", "→ ", "✅ ", "\uf0b7\t")),
        *(each_word(form, words) for form in ("{n}-{}", "{n} - {}", "{n}.- {}", "#{n} {}")),
        *(each_word(form, words) for form in ("{n}\t{}", "{} ☐", "____ {}", "{} ({n})", "{},{n}")),
        each_word("{}: a wild animal, mostly brown", words),
        each_word("{}: Tier", words),
        each_word("{n}. {} - an animal that lives in the wild.", words),
        each_word("**{}** — a wild animal", words),
        each_word("{} = ein Tier", words),
        each_word("{} (a wild, shy animal)", words),
        each_word("{}\tan animal of the north", words),
        "Word,Clue\n" + each_word('{},"a wild, shy animal"', words),
        each_word("An animal of the north: {}", words),
        each_word("{}: row {n}, column 2", words),
        "| Word | Meaning |\n|---|---|\n" + each_word("| {} | a wild animal |", words),
        f"{len(words)}\n" + each_word("{}/SM po:noun", words).lower().replace("/sm", "/SM"),
        json.dumps(words),
        json.dumps(words, indent=2),
        f"words = {list(words)}",
        f"Find words going S, SE, and E:\n{commas}",
        f"Find words going up, down, and across: {commas}",
        f"Words may go up, down, or backwards.\n\n{commas}\n\nGood luck!",
        f"Find the words {', '.join(words[:-1])} and {words[-1]}.",
        f"{commas}\n\nAnswer Key: OTTER E @ (1, 1), SEAL E @ (2, 2)",
        f"{commas}\n\nAnswers\nOTTER 1,1\nSEAL 2,2",
        f"{commas}\n\n© 2024 Puzzles for All\nwww.example.com",
        f"River: {', '.join(words[:2])}\nForest: {', '.join(words[2:])}",
        commas.replace("RED FOX", "RED\nFOX"),
        " ".join(words),
        ". ".join(words) + ".",
        " ".join(f"{a}) {word}" for a, word in zip("abcdefg", words, strict=False)),
        each_word("{}: an animal;", words).replace("\n", " "),
        each_word("{}. An animal of the woods.", words),
        each_word("{} an animal of the woods", words),
        each_word("An animal of the woods ({})", words),
        each_word("{} ({n},2) SE", words),
        each_word("Word {n}: {}", words),
        "Hint: words go backwards\nRiver animals\n" + "\n".join(words) + "\nGood luck!",
        "/".join(words),
        "PALABRAS\n" + "\n".join(words),
        "Mots à trouver\n" + "\n".join(words),
        "Mammals\n" + "\n".join(words),
    ]


@pytest.mark.parametrize("words", [WORDS, (*WORDS[:3], "WALRUS", *WORDS[3:])], ids=["", "missing"])
@pytest.mark.parametrize("kind", range(len(lists(WORDS))))
def test_the_grid_settles_the_list_and_a_missing_word_stays(kind, words):
    text = lists(words)[kind]
    assert solve(SPACED, words=text).words == words
    assert read(f"{PACKED}\n\n{text}") == (ROWS, words)


@pytest.mark.parametrize(
    "words",
    [
        ("WALRUS", "OTTER", "SEAL"),
        ("OTTER", "SOLUTION", "SEAL", "KEY", "WALRUS"),
        ("OTTER", "THE CAT IN THE HAT", "SEAL"),
        ("OTTER", "T-REX", "7 UP", "SEAL", "A. LINCOLN", "AC/DC", "SALT AND PEPPER"),
        ("X RAY", "OTTER"),
        ("KEY", "OTTER", "WHERE IS WALDO?", "SEAL", "MAMMA MIA!"),
        ("LION", "TIGER", "ZEBRA"),
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n", ", ", " - "])
def test_what_the_grid_lacks_is_not_explained_away(words, between):
    assert read(f"{SPACED}\n\n{between.join(words)}") == (ROWS, words)


def test_the_word_key_with_its_meaning_starts_no_answer_key():
    text = "otter: it swims\nkey: it opens a door\nseal: it swims too"
    assert solve(SPACED, words=text).words == ("OTTER", "KEY", "SEAL")


def test_a_missing_word_in_a_second_column_is_no_meaning():
    text = "OTTER    SEAL\nBADGER   WALRUS\nERMINE   BEAVER"
    assert "WALRUS" in solve(SPACED, words=text).missing


def test_a_word_listed_twice():
    assert parse_typed(f"{SPACED}\n\notter, seal, Otter").listed_twice == ("OTTER",)
    assert solve(SPACED, words=["red fox", "seal", "REDFOX"]).puzzle.listed_twice == ("RED FOX",)
    assert not parse_typed(f"{SPACED}\n\n{LIST}\n\nAnswers: OTTER (1, 1)").listed_twice


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        (f"{SPACED}\n\n{LIST}", "en"),
        ("PERS/LATG/SINE/TERS", "en"),
        ("NIÑO/CASA/PERO/MESA", "es"),
        ("КОТЫ/МИРА/ДОМЭ", "ru"),
        ("ΝΕΡΟ/ΗΛΙΑ/ΘΕΟΣ", "el"),
        ("İZMİR\nKIRIK\n\nizmir", "tr"),
        ("123\n456\n789\n\n123", "digits"),
    ],
)
def test_the_language_with_nothing_given(text, lang):
    assert parse_typed(text).lang == lang
    assert parse_typed(text, "german").lang == "de"
