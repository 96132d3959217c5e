"""Both searches against a plain brute-force oracle."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from glyph_photo.solver import InputError, Match, Puzzle, solve
from glyph_photo.solver.search.grid_lines import all_lines
from glyph_photo.solver.search.lines import search_lines
from glyph_photo.solver.search.paths import search_paths
from glyph_photo.solver.search.trie import Trie
from hypothesis import given, settings
from hypothesis import strategies as st

STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
ALPHABETS = [["A", "B"], ["A", "Q", "U", "QU", "UAQ"], ["Ж", "Ω", "字", "𐐀Ж"]]
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def spell(tiles, cells):
    return "".join(tiles[cell] for cell in cells)


def every_line(tiles, puzzle):
    rows, columns = puzzle.shape
    for start, (down, across) in product(tiles, steps_of(puzzle)):
        line, at = [], start
        while at in tiles and at not in line:
            line.append(at)
            yield tuple(line)
            at = (at[0] + down, at[1] + across)
            at = (at[0] % rows, at[1] % columns) if puzzle.wrap else at


def oracle_lines(tiles, puzzle, words):
    spelled = ((spell(tiles, line), frozenset(line)) for line in every_line(tiles, puzzle))
    return {(word, cells) for word, cells in spelled if word in words}


def steps_of(puzzle):
    return [(r, c) for r, c in STEPS if puzzle.diagonals or abs(r) + abs(c) == 1]


def oracle_has_path(tiles, steps, word, path=()):
    moves = [(path[-1][0] + r, path[-1][1] + c) for r, c in steps] if path else tiles
    return not word or any(
        oracle_has_path(tiles, steps, word[len(tiles[at]) :], (*path, at))
        for at in moves
        if at in tiles and at not in path and (tiles[at] == "?" or word.startswith(tiles[at]))
    )


@st.composite
def boards(draw, alphabets=ALPHABETS, others=(None,)):
    """Few letters, so that matches, repeats and palindromes are common."""
    faces = draw(st.sampled_from(alphabets))
    rows, columns = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    row = st.lists(st.sampled_from([*faces, *faces, *others]), min_size=columns, max_size=columns)
    puzzle = Puzzle.from_rows(draw(st.lists(row, min_size=rows, max_size=rows)))
    puzzle = replace(puzzle, diagonals=draw(st.booleans()), wrap=draw(st.booleans()))
    word = st.lists(st.sampled_from(faces), min_size=1, max_size=5).map("".join)
    tiles = {position: cell.text for position, cell in puzzle.placed_cells()}
    return puzzle, tiles, draw(st.lists(word, max_size=25)), draw(st.integers(1, 3))


@seeded
@given(boards())
def test_line_search_equals_brute_force(board):
    puzzle, tiles, words, min_length = board
    matches = [Match(*hit) for hit in search_lines(puzzle, Trie.from_words(words), min_length)]
    expected = oracle_lines(tiles, puzzle, {word for word in words if len(word) >= min_length})
    assert {(match.word, frozenset(match.cells)) for match in matches} == expected
    assert len(matches) == len(expected)
    assert all(spell(tiles, match.cells) == match.word for match in matches)


@pytest.mark.parametrize("ordinary_steps", [0, 5000], ids=["closing branches", "plain"])
@seeded
@given(board=boards())
def test_path_search_equals_brute_force(ordinary_steps, board):
    puzzle, tiles, words, min_length = board
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("glyph_photo.solver.search.paths._ORDINARY_STEPS", ordinary_steps)
        matches = [Match(*hit) for hit in search_paths(puzzle, Trie.from_words(words), min_length)]
    expected = {
        w for w in words if len(w) >= min_length and oracle_has_path(tiles, steps_of(puzzle), w)
    }
    assert sorted(match.word for match in matches) == sorted(expected)
    for match in matches:
        assert spell(tiles, match.cells) == match.word
        assert len(set(match.cells)) == len(match.cells)
        steps = zip(match.cells, match.cells[1:], strict=False)
        assert all((b[0] - a[0], b[1] - a[1]) in steps_of(puzzle) for a, b in steps)


@seeded
@given(boards([["A", "B", "C"]], (None, "?")))
def test_an_unseen_cell_matches_any_letter_of_a_listed_word(board):
    puzzle, tiles, words, _ = board
    solution = solve(puzzle, words=words, mode="line")
    for word in set(words):
        fits = [
            line
            for line in every_line(tiles, puzzle)
            if re.fullmatch(spell(tiles, line).replace("?", "."), word)
            and spell(tiles, line).strip("?")
        ]
        fewest = min((spell(tiles, line).count("?") for line in fits), default=0)
        expected = {frozenset(line) for line in fits if spell(tiles, line).count("?") == fewest}
        assert {frozenset(match.cells) for match in solution.matches_of(word)} == expected

    longer = [word for word in words if len(word) > list(tiles.values()).count("?")]
    found = solve(puzzle, words=longer, mode="path").found if longer else ()
    assert set(found) == {w for w in longer if oracle_has_path(tiles, steps_of(puzzle), w)}


@pytest.mark.parametrize("mode", ["line", "path"])
def test_an_unseen_cell_matches_no_letter_of_a_dictionary_word(mode):
    solution = solve(["ST?RE", "XXXXX", "STARE"], mode=mode)
    assert "STARE" in solution.found
    assert not any((0, 2) in match.cells for match in solution.matches)


@seeded
@given(boards())
def test_all_lines_are_the_longest_runs(board):
    puzzle, tiles, *_ = board
    filled = np.array([[bool(cell) for cell in row] for row in puzzle.cells])
    places = list(tiles)
    lines = [[places[cell] for cell in line] for line in all_lines(filled, puzzle.diagonals)]
    runs = {tuple(line[i:j]) for line in lines for j in range(len(line) + 1) for i in range(j)}
    assert runs == set(every_line(tiles, replace(puzzle, wrap=False)))


@pytest.mark.parametrize("mode", ["line", "path"])
def test_an_alphabet_of_hundreds_of_letters(mode):
    rows = ["".join(chr(0x4E00 + 20 * r + c) for c in range(20)) for r in range(20)]
    present = [row[c : c + 3] for row in rows for c in range(18)]
    absent = [row[0] + row[5] for row in rows]
    solution = solve(Puzzle.from_rows(rows), words=present + absent, mode=mode)
    assert (solution.found, solution.missing) == (tuple(present), tuple(absent))


def test_a_trie_survives_saving(tmp_path):
    with (tmp_path / "trie.npz").open("wb") as stream:
        Trie.from_words(["ЖУК", "AB", "ABC", "AB"]).save(stream, compress=False)
    trie = Trie.load(tmp_path / "trie.npz")
    assert [trie.rank_of(word) for word in ("AB", "ABC", "ЖУК", "A", "ABD")] == [1, 1, 1, 0, 0]


def test_a_board_of_one_letter_with_words_that_nearly_match(tmp_path):
    words = ["A" * 100, "A" * 30, "A" * 20 + "B", "A" * 60 + "B"]
    path = tmp_path / "words.txt"
    path.write_text("\n".join(words))
    board = Puzzle.from_rows(["A" * 10] * 10)
    assert solve(board, dictionary=path, mode="path").found == tuple(words[:2])
    assert solve(board, words=[*words, "A" * 101], mode="path").found == tuple(words[:2])


def test_a_hopeless_search_is_refused(monkeypatch):
    monkeypatch.setattr("glyph_photo.solver.search.paths.MAX_PATH_STEPS", 0)
    board = Puzzle.from_rows(["BAAAAA", *["AAAAAA"] * 4, "AAAAAC"], ["A" * 25 + "BC"])
    with pytest.raises(InputError, match="too many paths"):
        solve(board, mode="path")
