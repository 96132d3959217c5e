"""The files of `-o`: their names, the checks on them, and writing them."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from ...solver.drawing.options import DrawOptions
from ...solver.errors import GlyphPhotoError, OutputError, UsageError
from ...solver.exporting import PICTURE_FORMATS, check_suffix, encode
from ...solver.files import write_atomic
from ...solver.formats.document import Document
from ...solver.formats.safe_save import DocumentWriter, backup_notice
from ..cleanup import system_temporary_folder
from .content import STDIN
from .inputs import Loaded


def is_document(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def default_path(source: Path, loaded: Loaded, suffix: str) -> Path:
    """Return <stem>.solved<suffix>, in the current folder."""
    stem = "puzzle" if source == STDIN else source.stem
    if loaded.kind == "document":
        stem = stem.removesuffix(".solved")
    return Path(f"{stem}.solved{suffix}")


def check_paths(
    paths: Iterable[Path], inputs: Sequence[Path | None], piped: bytes | None = None
) -> None:
    """Refuse a path of no known kind, or one that is an input.

    A pipe does not say which file it was fed from, so the bytes that were `piped` are compared.
    """
    for path in paths:
        if is_among(path, inputs) or (piped and _has_contents(path, piped)):
            raise UsageError(f"Writing {path} would overwrite an input. Give -o another name.")
        check_suffix(path)


def is_among(path: Path, inputs: Iterable[Path | None]) -> bool:
    return any(is_same_file(path, source) for source in inputs if source)


def is_same_file(path: Path, source: Path) -> bool:
    """Return whether `path` is the input `source`. For `-`, that is the file redirected to it."""
    with suppress(OSError, ValueError):
        if source != STDIN:
            return path.samefile(source)
        if sys.stdin:
            return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
    return False


def _has_contents(path: Path, contents: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(contents) and path.read_bytes() == contents
    return False


def check_parent(path: Path) -> None:
    if not os.path.isdir(path.parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
        raise OutputError(f"Cannot write {path}: there is no folder {path.parent}. Make it.")


def rescue(document: Document, name: str) -> Path:
    """Save a document that could not be saved in its own place, wherever there is room.

    Only its owner can read the copy, since it may land in a shared folder.
    """
    stem = Path(name).stem.removesuffix(".solved")[:50]
    for find_folder in (Path, Path.home, system_temporary_folder):
        with suppress(OSError, RuntimeError, OutputError):
            names = (f"{stem}.rescued{f'-{n}' * (n > 1)}.json" for n in count(1))
            path = next(p for p in map(find_folder().joinpath, names) if not os.path.lexists(p))
            document.save(path, private=True)
            return path
    raise OutputError("The corrections could not be saved in any other folder either.")


@dataclass
class OutputWriter:
    """Writes the outputs, and records which were written. A failure does not stop the rest."""

    paths: list[Path] = field(default_factory=list[Path])
    notices: list[str] = field(default_factory=list[str])  # such as of a backup
    failures: dict[Path, GlyphPhotoError] = field(default_factory=dict[Path, GlyphPhotoError])

    def write(
        self,
        paths: Iterable[Path],
        loaded: Loaded,
        options: DrawOptions,
        writer: DocumentWriter | None,
    ) -> None:
        """Write each file in the format that its extension names."""
        # Documents come first, as they hold the edits. Pictures come last, so that the last one
        # can be drawn on the original without copying it.
        ordered = sorted(
            paths, key=lambda path: (not is_document(path), path.suffix.lower() in PICTURE_FORMATS)
        )
        private = loaded.is_encrypted
        for path in ordered:
            try:
                check_parent(path)
                if not is_document(path):
                    data = encode(
                        path.suffix,
                        loaded.document.solutions,
                        loaded.original,
                        options,
                        path.stem,
                        in_place=path is ordered[-1],
                        warn=self.notices.append,
                    )
                    write_atomic(path, data, private=private)
                elif backup := loaded.document.save(path, writer, private=private):
                    self.notices.append(backup_notice(path, backup))
                self.paths.append(path)
            except GlyphPhotoError as error:
                self.failures[path] = error
