"""Reading text files as people save them, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import functools
import os
import re
import stat
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError, OutputError, UsageError
from .languages import AUTO, language
from .limits import MAX_TEXT_BYTES

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
_WINDOWS_IN_USE = (5, 32)  # its codes for "access is denied" and for a sharing violation
_WRITABLE = 0o222  # by anyone; checked as well, since root may write to any file
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
_BINARY = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r\x1a\x1b"]


class DecodedText(str):
    """Text that remembers how its bytes were read."""

    code_page: str | None = None  # as people name it; None for Unicode


def code_page_for(encoding: str | None, lang: str = AUTO, path: Path | None = None) -> str:
    """Choose the code page of non-Unicode text: the named one, the file's, or the language's."""
    encoding = encoding or (path and _hunspell_encoding(path))
    if not encoding:
        return _WESTERN if lang == AUTO else language(lang).code_page
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise _unknown_encoding(encoding) from error
    return codecs.lookup(encoding).name


def decode_text(data: bytes, name: str = "The input", code_page: str = _WESTERN) -> DecodedText:
    """Decode bytes that are in a form of Unicode, or else in `code_page`."""
    check_not_rtf(data[:20].decode("ascii", "ignore"), name)
    is_ascii = data.isascii() and b"\0" not in data
    encoding = "utf-8" if is_ascii else _detect(data, code_page)
    try:
        text = data.decode(encoding) if encoding else "\0"
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not readable text in Unicode or {_usual_name(code_page)}.",
            "Save it as UTF-8, or name its encoding.",
            "wrong-encoding",
        ) from error
    if any(character in text for character in _BINARY):
        raise InputError(f"{name} is not readable text.", "Save it as plain text.", "not-text")
    decoded = DecodedText(_COLOUR_CODE.sub("", text).replace("\ufeff", "").rstrip("\x1a"))
    if encoding not in _UNICODE and not decoded.isascii():
        decoded.code_page = _usual_name(code_page)
    return decoded


def check_not_rtf(text: str, name: str) -> None:
    """Refuse Rich Text Format. It decodes as text, so its markup would pass for words."""
    if text[:20].lstrip().startswith("{\\rtf"):
        raise InputError(
            f"{name} is in Rich Text Format (RTF), not plain text.",
            "Save it as plain text. In TextEdit, choose Format > Make Plain Text.",
            "rich-text",
        )


def _detect(data: bytes, code_page: str) -> str | None:
    import chardet  # it takes 0.1 s to load, and plain ASCII does not need it

    try:
        return chardet.detect(
            data,
            max_bytes=len(data),
            compat_names=False,
            include_encodings=(*_UNICODE, code_page),
            no_match_encoding=code_page,
        )["encoding"]
    except ValueError as error:
        raise _unknown_encoding(code_page) from error


def _usual_name(code_page: str) -> str:
    return code_page.upper().replace("CP125", "Windows-125").replace("ISO8859", "ISO-8859")


def _unknown_encoding(name: str) -> UsageError:
    return UsageError(
        f"There is no encoding {name!r}. Give one such as windows-1250, iso-8859-2 or koi8-r."
    )


def _hunspell_encoding(path: Path) -> str | None:
    """Return the encoding of a Hunspell word file, which the affix file beside it names."""
    if path.suffix == ".dic":
        with suppress(OSError, LookupError), path.with_suffix(".aff").open("rb") as affixes:
            if named := re.search(rb"(?m)^SET\s+(?:microsoft-)?([\w-]+)", affixes.read(50_000)):
                return codecs.lookup(named[1].decode()).name
    return None


def read_limited(stream: BinaryIO, name: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    """Read a whole stream, which may be endless. Raise InputError past `limit` bytes."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(
            f"{name} is past the limit of {limit // 1_000_000} MB for this kind of file. "
            "Check that it is the right file, or split it."
        )
    return data


def read_text(path: Path, limit: int = MAX_TEXT_BYTES, code_page: str = _WESTERN) -> DecodedText:
    try:
        with path.open("rb") as stream:
            data = read_limited(stream, str(path), limit)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return decode_text(data, str(path), code_page)


def check_replaceable(path: Path) -> None:
    """Refuse a read-only file. Renaming another file over it would ignore its permissions."""
    with suppress(OSError):
        mode = path.stat().st_mode
        if stat.S_ISREG(mode) and not (mode & _WRITABLE and os.access(path, os.W_OK)):
            raise OutputError(
                f"Cannot replace {path}: it is read-only.",
                "Make it writable, or choose another name.",
            )


@contextmanager
def atomic_output(path: Path, *, private: bool = False) -> Generator[BinaryIO]:
    """Yield a stream whose bytes replace `path` only when the block ends without an error.

    A replaced file keeps its permissions, but a `private` one is open to its owner only.
    """
    check_replaceable(path)
    try:
        target = Path(os.path.realpath(path))  # write through a symbolic link
        if target.exists() and not target.is_file():
            # A device or a pipe must not be replaced; a folder fails here with its own error.
            with target.open("wb") as stream:
                yield stream
            return
        partial = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.partial")
        try:
            # The permissions are set first, so that nobody can open it while it is written.
            mode = 0o600 if private or target.exists() else 0o666
            with open(partial, "xb", opener=functools.partial(os.open, mode=mode)) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if not private:
                with suppress(OSError):
                    partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()
    except OSError as error:
        if getattr(error, "winerror", None) in _WINDOWS_IN_USE and path.is_file():
            raise OutputError(
                f"Cannot replace {path}: it is open in another program, such as a PDF viewer, "
                "or is read-only.",
                "Close it there and try again.",
                "file-in-use",
            ) from error
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Check that its folder exists, is writable and has room."
        ) from error


def write_atomic(path: Path, data: bytes | str, *, private: bool = False) -> None:
    """Write `data`, text as UTF-8, whole or not at all."""
    with atomic_output(path, private=private) as stream:
        stream.write(data.encode() if isinstance(data, str) else data)
