"""Turning a list that a person gives, as text or as words, into a puzzle's words."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ..errors import InputError
from ..files import check_not_rtf
from ..letters import ordinary_forms, spelling
from ..limits import check_list_text
from ..model.concerns import Concern, concern
from ..model.puzzle import Puzzle
from ..model.words import checked_words, words_and_repeats
from .list_text.entries import LINE, split_entries, without_hunspell_flags
from .list_text.parse import ParsedEntries, parse_entries
from .list_text.remarks import InGrid
from .list_text.tables import is_header_alone

_LONGEST_HANDWRITTEN = 20_000  # characters; most of a longer list is split without the grid
_LONGEST_QUOTE = 60  # characters


class WordList(tuple[str, ...]):
    """A list's words, and the text they came from, so that it can be read again with a grid."""

    texts: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # or else the words as a caller wrote them
    twice: tuple[str, ...] = ()  # the words that it names more than once
    skipped_lines: tuple[str, ...] = ()  # lines that were left out, and may be words after all
    concerns: tuple[Concern, ...] = ()  # about its reading, if it comes from a picture
    is_encrypted: bool = False  # whether its file needs a password, so that outputs are private


def parse_words(*texts: str, grid: Puzzle | None = None) -> WordList:
    """Return the words of these lists, tidied and without repeats."""
    for text in texts:
        check_not_rtf(text, "The word list")
        check_list_text(text)
    alphabet = grid.alphabet if grid else frozenset[str]()
    parts = [_entries(text, grid) for text in texts]
    entries = [entry for part in parts for entry in part.entries]
    has_letters = any(character.isalpha() for entry in entries for character in entry)
    if not any(map(str.isdigit, alphabet)) and (has_letters or grid):
        entries = [entry for entry in entries if entry.isalpha() or not spelling(entry).isdigit()]
    listed = _word_list(entries, alphabet)
    listed.texts = texts
    listed.skipped_lines = tuple(line for part in parts for line in part.skipped_lines)
    return listed


def as_words(words: Iterable[str]) -> WordList:
    """Return a caller's list as a WordList. It may be one text, or separate words."""
    if isinstance(words, WordList):
        return words
    if isinstance(words, str):
        return parse_words(words)
    given = checked_words(words)
    listed = _word_list(given, frozenset())
    listed.given = given
    return listed


def is_from_encrypted_file(words: Iterable[str] | None) -> bool:
    return isinstance(words, WordList) and words.is_encrypted


def with_list(puzzle: Puzzle, words: Iterable[str], source: str = "") -> Puzzle:
    """Replace the puzzle's list with a person's, using the grid to read it.

    `source` is the whole text that the list is part of. Messages count its lines.
    """
    listed = parse_words(words, grid=puzzle) if isinstance(words, str) else as_words(words)
    is_short = sum(map(len, listed.texts)) <= _LONGEST_HANDWRITTEN
    if listed is words and listed.texts and (is_short or "İ" in puzzle.alphabet):
        listed = parse_words(*listed.texts, grid=puzzle) or listed
    if is_short and is_header_alone("\n".join(listed.texts)):
        _check_some_word_is_found(listed, puzzle)
    puzzle = puzzle.with_words(listed.given or listed)
    twice = words_and_repeats(listed.given, puzzle.alphabet)[1] if listed.twice else ()
    doubts = _skipped_line_concerns(listed.skipped_lines, (source,) if source else listed.texts)
    warnings = puzzle.warnings + doubts + listed.concerns
    return replace(puzzle, listed_twice=twice or listed.twice, warnings=warnings)


def _check_some_word_is_found(header: WordList, puzzle: Puzzle) -> None:
    """Refuse a list that reads as a table's header, unless the grid shows it to be words."""
    if not any(map(_lookup(puzzle, paths=True), (word for word in header if len(word) > 2))):
        raise InputError(
            f"The word list has only the header of a table ({', '.join(header)[:_LONGEST_QUOTE]}). "
            "Add the words under it, or remove that line."
        )


def _skipped_line_concerns(lines: tuple[str, ...], texts: tuple[str, ...]) -> tuple[Concern, ...]:
    if not lines:
        return ()
    numbered = (pair for text in texts for pair in enumerate(text.splitlines(), 1))
    own = (f"line {n} " for n, line in numbered if lines[0] in ordinary_forms(line))
    first = "".join(filter(str.isprintable, lines[0][:_LONGEST_QUOTE]))
    more = f", as were {len(lines) - 1} more" if len(lines) > 2 else ""
    more = more or ", as was one more" * (len(lines) == 2)
    reason = f'{next(own, "")}"{first}" is not in the grid, and was taken for a heading or remark'
    return (concern("doubtful-list", reason=reason + more),)


def _word_list(entries: Iterable[str], alphabet: frozenset[str]) -> WordList:
    words, twice = words_and_repeats(entries, alphabet)
    listed = WordList(words)
    listed.twice = twice
    return listed


def _entries(text: str, grid: Puzzle | None) -> ParsedEntries:
    text = without_hunspell_flags(text)
    end = (
        len(text)
        if len(text) <= _LONGEST_HANDWRITTEN
        else text.rfind("\n", 0, _LONGEST_HANDWRITTEN // 10) + 1
    )
    parsed = _parse_with_grid(text[:end], grid) if text[:end].strip() else ParsedEntries([], [])
    for line in LINE.finditer(text, end):
        parsed.entries.extend(split_entries(line.group()))
    return parsed


def _parse_with_grid(text: str, grid: Puzzle | None) -> ParsedEntries:
    """Look for words along paths only if lines find too few: paths spell much by chance."""
    if grid is None:
        entries = parse_entries(text, lambda _: False).entries
        # A list of one phrase must not be dropped as a remark.
        return ParsedEntries(entries or split_entries(text.strip().splitlines()[-1]), [])
    in_grid = _lookup(grid, paths=False)
    parsed = parse_entries(text, in_grid)
    if 2 * sum(map(in_grid, parsed.entries)) > len(parsed.entries):
        return parsed
    return parse_entries(text, _lookup(grid, paths=True))


def _lookup(grid: Puzzle, *, paths: bool) -> InGrid:
    from ..search.grid_lookup import GridLookup  # with NumPy, which --help does without

    return GridLookup(grid, paths=paths)
