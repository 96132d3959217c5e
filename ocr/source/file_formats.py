"""Identify a file's format from its first bytes, without importing an imaging library."""

from __future__ import annotations

import re
from pathlib import Path

from ...solver.errors import InputError

HEAD_BYTES = 1024

# The keys are Pillow's format names. Each pattern is strict enough that no typed grid matches
# it, even one that starts with "BM" or "GIF".
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBPVP8",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"\0...ftyp(?:....){0,8}avi[fs]",
    "HEIF": rb"\0...ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "JPEG2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "PPM": rb"P[1-6]\s+(?:#[^\n]*\n\s*)*\d+\s+\d+\s",
    "ZIP": rb"PK(?:\x03\x04|\x05\x06)",
    "PDF": rb".*%PDF-\d",  # PDF viewers allow other bytes before the header
}


def sniff(source: str | Path | bytes) -> str | None:
    """Return "PDF", "ZIP", a picture format such as "JPEG", or None for anything else."""
    head = source[:HEAD_BYTES] if isinstance(source, bytes) else _read_head(Path(source))
    for file_format, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return file_format
    return None


def unreadable(path: str | Path, error: OSError) -> InputError:
    """Return the error that tells the user why a file could not be opened."""
    if isinstance(error, FileNotFoundError):
        return InputError(f"{path} does not exist. Check the name and the folder.")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{path} is a folder. Name a file in it, or give it to `batch`.")
    return InputError(f"Cannot read {path}: {error.strerror or error}. Check the file.")


def _read_head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise unreadable(path, error) from error
    if not head:
        raise InputError(f"{path} is empty. Copy or download it again.")
    return head
