import subprocess
import sys

import pytest
from glyph_photo.solver import InputError, Match, Puzzle, UsageError, solve
from glyph_photo.solver.letters import fold
from glyph_photo.solver.search.dictionary import english
from glyph_photo.solver.search.near_misses import why_no_match

PETS = Puzzle.from_rows(["CATX", "DOGY", "QRSZ"])


def test_a_list_gives_matches_missing_words_and_leftover_letters():
    solution = solve(PETS, words=["cat", "god", "polar bear"])
    assert solution.matches == (
        Match("CAT", ((0, 0), (0, 1), (0, 2))),
        Match("GOD", ((1, 2), (1, 1), (1, 0))),
    )
    assert [match.direction for match in solution.matches] == ["right", "left"]
    assert (solution.missing, solution.leftover) == (("POLAR BEAR",), "XYQRSZ")
    assert (solution.mode, solution.score, solution.dictionary) == ("line", None, None)


def test_every_occurrence_is_a_match_but_a_palindrome_counts_once():
    solution = solve("LEVEL\nOXQXO\n\nlevel, ox")
    assert [match.word for match in solution.matches] == ["LEVEL", "OX", "OX"]


@pytest.mark.parametrize("word", ["jack o'lantern", "Jack-O’-Lantern", "jäck ʼo lanterñ"])
def test_case_spaces_hyphens_apostrophes_and_accents_do_not_matter(word):
    assert solve("JACKOLANTERN\nXXXXXXXXXXXX", words=[word]).found == (word.upper(),)


def test_a_grid_with_its_own_accented_letter_keeps_it_apart(tmp_path):
    grid, words = "AÑOX\nCANA\nSUBI", ["año", "ano", "caña", "cana", "subí"]
    assert solve(grid, words=words).found == ("AÑO", "CANA", "SUBÍ")
    path = tmp_path / "es.txt"
    path.write_text("año\ncaña\nsubí", encoding="utf-8")
    assert solve(grid, dictionary=path, mode="line", min_length=3).found == ("SUBI", "AÑO")
    plain = grid.replace("Ñ", "N")
    assert solve(plain, dictionary=path, mode="line", min_length=3).found == ("CANA", "SUBI", "ANO")


def test_german_umlauts_match_a_grid_that_spells_them_out():
    solution = solve("KAESE\nFUSSX\nBARXX", words=["Käse", "Fuß", "Bär"])
    assert solution.found == ("KÄSE", "FUSS", "BÄR")
    assert len(solution.matches_of("käse")) == 1


def test_fold():
    assert fold("Crème-brûlée 2, Øl, straße, ёж, 한글") == "CREMEBRULEEOLSTRASSEЕЖ한글"


def test_a_word_with_digits_is_not_found_without_them():
    assert solve(PETS, words=["c4at"]).missing == ("C4AT",)


def test_the_grid_tells_words_with_only_spaces_between_from_a_phrase():
    assert solve(PETS, words="cat dog emu").words == ("CAT", "DOG", "EMU")
    assert solve(PETS, words="polar bear").missing == ("POLAR BEAR",)
    assert solve(PETS, words="god, cat dog").missing == ("CAT DOG",)


@pytest.mark.parametrize(
    ("side", "options", "mode"),
    [
        (6, {}, "path"),
        (7, {}, "line"),
        (6, {"words": ["cat"]}, "line"),
        (6, {"words": ["cat"], "dictionary": "english"}, "path"),
        (7, {"mode": "path"}, "path"),
    ],
)
def test_the_automatic_mode(side, options, mode):
    assert solve(Puzzle.from_rows(["X" * side] * 2), **options).mode == mode


def test_boggle_points_count_letters_and_not_cells():
    words = ["at", "qua", "quad", "quads", "squads", "tinsel", "queries", "antique", "antiques"]
    solution = solve("A N T I\nS D E QU\nX X S A", words=words, mode="path")
    assert [(match.word, match.points) for match in solution.matches] == [
        ("ANTIQUES", 11),
        ("ANTIQUE", 5),
        ("QUA", 1),
    ]
    assert (solution.score, solution.leftover) == (17, "")


def test_dictionary_words_come_longest_first_then_commonest():
    solution = solve("PERS/LATG/SINE/TERS")
    order = [(-len(word), english().rank_of(word)) for word in solution.found]
    assert order == sorted(order)
    assert (solution.dictionary, solution.words, order[-1][0]) == ("english", (), -3)
    assert (
        solution.found.index("LATE") < solution.found.index("AIRS") < solution.found.index("TARE")
    )


def test_the_built_in_dictionary_has_words_only():
    assert all(map(english().rank_of, ["COLOR", "COLOUR", "CAFE", "ZYGOTES"]))
    assert not any(map(english().rank_of, ["LONDON", "BLDG", "XXV", "DIDNT", "AARONS"]))


def test_min_length_never_drops_a_listed_word():
    assert solve(PETS, words=["at"], min_length=5).found == ("AT",)
    assert solve(PETS, mode="line").min_length == 4
    assert "CAT" in solve(PETS, mode="line", min_length=3).found


def test_a_script_with_no_dictionary_warns():
    assert solve("שלומ/אבגד/מימה").concerns[0].code == "no-dictionary"
    assert not solve("שלומ/אבגד/מימה", dictionary="english").concerns


def test_a_changed_dictionary_file_is_read_again(tmp_path):
    path = tmp_path / "words.txt"
    for word in ("CAT", "DOGS"):
        path.write_text(word)
        assert solve(PETS, dictionary=path).found == (word,)


def test_bad_arguments(tmp_path):
    (tmp_path / "empty.txt").write_text("123\n")
    for name in ("absent.txt", "empty.txt", ""):
        with pytest.raises(InputError):
            solve(PETS, dictionary=tmp_path / name)
    for options in ({"mode": "spiral"}, {"min_length": 0}):
        with pytest.raises(UsageError):
            solve(PETS, **options)
    with pytest.raises(UsageError, match="differ in length"):
        solve(Puzzle.from_rows(["CAT", "DO"]))


@pytest.mark.parametrize(
    ("word", "fix"),
    [
        ("MINDFULLNESS", None),
        ("MINDFUNESS", None),
        ("MINDFLUNESS", None),
        ("MINDFULMESS", ((1, 8), "M")),
    ],
)
def test_a_missing_word_gets_its_nearest_miss(word, fix):
    solution = solve("QQQQQQQQQQQQ\nQMINDFULNESS", words=[word, "ELEPHANT"])
    assert solution.missing == (word, "ELEPHANT")
    (miss,) = solution.near_misses
    assert str(miss) == f"{word}: MINDFULNESS starts at row 2, column 2, going right"
    assert miss.fix == fix


def test_a_near_miss_along_a_path():
    (miss,) = solve("HO\nSR\nXA", words=["horse"], mode="path").near_misses
    assert miss.fix[1] == "E"


@pytest.mark.parametrize(
    ("options", "word", "reason"),
    [
        ({}, "zebra", "ZEBRA is not on the board."),
        ({}, "qrs", "not in the dictionary"),
        ({"min_length": 4}, "cat", "shorter than 4 letters"),
        ({"words": ["cat"]}, "dog", "row 2, column 1, but it is not on the list"),
        ({"words": ["cat"]}, "dogs", "DOGY starts at row 2, column 1"),
        ({}, "?", "is not on the board"),
    ],
)
def test_why_a_word_is_no_match(options, word, reason):
    solution = solve(PETS, **options)
    assert solution.matches_of(word) == []
    assert reason in why_no_match(solution, word)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import glyph_photo.solver.errors, glyph_photo.solver.model.puzzle", "numpy PIL"),
        ("from glyph_photo.solver import solve; solve('CAT/DOG')", "cv2 pytesseract PIL"),
    ],
)
def test_heavy_libraries_stay_unloaded(code, absent):
    check = f"{code}\nimport sys\nassert not set({absent.split()}) & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize("rows", [["C,A,T", "D, O, G"], ["C\tA\tT\n", "D\tO\tG\n", "\n"]])
def test_rows_as_the_lines_of_a_file(rows):
    assert solve(rows).puzzle.grid == [[*"CAT"], [*"DOG"]]


@pytest.mark.parametrize(
    ("given", "message"),
    [(["CAT", "D#G"], "'#' is not a letter"), ("samples/typed.txt", "file's name")],
)
def test_what_is_no_grid_is_not_solved_as_one(given, message):
    with pytest.raises(UsageError, match=message):
        solve(given)
