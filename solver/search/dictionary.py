"""Dictionaries: the built-in one, and any word file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from ..errors import InputError
from ..files import read_text
from ..languages import LANGUAGES, Language
from ..letters import for_alphabet, spelling
from ..limits import check_list_text
from .trie import Trie

ENGLISH = "english"
ENGLISH_FILE = Path(__file__).parents[1] / "data" / "english.npz"

_SEPARATORS = ",;\t\r|"
_NO_DIGITS = str.maketrans("", "", "0123456789")  # numbering, or word frequencies


class GivenWords(str):
    """A dictionary that a caller gave as words. As text, it is its name in messages."""

    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, words: Iterable[str]) -> GivenWords:
        given = cls("given")
        given.words = tuple(words)
        return given


def built_in_language(name: str) -> Language | None:
    """The language whose dictionary this names; None for a file, which comes first."""
    for known in LANGUAGES:
        if known.alphabet.isalpha() and name.lower() in (known.code, known.name.lower()):
            return known if name == ENGLISH or not Path(name).is_file() else None
    return None


def load_dictionary(name: str, alphabet: frozenset[str]) -> Trie:
    """The words of `english` or of a file, spelled for a grid with this alphabet."""
    if name == ENGLISH:
        return english()
    try:
        status = Path(name).stat()
    except (OSError, ValueError) as error:
        raise InputError(
            f'There is no dictionary "{name}".',
            f"Give {ENGLISH}, or a word file.",
            "no-such-dictionary",
        ) from error
    own_letters = frozenset(letter for letter in alphabet if not letter.isascii())
    version = (os.path.realpath(name), status.st_mtime_ns, status.st_size)
    return _from_file(name, version, own_letters)


@cache
def english() -> Trie:
    return Trie.load(ENGLISH_FILE)


@lru_cache(maxsize=2)  # an editor solves again on every key
def _from_file(name: str, _version: object, own_letters: frozenset[str]) -> Trie:
    trie = Trie.from_lines(for_alphabet(_one_word_a_line(read_text(Path(name))), own_letters))
    if not trie.rank.any():
        raise InputError(f"The dictionary {name} has no words. Give a file with one word a line.")
    return trie


def _one_word_a_line(text: str) -> str:
    """Works on the whole text at once: a string for each word would triple the memory."""
    check_list_text(text)
    text = re.sub(r"[#/].*", "", text) if "#" in text or "/" in text else text  # Hunspell's flags
    for separator in (*_SEPARATORS, "  "):
        text = text.replace(separator, "\n")
    if text.count(" ") > 2 * text.strip().count("\n"):  # too many to be inside phrases
        text = text.replace(" ", "\n")
    return spelling(text).translate(_NO_DIGITS)
