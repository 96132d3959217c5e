"""A document that differs from what batch wrote is never replaced without a backup."""

import json

import pytest


def edit_by_hand(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document))
    return path.read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        lambda document: document.update(dictionary="english"),
        lambda document: document.update(min_length=6),
        lambda document: document["puzzles"][0].update(leftover="ASK THE PRINTER"),
    ],
    ids=["dictionary", "min_length", "a result"],
)
def test_a_hand_edit_to_a_corrected_document_is_backed_up(solved, change):
    solved.correct(2, "add unicorn")
    solved.batch()
    edited = edit_by_hand(solved.path(2), change)
    assert "backups" in solved.batch().stderr
    assert edited in solved.outputs().values() and "UNICORN" in solved.puzzle(2)["words"]


def test_a_document_that_batch_wrote_or_only_adds_to_needs_no_backup(solved):
    solved.correct(2, "add unicorn")
    solved.batch("--proof", expect=7)
    solved.batch("--wrap")
    assert not (solved.out / "backups").exists()
