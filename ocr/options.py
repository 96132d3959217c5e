"""What a caller can tell the reader about a page."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ..solver.errors import UsageError
from ..solver.model.puzzle import Mode


@dataclass(frozen=True, slots=True)
class ReadOptions:
    lang: str = "en"
    mode: Mode = "auto"
    words: tuple[str, ...] | None = None  # replaces the printed list; () reads no list
    rotate: int | None = None  # degrees clockwise that make the page upright
    crop: tuple[float, float, float, float] | None = None  # x, y, width, height, as `centers`
    debug: Path | None = None


def check_rotate(degrees: int | None) -> int | None:
    if degrees not in (None, 0, 90, 180, 270):
        raise UsageError(f"--rotate takes 0, 90, 180 or 270, not {degrees}.")
    return degrees
