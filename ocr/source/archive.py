"""The files of a .zip or .cbz archive, one at a time. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from ...solver.errors import InputError
from .kinds import sniff
from .order import natural

MAX_MEMBER_BYTES = 100_000_000  # unpacked
MAX_UNPACKED_BYTES = 4_000_000_000  # of all the pages
ARCHIVE_SUFFIXES = (".zip", ".cbz")
MANY_PAGE_SUFFIXES = (".pdf", ".tif", ".tiff")
PAGE_SUFFIXES = (
    *(*MANY_PAGE_SUFFIXES, ".jpg", ".jpeg", ".png", ".webp"),
    *(".bmp", ".gif", ".heic", ".heif", ".avif", ".jp2"),
)
_ENCRYPTED = 1  # a member's flag


class Archive:
    """Its pictures and PDFs, in natural order. A member's name only sorts and describes it."""

    def __init__(self, source: Path | bytes, name: str, password: str | None) -> None:
        self._source, self._name, self._password = source, name, password
        with self._opened(name) as archive:
            members = list(filter(_may_be_a_page, archive.infolist()))
        self._members = sorted(members, key=lambda member: natural(PurePosixPath(member.filename)))
        if not members:
            raise InputError(f"{name} holds no picture or PDF.", "Check the archive.", "no-pages")
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**9
            raise InputError(f"{name} is past the limit of {limit} GB unpacked. Split it.")
        if not password and any(member.flag_bits & _ENCRYPTED for member in members):
            raise InputError(f"{name} needs a password.", "Give it.", "password")

    def pages(self, count: Callable[[int], int], most: int) -> list[tuple[int, int]]:
        """Each page's member and its number there. `count` opens a member that may have several."""
        places: list[tuple[int, int]] = []
        for index, member in enumerate(self._members):
            pages = 1
            if member.filename.lower().endswith(MANY_PAGE_SUFFIXES):
                with suppress(InputError):  # it fails alone, when it is read
                    pages = count(index)
            places += [(index, number) for number in range(1, min(pages, most) + 1)]
            if len(places) >= most:
                break
        return places

    def name_of(self, index: int) -> str:
        return f"{self._members[index].filename} in {self._name}"

    def read(self, index: int) -> bytes:
        member, name = self._members[index], self.name_of(index)
        if member.file_size > MAX_MEMBER_BYTES:
            limit = MAX_MEMBER_BYTES // 10**6
            raise InputError(f"{name} is past the limit of {limit} MB unpacked. Unpack it first.")
        # zipfile bounds what these two give at each step, and lets the others run on.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is packed or encrypted in an unusual way. Unpack it first.")
        key = self._password.encode(errors="surrogateescape") if self._password else None
        with self._opened(name) as archive, archive.open(member, pwd=key) as file:
            content = file.read(member.file_size + 1)
        if not content:
            raise InputError(f"{name} is empty. Make the archive again.")
        if sniff(content) == "ZIP":
            raise InputError(f"{name} is an archive itself. Unpack it first.")
        return content

    @contextmanager
    def _opened(self, name: str) -> Generator[zipfile.ZipFile]:
        source = self._source
        try:
            with zipfile.ZipFile(
                io.BytesIO(source) if isinstance(source, bytes) else source
            ) as file:
                yield file
        except (
            zipfile.BadZipFile,
            zlib.error,
            OSError,
            EOFError,
            ValueError,
            NotImplementedError,
        ) as error:
            raise InputError(f"{name} is damaged or cut off. Copy or download it again.") from error
        except RuntimeError as error:
            cause = f"{name} does not open with that password."
            raise InputError(cause, "Check it.", "wrong-password") from error


def _may_be_a_page(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename.replace("\\", "/"))
    is_hidden = any(p == "__MACOSX" or (p[0] == "." and p != "..") for p in path.parts)
    return not member.is_dir() and not is_hidden and path.suffix.lower() in PAGE_SUFFIXES
