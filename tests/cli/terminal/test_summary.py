import re
from dataclasses import replace

import pytest
from glyph_photo.cli.terminal import console, summary
from glyph_photo.cli.terminal.advice import advised
from glyph_photo.solver import Puzzle, solve
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.model.concerns import KINDS, Concern, concern

from tests.cli.misread import changed

PETS = Puzzle.from_rows(["CATXQ", "HORSF", "QRSZW"], ["CAT"])


@pytest.fixture
def printed(capsys):
    def describe(puzzle, **options):
        console.show(summary.describe([solve(puzzle, **options)], DrawOptions(), False, "correct"))
        return capsys.readouterr().out

    return describe


@pytest.mark.parametrize(
    ("doubt", "subject"),
    [
        ({"uncertain_words": ("CAT",)}, "1 doubtful word"),
        ({"warnings": (concern("list-cut-off"),)}, "the list"),
    ],
)
def test_only_a_trusted_list_is_counted_against(printed, doubt, subject):
    assert "Found 1 of 1 word." in printed(PETS)
    text = printed(replace(PETS, **doubt))
    assert text.startswith(f"Word search, 3 rows by 5 columns. Check {subject}.\n")
    assert not re.search(r"\d of \d", text)


def test_a_cell_that_cannot_be_seen(printed):
    text = printed(changed(PETS, (0, 1), text="?", uncertain=True))
    assert "C  ?  T" in text
    assert "row 1, column 2: its letter cannot be seen" in text


@pytest.mark.parametrize(
    ("cell", "is_suggested"),
    [
        ({}, False),
        ({"origin": "person"}, False),
        ({"origin": "read", "alternatives": (("E", 0.001),)}, False),
        ({"origin": "read", "alternatives": (("E", 0.1),)}, True),
        ({"origin": "read", "uncertain": True}, True),
    ],
)
def test_a_change_is_suggested_only_for_a_cell_that_may_be_misread(printed, cell, is_suggested):
    text = printed(changed(PETS, (1, 4), **cell), words=["HORSE"])
    assert "HORSE: HORSF starts at" in text
    assert ("2,5=E" in text, "--set" in text) == (is_suggested, is_suggested)


def test_no_change_is_suggested_that_would_break_a_listed_word(printed):
    doubt = {"uncertain": True, "alternatives": (("G", 0.4),)}
    assert "--set" not in printed(changed(PETS, (0, 0), **doubt))
    assert "--set 3,1=G" in printed(changed(PETS, (2, 0), **doubt))


def test_big_boggle_is_mentioned_on_its_boards(printed):
    rows = ["PERSA", "LATGE", "SINEO", "TERSU", "ABCDE"]
    assert "--game big-boggle" in printed(Puzzle.from_rows(rows))
    assert "--game" not in printed(Puzzle.from_rows(rows), game="big-boggle")
    assert "--game" not in printed(Puzzle.from_rows([row[:4] for row in rows[:4]]))


def test_every_concern_has_its_advice():
    says_it_all = {"absent", *(code for code, kind in KINDS.items() if "Run:" in kind.sentence)}
    assert {code for code in KINDS if advised(Concern("", code=code)) == ""} == says_it_all
