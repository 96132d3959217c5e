"""What keeps the contents of an encrypted input from other users of the computer."""

from __future__ import annotations

import tempfile
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from ...ocr.source.pages import open_pages
from ...solver.errors import InputError, OutputError
from ...solver.files import write_atomic


def needs_password(source: Path | bytes) -> bool:
    """Return whether a PDF or an archive cannot be opened without a password."""
    try:
        open_pages(source)
        return False
    except InputError as error:
        return error.code == "password"


@contextmanager
def private_debug_folder(folder: Path) -> Generator[Path]:
    """Give the reader a temporary folder, then copy its pictures to `folder` for the owner only.

    They are copied after a failed reading too, which is when they are needed most.
    """
    with tempfile.TemporaryDirectory() as temporary:
        try:
            yield Path(temporary)
        finally:
            for picture in Path(temporary).iterdir():
                _make_private_folder(folder)
                write_atomic(folder / picture.name, picture.read_bytes(), private=True)


def _make_private_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = f"Cannot make the folder {folder}: {error.strerror}."
        raise OutputError(cause, "Give another.", "debug-folder") from error
