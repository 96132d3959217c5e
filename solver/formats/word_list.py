"""Word lists as people write them: one a line, commas, columns, bullets, numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..letters import spelling
from ..limits import check_list_text
from ..model.puzzle import Puzzle
from ..model.words import given_words, words_and_repeats
from .list_text.entries import LINE, split_entries, without_hunspell_flags
from .list_text.settling import settled_entries

_BY_HAND = 20_000  # characters; the rest of a longer list is taken apart by its form alone


class WordList(tuple[str, ...]):
    """A list's words, with what they were made from: a grid may settle how that reads."""

    texts: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # or else the words as a caller wrote them
    twice: tuple[str, ...] = ()  # the words that it names more than once


def parse_words(*texts: str, grid: Puzzle | None = None) -> WordList:
    """The words of some lists, tidied, each once. A single space stays inside a phrase."""
    for text in texts:
        check_list_text(text)
    alphabet = grid.alphabet if grid else frozenset[str]()
    entries = [entry for text in texts for entry in _entries(text, grid)]
    has_letters = any(character.isalpha() for entry in entries for character in entry)
    if not any(map(str.isdigit, alphabet)) and (has_letters or grid):
        entries = [entry for entry in entries if entry.isalpha() or not spelling(entry).isdigit()]
    listed = _word_list(entries, alphabet)
    listed.texts = texts
    return listed


def as_words(words: Iterable[str]) -> WordList:
    """A list from a caller, who may give it as one text."""
    if isinstance(words, WordList):
        return words
    if isinstance(words, str):
        return parse_words(words)
    given = given_words(words)
    listed = _word_list(given, frozenset())
    listed.given = given
    return listed


def with_list(puzzle: Puzzle, words: Iterable[str]) -> Puzzle:
    """The puzzle with a person's list in place of its own, read in the light of its grid."""
    listed = parse_words(words, grid=puzzle) if isinstance(words, str) else as_words(words)
    is_short = sum(map(len, listed.texts)) <= _BY_HAND
    if listed is words and listed.texts and (is_short or "İ" in puzzle.alphabet):
        listed = parse_words(*listed.texts, grid=puzzle) or listed
    puzzle = puzzle.with_words(listed.given or listed)
    twice = words_and_repeats(listed.given, puzzle.alphabet)[1] if listed.twice else ()
    return replace(puzzle, listed_twice=twice or listed.twice)


def _word_list(entries: Iterable[str], alphabet: frozenset[str]) -> WordList:
    words, twice = words_and_repeats(entries, alphabet)
    listed = WordList(words)
    listed.twice = twice
    return listed


def _entries(text: str, grid: Puzzle | None) -> Iterator[str]:
    text = without_hunspell_flags(text)
    end = len(text) if len(text) <= _BY_HAND else text.rfind("\n", 0, _BY_HAND // 10) + 1
    if text[:end].strip():
        yield from _settled(text[:end], grid)
    for line in LINE.finditer(text, end):
        yield from split_entries(line.group())


def _settled(text: str, grid: Puzzle | None) -> list[str]:
    """Paths spell much by chance, so they count only where straight lines explain too little."""
    if grid is None:
        entries = settled_entries(text, lambda _: False)
        return entries or split_entries(text.strip().splitlines()[-1])  # a lone phrase is no aside
    from ..search.holding import Holding  # with NumPy, which --help does without

    holds = Holding(grid, paths=False)
    entries = settled_entries(text, holds)
    if 2 * sum(map(holds, entries)) > len(entries):
        return entries
    return settled_entries(text, Holding(grid))
