"""scripts/setup and scripts/run, on a pretend machine whose programs only log their calls."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tools.generator import FONT_PACKAGES

ROOT = Path(__file__).parent.parent
PYTHON = """
case "$2" in
    venv) mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
    pip) printf '#!/bin/sh\\necho "$@"; cat' > .venv/bin/glyph-photo; chmod +x .venv/bin/*;;
esac
"""


class Machine:
    def __init__(self, folder):
        self.bin, self.clone, self.log = folder / "bin", folder / "my clone", folder / "log"
        self.bin.mkdir()
        shutil.copytree(ROOT / "scripts", self.clone / "scripts")
        shutil.copy(ROOT / "pyproject.toml", self.clone)
        for name in ("cat", "chmod", "cksum", "cp", "dirname", "env", "grep", "mkdir"):
            (self.bin / name).symlink_to(shutil.which(name))
        self.has("id", "echo 0")
        self.has("python3", PYTHON)

    def has(self, name, script=""):
        (self.bin / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.log}"\n{script}\n')
        (self.bin / name).chmod(0o755)

    def run(self, script, *arguments):
        self.log.write_text("")
        command = [self.clone / "scripts" / script, *arguments]
        options = {"env": {"PATH": str(self.bin)}, "input": "piped", "text": True}
        result = subprocess.run(command, capture_output=True, **options)
        assert result.returncode == 0, result.stderr
        return result, self.log.read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("manager", ["apt-get", "dnf", "brew"])
def test_the_first_run_sets_up_and_later_runs_do_nothing(machine, manager):
    machine.has(manager)
    first, calls = machine.run("run", "solve", "-")
    assert first.stdout == "solve -\npiped"
    assert "tesseract" in first.stderr.splitlines()[0]
    assert any(f"{manager} install" in c and "tesseract" in c for c in calls.splitlines())
    second, calls = machine.run("run", "solve", "-")
    assert (second.stdout, second.stderr, calls) == (first.stdout, "", "")


def test_with_no_known_package_manager_it_prints_the_command(machine):
    result, _ = machine.run("run", "--version")
    assert "pacman -S tesseract" in result.stderr
    assert result.stdout.startswith("--version")


def test_changed_dependencies_are_installed(machine):
    machine.has("tesseract")
    machine.run("setup")
    (machine.clone / "pyproject.toml").write_text("changed")
    assert "pip install" in machine.run("setup")[1]


def test_the_tests_get_their_fonts_browser_and_languages(machine):
    for name in ("tesseract", "apt-get", "dpkg-query"):
        machine.has(name)
    _, calls = machine.run("test")
    [install] = (call.split() for call in calls.splitlines() if call.startswith("apt-get install"))
    assert {*FONT_PACKAGES, "chromium", "tesseract-ocr-rus"} <= set(install)
    assert calls.index("--editable .[dev]") < calls.index("-m pytest")
