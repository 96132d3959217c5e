"""Work out which puzzle of a book an answer key's title refers to."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ..formats.headings import is_answer_heading_word
from ..letters import fold

# The number in "Solution to page 12" is no puzzle's number.
_PAGE_NUMBER = re.compile(
    r"\b(p|pp|pg|page|p[aá]g|p[aá]gina|seite|blz|side|sida|sivu|str|strona|strana|стр)\.?\s*\d+",
    re.IGNORECASE,
)
_NEARLY_THE_SAME = 0.75  # the similarity of two readings of one word


class Label(NamedTuple):
    numbers: tuple[int, ...]
    words: frozenset[str]

    @classmethod
    def of(cls, title: str) -> Label:
        title = _PAGE_NUMBER.sub("", title)
        words = (fold(word) for word in re.findall(r"[^\W\d]+", title))
        return cls(
            tuple(map(int, re.findall(r"\d{1,9}", title))),
            frozenset(word for word in words if not is_answer_heading_word(word)),
        )


class PuzzleLabels:
    """The titles of a book's puzzles. A puzzle is known by its index among them."""

    def __init__(self, titles: Sequence[str]) -> None:
        self._labels = [Label.of(title) for title in titles]
        counts = Counter(word for label in self._labels for word in label.words)
        shared = {word for word, count in counts.items() if count > max(1, len(titles) / 2)}
        # What sets a title apart: MUSIC in "Puzzle 4: Music".
        self._names = [label.words - shared for label in self._labels]
        self._are_numbered = 2 * sum(bool(label.numbers) for label in self._labels) > len(titles)

    def number_as_the_keys_do(self, keys: Sequence[tuple[str, int]]) -> None:
        """Number unnumbered puzzles from 1, if their keys are numbered in that way.

        Each of `keys` is a title and the puzzle that the key shows. A few may be swapped.
        """
        numbers = [Label.of(title).numbers for title, _ in keys]
        places = [(shown + 1,) for _, shown in keys]
        agreeing = sum(number == place for number, place in zip(numbers, places, strict=True))
        is_in_order = 2 * agreeing >= len(keys) or sorted(numbers) == sorted(places)
        if is_in_order and not self._are_numbered:
            numbered = enumerate(self._labels, 1)
            self._labels = [Label((number,), label.words) for number, label in numbered]
            self._are_numbered = True

    def other_puzzle_named(self, key_title: str, shown: int) -> int | None:
        """Return the puzzle that a key's title names, if that is not the one that the key shows."""
        key, own = Label.of(key_title), self._labels[shown]
        by_name = [i for i, name in enumerate(self._names) if name and name <= key.words]
        by_name.sort(key=lambda index: -len(self._names[index]))
        by_number = [i for i, label in enumerate(self._labels) if _starts_with(label, key)]
        by_both = [index for index in by_name if index in by_number]
        if by_name and not _all_among(self._names[shown] or own.words, key.words):
            return (by_both or by_name)[0]
        has_numbers = self._are_numbered and key.numbers and own.numbers
        if has_numbers and by_number and not _one_holds_the_other(key.numbers, own.numbers):
            return (by_both or by_number)[0]
        return None


def _starts_with(label: Label, key: Label) -> bool:
    return label.numbers[: len(key.numbers)] == key.numbers


def _all_among(words: frozenset[str], others: frozenset[str]) -> bool:
    """Either title may have a misread letter."""
    return all(get_close_matches(word, others, 1, _NEARLY_THE_SAME) for word in words)


def _one_holds_the_other(one: Sequence[int], other: Sequence[int]) -> bool:
    """Return whether one title has all the numbers of the other: "3: 50 States" and "Key 3"."""
    return set(one) <= set(other) or set(other) <= set(one)
