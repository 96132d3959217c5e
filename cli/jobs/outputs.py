"""The files of `-o`: their names, the checks on them, and writing them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from ...solver.drawing.options import DrawOptions
from ...solver.errors import OutputError, UsageError
from ...solver.files import write_atomic
from ...solver.formats.document import Document
from ...solver.formats.keeping import Keeper, backup_notice
from ...solver.outputs import PICTURE_FORMATS, check_suffix, encode
from ..terminal import console
from .inputs import STDIN, Loaded


def is_document(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def default_path(source: Path, loaded: Loaded, suffix: str) -> Path:
    """<stem>.solved.jpg or its like, in the current folder."""
    stem = "puzzle" if source == STDIN else source.stem
    if loaded.kind == "document":
        stem = stem.removesuffix(".solved")
    return Path(f"{stem}.solved{suffix}")


def check_paths(paths: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work is done, a path that cannot be written or is one of `inputs`."""
    protected = [path for path in inputs if path]
    for path in paths:
        if any(is_same_file(path, other) for other in protected):
            raise UsageError(f"Writing {path} would overwrite an input. Give -o another name.")
        check_suffix(path)
        if not os.path.isdir(path.parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
            raise OutputError(f"Cannot write {path}: there is no folder {path.parent}. Make it.")


def is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def save_document(document: Document, path: Path, keeper: Keeper | None = None) -> None:
    if backup := document.save(path, keeper):
        console.warn(backup_notice(path, backup))


def rescue(document: Document, name: str) -> Path:
    """Save what could not go where it belongs, under a new name, wherever there is room."""
    import tempfile

    stem = Path(name).stem.removesuffix(".solved")[:50]
    for find_folder in (Path, Path.home, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError, RuntimeError, OutputError):
            names = (f"{stem}.rescued{f'-{n}' * (n > 1)}.json" for n in count(1))
            path = next(p for p in map(find_folder().joinpath, names) if not os.path.lexists(p))
            document.save(path)
            return path
    raise OutputError("The corrections could not be saved in any other folder either.")


def write_outputs(paths: Iterable[Path], loaded: Loaded, options: DrawOptions) -> None:
    """Write each file by its extension. To save a copy, the last draws on the original."""
    # The edits come first.
    ordered = sorted(paths, key=lambda p: (not is_document(p), p.suffix.lower() in PICTURE_FORMATS))
    for path in ordered:
        if is_document(path):
            save_document(loaded.document, path)
        else:
            page = loaded.document.solutions, loaded.original
            is_last = path is ordered[-1]
            write_atomic(path, encode(path.suffix, *page, options, path.stem, in_place=is_last))
