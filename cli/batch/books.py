"""Turn the command's inputs into books of pages."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...ocr.source.archive import ARCHIVE_SUFFIXES, PAGE_SUFFIXES
from ...ocr.source.file_formats import sniff, unreadable
from ...ocr.source.natural_sort import natural_sort_key
from ...ocr.source.pages import open_pages
from ...solver.errors import InputError
from ..terminal.advice import explained
from .folder import PDF, OutFolder, page_name


@dataclass(frozen=True, slots=True)
class SourceFile:
    """An input file that opens and has pages."""

    path: Path
    folder: Path | None  # the input folder that it was found in, if any
    page_count: int
    kind: str | None  # as `sniff` gives it

    @property
    def name(self) -> str:
        """The file's name, with its sub-folders if it was found in an input folder."""
        return str(self.path.relative_to(self.folder or self.path.parent))

    @property
    def is_pdf(self) -> bool:
        return self.kind == "PDF"

    @property
    def is_archive(self) -> bool:
        return self.kind == "ZIP"

    @property
    def is_photo(self) -> bool:
        return self.page_count == 1 and not (self.is_pdf or self.is_archive)


@dataclass(frozen=True, slots=True)
class BookPage:
    """One page of a book."""

    file: SourceFile
    number: int  # in the book, from 1
    name: str  # of its files in the --out folder
    solved_pdf_name: str  # the same for all the pages of a book

    @property
    def source_page(self) -> int:
        """The number of the page within its own file."""
        return 1 if self.file.is_photo else self.number

    @property
    def label(self) -> str:
        path = self.file.path
        return str(path) if self.file.is_photo else f"{path}, page {self.number}"


Book = tuple[BookPage, ...]


def find_files(
    inputs: Sequence[Path], out: OutFolder, password: str | None
) -> tuple[list[SourceFile], list[str]]:
    """Return the files that have pages, each once, and a message for each that will not open."""
    files: list[SourceFile] = []
    failures: list[str] = []
    seen: set[str] = set()
    for given in inputs:
        out.refuse_as_input(given)
        folder = given if os.path.isdir(given) else None  # noqa: PTH112  (never raises)
        paths = (
            sorted(_walk(given, out, failures.append), key=natural_sort_key) if folder else [given]
        )
        for path in paths:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                try:
                    files.append(SourceFile(path, folder, *_count_pages(path, password)))
                except InputError as error:
                    if not (folder and error.code == "no-pages"):  # an archive of other things
                        failures.append(explained(error))
    return files, failures


def group_into_books(files: Sequence[SourceFile], out: OutFolder) -> list[Book]:
    """Make a book of each PDF, archive and multi-page TIFF, and of the photos of each folder.

    Photos that were named one by one form a single book.
    """
    books: dict[Path, list[SourceFile]] = {}
    for file in files:
        books.setdefault((file.folder or out.root) if file.is_photo else file.path, []).append(file)
    titles = {file.path: _title(file) for file in files}
    for folder in (source for source in books if source not in titles):
        titles[folder] = "photos" if folder == out.root else folder.resolve().name
    names = out.name_sources(titles)

    def book_pages(source: Path) -> Iterator[BookPage]:
        pdf = PDF if len(books) == 1 else f"{names[source]}.{PDF}"
        number = 0
        for file in sorted(books[source], key=lambda file: natural_sort_key(file.path)):
            for _ in range(file.page_count):
                number += 1
                name = page_name(names[file.path], None if file.is_photo else number)
                yield BookPage(file, number, name, pdf)

    return [tuple(book_pages(source)) for source in books]


def _title(file: SourceFile) -> str:
    return str(Path(file.name).with_suffix(""))


def _walk(folder: Path, out: OutFolder, fail: Callable[[str], None]) -> Iterator[Path]:
    """Yield the pictures and PDFs at any depth, except hidden ones and glyph-photo's results."""

    def cannot_list(error: OSError) -> None:
        fail(str(unreadable(error.filename, error)))

    for parent, folders, names in os.walk(folder, onerror=cannot_list):
        folders[:] = [f for f in folders if f[0] != "." and not out.holds_results(Path(parent, f))]
        paths = (Path(parent, name) for name in names if name[0] != "." and ".solved." not in name)
        yield from filter(_may_have_pages, paths)


def _may_have_pages(path: Path) -> bool:
    """Judge a file by its content, but accept a picture's name so that damage gets reported."""
    if path.suffix.lower() in (*PAGE_SUFFIXES, *ARCHIVE_SUFFIXES):
        return True
    try:
        return path.is_file() and sniff(path) not in (None, "ZIP")  # office files are ZIPs too
    except (InputError, OSError):
        return False


def _count_pages(path: Path, password: str | None) -> tuple[int, str | None]:
    """Return the number of pages in the file, and its kind."""
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110  (never raises)
        raise InputError(f"{path} is a pipe or a device. Save it to a file first.")
    if (kind := sniff(path)) not in ("PDF", "TIFF", "ZIP", None):
        return 1, kind  # left for a worker to decode
    pages = open_pages(path, password)
    return pages.count, kind
