"""Which rules a puzzle is played by, and what each game counts."""

import random
from dataclasses import replace

import pytest
from glyph_photo.solver import Puzzle, UsageError, load, save, solve
from glyph_photo.solver.drawing.canvas import stack_grids
from glyph_photo.solver.model.sentences import title
from glyph_photo.solver.search.near_misses import why_no_match

# Each word turns a corner, and none steps diagonally.
SNAKES = ["TIGZE", "RAERB", "BXRAX", "OCNOL", "HXMEX"]
SNAKE_WORDS = ["TIGER", "ZEBRA", "COBRA", "MELON"]
BOARD = "PERS\nLATG\nSINE\nTERS"


def test_a_list_that_bends_is_solved_as_paths_and_is_not_boggle():
    solution = solve(SNAKES, words=SNAKE_WORDS[:3])
    assert (solution.mode, solution.missing, solution.score) == ("path", (), None)
    assert not solution.rules.diagonals
    assert "bend" in title(solution) and "Boggle" not in title(solution)
    assert solution.status == "solved"


def test_diagonals_are_allowed_when_a_word_needs_them():
    solution = solve(SNAKES, words=SNAKE_WORDS)
    assert (solution.mode, solution.missing, solution.rules.diagonals) == ("path", (), True)


def test_found_rules_are_saved_and_stay_open_to_change(tmp_path):
    solution = solve(SNAKES, words=SNAKE_WORDS[:3])
    save(tmp_path / "a.json", solution)
    assert '"diagonals": false' in (tmp_path / "a.json").read_text()
    assert load(tmp_path / "a.json") == [solution.puzzle]


def test_pinned_rules_outlast_a_new_list():
    pinned = solve(SNAKES, words=SNAKE_WORDS[:3]).pinned_puzzle
    assert solve(pinned, words=["TIG"]).rules == solve(pinned).rules != solve(SNAKES).rules


def test_one_missing_word_that_bends_leaves_a_word_search_as_it_is():
    solution = solve(["CATX", "DOGY", "COWS"], words=["cat", "dog", "cows", "dogs"])
    assert (solution.mode, solution.missing, solution.concerns) == ("line", ("DOGS",), ())
    assert why_no_match(solution, "dogs").code == "only-as-path"


def test_a_list_that_only_partly_bends_raises_a_concern_about_the_rules():
    solution = solve(SNAKES, words=[*SNAKE_WORDS[:3], "WOMBAT", "JAGUAR"])
    assert solution.mode == "line"
    assert [(c.about, c.code) for c in solution.concerns] == [("rules", "paths-would-find")]


def test_wrapping_is_suggested_and_then_finds_the_word():
    rows, words = ["RSEXHO", "CATXXX", "XXXXXX"], ["horse", "cat"]
    assert [concern.code for concern in solve(rows, words=words).concerns] == ["wrap-would-find"]
    solution = solve(rows, words=words, wrap=True)
    assert solution.matches[0].cells == ((0, 4), (0, 5), (0, 0), (0, 1), (0, 2))
    assert (solution.matches[0].direction, solution.status) == ("right", "solved")


def test_a_picture_of_8_rows_by_6_is_a_strands_board():
    typed = Puzzle.from_rows(["PERSXX", "LATGXX", "SINEXX", "TERSXX"] * 2)
    solution = solve(stack_grids([solve(typed)])[1][0].puzzle)
    assert (solution.mode, solution.score) == ("path", None)
    assert min(map(len, solution.found)) == 4
    assert solve(typed).mode == "line"


@pytest.mark.parametrize(
    ("game", "shortest", "points"),
    [
        ("boggle", 3, lambda n: {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(n, 11)),
        ("big-boggle", 4, lambda n: {4: 1, 5: 2, 6: 3, 7: 5}.get(n, 11)),
        ("squaredle", 4, lambda n: {4: 1, 5: 2, 6: 3, 7: 5}.get(n, 11)),
        ("word-hunt", 3, lambda n: {3: 100, 4: 400, 5: 800, 6: 1400}.get(n, 400 * n - 1000)),
    ],
)
def test_each_game_has_its_shortest_word_and_points(game, shortest, points):
    words = [word for word in solve(BOARD, min_length=1).found if len(word) >= shortest]
    solution = solve(BOARD, game=game)
    assert list(solution.found) == words
    assert [match.points for match in solution.matches] == [points(len(word)) for word in words]
    assert solution.score == sum(points(len(word)) for word in words)


def test_a_word_inside_a_longer_one_is_no_repeat_if_it_has_a_place_of_its_own():
    solution = solve(["PANTHER", "XXXXXXX", "ANTXXXX"], words=["panther", "ant", "her"])
    assert [match.word for match in solution.matches] == ["PANTHER", "ANT", "ANT", "HER"]
    own = [(match.word, match.cells[0]) for match in solution.own_matches]
    assert own == [("PANTHER", (0, 0)), ("ANT", (2, 0)), ("HER", (0, 4))]


@pytest.mark.parametrize("options", [{"game": "chess"}, {"game": "boggle", "mode": "line"}])
def test_impossible_rules_are_refused(options):
    with pytest.raises(UsageError, match=r"Choose|Give"):
        solve(BOARD, **options)


def test_no_diagonals_holds_for_lines_too():
    puzzle = replace(Puzzle.from_rows(["CAT", "XOX", "XXW"], ["CAT", "COW"]), diagonals=False)
    assert solve(puzzle).missing == ("COW",)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["CELO", "AOLP", "IRAE", "XAXR"], "cello opera aria"),
        (["CAD", "OTO", "XWG"], "cat dot cow"),
    ],
)
def test_a_few_short_words_that_all_lie_on_a_small_board_are_paths(rows, words):
    solution = solve(rows, words=words.split())
    assert (solution.mode, solution.missing) == ("path", ())


def test_short_missing_words_lie_along_paths_of_a_large_grid_by_chance():
    chance = random.Random(0)
    rows = ["".join(chance.choices("EATSNR", k=12)) for _ in range(12)]
    words = ["rant", "stare", "nests", "tenant", "astern"]
    assert not solve(rows, words=words, mode="path").missing
    assert solve(rows, words=words).mode == "line"


def test_paths_through_unseen_cells_do_not_make_a_list_bend():
    rows = ["CATXQZ", "DOGJVK", "??????", "HRWFBM", "PZQXJV"]
    solution = solve(rows, words=["cat", "dog", "shrew", "wrens", "mouse"])
    assert solution.mode == "line"
