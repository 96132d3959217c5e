"""`solve` and `correct` from a picture to the files that they write."""

import json
import math
import subprocess

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import ExifTags, Image

from tools.generator import PageStyle, book_pages, print_page, word_search, write_pdf


@pytest.fixture(scope="module")
def scene():
    return print_page(word_search(1, 10))


def only_puzzle(result):
    assert result.returncode == 0, result.stderr
    [puzzle] = json.loads(result.stdout)["puzzles"]
    return puzzle


def assert_reads(puzzle, answer):
    assert puzzle["grid"] == answer.grid
    assert math.dist(puzzle["centers"][0][0], answer.centers[0][0]) < answer.pitch / 4


def test_a_phone_photo_comes_back_upright_and_without_its_metadata(glyph, tmp_path, scene):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Secret"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Secret"}
    (tmp_path / "photos").mkdir()
    stored = scene.image.transpose(Image.Transpose.ROTATE_90)
    stored.save(tmp_path / "photos/page.jpg", exif=exif, comment="Secret", xmp=b"Secret")

    result = glyph("solve", "photos/page.jpg")
    assert f"Found {len(scene.answer.words)} of {len(scene.answer.words)} words" in result.stdout
    glyph("solve", "photos/page.jpg", "-o", "a.png", "-o", "a.webp", "-o", "a.pdf")
    for name in ("page.solved.jpg", "a.png", "a.webp"):
        image = Image.open(tmp_path / name)
        assert (image.size, dict(image.getexif())) == (scene.image.size, {})
    assert not [path for path in tmp_path.glob("*.*") if b"Secret" in path.read_bytes()]


def test_a_picture_on_standard_input(glyph, tmp_path, scene):
    command = [*glyph.command, "solve", "-", "--json"]
    result = subprocess.run(command, input=scene.jpeg(), capture_output=True, cwd=tmp_path)
    assert_reads(only_puzzle(result), scene.answer)
    assert not list(tmp_path.iterdir())


def test_rotate_crop_and_debug(glyph, tmp_path):
    both = print_page(word_search(1, 8), word_search(2, 8), style=PageStyle(across=True))
    width, height = both.image.size
    both.image.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "turned.png")
    options = ("--rotate", 90, "--crop", f"0,0,{height},{width // 2}", "--debug", "stages")
    assert only_puzzle(glyph("solve", "turned.png", "--json", *options))["grid"] == (
        both.answers[1].grid
    )
    assert len(list((tmp_path / "stages").iterdir())) > 1


def test_the_list_may_be_a_picture(glyph, tmp_path, scene):
    _, y = scene.answer.centers[-1][0]
    below = (0, y + scene.answer.pitch * 0.7, *scene.image.size)
    scene.image.crop(below).save(tmp_path / "list.png")
    grid = scene.answer.typed().partition("\n\n")[0]
    puzzle = only_puzzle(glyph("solve", "-", "--words-file", "list.png", "--json", stdin=grid))
    assert sorted(puzzle["words"]) == sorted(scene.answer.words)


def test_a_book_gives_its_first_puzzle_or_the_page_asked_for(glyph, tmp_path):
    pages = list(book_pages(2, size=10))
    with pikepdf.open(write_pdf(pages, tmp_path / "open.pdf")) as pdf:
        pdf.save(tmp_path / "book.pdf", encryption=pikepdf.Encryption(user="key", owner="own"))
    assert glyph("solve", "book.pdf").returncode == 3
    book = ("solve", "book.pdf", "--password", "key", "--json")

    first = glyph(*book)
    assert only_puzzle(first)["page"] == 2
    assert "glyph-photo batch book.pdf" in first.stderr
    chosen = glyph(*book, "--page", 3, "-o", "page.pdf")
    assert (only_puzzle(chosen)["grid"], "batch" in chosen.stderr) == (pages[2].answer.grid, False)
    assert len(pdfium.PdfDocument(tmp_path / "page.pdf", password="key")) == 1
    listed = glyph(*book, "--page", 3, "--words-file", "open.pdf")
    assert (listed.returncode, "--list-page" in listed.stderr) == (3, True)
    listed = glyph(*book, "--page", 3, "--words-file", "open.pdf", "--list-page", 3)
    assert sorted(only_puzzle(listed)["words"]) == sorted(pages[2].answer.words)
    assert [glyph(*book, "--page", page).returncode for page in (1, 9)] == [1, 2]


def test_a_correction_is_solved_again_without_ocr(glyph, tmp_path, scene, stand_in):
    scene.save(tmp_path / "page.png")
    assert glyph("correct", "page.png", "--set", "1,1=Ñ", stdin="1,2=Ö\n").returncode == 0
    overlay = np.asarray(Image.open(tmp_path / "page.solved.jpg"))
    (tmp_path / "page.solved.jpg").unlink()
    stand_in.runs("exit 1")
    assert "1  Ñ  Ö" in glyph("solve", "page.solved.json").stdout
    assert np.array_equal(Image.open(tmp_path / "page.solved.jpg"), overlay)
    assert np.ptp(overlay, axis=2).max() > 50  # it has rings in colour
    assert not stand_in.started
