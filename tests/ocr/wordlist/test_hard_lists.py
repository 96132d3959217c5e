"""Lists that Tesseract alone gets wrong: all of each is read, or the puzzle says what to check."""

import math
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.models import line_model, tesseract
from glyph_photo.ocr.options import ReadOptions
from glyph_photo.ocr.pipeline import read_list_page
from glyph_photo.ocr.source.pages import open_pages
from glyph_photo.solver import solve
from glyph_photo.solver.letters import fold
from PIL import Image, ImageDraw, ImageOps

from tests.ocr.truth import assert_solved
from tools.generator import random_page, word_search
from tools.generator.lists import ListStyle, Marker, list_page, random_list_page
from tools.generator.scene import Answer

WORDS = ("ELEPHANT", "FOX", "GORILLA", "NARWHAL", "OTTER", "PENGUIN", "POLAR BEAR", "WALRUS")
PUZZLE = word_search(1, 12, words=WORDS)


def read_list_alone(picture):
    pages = open_pages(picture)
    return read_list_page(pages.page(1), pages, ReadOptions())


def list_doubts(puzzle):
    return [*puzzle.uncertain_words, *(c.code for c in puzzle.concerns if c.about == "list")]


@pytest.mark.parametrize("marker", get_args(Marker))
def test_markers_chips_and_strikes(marker):
    style = ListStyle(marker=marker, step=2.8, heading="TRY TO FIND", struck=WORDS[2:4])
    scene, _ = list_page(PUZZLE, style)
    (puzzle,) = read(scene.image)
    assert_solved(puzzle, scene.answer)
    assert not list_doubts(puzzle)


def test_a_bold_heading_needs_no_language():
    scene, _ = list_page(
        PUZZLE, ListStyle(columns=1, heading="ANIMAUX", heading_font="carlito-bold")
    )
    assert read(scene.image)[0].words == WORDS


def test_a_clean_page_does_not_use_the_line_model(monkeypatch):
    monkeypatch.setattr(
        line_model, "frame_probabilities", lambda _: pytest.fail("a line was read again")
    )
    scene, _ = list_page(PUZZLE, ListStyle(heading="Words to find:", title="Wild Things"))
    (puzzle,) = read(scene.image)
    assert (puzzle.words, puzzle.title, solve(puzzle).status) == (WORDS, "Wild Things", "solved")


def test_entries_follow_the_tilt_and_include_a_missing_word():
    scene, boxes = list_page(replace(PUZZLE, words=(*WORDS, "ZEBRA")))
    middle, turn = complex(*scene.image.size) / 2, np.exp(-1j * math.radians(6))
    (puzzle,) = read(scene.image.rotate(6, Image.Resampling.BICUBIC, fillcolor="white"))
    assert [entry.word for entry in puzzle.entries] == [*WORDS, "ZEBRA"]
    for entry, (left, top, right, bottom) in zip(puzzle.entries, boxes, strict=True):
        drawn = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) @ [1, 1j]
        assert (
            np.abs(np.array(entry.corners) @ [1, 1j] - middle - (drawn - middle) * turn).max() < 6
        )


@pytest.mark.parametrize("index", [1, 3])
def test_a_line_that_is_blotted_out_is_reported(index):
    scene, boxes = list_page(PUZZLE, ListStyle(columns=1))
    left, top, _, bottom = boxes[index]
    ImageDraw.Draw(scene.image).rectangle((left, top - 2, left + 110, bottom + 2), "black")
    (puzzle,) = read(scene.image)
    assert puzzle.words == WORDS[:index] + WORDS[index + 1 :]
    assert list_doubts(puzzle) == ["unread-lines"]
    assert any(f"near {WORDS[index + step]}" in puzzle.concerns[0] for step in (-1, 1))


def test_a_line_that_is_white_on_its_own_chip_is_found():
    scene, boxes = list_page(PUZZLE, ListStyle(step=2.6))
    box = tuple(round(edge + pad) for edge, pad in zip(boxes[2], (-9, -9, 9, 9), strict=True))
    scene.image.paste(ImageOps.invert(scene.image.crop(box)), box)
    assert_solved(*read(scene.image), scene.answer)


def test_entries_that_the_edge_clips_are_completed_from_the_grid():
    words = ("FOX", "OTTER", "NARWHAL", "WALRUS", "ELEPHANT", "GORILLA")
    scene, boxes = list_page(
        replace(PUZZLE, words=words), ListStyle(columns=3, height=22, font="pt-mono")
    )
    left, _, right, _ = boxes[-1]
    edge = left + (right - left) * 5 / 7
    assert edge > scene.answer.centers[0][-1][0] + 24
    (puzzle,) = read(scene.image.crop((0, 0, round(edge), scene.image.height)))
    assert puzzle.words == words
    assert "list-cut-off" in list_doubts(puzzle)


def test_a_list_that_runs_out_of_the_bottom_is_reported():
    scene, boxes = list_page(PUZZLE, ListStyle(columns=1))
    (puzzle,) = read(scene.image.crop((0, 0, scene.image.width, round(boxes[5][1] + 7))))
    assert puzzle.words[:5] == WORDS[:5]
    assert "list-cut-off" in list_doubts(puzzle)


def test_a_list_that_is_scrolled_in_its_pane_is_mended_or_reported():
    scene, boxes = list_page(PUZZLE, ListStyle(columns=3))
    top = boxes[0][1]
    ImageDraw.Draw(scene.image).rectangle((0, top - 4, scene.image.width, top + 6), "white")
    (puzzle,) = read(scene.image)
    is_mended = {fold(word) for word in puzzle.words} == {fold(word) for word in WORDS}
    assert is_mended or {"list-cut-off", "doubtful-list"} & set(list_doubts(puzzle))


def test_a_fragment_is_doubtful():
    scene, _ = list_page(PUZZLE, ListStyle(printed_as={"ELEPHANT": "ELEPHAN"}))
    (puzzle,) = read(scene.image)
    assert puzzle.uncertain_words == ("ELEPHAN",)
    assert solve(puzzle).status == "check"


@pytest.mark.parametrize("starts_in_line", [True, False])
def test_a_name_that_ends_a_longer_word_is_whole_if_it_starts_in_line(starts_in_line):
    printed_as = {"PENGUIN": "ENGUIN" if starts_in_line else "PENGUIN"}
    scene, boxes = list_page(PUZZLE, ListStyle(columns=1, font="pt-mono", printed_as=printed_as))
    if not starts_in_line:
        left, top, right, bottom = boxes[WORDS.index("PENGUIN")]
        first_letter = left - 2, top - 2, left + (right - left) / 7, bottom + 2
        ImageDraw.Draw(scene.image).rectangle(first_letter, "white")
    (puzzle,) = read(scene.image)
    assert "ENGUIN" in puzzle.words
    assert puzzle.uncertain_words == (() if starts_in_line else ("ENGUIN",))


def test_a_word_that_has_lost_its_first_letter_is_doubted_though_the_rest_is_a_word():
    words = ("APPLE", "BREAD", "CHEESE", "PLATE", "ORANGE", "YOGURT")
    scene, boxes = list_page(word_search(1, 12, words=words), ListStyle(columns=1, font="pt-mono"))
    left, top, right, bottom = boxes[scene.answer.words.index("PLATE")]
    first_letter = left - 2, top - 2, left + (right - left) / 5, bottom + 2
    ImageDraw.Draw(scene.image).rectangle(first_letter, "white")
    assert read(scene.image)[0].uncertain_words == ("LATE",)


def test_a_word_that_juts_out_of_its_column_has_lost_no_letter():
    words = ("APPLE", "BREAD", "CHEESE", "PLATE", "ORANGE", "YOGURT")
    style = ListStyle(columns=1, font="pt-mono", printed_as={"PLATE": "LATE"})
    scene, boxes = list_page(word_search(1, 12, words=words), style)
    left, top, right, bottom = map(round, boxes[scene.answer.words.index("PLATE")])
    word = scene.image.crop((left - 2, top - 4, right + 30, bottom + 4))
    scene.image.paste(word, (left - 16, top - 4))
    (puzzle,) = read(scene.image)
    assert "LATE" in puzzle.words and not puzzle.uncertain_words


def test_a_picture_that_is_cropped_right_up_to_whole_words_cuts_nothing_off():
    words = ("ELEPHANT", "FOX", "GORILLA", "NARWHAL", "PENGUIN", "WALRUS")
    scene, boxes = list_page(replace(PUZZLE, words=words), ListStyle(columns=1))
    left = min(box[0] for box in boxes)
    page = scene.image.copy()
    strip = 0, round(boxes[0][1]) - 10, page.width, page.height
    page.paste(scene.image.crop((round(left) - 1, *strip[1:])), strip[:2])
    (puzzle,) = read(page)
    assert puzzle.entries[0].corners[0][0] < 4
    assert (puzzle.words, list_doubts(puzzle)) == (words, [])


def test_a_misprint_stays_missing_as_printed():
    scene, _ = list_page(PUZZLE, ListStyle(printed_as={"ELEPHANT": "ELEPHENT"}))
    (puzzle,) = read(scene.image)
    assert solve(puzzle).missing == ("ELEPHENT",)
    assert not puzzle.repairs and not list_doubts(puzzle)


def hidden_in_rows(words, filler, lang):
    rows = [(filler[i : i + 2] + word + 2 * filler[i + 2 :])[:10] for i, word in enumerate(words)]
    rows += [(2 * filler)[i::2][:10] for i in range(10 - len(words))]
    return Answer([list(row) for row in rows], words, lang=lang)


@pytest.mark.parametrize(
    ("lang", "words", "filler"),
    [
        ("el", ("ΘΑΛΑΣΣΑ", "ΔΕΛΦΙΝΙ", "ΨΩΜΙ", "ΠΟΡΤΑ", "ΓΕΦΥΡΑ"), "ΞΒΨΔΛΘΣΓΩΦΠΖΗΚΜΧΥ"),
        ("es", ("MONTAÑA", "ARAÑA", "CAMINO", "PIEDRA", "NIÑO"), "QWXZKJBVYFGHDLRST"),
        ("digits", ("48151", "623420", "90733", "271828", "31415"), "73920586140829571"),
    ],
)
def test_a_list_is_read_without_its_languages_tesseract_data(lang, words, filler, monkeypatch):
    monkeypatch.setattr(tesseract, "languages", lambda: {"eng"})
    scene, _ = list_page(hidden_in_rows(words, filler, lang), ListStyle(title=""))
    (puzzle,) = read(scene.image, lang=lang)
    assert puzzle.words == words
    assert not solve(puzzle).missing and not puzzle.concerns


def test_a_list_in_deep_shadow_is_read():
    scene, boxes = list_page(PUZZLE, ListStyle())
    top = int(min(box[1] for box in boxes)) - 15
    pixels = np.array(scene.image, float)
    pixels[top:] = (pixels[top:] * 0.45 + 140) * 0.3  # paler ink, in a third of the light
    (puzzle,) = read(pixels.astype(np.uint8))
    assert_solved(puzzle, scene.answer)


@pytest.mark.parametrize("is_blotted", [False, True])
def test_a_picture_of_a_list_says_when_a_line_is_illegible(is_blotted):
    scene, boxes = list_page(PUZZLE, ListStyle(columns=1))
    if is_blotted:
        left, top, right, bottom = map(int, boxes[3])
        for x in range(left, right, 5):
            ImageDraw.Draw(scene.image).line((x, top, x + 7, bottom), "black", 3)
    pixels = np.array(scene.image)[int(boxes[0][1]) - 20 :]
    listed = read_list_alone(pixels)
    assert set(WORDS) - {WORDS[3]} <= set(listed)
    solution = solve(PUZZLE.grid, words=listed)
    assert solution.status == ("check" if is_blotted else "solved")


def test_a_word_goes_on_across_the_edge_of_a_shadow():
    scene, boxes = list_page(PUZZLE, ListStyle(columns=1))
    pixels = np.array(scene.image)
    pixels[int(boxes[0][1]) - 15 :, int(boxes[0][0]) + 55 :] //= 3
    assert_solved(*read(pixels), scene.answer)


@pytest.mark.parametrize("height", [16, 22])
def test_chips_that_stand_close_in_a_row_are_parted_at_their_ticks(height):
    words = ("NARWHAL", "PENGUIN", "GORILLA", "WALRUS")
    style = ListStyle(marker="chip", height=height, columns=4, step=3.4, gap=4.3)
    scene, boxes = list_page(replace(PUZZLE, words=words), style)
    (puzzle,) = read(scene.image)
    assert puzzle.words == words and not list_doubts(puzzle)
    for entry, (left, top, _, _) in zip(puzzle.entries, boxes, strict=True):
        assert math.dist(entry.corners[0], (left, top)) < height


@pytest.mark.parametrize("angle", [0, 90, 180, 250])
@pytest.mark.parametrize("grid_rows", [0, 4])
def test_a_picture_of_a_list_may_lie_any_way_up_and_show_part_of_the_grid(angle, grid_rows):
    scene, boxes = list_page(PUZZLE, ListStyle())
    top = scene.answer.centers[-grid_rows][0][1] - 22 if grid_rows else boxes[0][1] - 20
    part = scene.image.crop((0, round(top), *scene.image.size))
    turned = part.rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="white")
    assert read_list_alone(turned) == WORDS


@pytest.mark.parametrize("slip", [("TAL", "TA!"), ("NIUM", "N UM")])
def test_last_letters_that_pass_for_marks_are_read_again(monkeypatch, slip):
    read_lines = tesseract.read_lines

    def with_a_slip(images, lang):
        lines = read_lines(images, lang)
        return [[replace(b, text=b.text.replace(*slip)) for b in boxes] for boxes in lines]

    monkeypatch.setattr(tesseract, "read_lines", with_a_slip)
    words = ("BUDGET", "CAPITAL", "INCOME", "LEDGER", "PROFIT", "ZIRCONIUM")
    scene, _ = list_page(word_search(1, 12, words=words))
    assert read(scene.image)[0].words == words


@pytest.mark.parametrize(
    ("word", "slip"),
    [
        ("DEBT", {"text": "DEB", "confidence": 0.96, "right": 0.65}),
        ("CARTER", {"text": "CART", "confidence": 0.96, "right": 0.6}),
        ("PEGGYSUE", {"text": "PEGGYSU", "confidence": 0.3}),
        ("OWL", {"text": "2.0WL", "confidence": 0.96}),
        ("RUG", {"text": "MUG", "confidence": 0.8}),
        ("IRIDIUM", {"text": "INDIUM", "confidence": 0.65}),
        ("EGGS", {"text": "£665", "confidence": 0.9}),
    ],
)
def test_a_misreading_that_the_grid_cannot_expose_is_read_again(monkeypatch, word, slip):
    read_lines = tesseract.read_lines

    def with_a_slip(images, lang):
        lines = read_lines(images, lang)
        return [[replace(b, **slip) if b.text == word else b for b in boxes] for boxes in lines]

    monkeypatch.setattr(tesseract, "read_lines", with_a_slip)
    words = ("BUDGET", "INDIUM", word, "LEDGER", "PROFIT")
    answer = replace(word_search(1, 12, words=(*words, "MUG")), words=words)
    scene, _ = list_page(answer, ListStyle(columns=1))
    assert read(scene.image)[0].words == words


def test_a_word_that_is_hardly_wider_than_it_is_tall_is_not_lost():
    scene = random_page(20097, "print")
    words = {word for puzzle in read(scene.image) for word in puzzle.words}
    assert "SKY" in words and words == {word for one in scene.answers for word in one.words}


@pytest.mark.parametrize("seed", [20015, 21127])
def test_a_word_is_not_lost_when_its_tick_joins_its_line(seed):
    scene = random_list_page(seed, photographed=True)
    assert sorted(read(scene.image)[0].words) == sorted(scene.answer.words)


@pytest.mark.parametrize("seed", [20050, 20072])
def test_numbers_and_ticks_that_stand_apart_are_no_unread_lines(seed):
    (puzzle,) = read(random_list_page(seed).image)
    assert len(puzzle.words) > 10 and not list_doubts(puzzle)


@pytest.mark.parametrize(("seed", "photographed"), [(20070, False), (20075, True), (20061, True)])
def test_a_word_under_a_strike_or_against_its_tick_is_read_or_doubted(seed, photographed):
    scene = random_list_page(seed, photographed)
    (puzzle,) = read(scene.image)
    assert sorted(puzzle.words) == sorted(scene.answer.words) or list_doubts(puzzle)


@pytest.mark.parametrize("seed", [21099, 21111])
def test_a_long_line_in_overlapping_pieces_gives_each_word_once(seed):
    scene = random_page(seed, "photo")
    (puzzle,) = read(scene.image)
    assert sorted(entry.word for entry in puzzle.entries) == sorted(scene.answer.words)


def test_a_capital_that_hangs_below_the_line_is_no_icon():
    scene = random_page(21022, "photo", "ru")
    assert "ДЕРЕВО" in read(scene.image)[0].words
