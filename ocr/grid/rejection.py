"""The reasons for which a lattice is not taken as a puzzle's grid."""

from __future__ import annotations

from typing import Literal

from ..imaging.geometry import Array

UnreadableCause = Literal["blurred", "too-small", "unknown-script", "illegible", "too-large"]


class Rejected(Exception):
    """The lattice is no grid. The same place may still give one from other blobs."""

    # The centres of its sites, if they make a full grid and only its letters are the trouble.
    sites: Array | None = None


class OtherTable(Rejected):
    """The lattice was read, and it is something else, such as a keyboard or a sudoku."""


class ShowThrough(Rejected):
    """The lattice is so faint that it is print on the other side of the paper."""


class Unreadable(Rejected):
    """The lattice is a grid, but its letters cannot be read."""

    def __init__(self, cause: UnreadableCause) -> None:
        super().__init__(cause)
        self.cause: UnreadableCause = cause
