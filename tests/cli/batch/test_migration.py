"""Folders that earlier releases saved: first-release.zip by 87681c9, and one by 418fdeb."""

import json
import shutil
from pathlib import Path

import pytest


def unpacked(name, desk):
    shutil.unpack_archive(Path(__file__).with_name(name), desk.folder)
    return desk


def test_a_folder_of_the_first_release_resumes_with_its_corrections(empty_desk):
    """Its page 1 was corrected with `correct`, page 2 in a text editor; page 4 is a key."""
    desk = unpacked("first-release.zip", empty_desk)
    before = {page: desk.puzzle(page) for page in (1, 2)}
    assert "With your corrections: 3 pages" in desk.batch().stdout
    for page, old in before.items():
        assert (desk.puzzle(page)["grid"], desk.puzzle(page)["words"]) == (
            old["grid"],
            old["words"],
        )
    assert [row["missing"] for row in desk.rows()[:3]] == ["UNICORN", "DRAGON", ""]
    assert desk.rows()[3]["answer_key_to"] == "book.pdf, page 3"
    assert not json.loads(desk.path(3).read_bytes())["edited"]
    assert not (desk.out / "kept").exists() and not list(desk.out.rglob("*.bak"))
    assert "Read by an earlier run: 4 pages" in desk.batch().stdout


@pytest.mark.parametrize("before", ['"puzzles"', '"grid"', '"origin"'])
def test_a_field_added_to_a_document_of_the_first_release_is_not_lost(empty_desk, before):
    desk = unpacked("first-release.zip", empty_desk)
    text = desk.path(3).read_text()
    desk.path(3).write_text(text.replace(before, f'"note": "ask the printer", {before}', 1))
    desk.batch("--pages", "3")
    assert any(b"ask the printer" in content for content in desk.outputs().values())


@pytest.mark.parametrize("field", ["lang", "centers", "leftover"])
def test_any_change_to_a_document_of_the_first_release_is_kept(empty_desk, field):
    desk = unpacked("first-release.zip", empty_desk)
    document = json.loads(desk.path(3).read_bytes())
    puzzle = document["puzzles"][0]
    moved = [[[x + 1, y] for x, y in row] for row in puzzle["centers"]]
    puzzle[field] = {"lang": "fr", "centers": moved, "leftover": "MINE"}[field]
    desk.path(3).write_text(json.dumps(document))
    edited = desk.path(3).read_bytes()
    desk.batch("--pages", "3")
    assert edited in desk.outputs().values()
    assert json.loads(desk.path(3).read_bytes())["edited"] == (field != "leftover")
    assert desk.puzzle(3)["lang"] == puzzle["lang"]


def test_a_folder_of_418fdeb_resumes_with_its_corrections_and_notes(empty_desk):
    """It holds pages 2 and 3 of samples/book.pdf, run with --keys. The first was corrected."""
    desk = unpacked("release-418fdeb.zip", empty_desk)
    for name in ("summary.csv", "solved.pdf", "keys.pdf"):
        with (desk.out / name).open("ab") as file:
            file.write(b"my note")
    before, grids = desk.outputs(), [desk.puzzle(page)["grid"] for page in (1, 2)]

    assert "With your corrections: 1 page" in desk.batch().stdout
    assert [desk.puzzle(page)["grid"] for page in (1, 2)] == grids
    assert [row["missing"] for row in desk.rows()] == ["UNICORN", ""]
    after = desk.outputs()
    for name in ("summary.csv", "solved.pdf"):
        assert after[Path("backups", name)] == before[Path(name)]
    assert after[Path("keys.pdf")] == before[Path("keys.pdf")]
    assert desk.documents() == [desk.path(page).name for page in (1, 2)]

    again = desk.batch()
    assert "Read by an earlier run: 2 pages" in again.stdout and "moved" not in again.stderr
    assert desk.outputs() == after
