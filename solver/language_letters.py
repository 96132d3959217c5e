"""Which languages a grid may be in, judging by its letters alone."""

from __future__ import annotations

import functools
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .languages import LANGUAGES, Language

Floats = NDArray[np.float64]

LETTER_COUNTS = Path(__file__).parent / "data" / "frequencies" / "letters.json"
LETTERS = "".join(dict.fromkeys("".join(language.alphabet for language in LANGUAGES)))
COMMON_LETTER = 1 / 26  # its chance in any script, so that a shape that two share favours neither
STRAY_LETTER = 2e-7  # the chance of a given letter that the alphabet lacks
# Shares of a grid's cells that may hold the letters by which a language differs from its script.
OWN_LETTER_RATES = np.array([0, 0.003, 0.03, 0.12, 0.3])
# Log odds before anything is seen. English needs no evidence, and the others need some.
_PRIORS = {"en": 0.0, "es": -3.5, **dict.fromkeys(("de", "fr", "pt", "it", "nl", "ru"), -4.0)}
PRIOR_ODDS: Floats = np.array([_PRIORS.get(language.code, -5.5) for language in LANGUAGES])
# Languages are tried in rounds: the favourites, then so many more, then all that have a chance.
_FAVOURITES_WITHIN, _SECOND_ROUND_SIZE, _HOPELESS_BEHIND = 2.0, 8, 60.0


def rounds_of_languages(odds: Floats) -> Iterator[list[Language]]:
    """Yield ever longer lists of the likeliest languages, all in the script of the likeliest.

    Loading every language's words takes 0.1 s, so callers stop at a round that explains enough.
    """
    behind = dict(zip(LANGUAGES, (odds.max() - odds).tolist(), strict=True))
    ranked = sorted(LANGUAGES, key=behind.__getitem__)
    ranked = [language for language in ranked if script_of(language) == script_of(ranked[0])]
    favourites = sum(behind[language] <= _FAVOURITES_WITHIN for language in ranked)
    hopeful = sum(behind[language] <= _HOPELESS_BEHIND for language in ranked)
    for size in sorted({favourites, min(max(favourites, _SECOND_ROUND_SIZE), hopeful), hopeful}):
        yield ranked[:size]


def typed_letter_odds(texts: Iterable[str]) -> Floats | None:
    """Return `letter_odds` for letters that are certain, or None if no language has any of them."""
    counts = Counter(letter for letter in "".join(texts).upper() if letter in LETTERS)
    if not counts:
        return None
    seen = np.eye(len(LETTERS))[[LETTERS.index(letter) for letter in counts]]
    return letter_odds(seen, np.array(list(counts.values()), float))


def letter_odds(likeness: Floats, times: Floats | float = 1, stray: float = STRAY_LETTER) -> Floats:
    """Return the log likelihood of some cells in each of LANGUAGES. Each is seen so many `times`.

    `likeness`, (cells, LETTERS), is the likelihood of each cell if it held each letter.
    """
    common, own = _letter_chances()
    rates = OWN_LETTER_RATES[:, None, None] * own.sum(axis=1, keepdims=True)
    chances = (1 - rates) * (common @ likeness.T) + rates * (own @ likeness.T)
    logs = (np.log(chances + stray * likeness.sum(axis=1)) * times).sum(axis=2)
    odds: Floats = np.logaddexp.reduce(logs, axis=0)
    return odds


def script_of(language: Language) -> str:
    """Return a name for the language's script: the first letter of its alphabet."""
    return language.alphabet[0]


@functools.cache
def _letter_chances() -> tuple[Floats, Floats]:
    """(languages, LETTERS): the letters that all of a script have, and each language's own."""
    common, own = np.zeros((2, len(LANGUAGES), len(LETTERS)))
    everywhere: dict[str, set[str]] = {}
    for language in LANGUAGES:
        letters = set(language.alphabet)
        everywhere.setdefault(script_of(language), letters).intersection_update(letters)
    for row, language in enumerate(LANGUAGES):
        shared = np.array(
            [letter in everywhere[script_of(language)] for letter in language.alphabet]
        )
        columns = np.array([LETTERS.index(letter) for letter in language.alphabet])
        common[row, columns[shared]] = COMMON_LETTER
        if len(shares := letter_shares(language)[~shared]):
            # Half the letters come from words, and half are filler.
            own[row, columns[~shared]] = (shares / shares.sum() + 1 / len(shares)) / 2
    return common, own


def letter_shares(language: Language) -> Floats:
    """Return how common each letter of the alphabet is in the language's words."""
    known = _letter_counts().get(language.code, {})
    counts = np.array([known.get(letter, 0) + 10 for letter in language.alphabet])
    return counts / counts.sum()


@functools.cache
def _letter_counts() -> dict[str, dict[str, int]]:
    return json.loads(LETTER_COUNTS.read_text(encoding="utf-8"))
