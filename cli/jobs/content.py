"""Open a file that the user names, and tell by its content whether it is text or a picture."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from typing import BinaryIO

from ...ocr.options import ReadOptions
from ...ocr.source.file_formats import HEAD_BYTES, sniff, unreadable
from ...solver.errors import InputError
from ...solver.files import DecodedText, code_page_for, decode_text, read_limited
from ...solver.limits import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES

STDIN = Path("-")
_MAX_PIPED_PICTURE_BYTES = 200_000_000


def name_of(source: Path | bytes) -> str:
    if isinstance(source, bytes):
        return "The file"
    return "Standard input" if source == STDIN else str(source)


def content_of(
    source: Path | bytes, name: str, read_options: ReadOptions
) -> DecodedText | Path | bytes:
    """Return the decoded text or, for a picture or PDF, its path. A piped one gives its bytes."""
    file = source if isinstance(source, Path) else None
    page = code_page_for(read_options.encoding, read_options.lang, file)
    if isinstance(source, bytes):
        return _read(io.BytesIO(source), name, None, page)
    try:
        if source == STDIN:
            return _read(sys.stdin.buffer if sys.stdin else io.BytesIO(), name, None, page)
        if source.is_dir():  # opening one raises PermissionError on Windows
            raise IsADirectoryError
        with source.open("rb") as stream:
            # A pipe, such as <(command), can be read only once.
            return _read(stream, name, source if source.is_file() else None, page)
    except OSError as error:
        raise unreadable(name, error) from error


def _read(
    stream: BinaryIO, name: str, path: Path | None, code_page: str
) -> DecodedText | Path | bytes:
    head = stream.read(HEAD_BYTES)
    if not head:
        raise InputError(f"{name} is empty. Give a picture, a PDF or a typed grid.")
    if head.startswith(b"PK\x03\x04"):
        raise InputError(
            f"{name} is an archive or an office file, not a picture, a PDF or text.",
            "Unpack it, or export it as PDF or CSV.",
            "archive",
        )
    is_picture = sniff(head) is not None
    if is_picture and path:
        return path
    is_document = head.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{")
    limit = MAX_DOCUMENT_BYTES if is_document else MAX_TEXT_BYTES
    limit = _MAX_PIPED_PICTURE_BYTES if is_picture else limit
    data = head + (read_limited(stream, name, limit) if len(head) == HEAD_BYTES else b"")
    if is_picture:
        return data
    try:
        return decode_text(data, name, code_page)
    except InputError as error:
        if error.code != "not-text":
            raise
        raise InputError(
            f"{name} is not a picture, a PDF or text. "
            "Use JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC, AVIF, PDF or plain text."
        ) from error
