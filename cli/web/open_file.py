"""One page that is open in the editor: its document's history, kept in step with its file."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from ...ocr.options import ReadOptions
from ...solver.editing.history import History
from ...solver.errors import GlyphPhotoError, NoPuzzleError, OutputError, UsageError
from ...solver.formats.document import Document
from ...solver.formats.safe_save import backup_notice
from ...solver.model.puzzle import Puzzle
from ..jobs.inputs import Loaded
from ..jobs.steps import with_puzzle
from .advice import PASSWORD_CODES
from .picture import Picture
from .saving import Saver

SECOND_COPY = "second_copy"  # the field of a saved document that holds `is_second_copy`
# One count for all, so that no two states of any page or browser share a number.
next_revision = count(1).__next__


@dataclass(eq=False)
class OpenFile:
    """An open page, shared by every browser that has its document open.

    The methods that change it return a notice for the user, or None.
    """

    name: str
    saver: Saver
    content: History[Document] | NoPuzzleError  # or why nothing has been read yet
    read_options: ReadOptions = field(default_factory=ReadOptions)
    picture: Picture | None = None
    number: int = 1  # among the picture's pages
    book_page: int | None = None  # a photo of a book's 7th page is page 1 of its own file
    warnings: tuple[str, ...] = ()
    picture_problem: GlyphPhotoError | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(6))
    revision: int = 0
    touched: float = field(default_factory=time.time)
    is_written: bool = False  # by this run
    save_problem: OutputError | None = None
    is_at_risk: bool = False  # it has corrections that are neither saved nor downloaded
    is_given_up: bool = False  # a person has chosen to go on without them saved
    has_encrypted_list: bool = False  # some of its words come from a file that needs a password
    # True while an offer of earlier corrections is unanswered, and None if there was no offer.
    is_second_copy: bool | None = None

    @property
    def history(self) -> History[Document]:
        if isinstance(self.content, NoPuzzleError):
            raise UsageError("No puzzle is open. Choose a picture or type a grid.")
        return self.content

    @property
    def document(self) -> Document:
        return self.history.current

    @property
    def unread(self) -> NoPuzzleError | None:
        return self.content if isinstance(self.content, NoPuzzleError) else None

    @property
    def page_count(self) -> int:
        return self.picture.pages.count if self.picture else 1

    @property
    def fits(self) -> bool:
        """Whether its cells have positions on a picture. Those of a typed grid do not."""
        return all(cell.frame for p in self.document.puzzles for _, cell in p.placed_cells())

    @property
    def is_encrypted(self) -> bool:
        """Whether the page or its list is from a file that needs a password, given or not."""
        if self.has_encrypted_list:
            return True
        if self.picture:
            return self.picture.is_encrypted
        return self.picture_problem is not None and self.picture_problem.code in PASSWORD_CODES

    @property
    def title(self) -> str:
        of_many = f", page {self.number} of {self.page_count}"
        return self.name + of_many * (self.page_count > 1)

    def with_puzzle(self, index: int, puzzle: Puzzle) -> Document:
        return with_puzzle(Loaded(self.document, "document"), index, puzzle).document

    def with_its_picture(self) -> Document:
        """Return the document, naming an uploaded picture as it is saved in the current folder."""
        if not (self.picture and (name := self.saver.picture_name())):
            return self.document
        return replace(self.document, source=Path(name), source_digest=self.picture.digest)

    def with_new(self, puzzles: tuple[Puzzle, ...]) -> Document:
        """Return the document with puzzles that were read or typed again for this same page."""
        page = self.book_page or self.number
        puzzles = tuple(replace(puzzle, page=page) for puzzle in puzzles)
        if not self.unread:
            return replace(self.document.started_afresh(puzzles), edited=True)
        source, read_options = self.picture and self.picture.path, self.read_options
        return Document(
            puzzles, source, read_options.dictionary, read_options.min_length, edited=True
        )

    def change_to(self, document: Document, *, afresh: bool = False) -> str | None:
        """Make one change that can be undone. A document that cannot be solved is refused."""
        _ = document.solutions
        if self.unread:
            self.content = History(document)
        else:
            self.history.push(document)
        if afresh:
            self.saver.writer.forget()
        return self.changed()

    def changed(self) -> str | None:
        self.revision, self.touched, self.is_given_up = next_revision(), time.time(), False
        return self.save()

    def save(self, *, overrule: bool = False) -> str | None:
        document = self.document
        if self.is_second_copy is not None:
            document = replace(document, extra={**document.extra, SECOND_COPY: self.is_second_copy})
        try:
            backup = self.saver.save(document, overrule=overrule, private=self.is_encrypted)
        except OutputError as error:
            self.save_problem, self.is_at_risk = error, True
            return None
        self.save_problem, self.is_at_risk, self.is_written = None, False, True
        return backup and self.saver.path and backup_notice(self.saver.path, backup)

    def catch_up(self, fits: Callable[[Document], bool] = lambda _: True) -> str | None:
        """Reload the file if it was changed elsewhere, unless that would lose work done here."""
        if self.save_problem or not self.saver.is_changed_elsewhere():
            return None
        with suppress(GlyphPhotoError):  # half typed, perhaps; the next save says so
            return self.reload(fits)
        return None

    def reload(self, fits: Callable[[Document], bool] = lambda _: True) -> str | None:
        """Load the file's version. Undo stops here, since earlier states lack its changes."""
        theirs, contents = self.saver.load()
        _ = theirs.solutions
        if not (fits(theirs) and self._is_of_this_page(theirs)):
            return None
        self.saver.accept(contents)
        self.content, self.revision = History(theirs), next_revision()
        self.save_problem, self.is_at_risk = None, False
        return f"{self.saver.path} was changed elsewhere. The changes are shown here now."

    def _is_of_this_page(self, document: Document) -> bool:
        if self.picture is None or document.source_digest is None:
            return True
        is_same_page = self.page_count == 1 or document.puzzles[0].page == self.number
        was = None if self.unread else self.document.source_digest
        return is_same_page and document.source_digest in (self.picture.digest, was)

    def is_saved_at(self, path: Path) -> bool:
        return self.saver.path is not None and self.saver.path.resolve() == path.resolve()
