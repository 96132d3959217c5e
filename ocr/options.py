"""What a caller can say about how a page is to be read and solved."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import cast

from ..solver.errors import UsageError
from ..solver.formats.word_list import with_list
from ..solver.languages import AUTO, language
from ..solver.limits import MAX_SIDE
from ..solver.model.puzzle import Mode, Puzzle, check_mode
from ..solver.model.rules import check_game


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The options for reading a page.

    Coordinates are pixels of the full-size picture, or points of a PDF. An option that is left at
    its default does not override a saved document.
    """

    lang: str = AUTO
    mode: Mode = "auto"
    words: tuple[str, ...] | None = None  # replaces the printed list; () reads no list
    game: str | None = None
    diagonals: bool = True
    wrap: bool = False
    dictionary: str | None = None
    min_length: int | None = None
    encoding: str | None = None  # of text files that are not Unicode
    page: int | None = None
    password: str | None = None
    rotate: int | None = None  # degrees clockwise that make the page upright
    crop: tuple[float, ...] | None = None  # x, y, width, height
    corners: tuple[float, ...] | None = None  # x, y of four cells' centres, clockwise
    size: tuple[int, ...] | None = None  # rows and columns between the `corners`
    debug: Path | None = None

    def __post_init__(self) -> None:
        check_mode(self.mode)
        check_game(self.game, self.mode)
        if self.lang != AUTO:
            object.__setattr__(self, "lang", language(self.lang).code)
        if self.rotate not in (None, 0, 90, 180, 270):
            raise UsageError(
                f"Cannot rotate by {self.rotate}.", "Give 0, 90, 180 or 270.", "rotate"
            )
        if self.page is not None and not _whole(self.page):
            raise UsageError(f"There is no page {self.page!r}. Give a whole number from 1.")
        crop = _numbers(self.crop, 4)
        if self.crop is not None and not (crop and min(crop[2:]) > 0):
            advice = "Give four numbers: x, y, and a width and a height above 0."
            raise UsageError("That is no crop.", advice, "crop")
        corners = _numbers(self.corners, 8)
        if self.corners is not None and not (corners and _is_convex(corners)):
            advice = "Give x and y of the four corner cells' centres, going round the grid."
            raise UsageError("Those are not a grid's corners.", advice, "corners")
        size = _numbers(self.size, 2)
        if self.size is not None and not (size and all(_whole(n, 2, MAX_SIDE) for n in size)):
            advice = f"Give its rows and columns, each from 2 to {MAX_SIDE}."
            raise UsageError("That is no size of a grid.", advice, "size")
        if size and not corners:
            raise UsageError("A size needs the grid's corners.", "Give them too.", "lone-size")
        object.__setattr__(self, "crop", crop)
        object.__setattr__(self, "corners", corners)
        object.__setattr__(self, "size", size and tuple(map(int, size)))

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with the list, the language and the rules that were asked for."""
        if self.words is not None:
            puzzle = with_list(puzzle, self.words)
        return replace(
            puzzle,
            mode="path" if self.game else puzzle.mode if self.mode == "auto" else self.mode,
            lang=puzzle.lang if self.lang == AUTO else self.lang,
            game=None if self.mode == "line" else self.game or puzzle.game,
            diagonals=self.diagonals and puzzle.diagonals,
            wrap=self.wrap or puzzle.wrap,
        )


def _whole(number: object, least: float = -math.inf, most: float = math.inf) -> bool:
    return isinstance(number, Real) and number % 1 == 0 and least <= float(number) <= most


def _numbers(values: object, count: int) -> tuple[float, ...] | None:
    """So many finite numbers, which may come in pairs; None for anything else."""
    if not isinstance(values, Iterable):
        return None
    flat: list[object] = []
    for value in cast("Iterable[object]", values):
        flat += cast("Iterable[object]", value) if isinstance(value, Iterable) else [value]
    numbers = tuple(float(v) for v in flat if isinstance(v, Real) and abs(float(v)) < 1e9)
    return numbers if len(numbers) == len(flat) == count else None


def _is_convex(corners: tuple[float, ...]) -> bool:
    points = [complex(x, y) for x, y in zip(corners[::2], corners[1::2], strict=True)]
    sides = [points[i] - points[i - 1] for i in range(4)]
    turns = [(sides[i] * sides[i - 1].conjugate()).imag for i in range(4)]
    return min(turns) > 0 or max(turns) < 0
