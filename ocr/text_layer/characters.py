"""The characters of a PDF page, with their places."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from ..arrays import Array

SPACE = 0.1  # ems, at least; the letters of a word have none between them
_LEAST_CAPITAL = 0.6  # ems
_SAME_LINE = 0.4  # capital heights between baselines


@dataclass(frozen=True)
class Characters:
    """Each array has one entry a character. Places are in points, on the page turned upright."""

    text: Array
    size: Array  # of its font
    baseline: Array
    start: Array  # where the pen is before it
    end: Array  # and after it
    left: Array  # of its ink, as are the next three
    top: Array
    right: Array
    bottom: Array
    heading: complex  # an upright place times this is the place on the page as displayed

    def __len__(self) -> int:
        return len(self.text)

    def only(self, chosen: Array) -> Characters:
        arrays = (field.name for field in fields(self) if field.name != "heading")
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})

    @cached_property
    def is_letter(self) -> Array:
        return np.char.isalpha(self.text)

    @cached_property
    def capital(self) -> Array:
        """The height of a capital or an ascender in its size of type."""
        heights = _LEAST_CAPITAL * self.size
        for size in np.unique(self.size[self.is_letter]):
            alike = self.size == size
            rises = (self.baseline - self.top)[alike & self.is_letter]
            heights[alike] = max(np.percentile(rises, 85), _LEAST_CAPITAL * size)
        return heights

    @cached_property
    def centers(self) -> Array:
        return (self.left + self.right) / 2 + 1j * (self.baseline - self.capital / 2)

    @cached_property
    def lines(self) -> list[Array]:
        """The indices of the characters on each baseline, from left to right."""
        order = np.argsort(self.baseline, kind="stable")
        heights = self.capital[order]
        apart = np.diff(self.baseline[order]) > _SAME_LINE * np.minimum(heights[1:], heights[:-1])
        lines = np.split(order, np.flatnonzero(apart) + 1)
        return [line[np.argsort(self.start[line], kind="stable")] for line in lines if len(line)]

    @cached_property
    def neighbours(self) -> tuple[Array, Array]:
        """The indices of each character that has another to its right, and of that other."""
        none = np.empty(0, int)
        before, after = [line[:-1] for line in self.lines], [line[1:] for line in self.lines]
        return np.concatenate([none, *before]), np.concatenate([none, *after])

    @cached_property
    def is_spaced(self) -> Array:
        """For each pair of `neighbours`."""
        before, after = self.neighbours
        return self.start[after] - self.end[before] > SPACE * self.size[after]

    def boxes(self, scale: float, shape: tuple[int, ...]) -> Array:
        """Left, top, right and bottom of each one's ink, in a picture of `scale` points a pixel."""
        one = (self.left + 1j * self.top) * self.heading / scale
        other = (self.right + 1j * self.bottom) * self.heading / scale
        xs, ys = np.sort([one.real, other.real], axis=0), np.sort([one.imag, other.imag], axis=0)
        edges = np.stack([np.floor(xs[0]), np.floor(ys[0]), np.ceil(xs[1]), np.ceil(ys[1])], axis=1)
        return np.clip(edges, 0, [shape[1], shape[0]] * 2).astype(int)
