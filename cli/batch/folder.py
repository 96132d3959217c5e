"""The layout of the --out folder, and the lock on it."""

from __future__ import annotations

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import filelock

from ...solver.errors import OutputError, UsageError
from ...solver.files import write_atomic

PAGES, THUMBNAILS, KEPT, STATE = "pages", "thumbnails", "kept", ".glyph-photo"
REPORT, SUMMARY, PDF, KEYS = "report.html", "summary.csv", "solved.pdf", "keys.pdf"
PAGE_MARK = ".page-"  # in a page's name, before its number
LARGE = ".large.jpg"  # after it
_NAME_LENGTH = 50  # characters, of up to four bytes each


class OutFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.pages, self.thumbnails = root / PAGES, root / THUMBNAILS
        self.kept = root / KEPT  # corrections that fit no page
        self.state = root / STATE
        self.readings, self.scratch = self.state / "readings", self.state / "scratch"
        self._real = Path(os.path.realpath(root))

    def document(self, page: str) -> Path:
        return self.pages / f"{page}.json"

    def pictures(self, page: str) -> tuple[Path, Path]:
        """Its thumbnail, and its large picture."""
        return self.thumbnails / f"{page}.jpg", self.thumbnails / f"{page}{LARGE}"

    def would_overwrite(self, source: Path) -> bool:
        real = Path(os.path.realpath(source))
        if not real.is_relative_to(self._real):
            return False
        first = next(iter(real.relative_to(self._real).parts), "").casefold()
        return first in ("", PAGES, THUMBNAILS, KEPT, REPORT, SUMMARY) or _is_solved_pdf(first)

    def check_is_ours(self) -> None:
        """Refuse a folder that no run has used, if results would land on what is in it."""
        if not os.path.lexists(self.state):
            self._refuse((REPORT, SUMMARY, PDF, PAGES, THUMBNAILS, KEPT))

    def reserve_pdfs(self, names: Sequence[str]) -> None:
        """Refuse to write over a PDF that no run wrote."""
        ours = self.load_state("pdfs")
        self._refuse(name for name in names if name not in ours)
        self.save_state("pdfs", {**ours, **dict.fromkeys(names)})

    def remove_pdfs_but(self, names: Sequence[str]) -> None:
        """An earlier run's PDF of other books would pass for a result of this one."""
        earlier = self.load_state("pdfs")
        with writing(self.root):
            for path in self.root.glob("*.pdf"):
                if path.name in earlier and path.name not in names:
                    path.unlink()
        self.save_state("pdfs", dict.fromkeys(names))

    def _refuse(self, names: Iterable[str]) -> None:
        if taken := [name for name in names if _holds_anything(self.root / name)]:
            raise UsageError(
                f"{self.root} already holds {', '.join(taken)}, which batch did not write and "
                "would overwrite. Choose another --out, or move what is in the way."
            )

    def holds_results(self, folder: Path) -> bool:
        """Whether `folder` is this one, or the --out of an earlier run."""
        return Path(os.path.realpath(folder)) == self._real or os.path.lexists(folder / STATE)

    @contextmanager
    def locked(self) -> Generator[None, None, None]:
        """Make the folder, keep other runs out, and clear what a killed run left."""
        lock = filelock.FileLock(self.state / "lock", blocking=False)
        with writing(self.root):
            for folder in (self.pages, self.thumbnails, self.readings):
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

    def load_state(self, topic: str) -> dict[str, Any]:
        """What an earlier run noted, if anything."""
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self.state / topic).read_bytes()))
        return {}

    def save_state(self, topic: str, facts: Mapping[str, Any]) -> None:
        write_if_changed(self.state / topic, json.dumps(facts).encode())

    def name_sources(self, titles: Mapping[Path, str]) -> dict[Path, str]:
        """A file name for each source, unlike any other's and the same on every run."""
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

    def resolve(self, relative: str) -> Path:
        return Path(os.path.normpath(self._real / relative))

    def relative(self, source: Path) -> str:
        real = os.path.realpath(source)
        with suppress(ValueError):  # on another Windows drive
            return os.path.relpath(real, self._real)
        return real


def page_name(source_name: str, page: int | None) -> str:
    """What a page's document, thumbnail and reading are called. A photo has no page."""
    return source_name if page is None else f"{source_name}{PAGE_MARK}{page:04}"


def write_if_changed(path: Path, data: bytes) -> None:
    with suppress(OSError):
        if path.read_bytes() == data:
            return
    write_atomic(path, data)


@contextmanager
def writing(path: Path) -> Generator[None, None, None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"Cannot write in {path}: {error.strerror or error}. "
            "Check that it is a folder, is writable and has room."
        ) from error


def _holds_anything(path: Path) -> bool:
    with suppress(OSError):
        return any(path.iterdir())
    return os.path.lexists(path)


def _is_solved_pdf(name: str) -> bool:
    return name == PDF or name.endswith(f".{PDF}")


def _plain_name(title: str) -> str:
    plain = re.sub(r"\W+", "-", unicodedata.normalize("NFC", title))
    return plain[-_NAME_LENGTH:].strip("-") or "book"
