"""Find the language whose words best explain a grid that has no list."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, TypeVar

from ...language_letters import PRIOR_ODDS, rounds_of_languages, typed_letter_odds
from ...languages import LANGUAGES, Language
from ...model.puzzle import Puzzle
from .frequencies import TABLE_LANGUAGES
from .word_search import WordSearchModel

_Item = TypeVar("_Item")

_SAMPLE_SIDE = 32  # rows and columns from the middle of a larger grid are enough
_CURRENT_LANGUAGE_LEAD = 2.0  # in log odds, since a title or other text may have suggested it
_DECISIVE_EVIDENCE_PER_CELL = 0.2


class GridFit(NamedTuple):
    """How well the words of one language explain a grid."""

    language: Language
    evidence: float  # the log odds of planted words against pure filler; 0 if there is no sign
    cells: int  # that were looked at

    @property
    def evidence_per_cell(self) -> float:
        return self.evidence / self.cells


def explain_grid(puzzle: Puzzle, language: Language | None = None) -> GridFit | None:
    """Return how well a language, or else the best one, explains the grid as a word search.

    The result is None for digits, and for a script that has no table of words.
    """
    sample = replace(puzzle, cells=tuple(_middle(row) for row in _middle(puzzle.cells)))
    texts = [cell.text for _, cell in sample.placed_cells()]
    by_letters = typed_letter_odds(texts)
    if by_letters is None:
        return None
    odds = PRIOR_ODDS + by_letters
    odds += [_CURRENT_LANGUAGE_LEAD * (known.code == puzzle.lang) for known in LANGUAGES]
    model = WordSearchModel(sample)
    fits: dict[Language, GridFit] = {}
    ranked: list[GridFit] = []
    for languages in [[language]] if language else rounds_of_languages(odds):
        for known in languages:
            if known in TABLE_LANGUAGES and known not in fits:
                fits[known] = GridFit(known, model.evidence(known), len(texts))
        ranked = sorted(
            fits.values(), key=lambda f: -f.evidence - odds[LANGUAGES.index(f.language)]
        )
        # One language is not enough to try: English explains much of a French grid.
        if len(fits) > 1 and ranked[0].evidence_per_cell >= _DECISIVE_EVIDENCE_PER_CELL:
            break
    return ranked[0] if ranked else None


def _middle(items: tuple[_Item, ...]) -> tuple[_Item, ...]:
    start = max(0, (len(items) - _SAMPLE_SIDE) // 2)
    return items[start : start + _SAMPLE_SIDE]
