"""An entry of the page's text, together with what a grid makes of it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ...solver.letters import fold
from ..text.entries import SURE, Entry

SURE_ALONE = 0.97  # the line model's confidence from which it needs no second reader; it runs high
LEAST_EVIDENCE = 0.01  # of a match that any grid would hold


@dataclass(frozen=True, eq=False)
class MatchedEntry:
    entry: Entry
    word: str  # as the grid spells it, if the grid has it
    expected_chance_matches: float = math.inf  # infinite if the grid lacks it
    doubtful: bool = False  # a person should check it
    misprint: bool = False  # it was clearly read, and the grid spells it otherwise
    continuation: Entry | None = None  # the rest of a phrase that is printed in two pieces

    @property
    def found(self) -> bool:
        return self.expected_chance_matches < math.inf

    @property
    def key(self) -> str:
        return fold(self.word)

    @property
    def printed(self) -> str:
        return (
            f"{self.entry.text} {self.continuation.text}" if self.continuation else self.entry.text
        )

    @property
    def respelled(self) -> bool:
        return self.key != fold(self.printed)

    @property
    def is_clear_match(self) -> bool:
        """Whether its reader is sure of it, and the grid has it as it was read."""
        return self.found and not self.respelled and self.entry.confidence > SURE


def evidence_of(entries: Iterable[MatchedEntry]) -> float:
    """Return the log odds against the grid holding so much of these entries by chance."""
    chances = (one.expected_chance_matches for one in entries if one.found)
    return sum(max(-math.log(chance), LEAST_EVIDENCE) for chance in chances)


def readers_agree(entry: Entry) -> bool:
    """Return whether an entry was read clearly, and alike by each reader that knows its script."""
    first, frames = entry.read.first_reading, entry.read.frames
    if not (first and frames):
        return entry.confidence > SURE
    first_letters = fold(first.text_as_letters)
    if set(first_letters).isdisjoint(frames.letters):
        return entry.confidence > SURE_ALONE
    return fold(entry.text) in first_letters and first.confidence > SURE
