"""A grid that a person placed by its corners."""

from __future__ import annotations

from collections.abc import Sequence

from ..source.pyramid import Pyramid
from .found import Grid


def place_grid(pyramid: Pyramid, corners: Sequence[complex], size: Sequence[int] | None) -> Grid:
    """`corners` are the corner cells' centres, from the first cell round by the end of its row."""
    raise NotImplementedError
