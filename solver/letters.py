"""What counts as a letter, and which differences between two spellings do not matter."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = dict(zip("ØŁĐÐĦҐÆŒÞ", (*"OLDDHГ", "AE", "OE", "TH"), strict=True))
PAIRS = {"Ä": "AE", "Ö": "OE", "Ü": "UE", "Ø": "OE", "Å": "AA", "Đ": "DJ"}
# One letter to a reader and two to Unicode: a word is spelled with whichever the grid has.
_TWINS = dict(zip("ȘŞȚŢĐÐ", "ŞȘŢȚÐĐ", strict=True))
_APOSTROPHE_LETTERS = "ʼʻʹ"

# Ligatures, Arabic's joined shapes, and full-width, circled, boxed, bold and italic letters.
_DISPLAY_FORMS = re.compile(
    "[\u24b6-\u24e9\ufb00-\ufdc7\ufe80-\ufefc\uff01-\uff9f\U0001d400-\U0001d7ff\U0001f130-\U0001f149]+"
)
# Hebrew's and Arabic's vowel points, and the stroke that stretches an Arabic word.
_POINTS = re.compile("[\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed]")
# Forms that stand for one letter even in a grid that prints both.
_HEBREW = zip("ךםןףץ", "כמנפצ", strict=True)
_ARABIC = zip("أإآٱؤئىیةک", "ااااويييهك", strict=True)
_GREEK = zip("ΆΈΉΊΌΎΏΪΫ", "ΑΕΗΙΟΥΩΙΥ", strict=True)
_STANDARD = dict((*_HEBREW, *_ARABIC, *_GREEK))


class _Table(dict[int, str]):
    """A `str.translate` table that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = result = self._rule(chr(code))
        return result


def is_letter(character: str) -> bool:
    """Return whether it is a letter. Indic and Thai vowel signs count, though they are marks."""
    if "\ufe00" <= character <= "\ufe0f" or character in _APOSTROPHE_LETTERS:
        return False
    return unicodedata.category(character)[0] in "LM"


def _standard(character: str) -> str:
    if character.isdigit():
        return str(unicodedata.digit(character))
    if not is_letter(character) or _POINTS.match(character):
        return ""
    return _STANDARD.get(character, character)


def _without_accent(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter).translate(_ACCENTS)
    bare = unicodedata.normalize("NFC", bare)
    return "".join(_PLAIN.get(part, _standard(part)) for part in bare.upper())


_FOLD = _Table(lambda c: _without_accent(c) if is_letter(c) else "")
_SPELLING = _Table(lambda c: c if c == "\n" else _standard(c))
_VISIBLE = _Table(lambda c: " " if c.isspace() else c if c.isprintable() else "")


def ordinary_forms(text: str) -> str:
    """Normalise to NFC, and replace ligatures and full-width or styled letters."""
    if text.isascii():
        return text
    text = _DISPLAY_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run.group()), text)
    return unicodedata.normalize("NFC", text)


def upper(text: str, alphabet: Collection[str] = ()) -> str:
    """Return the text in upper case and NFC, as every cell and listed word is kept.

    The capital of i is İ where the text, or the `alphabet` of its grid, shows it to be Turkish.
    """
    text = ordinary_forms(text)
    if "İ" in alphabet or "ı" in text or "İ" in text:
        text = text.replace("i\u0307", "i").replace("i", "İ")
    return unicodedata.normalize("NFC", text.upper().replace("ẞ", "SS").replace("Ĳ", "IJ"))


def fold(text: str) -> str:
    """Return only the letters, in upper case and unaccented: "Crème brûlée" gives CREMEBRULEE.

    A number has no letters, so it gives its digits.
    """
    return upper(text).translate(_FOLD) or spelling(text).replace("\n", "")


def tidy(word: str, alphabet: Collection[str] = ()) -> str:
    """Return a word as lists show it: upper case, single spaces, no control characters."""
    if word.isascii() and word.isalpha() and "İ" not in alphabet:
        return word.upper()
    return upper(" ".join(word.translate(_VISIBLE).split()), alphabet)


def spelling(text: str, alphabet: Collection[str] = ()) -> str:
    """Return the form in which words and cells are compared: letters, with their accents.

    Hebrew's final forms, Arabic's hamza, vowel points and the Greek tonos make no difference.
    Digits stay, so that R2D2 is not found as RD. So do line breaks, so that one call serves a whole
    dictionary.
    """
    return upper(text, alphabet).translate(_SPELLING)


def for_alphabet(spelled: str, alphabet: Collection[str]) -> str:
    """Take the accent off each letter of a `spelling` that the grid's alphabet lacks."""
    if spelled.isascii():
        return spelled
    for letter in set(spelled):
        if not letter.isascii() and letter not in alphabet and is_letter(letter):
            twin = _TWINS.get(letter, letter)
            spelled = spelled.replace(letter, twin if twin in alphabet else _FOLD[ord(letter)])
    return spelled


def spelled_out(spelled: str, alphabet: Collection[str]) -> str:
    """Respell like `for_alphabet`, but as German and Nordic grids do: KÄSE gives KAESE."""
    for letter, pair in PAIRS.items():
        if letter not in alphabet:
            spelled = spelled.replace(letter, pair)
    return for_alphabet(spelled, alphabet)


def split_letters(text: str) -> list[str]:
    """Split a text into letters as a reader sees them: a mark stays with its letter."""
    if text.isascii():
        return list(text)
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character)[0] == "M":
            letters[-1] += character
        else:
            letters.append(character)
    return letters
