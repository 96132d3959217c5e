"""Search for words along Boggle paths, depth first, pruned by the trie."""

from __future__ import annotations

from ..errors import InputError
from ..limits import MAX_PATH_STEPS, MAX_PATH_STEPS_PER_CELL
from ..model.frames import Position
from ..model.puzzle import Puzzle
from ..model.rules import steps as steps_of
from ..model.solution import Hit
from ..tiles import parse_tile
from .trie import ROOT, Trie

# After so many steps from one starting cell, the search begins to close the branches of the trie
# that have no word left to find. That costs time, and real boards do not need it.
_ORDINARY_STEPS = 5_000


class _Tile:
    """One spelling of a cell. An either-or cell has two, which are each other's `twin`."""

    __slots__ = ("first", "is_free", "may_end", "neighbours", "place", "rest", "text", "twin")

    def __init__(self, position: Position, text: str, may_end: bool) -> None:
        self.place = (position,)  # as a path of one cell
        self.text, self.first, self.rest = text, text[0], text[1:]
        self.neighbours: list[_Tile] = []
        self.is_free, self.may_end = True, may_end
        self.twin: _Tile = self


def search_paths(puzzle: Puzzle, trie: Trie, min_length: int = 1) -> list[Hit]:
    """Return one path for each word. It goes from neighbour to neighbour, using no cell twice."""
    starts = _starting_tiles(puzzle)
    alphabet, letters = puzzle.alphabet, trie.letters
    first_child = trie.first_child.data  # a memoryview gives plain ints, and so is faster
    unfound = bytearray(trie.rank)
    closed: set[int] = set()  # nodes with nothing left to find below them
    hits: list[Hit] = []
    steps, most_steps = 0, MAX_PATH_STEPS + MAX_PATH_STEPS_PER_CELL * len(starts)

    def extend(
        word: str, path: tuple[Position, ...], moves: list[_Tile], low: int, high: int
    ) -> None:
        """Try each move from a path whose next letters are the nodes `low` up to `high`."""
        nonlocal steps
        steps += 1
        next_letters = letters[low:high]
        for tile in moves:
            if tile.first in next_letters and tile.is_free:
                node = low + next_letters.index(tile.first)
                if tile.rest and (node := trie.follow(tile.rest, node)) < 0:
                    continue
                longer, further = word + tile.text, path + tile.place
                if unfound[node] and tile.may_end:
                    unfound[node] = 0
                    if len(longer) >= min_length:
                        hits.append((longer, further))
                first, last = first_child[node], first_child[node + 1]
                if first < last and node not in closed:
                    tile.is_free = tile.twin.is_free = False
                    extend(longer, further, tile.neighbours, first, last)
                    tile.is_free = tile.twin.is_free = True
                    if steps > ordinary_until:
                        close_if_exhausted(node)

    def close_if_exhausted(node: int) -> None:
        if steps > most_steps:
            raise InputError(
                "This board has too many paths that nearly spell a word to search them all.",
                "Use shorter words, or straight lines.",
                "too-many-paths",
            )
        for child in range(first_child[node], first_child[node + 1]):
            has_more = first_child[child] < first_child[child + 1] and child not in closed
            if letters[child] in alphabet and (has_more or unfound[child]):
                return
        closed.add(node)

    for start in starts:
        ordinary_until = min(steps + _ORDINARY_STEPS, most_steps)
        extend("", (), [start], first_child[ROOT], first_child[ROOT + 1])
    return hits


def _starting_tiles(puzzle: Puzzle) -> list[_Tile]:
    """Link the board's tiles so that no path enters a prefix or leaves a suffix."""
    starts: list[_Tile] = []
    may_follow: dict[Position, list[_Tile]] = {}
    for position, cell in puzzle.placed_cells():
        meaning = parse_tile(cell.text)
        tiles = [_Tile(position, text, not meaning.is_prefix) for text in meaning.spellings]
        tiles[0].twin, tiles[-1].twin = tiles[-1], tiles[0]
        if not meaning.is_suffix:
            starts += tiles
        if not meaning.is_prefix:
            may_follow[position] = tiles
    ways = steps_of(puzzle.diagonals)
    for tile in starts:
        [(row, column)] = tile.place
        around = ((row + down, column + across) for down, across in ways)
        tile.neighbours = [other for position in around for other in may_follow.get(position, ())]
    return starts
