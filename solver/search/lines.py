"""Words in straight lines: every start and direction walks the trie in step."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..limits import MAX_MATCHED_CELLS
from ..model.puzzle import Puzzle
from ..model.solution import Match
from .trie import ROOT, Integers, Trie

# Forwards before backwards, so that a palindrome is reported as it is read.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1))
_NO_CELL = -1


def search_lines(puzzle: Puzzle, trie: Trie, min_length: int = 1) -> list[Match]:
    """Every occurrence of every word, by its first cell in reading order; a palindrome once."""
    rows, columns = puzzle.shape
    width = columns + 2  # a border of holes stops every walk
    texts = [""] * ((rows + 2) * width)
    for (row, column), cell in puzzle.placed_cells():
        texts[(row + 1) * width + column + 1] = cell.text
    positions = [(index // width - 1, index % width - 1) for index in range(len(texts))]
    strides = np.array([down * width + across for down, across in DIRECTIONS])

    matches: list[Match] = []
    seen: set[tuple[str, int, int]] = set()
    for start, stride, count in _walk(texts, strides, trie, min_length):
        cells = range(start, start + stride * count, stride)
        word = "".join([texts[index] for index in cells])
        identity = (word, min(start, cells[-1]), max(start, cells[-1]))
        if identity not in seen:
            seen.add(identity)
            matches.append(Match(word, tuple([positions[index] for index in cells])))
    return sorted(matches, key=lambda match: match.cells[0])


def _walk(
    texts: list[str], strides: Integers, trie: Trie, min_length: int
) -> list[tuple[int, int, int]]:
    """The start, stride and cell count of each line that spells a word."""
    sizes = np.array([len(text) for text in texts])
    # tiles[k] holds the k-th letter of every cell.
    tiles = [
        np.array([ord(text[k]) if k < len(text) else _NO_CELL for text in texts])
        for k in range(max(1, sizes.max()))
    ]
    filled = np.flatnonzero(sizes)
    here, stride = np.tile(filled, len(strides)), np.repeat(strides, len(filled))
    nodes, lengths = np.full(len(here), ROOT), np.zeros(len(here), np.int64)
    lines: list[tuple[int, int, int]] = []
    count = matched_cells = 0
    while len(here):
        count += 1
        nodes = trie.step(nodes, tiles[0][here])
        for letters in tiles[1:]:
            longer = (nodes >= 0) & (letters[here] != _NO_CELL)
            nodes[longer] = trie.step(nodes[longer], letters[here[longer]])
        alive = nodes >= 0
        here, stride, nodes = here[alive], stride[alive], nodes[alive]
        lengths = lengths[alive] + sizes[here]
        ends = np.flatnonzero((trie.rank[nodes] > 0) & (lengths >= min_length))
        matched_cells += count * len(ends)
        if matched_cells > MAX_MATCHED_CELLS:
            raise InputError(
                f"The matches cover more than {MAX_MATCHED_CELLS:,} cells in all, which is past "
                "the limit.",
                "Use a shorter list or a larger minimum length.",
                "too-many-matches",
            )
        starts = here[ends] - stride[ends] * (count - 1)
        lines += zip(starts.tolist(), stride[ends].tolist(), [count] * len(ends), strict=True)
        here = here + stride
    return lines
