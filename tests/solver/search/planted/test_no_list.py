"""Guessing the words, the language and the rules of a grid that has no list."""

import json
from dataclasses import replace

import pytest
from glyph_photo.solver import Puzzle, draw, save, solve
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.plan import plan_drawing
from glyph_photo.solver.editing.edits import adopt_guesses, confirm_all
from glyph_photo.solver.exporting import encode
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.formats.typed.parse import with_language
from glyph_photo.solver.languages import language
from glyph_photo.solver.search.planted.frequencies import TABLE_LANGUAGES, log_frequency
from glyph_photo.solver.search.planted.grid_language import explain_grid

from tests.solver.drawing.pages import pdf_texts
from tests.solver.search.planted.grids import FARM, SCHOOL, codes, pictured, rows_hiding
from tools.generator.languages import puzzle_in

SPANISH = ("CABALLO", "GALLINA", "CONEJO", "TORTUGA", "MARIPOSA", "ARDILLA", "OVEJA")


def test_a_childs_words_are_guessed_and_ringed():
    solution = solve(pictured(rows_hiding(FARM)))
    assert set(solution.likely_words) == set(FARM) < set(solution.found)
    assert {stroke.match.word for stroke in plan_drawing(solution).strokes} == set(FARM)
    assert (solution.status, codes(solution)) == ("check", ["no-list"])


@pytest.mark.parametrize("phrase", ["ICE CREAM", "PURPLE SOCKS"])
def test_a_phrase_is_one_guess(phrase):
    assert phrase in solve(rows_hiding((*SCHOOL, phrase))).likely_words


def test_a_short_rude_word_is_taken_for_chance():
    assert "BOAT" in solve(rows_hiding((*FARM, "BOAT"))).likely_words
    solution = solve(rows_hiding((*FARM, "COCK")))
    assert "COCK" in solution.found and "COCK" not in solution.likely_words


def test_nothing_is_guessed_with_a_dictionary(tmp_path):
    solution = solve(rows_hiding(FARM), dictionary="english")
    assert (solution.status, solution.likely_words) == ("solved", ())
    save(tmp_path / "saved.json", solution)
    assert Document.load(tmp_path / "saved.json").solutions[0].status == "solved"


def test_a_minimum_length_limits_the_guesses():
    assert set(solve(rows_hiding(FARM), min_length=7).likely_words) == {"CHICKEN"}


def test_a_saved_document_has_the_same_guesses(tmp_path):
    solution, path = solve(rows_hiding(FARM)), tmp_path / "saved.json"
    save(path, solution)
    assert json.loads(path.read_text())["puzzles"][0]["likely_words"] == [*solution.likely_words]
    [again] = Document.load(path).solutions
    assert (again.likely_words, codes(again)) == (solution.likely_words, ["no-list"])


def test_a_person_can_adopt_or_accept_the_guesses():
    solution = solve(rows_hiding(FARM))
    adopted = solve(adopt_guesses(solution))
    assert (set(adopted.words), adopted.status) == (set(FARM), "solved")
    assert solve(confirm_all(solution.puzzle)).status == "solved"


def test_any_word_can_be_shown():
    rows = rows_hiding((*FARM, "QXZJV"))
    assert draw(solve(rows), show="qxzjv") != draw(solve(rows), show="absent")


def test_a_key_says_that_its_words_are_guesses():
    [text] = pdf_texts(encode(".pdf", [solve(rows_hiding(FARM))], None, DrawOptions("key")))
    assert "guesses" in text and "COW" in text


def test_a_grid_tells_its_language_with_no_dictionary_to_build(tmp_path, monkeypatch):
    monkeypatch.setenv("GLYPH_PHOTO_CACHE", str(tmp_path))
    solution = solve(rows_hiding(SPANISH))
    assert solution.puzzle.lang == "es" and {"CABALLO", "MARIPOSA"} <= set(solution.likely_words)
    assert not list(tmp_path.iterdir())


def test_a_chosen_language_holds():
    puzzle = Puzzle.from_rows(rows_hiding(SPANISH))
    assert solve(with_language(puzzle, "en")).puzzle.lang == "en"
    assert solve(replace(with_language(puzzle), lang="fr")).puzzle.lang == "fr"


@pytest.mark.parametrize("known", TABLE_LANGUAGES, ids=lambda known: known.code)
def test_each_table_knows_everyday_words(known):
    words = puzzle_in(known.code).words
    assert 2 * sum(log_frequency(word, known) is not None for word in words) > len(words)


def test_frequencies_order_words():
    the, tiger, ocelot = (log_frequency(w, language("en")) for w in ("the", "Tiger", "OCELOT"))
    assert the > tiger > ocelot and log_frequency("QXZJV", language("en")) is None
    assert log_frequency("niño", language("es")) > -12


def test_a_large_grid_of_filler_is_doubted():
    filler, puzzle = (Puzzle.from_rows(rows_hiding(words, side=18)) for words in ((), SCHOOL))
    assert "unexplained-grid" in codes(solve(filler))
    assert "unexplained-grid" not in codes(solve(puzzle))
    assert explain_grid(filler).evidence < 5 < 30 < explain_grid(puzzle).evidence


@pytest.mark.parametrize(
    ("rows", "columns", "is_guess"), [(4, 4, False), (4, 5, True), (2, 2, True), (5, 8, True)]
)
def test_the_rules_of_an_odd_board_are_a_guess(rows, columns, is_guess):
    board = [row[:columns] for row in rows_hiding(())[:rows]]
    assert ("guessed-rules" in codes(solve(board))) == is_guess
    assert "guessed-rules" not in codes(solve(board, mode="path"))
