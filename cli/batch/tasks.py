"""All that touches a page's pixels. It runs in the workers, which write nothing."""

from __future__ import annotations

import functools
import hashlib
import io
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from ...ocr.options import ReadOptions
from ...ocr.source.kinds import sniff
from ...ocr.source.page import Page
from ...ocr.source.pages import Pages, open_pages
from ...solver.drawing.pdf.pictures import PicturePage
from ...solver.errors import UnreadableGridError
from ...solver.model.frames import Point
from ...solver.model.puzzle import Puzzle
from .books import BookPage

_THUMBNAIL_SIDE = 400  # pixels
_PHOTO_SIDE, _SCAN_SIDE = 2400, 3000  # in solved.pdf; a 300 dpi scan is near enough to stay whole


@dataclass(frozen=True, slots=True)
class ReadTask:
    book_page: BookPage
    password: str | None
    options: ReadOptions
    known_picture: str | None  # the digest of pixels that need not be read again


@dataclass(frozen=True, slots=True)
class PageRead:
    picture: str  # a digest of the pixels
    size: Point  # in document units
    thumbnail: bytes
    puzzles: tuple[Puzzle, ...] | None  # None for the known picture


@dataclass(frozen=True, slots=True)
class EncodeTask:
    book_page: BookPage
    password: str | None
    marks: bytes


def read_book_page(task: ReadTask) -> PageRead:
    import cv2

    from ...ocr.pipeline import read_page

    cv2.setNumThreads(1)
    pages = _open(task.book_page.file.path, task.password)
    page = pages.page(task.book_page.source_page)
    height, width = page.pixels.shape[:2]
    size = width * page.scale, height * page.scale
    picture = f"{size} {hashlib.sha256(page.pixels.data).hexdigest()}"
    known = picture == task.known_picture
    try:
        puzzles = None if known else tuple(read_page(page, pages, task.options))
    except UnreadableGridError:
        puzzles = ()
    return PageRead(picture, size, _thumbnail(page), puzzles)


def encode_book_page(task: EncodeTask) -> PicturePage:
    path = task.book_page.file.path
    side = _PHOTO_SIDE if sniff(path) == "JPEG" else _SCAN_SIDE
    page = _open(path, task.password).page(task.book_page.source_page, side)
    return PicturePage.encode(Image.fromarray(page.pixels), page.scale, task.marks)


@functools.lru_cache(maxsize=1)  # opening a TIFF walks all of its pages
def _open(path: Path, password: str | None) -> Pages:
    with open_pages(path, password) as pages:
        return pages


def _thumbnail(page: Page) -> bytes:
    image = Image.fromarray(page.pixels)
    encoded = io.BytesIO()
    image.reduce(max(1, round(max(image.size) / _THUMBNAIL_SIDE))).save(encoded, "JPEG", quality=70)
    return encoded.getvalue()
