"""The public functions that turn solutions into a picture, a file or a dict, and load them."""

from __future__ import annotations

import io
import json
import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, BinaryIO, TypedDict, Unpack

from PIL import Image

from .drawing.given_picture import is_resized, original_of
from .drawing.options import DrawOptions, Paper, Style
from .drawing.original import Original
from .errors import OutputError, UsageError
from .exporting import SUFFIXES, check_suffix, draw_picture, encode, password_of
from .files import write_atomic
from .formats.document import Document
from .formats.safe_save import ProgramWriter, backup_notice
from .model.puzzle import Puzzle
from .model.solution import Solution
from .search.solve import with_asked_words

_WRITER = ProgramWriter()


class DrawKeywords(TypedDict, total=False):
    """The fields of `DrawOptions`."""

    style: Style
    show: str | Sequence[str]
    hint: str | Sequence[str]
    doubts: bool
    upright: bool
    paper: Paper | None


def draw(
    solutions: Solution | Iterable[Solution],
    picture: Image.Image | Original | None = None,
    **options: Unpack[DrawKeywords],
) -> Image.Image:
    """Return a new picture with the words marked. With no `picture`, the grid is rendered."""
    chosen = _as_options(options)
    solved = _with_asked_words(_as_solutions(solutions), chosen)
    original = _as_original(picture, solved)
    _check_drawable(solved, original, chosen)
    notices: list[str] = []
    image = draw_picture(solved, original, chosen, warn=notices.append)
    _pass_on(notices)
    return image


def save(
    path: str | os.PathLike[str] | BinaryIO,
    solutions: Solution | Iterable[Solution],
    picture: Image.Image | Original | None = None,
    *,
    format: str | None = None,
    **options: Unpack[DrawKeywords],
) -> None:
    """Write a document, a picture, an SVG, a PDF, a shareable page or typed text.

    `path` may also be an open binary file, which is left open. `format`, such as "png", takes the
    place of the ending of the file's name.
    """
    target, chosen = _as_path_or_stream(path), _as_options(options)
    solved = _with_asked_words(_as_solutions(solutions), chosen)
    original, name = _as_original(picture, solved), _name_of(target)
    suffix, source = _suffix(name, format), original and original.path
    if source and name and name.exists() and source.exists() and name.samefile(source):
        raise UsageError(f"Writing {name} would overwrite the picture. Give another name.")
    if isinstance(picture, Image.Image) and is_resized(picture, solved[0].puzzle):
        source = None  # a document's positions do not fit a resized copy
    notices: list[str] = []
    private = password_of(original) is not None
    if suffix != ".json":
        if suffix != ".txt":
            _check_drawable(solved, original, chosen)
        title = name.stem if name else "Puzzle"
        data = encode(suffix, solved, original, chosen, title, warn=notices.append)
        _write(target, data, private=private)
    elif not isinstance(target, Path):
        _write(target, Document.of(solved, source).to_json(name and name.parent).encode())
    elif backup := Document.of(solved, source).save(target, _WRITER, private=private):
        notices.append(backup_notice(target, backup))
    _pass_on(notices)


def to_dict(solutions: Solution | Iterable[Solution]) -> dict[str, Any]:
    """Return the document of one solution, or of those of a page, as plain JSON values."""
    return json.loads(Document.of(_as_solutions(solutions)).to_json(Path()))


def load(path: str | os.PathLike[str]) -> list[Puzzle]:
    """Return the puzzles of a saved document."""
    return list(Document.load(_as_path(path)).puzzles)


def _with_asked_words(solutions: Iterable[Solution], options: DrawOptions) -> tuple[Solution, ...]:
    return tuple(with_asked_words(each, (*options.show, *options.hint)) for each in solutions)


def _pass_on(notices: Iterable[str]) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=3)


def _as_path(path: Any) -> Path:
    try:
        return Path(os.fsdecode(path))
    except TypeError:
        raise UsageError('Give the file\'s name first, such as "puzzle.json".') from None


def _as_path_or_stream(given: Any) -> Path | BinaryIO:
    if isinstance(given, io.TextIOBase):
        raise UsageError('That file is open for text. Give one that was opened with "wb".')
    return given if hasattr(given, "write") else _as_path(given)


def _name_of(target: Path | BinaryIO) -> Path | None:
    name = target if isinstance(target, Path) else getattr(target, "name", None)
    return Path(name) if isinstance(name, str | Path) else None


def _suffix(name: Path | None, format: object) -> str:
    """Return the kind of file to write, such as ".png"."""
    if format is None and name:
        check_suffix(name)
        return name.suffix.lower()
    suffix = f".{str(format).lower().removeprefix('.')}"
    if suffix not in SUFFIXES:
        known = ", ".join(each.removeprefix(".") for each in SUFFIXES)
        raise UsageError(f"Cannot tell what to write. Give format as one of {known}.")
    return suffix


def _write(target: Path | BinaryIO, data: bytes, *, private: bool = False) -> None:
    if isinstance(target, Path):
        write_atomic(target, data, private=private)
        return
    try:
        target.write(data)
    except (OSError, ValueError, TypeError) as error:
        raise OutputError(
            f"Cannot write to the file: {error}.",
            'Check that it is open with "wb", and that its disk has room.',
        ) from error


def _as_solutions(solutions: Any) -> tuple[Solution, ...]:
    given: tuple[Any, ...] = tuple(solutions) if hasattr(solutions, "__iter__") else (solutions,)
    if any(isinstance(each, Puzzle) for each in given):
        raise UsageError("That is a Puzzle. Give its Solution: solve(puzzle).")
    if not given or not all(isinstance(each, Solution) for each in given):
        raise UsageError("Give a Solution or a list of them, as `solve` returns.")
    return given


def _as_options(options: Any) -> DrawOptions:
    known = [field.name for field in fields(DrawOptions)]
    for name in options:
        if name not in known:
            raise UsageError(f'There is no option "{name}". Choose from {", ".join(known)}.')
    return DrawOptions(**options)


def _as_original(picture: object, solutions: Sequence[Solution]) -> Original | None:
    if picture is None or isinstance(picture, Original):
        return picture
    if not isinstance(picture, Image.Image):
        raise UsageError(
            'Give the picture as a Pillow image, such as Image.open("puzzle.jpg"), '
            "or as a book page's `picture`."
        )
    return original_of(picture, [solution.puzzle for solution in solutions])


def _check_drawable(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions
) -> None:
    if original is None or options.is_sheet:
        return
    puzzles = [solution.puzzle for solution in solutions]
    if not all(any(cell.frame for _, cell in puzzle.placed_cells()) for puzzle in puzzles):
        raise UsageError(
            "The puzzle was not read from a picture, so its cells have no place on one. "
            "Leave the picture out, or give a solution of what `read` returns."
        )
    if len({puzzle.page for puzzle in puzzles}) > 1:
        raise UsageError("The puzzles are on several pages. Give those of the picture's page.")
