"""The layout of the --out folder, the lock on it, and the small state files in it."""

from __future__ import annotations

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Generator, Iterable, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import filelock

from ...solver.errors import OutputError, UsageError
from ...solver.files import write_atomic

PAGES, THUMBNAILS, KEPT, BACKUPS, STATE = "pages", "thumbnails", "kept", "backups", ".glyph-photo"
REPORT, SUMMARY, PDF, KEYS = "report.html", "summary.csv", "solved.pdf", "keys.pdf"
PAGE_MARK = ".page-"  # comes before the number in a page's name
LARGE = ".large.jpg"  # ends the name of a page's large picture
SET_ASIDE_SUFFIX = ".txt"  # of a document in kept/ or backups/, so that none is taken for a page's
_NAME_LENGTH = 50  # characters; each may take four bytes of a file name's 255


class OutFolder:
    """The paths within an --out folder, which need not exist yet."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.pages, self.thumbnails = root / PAGES, root / THUMBNAILS
        self.kept = root / KEPT  # corrections that fit no page
        self.backups = root / BACKUPS  # the user's files that were in the way of a result
        self.state = root / STATE
        self.readings, self.scratch = self.state / "readings", self.state / "scratch"
        self.manifest = self.state / "manifest"
        self._real = Path(os.path.realpath(root))

    def document(self, page: str) -> Path:
        return self.pages / f"{page}.json"

    def pictures(self, page: str) -> tuple[Path, Path]:
        """Return the paths of the page's thumbnail and of its large picture."""
        return self.thumbnails / f"{page}.jpg", self.thumbnails / f"{page}{LARGE}"

    def refuse_as_input(self, source: Path, results: Iterable[Path] = ()) -> None:
        """Refuse an input that has the name of a result or is one of `results`."""
        real = Path(os.path.realpath(source))
        if not real.is_relative_to(self._real):
            return
        first = next(iter(real.relative_to(self._real).parts), "").casefold()
        reserved = ["", PAGES, THUMBNAILS, KEPT, STATE, REPORT, SUMMARY, PDF]
        reserved += [path.name.casefold() for path in results]
        if first in reserved or first.endswith(f".{PDF}"):
            raise UsageError(f"The results would be written over {source}. Choose another --out.")

    def refuse_if_taken(self, names: Iterable[str]) -> None:
        """Refuse to go on if any of `names` is a file, or a folder that is not empty."""
        if taken := [name for name in names if _holds_anything(self.root / name)]:
            raise UsageError(
                f"{self.root} already holds {', '.join(taken)}, which batch did not write and "
                "would overwrite. Choose another --out, or move what is in the way."
            )

    def holds_results(self, folder: Path) -> bool:
        """Return whether `folder` is this one, or the --out of an earlier run."""
        return Path(os.path.realpath(folder)) == self._real or os.path.lexists(folder / STATE)

    @contextmanager
    def locked(self) -> Generator[None, None, None]:
        """Create the folder, keep other runs out, and clear what a killed run left."""
        if not os.path.lexists(self.state):
            self.refuse_if_taken((REPORT, SUMMARY, PDF, PAGES, THUMBNAILS, KEPT, BACKUPS))
        lock = filelock.FileLock(self.state / "lock", blocking=False)
        with writing(self.root):
            for folder in (self.readings, self.pages, self.thumbnails):
                folder.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except filelock.Timeout:
                raise OutputError(
                    f"{self.root} is in use by another batch. Wait for it, or choose another --out."
                ) from None
        try:
            with writing(self.root):
                for folder in (self.root, self.pages, self.thumbnails, self.state, self.readings):
                    for partial in folder.glob(f".*.{'[0-9a-f]' * 8}.partial"):
                        partial.unlink(missing_ok=True)
                self.scratch.mkdir(exist_ok=True)
            yield
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)
            lock.release()

    def load_state(self, name: str) -> dict[str, Any]:
        """Return what `save_state` saved under `name`, or {} if that is missing or damaged."""
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self.state / name).read_bytes()))
        return {}

    def save_state(self, name: str, values: Mapping[str, Any]) -> None:
        write_atomic(self.state / name, json.dumps(values))

    def name_sources(self, titles: Mapping[Path, str]) -> dict[Path, str]:
        """Give each source a name for its results, which is unique and the same on every run."""
        names: dict[str, str] = self.load_state("names")
        # A source that is gone frees its name, so one that was only moved gets its own again.
        names = {key: name for key, name in names.items() if os.path.lexists(self._real / key)}
        taken = {name.casefold() for name in names.values()}
        keys = {source: self.relative(source) for source in titles}
        for source, key in keys.items():
            if key not in names:
                stem = _plain_name(titles[source])
                choices = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
                names[key] = next(name for name in choices if name.casefold() not in taken)
                taken.add(names[key].casefold())
        self.save_state("names", names)
        return {source: names[key] for source, key in keys.items()}

    def relative(self, source: Path) -> str:
        """Return the path from this folder to `source`, which stays valid if both are moved."""
        real = os.path.realpath(source)
        with suppress(ValueError):  # on another Windows drive
            return os.path.relpath(real, self._real)
        return real

    def resolve(self, relative: str) -> Path:
        """Turn a result of `relative` back into an absolute path."""
        return Path(os.path.normpath(self._real / relative))


def page_name(source_name: str, page: int | None) -> str:
    """Return the name of a page's document, thumbnail and reading. A photo has no page number."""
    return source_name if page is None else f"{source_name}{PAGE_MARK}{page:04}"


def unused_path(path: Path) -> Path:
    """Return `path` if it is free, or else the first free one of NAME.2.EXT, NAME.3.EXT, ..."""
    numbered = (path.with_stem(f"{path.stem}.{n}") if n > 1 else path for n in count(1))
    return next(candidate for candidate in numbered if not os.path.lexists(candidate))


@contextmanager
def writing(folder: Path) -> Generator[None, None, None]:
    """Turn an OSError in the block into a message about `folder`."""
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"Cannot write in {folder}: {error.strerror or error}. "
            "Check that it is a folder, is writable and has room."
        ) from error


def _holds_anything(path: Path) -> bool:
    with suppress(OSError):
        return any(path.iterdir())
    return os.path.lexists(path)


def _plain_name(title: str) -> str:
    plain = re.sub(r"\W+", "-", unicodedata.normalize("NFC", title))
    return plain[-_NAME_LENGTH:].strip("-") or "book"
