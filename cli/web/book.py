"""The pages of a batch folder, in the order that the editor steps through them."""

from __future__ import annotations

from pathlib import Path

from ...solver.errors import InputError, UsageError
from ...solver.formats.json_fields import Json
from ..batch.review import ReviewPage, pages_to_review


class Book:
    """Those that need a look come first, and keep their place once they are put right."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pages = sorted(pages_to_review(folder), key=lambda page: not page.concerns)
        if not self._pages:
            raise InputError(f"{folder} holds no page with a puzzle. See its report.html.")
        self._index = 0

    @property
    def page(self) -> ReviewPage:
        return self._pages[self._index]

    def go_to(self, index: int) -> None:
        if not 0 <= index < len(self._pages):
            raise UsageError(f"The book has {len(self._pages)} pages with a puzzle.")
        self._index = index

    def describe(self) -> Json:
        concerns = {page.document: page.concerns for page in pages_to_review(self._folder)}
        pages = [
            {"label": page.label, "reason": ", ".join(concerns.get(page.document, ["gone"]))}
            for page in self._pages
        ]
        return {"index": self._index, "pages": pages}
