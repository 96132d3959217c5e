"""Letters to matches to overlay. Knows no OCR."""

from typing import TYPE_CHECKING

from .errors import GlyphPhotoError, InputError, NoPuzzleError, UsageError
from .model.puzzle import Cell, Puzzle
from .model.solution import Match, Solution

if TYPE_CHECKING:
    from .solving import solve

__all__ = [
    "Cell",
    "GlyphPhotoError",
    "InputError",
    "Match",
    "NoPuzzleError",
    "Puzzle",
    "Solution",
    "UsageError",
    "solve",
]


def __getattr__(name: str) -> object:
    # `solve` needs NumPy, which `--help` must not wait for.
    if name == "solve":
        from .solving import solve

        return solve
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
