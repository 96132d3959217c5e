"""All that is added to one page of a PDF, packed small enough to keep for a whole book."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...model.frames import Point
from ..shapes import Box, Figure, Shape, Sweep, bounding_box, largest_extent
from ..upright import Turn
from .operators import operators


@dataclass(frozen=True, slots=True)
class PageMarks:
    packed: bytes = field(default=b"", repr=False)
    box: Box = (0, 0, 0, 0)  # round all the marks, in document units
    turn: Turn = field(default_factory=Turn)

    @classmethod
    def of(cls, shapes: Sequence[Shape], turn: Turn | None = None) -> PageMarks:
        if not shapes:
            return cls(turn=turn or Turn())
        box = bounding_box([corner for shape in shapes for corner in _extremes(shape)])
        return cls(zlib.compress(operators(shapes), 1), box, turn or Turn())

    @property
    def content(self) -> bytes:
        """The operators that draw the marks."""
        return zlib.decompress(self.packed) if self.packed else b""


def _extremes(shape: Shape) -> Iterator[Point]:
    if isinstance(shape, Sweep):
        box = bounding_box(
            [nib.center for nib in shape.nibs], largest_extent(shape.nibs) + shape.casing
        )
    elif isinstance(shape, Figure):
        box = bounding_box([point for part in shape.parts for point in part], shape.width)
    else:  # a tag's plate is round its text
        box = bounding_box([shape.frame.center], math.hypot(*shape.frame.down))
    yield from (box[:2], box[2:])
