"""A browser's corrections to the puzzle that it has open."""

from __future__ import annotations

from dataclasses import replace

from ...solver.editing.doubts import cells_to_fix_alike
from ...solver.errors import UsageError
from ...solver.formats.document import Document
from ...solver.formats.json_fields import Json
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ..jobs.encryption import needs_password
from ..jobs.given_words import words_in
from ..jobs.outputs import rescue
from . import changes
from .fields import (
    Fields,
    known_language,
    positions,
    puzzle_index,
)
from .open_file import OpenFile
from .saving import ChangedElsewhereError
from .workspace import Workspace


def edit(space: Workspace, change: Fields) -> None:
    """Apply one change from the browser, after taking in any made to the file meanwhile."""
    file = space.open_file()
    index = puzzle_index(change, file.document)
    news = file.catch_up(lambda theirs: _can_be_merged(change, index, file.document, theirs))
    space.tell(news)
    before = file.document.solutions[index]
    after = changes.apply_change(before, change)
    if after != before.puzzle:
        offer = _look_alike_offer(space, index, before, after, change)
        backup = file.change_to(file.with_puzzle(index, after))
        done = changes.notice(before.puzzle, after, change)
        space.tell(done, news, backup, can_undo=bool(done))
        space.look_alikes = (space.revision, offer) if offer else None


def remove_puzzle(space: Workspace, fields: Fields) -> None:
    """Take one of several puzzles out of the document."""
    file = space.open_file()
    index, puzzles = puzzle_index(fields, file.document), file.document.puzzles
    if len(puzzles) == 1:
        raise UsageError("This is the only puzzle of the page, so it cannot be removed.")
    others = (*puzzles[:index], *puzzles[index + 1 :])
    backup = file.change_to(replace(file.document, puzzles=others, edited=True), afresh=True)
    space.tell(f"Removed puzzle {index + 1}.", backup, can_undo=True)


def add_printed_list(space: Workspace, index: int, name: str, data: bytes) -> None:
    """Add the words of a photo of the list, or of a text file, in the background."""
    file = space.open_file()
    space.catch_up()
    puzzle_index({"puzzle": index}, file.document)
    lang = known_language(file.document.puzzles[index]) or space.read_options.lang
    read_options = replace(space.read_options, lang=lang)

    def done(words: tuple[str, ...]) -> None:
        file.has_encrypted_list |= bool(read_options.password) and needs_password(data)
        before = file.document.solutions[index].puzzle
        after = changes.with_printed_list(before, words)
        backup = file.change_to(file.with_puzzle(index, after)) if after != before else None
        space.tell(changes.added(before, after), backup, can_undo=after != before)

    space.background.start(
        f"Reading {name}…", lambda: words_in(data, read_options, name), done, space.complain
    )


def undo(space: Workspace, _: Fields) -> None:
    file = space.open_file()
    file.history.undo()
    space.tell(file.changed())


def redo(space: Workspace, _: Fields) -> None:
    file = space.open_file()
    file.history.redo()
    space.tell(file.changed())


def save(space: Workspace, _: Fields) -> None:
    """Save again after a failure, or in place of changes that were made elsewhere."""
    file = space.open_file()
    space.tell(file.save(overrule=_is_in_conflict(file)))


def discard(space: Workspace, _: Fields) -> None:
    """Go on without saving, or adopt the changes that were made elsewhere."""
    file = space.open_file()
    if not _is_in_conflict(file):
        file.is_at_risk, file.is_given_up = False, True
        return
    mine = file.with_its_picture()
    if not file.reload():
        raise UsageError(f"{file.saver.path} is of another picture now. Download your document.")
    space.tell(f"Your version is kept as {rescue(mine, file.name)}.")


def _is_in_conflict(file: OpenFile) -> bool:
    return isinstance(file.save_problem, ChangedElsewhereError)


def _can_be_merged(change: Fields, index: int, ours: Document, theirs: Document) -> bool:
    """Return whether a change to `ours` can be applied to `theirs` without overruling an edit."""
    if len(ours.puzzles) != len(theirs.puzzles):
        return False
    seen, now = ours.puzzles[index], theirs.puzzles[index]
    if "cells" not in change:
        return "axis" not in change or seen.grid == now.grid
    old, new = ({at: cell.text for at, cell in p.placed_cells()} for p in (seen, now))
    touched = positions(change)
    return seen.shape == now.shape and all(old.get(at) == new.get(at) for at in touched)


def _look_alike_offer(
    space: Workspace, index: int, before: Solution, after: Puzzle, change: Fields
) -> Json | None:
    """Return the cells that were probably misread in the same way as the one just corrected."""
    if change["do"] != "set" or len(touched := positions(change)) != 1:
        return None
    row, column = touched[0]
    old, new = before.puzzle.cells[row][column], after.cells[row][column]
    if not old or not new or old.text == new.text:
        return None
    # A mistyped letter may have been typed over: the look-alikes are those of the one read.
    for document in reversed(space.open_file().history.past):
        was = document.puzzles[index] if index < len(document.puzzles) else None
        if old.origin != "person" or was is None or was.shape != after.shape:
            break
        before = document.solutions[index]
        old = was.cells[row][column] or old
    cells = [
        (r, c)
        for r, c in cells_to_fix_alike(before, (row, column), new.text)
        if after.cells[r][c] == before.puzzle.cells[r][c] and old.text != new.text
    ]
    return {"puzzle": index, "row": row, "column": column, "cells": cells} if cells else None
