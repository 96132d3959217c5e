"""The editor with a PDF that needs a password."""

import os
import stat
from urllib.parse import unquote

import pikepdf
import pytest

from tests.cli.web.calls import add
from tools.generator import print_page, word_search, write_pdf


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")
def test_saves_are_private_and_a_download_without_the_password_says_so(serve, client, tmp_path):
    with pikepdf.open(write_pdf([print_page(word_search(1, 8))], tmp_path / "open.pdf")) as pdf:
        pdf.save(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="sesame", owner="own"))
    editor = client(url=serve("locked.pdf", "--password", "sesame"))
    add(editor, "zebra")
    assert stat.S_IMODE((tmp_path / "locked.solved.json").stat().st_mode) == 0o600
    for kind in ("picture", "page", "document"):
        assert "not encrypted" in unquote(editor.get(f"download/{kind}").headers["X-Notice"])
    key = editor.get("download/key")
    assert (key.headers["X-Notice"], b"/Encrypt" in key.content) == ("", True)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")
def test_a_list_from_an_encrypted_file_makes_the_saves_private(serve, client, pets, tmp_path):
    with pikepdf.open(write_pdf([print_page(word_search(1, 8))], tmp_path / "open.pdf")) as pdf:
        pdf.save(tmp_path / "list.pdf", encryption=pikepdf.Encryption(user="sesame", owner="own"))
    arguments = ("--words-file", "list.pdf", "--words", "cat", "--password", "sesame")
    editor = client(url=serve(pets, *arguments))
    add(editor, "zebra")
    assert stat.S_IMODE((tmp_path / "pets.solved.json").stat().st_mode) == 0o600
    assert "not encrypted" in unquote(editor.get("download/blank").headers["X-Notice"])
