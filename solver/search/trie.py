"""A trie in flat NumPy arrays, for an alphabet of any size."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from ..limits import MAX_WORD_LENGTH, check_word_count, word_too_long

Integers = NDArray[np.int64]

ROOT = 0
_END = ord("\n")
_LETTER_BITS = 21  # enough for any code point


@dataclass(frozen=True, eq=False, repr=False)  # arrays are too large to compare or print
class Trie:
    """A set of words, each with a rank from 1 to 255.

    Nodes are numbered level by level in alphabetical order, so siblings lie side by side.
    """

    letters: str  # the letter that leads into each node
    first_child: NDArray[np.int32]  # node n's children are first_child[n] up to first_child[n + 1]
    rank: NDArray[np.uint8]  # 0 where no word ends. In a dictionary, 1 is for the commonest words

    @classmethod
    def from_words(cls, words: Iterable[str]) -> Trie:
        return cls.from_lines("\n".join(words))

    @classmethod
    def from_lines(cls, text: str) -> Trie:
        """Build a trie from text that has one word a line, in any order."""
        check_line_count(text)
        return cls.from_ranked([text])

    @classmethod
    def from_ranked(cls, texts: Sequence[str]) -> Trie:
        """Build a trie from the lines of rank 1, of rank 2 and so on. A word keeps its lowest."""
        text = "\n".join([*texts, ""])
        rank_ends = np.cumsum([len(lines) + 1 for lines in texts])
        codes = code_points(text)
        cursors = _word_starts(text, codes)  # the next letter of each word not ended
        parents = np.zeros(len(cursors), np.int64)  # numbered within their level
        letters = [np.array([_END], codes.dtype)]
        is_word = [np.zeros(1, np.uint8)]
        child_counts = [np.array([1], np.int32)]  # the root is the only child of nothing
        while len(cursors):  # each pass makes a whole level
            edges = parents << _LETTER_BITS | codes[cursors]
            if (edges[1:] < edges[:-1]).any():
                order = np.argsort(edges, kind="stable")
                edges, cursors = edges[order], cursors[order]
            is_new = np.concatenate(([True], edges[1:] != edges[:-1]))
            nodes = np.cumsum(is_new) - 1
            new_edges = edges[is_new]
            counts = np.bincount(new_edges >> _LETTER_BITS, minlength=len(letters[-1]))
            child_counts.append(counts.astype(np.int32))
            letters.append((new_edges & (1 << _LETTER_BITS) - 1).astype(codes.dtype))
            cursors += 1
            goes_on = codes[cursors] != _END
            is_word.append(np.zeros(len(new_edges), np.uint8))
            ranks = np.searchsorted(rank_ends, cursors[~goes_on], side="right") + 1
            is_word[-1][nodes[~goes_on][::-1]] = ranks[::-1]  # of repeats, the first is set last
            cursors, parents = cursors[goes_on], nodes[goes_on]
        child_counts.append(np.zeros(len(letters[-1]), np.int32))
        first_child = np.cumsum(np.concatenate(child_counts), dtype=np.int32)
        return cls(_text(np.concatenate(letters)), first_child, np.concatenate(is_word))

    @classmethod
    def load(cls, path: Path) -> Trie:
        with path.open("rb") as stream, np.load(stream) as arrays:
            first_child = np.cumsum(arrays["child_counts"], dtype=np.int32)
            return cls(_text(arrays["letters"]), first_child, arrays["rank"])

    def save(self, stream: BinaryIO, *, compress: bool) -> None:
        counts = np.diff(self.first_child, prepend=0)
        (np.savez_compressed if compress else np.savez)(
            stream,
            letters=code_points(self.letters),
            child_counts=counts.astype(np.min_scalar_type(counts.max())),
            rank=self.rank,
        )

    def follow(self, letters: str, node: int = ROOT) -> int:
        """Return the node that these letters lead to, or -1 if no word goes on with them."""
        for letter in letters:
            node = self.letters.find(letter, self.first_child[node], self.first_child[node + 1])
            if node < 0:
                break
        return node

    def word_at(self, node: int) -> str:
        """Return the letters that lead from the root to this node."""
        word, first_child = "", self.first_child.data
        while node != ROOT:
            word = self.letters[node] + word
            node = bisect_right(first_child, node) - 1
        return word

    def levels(self) -> Iterator[slice]:
        """Yield the nodes at each depth, the root's first."""
        start, stop = ROOT, ROOT + 1
        while start < stop:
            yield slice(start, stop)
            start, stop = stop, int(self.first_child[stop])

    def rank_of(self, word: str) -> int:
        """Return the word's rank, or 0 if it is not in the trie."""
        node = self.follow(word)
        return 0 if node < 0 else int(self.rank[node])

    def step(self, nodes: Integers, letters: Integers) -> Integers:
        """Follow one letter from each node at once, by binary search. -1 marks a dead end."""
        codes, last = self._codes, len(self.letters) - 1
        low, end = self.first_child[nodes].astype(np.int64), self.first_child[nodes + 1]
        high = end
        for _ in range(int((end - low).max(initial=0)).bit_length()):
            middle = (low + high) >> 1
            is_before = (codes[np.minimum(middle, last)] < letters) & (low < high)
            low, high = np.where(is_before, middle + 1, low), np.where(is_before, high, middle)
        return np.where((low < end) & (codes[np.minimum(low, last)] == letters), low, -1)

    @cached_property
    def _codes(self) -> NDArray[np.unsignedinteger]:
        return code_points(self.letters)


def code_points(text: str) -> NDArray[np.unsignedinteger]:
    """Return the code point of each character, in the smallest type that holds them all."""
    try:
        return np.frombuffer(text.encode("latin-1"), np.uint8)
    except UnicodeEncodeError:
        pairs = np.frombuffer(text.encode("utf-16-le"), "<u2")
        return pairs if len(pairs) == len(text) else np.frombuffer(text.encode("utf-32-le"), "<u4")


def _text(codes: NDArray[np.unsignedinteger]) -> str:
    return str(codes.data, {1: "latin-1", 2: "utf-16-le", 4: "utf-32-le"}[codes.itemsize])


def check_line_count(text: str) -> None:
    check_word_count(int(np.count_nonzero(_is_edge(code_points(text + "\n")))) // 2)


def _is_edge(codes: NDArray[np.unsignedinteger]) -> NDArray[np.bool_]:
    """Mark the first letter of each word, and the line break that ends it."""
    is_end: NDArray[np.bool_] = codes == _END
    return np.diff(is_end, prepend=True)


def _word_starts(text: str, codes: NDArray[np.unsignedinteger]) -> Integers:
    starts, ends = np.flatnonzero(_is_edge(codes)).reshape(-1, 2).T
    too_long = starts[ends - starts > MAX_WORD_LENGTH]
    if len(too_long):
        raise word_too_long(text[too_long[0] : too_long[0] + MAX_WORD_LENGTH])
    return starts.astype(np.int64)
