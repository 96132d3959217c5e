"""The files that a document names: its picture and its dictionary."""

from __future__ import annotations

import hashlib
import os
from functools import lru_cache
from pathlib import Path

from ..search.dictionary import ENGLISH, GivenWords, built_in_language
from .json_fields import DamageError, Json, expect, expect_strings


def dictionary_to_json(dictionary: str | None, encoding: str | None, folder: Path | None) -> Json:
    if isinstance(dictionary, GivenWords):
        return {"dictionary": dictionary, "dictionary_words": dictionary.words}
    if dictionary is None or built_in_language(dictionary):
        return {"dictionary": dictionary}
    name = relative_path(Path(dictionary), folder)
    return {
        "dictionary": f"./{name}" if built_in_language(name) else name,
        **({"encoding": encoding} if encoding else {}),
    }


def dictionary_from_json(data: Json, folder: Path | None) -> str | None:
    if data.get("dictionary") is None:
        return None
    if "dictionary_words" in data:
        return GivenWords.of(expect_strings(data, "dictionary_words"))
    name = expect(data["dictionary"], str, "dictionary")
    path = find_named_file(name, folder, "dictionary")
    if built_in_language(name) and (name == ENGLISH or not (path and is_file(path))):
        return name
    return str(path or ENGLISH)


def relative_path(path: Path, folder: Path | None) -> str:
    """Return the path as a document in `folder` stores it. With no folder, only its name."""
    if folder is None:
        return path.name
    target = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(target, folder.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return target.as_posix()


def find_named_file(value: object, folder: Path | None, name: str) -> Path | None:
    """Locate a file that a document names: at the saved path, or else beside the document."""
    if value is None:
        return None
    saved = Path(expect(value, str, name))
    if "\0" in str(saved):
        raise DamageError(f"{name} should hold a path")
    if folder is None:
        return None
    stated = Path(os.path.normpath(folder.resolve() / saved))
    return next(filter(is_file, (stated, folder.resolve() / saved.name)), stated)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  (Path.is_file raises on a name that is too long)


def file_digest(path: Path) -> str | None:
    """Return the start of the file's SHA-256, or None if it cannot be read."""
    try:
        status = path.stat()
        version = status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
        return _digest_once(path.absolute(), version) if is_file(path) else None
    except OSError:
        return None


@lru_cache(maxsize=16)  # every page of a book names the same large file
def _digest_once(path: Path, _version: tuple[int, ...]) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:20]
