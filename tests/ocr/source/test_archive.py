"""A file inside an archive is read as it would be on its own."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.source.pages import open_pages
from glyph_photo.solver import InputError

from tools.generator import word_search
from tools.generator.typeset import Typeset

SAMPLES = Path(__file__).parents[3] / "samples"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)
    return stream.getvalue()


def test_a_zipped_pdf_gives_the_same_puzzles_as_the_pdf(glyph, tmp_path):
    book = (SAMPLES / "book.pdf").read_bytes()
    (tmp_path / "book.pdf").write_bytes(book)
    (tmp_path / "book.zip").write_bytes(zipped({"book.pdf": book}))

    def batched(name):
        out = tmp_path / f"{name}-out"
        assert glyph("batch", name, "--pages", "2", "--out", out, "--jobs", 1).returncode == 0
        paths = sorted((out / "pages").glob("*.json"))
        return [json.loads(path.read_text(encoding="utf-8"))["puzzles"] for path in paths]

    assert read(tmp_path / "book.zip", page=2) == read(tmp_path / "book.pdf", page=2)
    assert batched("book.zip") == batched("book.pdf") != []


def test_a_zipped_pdf_keeps_its_text_layer_after_another_file(tmp_path, stand_in):
    stand_in.runs("exit 1")
    answer = word_search(1, 10, words=["BADGER", "CAPYBARA", "FALCON", "OTTER"])
    pdf = Typeset().puzzle(answer).save(tmp_path / "b.pdf").read_bytes()
    archive = zipped({"a.jpg": (SAMPLES / "puzzle.jpg").read_bytes(), "b.pdf": pdf})
    pages = open_pages(archive)
    assert (pages.pdf_page(1), pages.pdf_page(2).number) == (None, 1)
    (puzzle,) = read(archive, page=2)
    assert (puzzle.page, puzzle.grid, puzzle.warnings) == (2, answer.grid, ())
    assert {cell.confidence for _, cell in puzzle.placed_cells()} == {1}


@pytest.mark.parametrize(
    ("name", "encoding"), [("сканы.jpg", "utf-8"), ("größe.jpg", "utf-8"), ("größe.jpg", "cp437")]
)
def test_a_damaged_member_is_named_as_typed_and_by_its_page(name, encoding):
    # `zipfile` sets the UTF-8 flag for any name but an ASCII one, so the name is swapped in later.
    stored = name.encode(encoding)
    placeholder = "x" * (len(stored) - 4) + ".jpg"
    archive = zipped({"a.pdf": (SAMPLES / "book.pdf").read_bytes(), placeholder: b"\xff\xd8\xff"})
    archive = archive.replace(placeholder.encode(), stored)
    pages = open_pages(archive, name="scans.zip")
    with pytest.raises(InputError) as raised:
        pages.page(7)
    assert f"{name} in scans.zip (page 7) is damaged" in str(raised.value)
