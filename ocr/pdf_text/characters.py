"""The characters of a PDF page, with their positions."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from ..imaging.geometry import Array

_MIN_SPACE = 0.1  # ems; a wider gap between two characters is a space
_MIN_CAP_HEIGHT = 0.6  # ems
_BASELINE_TOLERANCE = 0.4  # cap heights between the baselines of characters on one line


@dataclass(frozen=True, eq=False)
class Characters:
    """Parallel arrays with one entry for each character.

    Positions are in PDF points, on the page rotated so that the text is upright. Multiply a
    position by `rotation` to get the position on the page as it is displayed.
    """

    text: Array
    font_size: Array
    baseline: Array
    start: Array  # the x of the pen before it draws the character
    end: Array  # the x of the pen afterwards
    left: Array  # this and the next three are the bounding box of the character's ink
    top: Array
    right: Array
    bottom: Array
    rotation: complex  # 1, 1j, -1 or -1j

    def __len__(self) -> int:
        return len(self.text)

    def select(self, chosen: Array) -> Characters:
        """Return the characters that a boolean mask or an array of indices picks."""
        arrays = (field.name for field in fields(self) if field.name != "rotation")
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})

    @cached_property
    def is_letter(self) -> Array:
        return np.char.isalpha(self.text)

    @cached_property
    def cap_height(self) -> Array:
        """For each character, the height of the tall letters that have its font size."""
        heights = _MIN_CAP_HEIGHT * self.font_size
        for size in np.unique(self.font_size[self.is_letter]):
            same_size = self.font_size == size
            ascents = (self.baseline - self.top)[same_size & self.is_letter]
            heights[same_size] = max(np.percentile(ascents, 85), _MIN_CAP_HEIGHT * size)
        return heights

    @cached_property
    def centers(self) -> Array:
        """For each character, the point where the centre of a capital would be."""
        return (self.left + self.right) / 2 + 1j * (self.baseline - self.cap_height / 2)

    @cached_property
    def lines(self) -> list[Array]:
        """For each baseline from the top, the indices of its characters from left to right."""
        order = np.argsort(self.baseline, kind="stable")
        heights = self.cap_height[order]
        tolerance = _BASELINE_TOLERANCE * np.minimum(heights[1:], heights[:-1])
        lines = np.split(order, np.flatnonzero(np.diff(self.baseline[order]) > tolerance) + 1)
        return [line[np.argsort(self.start[line], kind="stable")] for line in lines if len(line)]

    @cached_property
    def adjacent_pairs(self) -> tuple[Array, Array]:
        """The indices of the left and of the right character of each two neighbours."""
        none = np.empty(0, int)
        before, after = [line[:-1] for line in self.lines], [line[1:] for line in self.lines]
        return np.concatenate([none, *before]), np.concatenate([none, *after])

    def has_space_between(self, before: Array, after: Array) -> Array:
        """Return, for each pair of indices, whether a space separates the two characters."""
        return self.start[after] - self.end[before] > _MIN_SPACE * self.font_size[after]

    def pixel_boxes(self, scale: float, shape: tuple[int, ...]) -> Array:
        """Return each character's left, top, right and bottom in a rendering of the page.

        The rendering has `scale` points per pixel, and the boxes are clipped to its `shape`.
        """
        one = (self.left + 1j * self.top) * self.rotation / scale
        other = (self.right + 1j * self.bottom) * self.rotation / scale
        xs, ys = np.sort([one.real, other.real], axis=0), np.sort([one.imag, other.imag], axis=0)
        edges = np.stack([np.floor(xs[0]), np.floor(ys[0]), np.ceil(xs[1]), np.ceil(ys[1])], axis=1)
        return np.clip(edges, 0, [shape[1], shape[0]] * 2).astype(int)
