"""What the reading of the cells is unsure of, and what the list may repair."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.cells.assembly import assemble
from glyph_photo.ocr.cells.doubt import ballot_on, doubtful_cells, with_votes
from glyph_photo.ocr.cells.letters import read_letters
from glyph_photo.ocr.grid.search import find_grids
from glyph_photo.ocr.imaging.pyramid import Pyramid
from glyph_photo.ocr.models import tesseract
from glyph_photo.ocr.models.glyph_classes import MODEL, SHAPES
from glyph_photo.ocr.source.page import Page
from glyph_photo.solver import NoPuzzleError, UsageError, solve
from glyph_photo.solver.languages import language
from PIL import Image, ImageDraw

from tests.ocr.truth import wrong_cells
from tools.generator import (
    Camera,
    PageStyle,
    app_screen,
    boggle_board,
    dice_tray,
    photograph,
    print_page,
    word_search,
)
from tools.generator.languages import page_in

WORDS = ("OTTER", "WALRUS", "NARWHAL", "PENGUIN", "REINDEER")
PUZZLE = word_search(1, 12, words=WORDS)
TEXTS = np.array(PUZZLE.grid).ravel()


def blotted(position):
    scene = print_page(PUZZLE)
    x, y = scene.answer.centers[position[0]][position[1]]
    ImageDraw.Draw(scene.image).ellipse((x - 14, y - 15, x + 14, y + 15), "black")
    return scene


@cache
def found():
    pyramid = Pyramid.of(Page(1, np.asarray(print_page(PUZZLE).image), 1))
    (grid,) = find_grids(pyramid).grids
    return grid, pyramid


def torn_between(grid, printed, readings, lang="en"):
    """The grid's letters, were the network this unsure wherever that one is printed."""
    letters = read_letters(grid, language(lang))
    letters.chances[:] = letters.chances.round()
    letters.chances[printed == TEXTS] = [readings.get(letter, 0) for letter in letters.alphabet]
    return letters


def test_the_network_is_small():
    assert MODEL.stat().st_size < 3_000_000


def test_a_clean_grid_asks_tesseract_nothing(monkeypatch):
    asked = []
    monkeypatch.setattr(tesseract, "read_lines", lambda images, *_: asked.extend(images) or [])
    (puzzle,) = read(print_page(PUZZLE, style=PageStyle(title="", list_place=None)).image)
    assert (puzzle.grid, asked) == (PUZZLE.grid, [])


@pytest.mark.parametrize(("favourite", "in_doubt"), [("R", False), ("B", True)])
def test_tesseract_ends_a_doubt_only_by_agreeing(favourite, in_doubt):
    grid, _ = found()
    letters = torn_between(grid, "R", {"R": 0.2, "B": 0.2} | {favourite: 0.8})
    assert doubtful_cells(grid, letters)[TEXTS == "R"].all()
    ballot = ballot_on(grid, letters)
    votes = ballot.votes(tesseract.read_lines(ballot.images, "eng"))
    doubtful = doubtful_cells(grid, with_votes(letters, votes))
    assert set(doubtful[TEXTS == "R"].tolist()) == {in_doubt}


def test_a_word_settles_its_cells_and_their_look_alikes():
    grid, pyramid = found()
    letters = torn_between(grid, "R", {"R": 0.8, "B": 0.2})
    for settled, in_doubt in ({}, sum(TEXTS == "R")), ({TEXTS.tolist().index("R"): ("R", "RR")}, 0):
        rows, *_ = assemble(grid, letters, settled, pyramid)
        assert sum(cell.uncertain for row in rows for cell in row) == in_doubt


def test_a_word_without_accents_does_not_settle_an_accent():
    grid, pyramid = found()
    letters = torn_between(grid, "N", {"N": 0.6, "Ñ": 0.4}, "es")
    index = TEXTS.tolist().index("N")
    for word, in_doubt in ("NIÑO", True), ("NUBE", False):
        rows, *_ = assemble(grid, letters, {index: ("N", word)}, pyramid)
        assert rows[index // 12][index % 12].uncertain == in_doubt


def test_a_covered_cell_stays_unseen_and_offers_the_words_letter():
    grid, pyramid = found()
    grid = replace(grid, covered=np.arange(len(TEXTS)) == 0)
    letters = read_letters(grid, language("en"))
    assert np.ptp(letters.chances[0]) == 0
    rows, repairs, _ = assemble(grid, letters, {0: ("W", "WORD")}, pyramid)
    cell = rows[0][0]
    assert (cell.text, cell.uncertain, cell.alternatives[0][0], repairs) == ("?", True, "W", [])


@pytest.mark.parametrize("lang", ["es", "en"])
def test_look_alikes_are_few_groups_that_mix_no_accents(lang):
    page = photograph(page_in("es"), Camera(), seed=1)
    groups = defaultdict(list)
    for (row, column), cell in read(page.image, lang=lang, words=())[0].placed_cells():
        groups[cell.look].append(page.answer.grid[row][column])
    assert all(len(set(group)) == 1 for group in groups.values())
    assert len(groups) < 1.3 * len({group[0] for group in groups.values()})


@pytest.mark.parametrize("side", [4, 6, 7])
@pytest.mark.parametrize("draw", [dice_tray, app_screen])
def test_two_letters_on_a_die_or_a_tile_are_both_read(draw, side):
    board = boggle_board(1, side, tiles=("TH", "QU", "IN", "ER"))
    assert read(draw(board).image, rotate=0)[0].grid == board.grid


@pytest.mark.parametrize("odd", ["U/M", "DE-", "-ER", "ING", "!"])
def test_an_odd_tile_is_never_read_with_confidence(odd):
    board = boggle_board(1, 4)
    board.grid[1][2] = odd
    (puzzle,) = read(app_screen(board, badges=0).image)
    assert (1, 2) in puzzle.uncertain or any(c.about == "grid" for c in puzzle.concerns)


def test_a_puzzle_takes_one_tesseract_process(stand_in):
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    assert read(print_page(PUZZLE).image)[0].grid == PUZZLE.grid
    assert len(stand_in.started) == 1


def test_without_tesseract_the_grid_is_read_and_the_remedy_named(stand_in):
    stand_in.is_missing()
    (puzzle,) = read(print_page(PUZZLE).image)
    assert puzzle.grid == PUZZLE.grid
    assert "not installed" in puzzle.warnings[0]
    assert tesseract.install_hint(None) in puzzle.warnings[0]


def test_languages_go_by_either_code():
    assert language("de") is language("deu") is language("de-AT")
    with pytest.raises(UsageError, match="Give one of"):
        language("klingon")


def test_clean_print_has_no_doubt():
    (puzzle,) = read(print_page(PUZZLE).image)
    assert (puzzle.uncertain, puzzle.warnings, puzzle.repairs) == ([], (), ())


def test_an_unreadable_cell_is_flagged_with_its_alternatives():
    row, column = position = PUZZLE.placements["WALRUS"][3]
    (puzzle,) = read(blotted(position).image, words=())
    cell = puzzle.cells[row][column]
    assert puzzle.uncertain == [position]
    chances = [chance for _, chance in cell.alternatives]
    assert cell.confidence < 0.9
    assert len(chances) == 3
    assert chances == sorted(chances, reverse=True)


def test_the_list_repairs_an_unreadable_cell_and_says_so():
    row, column = position = PUZZLE.placements["WALRUS"][2]
    (puzzle,) = read(blotted(position).image)
    assert puzzle.grid == PUZZLE.grid
    assert puzzle.cells[row][column].origin == "repair"
    (repair,) = puzzle.repairs
    assert (repair.after, repair.position) == ("L", position)
    assert position in PUZZLE.placements[repair.word]


def test_a_clear_cell_is_never_changed_to_fit_a_given_word():
    near_misses = ("OTTEB", "WAIRUS", "NARWHAI", "PENCUIN", "REINOEER")
    (puzzle,) = read(print_page(PUZZLE).image, words=near_misses)
    assert puzzle.grid == PUZZLE.grid
    assert solve(puzzle).missing == near_misses


@pytest.mark.parametrize("blur", [3, 3.5, 4, 4.5, 5, 8])
def test_a_blurred_picture_never_gives_a_confident_wrong_grid(blur):
    scene = photograph(print_page(PUZZLE), Camera(blur=blur, perspective=0, curl=0), seed=1)
    try:
        (puzzle,) = read(scene.image, words=())
    except NoPuzzleError:
        assert blur > 4
        return
    if not any(concern.about == "grid" for concern in puzzle.concerns):
        assert puzzle.shape == PUZZLE.shape
        assert wrong_cells(puzzle, scene.answer) <= set(puzzle.uncertain)


def test_letters_that_are_too_small_are_named_as_the_cause():
    scene = photograph(print_page(PUZZLE), Camera(size=250, blur=0.7, jpeg=50, table=False), seed=1)
    (puzzle,) = read(scene.image, words=())
    assert any("too small" in warning for warning in puzzle.warnings)


def test_a_grid_that_runs_out_of_the_picture_is_said_to_be_cut_off():
    scene = print_page(PUZZLE)
    x, _ = scene.answer.centers[0][8]
    (puzzle,) = read(scene.image.crop((0, 0, x + 3, scene.image.height)), words=())
    assert any("cut off at its right" in warning for warning in puzzle.warnings)


def test_a_clear_cell_that_a_word_makes_suspect_is_flagged_and_kept():
    grid, pyramid = found()
    letters = read_letters(grid, language("en"))
    other = "B" if PUZZLE.grid[0][0] == "A" else "A"
    rows, repairs, _ = assemble(grid, letters, {0: (other, "WORD")}, pyramid)
    assert (rows[0][0].text, rows[0][0].uncertain, repairs) == (PUZZLE.grid[0][0], True, [])


def test_blanked_cells_are_unseen_and_warned_of():
    scene = print_page(PUZZLE)
    half = scene.answer.pitch / 2
    for x, y in scene.answer.centers[2][3:8]:
        scene.image.paste("white", tuple(map(round, (x - half, y - half, x + half, y + half))))
    (puzzle,) = read(scene.image)
    assert puzzle.grid[2][3:8] == ["?"] * 5
    assert "grid" in [concern.about for concern in puzzle.concerns]


def test_no_cell_of_a_tiny_picture_is_wrong_and_unflagged():
    puzzle = word_search(2, 20)
    page = print_page(puzzle, style=PageStyle(lower_case=True, font="pt-serif-bold")).image
    (read_back,) = read(page.resize((page.width // 5, page.height // 5), Image.LANCZOS), words=())
    assert read_back.uncertain
    assert wrong_cells(read_back, puzzle) <= set(read_back.uncertain)


def test_a_list_that_runs_out_of_the_picture_is_said_to_be_cut_off():
    page = print_page(PUZZLE, style=PageStyle(list_place="right")).image
    assert read(page)[0].warnings == ()
    (puzzle,) = read(page.crop((0, 0, page.width - 130, page.height)))
    assert any("list may be cut off" in warning for warning in puzzle.warnings)


def test_a_close_call_goes_to_the_commoner_letter_and_stays_in_doubt():
    answer = replace(PUZZLE, grid=[list("EEEAEEOEETEL")] * 12, words=(), placements={})
    (grid,) = find_grids(Pyramid.of(Page(1, np.asarray(print_page(answer).image), 1))).grids
    grid.glyphs.crops[0] = 255  # like no other, so that its look-alikes have no say
    grid.glyphs.shapes[0] = [{"L": 0.6, "E": 0.4}.get(shape, 0) for shape in SHAPES]
    letters = read_letters(grid, language("en"))
    assert letters.alphabet[letters.chances[0].argmax()] == "E"
    assert np.flatnonzero(doubtful_cells(grid, letters)).tolist() == [0]
