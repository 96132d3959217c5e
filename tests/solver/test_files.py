from unittest.mock import Mock

import pytest
from glyph_photo.solver.errors import InputError, OutputError, UsageError
from glyph_photo.solver.files import (
    atomic_output,
    code_page_for,
    decode_text,
    read_text,
    write_atomic,
)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_write_keeps_the_old_file_and_leaves_nothing(tmp_path, failure):
    path = tmp_path / "out.json"
    write_atomic(path, "old")
    with pytest.raises((KeyboardInterrupt, OutputError)), atomic_output(path) as stream:
        stream.write(b"half")
        raise failure
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize("name", ["absent/out.png", "."])
def test_an_unwritable_path(tmp_path, name):
    with pytest.raises(OutputError, match="Cannot write"):
        write_atomic(tmp_path / name, b"x")
    assert not list(tmp_path.iterdir())


def test_a_link_and_permissions_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomic(link, "ñ")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == ("ñ".encode(), 0o600)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64, b"cat\ndog\0\nemu\n", b"\xff\xfeC\0A"]
)
def test_bytes_that_are_not_text(data):
    with pytest.raises(InputError, match="not readable text"):
        decode_text(data)


def test_colour_codes_are_dropped_and_utf16_needs_no_mark():
    assert decode_text(b"\x1b[1;32mCAT\x1b[0m") == "CAT"
    assert decode_text("КОТ\nДОМ\n".encode("utf-16-be")) == "КОТ\nДОМ\n"


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: No such file"):
        read_text(tmp_path / "absent.txt")


@pytest.mark.parametrize("form", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_wins_over_a_named_code_page(form):
    text = decode_text("Ż Ó Ł W\nK O T Y\n".encode(form), code_page="cp1250")
    assert (text, text.code_page) == ("Ż Ó Ł W\nK O T Y\n", None)


@pytest.mark.parametrize(
    ("text", "encoding", "lang", "named"),
    [
        ("PIÑA", None, "auto", "Windows-1252"),
        ("КОТ", None, "ru", "Windows-1251"),
        ("ŻÓŁW", "iso8859-2", "pl", "ISO-8859-2"),
        ("КОТ", "koi8-r", "auto", "KOI8-R"),
    ],
)
def test_a_code_page_is_named(text, encoding, lang, named):
    decoded = decode_text(text.encode(named), code_page=code_page_for(encoding, lang))
    assert (decoded, decoded.code_page) == (text, named)


def test_a_wrong_or_unknown_encoding():
    with pytest.raises(InputError, match="not readable text in Unicode or Windows-1252"):
        decode_text("ŤAVA".encode("cp1250"))
    for name in ("klingon", "hex"):
        with pytest.raises(UsageError, match="no encoding"):
            code_page_for(name)


def test_a_file_that_windows_has_open(tmp_path, monkeypatch):
    error = PermissionError(13, "Permission denied")
    error.winerror = 32
    (tmp_path / "out.pdf").touch()
    monkeypatch.setattr("pathlib.Path.replace", Mock(side_effect=error))
    with pytest.raises(OutputError, match="open in another program"):
        write_atomic(tmp_path / "out.pdf", b"x")
