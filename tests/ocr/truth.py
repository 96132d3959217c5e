"""Comparing what was read with what the generator drew."""

import math

from glyph_photo.solver import solve


def assert_read_exactly(puzzle, answer, within=0.2):
    """The same letters, each within that many pitches of where it was drawn."""
    assert puzzle.grid == answer.grid
    pitch = answer.pitch
    for (row, column), cell in puzzle.placed_cells():
        assert math.dist(cell.frame.center, answer.centers[row][column]) < within * pitch


def assert_read_or_doubted(puzzle, answer, most_wrong):
    """The same shape, and no wrong letter that is not marked as doubtful."""
    assert puzzle.shape == (len(answer.grid), len(answer.grid[0]))
    wrong = wrong_cells(puzzle, answer)
    assert wrong <= set(puzzle.uncertain) and len(wrong) <= most_wrong


def assert_solved(puzzle, answer):
    assert_read_exactly(puzzle, answer)
    assert sorted(puzzle.words) == sorted(answer.words)
    solution = solve(puzzle)
    assert sorted(solution.missing) == sorted(answer.absent)
    assert set(answer.placements.items()) <= {(m.word, m.cells) for m in solution.matches}


def wrong_cells(puzzle, answer):
    return {at for at, cell in puzzle.placed_cells() if cell.text != answer.grid[at[0]][at[1]]}
