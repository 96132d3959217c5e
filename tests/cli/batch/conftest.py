import csv
import json
import shutil
import subprocess
import sys
import time

import pytest

from tests.cli.console import hear_ctrl_c
from tools.generator import book_pages, write_pdf

COMMAND = ["batch", "book.pdf", "--out", "out", "--jobs", "1"]


class Desk:
    """A test's folder, with book.pdf in it and the results in out/."""

    def __init__(self, folder, glyph):
        self.folder, self.out, self._glyph = folder, folder / "out", glyph
        self.running = []

    def batch(self, *options, expect=0, **keywords):
        result = self._glyph(*COMMAND, *options, **keywords)
        assert result.returncode == expect, result.stderr
        return result

    def start(self, *options):
        command = [*self._glyph.command, *COMMAND, *options]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        run = subprocess.Popen(command, cwd=self.folder, preexec_fn=hear_ctrl_c, **streams)
        self.running.append(run)
        return run

    def path(self, page):
        return self.out / "pages" / f"book.page-{page:04}.json"

    def puzzle(self, page):
        return json.loads(self.path(page).read_bytes())["puzzles"][0]

    def correct(self, page, *commands):
        result = self._glyph("correct", self.path(page), stdin="\n".join(commands))
        assert result.returncode == 0, result.stderr

    def documents(self):
        return sorted(path.name for path in self.out.rglob("*.json"))

    def rows(self):
        with (self.out / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def report(self):
        return (self.out / "report.html").read_text(encoding="utf-8")

    def outputs(self, folder=None):
        """Every file but the run's own notes. A half-written one would show up anywhere."""
        out = (folder or self.folder) / "out"
        files = (path for path in out.rglob("*") if path.is_file())
        shown = (p for p in files if ".glyph-photo" not in p.parts or p.suffix == ".partial")
        return {path.relative_to(out): path.read_bytes() for path in shown}

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture(scope="session")
def pages():
    """A cover, puzzles on pages 2 to 4, a blank page, and the key to page 2."""
    return list(book_pages(3, seed=11, size=9, keys=1))


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory, pages):
    """A folder in which the book was solved in one go."""
    folder = tmp_path_factory.mktemp("unbroken")
    write_pdf(pages, folder / "book.pdf")
    command = [sys.executable, "-m", "glyph_photo.cli", *COMMAND, "--jobs", "2"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def empty_desk(tmp_path, glyph):
    desk = Desk(tmp_path, glyph)
    yield desk
    for process in desk.running:
        process.kill()
        process.communicate()


@pytest.fixture
def desk(empty_desk, unbroken):
    shutil.copy(unbroken / "book.pdf", empty_desk.folder)
    return empty_desk


@pytest.fixture
def solved(desk, unbroken):
    shutil.copytree(unbroken / "out", desk.out)
    return desk
