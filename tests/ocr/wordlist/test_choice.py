"""Choosing a list from text that needs no reading, so that only the layout is under test."""

from dataclasses import replace
from itertools import chain

import pytest
from glyph_photo.ocr.text.page_text import PlacedWord, text_from_words
from glyph_photo.ocr.wordlist.lone_list import lone_list
from glyph_photo.ocr.wordlist.reconciliation import with_lists_from_text
from glyph_photo.solver import Puzzle, solve
from glyph_photo.solver.model.frames import Frame
from glyph_photo.solver.model.puzzle import with_cells

from tools.generator import word_search

WORDS = ("OTTER", "WALRUS", "POLAR BEAR", "SEAL", "NARWHAL", "PENGUIN")
ROWS = word_search(1, 12, words=WORDS).grid


def placed(rows, corner=0j):
    """A puzzle whose cells are 20 units apart."""

    def frame(row, column):
        return Frame((corner.real + 20 * column, corner.imag + 20 * row), (20, 0), (0, 20))

    puzzle = Puzzle.from_rows(rows)
    cells = [
        [cell and replace(cell, frame=frame(r, c)) for c, cell in enumerate(row)]
        for r, row in enumerate(puzzle.cells)
    ]
    return with_cells(puzzle, cells)


def column(lines, corner=300j, height=10):
    """Lines set one under another, in letters 0.8 of their height wide."""
    words, width = [], 0.8 * height
    for row, line in enumerate(lines):
        start = corner + 2j * height * row
        for word in line.split():
            words.append(PlacedWord(word, start, start + width * len(word), height))
            start += width * (len(word) + 0.6)
    return words


def listed(*columns, rows=ROWS):
    (puzzle,) = with_lists_from_text([placed(rows)], text_from_words(chain(*columns)))
    return puzzle


@pytest.mark.parametrize("place", range(1, len(WORDS) + 1))
def test_an_absent_word_is_listed_wherever_it_stands_in_its_column(place):
    lines = (*WORDS[:place], "GIRAFFE", *WORDS[place:])
    puzzle = listed(column(lines))
    assert puzzle.words == lines
    assert solve(puzzle).missing == ("GIRAFFE",)
    assert not puzzle.uncertain_words and not puzzle.concerns


def test_an_absent_word_that_is_a_column_by_itself():
    columns = [
        column(words, 120 * i + 300j) for i, words in enumerate([WORDS[:3], WORDS[3:], ["GNU"]])
    ]
    assert listed(*columns).words == (*WORDS, "GNU")


@pytest.mark.parametrize(
    "heading",
    ["PALABRAS", "MOTS", "ΛΕΞΕΙΣ", "TRY TO FIND", "Eläimet", "ÁLLATOK:", "CAN YOU SEE THEM"],
)
def test_a_heading_is_no_entry(heading):
    assert listed(column([heading, *WORDS])).words == WORDS


def test_a_list_that_is_mostly_absent_is_kept_whole():
    rows = [("WALRUS", "PENGUIN", "CHERRY"), ("LEMON", "MANGO")]
    words = [
        column([word], 120 * c + (300 + 40 * r) * 1j)
        for r, row in enumerate(rows)
        for c, word in enumerate(row)
    ]
    assert listed(*words).words == ("WALRUS", "LEMON", "PENGUIN", "MANGO", "CHERRY")


def test_an_absent_first_word_may_be_a_heading_but_is_never_dropped_in_silence():
    puzzle = listed(column(["GIRAFFE", *WORDS]))
    assert "GIRAFFE" in puzzle.words or any("GIRAFFE" in concern for concern in puzzle.concerns)


def test_a_heading_that_only_a_gap_sets_apart_is_at_most_a_doubtful_word():
    puzzle = listed(column(["ELÄIMET"], 274j), column(WORDS))
    assert set(puzzle.words) - set(puzzle.uncertain_words) == set(WORDS)


def test_a_heading_in_any_language_is_told_by_its_place_or_size():
    halves = column(["ELÄIMET", *WORDS[:3]], 280j), column(WORDS[3:], 150 + 300j)
    assert listed(*halves).words == WORDS
    assert listed(column(["ELÄIMET"], 280j, 13), column(WORDS)).words == WORDS


@pytest.mark.parametrize(
    "form", ["{} (Men)", "{} - an animal of the far north", "it swims: {}", "7. {}", "• {}"]
)
def test_what_stands_beside_an_entry_is_not_part_of_it(form):
    assert listed(column([form.format(word) for word in WORDS])).words == WORDS


def test_a_phrase_that_runs_on_to_the_next_line():
    lines = ["OTTER, WALRUS, POLAR", "BEAR, SEAL, NARWHAL,", "PENGUIN"]
    assert listed(column(lines)).words == WORDS


def test_a_word_that_the_grid_has_twice_running_is_not_joined_with_itself():
    rows = ["ABABXQ", "MOOSEZ", "TIGERW", "CAMELV", "KJHGFD", "ZEBRAP"]
    narrow = [PlacedWord("AB", 320j, 4 + 320j, 10)]
    puzzle = listed(column(["MOOSE"]), narrow, column(["TIGER", "CAMEL"], 340j), rows=rows)
    assert puzzle.words == ("MOOSE", "AB", "TIGER", "CAMEL")


def test_words_run_through_tiles_of_two_letters():
    lines = ["QU E E N X Y Z", "K QU O T E W V", "J H QU I L T B", *["B C D F G H J"] * 4]
    puzzle = listed(column(["QUEEN", "QUOTE", "QUILT"]), rows=[line.split() for line in lines])
    assert puzzle.words == ("QUEEN", "QUOTE", "QUILT")
    assert not solve(puzzle).missing


def test_a_word_is_spelled_with_the_grids_own_letters():
    rows = ["LÆKURXZ", "ÞORSKUR", "VEÐURQW", *["BCDFGHJ"] * 4]
    puzzle = listed(column(["LAEKUR", "PORSKUR", "VEDUR"]), rows=rows)
    assert puzzle.words == ("LÆKUR", "ÞORSKUR", "VEÐUR")


def test_a_list_of_numbers():
    rows = ["4815162", "9307741", "2650938", "7182046", "5903317", "6428850", "1379264"]
    assert listed(column(["1. 48151", "2. 50938", "3. 6428850"]), rows=rows).words == (
        "48151",
        "50938",
        "6428850",
    )


BENT = ["MONXTIG", "QEKZJRE", "WYVCAMX", "ZEBXLEQ", "JARVKWZ", "RABQOTX", "TIBZETJ", "XQWVRKZ"]


@pytest.mark.parametrize("mode", ["auto", "line", "path"])
def test_a_list_that_is_there_as_paths_is_kept_in_any_mode(mode):
    words = ("MONKEY", "TIGER", "CAMEL", "ZEBRA", "RABBIT", "OTTER")
    (puzzle,) = with_lists_from_text(
        [replace(placed(BENT), mode=mode)], text_from_words(column(words))
    )
    assert (puzzle.words, puzzle.mode) == (words, mode)


def test_a_list_that_is_there_by_wrapping_is_kept():
    rows = ["KEYXMON", "GERQZTI", "MELWVCA", "BITJRAB", *["BCDFGHJ"] * 3]
    words = ("MONKEY", "TIGER", "CAMEL", "RABBIT")
    assert listed(column(words), rows=rows).words == words


def test_the_buttons_scores_and_played_words_of_an_app_are_no_list():
    board = ["HINT", "AWES", "RDON", "GAME"]
    buttons = column(["HINT", "NEW GAME", "ROTATE"], 200j)
    played = column(["Score 120", "Words 3 of 96", "Time 1:05", "Best 440"], 150 - 200j)
    assert listed(buttons, rows=board).words == ()
    assert listed(played, column(["draw", "nose", "wind", "news"], 200j), rows=board).words == ()


def test_a_column_belongs_to_one_puzzle_though_both_grids_hold_its_words():
    puzzles = [placed(ROWS), placed(ROWS, 400j)]
    text = text_from_words(column(WORDS, 245j) + column(WORDS[:4], 645j))
    assert [puzzle.words for puzzle in with_lists_from_text(puzzles, text)] == [WORDS, WORDS[:4]]


@pytest.mark.parametrize("key_corner", [300 + 0j, 460j])
def test_a_puzzle_keeps_its_whole_list_beside_its_own_key(key_corner):
    text = text_from_words(column(WORDS, 255j))
    puzzle, key = with_lists_from_text([placed(ROWS), placed(ROWS, key_corner)], text)
    assert (puzzle.words, key.words) == (WORDS, ())


def test_the_titles_on_a_page_of_keys_are_no_list():
    corners = [0j, 380 + 0j, 420j, 380 + 420j]
    titles = [f"European Wildlife {number} - Solution" for number in range(1, 5)]
    grids = [placed(word_search(seed, 16).grid, at) for seed, at in enumerate(corners)]
    lines = (column([title], at - 35j, 8) for title, at in zip(titles, corners, strict=True))
    keys = with_lists_from_text(grids, text_from_words(chain(*lines)))
    assert [(key.title, key.words) for key in keys] == [(title, ()) for title in titles]


def test_an_absent_phrase_with_the_word_solution_is_still_listed():
    lines = (*WORDS[:3], "SALINE SOLUTION", *WORDS[3:])
    assert listed(column(lines)).words == lines


def test_the_title_is_kept_and_is_no_entry_though_the_grid_holds_it():
    puzzle = listed(column(["Walrus"], -60j, 22), column(["Name:"], -100j), column(WORDS))
    assert (puzzle.title, puzzle.words) == ("Walrus", WORDS)
    assert len(puzzle.entries) == len(WORDS)
    assert listed(column(["Walrus"], -60j, 22)).words == ()


def test_a_word_that_is_listed_twice_has_both_places():
    puzzle = listed(column([*WORDS, "OTTER"]))
    assert puzzle.words == WORDS
    assert [e.corners[0] for e in puzzle.entries if e.word == "OTTER"] == [(0, 295), (0, 415)]


def test_a_picture_of_a_list_keeps_date_and_name():
    words = ("DATE", "NAME", "FIG", "PLUM", "WORD")
    assert (
        lone_list(text_from_words(column(["Fruit"], 200j, 20) + column(["WORDS", *words]))) == words
    )


def test_entries_of_a_sorted_list_stay_apart_though_the_grid_runs_them_together():
    rows = ["MOLENEWTX", "CAMELZQJV", "HORSEWXZQ", "TIGERBJVK", "ZEBRAPQXW", *["BCDFGHJKL"] * 4]
    words = ("CAMEL", "HORSE", "MOLE", "NEWT", "TIGER", "ZEBRA")
    assert listed(column(words), rows=rows).words == words


def test_a_tall_cut_through_several_lines_displaces_none():
    tall = [PlacedWord("NARWHAL", 340j, 56 + 340j, 40)]
    words = ("OTTER", "WALRUS", "SEAL", "NARWHAL", "PENGUIN")
    assert listed(column(words), tall).words == words


def test_the_short_last_line_of_a_sloping_list_is_kept():
    long = [PlacedWord("OTTER, WALRUS, SEAL, NARWHAL,", 300j, 240 + 330j, 10)]
    level = [PlacedWord("Find them all", -60j, 2400 - 60j, 10)]
    assert "PENGUIN" in listed(level, long, column(["PENGUIN"], 320j)).words


def test_other_text_is_not_solved_as_paths_through_hidden_cells():
    rows = [["?"] * 12 if index == 5 else row for index, row in enumerate(ROWS)]
    lines = ["Find", "these", "three", "items", "order", "later", "final", "phrase"]
    puzzle = listed(column(lines), rows=rows)
    solution = solve(puzzle)
    assert (solution.mode, solution.status) == ("line", "check")
    assert set(puzzle.words) <= {*puzzle.uncertain_words, *solution.missing}


OTHERS = ("APPLE", "BANANA", "CHERRY", "DAMSON", "ORANGE", "QUINCE", "LEMON", "MANGO", "PEACH")


def in_columns(words, corner=270j):
    return chain(*(column(words[i : i + 3], corner + 40 * i) for i in range(0, len(words), 3)))


@pytest.mark.parametrize("words", [OTHERS, (*WORDS, *OTHERS[:3])], ids=["all", "a column"])
def test_a_block_that_is_plainly_a_list_is_the_list_though_the_grid_lacks_it(words):
    assert listed(in_columns(words)).words == words


def test_each_page_of_a_spread_keeps_its_own_list_though_they_are_swapped():
    others = word_search(2, 12, words=OTHERS).grid
    text = text_from_words([*in_columns(OTHERS), *in_columns(WORDS, 440 + 270j)])
    puzzles = with_lists_from_text([placed(ROWS), placed(others, 440 + 0j)], text)
    assert [puzzle.words for puzzle in puzzles] == [OTHERS, WORDS]


def test_an_instruction_that_names_hidden_words_is_no_list():
    lines = [
        "Find all of the animals that are hidden in the grid.",
        "Note: OTTER and SEAL do not overlap.",
    ]
    assert listed(column(lines, -70j)).words == ()


def test_a_copy_of_the_grids_rows_is_no_list():
    assert listed(column(["".join(row) for row in ROWS], 300 + 0j), column(WORDS)).words == WORDS


def test_a_list_may_be_one_row():
    words = ("OTTER", "WALRUS", "SEAL", "NARWHAL")
    assert listed(*(column([word], 70 * i + 260j) for i, word in enumerate(words))).words == words


def test_the_number_of_an_exact_entry_is_not_taken_for_a_letter():
    assert listed(column([f"{n}-{word}" for n, word in enumerate(WORDS, 1)])).words == WORDS


@pytest.mark.parametrize("status", ["9:41 Carrier 85%", "Score 1250", "Found 3/20"])
def test_a_status_bar_or_a_score_is_no_title(status):
    assert listed(column([status], -60j, 16), column(WORDS)).title == ""
