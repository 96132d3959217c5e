"""What a caller can tell the reader about a page."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ..solver.puzzle import Mode


@dataclass(frozen=True, slots=True)
class ReadOptions:
    lang: str = "en"
    mode: Mode = "auto"
    words: tuple[str, ...] | None = None  # replaces the printed list; () reads no list
    rotate: int | None = None  # degrees clockwise that make the page upright
    crop: tuple[float, float, float, float] | None = None  # x, y, width, height, as `centers`
    debug: Path | None = None
