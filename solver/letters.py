"""What counts as a letter, and which differences between two spellings do not matter."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = {"Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Ħ": "H", "Æ": "AE", "Œ": "OE", "Ĳ": "IJ"}
_PAIRS = {"Ä": "AE", "Ö": "OE", "Ü": "UE", "Ø": "OE", "Å": "AA"}
_APOSTROPHE_LETTERS = "ʼʻʹ"


class _Table(dict[int, str]):
    """A `str.translate` table that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = result = self._rule(chr(code))
        return result


def is_letter(character: str) -> bool:
    """True for the vowel signs of Indic scripts and Thai too, which Unicode calls marks."""
    if "\ufe00" <= character <= "\ufe0f" or character in _APOSTROPHE_LETTERS:
        return False
    return unicodedata.category(character)[0] in "LM"


def _without_accent(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter).translate(_ACCENTS)
    bare = unicodedata.normalize("NFC", bare)
    return "".join(_PLAIN.get(part, part) for part in bare.upper() if is_letter(part))


_FOLD = _Table(lambda c: _without_accent(c) if is_letter(c) else "")
_SPELLING = _Table(lambda c: c if is_letter(c) or c.isdigit() or c == "\n" else "")
_VISIBLE = _Table(lambda c: " " if c.isspace() else c if c.isprintable() else "")


def upper(text: str) -> str:
    """Upper case in NFC, the form of every cell and listed word."""
    return unicodedata.normalize("NFC", text.upper().replace("ẞ", "SS"))


def fold(text: str) -> str:
    """Upper case, letters only, accents off: "Crème brûlée" gives CREMEBRULEE."""
    return upper(text).translate(_FOLD)


def tidy(word: str) -> str:
    """A word as lists show it: upper case, single spaces, no control characters."""
    if word.isascii() and word.isalpha():
        return word.upper()
    return upper(" ".join(word.translate(_VISIBLE).split()))


def spelling(text: str) -> str:
    """The part of a word that a grid must hold: its letters, with their accents.

    Digits stay, so that R2D2 is not found as RD. So do line breaks, so that one call serves
    a whole dictionary.
    """
    return upper(text).translate(_SPELLING)


def for_alphabet(spelled: str, alphabet: Collection[str]) -> str:
    """A `spelling` with the accent taken off each letter that the grid's alphabet lacks."""
    if spelled.isascii():
        return spelled
    for letter in set(spelled):
        if not letter.isascii() and letter not in alphabet and is_letter(letter):
            spelled = spelled.replace(letter, _FOLD[ord(letter)])
    return spelled


def spelled_out(spelled: str, alphabet: Collection[str]) -> str:
    """As `for_alphabet`, but the way German and Nordic grids do it: KÄSE as KAESE."""
    for letter, pair in _PAIRS.items():
        if letter not in alphabet:
            spelled = spelled.replace(letter, pair)
    return for_alphabet(spelled, alphabet)


def split_letters(text: str) -> list[str]:
    """One string for each character as a reader sees it: a mark stays with its letter."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character)[0] == "M":
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def is_tile(text: str, longest: int) -> bool:
    """Whether `text` is from one to `longest` letters and nothing else."""
    letters = split_letters(text)
    return (
        0 < len(letters) <= longest
        and len(text) <= 4 * longest
        and all(map(is_letter, text))
        and text[0].isalpha()
    )
