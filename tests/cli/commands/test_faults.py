"""Each fault gives the result, or one clear line and its exit code, and leaves nothing behind."""

import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from glyph_photo.cli.jobs.inputs import load
from glyph_photo.ocr.options import ReadOptions
from glyph_photo.solver import InputError
from PIL import Image

from tests.cli.console import Console
from tests.cli.misread import save_misread
from tools.generator import print_page, word_search

PETS = "CATX\nDOGY\nQRSZ\n\ncat, dog\n"
RUSSIAN = "КОТ\nДОМ\nЛЕС\n\nкот, мол"


@pytest.fixture(scope="module")
def scene():
    return print_page(word_search(1, 10))


@pytest.fixture
def picture(scene, tmp_path):
    return scene.save(tmp_path / "page.png")


def assert_refused(result, code, words):
    assert (result.returncode, result.stdout) == (code, ""), result.stderr
    [line] = result.stderr.splitlines()
    assert words in line


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b"", 3, "is empty"),
        (bytes(range(256)) * 9, 3, "not a picture, a PDF or text"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", 3, "cut off"),
        (b"PK\x03\x04\x14\0", 3, "glyph-photo batch"),
        (b"%PDF-1.7\n1 0 obj", 3, "cut off"),
        (b'{"format": "glyph-photo", "vers', 3, "damaged"),
        (b'{"format": "glyph-photo", "version": 99}', 3, "Upgrade"),
        (b"CATX\nDOGY\nQRS\nABCD\nEFGH\n", 3, "ine 3"),
    ],
)
def test_bad_input(glyph, tmp_path, content, code, words):
    (tmp_path / "input.jpg").write_bytes(content)
    assert_refused(glyph("solve", "input.jpg"), code, words)
    assert names(tmp_path) == ["input.jpg"]


def test_input_that_is_no_file(glyph):
    assert_refused(glyph("solve", "absent.jpg"), 3, "absent.jpg does not exist")
    assert_refused(glyph("solve", "."), 3, "batch")
    assert_refused(glyph("solve", "x" * 5000), 3, "Cannot read")


def test_a_folder_points_to_batch_on_windows_too(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "open", Mock(side_effect=PermissionError(13, "Permission denied")))
    with pytest.raises(InputError, match=r"is a folder.*batch"):
        load(tmp_path, ReadOptions())


def test_a_gigabyte_of_text_is_refused(glyph, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.write(b"ABCD\n" * 1000)
        file.truncate(10**9)
    assert_refused(glyph("solve", "huge.txt"), 3, "past the limit")


def test_a_picture_with_no_puzzle(glyph, tmp_path):
    Image.new("RGB", (600, 400), "white").save(tmp_path / "blank.png")
    assert_refused(glyph("solve", "blank.png"), 1, "puzzle")
    assert names(tmp_path) == ["blank.png"]


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--set", "9,9=A"], 2, "no row 9"),
        (["--set", "1,1=7"], 2, "not a letter"),
        (["--set", "A"], 2, "3,7=Q"),
        (["--rotate", "45"], 2, "0, 90, 180 or 270"),
        (["--crop", "1,2,3"], 2, "X,Y,WIDTH,HEIGHT"),
        (["--crop", "0,0,nan,5"], 2, "X,Y,WIDTH,HEIGHT"),
        (["--lang", "klingon"], 2, "Unknown language"),
        (["--words", ", ,"], 2, "no word"),
        (["--words", "cat", "--dictionary", "english"], 2, "one or the other"),
        (["--show", ""], 2, "take a word"),
        (["-o", "out.docx"], 2, ".html"),
        (["--words-file", "absent"], 3, "does not exist"),
        (["--dictionary", "klingon"], 3, "no dictionary"),
    ],
)
def test_wrong_options(glyph, tmp_path, options, code, words):
    assert_refused(glyph("solve", "-", "-o", "other.png", *options, stdin=PETS), code, words)
    assert names(tmp_path) == []


def test_no_output_replaces_an_input(glyph, tmp_path):
    save_misread(tmp_path)
    (tmp_path / "link.png").symlink_to("page.png")
    (tmp_path / "typed.json").write_text(PETS)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for source, output in [
        ("page.png", "./page.png"),
        ("page.png", "link.png"),
        ("page.json", "page.png"),
        ("typed.json", "typed.json"),
    ]:
        assert_refused(glyph("solve", source, "-o", output), 2, "overwrite an input")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("shell", ['"$@" < page.png', 'cat page.png | "$@"'])
def test_no_output_replaces_the_file_on_standard_input(glyph, tmp_path, picture, shell):
    before = picture.read_bytes()
    command = ["sh", "-c", shell, "sh", *glyph.command, "solve", "-", "-o", "page.png"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert_refused(result, 2, "overwrite an input")
    assert picture.read_bytes() == before


@pytest.mark.parametrize("name", ["kept.png", "kept.json"])
def test_a_read_only_file_is_not_replaced(glyph, tmp_path, name):
    (tmp_path / name).write_text("mine")
    (tmp_path / name).chmod(0o444)
    result = glyph("solve", "-", "-o", name, stdin=PETS)
    assert (result.returncode, f"{name}: it is read-only" in result.stderr) == (5, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("output", ["taken.png", "absent/out.png"])
def test_an_output_that_cannot_be_written_costs_nothing_else(glyph, tmp_path, output):
    (tmp_path / "taken.png").mkdir()
    result = glyph("solve", "-", "-o", output, "-o", "other.png", stdin=PETS)
    assert (result.returncode, "Found 2 of 2 words" in result.stdout) == (5, True)
    assert f"Error: Cannot write {output}" in result.stderr
    assert names(tmp_path) == ["other.png", "taken.png"]


def test_a_full_disk_leaves_the_old_output_whole(glyph, tmp_path):
    import resource

    def allow_small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (tmp_path / "out.png").write_text("old")
    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}
    options = {"stdin": PETS, "env": quiet, "preexec_fn": allow_small_files_only}
    result = glyph("solve", "-", "-o", "out.png", **options)
    assert (result.returncode, "Cannot write" in result.stderr) == (5, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_costs_no_file(glyph, tmp_path, options):
    reader, writer = os.pipe()
    os.close(reader)
    result = glyph("solve", "-", "-o", "out.png", *options, stdin=PETS, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "Wrote out.png\n")
    assert names(tmp_path) == ["out.png"]


def test_standard_output_that_cannot_be_written(glyph, tmp_path):
    (tmp_path / "read-only").touch()
    with (tmp_path / "read-only").open() as file:
        result = glyph("solve", "-", stdin=PETS, stdout=file)
    assert (result.returncode, "standard output" in result.stderr) == (5, True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_that_is_not_utf8(tmp_path, encoding):
    (tmp_path / "grid.txt").write_text(RUSSIAN, encoding="utf-8")
    env = {"PYTHONIOENCODING": encoding}
    with Console(tmp_path, "solve", "grid.txt", "--mode", "path", env=env) as terminal:
        assert (terminal.finish(), "row 1, column 1  E E" in terminal.text) == (0, True)
    with Console(tmp_path, "solve", "grid.txt", "--json", env=env) as terminal:
        assert terminal.finish() == 0
    assert json.loads(terminal.text)["puzzles"][0]["words"] == ["КОТ", "МОЛ"]


def test_a_pipe_gets_utf8_whatever_the_code_page(glyph):
    result = glyph("solve", "-", "-o", "кот.png", stdin=RUSSIAN, env={"PYTHONIOENCODING": "cp1252"})
    assert ("КОТ" in result.stdout, "кот.png" in result.stderr) == (True, True)


def test_a_name_cannot_drive_the_terminal(glyph):
    result = glyph("solve", "a\x1b[2J\nb.jpg")
    assert_refused(result, 3, r"a\x1b[2J\nb.jpg")


@pytest.mark.parametrize("name", ["my año [1] 100%.png", "-dash.png", os.fsdecode(b"\xff.png")])
def test_awkward_paths(glyph, tmp_path, picture, name):
    picture.rename(tmp_path / name)
    assert glyph("correct", name).returncode == 0
    document = tmp_path / f"{Path(name).stem}.solved.json"
    assert "Warning" not in glyph("solve", document, "-o", document.with_suffix(".html")).stderr
    assert [Path(name).suffix for name in names(tmp_path)] == [".png", ".html", ".jpg", ".json"]


@pytest.mark.parametrize(
    ("script", "words"),
    [("kill -SEGV $$", "crashed"), ("echo rubbish", "no sense"), ("exec sleep 600", "timed out")],
)
def test_a_broken_tesseract(glyph, tmp_path, picture, stand_in, scratch, script, words):
    stand_in.runs(script)
    limit = {"GLYPH_PHOTO_TIMEOUT": "1"}
    assert_refused(glyph("solve", picture, env=limit), 4, words)
    doctor = glyph("doctor", env=limit)
    assert (doctor.returncode, words in doctor.stderr) == (4, True)
    assert (names(tmp_path), names(scratch), stand_in.alive) == (["page.png"], [], [])


def test_without_tesseract_the_grid_is_still_read(glyph, scene, picture, stand_in):
    stand_in.is_missing()
    result = glyph("solve", picture, "--json")
    assert json.loads(result.stdout)["puzzles"][0]["grid"] == scene.answer.grid
    assert "Tesseract" in result.stderr and "install" in result.stderr
    assert "Tesseract is not installed" in glyph("doctor").stdout
    listed = glyph("solve", "-", "--words-file", picture, "--json", stdin=PETS)
    assert set(scene.answer.words) <= set(json.loads(listed.stdout)["puzzles"][0]["words"])


@pytest.mark.parametrize("options", [[], ["--verbose"]])
def test_a_bug_asks_for_a_report(options):
    program = "from glyph_photo.cli import main; from glyph_photo.cli.jobs import loading; "
    program += "loading.load = None; main.main()"
    command = [sys.executable, "-c", program, "solve", "-", *options]
    result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 70
    assert "Please report" in result.stderr.splitlines()[-1]
    assert ("Traceback" in result.stderr) == bool(options)
