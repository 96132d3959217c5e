"""The pages of a batch folder, in the order that the editor steps through them."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ...solver.errors import InputError, UsageError
from ...solver.formats.json_fields import Json
from ..batch.review import NO_PUZZLE
from .review_queue import ReviewPage, pages_to_review


class Book:
    """Those that need a look come first, and those with no puzzle last. None moves later."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pages = sorted(pages_to_review(folder), key=lambda p: (not p.reasons, _is_empty(p)))
        if not self._pages:
            raise InputError(f"{folder} holds no page that could be opened. See its report.html.")
        self._index = 0

    @property
    def page(self) -> ReviewPage:
        return self._pages[self._index]

    def go_to(self, index: int) -> None:
        if not 0 <= index < len(self._pages):
            raise UsageError(f"The book has {len(self._pages)} pages.")
        self._index = index

    def describe(self) -> Json:
        now = {page.document: page for page in pages_to_review(self._folder)}
        pages = [
            _describe(now.get(page.document) or replace(page, reasons=("gone",)))
            for page in self._pages
        ]
        return {"index": self._index, "pages": pages}


def _describe(page: ReviewPage) -> Json:
    return {"label": page.label, "reason": ", ".join(page.reasons), "isEmpty": _is_empty(page)}


def _is_empty(page: ReviewPage) -> bool:
    return page.unread is not None and page.unread.code == NO_PUZZLE
