"""Word lists that come as tables, under instructions, or in a format that is not plain text."""

import pytest
from glyph_photo.solver import InputError, solve
from glyph_photo.solver.files import decode_text

from tests.solver.formats.mammals import ROWS, WORDS

GRID = "\n".join(ROWS)
WITH_MISSING = (*WORDS[:3], "WALRUS", *WORDS[3:])
RTF = r"{\rtf1\ansi{\fonttbl\f0\fswiss Helvetica;}\f0\pard otter\par seal\par}"


@pytest.mark.parametrize("gap", ["n/a", "", "-", "TBD", "3/4"])
@pytest.mark.parametrize("delimiter", [",", "\t", " | ", "   "])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Word,Clue,Points", "{word},A wild animal,{value}"),
        ("No,Clue,Answer", "1,{value},{word}"),
        ("Animal,Home,Score", "{word},river,{value}"),
        ("", "{word},A wild animal,{value}"),
    ],
)
def test_a_table_with_a_gap(header, row, delimiter, gap):
    rows = [row.format(word=w.lower(), value=gap if w == "BADGER" else 5) for w in WITH_MISSING]
    text = "\n".join([header, *rows]).replace(",", delimiter)
    assert solve(GRID, words=text).words == WITH_MISSING


def test_the_header_decides_even_where_the_grid_holds_another_column():
    text = 'Word,Enemy\notter,badger\n,beaver\nseal,"a shark,\nor an orca"\nwalrus,ermine'
    assert solve(GRID, words=text).words == ("OTTER", "SEAL", "WALRUS")


def test_a_header_of_two_rows_and_a_row_of_totals():
    text = "Details,,Score\nWord,Clue,Points\notter,It swims,5\nwalrus,It has tusks,6\nTotal,,11"
    assert solve(GRID, words=text).words == ("OTTER", "WALRUS")


def test_words_spread_over_a_sheet_are_all_kept():
    text = "otter,walrus,\nseal,,badger\n,lion,beaver"
    assert solve(GRID, words=text).missing == ("WALRUS", "LION")


@pytest.mark.parametrize(
    "instruction",
    [
        "Find words going N, NW, SE, NE, SW, S, W, and, E:\n",
        "Find words going N, NW, SE, NE, SW, S, W, and, E: ",
        "Find the words (NE, SE, SW):\n",
        "Words can go up, down, left or right\n",
        "Directions: NE, SE, SW, NW\n",
    ],
)
def test_directions_are_no_words_though_the_grid_holds_them(instruction):
    grid = "\n".join([*ROWS, "NWSENESW", "ANDUPZZZ", "DOWNLEFT"])
    solution = solve(f"{grid}\n\n{instruction}{', '.join(WORDS)}")
    assert (solution.words, solution.status) == (WORDS, "solved")


def test_a_list_may_consist_of_directions():
    assert solve(GRID, words="Words: up, down, left").words == ("UP", "DOWN", "LEFT")


@pytest.mark.parametrize(
    "read",
    [lambda: decode_text(RTF.encode()), lambda: solve(RTF), lambda: solve(GRID, words=RTF)],
    ids=["file", "puzzle", "list"],
)
def test_rtf_is_refused_by_name(read):
    with pytest.raises(InputError, match="Rich Text Format"):
        read()


@pytest.mark.parametrize(
    "header", ["Word,Clue,Points\n,,\n", "No\tWord", "| Question | Answer |\n|---|---|"]
)
def test_a_header_with_no_rows_is_refused(header):
    with pytest.raises(InputError, match="only the header"):
        solve(GRID, words=header)
    with pytest.raises(InputError, match="only the header"):
        solve(f"{GRID}\n\n{header}")


def test_words_that_could_name_columns():
    assert solve(GRID, words="word, game").missing == ("WORD", "GAME")
    assert solve("WORD\nXQZK\nCLUE", words="word, clue").found == ("WORD", "CLUE")
