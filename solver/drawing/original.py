"""The page that puzzles were read from, as drawing needs it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL import Image


@dataclass(frozen=True, slots=True)
class PdfPage:
    file: Path | bytes = field(repr=False)
    password: str | None = field(repr=False)
    number: int  # from 1


@dataclass(frozen=True, slots=True)
class Original:
    # The full-size RGB picture, which may be shared, and its document units per pixel.
    load: Callable[[], tuple[Image.Image, float]] = field(repr=False)
    path: Path | None = None
    pdf: PdfPage | None = None
