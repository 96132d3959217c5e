"""Words along Boggle paths: a depth-first search pruned by the trie."""

from __future__ import annotations

from .errors import InputError
from .limits import MAX_PATH_STEPS, MAX_PATH_STEPS_PER_CELL
from .line_search import DIRECTIONS
from .puzzle import Puzzle
from .solution import Match
from .trie import ROOT, Trie

# From one first cell. Real boards stay below it, and so skip the cost of closing branches.
_ORDINARY_STEPS = 5_000

_Move = tuple[int, str, str]  # a cell, its first letter, and the rest of its tile


def search_paths(puzzle: Puzzle, trie: Trie, min_length: int = 1) -> list[Match]:
    """One path for each word: 8 neighbours, no cell twice."""
    placed = dict(puzzle.placed_cells())
    positions, texts = list(placed), [cell.text for cell in placed.values()]
    move_to = {at: (i, texts[i][0], texts[i][1:]) for i, at in enumerate(positions)}
    neighbours = [
        [move_to[row + down, column + across] for down, across in DIRECTIONS
         if (row + down, column + across) in move_to]
        for row, column in positions
    ]  # fmt: skip
    alphabet, letters, find = puzzle.alphabet, trie.letters, trie.letters.find
    first_child = memoryview(trie.first_child)
    unfound = bytearray(trie.rank)
    closed: set[int] = set()  # nodes with nothing left to find below them
    in_path, path = [False] * len(positions), list[int]()
    matches: list[Match] = []
    steps, most_steps = 0, MAX_PATH_STEPS + MAX_PATH_STEPS_PER_CELL * len(positions)

    def extend(node: int, low: int, high: int, moves: list[_Move]) -> None:
        """Try each move from a path that has reached `node`, whose children are low to high."""
        nonlocal steps
        steps += 1
        for cell, letter, rest in moves:
            if in_path[cell] or (child := find(letter, low, high)) < 0:
                continue
            if rest and (child := follow(child, rest)) < 0:
                continue
            path.append(cell)
            if unfound[child]:
                unfound[child] = 0
                word = "".join([texts[i] for i in path])
                if len(word) >= min_length:
                    matches.append(Match(word, tuple([positions[i] for i in path])))
            first, last = first_child[child], first_child[child + 1]
            if first < last and child not in closed:
                in_path[cell] = True
                extend(child, first, last, neighbours[cell])
                in_path[cell] = False
            path.pop()
        if steps > ordinary_until:
            if steps > most_steps:
                raise InputError(
                    "This board has too many paths that nearly spell a word to search them all. "
                    "Use shorter words, or --mode line."
                )
            if not any(map(is_open, range(low, high))):
                closed.add(node)

    def follow(node: int, rest: str) -> int:
        for letter in rest:
            if node >= 0:
                node = find(letter, first_child[node], first_child[node + 1])
        return node

    def is_open(node: int) -> bool:
        has_more = first_child[node] < first_child[node + 1] and node not in closed
        return letters[node] in alphabet and (has_more or bool(unfound[node]))

    for move in move_to.values():
        ordinary_until = min(steps + _ORDINARY_STEPS, most_steps)
        extend(ROOT, first_child[ROOT], first_child[ROOT + 1], [move])
    return matches
