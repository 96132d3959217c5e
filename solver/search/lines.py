"""Search for words along straight lines. Every start and direction walks the trie in step."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..limits import MAX_MATCHED_CELLS
from ..model.puzzle import Puzzle
from ..model.solution import Hit
from ..tiles import parse_tile
from .grid_lines import END, next_cells
from .trie import ROOT, Integers, Trie

_NO_LETTER = -1


def search_lines(puzzle: Puzzle, trie: Trie, min_length: int = 1) -> list[Hit]:
    """Return every occurrence of every word, in the reading order of their first cells.

    A palindrome is returned once.
    """
    if not any(puzzle.placed_cells()):
        return []
    search = LineSearch(puzzle)
    word_at = cache(trie.word_at)
    hits: list[Hit] = []
    seen: set[tuple[int, tuple[int, ...]]] = set()
    for found in search.find(trie, min_length):
        lines: list[list[int]] = found.cells.tolist()
        for node, cells in zip(found.nodes.tolist(), lines, strict=True):
            if (identity := (node, tuple(sorted(cells)))) not in seen:
                seen.add(identity)
                hits.append((word_at(node), tuple([search.positions[cell] for cell in cells])))
    return sorted(hits, key=lambda hit: hit[1][0])


class FoundLines(NamedTuple):
    """The lines of one length that spell words, with a row of each array for each line."""

    nodes: Integers  # where the word ends in the trie
    lengths: Integers  # in letters
    directions: Integers  # indices into `rules.steps`
    cells: Integers  # (lines, cells in each), numbered in reading order


class LineSearch:
    """A grid as arrays, which can be searched with one trie after another."""

    def __init__(self, puzzle: Puzzle) -> None:
        placed = list(puzzle.placed_cells())
        self.positions = [position for position, _ in placed]
        tiles = [parse_tile(cell.text) for _, cell in placed]
        spellings = [text for tile in tiles for text in tile.spellings]
        self._has_forks = len(spellings) > len(tiles)
        self._choices = np.array([len(tile.spellings) for tile in tiles])
        self._first_spelling = np.cumsum(self._choices) - self._choices
        self._sizes = np.array([len(text) for text in spellings])
        # Row k holds the k-th letter of every spelling.
        self._letters = [
            np.array([ord(text[k]) if k < len(text) else _NO_LETTER for text in spellings])
            for k in range(max(1, self._sizes.max()))
        ]
        self._is_prefix = np.array([tile.is_prefix for tile in tiles])
        self._is_suffix = np.array([tile.is_suffix for tile in tiles])
        filled = np.array([[cell is not None for cell in row] for row in puzzle.cells])
        following = next_cells(filled, puzzle.diagonals, puzzle.wrap)
        # No line enters a prefix or leaves a suffix.
        self.next_cell = np.where(self._is_prefix[following] | self._is_suffix, END, following)

    def find(self, trie: Trie, min_length: int = 1) -> Iterator[FoundLines]:
        """Yield the lines that spell a word: first those of one cell, then of two, and so on."""
        way, start = np.nonzero(np.broadcast_to(~self._is_suffix, self.next_cell.shape))
        here, nodes, lengths = start, np.full(len(start), ROOT), np.zeros(len(start), np.int64)
        count = matched_cells = 0
        while len(here):
            count += 1
            spelled = self._first_spelling[here]
            if self._has_forks:  # a line forks at an either-or tile
                forks = np.repeat(np.arange(len(here)), self._choices[here])
                way, start, here, nodes, lengths = (
                    a[forks] for a in (way, start, here, nodes, lengths)
                )
                spelled = self._first_spelling[here] + (np.diff(forks, prepend=-1) == 0)
            nodes = self._step(trie, nodes, spelled)
            lengths = lengths + self._sizes[spelled]
            is_word = (nodes >= 0) & (trie.rank[nodes] > 0) & ~self._is_prefix[here]
            ends = np.flatnonzero(is_word & (lengths >= min_length))
            matched_cells += count * len(ends)
            _check_matched_cells(matched_cells)
            if len(ends):
                cells = self._cells_from(start[ends], way[ends], count)
                yield FoundLines(nodes[ends], lengths[ends], way[ends], cells)
            here = self.next_cell[way, here]
            # A line that wraps uses no cell twice.
            alive = (nodes >= 0) & (here != END) & (here != start)
            way, start, here, nodes, lengths = (
                a[alive] for a in (way, start, here, nodes, lengths)
            )

    def _step(self, trie: Trie, nodes: Integers, spelled: Integers) -> Integers:
        """Follow every letter of one tile from each node."""
        nodes = trie.step(nodes, self._letters[0][spelled])
        for letters in self._letters[1:]:
            longer = (nodes >= 0) & (letters[spelled] != _NO_LETTER)
            nodes[longer] = trie.step(nodes[longer], letters[spelled[longer]])
        return nodes

    def _cells_from(self, starts: Integers, directions: Integers, count: int) -> Integers:
        trail = [starts]
        while len(trail) < count:
            trail.append(self.next_cell[directions, trail[-1]])
        return np.transpose(trail)


def _check_matched_cells(count: int) -> None:
    if count > MAX_MATCHED_CELLS:
        raise InputError(
            f"The matches cover more than {MAX_MATCHED_CELLS:,} cells in all, which is past "
            "the limit.",
            "Use a shorter list or a larger minimum length.",
            "too-many-matches",
        )
