"""What the reading of the cells is unsure of, and what the list may repair."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from glyph_photo.ocr import read
from glyph_photo.ocr.cells.assembly import DOUBT_THRESHOLD
from glyph_photo.ocr.grid.search import find_grids
from glyph_photo.ocr.imaging.pyramid import Pyramid
from glyph_photo.ocr.models import tesseract
from glyph_photo.ocr.models.glyph_classes import MODEL, SHAPES
from glyph_photo.ocr.options import ReadOptions
from glyph_photo.ocr.recognition import recognise
from glyph_photo.ocr.source.page import Page
from glyph_photo.ocr.wordlist.cell_corrections import correct_cells
from glyph_photo.ocr.wordlist.grid_index import GridIndex
from glyph_photo.solver import NoPuzzleError, Puzzle, UsageError, solve
from glyph_photo.solver.languages import language
from glyph_photo.solver.model.puzzle import Cell, with_cells
from PIL import Image, ImageDraw

from tests.ocr.truth import assert_read_or_doubted, wrong_cells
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


def test_the_network_is_small():
    assert MODEL.stat().st_size < 3_000_000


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
    (puzzle,) = read(draw(board).image, rotate=0)
    # The far dice of the largest tray are so small that a second letter may only be doubted.
    assert_read_or_doubted(puzzle, board, most_wrong=int(side == 7 and draw is dice_tray))


def test_a_puzzle_takes_one_tesseract_process(stand_in):
    stand_in.runs(f'exec "{stand_in.real}" "$@"')
    assert read(print_page(PUZZLE).image)[0].grid == PUZZLE.grid
    assert len(stand_in.started) == 1


def test_without_tesseract_the_grid_the_list_and_the_title_are_read(stand_in):
    stand_in.is_missing()
    (puzzle,) = read(print_page(PUZZLE, style=PageStyle(title="Polar Animals")).image)
    assert (puzzle.grid, set(puzzle.words), puzzle.title) == (
        PUZZLE.grid,
        set(WORDS),
        "Polar Animals",
    )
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


@pytest.mark.parametrize("dice", [False, True])
def test_tesseract_decides_a_letter_that_the_network_is_torn_about(dice):
    board = boggle_board(1, 5, tiles=("R", "R"))
    scene = dice_tray(board) if dice else print_page(PUZZLE)
    is_r = np.array(scene.answer.grid).ravel() == "R"
    (grid,) = find_grids(Pyramid.of(Page(1, np.asarray(scene.image), 1))).grids
    grid.glyphs.shapes[is_r] = [{"B": 0.55, "R": 0.45}.get(shape, 0) for shape in SHAPES]
    (letters,) = recognise([grid], None, ReadOptions()).letters
    assert {letters.alphabet[best] for best in letters.probabilities[is_r].argmax(axis=1)} == {"R"}


def with_doubts(rows, doubts):
    """A puzzle in which the cells at these positions have these readings."""
    puzzle = Puzzle.from_rows(rows)
    cells = [list(row) for row in puzzle.cells]
    for (row, column), ((text, confidence), *others) in doubts.items():
        is_doubtful = confidence < DOUBT_THRESHOLD
        cells[row][column] = Cell(text, None, "read", confidence, is_doubtful, tuple(others))
    return GridIndex(with_cells(puzzle, cells))


def test_a_word_confirms_its_own_cells():
    index = with_doubts(
        ["WALRUS", "QXRJKV"], dict.fromkeys([(0, 3), (1, 2)], (("R", 0.8), ("B", 0.2)))
    )
    assert len(correct_cells(index, {}).uncertain) == 2
    assert correct_cells(index, {"WALRUS": True}).uncertain == [(1, 2)]


@pytest.mark.parametrize(("word", "in_doubt"), [("NIÑOS", True), ("NINOS", False)])
def test_a_doubt_about_an_accent_needs_a_word_that_shows_it(word, in_doubt):
    index = with_doubts(["NINOS", "QXZJÑ"], {(0, 2): (("N", 0.6), ("Ñ", 0.4))})
    puzzle = correct_cells(index, {word: True})
    assert (puzzle.cells[0][2].text == "Ñ" or puzzle.cells[0][2].uncertain) == in_doubt


@pytest.mark.parametrize(
    ("confidence", "is_certain", "text", "in_doubt"),
    [
        (0.6, True, "0", False),
        (0.6, False, "0", True),
        (0.95, False, "6", True),
        (0.99, True, "6", True),
    ],
)
def test_only_a_certain_word_settles_a_cell_and_only_an_unclear_one(
    confidence, is_certain, text, in_doubt
):
    index = with_doubts(["59698", "12347"], {(0, 2): (("6", confidence), ("0", 1 - confidence))})
    cell = correct_cells(index, {"59098": is_certain}).cells[0][2]
    assert (cell.text, cell.uncertain) == (text, in_doubt)


@pytest.mark.parametrize("tile", ["U/M", "DE-", "-ER", "ING"])
def test_either_or_prefix_and_suffix_tiles_are_read(tile):
    board = boggle_board(1, 4)
    board.grid[1][2] = tile
    assert read(app_screen(board, badges=0).image)[0].grid == board.grid


def test_a_tile_that_is_no_letter_is_never_read_with_confidence():
    board = boggle_board(1, 4)
    board.grid[1][2] = "!"
    (puzzle,) = read(app_screen(board, badges=0).image)
    assert (1, 2) in puzzle.uncertain or any(c.about == "grid" for c in puzzle.concerns)


def test_ij_is_one_cell_of_a_dutch_word_search():
    grid = [list(row) for row in PUZZLE.grid]
    grid[3][4] = grid[8][1] = "IJ"
    assert read(print_page(replace(PUZZLE, grid=grid)).image, words=())[0].grid == grid
