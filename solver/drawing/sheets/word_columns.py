"""A list of words, set in columns."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..lettering import shape_text
from ..shapes import Box, Shape
from ..style import FAINT_INK, INK, Colour
from .sheet import label

_LEADING = 1.55  # ems
_GUTTER = 1.6  # ems
_WIDEST = 24  # ems; a longer entry is made to fit


class Item(NamedTuple):
    text: str
    note: str = ""  # at the column's other side: the word's points
    colour: Colour = INK

    @property
    def ems(self) -> float:
        return shape_text(self.text).width + (shape_text(self.note).width + 0.6 if self.note else 0)


@dataclass(frozen=True, slots=True)
class Columns:
    size: float  # of the text
    count: int
    ems: float  # of the widest item

    @classmethod
    def fitting(
        cls, items: Sequence[Item], width: float, height: float, sizes: Sequence[float]
    ) -> Columns:
        """Choose the first of the sizes at which all the items fit, or else the last."""
        ems = min(max((item.ems for item in items), default=1), _WIDEST)
        tried = [
            cls(size, max(1, int((width / size + _GUTTER) / (ems + _GUTTER))), ems)
            for size in sizes
        ]
        return next((each for each in tried if each.room(height) >= len(items)), tried[-1])

    @classmethod
    def pages(
        cls, items: Sequence[Item], box: Box, sizes: Sequence[float], leftwards: bool
    ) -> Iterator[list[Shape]]:
        """Yield the shapes of as many pages as the items need, each page filling the box."""
        left, top, right, bottom = box
        columns = cls.fitting(items, right - left, bottom - top, sizes)
        room = columns.room(bottom - top)
        for first in range(0, len(items), room):
            yield list(columns.shapes(items[first : first + room], box, leftwards))

    def room(self, height: float) -> int:
        """Return how many items fit in this height."""
        return self.count * int(height / (_LEADING * self.size))

    def height(self, items: int) -> float:
        return math.ceil(items / self.count) * _LEADING * self.size

    def shapes(self, items: Sequence[Item], box: Box, leftwards: bool) -> Iterator[Shape]:
        """Down each column in turn."""
        left, top, right, _ = box
        rows, size = math.ceil(len(items) / self.count), self.size
        step = (right - left + _GUTTER * size) / max(math.ceil(len(items) / (rows or 1)), 1)
        step = min(step, 2 * (self.ems + _GUTTER) * size)
        width = min(self.ems * size, right - left)
        for i, (text, note, colour) in enumerate(items):
            column, row = divmod(i, rows)
            start = right - column * step - width if leftwards else left + column * step
            end, y = start + width, top + (row + 0.5) * _LEADING * size
            yield label(text, start, end, y, size, "right" if leftwards else "left", colour)
            if note:
                yield label(note, start, end, y, size, "left" if leftwards else "right", FAINT_INK)
