"""Words in straight lines: every start and direction walks the trie in step."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..limits import MAX_MATCHED_CELLS
from ..model.puzzle import Puzzle
from ..model.solution import Hit
from .grid_lines import END, onward_cells
from .trie import ROOT, Integers, Trie

_NO_LETTER = -1


def search_lines(puzzle: Puzzle, trie: Trie, min_length: int = 1) -> list[Hit]:
    """Every occurrence of every word, by its first cell in reading order; a palindrome once."""
    placed = list(puzzle.placed_cells())
    if not placed:
        return []
    positions, texts = [at for at, _ in placed], [cell.text for _, cell in placed]
    filled = np.array([[cell is not None for cell in row] for row in puzzle.cells])
    onward = onward_cells(filled, puzzle.diagonals, puzzle.wrap)

    hits: list[Hit] = []
    seen: set[tuple[str, tuple[int, ...]]] = set()
    for cells in _walk(texts, onward, trie, min_length):
        word = "".join([texts[cell] for cell in cells])
        if (identity := (word, tuple(sorted(cells)))) not in seen:
            seen.add(identity)
            hits.append((word, tuple([positions[cell] for cell in cells])))
    return sorted(hits, key=lambda hit: hit[1][0])


def _walk(texts: list[str], onward: Integers, trie: Trie, min_length: int) -> list[list[int]]:
    """The cells of each line that spells a word."""
    sizes = np.array([len(text) for text in texts])
    # tiles[k] holds the k-th letter of every cell.
    tiles = [
        np.array([ord(text[k]) if k < len(text) else _NO_LETTER for text in texts])
        for k in range(max(1, sizes.max()))
    ]
    way, start = np.indices(onward.shape).reshape(2, -1)
    here, nodes, lengths = start, np.full(len(start), ROOT), np.zeros(len(start), np.int64)
    lines: list[list[int]] = []
    count = matched_cells = 0
    while len(here):
        count += 1
        nodes = trie.step(nodes, tiles[0][here])
        for letters in tiles[1:]:
            longer = (nodes >= 0) & (letters[here] != _NO_LETTER)
            nodes[longer] = trie.step(nodes[longer], letters[here[longer]])
        lengths = lengths + sizes[here]
        ends = np.flatnonzero((nodes >= 0) & (trie.rank[nodes] > 0) & (lengths >= min_length))
        matched_cells += count * len(ends)
        if matched_cells > MAX_MATCHED_CELLS:
            raise InputError(
                f"The matches cover more than {MAX_MATCHED_CELLS:,} cells in all, which is past "
                "the limit.",
                "Use a shorter list or a larger minimum length.",
                "too-many-matches",
            )
        trail = [start[ends]]
        while len(ends) and len(trail) < count:
            trail.append(onward[way[ends], trail[-1]])
        lines += np.transpose(trail).tolist()
        here = onward[way, here]
        alive = (nodes >= 0) & (here != END) & (here != start)  # a wrapped line uses no cell twice
        way, start, here, nodes, lengths = (a[alive] for a in (way, start, here, nodes, lengths))
    return lines
