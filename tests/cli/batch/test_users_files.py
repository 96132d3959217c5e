"""Batch never deletes or replaces a file that it did not write, or that was changed since."""

import json
import os
import stat
from pathlib import Path

import pikepdf
import pytest
from glyph_photo.cli.batch.folder import OutFolder
from glyph_photo.cli.batch.store.manifest import Manifest


def annotate(path):
    path.write_bytes(path.read_bytes() + b"my note")
    return path.read_bytes()


@pytest.mark.parametrize(
    "name",
    [
        "summary.csv",
        "report.html",
        "solved.pdf",
        "keys.pdf",
        "thumbnails/me.jpg",
        "backups/tax.zip",
    ],
)
def test_a_folder_with_a_users_file_in_the_way_is_refused(desk, name):
    (desk.out / name).parent.mkdir(parents=True)
    (desk.out / name).write_text("mine")
    for _ in range(2):
        assert Path(name).parts[0] in desk.batch("--keys", expect=2).stderr
    assert desk.outputs() == {Path(name): b"mine"}


def test_a_failed_run_does_not_make_the_folder_batchs_own(desk):
    desk.batch("--pages", "99", expect=2)
    (desk.out / "summary.csv").write_text("mine")
    assert "already holds summary.csv" in desk.batch(expect=2).stderr
    assert desk.outputs() == {Path("summary.csv"): b"mine"}


def test_changed_results_move_to_backups(solved, unbroken):
    names = ("solved.pdf", "summary.csv", "report.html", "thumbnails/book.page-0005.jpg")
    mine = {Path("backups", name): annotate(solved.out / name) for name in names}
    (solved.out / "thumbnails/book.page-0005.large.jpg").unlink()  # so that both are written again
    # Its own digest leaves out `source`, so only the manifest shows this change.
    document = json.dumps(json.loads(solved.path(2).read_bytes()) | {"source": "mine.pdf"})
    solved.path(2).write_text(document)
    mine[Path("backups/pages", solved.path(2).name)] = document.encode()

    warnings = solved.batch().stderr
    assert solved.outputs() == solved.outputs(unbroken) | mine
    assert all(f"moved to out/{backup}" in warnings for backup in mine)

    mine[Path("backups/summary.2.csv")] = annotate(solved.out / "summary.csv")
    solved.batch()
    assert solved.outputs() == solved.outputs(unbroken) | mine


def test_an_outdated_keys_pdf_is_deleted_only_if_unchanged(solved, glyph):
    keys = solved.out / "keys.pdf"
    solved.batch("--keys")
    refused = glyph("batch", "out/keys.pdf", "--out", "out")
    assert refused.returncode == 2 and "written over out/keys.pdf" in refused.stderr
    original, mine = keys.read_bytes(), annotate(keys)
    assert "out/keys.pdf is out of date" in solved.batch().stderr
    assert keys.read_bytes() == mine

    keys.write_bytes(original)
    solved.batch()
    assert not keys.exists()
    keys.write_text("mine")
    assert "keys.pdf" not in solved.batch().stderr
    assert keys.read_text() == "mine"


def test_a_link_or_a_folder_in_a_results_place_is_moved_away(tmp_path):
    out, target = OutFolder(tmp_path / "out"), tmp_path / "mine.txt"
    target.write_text("mine")
    with out.locked():
        (out.pages / "link").symlink_to(target)
        (out.pages / "folder").mkdir()
        for name in ("link", "folder"):
            Manifest(out).write(out.pages / name, b"result")
            assert (out.pages / name).read_text() == "result"
    assert target.read_text() == "mine" and (out.backups / "pages/folder").is_dir()


def test_a_run_killed_just_before_it_replaces_a_result_still_owns_it(tmp_path):
    out, path = OutFolder(tmp_path), tmp_path / "summary.csv"
    with out.locked():
        Manifest(out).write(path, b"first")
        Manifest(out).prepare_to_write(path, "the hash of what was never written")
        with out.manifest.open("a") as journal:
            journal.write('\n["half a li')
        Manifest(out).write(path, b"second")
        Manifest(out).write(path, b"third")
    assert path.read_text() == "third" and not out.backups.exists()


def open_to_others(folder):
    paths = (folder, *folder.rglob("*"))
    return {path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077}


def encrypt(path):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.save(encryption=pikepdf.Encryption(user="sesame", owner="owner"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no POSIX permissions.")
class TestResultsOfAProtectedBook:
    def test_a_new_folder_is_private(self, desk):
        encrypt(desk.folder / "book.pdf")
        desk.batch("--password", "sesame", "--pages", "2", "--keys", umask=0o022)
        assert desk.path(2).exists() and open_to_others(desk.out) == set()

    @pytest.mark.parametrize("has_other_uses", [False, True])
    def test_earlier_results_become_private(self, solved, has_other_uses):
        encrypt(solved.folder / "book.pdf")
        if has_other_uses:
            (solved.out / "notes.txt").touch()
        for path in (solved.out, *solved.out.rglob("*")):
            path.chmod(0o755)
        solved.batch("--password", "sesame", "--pages", "2")
        assert open_to_others(solved.out) == ({"out", "notes.txt"} if has_other_uses else set())
