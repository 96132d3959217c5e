"""One file open in the editor: its pictures, its document's history and its downloads."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...ocr.options import ReadOptions
from ...ocr.source.pages import Pages, open_pages
from ...solver.drawing.options import DrawOptions
from ...solver.editing.history import History
from ...solver.errors import NoPuzzleError
from ...solver.formats.document import Document
from ...solver.outputs import encode
from ...solver.viewer.preview import Preview, make_preview
from ...solver.viewer.view import Backdrop
from ..jobs.inputs import Loaded, load
from .saving import Saver, stem_of


@dataclass
class OpenFile:
    name: str
    saver: Saver
    history: History[Document] | None  # None until a puzzle is found in the picture
    reading: ReadOptions = field(default_factory=ReadOptions)
    picture: Path | bytes | None = None
    pages: Pages | None = None
    warnings: tuple[str, ...] = ()
    key: str = field(default_factory=lambda: secrets.token_hex(6))  # in the picture's address
    _preview: tuple[int, Preview] | None = None

    def loaded(self, document: Document) -> Loaded:
        return Loaded(document, "document", self.pages)

    def title(self, number: int) -> str:
        count = self.pages.count if self.pages else 1
        return f"{self.name}, page {number} of {count}" if count > 1 else self.name

    def preview(self, number: int) -> Preview | None:
        if self.pages is None:
            return None
        cached = self._preview
        if cached is None or cached[0] != number:
            cached = self._preview = number, make_preview(*self.pages.picture(number))
        return cached[1]

    def backdrop(self, number: int) -> Backdrop | None:
        preview = self.preview(number)
        return preview and Backdrop(f"picture/{self.key}/{number}", preview.size)

    def read_again(self, reading: ReadOptions) -> Document:
        assert self.picture is not None
        if self.history is None:
            return load(self.picture, reading).document
        old = self.history.current
        puzzles = load(self.picture, replace(reading, lang=old.puzzles[0].lang)).document.puzzles
        if self.pages and self.pages.count == 1:  # a photo keeps its place in a book
            puzzles = tuple(replace(puzzle, page=old.puzzles[0].page) for puzzle in puzzles)
        return replace(old, puzzles=puzzles, edited=True)

    def download(
        self, kind: str, document: Document, draw_options: DrawOptions
    ) -> tuple[str, bytes]:
        """The file's name and bytes. `kind` is "picture", "page" or "document"."""
        stem = stem_of(self.name)
        if kind == "document":
            # It names its picture with no folder, and so opens wherever the two lie together.
            uploaded = self.saver.picture_name()
            named = replace(document, source=Path(uploaded)) if uploaded else document
            return f"{stem}.solved.json", named.to_json().encode()
        suffix = ".html" if kind == "page" else ".jpg" if self.pages else ".png"
        return f"{stem}.solved{suffix}", encode(
            suffix, document.solutions, self.loaded(document).original, draw_options, stem
        )


def open_file(source: Path | bytes, name: str, reading: ReadOptions) -> OpenFile:
    """A picture in which no puzzle is found gives a file with no history, to be cropped."""
    upload = source if isinstance(source, bytes) else None
    try:
        loaded = load(source, reading)
    except NoPuzzleError:
        with open_pages(source, reading.password) as pages:
            saver = Saver(stem_of(name), upload=upload)
            return OpenFile(name, saver, None, reading, source, pages)
    document, warnings = loaded.document, loaded.warnings
    is_picture = loaded.kind == "picture"
    in_place = source if loaded.kind == "document" and isinstance(source, Path) else None
    if upload and loaded.kind == "document" and _has_frames(document):
        warnings += ("To see a document on its picture, name it after glyph-photo serve.",)
    saver = Saver(stem_of(name), in_place, upload if is_picture else None)
    picture = source if is_picture else document.picture
    return OpenFile(name, saver, History(document), reading, picture, loaded.pages, warnings)


def _has_frames(document: Document) -> bool:
    return any(cell.frame for _, cell in document.puzzles[0].placed_cells())
