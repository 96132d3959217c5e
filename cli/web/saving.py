"""Where the editor's corrections go. No file is overwritten but the document that was opened."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from ...ocr.source.kinds import sniff
from ...solver.errors import InputError, OutputError
from ...solver.files import write_atomic
from ...solver.formats.document import Document

_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".heic", "JPEG2000": ".jp2"}


def stem_of(name: str) -> str:
    """A stem that is safe in a file's name, from whatever name the browser gave."""
    stem = Path(re.split(r"[/\\]", name)[-1]).stem.removesuffix(".solved")
    return re.sub(r"[^\w .()+,-]", "_", stem)[:50].strip(" .") or "puzzle"


class Saver:
    """Saves one document: in place, or else under a free name in the current folder."""

    def __init__(self, stem: str, path: Path | None = None, upload: bytes | None = None) -> None:
        """`upload` is a picture with no file, which is kept beside the document."""
        self.path, self._stem, self._upload = path, stem, upload
        self._picture: Path | None = None
        self._known = _contents(path) if path else None

    def save(self, document: Document) -> Path:
        if self._upload is not None:
            self._picture = self._picture or self._keep_picture(self._upload)
            document = replace(document, source=self._picture)
        path = self.path or next(p for p in self._names(".solved.json") if not os.path.lexists(p))
        self._check_no_other_corrections(path)
        document.save(path)
        self.path, self._known = path, _contents(path)
        return path

    def picture_name(self) -> str | None:
        """What an uploaded picture is called beside its document."""
        if self._upload is None:
            return None
        return (self._picture or next(self._names(_suffix(self._upload)))).name

    def _keep_picture(self, data: bytes) -> Path:
        path = next(
            p for p in self._names(_suffix(data)) if not os.path.lexists(p) or _contents(p) == data
        )
        if not path.exists():
            write_atomic(path, data)
        return path

    def _names(self, suffix: str) -> Iterator[Path]:
        yield Path(self._stem + suffix)
        yield from (Path(f"{self._stem}-{number}{suffix}") for number in count(2))

    def _check_no_other_corrections(self, path: Path) -> None:
        if self._known is None or _contents(path) in (None, self._known):
            return
        with suppress(InputError):
            theirs = Document.load(path)
            ours = Document.from_json(self._known.decode(errors="replace"))
            if theirs.edited and theirs.puzzles != ours.puzzles:
                raise OutputError(f"{path} was corrected elsewhere since it was opened here.")


def _suffix(picture: bytes) -> str:
    kind = sniff(picture) or ""
    return _SUFFIXES.get(kind, f".{kind.lower()}")


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None
