import os
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from glyph_photo.cli.batch import workers
from glyph_photo.cli.batch.folder import OutFolder
from glyph_photo.cli.batch.page_ranges import PageRanges
from glyph_photo.cli.batch.store.documents import Documents
from glyph_photo.cli.batch.store.manifest import Manifest
from glyph_photo.cli.batch.store.readings import CacheKey, SavedReading
from glyph_photo.cli.batch.worker_main import Failure
from glyph_photo.ocr.source.natural_sort import natural_sort_key
from glyph_photo.solver import Puzzle, UsageError
from glyph_photo.solver.editing.compare import SimilarGridFinder
from glyph_photo.solver.editing.edits import confirm_all
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.concerns import concern

from tools.generator import word_search


def test_natural_order():
    names = ["a.jpg", "B.jpg", "ch2/p9.jpg", "ch10/p1.jpg", "p2.png", "p2b.jpg", "p010.jpg"]
    assert sorted(map(Path, reversed(names)), key=natural_sort_key) == list(map(Path, names))


@pytest.mark.parametrize(
    "text, chosen", [("2-4", [2, 3, 4]), ("1, 5-", [1, 5, 6]), ("-2", [1, 2]), ("3", [3])]
)
def test_page_ranges(text, chosen):
    assert [page for page in range(1, 7) if page in PageRanges.parse(text)] == chosen


@pytest.mark.parametrize("text", ["", "-", "0", "3-0", "1-2-3", "two", "1,", "9" * 5000])
def test_bad_page_ranges(text):
    with pytest.raises(UsageError):
        PageRanges.parse(text)


def test_a_poorly_read_key_finds_its_grid_and_a_new_grid_finds_none():
    words = ["otter", "badger", "falcon", "penguin", "squirrel"]
    grids = [word_search(seed, words=words).grid for seed in range(41)]
    index = SimilarGridFinder()
    for number, grid in enumerate(grids[:40]):
        index.add(Puzzle.from_rows(grid), number)
    key = [row[1:] for row in grids[17][1:]]  # a row and a column lost
    for r, row in enumerate(key):
        row[r] = row[-1 - r // 2] = "Q"
    assert index.find(Puzzle.from_rows(key)) == 17
    assert index.find(Puzzle.from_rows(grids[40])) is None


def test_a_kill_between_a_document_and_its_reading_changes_nothing(tmp_path, monkeypatch):
    def reading(*words):
        puzzle = Puzzle.from_rows(["CAT", "DOG", "OWL"], words)
        return SavedReading(CacheKey("file", " ".join(words), ""), "picture", (1, 1), (puzzle,))

    def killed_at_the_new(self, path, save=SavedReading.save):
        if self.stamp.options == "OWL":
            raise KeyboardInterrupt
        save(self, path)

    out = OutFolder(tmp_path)
    with out.locked():
        documents = Documents(out, Manifest(out))
        documents.save_reading("page", reading("CAT", "DOG"))
        Document(reading("CAT", "ELK").puzzles, edited=True).save(out.document("page"))
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(SavedReading, "save", killed_at_the_new)
            documents.save_reading("page", reading("OWL"))
        documents.save_reading("page", reading("OWL"))
        documents.save_reading("page", reading("CAT", "DOG"))
        assert set(documents.corrected("page").puzzles[0].words) == {"CAT", "ELK"}


def test_settled_doubts_and_chosen_rules_outlast_a_run_that_hides_them(tmp_path):
    plain = Puzzle.from_rows(["CAT", "DOG", "OWL"], ["CAT", "DOG"])
    doubtful = replace(plain, uncertain_words=("DOG",), warnings=(concern("list-cut-off"),))
    with_options = replace(plain, words=("OWL",), wrap=True)

    def read_as(puzzle):
        stamp = CacheKey("file", repr(puzzle), "")
        documents.save_reading("page", SavedReading(stamp, "picture", (1, 1), (puzzle,)))

    out = OutFolder(tmp_path)
    with out.locked():
        documents = Documents(out, Manifest(out))
        read_as(doubtful)
        all_correct = replace(confirm_all(doubtful), wrap=True)
        Document((all_correct,), edited=True).save(out.document("page"))
        read_as(with_options)
        read_as(replace(doubtful, uncertain_words=("CAT", "DOG")))
        (puzzle,) = documents.corrected("page").puzzles
    assert (puzzle.words, puzzle.warnings, puzzle.wrap) == (("CAT", "DOG"), (), True)
    assert puzzle.uncertain_words == ("CAT",)  # nobody has looked at this doubt


def test_a_worker_that_hangs_or_dies_is_replaced(tmp_path, monkeypatch):
    with workers.Workers(1, tmp_path) as pool:
        ((_, death),) = pool.map(os._exit, [7], in_order=True)
        assert "status 7" in death.reason
        with monkeypatch.context() as patch:
            patch.setattr(workers, "TASK_SECONDS", 0.2)
            ((_, hang),) = pool.map(time.sleep, [600], in_order=True)
        assert "took over" in hang.reason
        one, bug, three = (result for _, result in pool.map(int, "1x3", in_order=True))
    assert (one, type(bug), three) == (1, Failure, 3)


def test_a_worker_killed_while_it_sends_its_result_fails_one_task(tmp_path):
    # Pickle sends the large item before it looks at the next one, which kills the worker.
    killer = "type('Killer', (), {'__reduce__': lambda _: __import__('os')._exit(9)})()"
    with workers.Workers(1, tmp_path) as pool:
        tasks = [f"[bytes(10**6), {killer}]", "1 + 1"]
        death, two = (result for _, result in pool.map(eval, tasks, in_order=True))
    assert "status 9" in death.reason and two == 2


def test_a_worker_that_is_killed_while_idle_fails_no_task(tmp_path):
    with workers.Workers(1, tmp_path) as pool:
        ((_, pid),) = pool.map(eval, ["__import__('os').getpid()"], in_order=True)
        worker = psutil.Process(pid)
        worker.kill()
        while worker.status() != psutil.STATUS_ZOMBIE or worker.num_threads() > 1:
            time.sleep(0.01)
        assert list(pool.map(abs, [-2], in_order=True)) == [(-2, 2)]


def test_tasks_are_taken_a_few_at_a_time(tmp_path):
    tasks = iter(range(2000))
    with workers.Workers(2, tmp_path) as pool:
        assert next(pool.map(abs, tasks, in_order=True)) == (0, 0)
    assert next(tasks) == 4
