"""An entry of the page's text, as a grid sees it."""

from __future__ import annotations

import math

from ...solver.letters import fold
from ...solver.records import record
from ..text.entries import SURE, Entry


@record
class Candidate:
    entry: Entry
    word: str
    luck: float  # fits to the grid as good as this one that chance alone would give; inf for none
    doubtful: bool = False  # a person should check it
    misprint: bool = False  # it was clearly read, and respelled all the same
    onto: Entry | None = None  # the rest of a phrase that stands apart

    @property
    def found(self) -> bool:
        return self.luck < math.inf

    @property
    def key(self) -> str:
        return fold(self.word)

    @property
    def printed(self) -> str:
        return f"{self.entry.text} {self.onto.text}" if self.onto else self.entry.text

    @property
    def respelled(self) -> bool:
        return self.key != fold(self.printed)

    @property
    def clear(self) -> bool:
        """Its reader is sure of it, and the grid has it."""
        return self.found and not self.respelled and self.entry.confidence > SURE
