"""Either-or, prefix and suffix tiles, and Dutch IJ."""

from dataclasses import replace
from itertools import product

import pytest
from glyph_photo.solver import Puzzle, UsageError, load, save, solve
from glyph_photo.solver.editing.edits import apply_command
from glyph_photo.solver.search.lines import search_lines
from glyph_photo.solver.search.paths import search_paths
from glyph_photo.solver.search.trie import Trie
from hypothesis import given, settings
from hypothesis import strategies as st

BOARD = "S T A/E R\nE N I L\nD O P -ING\nRE- A T S"
FACES = ["A", "B", "A", "B", "A/B", "AB/A", "A-", "AB-", "-B", "-BA", None]
seeded = settings(derandomize=True, max_examples=150, deadline=None)


@st.composite
def boards(draw, faces=FACES):
    columns = draw(st.integers(1, 3))
    row = st.lists(st.sampled_from(faces), min_size=columns, max_size=columns)
    puzzle = Puzzle.from_rows(draw(st.lists(row, min_size=1, max_size=3)))
    words = draw(st.sets(st.text("AB", min_size=1, max_size=5), min_size=1, max_size=20))
    return replace(puzzle, diagonals=draw(st.booleans()), wrap=draw(st.booleans())), words


def readings(texts):
    if any(t.endswith("-") for t in (*texts[1:], texts[-1])):
        return set()
    if any(t.startswith("-") for t in (texts[0], *texts[:-1])):
        return set()
    sides = (text.strip("-").replace("?", "A/B").split("/") for text in texts)
    return set(map("".join, product(*sides)))


def brute_force(puzzle, words, mode):
    texts = {at: cell.text for at, cell in puzzle.placed_cells()}
    steps = [s for s in product((-1, 0, 1), repeat=2) if any(s) and (puzzle.diagonals or 0 in s)]
    (rows, columns), hits = puzzle.shape, set()
    waiting = [((at,), steps) for at in texts]
    while waiting:
        path, ways = waiting.pop()
        hits |= {(word, path) for word in readings([texts[at] for at in path]) & words}
        for down, across in ways if len(path) < 5 else ():
            at = path[-1][0] + down, path[-1][1] + across
            at = (at[0] % rows, at[1] % columns) if puzzle.wrap and mode == "line" else at
            if at in texts and at not in path:
                waiting.append(((*path, at), [(down, across)] if mode == "line" else ways))
    return hits


@seeded
@given(boards())
def test_line_search_equals_brute_force(board):
    puzzle, words = board
    hits, expected = search_lines(puzzle, Trie.from_words(words)), brute_force(*board, "line")
    assert set(hits) <= expected
    assert sorted((w, sorted(cells)) for w, cells in hits) == sorted(
        (w, sorted(cells)) for w, cells in {(w, frozenset(cells)) for w, cells in expected}
    )


@seeded
@given(boards())
def test_path_search_equals_brute_force(board):
    puzzle, words = board
    hits, expected = search_paths(puzzle, Trie.from_words(words)), brute_force(*board, "path")
    assert set(hits) <= expected
    assert sorted(word for word, _ in hits) == sorted({word for word, _ in expected})


@seeded
@given(boards([*FACES, "?", "?"]), st.sampled_from(["line", "path"]))
def test_unknown_cells_beside_special_tiles(board, mode):
    puzzle, words = board
    grid, hits = puzzle.grid, brute_force(puzzle, words, mode)
    expected = {word for word, cells in hits if any(grid[r][c] != "?" for r, c in cells)}
    assert set(solve(puzzle, words=sorted(words), mode=mode).found) == expected


def test_a_typed_wordament_board_survives_saving(tmp_path):
    solution = solve(BOARD)
    assert {"STAR", "STEIN", "DOPING", "READ"} <= set(solution.found)
    assert "SINGLE" not in solution.found  # -ING would be in its middle
    save(tmp_path / "board.json", [solution])
    assert load(tmp_path / "board.json")[0].grid == [row.split() for row in BOARD.splitlines()]


@pytest.mark.parametrize("tile", ["a/e", "re-", "-ing", "-tion", "ij"])
def test_a_cell_can_be_set_to_a_special_tile(tile):
    assert apply_command(Puzzle.from_rows(["AB"]), f"1,2={tile}").grid == [["A", tile.upper()]]


@pytest.mark.parametrize("tile", ["a/", "/", "-a-", "a-b", "a/b/c", "-a/b", "1/2", "-ation"])
def test_a_malformed_tile_is_refused(tile):
    with pytest.raises(UsageError, match="A/E, RE- or -ING"):
        Puzzle.from_rows(["AB"]).with_cell(0, 0, tile)


@pytest.mark.parametrize(
    "grid", ["IJ S X\nW IJ N\nK L M", "ĲSX\nWĲN\nKLM", "IJSX\nWIJN\nKLM", "ij,s,x\nw,ĳ,n\nk,l,m"]
)
def test_dutch_ij_is_one_cell(grid):
    solution = solve(f"{grid}\n\nijs, wĳn")
    assert solution.puzzle.grid[:2] == [["IJ", "S", "X"], ["W", "IJ", "N"]]
    assert (solution.found, solution.missing) == (("IJS", "WIJN"), ())
