"""Nothing made from a PDF with a password can be read by other users of the computer."""

import os
import shutil
import stat

import pikepdf
import pytest
from glyph_photo.ocr import read_book
from glyph_photo.solver import save, solve

from tests.cli.web.calls import add_by_hand
from tools.generator import print_page, word_search, write_pdf

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")
LOCKED = ("locked.pdf", "--password", "sesame")


@pytest.fixture(scope="module")
def pdfs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdfs")
    with pikepdf.open(write_pdf([print_page(word_search(1, 8))], folder / "open.pdf")) as pdf:
        pdf.save(folder / "locked.pdf", encryption=pikepdf.Encryption(user="sesame", owner="own"))
    return folder


@pytest.fixture(autouse=True)
def _inputs_and_the_usual_umask(pdfs, tmp_path):
    shutil.copytree(pdfs, tmp_path, dirs_exist_ok=True)
    before = os.umask(0o022)
    yield
    os.umask(before)


def permissions(folder):
    made = (path for path in folder.rglob("*") if path.name not in ("open.pdf", "locked.pdf"))
    return {path.relative_to(folder).as_posix(): stat.S_IMODE(path.stat().st_mode) for path in made}


@pytest.mark.parametrize("style", ["fill", "key"])
def test_the_default_output_is_a_pdf_with_the_same_password(glyph, tmp_path, style):
    assert glyph("solve", *LOCKED, "--style", style).returncode == 0
    assert list(permissions(tmp_path)) == ["locked.solved.pdf"]
    with pytest.raises(pikepdf.PasswordError):
        pikepdf.open(tmp_path / "locked.solved.pdf")
    with pikepdf.open(tmp_path / "locked.solved.pdf", password="sesame") as pdf:
        assert len(pdf.pages) == 1


def test_other_outputs_are_for_their_owner_even_where_a_public_file_was(glyph, tmp_path):
    (tmp_path / "a.png").write_text("old")
    outputs = [part for kind in ("png", "svg", "html", "json") for part in ("-o", f"a.{kind}")]
    assert glyph("solve", *LOCKED, *outputs, "--debug", "stages").returncode == 0
    made = permissions(tmp_path)
    assert made.pop("stages") == 0o700
    assert set(made.values()) == {0o600}
    assert {"a.png", "a.svg", "a.html", "a.json", "stages/1-page.png"} <= made.keys()


def test_corrections_their_backup_and_what_is_made_from_them_are_private(glyph, tmp_path):
    document = tmp_path / "locked.solved.json"
    assert glyph("correct", *LOCKED, stdin="add zebra").returncode == 0
    assert permissions(tmp_path) == {document.name: 0o600, "locked.solved.pdf": 0o600}
    add_by_hand(document, "YAK")
    document.chmod(0o644)
    assert glyph("solve", *LOCKED, "-o", document).returncode == 0
    assert glyph("solve", document, "-o", "no-password.html").returncode == 0
    made = permissions(tmp_path)
    assert {f"{document.name}.bak", "no-password.html"} <= made.keys()
    assert set(made.values()) == {0o600}


def test_a_password_that_is_not_needed_changes_nothing(glyph, tmp_path):
    assert glyph("solve", "open.pdf", "--password", "sesame").returncode == 0
    assert permissions(tmp_path) == {"open.solved.jpg": 0o644}


def test_the_library_saves_privately_too(tmp_path):
    [page] = read_book(tmp_path / "locked.pdf", password="sesame")
    for name in ("a.jpg", "a.json"):
        save(tmp_path / name, solve(page.puzzles[0]), page.picture)
    assert permissions(tmp_path) == {"a.jpg": 0o600, "a.json": 0o600}
