"""What one browser has open. It lives on the server, so a reload loses nothing."""

from __future__ import annotations

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlencode

from ...ocr.options import ReadOptions
from ...solver.errors import GlyphPhotoError, UsageError
from ...solver.formats.json_fields import Json
from . import advice, describing, recent
from .background import Background
from .book import Book
from .open_file import OpenFile, next_revision
from .opening import open_source, open_unread
from .server_state import ServerState

Opener = Callable[[ReadOptions], OpenFile]

_MOST_KEPT = 6  # pages that stay in memory, with their undo history, after they are left


class StaleError(UsageError):
    """The request was made on a state that has since changed."""


@dataclass(frozen=True, slots=True)
class Cropping:
    """A page that waits to be read, or read again."""

    file: OpenFile
    page: int
    problem: str | None = None
    puzzle: int = 0  # the index of the one on whose corners the handles start


@dataclass(frozen=True, slots=True)
class Locked:
    """A PDF that waits for its password."""

    name: str
    opener: Opener
    problem: str | None = None


class Workspace:
    """One browser's view. Hold the server state's lock. A failed call changes nothing."""

    def __init__(self, server_state: ServerState) -> None:
        self.server_state, self.read_options = server_state, server_state.read_options
        self.background = Background(server_state.lock)
        self.file: OpenFile | None = None
        self.kept: list[OpenFile] = []  # the latest last
        self.book: Book | None = None
        self.cropping: Cropping | None = None
        self.locked: Locked | None = None
        self.earlier: tuple[OpenFile, list[recent.Saved]] | None = None  # its picture's documents
        self.look_alikes: tuple[int, Json] | None = None  # with the revision that they are for
        self._revision = 0
        self._problem: str | None = None
        self._notice: Json | None = None

    def duplicate(self) -> Workspace:
        """Return an independent copy for another browser, which starts on the same page."""
        duplicate = copy.copy(self)
        duplicate.background, duplicate.kept = Background(self.server_state.lock), list(self.kept)
        duplicate.book = copy.copy(self.book)
        return duplicate

    @property
    def revision(self) -> int:
        return max(self._revision, self.file.revision if self.file else 0)

    @property
    def in_view(self) -> OpenFile | None:
        return self.cropping.file if self.cropping else self.file

    def state(self) -> Json:
        if self.background.doing:
            return {"reading": self.background.doing}
        if self.cropping and self.cropping.file is not self.file and not self.cropping.file.unread:
            self.take(self.cropping.file)  # another browser has read it
        file, shown, book, cropping = self.file, self.in_view, self.book, self.cropping
        if file and file.is_written and file.saver.path:
            self.server_state.written[file.saver.path] = None
        offer_revision, offer = self.look_alikes or (None, None)
        corrected, saved = self.earlier or (None, None)
        has_pages = shown and shown.page_count > 1 and not book
        state: Json = {
            "revision": self.revision,
            "problem": self._problem,
            "notice": self._notice,
            "lookAlikes": offer if offer_revision == self.revision else None,
            "book": book and book.describe(),
            "pages": {"number": shown.number, "count": shown.page_count}
            if shown and has_pages
            else None,
            "cropping": cropping
            and describing.describe_cropping(
                cropping.file, cropping.page, cropping.problem, cropping.puzzle
            ),
            "locked": self.locked and {"name": self.locked.name, "problem": self.locked.problem},
            "earlier": describing.describe_earlier(saved) if saved and corrected is shown else None,
            "hideAnswers": self.server_state.hide_answers,
            "choices": describing.CHOICES,
        }
        self._problem = self._notice = None
        if file:
            state |= describing.describe_file(
                file, self.server_state.draw_options, book is not None
            )
        else:
            state |= {"page": None, "saveProblem": None}
            state["recent"] = [] if book else describing.describe_recent(self.kept)
            state["phoneCodes"] = [
                {"host": host, "picture": f"phone.svg?{urlencode({'host': host})}"}
                for host in self.server_state.phone_urls
            ]
        return state | ({"name": book.page.label} if book else {})

    def tell(self, *sentences: str | None, can_undo: bool = False) -> None:
        if text := " ".join(filter(None, sentences)):
            self._notice = {"text": text, "canUndo": can_undo}

    def complain(self, error: Exception) -> None:
        self._problem = advice.explain(error)

    def catch_up(self) -> None:
        if self.file and not self.background.doing:
            self.tell(self.file.catch_up())

    def check_ready(self, revision: object) -> None:
        """Refuse a request from an outdated view, whose positions and indexes may be wrong."""
        if self.background.doing or revision not in (None, self.revision):
            raise StaleError(
                "The puzzle changed in another tab or browser. It is up to date here now."
            )

    def open_file(self) -> OpenFile:
        if self.file is None:
            raise UsageError("No puzzle is open. Choose a picture or type a grid.")
        return self.file

    def check_may_leave(self) -> None:
        if self.file and self.file.is_at_risk:
            self.tell(self.file.save())
            if self.file.is_at_risk:
                raise UsageError(
                    f"Your corrections to {self.file.name} are not saved. "
                    "Download the document before you open something else."
                )

    def open_path(self, path: Path, read_options: ReadOptions) -> None:
        if path.is_dir():
            self.book = Book(path)
            self.turn_book(0)
        else:

            def opener(given: ReadOptions) -> OpenFile:
                return open_source(path, path.name, replace(read_options, password=given.password))

            self._opened(opener(read_options), opener, None)

    def turn_book(self, index: int) -> None:
        assert self.book
        self.book.go_to(index)
        page = self.book.page

        def opener(read_options: ReadOptions) -> OpenFile:
            if page.unread and not page.document.exists():
                return open_unread(page, read_options)
            return self.server_state.open_document(page.document, read_options)

        self.close()  # a damaged page shows as empty, and can be stepped past
        try:
            self._opened(opener(self.read_options), opener, None)
        except GlyphPhotoError as error:
            self._refused(error, page.label, opener, None)

    def open_slowly(self, name: str, opener: Opener, password: str | None = None) -> None:
        self.check_may_leave()
        read_options = replace(self.read_options, password=password or self.read_options.password)
        self.locked = None
        self.background.start(
            f"Reading {name}…",
            lambda: opener(read_options),
            lambda file: self._opened(file, opener, password),
            lambda error: self._refused(error, name, opener, password),
        )

    def take(self, file: OpenFile) -> None:
        """Show a file. One that is unread waits in front of the open one, until it is read."""
        self.server_state.files.add(file)
        self.locked = None
        is_new = not (self.book or file.saver.path)
        saved = recent.earlier_work(file, file.number) if is_new else None
        self.earlier = (file, saved) if saved else None
        if saved:
            file.is_second_copy = True
        if file.unread:
            self.cropping = Cropping(file, file.number)
            return
        file.touched = time.time()
        self.file, self.cropping, self._revision = file, None, next_revision()
        others = [kept for kept in self.kept if kept is not file and not self.book]
        self.kept = [*others, file][-_MOST_KEPT:]

    def close(self) -> None:
        self.file = self.cropping = self.locked = None
        self._revision = next_revision()

    def _opened(self, file: OpenFile, opener: Opener, password: str | None) -> None:
        self.take(file)
        if (problem := file.picture_problem) and problem.code in advice.PASSWORD_CODES:
            source = file.document.source
            self._refused(problem, source.name if source else file.name, opener, password)
        elif password:  # the book's other pages need it too
            self.read_options = replace(self.read_options, password=password)

    def _refused(self, error: Exception, name: str, opener: Opener, password: str | None) -> None:
        if isinstance(error, GlyphPhotoError) and error.code in advice.PASSWORD_CODES:
            self.locked = Locked(name, opener, password and "That is not its password. Try again.")
        self.complain(error)
