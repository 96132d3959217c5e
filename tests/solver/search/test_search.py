"""Both searches against a plain brute-force oracle."""

from itertools import product

import pytest
from glyph_photo.solver import InputError, Puzzle, solve
from glyph_photo.solver.search.lines import search_lines
from glyph_photo.solver.search.paths import search_paths
from glyph_photo.solver.search.trie import Trie
from hypothesis import given, settings
from hypothesis import strategies as st

STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def spell(tiles, cells):
    return "".join(tiles[cell] for cell in cells)


def oracle_lines(tiles, words):
    found = set()
    for start, (down, across) in product(tiles, STEPS):
        line, at = [], start
        while at in tiles:
            line.append(at)
            if spell(tiles, line) in words:
                found.add((spell(tiles, line), frozenset(line)))
            at = (at[0] + down, at[1] + across)
    return found


def oracle_has_path(tiles, word, path=()):
    moves = [(path[-1][0] + r, path[-1][1] + c) for r, c in STEPS] if path else tiles
    return not word or any(
        oracle_has_path(tiles, word[len(tiles[at]) :], (*path, at))
        for at in moves
        if at in tiles and at not in path and word.startswith(tiles[at])
    )


@st.composite
def boards(draw):
    """Few letters, so that matches, repeats and palindromes are common."""
    faces = draw(
        st.sampled_from([["A", "B"], ["A", "Q", "U", "QU", "UAQ"], ["Ж", "Ω", "字", "𐐀Ж"]])
    )
    rows, columns = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    row = st.lists(st.sampled_from([*faces, *faces, None]), min_size=columns, max_size=columns)
    puzzle = Puzzle.from_rows(draw(st.lists(row, min_size=rows, max_size=rows)))
    word = st.lists(st.sampled_from(faces), min_size=1, max_size=5).map("".join)
    tiles = {position: cell.text for position, cell in puzzle.placed_cells()}
    return puzzle, tiles, draw(st.lists(word, max_size=25)), draw(st.integers(1, 3))


@seeded
@given(boards())
def test_line_search_equals_brute_force(board):
    puzzle, tiles, words, min_length = board
    matches = search_lines(puzzle, Trie.from_words(words), min_length)
    expected = oracle_lines(tiles, {word for word in words if len(word) >= min_length})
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
        matches = search_paths(puzzle, Trie.from_words(words), min_length)
    expected = {w for w in words if len(w) >= min_length and oracle_has_path(tiles, w)}
    assert sorted(match.word for match in matches) == sorted(expected)
    for match in matches:
        assert spell(tiles, match.cells) == match.word
        assert len(set(match.cells)) == len(match.cells)
        steps = zip(match.cells, match.cells[1:], strict=False)
        assert all((b[0] - a[0], b[1] - a[1]) in STEPS for a, b in steps)


@pytest.mark.parametrize("mode", ["line", "path"])
def test_an_alphabet_of_hundreds_of_letters(mode):
    rows = ["".join(chr(0x4E00 + 20 * r + c) for c in range(20)) for r in range(20)]
    present = [row[c : c + 3] for row in rows for c in range(18)]
    absent = [row[0] + row[5] for row in rows]
    solution = solve(Puzzle.from_rows(rows), words=present + absent, mode=mode)
    assert (solution.found, solution.missing) == (tuple(present), tuple(absent))


def test_a_trie_survives_saving(tmp_path):
    Trie.from_words(["ЖУК", "AB", "ABC", "AB"]).save(tmp_path / "trie.npz")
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
