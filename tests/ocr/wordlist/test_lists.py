"""Reading the printed list, and telling it from the other text of the page."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.solver import solve
from PIL import Image, ImageDraw

from tests.ocr.truth import assert_solved
from tools.generator import Camera, PageStyle, photograph, print_page, random_page, word_search
from tools.generator.pages import ListForm

WORDS = ("OTTER", "WALRUS", "POLAR BEAR", "SEAL", "NARWHAL", "PENGUIN", "FOX", "REINDEER")
PUZZLE = word_search(1, 12, words=WORDS)


def list_box(scene):
    """The part of a page below its grid."""
    top = scene.answer.centers[-1][0][1] + scene.answer.pitch * 0.7
    return 0, round(top), *scene.image.size


@pytest.mark.parametrize("form", get_args(ListForm))
@pytest.mark.parametrize(
    ("place", "case"), [("below", "upper"), ("right", "title"), ("above", "lower")]
)
def test_any_list_wherever_it_stands(form, place, case):
    style = PageStyle(
        list_form=form, list_place=place, list_case=case, instructions=True, footer="7"
    )
    scene = photograph(print_page(PUZZLE, style=style), Camera(size=1800), seed=1)
    assert_solved(*read(scene.image), scene.answer)


@pytest.mark.parametrize("seed", range(4))
def test_words_absent_from_the_puzzle_stay_missing(seed):
    scene = photograph(print_page(word_search(seed, 13, absent=2)), Camera(size=1800), seed)
    (puzzle,) = read(scene.image)
    assert len(scene.answer.absent) == 2
    assert_solved(puzzle, scene.answer)


@pytest.mark.parametrize(
    ("hidden", "listed"), [("MINDFULNESS", "MINDFULLNESS"), ("WALRUS", "WALRIS"), ("BATH", "BATS")]
)
def test_a_word_one_letter_from_the_grid_is_missing_with_its_nearest_miss(hidden, listed):
    others = ("OTTER", "NARWHAL", "PENGUIN", "REINDEER")
    answer = word_search(2, 12, words=(hidden, *others))
    scene = print_page(replace(answer, words=(listed, *others)))
    (puzzle,) = read(scene.image)
    solution = solve(puzzle)
    assert puzzle.grid == answer.grid
    assert not puzzle.repairs
    assert solution.missing == (listed,)
    assert str(solution.near_misses[0]).startswith(f"{listed}: ")


def test_the_grid_repairs_a_list_too_small_for_tesseract():
    scene = print_page(PUZZLE, style=PageStyle(font="go"))
    box = list_box(scene)
    part = scene.image.crop(box)
    scene.image.paste(part.reduce(4).resize(part.size, Image.Resampling.BICUBIC), box)
    (puzzle,) = read(scene.image.reduce(2))
    assert {w.replace(" ", "") for w in puzzle.words} >= {
        w.replace(" ", "") for w in WORDS if len(w) > 4
    }
    assert not solve(puzzle).missing
    assert any(
        repair.position is None and repair.after in puzzle.words for repair in puzzle.repairs
    )


def test_words_that_were_struck_out():
    scene = print_page(PUZZLE, style=PageStyle(list_place="right"))
    left = round(scene.answer.centers[0][-1][0] + scene.answer.pitch)
    top = round(scene.answer.centers[0][0][1] - scene.answer.pitch)
    ink = np.asarray(scene.image.convert("L"))[top:, left:] < 128
    rows = np.flatnonzero(ink.any(axis=1))
    lines = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    assert len(lines) == len(WORDS)
    for line in lines[::2]:
        columns, y = np.flatnonzero(ink[line].any(axis=0)) + left, top + line.mean()
        ImageDraw.Draw(scene.image).line((columns[0] - 2, y, columns[-1] + 2, y), "black", 2)
    assert_solved(*read(scene.image), scene.answer)


def test_a_light_list_on_a_dark_panel():
    scene = print_page(PUZZLE)
    box = list_box(scene)
    scene.image.paste(scene.image.crop(box).point(lambda value: 255 - value), box)
    assert_solved(*read(scene.image), scene.answer)


def test_a_page_with_no_list_has_none():
    scene = print_page(replace(PUZZLE, words=()), style=PageStyle(instructions=True, footer="12"))
    assert read(scene.image)[0].words == ()


def test_given_words_replace_the_printed_list():
    (puzzle,) = read(print_page(PUZZLE).image, words="otter, cat")
    assert puzzle.words == ("OTTER", "CAT")


def test_a_monospaced_list_is_no_second_grid():
    words = ("JACKET", "JUNGLE", "HAMMER", "PLANET", "ROCKET", "WALRUS")
    style = PageStyle(font="go-mono", list_place="right")
    scene = print_page(word_search(1, 12, words=words), style=style)
    assert_solved(*read(scene.image), scene.answer)


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        pytest.param("photo", 5003, id="part of a word cut out twice"),
        pytest.param("print", 6047, id="a short last letter"),
        pytest.param("photo", 6001, id="a bullet like an e"),
        pytest.param("print", 6012, id="an l like an I"),
        pytest.param("photo", 6103, id="a border like a line of text"),
    ],
)
def test_entries_are_whole_and_nothing_else_is_listed(kind, seed):
    scene = random_page(seed, kind)
    assert_solved(*read(scene.image), scene.answer)


def test_the_grid_gives_back_a_tilde_that_the_list_was_read_without():
    scene = random_page(7017, "print", "es")
    (puzzle,) = read(scene.image, lang="es")
    assert "AÑO NUEVO" in puzzle.words
    assert not solve(puzzle).missing


def test_a_list_whose_letters_line_up_is_no_second_grid():
    scene = random_page(7025, "print", "es")
    (puzzle,) = read(scene.image, lang="es")
    assert len(solve(puzzle).found) == len(scene.answer.words)
