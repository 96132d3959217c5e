"""The kept lists of words that a puzzle should not spell."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from .letters import fold, tidy

_LISTS = Path(__file__).parent / "data" / "unwanted"
_ENDINGS = ("", "S", "ES", "ED", "ING")


@cache
def rude_words(lang: str) -> tuple[str, ...]:
    """Return the list of one language. Not every language has one."""
    paths = (path for path in _LISTS.glob("??.txt") if path.stem == lang)
    return tuple(tidy(word) for path in paths for word in path.read_text("utf-8").split())


def is_rude(word: str, lang: str) -> bool:
    """Return whether a word, with or without an ending, is rude in English or in this language."""
    return fold(word) in _rude_forms(lang)


@cache
def _rude_forms(lang: str) -> frozenset[str]:
    words = map(fold, (*rude_words("en"), *rude_words(lang)))
    return frozenset(word + ending for word in words for ending in _ENDINGS)
