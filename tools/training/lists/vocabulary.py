"""The words and sentences of the simulated pages, drawn from the word frequency tables."""

from __future__ import annotations

from functools import cache
from random import Random
from string import ascii_lowercase

import numpy as np
from glyph_photo.solver.formats.headings import LIST_HEADING_WORDS
from glyph_photo.solver.languages import Language, language
from glyph_photo.solver.letters import fold
from glyph_photo.solver.search.planted.frequencies import ZIPF_OF_BYTE, frequency_table

LANGUAGES = {"en": 14, "es": 2, "de": 1, "fr": 1, "pt": 1, "ru": 1}
TITLES = (
    "Word Search",
    "Wordsearch",
    "Word Find",
    "Puzzle",
    "Sopa de letras",
    "Word Search Puzzle",
)
HEADINGS = (
    "Words",
    "Word List",
    "Word Bank",
    "Words to find",
    "Words to find",
    "Find these words",
    "Find",
)
BUTTONS = (
    *("New Game", "Solve", "Hint", "Reset", "Print", "Home", "Settings"),
    *("Help", "Play", "Share", "Restart", "Pause", "Menu", "About"),
    *("Submit", "Clear", "Next", "Back", "File", "Edit", "View"),
    *("Start", "Check", "Show Answers", "Generate", "Easy", "Medium", "Hard"),
    *("Login", "Contact", "Download", "Save", "Undo", "Rotate", "Shuffle"),
    *("Options", "Puzzles", "Games", "Create", "Search", "Quit", "Tools"),
)


@cache
def _table(code: str) -> tuple[list[str], list[str]]:
    """Return words that a list may have, and words as often as running text has them."""
    table, rng = frequency_table(language(code)), np.random.default_rng(0)
    nodes = np.flatnonzero(table.rank)
    zipf = ZIPF_OF_BYTE[table.rank[nodes]]

    def draw(weights: np.ndarray) -> list[str]:
        chosen = rng.choice(nodes, 6000, p=weights / weights.sum())
        return [table.word_at(int(node)).lower() for node in chosen]

    listed = draw(10 ** (0.55 * np.minimum(zipf, 5)))
    return [word for word in listed if 2 < len(word) < 13], draw(10**zipf)


class Vocabulary:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        (code,) = rng.choices(list(LANGUAGES), list(LANGUAGES.values()))
        self.language: Language = language(code)
        self._listed, self._running = _table(code)
        self._names = rng.choice((0, 0, 0, 0.1, 0.3, 0.8))
        self._phrases = rng.choice((0, 0, 0.1, 0.2, 0.6))
        self._longest = rng.choice((4, 6, 9, 12, 12, 12))

    def word(self, longest: int = 12) -> str:
        word = min(
            self._rng.sample(self._listed, 1 + 30 // longest), key=lambda w: len(w) > longest
        )
        return fold(word[:longest]).lower()[:longest]

    def entry(self, longest: int) -> str:
        """Return a word, a name that no dictionary has, or a phrase."""
        rng, longest = self._rng, min(longest, self._longest)
        word = self.word(longest)
        if rng.random() < self._names:
            word = (word[: len(word) // 2 + 1] + self.word()[-3:])[:longest]
        while rng.random() < self._phrases and longest - len(word) > 2:
            word += " " + self.word(longest - len(word))
        return fold(rng.choice(self._running)).lower()[:longest] if rng.random() < 0.02 else word

    def sentence(self, count: int, mentions: list[str] | None = None) -> str:
        """Return running text, which may mention some of the hidden words."""
        rng = self._rng
        words = rng.choices(self._running, k=count)
        for _ in range(rng.choice((0, 0, 1, 1, 2, 4)) if mentions else 0):
            words[rng.randrange(count)] = rng.choice((str.upper, str.lower))(
                rng.choice(mentions or [])
            )
        if rng.random() < 0.4:
            words[rng.randrange(count)] = rng.choice(("words", "find", "word"))
        text = " ".join(word + rng.choice(("",) * 14 + (",", ",", ".")) for word in words)
        return text[0].upper() + text[1:].rstrip(",.")

    def heading(self) -> str:
        rng = self._rng
        choices = (
            rng.choice(HEADINGS),
            rng.choice(sorted(LIST_HEADING_WORDS)).title(),
            self.sentence(3),
        )
        subject = self.word().title()
        return rng.choice((*choices, choices[0], subject, subject, subject)) + rng.choice(
            ("", "", ":")
        )

    def scribble(self) -> str:
        """Return what a reader makes of a drawing or an ornament."""
        rng = self._rng
        pieces = rng.choices(
            ascii_lowercase + "eeaosSEAOWN |~-_.,()=7", k=rng.choice((1, 2, 2, 3, 4, 6, 9))
        )
        return "".join(pieces).strip() or "e"
