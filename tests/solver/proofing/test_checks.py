from dataclasses import replace

import pytest
from glyph_photo.solver import Puzzle, solve
from glyph_photo.solver.model.frames import Frame
from glyph_photo.solver.model.puzzle import PrintedEntry, Repair
from glyph_photo.solver.proofing.checks import proof_page


def grid(*rows, words=("OTTER",)):
    return Puzzle.from_rows([row.ljust(9, "Z") for row in ("OTTER", *rows, *"ZZZZZ")], words)


def changed(puzzle, *places, **fields):
    rows = [list(row) for row in puzzle.cells]
    for r, c in places:
        rows[r][c] = replace(rows[r][c], **fields)
    return replace(puzzle, cells=tuple(map(tuple, rows)))


def findings(*puzzles, avoid=()):
    return proof_page([solve(puzzle) for puzzle in puzzles], avoid)[-1].findings


def kinds(*puzzles, avoid=()):
    return [(f.kind, f.word) for f in findings(*puzzles, avoid=avoid)]


def test_a_sound_puzzle_has_no_findings():
    assert findings(grid("SEALION", "ZZSEAL", words=["OTTER", "SEA LION", "SEAL"])) == ()


def test_a_word_that_is_missing_or_there_twice():
    missing, repeated = findings(grid("ZZRETTO", words=["OTTER", "WALRUS"]))
    assert (missing.kind, missing.word, missing.doubtful) == ("missing", "WALRUS", False)
    assert (repeated.kind, repeated.word, len(repeated.cells)) == ("repeated", "OTTER", 10)
    assert "row 2, column 7, going left" in repeated.message


def test_a_word_that_is_listed_twice():
    entry = PrintedEntry("OTTER", ((0, 0),) * 4)
    for twice in ({"entries": (entry, entry)}, {"listed_twice": ("OTTER",)}):
        assert kinds(replace(grid(), **twice)) == [("listed-twice", "OTTER")]


@pytest.mark.parametrize(
    "row, words, expected",
    [
        ("ZZTIHS", [], ["SHIT"]),
        ("ZTITS", [], ["TITS"]),
        ("PEACOCK", ["PEACOCK"], []),
        ("ZBUTT", ["BUTT"], []),
        ("ZSEX", [], ["SEX"]),
        ("ZXES", [], []),
    ],
)
def test_a_rude_word_counts_only_when_it_is_an_accident(row, words, expected):
    assert kinds(grid(row, words=["OTTER", *words])) == [("unwanted", word) for word in expected]


def test_the_puzzles_language_and_a_given_list_add_unwanted_words():
    puzzle = grid("MIERDA", "ZZTAR")
    assert kinds(puzzle) == []
    assert kinds(replace(puzzle, lang="es")) == [("unwanted", "MIERDA")]
    assert kinds(puzzle, avoid=["rat"]) == [("unwanted", "RAT")]


def test_a_misprint_in_the_list():
    repair = Repair("CAPYBARA", "CAPIBARA", "CAPYBARA")
    mended = replace(grid("CAPYBARA", words=["CAPYBARA"]), repairs=(repair,))
    typed = grid("CAPYBARA", words=["CAPIBARA"])
    printed = changed(typed, (0, 0), frame=Frame((0, 0), (1, 0), (0, 1)))
    assert kinds(mended) == kinds(printed) == [("respelled", "CAPIBARA")]
    assert kinds(typed) == [("missing", "CAPIBARA")]


@pytest.mark.parametrize("row, words", [("ZSHIT", []), ("WAXXUS", ["WALRUS"]), ("ZOTTER", [])])
def test_a_finding_says_when_it_rests_on_a_doubtful_cell(row, words):
    puzzle = grid(row, words=["OTTER", *words])
    (sure,) = findings(changed(puzzle, (4, 4), uncertain=True))
    (unsure,) = findings(changed(puzzle, (1, 2), (1, 3), uncertain=True))
    assert not sure.doubtful and "doubtful" not in sure.message
    assert unsure.doubtful and "doubtful reading" in unsure.message


def test_a_repeat_on_the_page_is_a_duplicate_or_a_key():
    again = grid(words=["OTTER", "WALRUS"])
    assert kinds(grid(), again) == [("duplicate-puzzle", ""), ("missing", "WALRUS")]
    assert kinds(grid(), grid(words=[])) == []
    (differs,) = findings(grid(), changed(grid(words=[]), (2, 3), text="K"))
    assert (differs.kind, differs.cells) == ("key-differs", ((2, 3),))
