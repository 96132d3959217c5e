"""Letters to matches to overlay. Knows no OCR."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import (
    GlyphPhotoError,
    InputError,
    NoPuzzleError,
    OutputError,
    TesseractError,
    UnreadableGridError,
    UsageError,
)
from .model.puzzle import Cell, Puzzle
from .model.solution import Match, Solution

if TYPE_CHECKING:
    from .api import solve
    from .outputs import draw, load, save, to_dict
    from .proofing.checks import proof

__all__ = [
    "Cell",
    "GlyphPhotoError",
    "InputError",
    "Match",
    "NoPuzzleError",
    "OutputError",
    "Puzzle",
    "Solution",
    "TesseractError",
    "UnreadableGridError",
    "UsageError",
    "draw",
    "load",
    "proof",
    "save",
    "solve",
    "to_dict",
]
# These need NumPy, which `--help` must not wait for.
_LATE = {
    "solve": ".api",
    "draw": ".outputs",
    "load": ".outputs",
    "save": ".outputs",
    "proof": ".proofing.checks",
    "to_dict": ".outputs",
}


def __getattr__(name: str) -> object:
    if name in _LATE:
        return getattr(import_module(_LATE[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _notebook_picture(solution: Solution) -> bytes:
    # Drawing loads Pillow and HarfBuzz, which importing the package must not.
    from .drawing.options import DrawOptions
    from .exporting import encode

    return encode(".png", [solution], None, DrawOptions())


Solution._repr_png_ = _notebook_picture  # pyright: ignore[reportPrivateUsage]
