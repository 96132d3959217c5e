"""Where a line of text lies on the straightened page."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..imaging.ink import GrayscaleMode

# The ratio between the heights of two lines, from which they are in different type. It is large,
# since a word of short letters is only two thirds as tall as another.
UNLIKE_HEIGHTS = 1.6


@dataclass(frozen=True, eq=False)
class TextLine:
    """A word or a run of words. Lengths are in pixels of the straightened page."""

    start: complex  # the middle of its left end
    end: complex
    height: float  # of its tall letters
    mode: GrayscaleMode = field(default_factory=GrayscaleMode)
    stroke: float = 0  # the width of its strokes, or 0 if that is not known

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def direction(self) -> complex:
        return (self.end - self.start) / self.length

    def point_at(self, distance: float) -> complex:
        return complex(self.start + self.direction * distance)

    def between(self, left: float, right: float) -> TextLine:
        """Return the part between two distances from its start. They may lie beyond its ends."""
        return replace(self, start=self.point_at(left), end=self.point_at(right))

    def has_height_like(self, height: float) -> bool:
        return 1 / UNLIKE_HEIGHTS < self.height / height < UNLIKE_HEIGHTS
