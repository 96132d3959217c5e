"""Open any picture, PDF or archive as numbered pages of RGB pixels."""

from __future__ import annotations

import io
import logging
import os
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from numpy.typing import NDArray
from PIL import Image

from ...solver.errors import InputError, UsageError
from ...solver.files import read_limited
from .archive import ArchivePages
from .base import MAX_PAGES, Pages
from .file_formats import sniff
from .pictures import DecodedPicture, PictureFile

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[Any] | Pages

MAX_STREAM_BYTES = 1_000_000_000

_log = logging.getLogger(__name__)


def open_pages(source: Source, password: str | None = None, name: str | None = None) -> Pages:
    """Open a path, an open file, a file's bytes, a Pillow image or an RGB or grey array.

    `name` is what messages call the source. The pages keep no file open, so they need no closing.
    """
    if isinstance(source, Pages):
        pages = source
    elif hasattr(source, "__array_interface__"):  # a Pillow image or an array
        pages = DecodedPicture(cast("Image.Image | NDArray[Any]", source))
    elif isinstance(source, str | os.PathLike):
        pages = _open_file(Path(source), password, name or str(source))
    else:
        own_name = getattr(source, "name", None)
        name = name or (own_name if isinstance(own_name, str) else "The file")
        pages = _open_file(_read_bytes(source), password, name)
    if pages.count > MAX_PAGES:
        raise InputError(f"{pages.name} has more than {MAX_PAGES:,} pages. Split it.")
    return pages


def _read_bytes(source: Any) -> bytes:
    """Return the content of a bytes-like object or of an open binary file."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(cast(bytes, source))
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise UsageError(
            f"Cannot read a {type(source).__name__}. "
            "Give a path, a file opened with 'rb', bytes, a Pillow image or an array."
        )
    try:
        return read_limited(source, "The file", MAX_STREAM_BYTES)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the open file: {error}. Give its path.") from error


def _open_file(source: Path | bytes, password: str | None, name: str) -> Pages:
    """Open a file with the class for its format, which is told from its content."""
    file_format = sniff(source)
    if file_format is None:
        raise InputError(
            f"{name} is not a picture or a PDF. Use JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC or AVIF."
        )
    if file_format == "PDF":
        from .pdf import PdfPages  # PDFium is a large library that only these files need

        pages = PdfPages(source, name, password)
    elif file_format == "ZIP":
        pages = ArchivePages(source, name, password, open_member=_open_file)
    else:
        pages = PictureFile(source, name, file_format)
    pages.path = None if isinstance(source, bytes) else source
    _log.debug("Opened %s as %s; pages: %d.", name, file_format, pages.count)
    return pages
