"""Choosing a language from letters, words and a title."""

import pytest
from glyph_photo.solver.language_choice import choose_language
from glyph_photo.solver.languages import LANGUAGES

from tools.generator.languages import puzzle_in

PLAIN = "SERSPATGLINESERS"


@pytest.mark.parametrize("code", [language.code for language in LANGUAGES])
def test_a_puzzle_tells_its_language(code):
    puzzle = puzzle_in(code)
    assert choose_language([text for row in puzzle.grid for text in row], puzzle.words).code == code


@pytest.mark.parametrize(
    ("letters", "code"),
    [
        (PLAIN, "en"),
        ("", "en"),
        ("שלום", "en"),
        (PLAIN + "1", "en"),
        (PLAIN * 20 + "Ñ", "es"),
        (PLAIN + "Ś", "pl"),
        (PLAIN + "ÄÜ", "de"),
        ("ДОМКОТЛЕС", "ru"),
        ("ДІМКІТЛІС", "uk"),
        ("123456789", "digits"),
    ],
)
def test_letters_alone(letters, code):
    assert choose_language(letters).code == code


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("gato perro casa", "es"),
        ("chat chien maison", "fr"),
        ("hund katze maus", "de"),
        ("piano viola tuba cello oboe", "en"),
        ("banana mango papaya kiwi melon", "en"),
        ("triceratops stegosaurus allosaurus diplodocus iguanodon", "en"),
        ("alabama alaska arizona colorado florida montana nevada", "en"),
        ("дом кот лес", "en"),  # the grid's script counts
    ],
)
def test_words_settle_a_grid_without_accents(words, code):
    assert choose_language(PLAIN, words.split()).code == code


def test_english_words_outweigh_one_accent_but_not_several():
    words = (*puzzle_in("en").words, "New game", "Difficulty", "Public categories", "Export")
    assert choose_language(PLAIN * 6 + "É", words).code == "en"
    assert "Š" in choose_language(PLAIN * 6 + "ŠŠŠŠ", words).alphabet


def test_a_title_settles_a_list_of_names():
    names = ["PARIS", "OSLO", "LIMA"]
    assert choose_language(PLAIN, names).code == "en"
    assert choose_language(PLAIN, names, "Mots mêlés").code == "fr"
