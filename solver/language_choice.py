"""Choose a puzzle's language. Its letters settle the script, and its words settle the rest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

import numpy as np

from .language_letters import (
    LETTERS,
    PRIOR_ODDS,
    Floats,
    letter_odds,
    rounds_of_languages,
    script_of,
    typed_letter_odds,
)
from .languages import LANGUAGES, Language
from .letters import fold, spelling, upper
from .search.planted.frequencies import TABLE_LANGUAGES, WordKind, look_up

__all__ = ["LETTERS", "choose_language", "letter_odds", "likeliest_language"]

_ENGLISH = LANGUAGES[0]
_MOST_WORDS = 80
_UNKNOWN_ZIPF = 1.5  # of a word that a language's table lacks
_ODDS_PER_ZIPF = 1.6
_BORROWED = 0.04  # the share of a page's words that are names, loans or misreadings
_LOAN = 0.5  # an English word's least chance, against that in the language that suits it best
_EXPLAINED = 0.6  # the share of the words that a language must know to end the search
# The rest are natural logarithms of odds.
_FOREIGN_ACCENT = -9.0
_PUZZLE_NAME = 14.0
_MOST_FOR_ENGLISH = 12.0  # that words give it; a few accents in the grid outweigh this
# What the puzzle is called, folded, and in which languages.
_NAMES = {
    "WORDSEARCH|WORDFIND|FINDTHEWORDS": "en",
    "SOPADELETRAS": "es pt",
    "PALABRAS|PUPILETRAS": "es",
    "PALAVRAS": "pt",
    "SOPADELLETRES|PARAULES": "ca",
    "MOTSMELE|MOTSCACHE|LESMOTS": "fr",
    "SUCHSEL|WORTSUCH|WORTGITTER|BUCHSTABEN|WORTER": "de",
    "CRUCIPUZZLE|PAROLEINTRECCIATE|LEPAROLE|CERCAPAROLE": "it",
    "WOORDZOEKER|WOORDEN": "nl",
    "OSMISMERKA": "cs",
    "OSEMSMEROVKA": "sk",
    "OSMOSMJERKA": "hr",
    "OSMEROSMERKA": "sl",
    "WYKRESLANKA": "pl",
    "SZOKERESO": "hu",
    "SANASOKKELO|SANAHAKU|PIILOSANA": "fi",
    "SONASEGADIK|SONARAGASTIK|SONAOTSING": "et",
    "ORDJAKT|ORDSOK": "no sv",
    "ORDJAGT|FINDORD": "da",
    "ORDALEIT|ORDARUGL": "is",
    "KELIME|SOZCUK": "tr",
    "CARIKATA": "id",
    "CUVINTE": "ro",
}


def choose_language(letters: Iterable[str], words: Iterable[str] = (), title: str = "") -> Language:
    """Choose from the texts of a grid's cells, its list and its title. English needs no proof."""
    return likeliest_language(typed_letter_odds(letters), [title, *words])


def likeliest_language(by_letters: Floats | None, texts: Iterable[str] = ()) -> Language:
    """Choose from `letter_odds`, or None where there is no grid, and from a page's texts."""
    texts = [upper(text[:200]) for text in texts][: 4 * _MOST_WORDS]
    odds = _odds_before_words(by_letters, texts)
    found = (word for text in texts for word in re.findall(r"[^\W\d_]{3,20}", text))
    words = list(dict.fromkeys(found))[:_MOST_WORDS]
    best = LANGUAGES[int(odds.argmax())]
    if not words or best not in TABLE_LANGUAGES:
        return best
    for languages in rounds_of_languages(odds):
        rows = [LANGUAGES.index(language) for language in languages]
        best = _best_for_words(words, languages, odds[rows])
        # English takes many foreign words for names, so names count only once it has had rivals.
        is_known = look_up if len(languages) > 1 else _is_in_dictionary
        if sum(bool(is_known(word, best)) for word in words) >= _EXPLAINED * len(words):
            break
    return best


def _odds_before_words(by_letters: Floats | None, texts: Sequence[str]) -> Floats:
    """Weigh the grid's letters and the puzzle's name. Other scripts get no chance at all."""
    folded = " ".join(map(fold, texts))
    odds = PRIOR_ODDS if by_letters is None else PRIOR_ODDS + by_letters
    written = typed_letter_odds([folded]) if by_letters is None else None
    script = script_of(LANGUAGES[int((odds if written is None else odds + written).argmax())])
    odds = np.where([script_of(language) == script for language in LANGUAGES], odds, -np.inf)
    for names, speakers in _NAMES.items():
        if re.search(names, folded):
            odds += [_PUZZLE_NAME * (language.code in speakers.split()) for language in LANGUAGES]
    return odds


def _best_for_words(words: Sequence[str], languages: Sequence[Language], odds: Floats) -> Language:
    logs = np.array([[_log_chance(word, language) for word in words] for language in languages])
    chances = np.exp(logs - logs.max(axis=0))
    is_english = np.array([language == _ENGLISH for language in languages])
    if is_english.any():
        # PIANO and BANANA are commoner in Italian, but say little against English.
        loans = [_LOAN * (word.isascii() and _is_in_dictionary(word, _ENGLISH)) for word in words]
        chances[is_english] = np.maximum(chances[is_english], loans)
    by_words = np.log(chances + _BORROWED).sum(axis=1)
    # An app or a website may be in English around a puzzle that plainly is not.
    rival = np.where(is_english, -np.inf, odds + by_words).argmax()
    by_words[is_english] = np.minimum(by_words[is_english], by_words[rival] + _MOST_FOR_ENGLISH)
    return languages[int((odds + by_words).argmax())]


def _log_chance(word: str, language: Language) -> float:
    """Return the word's log probability in a language, but for a constant."""
    entry = look_up(word, language)
    zipf = max(entry.zipf, _UNKNOWN_ZIPF) if entry else _UNKNOWN_ZIPF
    foreign = sum(letter not in language.alphabet for letter in spelling(word))
    return _ODDS_PER_ZIPF * zipf + _FOREIGN_ACCENT * foreign


def _is_in_dictionary(word: str, language: Language) -> bool:
    entry = look_up(word, language)
    return entry is not None and entry.kind != WordKind.OTHER
