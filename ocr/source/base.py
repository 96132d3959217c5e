"""The interface that pictures, PDFs and archives share: numbered pages of RGB pixels."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...solver.drawing.original import Original, PdfPage
from ...solver.errors import UsageError
from .page import Page
from .window import DEFAULT_SIDE, Window

MAX_PAGES = 10_000

_Value = TypeVar("_Value")


class Pages(ABC):
    """The pages of one source, numbered from 1. Several threads may use it at once."""

    name: str  # what messages call the source
    count: int = 1
    path: Path | None = None

    @abstractmethod
    def page(self, number: int, longest: int = DEFAULT_SIDE) -> Page:
        """Return a page whose longer side has about `longest` pixels.

        A picture is never enlarged. Treat the pixels as read-only.
        """

    @abstractmethod
    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        """Return the RGB pixels of a window of a page, scaled to `size` (width, height)."""

    @abstractmethod
    def picture(self, number: int) -> tuple[Image.Image, float]:
        """Return a page as a full-size upright RGB picture, with its document units per pixel.

        Later calls may return the same object: draw on a copy, unless you are done with `self`.
        """

    def pdf_page(self, number: int) -> PdfPage | None:
        """Return the PDF that holds a page and the page's number in it, or None for a picture."""
        return None

    def check_embedded_images(self, number: int, *, thorough: bool) -> None:
        """Raise InputError if a scan on a PDF page is cut off or, with `thorough`, corrupt.

        Only a PDF needs this check, because a damaged picture file fails when it is decoded.
        """
        self.check_number(number)

    def original(self, number: int) -> Original:
        """Return what the drawing code needs in order to draw the answers on a page."""
        return Original(lambda: self.picture(number), self.path, self.pdf_page(number))

    def check_number(self, number: int) -> None:
        """Raise UsageError if there is no page with this number."""
        if not 1 <= number <= self.count:
            pages = "1 page" if self.count == 1 else f"{self.count} pages"
            raise UsageError(f"There is no page {number}: {self.name} has {pages}.")


class OneItemCache(Generic[_Value]):
    """A thread-safe cache of the last page or file that was loaded.

    Unlike `functools.lru_cache`, it frees the old value before it loads the next. That matters
    because a decoded photo can take hundreds of megabytes.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._items: dict[int, _Value] = {}

    def get(self, key: int, load: Callable[[int], _Value]) -> _Value:
        """Return the value for `key`, calling `load(key)` unless it is the cached one."""
        with self._lock:
            if key not in self._items:
                self._items.clear()
                self._items[key] = load(key)
            return self._items[key]
