"""The files of `-o`: their names, the checks on them, and writing them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ...solver.drawing.options import DrawOptions
from ...solver.errors import GlyphPhotoError, OutputError, UsageError
from ...solver.exporting import PICTURE_FORMATS, check_suffix, encode
from ...solver.files import write_atomic
from ..cleanup import system_temporary_folder
from .content import STDIN
from .inputs import Loaded

if TYPE_CHECKING:
    from ...solver.formats.document import Document
    from ...solver.formats.safe_save import DocumentWriter


def is_document(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def default_path(source: Path, loaded: Loaded, suffix: str) -> Path:
    """<stem>.solved.jpg or its like, in the current folder."""
    stem = "puzzle" if source == STDIN else source.stem
    if loaded.kind == "document":
        stem = stem.removesuffix(".solved")
    return Path(f"{stem}.solved{suffix}")


def check_paths(paths: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work is done, a path of no known kind or one of `inputs`."""
    protected = [path for path in inputs if path]
    for path in paths:
        if any(is_same_file(path, other) for other in protected):
            raise UsageError(f"Writing {path} would overwrite an input. Give -o another name.")
        check_suffix(path)


def is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def check_parent(path: Path) -> None:
    if not os.path.isdir(path.parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
        raise OutputError(f"Cannot write {path}: there is no folder {path.parent}. Make it.")


def rescue(document: Document, name: str) -> Path:
    """Save what could not go where it belongs, under a new name, wherever there is room."""
    stem = Path(name).stem.removesuffix(".solved")[:50]
    for find_folder in (Path, Path.home, system_temporary_folder):
        with suppress(OSError, RuntimeError, OutputError):
            names = (f"{stem}.rescued{f'-{n}' * (n > 1)}.json" for n in count(1))
            path = next(p for p in map(find_folder().joinpath, names) if not os.path.lexists(p))
            document.save(path)
            return path
    raise OutputError("The corrections could not be saved in any other folder either.")


@dataclass
class Written:
    """What became of some outputs. One that fails does not stop the others."""

    paths: list[Path] = field(default_factory=list[Path])
    notices: list[str] = field(default_factory=list[str])  # such as of a backup
    failures: dict[Path, GlyphPhotoError] = field(default_factory=dict[Path, GlyphPhotoError])

    def add(
        self,
        paths: Iterable[Path],
        loaded: Loaded,
        options: DrawOptions,
        writer: DocumentWriter | None,
    ) -> None:
        """Write each file by its extension. To save a copy, the last draws on the original."""
        from ...solver.formats.safe_save import backup_notice

        # The edits come first.
        ordered = sorted(
            paths, key=lambda path: (not is_document(path), path.suffix.lower() in PICTURE_FORMATS)
        )
        for path in ordered:
            try:
                check_parent(path)
                if not is_document(path):
                    page = loaded.document.solutions, loaded.original
                    is_last, warn = path is ordered[-1], self.notices.append
                    data = encode(
                        path.suffix, *page, options, path.stem, in_place=is_last, warn=warn
                    )
                    write_atomic(path, data)
                elif backup := loaded.document.save(path, writer):
                    self.notices.append(backup_notice(path, backup))
                self.paths.append(path)
            except GlyphPhotoError as error:
                self.failures[path] = error
