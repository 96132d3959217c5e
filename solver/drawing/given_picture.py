"""Fit a picture that a program gives to `draw` or `save` to the page that was read."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image

from ..errors import InputError, UsageError
from ..model.puzzle import Puzzle
from ..pixels import plain
from .original import Original

_ROUNDING = 2  # pixels by which a resized picture's height may be off
_WHAT_TO_GIVE = "Give the whole picture that was read, or read this one."


def original_of(picture: Image.Image, puzzles: Sequence[Puzzle]) -> Original:
    """Wrap a Pillow image, which may be a resized copy of the page that held the puzzles."""

    @cache
    def load() -> tuple[Image.Image, float]:
        try:
            image = plain(picture)
        except (OSError, ValueError) as error:
            raise InputError(f"The picture cannot be decoded: {error}. Open it again.") from error
        return image if image.mode == "RGB" else image.convert("RGB"), _scale(image, puzzles)

    name = getattr(picture, "filename", None)
    return Original(load, Path(os.fsdecode(name)) if name else None)


def is_resized(picture: Image.Image, puzzle: Puzzle) -> bool:
    """Return whether the picture is known to differ in size from the page that was read."""
    if puzzle.page_size is None:
        return False
    # The sides are sorted because an EXIF rotation may swap them.
    sides = zip(sorted(picture.size), sorted(puzzle.page_size), strict=True)
    return any(abs(given - read) > _ROUNDING for given, read in sides)


def _scale(image: Image.Image, puzzles: Sequence[Puzzle]) -> float:
    """Return the document units per pixel, or refuse a picture that the rings would not fit."""
    size = f"The picture is {image.width} by {image.height} pixels"
    if (page_size := puzzles[0].page_size) is None:  # as in a document from an earlier release
        frames = (cell.frame for puzzle in puzzles for _, cell in puzzle.placed_cells())
        centers = [frame.center for frame in frames if frame]
        outside = sum(x > image.width or y > image.height for x, y in centers)
        # A row that a person inserted may lie past the edge of the right picture.
        if outside > max(puzzles[0].shape):
            raise UsageError(f"{size}, and the grid reaches outside it.", _WHAT_TO_GIVE)
        return 1.0
    width, height = page_size
    scale = max(page_size) / max(image.size)
    if max(abs(width / scale - image.width), abs(height / scale - image.height)) > _ROUNDING:
        raise UsageError(
            f"{size}, which is not the shape of the page that was read, {width:g} by {height:g}.",
            _WHAT_TO_GIVE,
        )
    return scale if is_resized(image, puzzles[0]) else 1.0
