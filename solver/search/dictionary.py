"""Dictionaries: the built-in ones, any word file, and words that a caller gives."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from ..errors import InputError, UsageError
from ..files import code_page_for, read_text
from ..languages import LANGUAGES, Language
from ..letters import PAIRS, for_alphabet, spelling
from ..limits import check_list_text
from ..model.words import checked_words
from .trie import Trie, check_line_count
from .trie_cache import cached_trie
from .vocabulary import build_trie, respelled, vocabulary_version

ENGLISH = "english"
ENGLISH_FILE = Path(__file__).parents[1] / "data" / "english.npz"
NAME_RANK = 9  # of PARIS and JUPITER in that file: after every ordinary word

_SEPARATORS = ",;\t\r|"
_NO_DIGITS = str.maketrans("", "", "0123456789")  # numbering, or word frequencies


class GivenWords(str):
    """A dictionary that a caller gave as words. As text, it is its name in messages."""

    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, words: object) -> GivenWords:
        given = cls("given")
        given.words = tuple(word.strip() for word in checked_words(words))
        return given


def built_in_language(name: str) -> Language | None:
    """Return the language that a dictionary's name stands for, unless a file has that name."""
    for known in LANGUAGES:
        if known.alphabet.isalpha() and name.lower() in (known.code, known.name.lower()):
            return known if name == ENGLISH or not Path(name).is_file() else None
    return None


@cache
def english_with_names() -> Trie:
    return Trie.load(ENGLISH_FILE)


@cache
def english() -> Trie:
    trie = english_with_names()
    return replace(trie, rank=trie.rank * (trie.rank != NAME_RANK))


@lru_cache(maxsize=2)
def language_trie(language: Language, *, bare: bool = False) -> Trie:
    """Return the dictionary of a language other than English. `bare` takes off every accent."""

    def is_name(word: str) -> bool:
        return english_with_names().rank_of(word) == NAME_RANK

    name = language.code + ("-bare" if bare else "")
    return cached_trie(name, vocabulary_version(), lambda: build_trie(language, is_name, bare=bare))


def given_words_trie(given: GivenWords, alphabet: frozenset[str]) -> Trie:
    trie = _trie_for_alphabet("\n".join(given.words), _letters_that_affect_spelling(alphabet))
    if not trie.rank.any():
        raise UsageError("The dictionary has no words. Give at least one.")
    return trie


def file_trie(name: str, alphabet: frozenset[str], code_page: str) -> tuple[Trie, str | None]:
    """Return a file's words as this alphabet spells them, and its code page if it needed one."""
    try:
        status = Path(name).stat()
    except (OSError, ValueError) as error:
        raise InputError(
            f'There is no dictionary "{name}".',
            f"Give a language, such as {ENGLISH} or fr, or a word file.",
            "no-such-dictionary",
        ) from error
    version = (os.path.realpath(name), status.st_mtime_ns, status.st_size)
    return _read_file(name, version, _letters_that_affect_spelling(alphabet), code_page)


def load_dictionary(name: str, alphabet: frozenset[str], encoding: str | None = None) -> Trie:
    """Load a dictionary by name, so that it is checked and built before a long job begins."""
    if chosen := built_in_language(name):
        return english() if chosen.code == "en" else language_trie(chosen)
    return file_trie(name, alphabet, code_page_for(encoding, path=Path(name)))[0]


def _letters_that_affect_spelling(alphabet: frozenset[str]) -> frozenset[str]:
    return frozenset(letter for letter in alphabet if letter.isdigit() or not letter.isascii())


@lru_cache(maxsize=2)  # an editor solves again on every key
def _read_file(
    name: str, _version: object, alphabet: frozenset[str], code_page: str
) -> tuple[Trie, str | None]:
    text = read_text(Path(name), code_page=code_page)
    lines = _one_word_a_line(text)
    has_digits = any(map(str.isdigit, alphabet))
    trie = _trie_for_alphabet(lines if has_digits else lines.translate(_NO_DIGITS), alphabet)
    if not trie.rank.any():
        raise InputError(f"The dictionary {name} has no words. Give a file with one word a line.")
    return trie, text.code_page


def _trie_for_alphabet(lines: str, alphabet: frozenset[str]) -> Trie:
    spelled = spelling(lines, alphabet)
    check_line_count(spelled)
    pairs = {letter: pair for letter, pair in PAIRS.items() if letter not in alphabet}
    texts = [for_alphabet(text, alphabet) for text in (spelled, respelled(spelled, pairs))]
    return Trie.from_ranked(["\n".join(texts)])


def _one_word_a_line(text: str) -> str:
    """Put each word on its own line. A string for each word would take three times the memory."""
    check_list_text(text)
    text = re.sub(r"[#/].*", "", text) if "#" in text or "/" in text else text  # Hunspell's flags
    text = re.sub(r"[ \t][a-z]{2}:\S+", "", text) if ":" in text else text  # and its fields
    for separator in (*_SEPARATORS, "  "):
        text = text.replace(separator, "\n")
    if text.count(" ") > 2 * text.strip().count("\n"):  # too many to be inside phrases
        text = text.replace(" ", "\n")
    return text
