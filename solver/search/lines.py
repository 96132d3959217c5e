"""Words in straight lines: every start and direction walks the trie in step."""

from __future__ import annotations

from functools import cache

import numpy as np

from ..errors import InputError
from ..limits import MAX_MATCHED_CELLS
from ..model.puzzle import Puzzle
from ..model.solution import Hit
from ..tiles import Tile, parse_tile
from .grid_lines import END, onward_cells
from .trie import ROOT, Integers, Trie

_NO_LETTER = -1


def search_lines(puzzle: Puzzle, trie: Trie, min_length: int = 1) -> list[Hit]:
    """Every occurrence of every word, by its first cell in reading order; a palindrome once."""
    placed = list(puzzle.placed_cells())
    if not placed:
        return []
    positions, tiles = [at for at, _ in placed], [parse_tile(cell.text) for _, cell in placed]
    filled = np.array([[cell is not None for cell in row] for row in puzzle.cells])
    onward = onward_cells(filled, puzzle.diagonals, puzzle.wrap)

    word_at = cache(trie.word_at)
    hits: list[Hit] = []
    seen: set[tuple[int, tuple[int, ...]]] = set()
    for node, cells in _walk(tiles, onward, trie, min_length):
        if (identity := (node, tuple(sorted(cells)))) not in seen:
            seen.add(identity)
            hits.append((word_at(node), tuple([positions[cell] for cell in cells])))
    return sorted(hits, key=lambda hit: hit[1][0])


def _walk(
    tiles: list[Tile], onward: Integers, trie: Trie, min_length: int
) -> list[tuple[int, list[int]]]:
    """Return the last trie node and the cells of each line that spells a word."""
    spellings = [text for tile in tiles for text in tile.spellings]
    choices = np.array([len(tile.spellings) for tile in tiles])
    first_spelling = np.cumsum(choices) - choices
    sizes = np.array([len(text) for text in spellings])
    # letters_at[k] holds the k-th letter of every spelling.
    letters_at = [
        np.array([ord(text[k]) if k < len(text) else _NO_LETTER for text in spellings])
        for k in range(max(1, sizes.max()))
    ]
    is_prefix = np.array([tile.is_prefix for tile in tiles])
    is_suffix = np.array([tile.is_suffix for tile in tiles])
    # No line enters a prefix or leaves a suffix.
    onward = np.where(is_prefix[onward] | is_suffix, END, onward)
    way, start = np.nonzero(np.broadcast_to(~is_suffix, onward.shape))
    here, nodes, lengths = start, np.full(len(start), ROOT), np.zeros(len(start), np.int64)
    lines: list[tuple[int, list[int]]] = []
    count = matched_cells = 0
    while len(here):
        count += 1
        spelled = first_spelling[here]
        if len(spellings) > len(tiles):  # a line forks at an either-or tile
            forks = np.repeat(np.arange(len(here)), choices[here])
            way, start, here, nodes, lengths = (
                a[forks] for a in (way, start, here, nodes, lengths)
            )
            spelled = first_spelling[here] + (np.diff(forks, prepend=-1) == 0)
        nodes = trie.step(nodes, letters_at[0][spelled])
        for letters in letters_at[1:]:
            longer = (nodes >= 0) & (letters[spelled] != _NO_LETTER)
            nodes[longer] = trie.step(nodes[longer], letters[spelled[longer]])
        lengths = lengths + sizes[spelled]
        is_word = (nodes >= 0) & (trie.rank[nodes] > 0) & ~is_prefix[here]
        ends = np.flatnonzero(is_word & (lengths >= min_length))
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
        lines += zip(nodes[ends].tolist(), np.transpose(trail).tolist(), strict=True)
        here = onward[way, here]
        alive = (nodes >= 0) & (here != END) & (here != start)  # a wrapped line uses no cell twice
        way, start, here, nodes, lengths = (a[alive] for a in (way, start, here, nodes, lengths))
    return lines
