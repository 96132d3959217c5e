"""The picture or PDF behind a puzzle in the editor."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ...ocr.api import first_puzzles
from ...ocr.options import ReadOptions
from ...ocr.source.pages import Pages
from ...solver.errors import GlyphPhotoError
from ...solver.formats.document import file_digest
from ...solver.model.puzzle import Puzzle
from ...solver.viewer.preview import Preview, make_preview
from ...solver.viewer.view import Backdrop
from ..jobs.encryption import needs_password


@dataclass(eq=False)
class Picture:
    name: str
    source: Path | bytes
    pages: Pages
    key: str = field(default_factory=lambda: secrets.token_hex(6))  # in its address
    _preview: tuple[int, Preview] | None = None

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def upload(self) -> bytes | None:
        return self.source if isinstance(self.source, bytes) else None

    @cached_property
    def digest(self) -> str | None:
        """The hash of the file, in the form that a document stores."""
        if isinstance(self.source, Path):
            return file_digest(self.source)
        return hashlib.sha256(self.source).hexdigest()[:20]

    @cached_property
    def is_encrypted(self) -> bool:
        return needs_password(self.source)

    def preview(self, number: int) -> Preview:
        cached = self._preview
        if cached is None or cached[0] != number:
            cached = self._preview = number, make_preview(*self.pages.picture(number))
        return cached[1]

    def backdrop(self, number: int) -> Backdrop:
        return Backdrop(f"picture/{self.key}/{number}", self.preview(number).size)

    def read(self, number: int, read_options: ReadOptions) -> tuple[Puzzle, ...]:
        return tuple(first_puzzles(self.pages, replace(read_options, page=number)))

    def count_between(self, number: int, corners: tuple[float, ...]) -> tuple[int, ...] | None:
        """Count the rows and columns of the grid that has these corner cells."""
        from ...ocr.pipeline import locate_grids  # a typed puzzle must not load OpenCV

        try:
            search = locate_grids(self.pages.page(number), self.pages, ReadOptions(corners=corners))
        except GlyphPhotoError:
            return None
        return search.grids[0].cells.shape
