"""Where the editor's corrections go. No file is overwritten but the document that was opened."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from ...ocr.source.file_formats import sniff
from ...solver.errors import OutputError
from ...solver.files import write_atomic
from ...solver.formats.document import Document
from ...solver.formats.safe_save import DocumentWriter, may_hold_user_edits

_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".heic", "JPEG2000": ".jp2"}


class ChangedElsewhereError(OutputError):
    """The document holds work that the editor has not seen."""


def stem_of(name: str) -> str:
    """Return a stem that is safe in a file's name, from whatever name the browser gave."""
    stem = Path(re.split(r"[/\\]", name)[-1]).stem.removesuffix(".solved")
    return re.sub(r"[^\w .()+,-]", "_", stem)[:50].strip(" .") or "puzzle"


class Saver:
    """Saves one document: in place, or else under a free name in the current folder."""

    def __init__(
        self, stem: str, path: Path | None = None, upload: bytes | None = None, page: str = ""
    ) -> None:
        """`upload` is a picture with no file, which is kept beside the document.

        `page`, such as ".page-3", sets the document's name apart from those of other pages.
        """
        self.path, self.stem = path, stem + page
        self.writer = DocumentWriter()
        self._picture_stem, self._upload = stem, upload
        self._picture: Path | None = None
        self._known = _contents(path) if path else None

    def save(
        self, document: Document, *, overrule: bool = False, private: bool = False
    ) -> Path | None:
        """Save, and return the backup if one was made. `overrule` replaces work done elsewhere."""
        if self._upload is not None:
            self._picture = self._picture or self._keep_picture(self._upload)
            document = replace(document, source=self._picture)
        names = _names(self.stem, ".solved.json")
        path = self.path or next(name for name in names if not os.path.lexists(name))
        if not overrule and self.is_changed_elsewhere() and may_hold_user_edits(path):
            raise ChangedElsewhereError(f"{path} was corrected elsewhere since it was opened here.")
        backup = document.save(path, self.writer, private=private)
        self.path, self._known = path, _contents(path)
        return backup

    def is_changed_elsewhere(self) -> bool:
        return self.path is not None and _contents(self.path) not in (None, self._known)

    def load(self) -> tuple[Document, bytes | None]:
        """Return the document in the file now, and the bytes to `accept` in order to edit it."""
        assert self.path
        contents = _contents(self.path)
        return Document.load(self.path), contents

    def accept(self, contents: bytes | None) -> None:
        self._known = contents

    def picture_name(self) -> str | None:
        """Return the name under which an uploaded picture is saved beside its document."""
        if self._upload is None:
            return None
        return (self._picture or next(_names(self._picture_stem, _suffix(self._upload)))).name

    def _keep_picture(self, data: bytes) -> Path:
        names = _names(self._picture_stem, _suffix(data))
        path = next(p for p in names if not os.path.lexists(p) or _contents(p) == data)
        if not path.exists():
            write_atomic(path, data)
        return path


def _names(stem: str, suffix: str) -> Iterator[Path]:
    yield Path(stem + suffix)
    yield from (Path(f"{stem}-{number}{suffix}") for number in count(2))


def _suffix(picture: bytes) -> str:
    kind = sniff(picture) or ""
    return _SUFFIXES.get(kind, f".{kind.lower()}")


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None
