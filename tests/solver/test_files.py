import pytest
from glyph_photo.solver.errors import InputError, OutputError
from glyph_photo.solver.files import atomic_output, decode_text, read_text, write_atomic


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
