"""Help, version, completion and doctor, and what each kind of run may import."""

import re
import subprocess
import sys
from importlib import metadata

import pytest
from glyph_photo.cli import app
from glyph_photo.ocr.models import tesseract

COMMANDS = ["solve", "correct", "serve", "batch", "doctor"]


def imported(glyph, *arguments, stdin=""):
    result = glyph(*arguments, stdin=stdin, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    modules = set(re.findall(r"(?m)^import time:.*\| +(\w+)", result.stderr))
    assert "typer" in modules
    return result.stdout, modules


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_is_light_and_has_an_example(glyph, command):
    printed, modules = imported(glyph, *command, "--help")
    assert re.search(rf"Examples?:\s+glyph-photo {''.join(command)}", printed)
    assert not modules & {"numpy", "cv2", "PIL", "starlette", "uvicorn", "pytesseract"}


def test_version_is_light(glyph):
    printed, modules = imported(glyph, "--version")
    assert printed == f"glyph-photo {metadata.version('glyph-photo')}\n"
    assert not modules & {"numpy", "cv2", "PIL", "starlette", "uvicorn", "rich"}


@pytest.mark.parametrize("command", ["solve", "correct"])
def test_a_typed_grid_needs_no_ocr(glyph, stand_in, command):
    stand_in.is_missing()
    outputs = ("-o", "a.png", "-o", "a.html", "-o", "a.pdf")
    printed, modules = imported(glyph, command, "-", *outputs, stdin="CAT\nDOG\nCOW\n\ncat")
    assert "Found 1 of 1 word." in printed
    assert not modules & {"cv2", "pytesseract", "starlette", "uvicorn"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("so", ["solve"]),
        ("solve --wo", ["--words", "--words-file"]),
        ("solve --mode p", ["path"]),
        ("x.jpg --wo", ["--words", "--words-file"]),
        ("x.jpg --lang f", ["fi", "finnish", "fr", "french"]),
    ],
)
def test_shell_completion(glyph, typed, offered):
    env = {
        "_GLYPH_PHOTO_COMPLETE": "complete_bash",
        "COMP_WORDS": f"glyph-photo {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert glyph(env=env).stdout.split() == offered


def test_doctor(glyph):
    result = glyph("doctor")
    assert result.returncode == 0
    assert f"Tesseract {tesseract.version()}" in result.stdout
    assert re.search(rf"pillow +{metadata.version('pillow')}\n", result.stdout)
    assert len(re.findall(r"Trial reading +works", result.stdout)) == 2


def test_doctor_names_only_the_packages_that_are_needed(glyph, tmp_path):
    (tmp_path / "osd.traineddata").touch()
    printed = glyph("doctor", env={"TESSDATA_PREFIX": str(tmp_path)}).stdout
    assert re.search(rf"ru \(Russian\) +{re.escape(tesseract.install_hint('rus'))}\n", printed)
    assert tesseract.install_hint("spa") not in printed


def test_ctrl_c_while_the_program_loads_is_quiet():
    program = (
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def hook(event, what):\n"
        "    if event == 'import' and what[0] in ('typer', 'glyph_photo.solver'):\n"
        "        os.kill(os.getpid(), signal.SIGINT)\n"
        "sys.addaudithook(hook)\n"
        "from glyph_photo.cli.main import main; main()"
    )
    result = subprocess.run([sys.executable, "-c", program, "--version"], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


def test_arguments_are_not_expanded_on_windows(monkeypatch):
    given = {}
    monkeypatch.setattr(type(app.app), "__call__", lambda *_, **options: given.update(options))
    app.run(["solve", "~[1].pdf", "--password", "$HOME"])
    assert given["windows_expand_args"] is False
