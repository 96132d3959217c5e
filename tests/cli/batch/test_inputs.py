"""Archives, damaged pages, and Windows."""

import io
import struct
import zipfile
from unittest.mock import Mock

import pikepdf
import pytest
from glyph_photo.cli.batch import windows, workers
from glyph_photo.ocr.source import archive
from glyph_photo.ocr.source.pages import open_pages
from glyph_photo.solver import InputError

from tools.generator import write_pdf


def packed(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return stream.getvalue()


def test_an_archive_is_a_book_whose_names_are_never_paths(empty_desk, glyph, pages):
    members = {"../p10.jpg": pages[1].jpeg(), "../p9.jpg": pages[2].jpeg(), "../p11.jpg": b"junk"}
    members |= {"__MACOSX/._p9.jpg": b"junk", "ComicInfo.xml": b"<a/>"}
    (empty_desk.folder / "book.cbz").write_bytes(packed(members))
    result = glyph("batch", "book.cbz", "--out", "out", "--jobs", "1")
    assert result.returncode == 6 and "page 3: ../p11.jpg in book.cbz" in result.stderr
    assert [empty_desk.puzzle(n)["grid"] for n in (1, 2)] == [p.answer.grid for p in pages[2:0:-1]]
    assert not list(empty_desk.folder.parent.rglob("p9*"))
    again = glyph("solve", empty_desk.path(2), "-o", "again.png")
    assert again.returncode == 0 and "rendered grid" not in again.stderr


def test_a_pdf_in_an_archive_gives_all_its_pages(tmp_path, pages):
    pdf = write_pdf(pages[:2], tmp_path / "a.pdf").read_bytes()
    book = open_pages(packed({"a.pdf": pdf, "b.jpg": pages[2].jpeg()}))
    assert (book.count, book.page(3).number) == (3, 3)


@pytest.mark.parametrize(
    "limit, message", [("MAX_MEMBER_BYTES", "MB unpacked"), ("MAX_UNPACKED_BYTES", "GB unpacked")]
)
def test_an_archive_past_a_limit_is_refused(monkeypatch, limit, message):
    monkeypatch.setattr(archive, limit, 999)
    with pytest.raises(InputError, match=message):
        book = open_pages(packed({"a.png": bytes(1000)}))
        book.page(1)


@pytest.mark.parametrize(
    "content, message",
    [(packed({"a.txt": "a"}), "holds no picture"), (packed({"a.png": "a"})[:30], "damaged")],
    ids=["no picture", "cut off"],  # The bytes hold the time, and workers must agree on the names.
)
def test_a_bad_archive_says_why(content, message):
    with pytest.raises(InputError, match=message):
        open_pages(content)


def test_damaged_image_data_fails_its_page(desk):
    with pikepdf.open(desk.folder / "book.pdf", allow_overwriting_input=True) as pdf:
        cut, zeroed, packed_badly = (
            next(iter(p.Resources.XObject.values())) for p in pdf.pages[1:4]
        )
        data = cut.read_raw_bytes()
        cut.write(data[:5000], filter=pikepdf.Name.DCTDecode)
        zeroed.write(data[:900] + bytes(len(data)) + data[-2:], filter=pikepdf.Name.DCTDecode)
        packed_badly.write(b"x\x9c not deflated", filter=pikepdf.Name.FlateDecode)
        pdf.save()
    result = desk.batch("--pages", "2-5", expect=6)
    assert "1 page with no puzzle, 3 failed" in result.stdout
    assert result.stderr.count("image data is damaged") == 3


def test_windows_wildcards_spare_a_name_that_exists(tmp_path):
    for name in ("a[1].pdf", "a1.pdf", "b.jpg", "c.jpg"):
        (tmp_path / name).touch()
    found = windows.expand_wildcards(tmp_path / name for name in ("a[1].pdf", "*.jpg", "*.gif"))
    assert [path.name for path in found] == ["a[1].pdf", "b.jpg", "c.jpg", "*.gif"]


def test_a_windows_worker_is_spared_ctrl_c_and_takes_its_children_along(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers.sys, "platform", "win32")
        patch.setattr(workers.subprocess, "Popen", start := Mock())
        workers._Worker(tmp_path)._start()
    assert start.call_args.kwargs["creationflags"] == 0x200
    kernel = Mock(**{"CreateJobObjectW.return_value": 7, "GetCurrentProcess.return_value": 9})
    windows.bind_children(kernel)
    _, kind, limits, size = kernel.SetInformationJobObject.call_args.args
    assert (kind, struct.unpack_from("I", limits, 16), size) == (9, (0x2000,), 144)
    assert [handle.value for handle in kernel.AssignProcessToJobObject.call_args.args] == [7, 9]
