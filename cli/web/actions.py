"""What a browser can ask of its workspace, by the names in its addresses."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...ocr.options import ReadOptions
from ...solver.errors import UsageError
from ...solver.model.puzzle import Puzzle
from . import advice, correcting, opening, recent
from .fields import (
    Fields,
    field,
    known_language,
    malformed,
    puzzle_index,
    rules_of,
    typed_puzzle,
    with_framing,
)
from .open_file import OpenFile
from .rereading import merge_readings, read_same_grid, with_work_of
from .workspace import Cropping, StaleError, Workspace

Action = Callable[[Workspace, Fields], None]


def open_upload(space: Workspace, name: str, data: bytes) -> None:
    _check_no_book(space)
    space.open_slowly(name, partial(opening.open_source, data, name))


def _open_typed(space: Workspace, fields: Fields) -> None:
    puzzle = typed_puzzle(fields, space.read_options)
    if space.book and (file := space.in_view) and file.unread:
        notice = file.change_to(file.with_new((puzzle,)))
    else:
        _check_no_book(space)
        space.check_may_leave()
        file = opening.open_typed(puzzle, space.read_options)
        notice = file.save()
    space.take(file)
    space.tell(notice)


def _open_recent(space: Workspace, fields: Fields) -> None:
    _check_no_book(space)
    space.check_may_leave()
    key = field(fields, "id", str)
    if kept := next((file for file in space.kept if file.key == key), None):
        space.take(kept)
        space.catch_up()
        return
    if (saved := recent.find(key)) is None:
        raise UsageError("That document is no longer there. Open its picture again.")
    file, offered = space.earlier or (None, [])
    _open_saved(space, saved, file if any(each.key == key for each in offered) else None)


def _open_saved(space: Workspace, saved: recent.Saved, same_picture: OpenFile | None) -> None:
    def opener(read_options: ReadOptions) -> OpenFile:
        # A list that was given for new pictures must not overrule the saved one.
        file = space.server_state.open_document(
            saved.path, ReadOptions(password=read_options.password)
        )
        return opening.on_picture_of(file, same_picture) if same_picture else file

    space.open_slowly(str(saved.path), opener)


def _close(space: Workspace, _: Fields) -> None:
    _check_no_book(space)
    space.check_may_leave()
    space.close()


def _unlock(space: Workspace, fields: Fields) -> None:
    if space.locked is None:
        raise StaleError("No file is waiting for a password.")
    space.open_slowly(space.locked.name, space.locked.opener, field(fields, "password", str))


def _turn_book(space: Workspace, fields: Fields) -> None:
    if space.book is None:
        raise malformed("index")
    index = field(fields, "index", int)
    space.check_may_leave()
    space.turn_book(index)


def _turn_page(space: Workspace, fields: Fields) -> None:
    """Open another page of the same PDF, with its earlier corrections."""
    file, number = space.in_view, field(fields, "page", int)
    if file is None or (picture := file.picture) is None:
        raise UsageError("This puzzle has no other pages.")
    _check_no_book(space)
    picture.pages.check_number(number)
    space.check_may_leave()
    for kept in reversed(space.kept):
        if kept.picture and (kept.picture.digest, kept.number) == (picture.digest, number):
            space.take(kept)
            return
    if saved := recent.earlier_work(file, number):
        _open_saved(space, saved[0], replace(file, number=number))
    else:
        space.open_slowly(f"page {number}", partial(opening.open_other_page, picture, number))


def _start_cropping(space: Workspace, fields: Fields) -> None:
    if space.cropping and "page" in fields:
        file, page = space.cropping.file, field(fields, "page", int)
    else:
        file = space.open_file()
        page = file.number
    if file.picture is None:
        raise UsageError("This puzzle has no picture to crop.")
    if space.book and page != file.number:
        raise UsageError("Each page of a book has its own document. Turn to that page first.")
    file.picture.preview(page)
    index = puzzle_index(fields, file.document) if "puzzle" in fields else 0
    space.cropping = Cropping(file, page, puzzle=index)


def _cancel(space: Workspace, _: Fields) -> None:
    space.background.stop()
    space.locked = None
    if not (space.book and space.file is None):  # a book's unread page has nothing behind it
        space.cropping = None


def _read(space: Workspace, fields: Fields) -> None:
    if (cropping := space.cropping) is None:
        raise StaleError("No picture is waiting to be read.")

    def failed(error: Exception) -> None:
        space.cropping = replace(cropping, problem=advice.explain(error))

    file, picture = cropping.file, cropping.file.picture
    assert picture
    old = () if file.unread else file.document.puzzles
    lang = known_language(old[cropping.puzzle]) if cropping.puzzle < len(old) else None
    read_options = with_framing(
        replace(file.read_options, lang=lang or file.read_options.lang), fields
    )
    if cropping.page == file.number:

        def read_and_merge() -> tuple[Puzzle, ...]:
            return merge_readings(old, picture.read(file.number, read_options))

        _read_again(space, file, read_and_merge, read_options, failed)
        return
    space.check_may_leave()
    read_options = replace(read_options, words=space.read_options.words)
    space.background.start(
        f"Reading page {cropping.page}…",
        lambda: opening.open_other_page(picture, cropping.page, read_options),
        space.take,
        failed,
    )


def _read_by_other_rules(space: Workspace, fields: Fields) -> None:
    """Read one puzzle again in another language. The page's other puzzles stay as they are."""
    file = space.open_file()
    if (picture := file.picture) is None:
        raise UsageError("This puzzle has no picture to read.")
    index, old = puzzle_index({"puzzle": 0, **fields}, file.document), file.document.puzzles
    rules = rules_of(fields)

    def read_one() -> tuple[Puzzle, ...]:
        new = read_same_grid(old[index], picture, file.number, replace(file.read_options, **rules))
        kept = replace(with_work_of(old[index], new), **rules)
        return (*old[:index], kept, *old[index + 1 :])

    _read_again(space, file, read_one, file.read_options, space.complain)


def _read_again(
    space: Workspace,
    file: OpenFile,
    read: Callable[[], tuple[Puzzle, ...]],
    read_options: ReadOptions,
    failed: Callable[[Exception], None],
) -> None:
    """Run `read` in the background, and make its puzzles those of the file, as one change."""
    if file is not space.file:
        space.check_may_leave()

    def done(puzzles: tuple[Puzzle, ...]) -> None:
        had_work = not file.unread and file.document.edited
        file.read_options = read_options
        backup = file.change_to(file.with_new(puzzles), afresh=True)
        space.take(file)
        space.tell("The page was read again." * had_work, backup, can_undo=had_work)

    space.background.start(f"Reading {file.name} again…", read, done, failed)


def _start_afresh(space: Workspace, _: Fields) -> None:
    if space.earlier:
        file, _offered = space.earlier
        file.is_second_copy = False
        if file.is_written:
            space.tell(file.save())
    space.earlier = None


def _check_no_book(space: Workspace) -> None:
    if space.book:
        raise UsageError("This editor shows a book. Run glyph-photo serve for other puzzles.")


ACTIONS: dict[str, Action] = {
    "edit": correcting.edit,
    "undo": correcting.undo,
    "redo": correcting.redo,
    "remove": correcting.remove_puzzle,
    "save": correcting.save,
    "discard": correcting.discard,
    "typed": _open_typed,
    "recent": _open_recent,
    "afresh": _start_afresh,
    "close": _close,
    "unlock": _unlock,
    "book": _turn_book,
    "page": _turn_page,
    "crop": _start_cropping,
    "read": _read,
    "reread": _read_by_other_rules,
}
# These are heard whatever the workspace is doing.
INTERRUPTIONS: dict[str, Action] = {
    "cancel": _cancel,
    "stop": lambda space, _: space.background.stop(),
}
