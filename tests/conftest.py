import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.ocr.truth")

COMMAND = [sys.executable, "-m", "glyph_photo.cli"]
# Pseudo-terminals, resource limits and shell scripts.
NEEDS_POSIX = re.compile(r"import (?:pty|resource)\b|tests\.cli\.console|#!/bin/sh")


def pytest_ignore_collect(collection_path):
    if os.name == "nt" and collection_path.match("test_*.py"):
        return bool(NEEDS_POSIX.search(collection_path.read_text(encoding="utf-8"))) or None
    return None


def pytest_report_header():
    return ["Left out: the test files that need POSIX."] if os.name == "nt" else []


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """Built dictionaries stay out of the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLYPH_PHOTO_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def glyph(tmp_path):
    """Run the command line in `tmp_path`, as a user does. No run may end in a traceback."""

    def run(*arguments, stdin="", env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        result = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            env={**os.environ, **(env or {})},
            encoding="utf-8",
            timeout=120,
            **options,
        )
        assert "--verbose" in arguments or "Traceback" not in (result.stderr or "")
        return result

    run.command = COMMAND
    return run


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    """An empty folder for the temporary files of this process and its children."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


class StandIn:
    """A shell script on PATH in Tesseract's place. The real one gives its version and languages."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._monkeypatch = folder, monkeypatch
        self._log = folder / "pids"
        self.real = shutil.which("tesseract")

    def runs(self, script):
        program = self._folder / "tesseract"
        program.write_text(
            "#!/bin/sh\n"
            f'case "$1" in --list-langs | --version) exec "{self.real}" "$@" ;; esac\n'
            f'echo $$ >> "{self._log}"\n{script}\n'
        )
        program.chmod(0o755)
        self._monkeypatch.setenv("PATH", str(self._folder), prepend=os.pathsep)

    def hangs(self):
        self.runs("exec sleep 600")

    def is_missing(self):
        self._monkeypatch.setenv("PATH", str(self._folder))

    @property
    def started(self):
        return [int(pid) for pid in self._log.read_text().split()] if self._log.exists() else []

    def wait_until_started(self):
        deadline = time.monotonic() + 60
        while not self.started:
            assert time.monotonic() < deadline, "Tesseract was never called"
            time.sleep(0.02)

    @property
    def alive(self):
        def exists(pid):
            try:
                os.kill(pid, 0)
            except ProcessLookupError:
                return False
            return True

        return [pid for pid in self.started if exists(pid)]


@pytest.fixture
def stand_in(tmp_path_factory, monkeypatch):
    if os.name == "nt":
        pytest.skip("The stand-in for Tesseract is a shell script.")
    return StandIn(Path(tmp_path_factory.mktemp("stand-in")), monkeypatch)
