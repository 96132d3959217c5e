"""Word lists as people write them: one a line, commas, columns, bullets, numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..letters import spelling
from ..limits import MAX_WORD_LENGTH, check_list_text
from ..model.puzzle import Puzzle
from ..model.words import tidy_words, words_and_repeats

_LONGEST_SETTLED = 2_000  # entries: a longer list was not written by hand
_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_BULLETS = "•◦▪■□☐☑✓✔●○‣∙►➤"
_SEPARATOR = re.compile(
    rf"[,;\t|，、；،{_BULLETS}]|\s\s|\s[-–—*·/]\s"
    r"|(?<!\S)\(?\d{1,7}[.):](?!\d)"  # 12. or (12)
)
_MARKER = re.compile(r"(?:[-–—*+·>_]+|\[[ xX]?\]|\(?[a-zA-Z]\)\s|\s)+")
_BARE_NUMBER = re.compile(r"(?<!\S)\d{1,7}\s")
_LABEL = re.compile(r"[^\W\d][^:,;\t]{0,80}:(?=[\s,;\"]|$)")  # "Find these words:"
_HEADING = re.compile(r"(?:word ?(?:list|bank)|words to find|find the(?:se)? words)\W*", re.I)
# A first line that is underlined, or stands above numbers or bullets, or is Excel's "sep=;".
_TITLE = re.compile(
    r"\s*(?:sep=.|[^\W\d][^,;\r\n]*(?=\s*\n(?:[-=]{3,}\s|\s*1[.)]|\s*\n\s*[-*•]\s)))"
)
_QUOTES = "\"“”„«» '‘’"


class WordList(tuple[str, ...]):
    """A list's words, with the texts that they came from: a grid may settle how those read."""

    texts: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # or else the words as a caller wrote them
    twice: tuple[str, ...] = ()  # the words that it names more than once


def parse_words(*texts: str, grid: Puzzle | None = None) -> WordList:
    """The words of some lists, tidied, each once. A single space stays inside a phrase."""
    for text in texts:
        check_list_text(text)
    alphabet = grid.alphabet if grid else frozenset[str]()
    entries = [entry for text in texts for entry in _entries(text)]
    if not any(map(str.isdigit, alphabet)) and any(c.isalpha() for e in entries for c in e):
        entries = [entry for entry in entries if not spelling(entry).isdigit()]
    words, twice = words_and_repeats(entries, alphabet)
    listed = WordList(words)
    listed.texts, listed.twice = texts, twice
    return listed


def as_words(words: Iterable[str]) -> WordList:
    """A list from a caller, who may give it as one text."""
    if isinstance(words, WordList):
        return words
    if isinstance(words, str):
        return parse_words(words)
    given = tuple(words)
    tidied, twice = words_and_repeats(given)
    listed = WordList(tidied)
    listed.given, listed.twice = given, twice
    return listed


def with_list(puzzle: Puzzle, words: Iterable[str]) -> Puzzle:
    """The puzzle with a person's list in place of its own, read in the light of its grid."""
    listed = as_words(words)
    if listed.texts and len(listed) <= _LONGEST_SETTLED:
        listed = parse_words(*listed.texts, grid=puzzle)
    tidied = tidy_words(listed.given, puzzle.alphabet) if listed.given else tuple(listed)
    twice = tidy_words(listed.twice, puzzle.alphabet)
    return replace(puzzle.with_words(tidied), listed_twice=twice)


def _title_end(head: str) -> int:
    """Where the title above a list ends; 0 when there is none, or it may be a word."""
    if title := _TITLE.match(head):
        return title.end()
    blocks = re.split(r"\n[\s,;]*\n", head.rstrip())
    if len(blocks) != 2:
        return 0
    first, rest = blocks[0].strip().rstrip(",;"), blocks[1]
    is_heading = not (first.islower() or first.isupper() or re.search(r"[\n,;\t]", first))
    is_set_apart = is_heading and (rest.islower() or rest.isupper()) and len(rest.split()) > 1
    return len(blocks[0]) if is_set_apart else 0


def _entries(text: str) -> Iterator[str]:
    is_numbered = bool(re.search(r"(?m)^\s?1 \w", text[:1000]))  # else "7 UP" is a phrase
    for found in _LINE.finditer(text, _title_end(text[:1000])):
        line = found.group()
        if line.isalpha():
            yield line
            continue
        line = line.strip().lstrip(_QUOTES)
        if line.startswith(("#", "```")) or _HEADING.fullmatch(line[:100]):
            continue
        if label := _LABEL.match(line):
            line = line[label.end() :]
        if is_numbered:
            line = _BARE_NUMBER.sub(",", line)
        for entry in _SEPARATOR.split(line):
            if marker := _MARKER.match(entry):
                entry = entry[marker.end() :]
            entry = entry.strip(_QUOTES).rstrip("._*")
            if len(entry) <= MAX_WORD_LENGTH:
                yield entry
            else:  # no phrase is this long, so its spaces must be what separates the words
                yield from (word.group() for word in re.finditer(r"\S+", entry))
