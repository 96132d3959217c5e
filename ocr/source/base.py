"""What every kind of source offers: numbered pages of plain RGB pixels."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from PIL import Image

from ...solver.drawing.original import Original, PdfPage
from ...solver.errors import UsageError
from .page import Page
from .window import USUAL_SIDE, Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_PAGES = 10_000

_Result = TypeVar("_Result")


class Pages(ABC):
    """The pages of one source, numbered from 1. Safe to use from several threads."""

    name: str
    count: int = 1
    path: Path | None = None

    @abstractmethod
    def page(self, number: int, longest: int = USUAL_SIDE) -> Page:
        """The page for reading, about `longest` pixels long. A picture is never enlarged.

        Later calls may return the same pixels, so leave them as they are.
        """

    @abstractmethod
    def part(self, number: int, window: Window, size: tuple[int, int]) -> NDArray[np.uint8]:
        """The RGB pixels of a window of the page, so many across and down."""

    @abstractmethod
    def picture(self, number: int) -> tuple[Image.Image, float]:
        """The full-size upright RGB picture, and its document units per pixel.

        Later calls may return the same object: draw on a copy, unless you are done with `self`.
        """

    def pdf_page(self, number: int) -> PdfPage | None:
        """Return the PDF that holds a page and the page's number in it, or None for a picture."""
        return None

    def original(self, number: int) -> Original:
        return Original(lambda: self.picture(number), self.path, self.pdf_page(number))

    def check_number(self, number: int) -> None:
        if not 1 <= number <= self.count:
            pages = "1 page" if self.count == 1 else f"{self.count} pages"
            raise UsageError(f"There is no page {number}: {self.name} has {pages}.")


class Latest(Generic[_Result]):
    """The latest result, kept so that one thread can decode ahead of another."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[tuple[int, ...], _Result] = {}

    def get(self, decode: Callable[..., _Result], *key: int) -> _Result:
        with self._lock:
            if key not in self._kept:
                self._kept.clear()  # free one page before decoding the next
                self._kept[key] = decode(*key)
            return self._kept[key]
