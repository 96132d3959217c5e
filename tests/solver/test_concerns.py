"""Concerns follow the puzzle as it now is, and survive saving."""

import json
import pickle
from dataclasses import replace

import pytest
from glyph_photo.solver import Cell, Puzzle, load, save, solve
from glyph_photo.solver.model.concerns import KINDS, concern, many_doubts


def doubtful(count):
    cells = [Cell("A", uncertain=index < count) for index in range(36)]
    rows = tuple(tuple(cells[start : start + 6]) for start in range(0, 36, 6))
    return Puzzle(rows, ("AAA",), warnings=many_doubts(count, 36, "the picture is blurred"))


def test_the_count_of_doubts_falls_and_then_goes():
    puzzle = doubtful(5).with_cell(0, 0, "A")
    assert puzzle.warnings == ("4 of 36 cells are in doubt: the picture is blurred.",)
    for column in range(1, 5):
        assert solve(puzzle).status == "check"
        puzzle = puzzle.with_cell(0, column, "A")
    assert (puzzle.concerns, solve(puzzle).status) == ((), "solved")


def test_a_new_list_ends_the_doubts_about_the_old_one():
    warnings = concern("list-cut-off"), concern("too-large")
    puzzle = replace(doubtful(0), uncertain_words=("AAA",), warnings=warnings)
    assert not solve(puzzle).list_is_trusted
    assert solve(puzzle.with_words(["aaa"])).list_is_trusted
    assert puzzle.with_words(["aaa"]).warnings == warnings[1:]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "solved"),
        ({"warnings": (concern("no-tesseract", effect="", command=""),)}, "solved"),
        ({"warnings": (concern("list-cut-off"),)}, "check"),
        ({"warnings": ("Any sentence.",)}, "check"),
        ({"uncertain_words": ("AAA",)}, "check"),
        ({"words": ("AAA", "B")}, "check"),
    ],
)
def test_status_is_saved_with_its_reasons(tmp_path, change, status):
    puzzle = replace(doubtful(0), **change)
    save(tmp_path / "a.json", solve(puzzle))
    [saved] = json.loads((tmp_path / "a.json").read_text())["puzzles"]
    assert saved["status"] == status
    assert [c["message"] for c in saved["concerns"]] == saved["warnings"] == list(puzzle.warnings)
    for [copy] in (load(tmp_path / "a.json"), pickle.loads(pickle.dumps([puzzle]))):
        assert (copy, solve(copy).status) == (puzzle, status)


def test_the_first_releases_sentences_become_concerns(tmp_path):
    warnings = [
        "5 of 6 cells are in doubt: the picture is blurred. Take it again, in focus.",
        "The list may be cut off: its words run out of the picture. If so, give it with --words.",
        "Tesseract has no data for Spanish, so its English data is used instead.",
    ]
    puzzle = {
        "grid": [list("ABCDEF")],
        "uncertain": [[0, c] for c in range(4)],
        "warnings": warnings,
    }
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"format": "glyph-photo", "version": 1, "puzzles": [puzzle]}))
    [puzzle] = load(path)
    assert [concern.about for concern in puzzle.concerns] == ["grid", "list", "setup"]
    assert puzzle.warnings[0].startswith("4 of 6")
    assert "--" not in "".join(puzzle.warnings)


def test_no_sentence_names_a_flag():
    assert [code for code, kind in KINDS.items() if "--" in kind.sentence] == []
