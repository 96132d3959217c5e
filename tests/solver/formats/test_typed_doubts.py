"""Typed lists in which a word, a marker and a remark look much alike."""

import json

import pytest
from glyph_photo.solver import InputError, solve

from tests.solver.formats.mammals import ROWS, WORDS

GRID = "\n".join(map(" ".join, ROWS))
LIST = "\n".join(WORDS)


def each(form, words=WORDS):
    return "\n".join(form.format(word, n=n) for n, word in enumerate(words, 1))


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (f"{GRID}\n\nOTTER\nSEAL\nPolar bear\nBEAVER", ("POLAR BEAR",)),
        (f"{GRID}\n\n{LIST}\nPolar Bear", ("POLAR BEAR",)),
        (f"{GRID}\n\n{LIST}\n\nKEY", ("KEY",)),
        (f"{GRID}\n\nOTTER  LION\nSEAL  PUMA\nBEAVER  LYNX", ("LION", "PUMA", "LYNX")),
        (f"{GRID}\n\nOTTER SEAL BADGER\nWALRUS LION BEAVER", ("WALRUS", "LION")),
        (f"WALRUS\nLION\n\n{LIST}\n\n{GRID}", ("WALRUS", "LION")),
        (f"{LIST}\n\nWALRUS\n\n{GRID}", ("WALRUS",)),
        (f"OTTER, SEAL\n\nWALRUS, LION\n\n{GRID}", ("WALRUS", "LION")),
        (f"WALRUS\nOTTER\n\n{GRID}", ("WALRUS",)),
        (f"Mammals\n\nOTTER\n\nLION\n\nSEAL\n\n{GRID}", ("LION",)),
    ],
)
def test_a_word_that_the_grid_lacks_is_missing(text, missing):
    assert solve(text).missing == missing


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (f"Walrus\n{LIST}", 'line 10 "Walrus"'),
        ("\n\n".join(["Walrus", *WORDS]), 'line 10 "Walrus"'),
        (f"WORD GAMES\n{LIST}", 'line 10 "WORD GAMES"'),
        (f"{LIST}\n\nGREAT WHITE POLAR BEAR", 'line 17 "GREAT WHITE POLAR BEAR"'),
        (f"{LIST.title()}\nHappy Birthday!", 'line 16 "Happy Birthday!"'),
        (each("{}: a wild animal.", (*WORDS, "TIME")), 'line 16 "TIME: a wild animal."'),
    ],
)
def test_a_line_that_may_be_a_word_is_named(words, line):
    solution = solve(f"{GRID}\n\n{words}")
    assert (solution.words, solution.status) == (WORDS, "check")
    assert [(c.about, line in c) for c in solution.concerns] == [("list", True)]
    assert solve(solution.puzzle, words=WORDS).status == "solved"


def test_a_word_file_counts_its_own_lines():
    assert 'line 1 "Walrus"' in solve(GRID, words=f"Walrus\n{LIST}").concerns[0]


@pytest.mark.parametrize(
    "words",
    [
        f"PALABRAS\n{LIST}",
        f"Words to find\n{LIST}",
        f"Mammals\n\n{LIST}\n\nGood luck!",
        "Mammals\n" + each("- {}"),
        f"Die Wörter stehen waagerecht und senkrecht\n{LIST}",
        f"5 letters\n{LIST}",
        "No,Word,Direction\n" + each("{n},{},across"),
        "Animal,Habitat\n" + each("{},river"),
        "Word,Row,Column,Direction\n" + each("{},{n},1,E"),
        each("{}/animal{n}"),
        each("~~{}~~"),
        each("<li>{}</li>"),
        each("der {}, -e"),
        each("{} (n.) a wild animal"),
        each("{n}. Which animal swims? {}"),
        f"{LIST}\n\nWord locations (row, column, direction)\n" + each("{}({n},1,E)"),
    ],
)
def test_what_is_plainly_no_word_goes_without_a_remark(words):
    solution = solve(f"{GRID}\n\n{words}")
    assert (solution.words, solution.status) == (WORDS, "solved")


@pytest.mark.parametrize(
    "form",
    [
        "{n}{}",
        "1.{n} {}",
        "1.{n}. {}",
        "{n}a) {}",
        "No. {n} {}",
        "Q{n}. {}",
        "{n}\ufe0f\u20e3 {}",
        "the {}",
        "l'{}",
    ],
)
def test_markers_and_articles(form):
    words = (*WORDS, "WALRUS")
    assert solve(f"{GRID}\n\n{each(form, words)}").words == words


def test_a_word_may_begin_as_a_marker_or_an_article_does():
    words = ("3D PRINTER", "3D GLASSES", "THE OTTER")
    assert solve(GRID, words="\n".join(words)).words == words


@pytest.mark.parametrize("words", ["cat\ndog\npig\ncow", "CAT\nDOG\nPIG\nGOD\nCOW", "pig,dog,cat"])
def test_a_small_grid_of_words_does_not_lose_to_its_list(words):
    assert solve(f"CAT\nDOG\nPIG\n\n{words}").puzzle.grid == [[*"CAT"], [*"DOG"], [*"PIG"]]


def test_a_board_and_its_words_as_two_arguments():
    text = f"board = {json.dumps([list(row) for row in ROWS])}, words = {json.dumps(WORDS)}"
    assert solve(text).found == WORDS


@pytest.mark.parametrize(
    ("rows", "lang"), [("שלומ/אבגד/מימה", "he"), ("اسدب/قطةت/فيلث", "ar"), ("山川/日月", "und")]
)
def test_a_script_that_can_only_be_typed_is_not_english(rows, lang):
    assert solve(rows).puzzle.lang == lang


@pytest.mark.parametrize("between", [".", " · ", "/", " & "])
def test_a_sign_between_all_the_letters_is_no_hole(between):
    assert solve("\n".join(map(between.join, ROWS))).puzzle.shape == (8, 8)


def test_signs_between_the_letters_of_some_rows_are_holes():
    assert solve("COMBS\nA.B.C\nD.E.F\nG.H.I").puzzle.shape == (4, 5)


@pytest.mark.parametrize(
    "grid",
    [
        "\n".join("".join(ROWS)),
        "\n".join(["CREATURE", *ROWS]),
        "\n".join(f"{' '.join(row)}  {n}" for n, row in enumerate(ROWS, 1)),
    ],
    ids=["one column", "a title as wide", "numbers on the right"],
)
def test_what_would_make_a_wrong_grid(grid):
    solution = solve(f"{grid}\n\n{LIST}")
    assert (solution.puzzle.grid, solution.words) == (list(map(list, ROWS)), WORDS)


def test_a_word_as_wide_as_the_grid_is_a_row_only_if_the_list_names_it():
    assert solve("\n".join([*ROWS, "AARDVARK", "OTTER", "SEAL"])).missing == ("AARDVARK",)
    assert solve("\n".join(["CREATURE", *ROWS, "", "creature"])).found == ("CREATURE",)


def test_the_word_solution_between_two_like_phrases_starts_no_answer_key():
    assert solve(GRID, words="RED FOX\nSOLUTION\nRED PANDA").missing == ("SOLUTION", "RED PANDA")


@pytest.mark.parametrize("title", ["TIERE", "FRUTAS", "WEIHNACHTEN", "ВЕСНА"])
def test_a_title_in_another_language_right_above_the_rows(title):
    puzzle = solve("\n".join([title, *ROWS])).puzzle
    assert (puzzle.title, puzzle.shape) == (title, (8, 8))


def test_a_first_row_that_lacks_two_letters_is_no_title():
    with pytest.raises(InputError, match="Line 1 has 6 letters"):
        solve("\n".join(["XQZKVB", *ROWS]))


@pytest.mark.parametrize(
    ("above", "words"),
    [("otter", ("OTTER",)), ("RED FOX", ("RED FOX",)), ("Otter Seal", ("OTTER", "SEAL"))],
)
@pytest.mark.parametrize("below", ["", "\n\nGood luck!"])
def test_a_lone_line_that_the_grid_holds_is_its_list(above, words, below):
    solution = solve(f"{above}\n\n{GRID}{below}")
    assert (solution.found, solution.puzzle.title) == (words, "")
    assert [f'line 1 "{above}"' in concern for concern in solution.concerns] == [True]
    under_title = solve(f"Mammals\n\n{above}\n\n{GRID}{below}")
    assert (under_title.found, under_title.status) == (words, "solved")


@pytest.mark.parametrize("title", ["# Otter", "Title: Otter", "Otter\n=====", "Otter facts"])
def test_a_plain_title_may_have_a_word_of_the_grid(title):
    puzzle = solve(f"{title}\n\n{GRID}").puzzle
    assert puzzle.title.startswith("Otter") and not puzzle.words


def test_a_title_that_the_grid_holds_and_the_list_lacks_is_named():
    assert 'line 1 "OTTER"' in solve(f"OTTER\n\n{GRID}\n\nSEAL\nBADGER").concerns[0]
    assert solve(f"OTTER\n\n{GRID}\n\n{LIST}").status == "solved"


def test_one_word_after_a_heading_is_a_list_though_the_grid_lacks_it():
    assert solve(f"Words: lion\n\n{GRID}").missing == ("LION",)


@pytest.mark.parametrize("form", ["{}", "{n}. {}", "- {}", "☐ {}"])
@pytest.mark.parametrize("first", ["FIND", "NUMBERS"])
def test_a_missing_first_word_that_could_head_a_list(first, form):
    assert solve(f"{GRID}\n\n{each(form, (first, *WORDS))}").missing == (first,)


@pytest.mark.parametrize("words", [f"FIND:\n{LIST}", f"FIND\n\n{LIST}", "FIND\n" + each("- {}")])
def test_find_as_a_heading(words):
    assert solve(f"{GRID}\n\n{words}").words == WORDS
