"""The public Python names, used as their documentation shows."""

import math
import subprocess
import sys
from pathlib import Path

import glyph_photo.solver
import pytest
from glyph_photo.ocr import read, read_book
from glyph_photo.solver import GlyphPhotoError, Puzzle, UsageError, errors, load, save, solve
from PIL import Image

SAMPLES = Path(__file__).parent.parent / "samples"
BOARD = SAMPLES / "boggle.jpg"
PETS = Puzzle.from_rows(["CATX", "DOGY", "QRSZ"])


def test_read_takes_an_open_file():
    with BOARD.open("rb") as file:
        assert read(file) == read(BOARD)


def test_a_books_page_is_saved_on_its_own_pdf_page(tmp_path):
    [page] = read_book(SAMPLES / "book.pdf", pages=[2])
    solutions = [solve(puzzle) for puzzle in page.puzzles]
    for name in ("a.pdf", "a.svg", "a.html", "a.png", "a.json"):
        save(tmp_path / name, solutions, page.picture)
    assert load(tmp_path / "a.json") == page.puzzles
    assert read(tmp_path / "a.pdf", words=())[0].shape == page.puzzles[0].shape
    assert "book.pdf" in (tmp_path / "a.json").read_text()


@pytest.mark.parametrize(
    "rows", [["CATX", "DOGY", "QRSZ"], ["c a t x", "d o g y", "q r s z"], PETS.grid]
)
def test_solve_takes_rows(rows):
    assert solve(rows, words=["cat"]) == solve(PETS, words=["cat"])


def test_a_dictionary_may_be_any_iterable():
    assert solve(PETS, dictionary=iter(["cat", "cog", "emu"])).found == ("CAT", "COG")


def test_corrections_make_new_puzzles():
    puzzle = PETS.with_cell(0, 0, "b").with_words(["bat", "dog"])
    assert (solve(puzzle).found, PETS.grid[0][0]) == (("BAT", "DOG"), "C")


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve([PETS]),
        lambda: solve(None),
        lambda: solve([[1, 2], [3, 4]]),
        lambda: solve([]),
        lambda: solve(PETS, mode="zig"),
        lambda: solve(PETS, words=[1]),
        lambda: solve(PETS, words=7),
        lambda: solve(PETS, dictionary=7),
        lambda: solve(PETS, min_length="3"),
        lambda: PETS.with_cell(0, 0, 7.5),
        lambda: PETS.with_cell("0", 0, "A"),
        lambda: read(None),
        lambda: read(BOARD, mode="zig"),
        lambda: read(BOARD, crop=(1, 2, 3)),
        lambda: read(BOARD, crop=(0, 0, math.nan, 9)),
        lambda: read(BOARD, crop="0,0,9,9"),
        lambda: read(BOARD, corners=(0, 0, 9, 9, 9, 0, 0, 9)),
        lambda: read(BOARD, size=(4, 4)),
        lambda: read(BOARD, page="1"),
        lambda: read(BOARD, lang="klingon"),
        lambda: list(read_book(BOARD, colour=True)),
        lambda: list(read_book(BOARD, pages=3)),
        lambda: save("a.json", PETS),
    ],
)
def test_a_wrong_argument_says_what_to_pass(call):
    with pytest.raises(UsageError, match=r"Give|Choose") as caught:
        call()
    assert "--" not in str(caught.value)


def test_every_error_class_is_exported():
    classes = {
        n for n, c in vars(errors).items() if isinstance(c, type) and issubclass(c, GlyphPhotoError)
    }
    assert len(classes) > 5 and classes <= set(glyph_photo.solver.__all__)


def test_a_solution_is_short_in_print_and_a_picture_in_a_notebook(tmp_path):
    solution = solve(PETS, words=["cat", "emu"])
    assert repr(solution) == "<Solution 3x4 line, 1 of 2 words, check>"
    assert repr(solution.puzzle) == "<Puzzle 3x4, 2 words, 0 doubtful cells>"
    (tmp_path / "a.png").write_bytes(solution._repr_png_())
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.width > picture.height > 100


def test_the_library_changes_nothing_for_its_host():
    program = f"""
import os, cv2, pytesseract.pytesseract as pytesseract
from PIL import Image

def state():
    return dict(os.environ), dict(vars(pytesseract)), Image.MAX_IMAGE_PIXELS, cv2.getNumThreads()

before = state()
from glyph_photo.ocr import read
from glyph_photo.solver import draw, solve
draw(solve(read({str(SAMPLES / "puzzle.jpg")!r})[0]))
assert state() == before
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
