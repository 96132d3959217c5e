"""The words of languages other than English, from simplemma's lists of inflected forms."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from ..errors import InputError
from ..languages import Language
from ..letters import PAIRS, fold, for_alphabet, spelling, upper
from .trie import Trie

RESPELLED_RANK = 3  # after headwords and their inflected forms

_RECIPE = 1  # raise it when a change here should rebuild the users' caches
_LONGEST = 20  # letters; a longer word is in no grid, and slows the loading
_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "no": "nb"}
# Accents that a game may leave off. Any other makes a letter of its own, as in Ñ, Ł and Й.
_OPTIONAL: dict[str, str] = {
    **dict.fromkeys(("ca", "fr", "it", "nl", "pt"), "ÀÁÂÃÇÈÉÊËÍÎÏÒÓÔÕÙÚÛÜŒ"),
    **{"es": "ÁÉÍÓÚÜ", "de": "ÄÖÜ", "ru": "Ё", "ro": "ȘȚ"},
}
_WRITTEN_AS = {"de": PAIRS, "ro": {"Ș": "Ş", "Ț": "Ţ"}}  # where that is not the bare letter
_VOWELS = "AEIOUYАЕИОУЫЭЮЯІЄЪΑΕΗΙΟΥΩ"
_SYLLABIC = {"cs": "RL", "sk": "RL", "sl": "R", "hr": "R", "sr": "Р"}  # as in VLK and PRST


def vocabulary_version() -> str:
    """Return a text that changes when simplemma is reinstalled, without importing it."""
    package = find_spec("simplemma")
    if package is None or package.origin is None:
        raise InputError(
            "Dictionaries other than English need simplemma. Run: pip install simplemma"
        )
    return f"{_RECIPE}-{int(Path(package.origin).stat().st_mtime)}"


def own_letters(language: Language) -> frozenset[str]:
    """Return the letters beyond A to Z that a game may not replace by a plain letter."""
    letters = spelling(language.alphabet)
    return frozenset(c for c in letters if not c.isascii()) - set(_OPTIONAL.get(language.code, ""))


def build_trie(language: Language, is_name: Callable[[str], bool], *, bare: bool) -> Trie:
    """Build the trie of every way that a grid may spell each word. `bare` means only A to Z."""
    alphabet = language.alphabet
    ranked = [
        playable(for_alphabet(upper(text, alphabet), alphabet), language)
        for text in _headwords_and_forms(language, is_name)
    ]
    if bare:
        return Trie.from_ranked([for_alphabet(text, ()) for text in ranked])
    text = "\n".join(ranked)
    exact_end = len(text)
    for letter in _OPTIONAL.get(language.code, ""):
        written = _WRITTEN_AS.get(language.code, {}).get(letter) or fold(letter)
        text += "\n" + respelled(text, {letter: written})
    return Trie.from_ranked([*ranked, text[exact_end:]])


def respelled(text: str, written_as: Mapping[str, str]) -> str:
    """Return the lines that have any of these letters, with each written the other way."""
    letters = "".join(letter for letter in written_as if letter in text)
    lines = "\n".join(re.findall(rf"(?m)^[^\n{letters}]*[{letters}].*", text)) if letters else ""
    for letter in letters:
        lines = lines.replace(letter, written_as[letter])
    return lines


def playable(text: str, language: Language) -> str:
    """Drop the lines in another script, and those with no vowel, which are abbreviations."""
    letters = spelling(language.alphabet)
    sounded = _VOWELS + _SYLLABIC.get(language.code, "")
    vowels = "".join(letter for letter in letters if fold(letter)[0] in sounded)
    return "\n".join(re.findall(rf"(?m)^(?=.*?[{vowels}])[{letters}]{{2,{_LONGEST}}}$", text))


def simplemma_lemmas(language: Language) -> Mapping[str, str]:
    """Return simplemma's map from each inflected form to its headword."""
    # Importing simplemma takes 0.1 s, and only the building of a dictionary needs it.
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    code = _SIMPLEMMA_CODES.get(language.code, language.code)
    return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code)


def _headwords_and_forms(language: Language, is_name: Callable[[str], bool]) -> tuple[str, str]:
    lemmas = simplemma_lemmas(language)
    words = _german_words(lemmas, is_name) if language.code == "de" else _lower_case_words(lemmas)
    headwords, forms = list[str](), list[str]()
    for form, lemma in words:
        (headwords if form == lemma else forms).append(form)
    return "\n".join(headwords), "\n".join(forms)


def _lower_case_words(lemmas: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield each form and its headword, except names (capitals) and abbreviations (full stops)."""
    for form, lemma in lemmas.items():
        if form.isalpha() and form.islower() and lemma.islower() and "." not in lemma:
            yield form, lemma


def _german_words(
    lemmas: Mapping[str, str], is_name: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """Yield each form and its headword, except names.

    Every German noun has a capital, so a name is a word with no ending but -s that is a name in
    English too.
    """
    words = [
        (form, lemma)
        for form, lemma in lemmas.items()
        if form.isalpha() and form[1:].islower() and lemma[1:].islower() and "." not in lemma
    ]
    declined = {lemma for form, lemma in words if form not in (lemma, lemma + "s")}
    undeclined = {lemma for _, lemma in words if lemma.istitle()} - declined
    names = {lemma for lemma in undeclined if lemma.isascii() and is_name(lemma.upper())}
    return (word for word in words if word[1] not in names)
