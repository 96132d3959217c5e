"""Word frequencies from wordfreq, on the Zipf scale."""

from __future__ import annotations

import math
from typing import NamedTuple

import wordfreq
from glyph_photo.solver.search.planted.frequencies import WordKind

SHORTEST_OTHER = 5  # letters; a shorter word that no dictionary has is mostly an abbreviation
WORDFREQ_CODES = {"hr": "sh", "sr": "sh", "no": "nb"}  # where they differ from ours
# wordfreq writes Serbian in Latin letters.
SERBIAN = dict(
    zip(
        ("lj", "nj", "dž", *"abvgdđežzijklmnoprstćufhcčš"),
        "љњџабвгдђежзијклмнопрстћуфхцчш",
        strict=True,
    )
)


class Word(NamedTuple):
    text: str
    kind: WordKind
    zipf: float


def zipf_frequencies(code: str) -> dict[str, float]:
    """Return wordfreq's words, in lower case. It has none for Estonian."""
    source = WORDFREQ_CODES.get(code, code)
    if source not in wordfreq.available_languages():
        return {}
    shares = wordfreq.get_frequency_dict(source)
    return {
        in_cyrillic(word) if code == "sr" else word: math.log10(share) + 9
        for word, share in shares.items()
    }


def in_cyrillic(word: str) -> str:
    for latin, cyrillic in SERBIAN.items():
        word = word.replace(latin, cyrillic)
    return word
