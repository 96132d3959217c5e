"""Search for listed words through wildcards: the "?" cells, whose letters cannot be seen."""

from __future__ import annotations

from collections.abc import Iterator

from ..limits import MAX_PATH_STEPS
from ..model.frames import Position
from ..model.puzzle import UNSEEN, Puzzle
from ..model.rules import SearchMode, steps
from ..model.solution import Hit
from ..tiles import parse_tile
from .trie import ROOT, Trie


def search_through_wildcards(puzzle: Puzzle, mode: SearchMode, trie: Trie) -> list[Hit]:
    """Return the places of each word that use the fewest wildcards. In path mode, return one."""
    texts = {at: cell.text for at, cell in puzzle.placed_cells()}
    (rows, columns), every_way = puzzle.shape, steps(puzzle.diagonals)
    wraps = puzzle.wrap and mode == "line"
    best: dict[str, tuple[int, dict[frozenset[Position], Hit]]] = {}
    budget = MAX_PATH_STEPS + len(every_way) * len(texts)

    def readings(node: int, text: str) -> Iterator[tuple[int, str]]:
        if text == UNSEEN:
            children = range(trie.first_child[node], trie.first_child[node + 1])
            yield from ((child, trie.letters[child]) for child in children)
            return
        tile = parse_tile(text)
        is_misplaced = tile.is_suffix if node == ROOT else tile.is_prefix
        for letters in () if is_misplaced else tile.spellings:
            if (child := trie.follow(letters, node)) >= 0:
                yield child, letters

    def keep(word: str, path: tuple[Position, ...]) -> None:
        guessed = sum(texts[at] == UNSEEN for at in path)
        if guessed < best.get(word, (len(path),))[0]:  # at least one letter must be seen
            best[word] = guessed, {frozenset(path): (word, path)}
        elif word in best and guessed == best[word][0] and mode == "line":
            best[word][1].setdefault(frozenset(path), (word, path))

    waiting: list[tuple[int, str, tuple[Position, ...], list[tuple[int, int]]]]
    waiting = [(ROOT, "", (at,), every_way) for at in reversed(texts)]
    while waiting and (budget := budget - 1) > 0:
        parent, before, path, ways = waiting.pop()
        tile = parse_tile(texts[path[-1]])
        for node, letters in readings(parent, texts[path[-1]]):
            if trie.rank[node] and not tile.is_prefix:
                keep(before + letters, path)
            for way in () if tile.is_suffix else reversed(ways):
                row, column = path[-1][0] + way[0], path[-1][1] + way[1]
                at = (row % rows, column % columns) if wraps else (row, column)
                if at in texts and at not in path:
                    onward = [way] if mode == "line" else ways
                    waiting.append((node, before + letters, (*path, at), onward))
    return [hit for _, places in best.values() for hit in places.values()]
