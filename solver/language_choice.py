"""Which language a puzzle is in. Its letters settle the script; they and its words, the rest."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterable

import numpy as np

from .language_text import Floats, letter_shares, text_odds
from .languages import LANGUAGES, Language
from .letters import fold

LETTERS = "".join(dict.fromkeys("".join(language.alphabet for language in LANGUAGES)))
COMMON_LETTER = 1 / 26  # its chance in any script, so that a shape that two share favours neither
STRAY_LETTER = 2e-7  # the chance of a given letter that the alphabet lacks
# Shares of a grid's cells that may hold the letters by which a language differs from its script.
OWN_LETTER_RATES = np.array([0, 0.003, 0.03, 0.12, 0.3])
# Log odds before anything is seen. English needs no evidence, and the others need some.
_PRIORS = {"en": 0.0, "es": -3.5, **dict.fromkeys(("de", "fr", "pt", "it", "nl", "ru"), -4.0)}
_USUAL_PRIOR = -5.5
ENGLISH_TEXT = 12.0  # the most log odds that words give English; a few accents outweigh it


def choose_language(letters: Iterable[str], words: Iterable[str] = (), title: str = "") -> Language:
    """From the texts of a grid's cells, its list and its title. English, short of evidence."""
    counts = Counter("".join(letters).upper())
    seen = np.eye(len(LETTERS))[[LETTERS.index(letter) for letter in counts if letter in LETTERS]]
    times = np.array([count for letter, count in counts.items() if letter in LETTERS], float)
    return likeliest_language(letter_odds(seen, times) if len(seen) else None, [title, *words])


def likeliest_language(by_letters: Floats | None, texts: Iterable[str] = ()) -> Language:
    """`by_letters` is from `letter_odds`, or None where there is no grid."""
    odds = np.array([_PRIORS.get(language.code, _USUAL_PRIOR) for language in LANGUAGES])
    texts = list(texts)
    if by_letters is None:
        written = [letter for letter in fold("".join(texts)) if letter in LETTERS]
        script = _script(choose_language(written) if written else LANGUAGES[0])
    else:
        odds += by_letters
        script = _script(LANGUAGES[int(odds.argmax())])
    rows = [row for row, language in enumerate(LANGUAGES) if _script(language) == script]
    languages = [LANGUAGES[row] for row in rows]
    if len(languages) == 1:
        return languages[0]
    by_text, is_english = text_odds(texts, languages), np.array(rows) == 0
    # An app or a website may be in English around a puzzle that plainly is not.
    rival = np.where(is_english, -np.inf, odds[rows] + by_text).argmax()
    by_text[is_english] = np.minimum(by_text[is_english], by_text[rival] + ENGLISH_TEXT)
    return languages[int((odds[rows] + by_text).argmax())]


def letter_odds(likeness: Floats, times: Floats | float = 1, stray: float = STRAY_LETTER) -> Floats:
    """For each of LANGUAGES, the log likelihood of some cells, each seen so many `times`.

    `likeness`, (cells, LETTERS), is the likelihood of each cell if it held each letter.
    """
    common, own = _letter_chances()
    rates = OWN_LETTER_RATES[:, None, None] * own.sum(axis=1, keepdims=True)
    chances = (1 - rates) * (common @ likeness.T) + rates * (own @ likeness.T)
    logs = (np.log(chances + stray * likeness.sum(axis=1)) * times).sum(axis=2)
    odds: Floats = np.logaddexp.reduce(logs, axis=0)
    return odds


def _script(language: Language) -> str:
    return language.alphabet[0]


@functools.cache
def _letter_chances() -> tuple[Floats, Floats]:
    """(languages, LETTERS): the letters that all of a script have, and each language's own."""
    common, own = np.zeros((2, len(LANGUAGES), len(LETTERS)))
    everywhere: dict[str, set[str]] = {}
    for language in LANGUAGES:
        letters = set(language.alphabet)
        everywhere.setdefault(_script(language), letters).intersection_update(letters)
    for row, language in enumerate(LANGUAGES):
        shared = np.array([letter in everywhere[_script(language)] for letter in language.alphabet])
        columns = np.array([LETTERS.index(letter) for letter in language.alphabet])
        common[row, columns[shared]] = COMMON_LETTER
        if len(shares := letter_shares(language)[~shared]):
            # Half the letters come from words, and half are filler.
            own[row, columns[~shared]] = (shares / shares.sum() + 1 / len(shares)) / 2
    return common, own
