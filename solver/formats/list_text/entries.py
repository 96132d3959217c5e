"""Splitting a line of a list into entries, without help from the grid."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...limits import MAX_WORD_LENGTH

LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_BULLETS = "•◦▪■□☐☑✓✔●○‣∙►➤"
_SEPARATOR = re.compile(
    rf"[,;\t|│┃║，、；،{_BULLETS}]|\s\s|\s[-–—*·/]\s"
    r"|(?<![^\s,;])\(?(?:\d{1,3}[.):]-?(?=\D)|\d{4,7}[.):](?=\s*[^\W\d]))"  # 12. or (12)
)
_MARKER = re.compile(
    r"(?:[-–—*+·>_~]+|\[\d+\]\s|\[[ xX]?\]|\( ?\)|\(?[a-zA-Z]\)\s|\s|[^\x00-\x7f\w¿¡])+"
)
_TRAILING = re.compile(r"(?:\s+(?:\[[ xX]?\]|[^\x00-\x7f\w\s]+|\\))+$")  # a box to tick, a picture
_QUOTES = "\"“”„«» '‘’`"
_CODE = re.compile(r"^\s*(?:\w+\s*=\s*)?[\[{(]+(?=\s*[\"'])|(?<=[\"'])\s*[\]})]+[,;]?\s*$")
_BRACKETED = re.compile(r"\s*\[([^\[\]]+,[^\[\]]+)\]\s*$")
_COMMENT = re.compile(r"^\s*(?:#(?!\d+[\s.):])|//|```).*|\s#\s.*")
# Where a word gives way to a sentence: "COMET. An icy body", or "COMET an icy body".
SENTENCE_START = r"(?<=[^\W\d]{3})\.\s|(?<=[A-Z]{3})\s(?=[A-Z]?[a-z]+\s\w)"
_HUNSPELL_EXTRAS = re.compile(r"/\S*|[ \t]+[a-z]{2}:\S.*")


def split_entries(line: str) -> list[str]:
    """Return the line's entries without bullets, quotes or numbering. Phrases stay whole."""
    if line.isalpha():
        return [line]
    line = _CODE.sub("", without_comment(line))
    if bracketed := _BRACKETED.match(line):
        line = bracketed[1]
    return [word for entry in _SEPARATOR.split(line.strip()) for word in _cleaned(entry) if word]


def case_of(text: str) -> str:
    if text.isupper() or text.islower():
        return "upper" if text.isupper() else "lower"
    return "mixed"


def without_comment(line: str) -> str:
    return _COMMENT.sub("", line)


def without_hunspell_flags(text: str) -> str:
    """Strip a Hunspell dictionary's first line, which is a count, and its /FLAGS."""
    is_hunspell = re.match(r"\s*\d+\s*\n", text[:50]) and re.search(r"[^\W\d]/\S", text)
    return _HUNSPELL_EXTRAS.sub("", text.partition("\n")[2]) if is_hunspell else text


def _cleaned(entry: str) -> Iterator[str]:
    if len(entry.strip()) > MAX_WORD_LENGTH:  # no phrase is this long: its spaces separate words
        yield from (word.group() for word in re.finditer(r"\S+", entry))
        return
    if marker := _MARKER.match(entry):
        entry = entry[marker.end() :]
    yield _TRAILING.sub("", entry.strip()).strip(_QUOTES).rstrip("._* ")
