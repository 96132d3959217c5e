"""The tasks that need a page's pixels. They run in the worker processes and write no file."""

from __future__ import annotations

import functools
import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from ...ocr.cells.key_marks import has_marked_answers
from ...ocr.options import ReadOptions
from ...ocr.page_reading import read_page_with_neighbours
from ...ocr.source.file_formats import sniff
from ...ocr.source.page import Page
from ...ocr.source.pages import Pages, open_pages
from ...solver.drawing.pdf.marks import PageMarks
from ...solver.drawing.pdf.picture_page import PicturePage
from ...solver.drawing.upright import Turn, turn_of
from ...solver.errors import UnreadableGridError
from ...solver.model.solution import Solution
from .books import BookPage
from .store.readings import CacheKey, SavedReading

_THUMBNAIL_SIDE = 400  # pixels
_JPEG_QUALITY = 70
_FAINTEST_COLOUR = 8  # a page whose channels differ by less than this is saved as grey
# The longest side in solved.pdf, in pixels. A 300 dpi scan is near enough to keep its size.
_PHOTO_SIDE, _SCAN_SIDE = 2400, 3000


@dataclass(frozen=True, slots=True)
class ReadTask:
    book_page: BookPage
    neighbours: dict[int, BookPage]  # the previous page at -1, and the next at 1
    options: ReadOptions
    key: CacheKey
    earlier: SavedReading | None  # without its puzzles; still valid if the pixels are the same


@dataclass(frozen=True, slots=True)
class ReadTaskResult:
    reading: SavedReading | None  # None when the earlier reading is still valid
    thumbnail: bytes
    large_picture: bytes  # upright


@dataclass(frozen=True, slots=True)
class EncodeTask:
    book_page: BookPage
    password: str | None
    marks: PageMarks


def read_book_page(task: ReadTask) -> ReadTaskResult:
    """Make the page's pictures for the report, and read it unless its pixels are unchanged."""
    pages = _open(task.book_page.file.path, task.options.password)
    page = pages.page(task.book_page.source_page)
    height, width = page.pixels.shape[:2]
    size = width * page.scale, height * page.scale
    pixel_hash = f"{size} {hashlib.sha256(page.pixels.data).hexdigest()}"
    if task.earlier and task.earlier.picture == pixel_hash:
        return ReadTaskResult(None, *_pictures(page, task.earlier.turn))
    reading = _read(page, pages, task, SavedReading(task.key, pixel_hash, size, ()))
    return ReadTaskResult(reading, *_pictures(page, reading.turn))


def _read(page: Page, pages: Pages, task: ReadTask, blank: SavedReading) -> SavedReading:
    """Run the reader on the page, and return `blank` with what it found."""

    def opened(step: int) -> tuple[Pages, int]:
        other = task.neighbours[step]
        return _open(other.file.path, task.options.password), other.source_page

    cv2.setNumThreads(1)
    neighbours = {step: functools.partial(opened, step) for step in task.neighbours}
    try:
        read = read_page_with_neighbours(page, pages, neighbours, task.options)
    except UnreadableGridError as error:
        pages.check_embedded_images(page.number, thorough=True)
        return replace(blank, unread=(error.cause, error.code))
    if not read.is_all_text:
        has_concerns = any(c.about != "setup" for p in read.puzzles for c in p.concerns)
        is_bare = not read.puzzles or not all(puzzle.words for puzzle in read.puzzles)
        pages.check_embedded_images(page.number, thorough=has_concerns or is_bare)
    return replace(
        blank,
        puzzles=tuple(read.puzzles),
        marked=tuple(
            i for i, puzzle in enumerate(read.puzzles) if has_marked_answers(puzzle, page)
        ),
        lists_from=read.lists_from,
        lacked_a_list=read.lacked_a_list,
        turn=turn_of([Solution(puzzle, "line", ()) for puzzle in read.puzzles]),
    )


def encode_book_page(task: EncodeTask) -> PicturePage:
    """Compress the page as a picture for the solved PDF."""
    path = task.book_page.file.path
    side = _PHOTO_SIDE if sniff(path) in ("JPEG", "ZIP") else _SCAN_SIDE
    page = _open(path, task.password).page(task.book_page.source_page, side)
    return PicturePage.encode(Image.fromarray(page.pixels), page.scale, task.marks)


@functools.lru_cache(maxsize=1)  # opening a TIFF walks all of its pages
def _open(path: Path, password: str | None) -> Pages:
    return open_pages(path, password)


def _pictures(page: Page, turn: Turn) -> tuple[bytes, bytes]:
    """Encode the page's thumbnail and large picture. Pillow would take twice as long as OpenCV."""
    pixels = page.pixels
    sample = pixels[::5, ::5].astype(np.int16)
    is_grey = np.abs(sample[..., :2] - sample[..., 1:]).max() < _FAINTEST_COLOUR
    pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY if is_grey else cv2.COLOR_RGB2BGR)
    step = min(max(1, round(max(pixels.shape) / _THUMBNAIL_SIDE)), *pixels.shape[:2])
    small = cv2.resize(pixels, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    large = pixels if turn == Turn() else np.asarray(turn.applied_to(Image.fromarray(pixels)))
    quality = [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY]
    thumbnail, picture = (cv2.imencode(".jpg", p, quality)[1].tobytes() for p in (small, large))
    return thumbnail, picture
