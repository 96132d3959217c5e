import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from glyph_photo.solver import OutputError, load, save, solve
from glyph_photo.solver.formats import safe_save
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.formats.safe_save import DocumentWriter, may_hold_user_edits

RELEASED = Path(__file__).parent / "version-1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.json"


@pytest.fixture
def fresh(photographed):
    return Document((photographed,))


def with_word(document, word):
    [puzzle] = document.puzzles
    return replace(document, puzzles=(replace(puzzle, words=(*puzzle.words, word)),), edited=True)


def by_hand(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    return path.read_bytes()


def test_what_no_person_touched_is_simply_replaced(path, fresh):
    path.touch()
    assert fresh.save(path) is None
    path.write_text(json.dumps(json.loads(path.read_text()), indent=8), encoding="utf-16")
    assert not may_hold_user_edits(path)
    assert replace(fresh, min_length=5).save(path) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"HORSE"', '"HOSE"'),
        ('"C", "A"', '"K", "A"'),
        ('"mode": "line"', '"mode": "path"'),
        ('"puzzles": [', '"puzzles": [['),
        ('"page"', '"note": "mine", "page"'),
        ('"version": 1', '"version": 2'),
    ],
)
def test_any_change_by_hand_is_work(path, fresh, old, new):
    fresh.save(path)
    mine = by_hand(path, old, new)
    assert may_hold_user_edits(path)
    assert fresh.save(path).read_bytes() == mine


def test_the_edited_flag_does_not_decide(path, fresh):
    with_word(fresh, "EMU").save(path)
    mine = by_hand(path, '"edited": true', '"edited": false')
    assert fresh.save(path).read_bytes() == mine


def test_work_stays_work_when_it_is_opened_and_saved(path, fresh):
    shutil.copy(RELEASED, path)
    by_hand(path, '"HORSE"', '"HOSE"')
    assert Document.load(path).save(path) is None
    assert "HOSE" in Document.load(fresh.save(path)).puzzles[0].words


def test_a_field_that_opening_drops_is_kept(path, fresh):
    fresh.save(path)
    mine = by_hand(path, '"page"', '"note": "mine", "page"')
    assert Document.load(path).save(path).read_bytes() == mine


def test_backups_are_numbered_and_hold_the_same_bytes_once(path, fresh):
    backups = [with_word(fresh, word).save(path) for word in ("EMU", "ELK", "EMU", "YAK")]
    assert [b and b.name for b in backups] == [None, "a.json.bak", "a.json.2.bak", "a.json.bak"]


def test_a_writer_goes_on_from_itself_until_another_writes(path, fresh):
    writer = DocumentWriter()
    assert [with_word(fresh, word).save(path, writer) for word in ("EMU", "ELK")] == [None, None]
    assert with_word(Document.load(path), "YAK").save(path) is None
    assert "YAK" in with_word(fresh, "GNU").save(path, writer).read_text()
    writer.forget()
    assert "GNU" in fresh.save(path, writer).read_text()


def test_another_page_never_goes_on_from_this_one(path, fresh):
    with_word(fresh, "EMU").save(path)
    opened = Document.load(path)
    other = replace(opened, puzzles=(replace(fresh.puzzles[0], page=9),))
    assert "EMU" in other.save(path).read_text()


def test_writers_at_the_same_moment_lose_nothing(path, fresh):
    words = [f"EMU{letter}" for letter in "ABCDEFGHIJKL"]
    with ThreadPoolExecutor(len(words)) as pool:
        list(pool.map(lambda word: with_word(fresh, word).save(path), words))
    assert sorted(load(file)[0].words[-1] for file in path.parent.iterdir()) == words


def test_a_file_that_cannot_be_copied_is_left_alone(path, fresh, monkeypatch):
    monkeypatch.setattr(safe_save, "MAX_DOCUMENT_BYTES", 3)
    path.write_text("mine")
    with pytest.raises(OutputError, match="left as it is"):
        fresh.save(path)
    assert path.read_text() == "mine"


def test_a_program_replaces_its_own_document_without_a_backup(path, photographed):
    save(path, solve(photographed.with_words(["emu"])))
    save(path, solve(load(path)[0].with_cell(0, 0, "k")))
    save(path, solve(["AB", "CD"], words=["ab"]))
    assert list(path.parent.iterdir()) == [path]


def test_a_program_keeps_a_backup_of_someone_elses_work(path, photographed):
    Document((photographed.with_words(["emu"]),), edited=True).save(path)
    save(path, solve(load(path)[0].with_cell(0, 0, "k")))  # this still holds that work
    assert list(path.parent.iterdir()) == [path]
    with pytest.warns(UserWarning, match=r"a\.json\.bak"):
        save(path, solve(photographed))
    assert load(f"{path}.bak")[0].words == ("EMU",)

    path.write_text("a note, written between two saves")
    with pytest.warns(UserWarning, match=r"a\.json\.2\.bak"):
        save(path, solve(photographed))
