"""A file that holds a person's work is never replaced by something that lacks it.

Every document is written here. What would be lost is first copied to a numbered backup.
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
import time
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import cast

from ..errors import OutputError
from ..files import check_replaceable, write_atomic
from ..limits import MAX_DOCUMENT_BYTES
from .dropped_fields import drops_fields
from .json_fields import Json

# The field that holds a document's own digest until a person changes it.
CHECKSUM_FIELD = "untouched"
_SOURCE_FIELDS = ("source", "source_digest")
_CHOICES = (
    "words",
    "unused_words",
    "mode",
    "diagonals",
    "wrap",
    "game",
    "lang",
    "title",
    "centers",
)
_LONGEST_WAIT = 5  # seconds, for another run to finish writing


def digest(data: Json) -> str:
    """Return a hash of a document's content, ignoring its layout and the path of its picture."""
    content = {
        name: value for name, value in data.items() if name not in (CHECKSUM_FIELD, *_SOURCE_FIELDS)
    }
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:20]


def may_hold_user_edits(path: Path) -> bool:
    """Return whether the file exists and is anything but an unchanged, generated document."""
    try:
        old = _contents(path)
    except OutputError:
        return True
    return bool(old.strip()) and not _has_valid_checksum(_parsed(old))


def backup_notice(path: Path, backup: Path) -> str:
    return f"{path} held work that the new document lacks. It is kept as {backup}."


class DocumentWriter:
    """Saves documents. It needs no backup of a file that it wrote itself and is now updating."""

    def __init__(self) -> None:
        self._written: dict[str, bytes] = {}

    def forget(self) -> None:
        """Treat the files written so far as someone else's, so that they get backups too."""
        self._written.clear()

    def write(
        self, path: Path, text: str, loaded_digest: str | None = None, *, private: bool = False
    ) -> Path | None:
        """Write a document, and return the path of the backup if one was made.

        `loaded_digest` is the digest of the file that the document was opened from.
        """
        new, target, backup = text.encode(), os.path.realpath(path), None
        with _one_writer_at_a_time(Path(target).parent):
            old = _contents(path)
            if old != new:
                check_replaceable(path)
                if _would_lose(old, new, old == self._written.get(target), loaded_digest):
                    backup = back_up(path, private=private)
                write_atomic(path, new, private=private)
        self._written[target] = new
        return backup


class ProgramWriter(DocumentWriter):
    """Saves a program's documents, and replaces without a backup what that program saved before.

    A file that held someone's work is not the program's own until that work is in a backup.
    """

    def __init__(self) -> None:
        super().__init__()
        self._own: dict[str, bytes] = {}  # the hash of each file's contents, by its real path

    def write(
        self, path: Path, text: str, loaded_digest: str | None = None, *, private: bool = False
    ) -> Path | None:
        target = os.path.realpath(path)
        if self._own.get(target) == hashlib.sha256(_contents(path)).digest():
            write_atomic(path, text, private=private)
            backup, is_own = None, True
        else:
            held_work = may_hold_user_edits(path)
            backup = DocumentWriter().write(path, text, loaded_digest, private=private)
            is_own = backup is not None or not held_work
        if is_own:
            self._own[target] = hashlib.sha256(text.encode()).digest()
        return backup


def _would_lose(old_text: bytes, new_text: bytes, is_own: bool, loaded_digest: str | None) -> bool:
    old = _parsed(old_text)
    if not old_text.strip() or _has_valid_checksum(old):
        return False
    new = _parsed(new_text)
    try:
        if drops_fields(old_text, new_text) or not _is_same_page(new, old):
            return True
        return not (is_own or digest(old) == loaded_digest or _keeps_all_decisions(new, old))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        return True  # not laid out as a document


def _is_same_page(new: Json, old: Json) -> bool:
    pairs = zip(old["puzzles"], new["puzzles"], strict=False)
    return all(before.get("page", 1) == after["page"] for before, after in pairs)


def _keeps_all_decisions(new: Json, old: Json) -> bool:
    """Return whether `new` keeps everything in `old` that a person may have decided."""
    settings = old.keys() - {"edited", "puzzles"}
    if any(old[name] not in (None, new.get(name)) for name in settings):
        return False
    if CHECKSUM_FIELD in old:  # and broken: someone changed it by hand, who knows where
        return False
    if CHECKSUM_FIELD in new and old.get("edited"):
        return False  # the next writer would take it for nobody's work
    return all(map(_puzzle_says_as_much, new["puzzles"], old["puzzles"]))


def _puzzle_says_as_much(new: Json, old: Json) -> bool:
    if any(old[name] != new[name] for name in _CHOICES if name in old):
        return False
    for doubts in ("uncertain", "uncertain_words", "warnings"):
        if any(doubt not in old.get(doubts, ()) for doubt in new[doubts]):
            return False
    for rows in zip(old["grid"], old["cells"], new["cells"], strict=True):
        for text, before, after in zip(*rows, strict=True):
            was, now = cast(Json, before or {}), cast(Json, after or {})
            was_read = was.get("origin") in ("read", "repair") and was["text"] == text
            if text != now.get("text") and not (was_read and now.get("origin") == "person"):
                return False
    return True


def _has_valid_checksum(data: Json) -> bool:
    with suppress(RecursionError):
        return CHECKSUM_FIELD in data and data[CHECKSUM_FIELD] == digest(data)
    return False


def _parsed(text: bytes) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            return cast(Json, data)
    return {}


def _contents(path: Path) -> bytes:
    """Empty where there is no file. What cannot be copied must not be replaced."""
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
        return b""
    try:
        if path.stat().st_size <= MAX_DOCUMENT_BYTES:
            return path.read_bytes()
        cause = "it is too large to be a document"
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
    raise OutputError(f"{path} is left as it is: {cause}.", "Save under another name.")


def back_up(path: Path, *, private: bool = False) -> Path:
    """Copy the file to NAME.bak, NAME.2.bak and so on, unless one of them has its bytes."""
    old = _contents(path)
    names = (f"{path.name}{f'.{number}' * (number > 1)}.bak" for number in count(1))
    backup = next(
        candidate
        for candidate in map(path.with_name, names)
        if not os.path.lexists(candidate) or _contents(candidate) == old
    )
    if not backup.is_file():
        write_atomic(backup, old, private=True)  # until it has the permissions of the original
    with suppress(OSError):
        backup.chmod(0o600 if private else path.stat().st_mode)
    return backup


@contextmanager
def _one_writer_at_a_time(folder: Path) -> Generator[None]:
    """Keeps another run from saving between our look at a file and our replacing it.

    The folder itself is locked, which leaves no lock file. Windows has no such lock.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl  # Windows has none

            with suppress(OSError):  # no folder, or a file system without locks
                descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, descriptor)
                deadline = time.monotonic() + _LONGEST_WAIT
                while time.monotonic() < deadline:
                    with suppress(BlockingIOError):
                        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    time.sleep(0.01)
        yield
