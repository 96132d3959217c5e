"""Check and tidy the words of a list."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import cast

from ..errors import UsageError
from ..letters import spelling, tidy
from ..limits import MAX_WORD_LENGTH, check_word_count, word_too_long

FEWEST_LISTED = 3  # words that make a list; fewer may be a heading that was taken for one


def checked_words(words: object) -> tuple[str, ...]:
    """Return a caller's words as a tuple, or raise UsageError if one is not text."""
    given = tuple(cast("Iterable[object]", words)) if isinstance(words, Iterable) else (words,)
    for word in given:
        if not isinstance(word, str):
            raise UsageError(f'{word!r:.40} is not a word. Give words as text: ["CAT", "DOG"].')
    return cast("tuple[str, ...]", given)


def tidy_words(words: Iterable[str], alphabet: Collection[str] = ()) -> tuple[str, ...]:
    """Return the words as lists show them, without repeats and those that spell nothing."""
    return words_and_repeats(words, alphabet)[0]


def words_and_repeats(
    words: Iterable[str], alphabet: Collection[str] = ()
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return what `tidy_words` does, and also the words that were given more than once."""
    by_spelling: dict[str, str] = {}
    repeated: dict[str, str] = {}
    for count, word in enumerate(words, 1):
        check_word_count(count)
        if len(word) > MAX_WORD_LENGTH:
            raise word_too_long(word)
        word = tidy(word, alphabet)
        key = word if word.isascii() and word.isalpha() else spelling(word)
        if key in by_spelling:
            repeated[key] = by_spelling[key]
        elif key:
            by_spelling[key] = word
    return tuple(by_spelling.values()), tuple(repeated.values())
