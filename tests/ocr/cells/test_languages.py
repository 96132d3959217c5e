"""Pictures in any language, with nothing typed."""

import json
from random import Random

import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.models import tesseract
from glyph_photo.solver import NoPuzzleError, load, save, solve
from glyph_photo.solver.languages import LANGUAGES
from glyph_photo.solver.letters import fold
from PIL import Image, ImageDraw, ImageFont

from tests.ocr.truth import assert_solved
from tools.generator import Answer, PageStyle, app_screen, print_page
from tools.generator.languages import page_in, puzzle_in

CYRILLIC = ("ru", "uk", "bg", "sr")


def board(rows):
    return Answer([row.split() for row in rows.split(", ")], mode="path")


@pytest.fixture
def only_english_data(monkeypatch):
    monkeypatch.setattr(tesseract, "languages", lambda: {"eng"})


@pytest.mark.parametrize(
    "code", [one.code for one in LANGUAGES if one.code not in {*CYRILLIC, "lt"}]
)
def test_a_language_is_found_and_read_without_its_data(only_english_data, code):
    page = page_in(code)
    (puzzle,) = read(page.image)
    assert (puzzle.lang, puzzle.warnings) == (code, ())
    assert_solved(puzzle, page.answer)


def test_a_list_that_lost_its_ogonek_does_not_take_it_from_the_grid(only_english_data):
    page = page_in("lt")
    (puzzle,) = read(page.image)
    assert (puzzle.lang, puzzle.grid) == ("lt", page.answer.grid)
    assert sorted(map(fold, puzzle.words)) == sorted(map(fold, page.answer.words))
    assert not solve(puzzle).missing or puzzle.uncertain


@pytest.mark.parametrize("code", CYRILLIC)
def test_a_cyrillic_language_is_found_and_its_missing_data_named(only_english_data, code):
    page = page_in(code)
    (puzzle,) = read(page.image)
    assert (puzzle.lang, puzzle.grid) == (code, page.answer.grid)
    (data,) = (one.tesseract for one in LANGUAGES if one.code == code)
    (setup,) = (concern for concern in puzzle.concerns if concern.about == "setup")
    assert tesseract.install_hint(data) in setup


@pytest.mark.parametrize("code", ["es", "de", "ru"])
def test_a_language_is_read_with_its_own_data(code):
    page = page_in(code)
    (puzzle,) = read(page.image)
    assert (puzzle.lang, puzzle.warnings) == (code, ())
    assert_solved(puzzle, page.answer)


@pytest.mark.parametrize("code", ["es", "el", "ru"])
def test_small_letters(code):
    page = page_in(code, style=PageStyle(lower_case=True, list_place=None))
    assert read(page.image)[0].grid == page.answer.grid


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("T O M E, P A X B, H E K A, O T E M", "en"),  # Greek and Russian have all these shapes too
        ("K O T Y, M A R N, E L Ś A, W I D O", "pl"),
        ("Д І М А, Л И С Т, Ж О Б Е, П Р Я К", "uk"),
    ],
)
def test_a_board_is_english_unless_a_letter_says_otherwise(rows, code):
    (puzzle,) = read(print_page(board(rows), style=PageStyle(title="", pitch=90)).image)
    assert (puzzle.lang, puzzle.grid) == (code, board(rows).grid)


@pytest.mark.parametrize("list_place", ["below", None])
def test_specks_and_pen_marks_are_no_accents(list_place):
    page, rng = page_in("en", style=PageStyle(list_place=list_place)), Random(0)
    draw = ImageDraw.Draw(page.image)
    for x, y in rng.sample([center for row in page.answer.centers for center in row], 50):
        x, y = x + rng.uniform(-9, 9), y + rng.choice((-1, 1)) * rng.uniform(15, 20)
        if rng.random() < 0.7:
            draw.circle((x, y), rng.uniform(0.8, 2), (40, 40, 40))
        else:
            draw.line((x, y, x + rng.uniform(-8, 8), y + rng.uniform(-4, 4)), (40, 40, 90), 2)
    (puzzle,) = read(page.image)
    assert (puzzle.lang, puzzle.grid) == ("en", page.answer.grid)


def test_a_language_that_is_given_is_kept_and_its_misfit_is_named():
    (puzzle,) = read(page_in("ru").image, lang="en", words=())
    assert puzzle.lang == "en"
    assert "foreign-letters" in [concern.code for concern in puzzle.concerns]


@pytest.mark.parametrize("letters", ["אבגדהחטכלמעפצקשת", "აბგდევზთკლმპჟრსტფქღშ"])
def test_a_script_that_cannot_be_read_is_named_as_the_cause(letters):
    picture, rng = Image.new("RGB", (600, 600), "white"), Random(0)
    draw, face = ImageDraw.Draw(picture), ImageFont.truetype("DejaVuSans.ttf", 32)
    for row in range(10):
        for column in range(10):
            draw.text((75 + 50 * column, 75 + 50 * row), rng.choice(letters), "black", face, "mm")
    with pytest.raises(NoPuzzleError, match="not Latin, Greek or Cyrillic"):
        read(picture)


def sharp_s_page():
    grid = puzzle_in("de").grid
    grid[0][:6] = "straße"
    return print_page(
        Answer(grid, ("STRAßE",)), style=PageStyle(lower_case=True, list_case="lower")
    )


SAVED = {
    "sharp s": sharp_s_page,
    "dotted I": lambda: page_in("tr"),
    "thorn": lambda: page_in("is"),
    "Greek": lambda: page_in("el"),
    "digits": lambda: page_in("digits"),
    "tiles": lambda: app_screen(board("QU I T E, S A R N, L E TH O, D I N G")),
}


@pytest.mark.parametrize("kind", SAVED)
def test_what_is_read_solves_the_same_once_saved_and_loaded(tmp_path, kind):
    (puzzle,) = read(SAVED[kind]().image)
    solution, path = solve(puzzle), tmp_path / "puzzle.json"
    assert solution.matches
    assert not solution.missing
    save(path, [solution])
    (loaded,) = load(path)
    again = solve(loaded)
    assert (loaded.grid, loaded.words, loaded.lang) == (puzzle.grid, puzzle.words, puzzle.lang)
    assert (again.matches, again.missing, again.status) == (solution.matches, (), solution.status)
    save(tmp_path / "again.json", [again])
    for saved in tmp_path.glob("*.json"):
        assert not json.loads(saved.read_text("utf-8"))["edited"]
