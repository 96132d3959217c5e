"""Reading text files as people save them, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError, OutputError
from .limits import MAX_TEXT_BYTES

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
_BINARY = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r\x1a\x1b"]


def decode_text(data: bytes, name: str = "The input") -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252 bytes."""
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if not any(character in text for character in _BINARY):
                return _COLOUR_CODE.sub("", text).replace("\ufeff", "").rstrip("\x1a")
    raise InputError(f"{name} is not readable text. Save it as plain text in UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    head = data[:4096]
    # UTF-16 with no mark: Latin letters and line breaks put zeros on one side of the byte pairs.
    if head.count(0) >= max(2, head.count(b"\n")):
        even, odd = head[0::2].count(0), head[1::2].count(0)
        if min(even, odd) * 8 < max(even, odd):
            return ("utf-16-le" if odd > even else "utf-16-be",)
    return "utf-8", "cp1252"


def read_limited(stream: BinaryIO, name: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    """All of a stream, which may be endless, or InputError when it is past `limit` bytes."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(
            f"{name} is past the limit of {limit // 1_000_000} MB for this kind of file. "
            "Check that it is the right file, or split it."
        )
    return data


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            data = read_limited(stream, str(path), limit)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return decode_text(data, str(path))


@contextmanager
def atomic_output(path: Path) -> Generator[BinaryIO]:
    """A stream whose bytes replace `path` only when the block ends without an error."""
    try:
        target = Path(os.path.realpath(path))  # write through a symbolic link
        if target.exists() and not target.is_file():
            # A device or a pipe must not be replaced; a folder fails here with its own error.
            with target.open("wb") as stream:
                yield stream
            return
        partial = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.partial")
        try:
            with partial.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Check that its folder exists, is writable and has room."
        ) from error


def write_atomic(path: Path, data: bytes | str) -> None:
    """Write `data`, text as UTF-8, whole or not at all."""
    with atomic_output(path) as stream:
        stream.write(data.encode() if isinstance(data, str) else data)
