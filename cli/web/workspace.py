"""All that the editor shows. It lives on the server, so a reload loses nothing."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.editing.edits import look_alikes
from ...solver.editing.history import History
from ...solver.errors import GlyphPhotoError, NoPuzzleError, OutputError, UsageError
from ...solver.formats.document import Document
from ...solver.model.puzzle import Puzzle
from ...solver.viewer.view import Json, describe_page
from ..jobs.steps import with_puzzle
from . import changes
from .book import Book
from .changes import Fields, field
from .open_file import OpenFile, open_file
from .saving import Saver

_NO_PUZZLE = "No grid of letters was found. Crop close to it, or turn it upright, and try again."


class StaleError(UsageError):
    """The request was made on a state that has since changed."""


@dataclass(frozen=True, slots=True)
class _Cropping:
    file: OpenFile
    page: int
    problem: str | None = None


def explain(error: Exception) -> str:
    if isinstance(error, GlyphPhotoError):
        return str(error)
    return f"This is a bug in glyph-photo ({type(error).__name__}: {error}). Please report it."


class Workspace:
    """Hold `lock` around every call. A failed call changes nothing."""

    def __init__(self, reading: ReadOptions, draw_options: DrawOptions) -> None:
        """`reading` is for the files that the browser sends."""
        self.lock = threading.RLock()
        self.saved: dict[Path, None] = {}  # the documents written, in order
        self._reading, self._draw_options = reading, draw_options
        self._file: OpenFile | None = None
        self._book: Book | None = None
        self._cropping: _Cropping | None = None
        self._revision = 0
        self._busy: str | None = None
        self._problem: str | None = None
        self._save_problem: str | None = None
        self._look_alikes: Json | None = None

    def state(self) -> Json:
        if self._busy:
            return {"reading": self._busy}
        problem, self._problem = self._problem, None
        return {
            "revision": self._revision,
            "problem": problem,
            "saveProblem": self._save_problem,
            "lookAlikes": self._look_alikes,
            "book": self._book and self._book.describe(),
            "cropping": self._cropping and _describe_cropping(self._cropping),
            **self._describe_file(),
        }

    def check_ready(self, revision: int | None) -> None:
        """Positions and indexes mean nothing unless the browser saw the latest state."""
        if self._busy or revision not in (None, self._revision):
            raise StaleError("The puzzle changed in another tab. It is up to date here now.")

    def open_path(self, path: Path, reading: ReadOptions) -> None:
        if path.is_dir():
            self._book = Book(path)
            self.turn_page({"index": 0})
        else:
            self._take(open_file(path, path.name, reading))

    def open_upload(self, name: str, data: bytes) -> None:
        def read() -> None:
            try:
                opened = open_file(data, name, self._reading)
            except GlyphPhotoError as error:
                raise type(error)(str(error).replace("The file", name, 1)) from error
            self._take(opened)

        self._check_no_book()
        self._in_background(f"Reading {name}…", read)

    def open_typed(self, fields: Fields) -> None:
        self._check_no_book()
        reading = self._reading
        puzzle = replace(changes.typed_puzzle(fields), lang=reading.lang)
        dictionary = None if puzzle.words else reading.dictionary
        document = Document((puzzle,), None, dictionary, reading.min_length, edited=True)
        self._take(OpenFile("Typed grid", Saver("typed"), History(document)))
        self._changed()

    def turn_page(self, fields: Fields) -> None:
        if self._book is None:
            raise changes.malformed("index")
        book = self._book
        book.go_to(field(fields, "index", int))
        self._file = None  # a damaged page shows as empty, and can be stepped past
        self._revision += 1
        try:
            self._take(open_file(book.page.document, book.page.document.name, self._reading))
        except GlyphPhotoError as error:
            self._problem = str(error)

    def edit(self, change: Fields) -> None:
        file, history = self._open()
        index = field(change, "puzzle", int)
        if not 0 <= index < len(history.current.puzzles):
            raise changes.malformed("puzzle")
        before = history.current.solutions[index].puzzle
        after = changes.apply_change(before, change)
        if after != before:
            offer = self._offer(index, before, after, change)
            history.push(_solved(with_puzzle(file.loaded(history.current), index, after).document))
            self._changed()
            self._look_alikes = offer

    def undo(self, _: Fields) -> None:
        self._open()[1].undo()
        self._changed()

    def redo(self, _: Fields) -> None:
        self._open()[1].redo()
        self._changed()

    def start_cropping(self, fields: Fields) -> None:
        if self._cropping and "page" in fields:
            file, page = self._cropping.file, field(fields, "page", int)
        else:
            file, history = self._open()
            page = file.loaded(history.current).page_number
        if file.preview(page) is None:
            raise UsageError("This puzzle has no picture to crop.")
        self._cropping = _Cropping(file, page)

    def cancel_cropping(self, _: Fields) -> None:
        self._cropping = None

    def read_again(self, fields: Fields) -> None:
        if (cropping := self._cropping) is None:
            raise StaleError("No picture is waiting to be read.")
        file = cropping.file
        rotate, crop = fields.get("rotate"), changes.crop_of(fields)
        reading = replace(file.reading, page=cropping.page, rotate=rotate, crop=crop)

        def read() -> None:
            try:
                document = _solved(file.read_again(reading))
            except GlyphPhotoError as error:
                self._cropping = replace(cropping, problem=_in_editor(error))
                return
            with self.lock:
                if file.history:
                    file.history.push(document)
                    self._cropping = None
                    self._changed()
                else:
                    file.history = History(document)
                    self._take(file)

        self._in_background(f"Reading {file.name} again…", read)

    def picture(self, key: str, number: int) -> bytes | None:
        for file in (self._file, self._cropping and self._cropping.file):
            if file and file.key == key and (preview := file.preview(number)):
                return preview.jpeg
        return None

    def download(self, kind: str) -> tuple[str, bytes]:
        file, history = self._open()
        return file.download(kind, history.current, self._draw_options)

    def _open(self) -> tuple[OpenFile, History[Document]]:
        if self._file is None or self._file.history is None:
            raise UsageError("No puzzle is open. Choose a picture or type a grid.")
        return self._file, self._file.history

    def _check_no_book(self) -> None:
        if self._book:
            raise UsageError("This editor shows a book. Run glyph-photo serve for other puzzles.")

    def _take(self, file: OpenFile) -> None:
        """Show a file, once it is known to solve and to draw."""
        if file.history is None:
            page = file.reading.page or 1
            file.preview(page)
            self._cropping = _Cropping(file, page, _NO_PUZZLE)
            return
        file.preview(file.loaded(_solved(file.history.current)).page_number)
        with self.lock:
            self._file = file
            self._cropping = self._save_problem = self._look_alikes = None
            self._revision += 1

    def _changed(self) -> None:
        file, history = self._open()
        self._revision += 1
        self._look_alikes = self._save_problem = None
        try:
            self.saved[file.saver.save(history.current)] = None
        except OutputError as error:
            self._save_problem = f"Not saved. {error} To keep your work, download the document."

    def _in_background(self, doing: str, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except Exception as error:
                self._problem = explain(error)
            finally:
                self._busy = None

        self._busy = doing
        # No daemon: after Ctrl-C it must live to end Tesseract and remove its temporary files.
        threading.Thread(target=run, daemon=False).start()

    def _offer(self, index: int, before: Puzzle, after: Puzzle, change: Fields) -> Json | None:
        """After one cell got a new letter: the cells that were probably misread in the same way."""
        if change["do"] != "set" or len(positions := changes.positions(change)) != 1:
            return None
        row, column = positions[0]
        old, new = before.cells[row][column], after.cells[row][column]
        if not old or not new or old.text == new.text:
            return None
        place = {"puzzle": index, "row": row, "column": column}
        if self._look_alikes and place.items() <= self._look_alikes.items():
            return self._look_alikes  # a mistyped letter was typed over
        cells = look_alikes(before, (row, column))
        return {**place, "cells": cells} if cells else None

    def _describe_file(self) -> Json:
        if self._file is None:
            return {"page": None}
        file, history = self._open()
        number = file.loaded(history.current).page_number
        page = describe_page(
            history.current.solutions, file.backdrop(number), self._draw_options.style
        )
        page["puzzles"][0]["warnings"] += file.warnings
        is_saved = file.saver.path in self.saved and not self._save_problem
        return {
            "page": page,
            "opened": file.key,
            "name": self._book.page.label if self._book else file.title(number),
            "saved": f"Saved to {file.saver.path}" if is_saved else None,
            "canUndo": bool(history.past),
            "canRedo": bool(history.future),
        }


def _in_editor(error: GlyphPhotoError) -> str:
    """The reader's own advice names options of the command line."""
    return _NO_PUZZLE if isinstance(error, NoPuzzleError) else str(error)


def _solved(document: Document) -> Document:
    """Solves now, so that a refusal comes before anything has changed."""
    _ = document.solutions
    return document


def _describe_cropping(cropping: _Cropping) -> Json:
    backdrop, pages = cropping.file.backdrop(cropping.page), cropping.file.pages
    assert backdrop and pages
    return {
        "picture": backdrop.url,
        "size": backdrop.size,
        "page": cropping.page,
        "pages": pages.count,
        "problem": cropping.problem,
    }
