"""The text of a page: the lines to ask Tesseract about, and what its answers come to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...solver.languages import Language
from ..arrays import Array
from ..engines.tesseract import TextBox
from ..grid.found import Grid
from ..source.pyramid import Pyramid
from .entries import Entry, entries_of
from .lines import find_text
from .straightening import straighten


@dataclass(frozen=True)
class PageText:
    entries: Sequence[Entry] = ()
    centers: Sequence[Array] = ()  # each grid's cells, in the entries' frame

    @property
    def words(self) -> list[str]:
        """All that was read, as evidence of the language."""
        return [entry.text for entry in self.entries]


class TextReading:
    def __init__(self, pyramid: Pyramid, grids: list[Grid]) -> None:
        self.page = straighten(pyramid, grids)
        self.lines = find_text(pyramid, grids, self.page)
        self.images = [line.image for line in self.lines]

    def text(self, answers: Sequence[list[TextBox]], language: Language) -> PageText:
        """From Tesseract's answer to each of `images`."""
        return PageText(entries_of(self.lines, answers), self.page.grids)
