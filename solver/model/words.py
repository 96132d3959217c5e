"""The form that a puzzle keeps its list in."""

from __future__ import annotations

from collections.abc import Iterable

from ..letters import spelling, tidy
from ..limits import MAX_WORD_LENGTH, check_word_count, word_too_long


def tidy_words(words: Iterable[str]) -> tuple[str, ...]:
    """Words as lists show them, without repeats and without those that have no letter."""
    by_spelling: dict[str, str] = {}
    for count, word in enumerate(words, 1):
        check_word_count(count)
        if len(word) > MAX_WORD_LENGTH:
            raise word_too_long(word)
        word = tidy(word)
        key = word if word.isalpha() else spelling(word)
        if key and not key.isdigit():
            by_spelling.setdefault(key, word)
    return tuple(by_spelling.values())
