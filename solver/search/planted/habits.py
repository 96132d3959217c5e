"""What the words found so far show about a puzzle's maker.

A child's puzzle has short words and no backward ones, and a puzzle with a theme has many words of
one kind. Each habit starts from what is usual, and moves towards what the grid shows.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...language_letters import Floats

SHORTEST = 3  # letters of a planted word
# The share of planted words that have 0, 1, 2 ... letters. The last stands for each longer length.
LENGTH_SHARES = np.array([0, 0, 0, 0.04, 0.11, 0.16, 0.18, 0.17, 0.13, 0.09, 0.06, 0.03, 0.02])
# Words start at about 7% of cells. This is higher, so that odds of 0 are right half the time:
# much of a grid is not filler at all, which the letter counts cannot show.
_STARTS_PER_CELL = 0.45
# What is usual weighs as much as so many words of the grid.
_USUAL_DIRECTIONS_WEIGHT, _USUAL_LENGTHS_WEIGHT, _USUAL_KINDS_WEIGHT = 3.0, 5.0, 5.0
_NEARBY_LENGTHS = np.array([1, 2, 3, 2, 1]) / 9  # a word speaks for the lengths near its own


@dataclass(frozen=True)
class Candidate:
    """A word or a phrase that a line of the grid spells."""

    words: tuple[str, ...]
    cells: tuple[int, ...]  # numbered in reading order
    direction: int  # an index into `rules.steps`
    kind: int  # the WordKind of its first word
    log_prior: float = 0.0  # of these words, given the length of the first
    log_odds: float = 0.0  # that it is planted, once it has been scored

    @property
    def text(self) -> str:
        return " ".join(self.words)


class Habits:
    def __init__(self, examples: Sequence[Candidate], directions: int, usual_kinds: Floats) -> None:
        seen = _counts([word.direction for word in examples], directions)
        shares = _blend(np.full(directions, 1 / directions), _USUAL_DIRECTIONS_WEIGHT, seen)
        self._by_direction: list[float] = np.log(_STARTS_PER_CELL * shares).tolist()

        seen = _counts([length_class(word.words[0]) for word in examples], len(LENGTH_SHARES))
        seen = np.convolve(seen, _NEARBY_LENGTHS, "same")
        shares = _blend(LENGTH_SHARES, _USUAL_LENGTHS_WEIGHT, seen)
        self._by_length: list[float] = np.log(np.maximum(shares, 1e-9)).tolist()

        seen = _counts([word.kind for word in examples], len(usual_kinds))
        shares = _blend(usual_kinds, _USUAL_KINDS_WEIGHT, seen)
        # A word's prior already holds the usual share of its kind.
        self._by_kind: list[float] = np.log(shares / usual_kinds).tolist()

    def log_rate(self, word: Candidate) -> float:
        """Return the log probability that a word like this one starts at a given cell."""
        by_length = self._by_length[length_class(word.words[0])]
        return self._by_direction[word.direction] + by_length + self._by_kind[word.kind]


def length_class(word: str) -> int:
    return min(len(word), len(LENGTH_SHARES) - 1)


def _counts(values: Sequence[int], size: int) -> Floats:
    return np.bincount(np.array(values, int), minlength=size).astype(float)


def _blend(usual: Floats, weight: float, seen: Floats) -> Floats:
    counts = weight * usual + seen
    return counts / counts.sum()
