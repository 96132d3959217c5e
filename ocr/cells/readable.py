"""Separate the grids whose letters can be read from those that were only seen."""

from __future__ import annotations

from ...solver.errors import UnreadableGridError
from ...solver.model.concerns import Concern, concern
from ..grid.grid import Grid
from ..grid.quality import picture_fault
from ..grid.rejection import UnreadableCause
from ..grid.search import GridSearch
from .language import has_unknown_script

_CAUSES_AND_ADVICE: dict[UnreadableCause, tuple[str, str]] = {
    "blurred": ("the picture is blurred", "Take it again, in focus and in good light."),
    "too-small": ("its letters are too small", "Take a closer or larger picture."),
    "unknown-script": ("its letters are not Latin, Greek or Cyrillic", "Type the grid instead."),
    "illegible": ("its letters are faint, marked or unusual", "Type the grid instead."),
    "too-large": ("it has too many rows or columns", "Read a part of it at a time."),
}


def readable_grids(
    search: GridSearch, placed_by_user: bool
) -> tuple[list[Grid], tuple[Concern, ...]]:
    """Return the grids that can be read, and a concern if the page has one that cannot.

    Raises UnreadableGridError if it has only such grids. A grid that the user has placed is read
    however poor its picture is, so that its cells can be corrected.
    """
    grids: list[Grid] = []
    causes = list(search.unreadable)
    for grid in search.grids:
        # Letters that are blurred or tiny look foreign too, so the picture is blamed first.
        fault = picture_fault(grid.glyphs.crops, grid.letter_height)
        if has_unknown_script(grid) and not (placed_by_user and fault):
            causes.append(fault or "unknown-script")
        else:
            grids.append(grid)
    if not causes:
        return grids, ()
    cause, advice = _CAUSES_AND_ADVICE[causes[0]]
    if not grids:
        raise UnreadableGridError(
            f"There is a grid, but it cannot be read: {cause}.", advice, causes[0]
        )
    return grids, (concern("unread-grid", cause=cause),)
