"""The pages of the pictures and PDFs in a .zip or .cbz archive. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...solver.drawing.original import PdfPage
from ...solver.errors import InputError
from .base import MAX_PAGES, OneItemCache, Pages
from .file_formats import sniff
from .natural_sort import natural_sort_key
from .page import Page
from .window import DEFAULT_SIDE, Window

MAX_MEMBER_BYTES = 100_000_000  # unpacked
MAX_UNPACKED_BYTES = 4_000_000_000  # of all the pictures and PDFs together
ARCHIVE_SUFFIXES = (".zip", ".cbz")
MULTI_PAGE_SUFFIXES = (".pdf", ".tif", ".tiff")
PAGE_SUFFIXES = (
    *(*MULTI_PAGE_SUFFIXES, ".jpg", ".jpeg", ".png", ".webp"),
    *(".bmp", ".gif", ".heic", ".heif", ".avif", ".jp2"),
)
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800  # in a member's flag bits
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, NotImplementedError)


class ArchivePages(Pages):
    """The pages of an archive's members, in the natural order of their names.

    Each call is passed on to the member that holds the page, so a member is read just as it
    would be on its own. One member is kept in memory at a time. A member's name is used only to
    sort it and in messages, never as a path.
    """

    def __init__(
        self,
        source: Path | bytes,
        name: str,
        password: str | None,
        open_member: Callable[[bytes, str | None, str], Pages],
    ) -> None:
        """`open_member` opens a file from its content, a password and a name for messages."""
        self.name, self._source, self._password = name, source, password
        self._open_member, self._last_member = open_member, OneItemCache[Pages]()
        self._members = _list_members(source, name, password)
        # For each page, the index of its member and the page's number in that member.
        self._locations: list[tuple[int, int]] = []
        for index in range(len(self._members)):
            count = min(self._count_pages(index), MAX_PAGES + 1)
            self._locations += [(index, number) for number in range(1, count + 1)]
            if len(self._locations) > MAX_PAGES:  # the archive will be refused
                break
        self.count = len(self._locations)

    def page(self, number: int, longest: int = DEFAULT_SIDE) -> Page:
        member, inner_number = self._locate(number)
        return replace(member.page(inner_number, longest), number=number)

    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        member, inner_number = self._locate(number)
        return member.part(inner_number, window, size)

    def picture(self, number: int) -> tuple[Image.Image, float]:
        member, inner_number = self._locate(number)
        return member.picture(inner_number)

    def pdf_page(self, number: int) -> PdfPage | None:
        member, inner_number = self._locate(number)
        return member.pdf_page(inner_number)

    def check_embedded_images(self, number: int, *, thorough: bool) -> None:
        member, inner_number = self._locate(number)
        member.check_embedded_images(inner_number, thorough=thorough)

    def _locate(self, number: int) -> tuple[Pages, int]:
        """Return the opened member that holds a page, and the page's number in that member."""
        self.check_number(number)
        index, inner_number = self._locations[number - 1]
        return self._last_member.get(index, self._open), inner_number

    def _count_pages(self, index: int) -> int:
        """Count a member's pages. A damaged member counts as one, which fails when it is read."""
        if self._members[index].filename.lower().endswith(MULTI_PAGE_SUFFIXES):
            with suppress(InputError):
                return self._open(index).count
        return 1

    def _open(self, index: int) -> Pages:
        name = self._describe(index)
        content = _read_member(self._source, self._members[index], name, self._password)
        return self._open_member(content, self._password, name)

    def _describe(self, index: int) -> str:
        """Name a member for messages, such as "b.jpg in book.zip (page 2)"."""
        name = f"{_member_name(self._members[index])} in {self.name}"
        first = bisect_left(self._locations, (index, 1)) + 1
        last = bisect_left(self._locations, (index + 1, 1))
        return f"{name} (pages {first} to {last})" if last > first else f"{name} (page {first})"


def _list_members(source: Path | bytes, name: str, password: str | None) -> list[zipfile.ZipInfo]:
    """Return the archive's pictures and PDFs in page order, or raise InputError."""
    with _open_zip(source, name) as archive:
        members = list(filter(_is_picture_or_pdf, archive.infolist()))
    if not members:
        raise InputError(f"{name} holds no picture or PDF.", "Check the archive.", "no-pages")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**9
        raise InputError(f"{name} is past the limit of {limit} GB unpacked. Split it.")
    if not password and any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise InputError(f"{name} needs a password.", "Give it.", "password")
    # Saved documents refer to pages by number, so this order must never change.
    return sorted(members, key=lambda member: natural_sort_key(PurePosixPath(member.filename)))


def _is_picture_or_pdf(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename.replace("\\", "/"))
    is_hidden = any(p == "__MACOSX" or (p[0] == "." and p != "..") for p in path.parts)
    return not member.is_dir() and not is_hidden and path.suffix.lower() in PAGE_SUFFIXES


def _member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's name as its maker typed it.

    macOS and many `zip` programs write UTF-8 without setting the flag that says so, and
    `zipfile` then decodes the name as code page 437.
    """
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _read_member(
    source: Path | bytes, member: zipfile.ZipInfo, name: str, password: str | None
) -> bytes:
    """Unpack one member into memory. `name` is what messages call it."""
    if member.file_size > MAX_MEMBER_BYTES:
        limit = MAX_MEMBER_BYTES // 10**6
        raise InputError(f"{name} is past the limit of {limit} MB unpacked. Unpack it first.")
    # With other methods `zipfile` does not limit its output, so a small file could fill memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is packed or encrypted in an unusual way. Unpack it first.")
    key = password.encode(errors="surrogateescape") if password else None
    with _open_zip(source, name) as archive, archive.open(member, pwd=key) as file:
        content = file.read(member.file_size + 1)
    if not content:
        raise InputError(f"{name} is empty. Make the archive again.")
    if sniff(content) == "ZIP":
        raise InputError(f"{name} is an archive itself. Unpack it first.")
    return content


@contextmanager
def _open_zip(source: Path | bytes, name: str) -> Generator[zipfile.ZipFile]:
    """Open an archive. A `zipfile` error in the block becomes an InputError about `name`."""
    try:
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as file:
            yield file
    except _ZIP_ERRORS as error:
        raise InputError(f"{name} is damaged or cut off. Copy or download it again.") from error
    except RuntimeError as error:
        cause = f"{name} does not open with that password."
        raise InputError(cause, "Check it.", "wrong-password") from error
