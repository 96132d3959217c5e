"""Bring the puzzles of an earlier release's documents up to date as they are opened.

This is the only module that knows about old documents. A field that was merely added later needs
no step here, because it has a default.
"""

from __future__ import annotations

import re

from ..model.concerns import Concern, concern
from .concerns_json import concerns_to_json
from .json_fields import Json, expect_strings

# Commit 87681c9 saved each concern as a sentence only, with advice for the command line in it.
_SENTENCES = {
    "many-doubts": r"(?P<doubtful>\d+) of (?P<cells>\d+) cells are in doubt: (?P<cause>[^.]*)",
    "grid-cut-off": r"The grid may be cut off at its (?P<edges>[a-z ]*):",
    "gaps": r"The grid has gaps, the first at (?P<place>[^.]*)",
    "too-large": "The grid is larger than",
    "foreign-letters": "Some letters are not of this language",
    "list-cut-off": "The list may be cut off",
}


def migrate_puzzle(puzzle: Json) -> Json:
    """Return the fields of a saved puzzle as the current release would have saved them."""
    if "concerns" in puzzle:
        return puzzle
    concerns = [_concern_of(sentence) for sentence in expect_strings(puzzle, "warnings")]
    return {**puzzle, "concerns": concerns_to_json(concerns), "warnings": []}


def _concern_of(sentence: str) -> Concern:
    for code, pattern in _SENTENCES.items():
        if found := re.match(pattern, sentence):
            return concern(code, **found.groupdict())
    return Concern(sentence, "setup" if sentence.startswith("Tesseract") else "grid")
