"""`draw`, `save` and `load`: solutions as a picture or as a file of any kind, and back."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, TypedDict, Unpack

from PIL import Image

from .drawing.options import DrawOptions, Paper, Style
from .drawing.original import Original
from .errors import InputError, UsageError
from .exporting import check_suffix, drawn, encode, password_of
from .files import write_atomic
from .formats.document import Document
from .formats.safe_save import backup_notice
from .model.puzzle import Puzzle
from .model.solution import Solution
from .pixels import plain
from .search.solve import with_asked_words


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
    """A new picture with the words of one page's solutions marked; with none, a rendered grid."""
    solved, original, chosen = _as_solutions(solutions), _as_original(picture), _as_options(options)
    solved = _with_asked_words(solved, chosen)
    _check_drawable(solved, original, chosen)
    notices: list[str] = []
    image = drawn(solved, original, chosen, warn=notices.append)
    _pass_on(notices)
    return image


def save(
    path: str | os.PathLike[str],
    solutions: Solution | Iterable[Solution],
    picture: Image.Image | Original | None = None,
    **options: Unpack[DrawKeywords],
) -> None:
    """Write a document, a picture, an SVG, a PDF or a shareable page, as the name's ending says."""
    path, solved = _as_path(path), _as_solutions(solutions)
    original, chosen = _as_original(picture), _as_options(options)
    solved = _with_asked_words(solved, chosen)
    check_suffix(path)
    source = original and original.path
    if source and path.exists() and source.exists() and path.samefile(source):
        raise UsageError(f"Writing {path} would overwrite the picture. Give another name.")
    notices: list[str] = []
    private = password_of(original) is not None
    if path.suffix.lower() != ".json":
        _check_drawable(solved, original, chosen)
        data = encode(path.suffix, solved, original, chosen, path.stem, warn=notices.append)
        write_atomic(path, data, private=private)
    elif backup := Document.of(solved, source).save(path, private=private):
        notices.append(backup_notice(path, backup))
    _pass_on(notices)


def load(path: str | os.PathLike[str]) -> list[Puzzle]:
    """The puzzles of a saved document."""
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


def _as_original(picture: object) -> Original | None:
    if picture is None or isinstance(picture, Original):
        return picture
    if not isinstance(picture, Image.Image):
        raise UsageError(
            'Give the picture as a Pillow image, such as Image.open("puzzle.jpg"), '
            "or as a book page's `picture`."
        )

    @cache
    def as_shown() -> tuple[Image.Image, float]:
        try:
            image = plain(picture)
        except (OSError, ValueError) as error:
            raise InputError(f"The picture cannot be decoded: {error}. Open it again.") from error
        return image if image.mode == "RGB" else image.convert("RGB"), 1.0

    name = getattr(picture, "filename", None)
    return Original(as_shown, _as_path(name) if name else None)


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
