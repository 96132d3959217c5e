import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from glyph_photo.solver import InputError, Puzzle
from glyph_photo.solver.formats.document import Document

VERSION_1 = Path(__file__).parent / "version-1.json"


def saved(document):
    return json.loads(document.to_json())


def opened(data, folder=None):
    return Document.from_json(json.dumps(data), folder)


def test_the_required_fields():
    puzzle = Puzzle.from_rows(["CAT", [None, "QU", "X"]], ["CAT", "POLAR BEAR"])
    data = saved(Document((puzzle,)))
    assert (data["format"], data["version"]) == ("glyph-photo", 1)
    required = {
        "page": 1,
        "mode": "line",
        "grid": [["C", "A", "T"], [None, "QU", "X"]],
        "centers": None,
        "uncertain": [],
        "words": ["CAT", "POLAR BEAR"],
        "matches": [{"word": "CAT", "cells": [[0, 0], [0, 1], [0, 2]]}],
        "missing": ["POLAR BEAR"],
        "leftover": "QUX",
        "score": None,
    }
    assert {name: data["puzzles"][0][name] for name in required} == required


@pytest.mark.parametrize("dictionary", [None, "english", "words.txt"])
@pytest.mark.parametrize("mode", ["auto", "line", "path"])
def test_saving_and_opening_changes_nothing(tmp_path, photographed, dictionary, mode):
    if dictionary == "words.txt":
        dictionary = str(tmp_path / dictionary)
        Path(dictionary).write_text("dogs\ncoat")
    puzzles = (replace(photographed, mode=mode), Puzzle.from_rows(["ЖУК", "ДОМ"]))
    document = Document(puzzles, tmp_path / "é.jpg", dictionary, 4, True, {"label": ["key", 1]})
    document.save(tmp_path / "a.json")
    again = Document.load(tmp_path / "a.json")
    again.save(tmp_path / "b.json")
    assert (again, again.solutions) == (document, document.solutions)
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    assert bool(saved(document)["puzzles"][0]["words"]) == (dictionary is None)


def test_version_1_opens(photographed):
    document = Document.load(VERSION_1)
    assert document.puzzles == (photographed,)
    assert (document.source.name, document.edited) == ("pets.jpg", False)


def test_a_document_of_418fdeb_opens_whole():
    """It was saved by `solve samples/puzzle.jpg --proof`."""
    path = VERSION_1.with_name("version-1-418fdeb.json")
    document = Document.load(path)
    [before], [after] = json.loads(path.read_bytes())["puzzles"], saved(document)["puzzles"]
    del before["findings"]  # only --proof works them out
    assert {name: after[name] for name in before} == before
    assert (document.source.name, document.may_hold_work) == ("puzzle.jpg", False)


def test_only_the_required_fields_are_needed():
    centers = [[[10, 10], [30, 10]], [[10, 32], None]]
    puzzle = {
        "mode": "line",
        "grid": [["o", "X"], ["A", None]],
        "centers": centers,
        "words": ["ox"],
    }
    document = opened({"format": "glyph-photo", "version": 1, "puzzles": [puzzle]})
    assert document.solutions[0].found == ("OX",)
    frame = document.puzzles[0].cells[0][0].frame
    assert (frame.across, frame.down) == ((20, 0), (0, 22))


def test_the_picture_is_found_after_moving_both(tmp_path, photographed):
    old, new = tmp_path / "old", tmp_path / "new"
    (old / "out").mkdir(parents=True)
    (old / "page.jpg").touch()
    Document((photographed,), old / "page.jpg").save(old / "out" / "page.json")
    shutil.move(old, new)
    assert Document.load(new / "out" / "page.json").picture == new / "page.jpg"
    shutil.move(new / "page.jpg", new / "out")
    assert Document.load(new / "out" / "page.json").picture == new / "out" / "page.jpg"
    (new / "out" / "page.jpg").unlink()
    alone = Document.load(new / "out" / "page.json")
    assert (alone.picture, alone.solutions[0].found) == (None, ("CAT", "DOG"))


def test_a_document_with_no_folder_leads_to_no_file(tmp_path, photographed):
    (path := tmp_path / "words.txt").write_text("cat")
    data = saved(Document((photographed,))) | {"source": str(path), "dictionary": str(path)}
    assert (opened(data).source, opened(data).dictionary) == (None, "english")


def test_a_dictionary_file_named_english_stays_a_file(tmp_path, photographed):
    (tmp_path / "english").write_text("hobs")
    Document((photographed,), dictionary=str(tmp_path / "english")).save(tmp_path / "a.json")
    assert Document.load(tmp_path / "a.json").solutions[0].found == ("HOBS",)


def test_edits_by_hand_are_honoured(photographed):
    data = saved(Document((photographed,)))
    puzzle = data["puzzles"][0]
    puzzle["grid"][2][2], puzzle["grid"][1][4] = "r", "S"
    puzzle["words"].append("hose")
    document = opened(data)
    (solution,) = document.solutions
    assert (solution.found, solution.missing) == (("CAT", "DOG", "HORSE"), ("HOSE",))
    assert solution.puzzle.uncertain == [(0, 4)]
    assert solution.puzzle.cells[2][2].origin == "person"
    assert solution.puzzle.cells[1][4].frame.center == (263, 94.5)
    assert document.edited
    puzzle["mode"] = "path"
    assert opened(data).solutions[0].mode == "path"


def test_a_row_removed_by_hand_drops_the_stale_details(photographed):
    data = saved(Document((photographed,)))
    del data["puzzles"][0]["grid"][0]
    (solution,) = opened(data).solutions
    assert solution.found == ("DOG",)
    assert not any(cell.frame for _, cell in solution.puzzle.placed_cells())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer than this release"),
        ('"glyph-photo"', '"other"', "not a glyph-photo document"),
        ('"puzzles": [', '"puzzles": [[', "damaged: its JSON"),
        ('"puzzles"', '"riddles"', "damaged: puzzles"),
        ('["C", "A", "T", "X", "B"]', '["C", "A"]', "row 2 of grid has 5 cells, not 2"),
        ('["C", "A",', '["C", "%",', "row 1 of grid has '%', which is not a letter"),
        ('"mode": "line"', '"mode": "spiral"', "damaged: mode"),
        ("[100.0, 50.5]", "[NaN, 50.5]", "damaged: centers"),
        ('"page": 2', '"page": "two"', "damaged: page"),
    ],
)
def test_a_bad_document_is_refused_clearly(old, new, message):
    text = VERSION_1.read_text()
    assert old in text
    with pytest.raises(InputError, match=message):
        Document.from_json(text.replace(old, new))
