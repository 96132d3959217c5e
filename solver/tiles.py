"""What one cell of a grid may hold, and what it adds to a word.

A plain tile is a letter, a digit, or a few letters such as QU or IJ. A special tile has a sign
in it: A/E stands for either side, RE- only starts a word, and -ING only ends one.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from .letters import is_letter, spelling, split_letters
from .limits import MAX_AFFIX_LETTERS, MAX_TILE_LETTERS

TILE_SIGNS = frozenset("/-")
TILE_EXAMPLES = "QU, A/E, RE- or -ING"  # for messages
_SPECIAL_TILE = re.compile(r"([^/-]+)/([^/-]+)|([^/-]+)-|-([^/-]+)")
_MOST_CODE_POINTS_PER_LETTER = 4  # a letter and its combining marks


@dataclass(frozen=True, slots=True)
class Tile:
    """How a cell takes part in words. A prefix or a suffix is never a whole word by itself."""

    spellings: tuple[str, ...]  # the letters that it adds: two choices for an either-or tile
    is_prefix: bool = False
    is_suffix: bool = False


@lru_cache(maxsize=1024)
def parse_tile(text: str) -> Tile:
    """Return the meaning of a cell's text."""
    spellings = tuple(dict.fromkeys(text.strip("-").split("/")))
    return Tile(spellings, is_prefix=text.endswith("-"), is_suffix=text.startswith("-"))


def is_special_tile(text: str) -> bool:
    """Return whether `text` is a valid either-or, prefix or suffix tile."""
    found = _SPECIAL_TILE.fullmatch(text)
    longest = MAX_TILE_LETTERS if "/" in text else MAX_AFFIX_LETTERS
    return bool(found) and all(_is_letters(part, longest) for part in found.groups() if part)


def is_tile(text: str, longest: int = MAX_TILE_LETTERS) -> bool:
    """Return whether `text` is one digit, up to `longest` letters, or a special tile."""
    is_digit = len(text) == 1 and text.isdecimal()
    return is_digit or _is_letters(text, longest) or is_special_tile(text)


def with_letters_changed(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each run of letters in a cell's text, and keep its signs."""
    return re.sub(r"[^/-]+", lambda letters: change(letters[0]) or letters[0], text)


def _is_letters(text: str, longest: int) -> bool:
    return (
        0 < len(split_letters(text)) <= longest
        and len(text) <= _MOST_CODE_POINTS_PER_LETTER * longest
        and all(map(is_letter, text))
        and text[0].isalpha()
        and bool(spelling(text))
    )
