"""The text of a page: the lines to ask Tesseract about, and what its answers come to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...solver.languages import Language
from ...solver.model.frames import Point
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
    in_document: Callable[[complex], complex] = complex  # from that frame

    def corners(self, entry: Entry) -> tuple[Point, ...]:
        line = entry.line
        up = -0.5j * line.height * (line.end - line.start) / line.length
        box = entry.start + up, entry.end + up, entry.end - up, entry.start - up
        return tuple((round(p.real, 2), round(p.imag, 2)) for p in map(self.in_document, box))

    @property
    def words(self) -> list[str]:
        """All that was read, as evidence of the language."""
        return [entry.text for entry in self.entries]


class TextReading:
    def __init__(self, pyramid: Pyramid, grids: list[Grid]) -> None:
        self._pyramid = pyramid
        self.page = straighten(pyramid, grids)
        self.lines = find_text(pyramid, grids, self.page)
        self.images = [line.image for line in self.lines]

    def text(self, answers: Sequence[list[TextBox]], language: Language) -> PageText:
        """From Tesseract's answer to each of `images`."""
        return PageText(entries_of(self.lines, answers), self.page.grids, self._in_document)

    def _in_document(self, point: complex) -> complex:
        return (self.page.on_source(point) + self._pyramid.origin) * self._pyramid.scale
