"""Decide whether each grid is a puzzle, or another puzzle's answer key, duplicate or retake.

A retake is a second photo of the same sheet.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from ...solver.editing.compare import SimilarGridFinder
from ...solver.formats.headings import names_answer_key
from ...solver.model.puzzle import Cell, Puzzle
from ...solver.model.solution import Solution
from ...solver.model.words import FEWEST_LISTED
from .books import BookPage

Kind = Literal["puzzle", "answer key", "duplicate", "retake"]


@dataclass(frozen=True, slots=True, eq=False)
class GridSummary:
    """What is needed to compare a grid with others, small enough to keep for a whole book."""

    book_page: BookPage
    number: int  # on its page, from 1
    puzzle: Puzzle  # just the letters, the doubts, and the listed words that it holds
    has_list: bool
    is_marked: bool
    is_board: bool
    quality: tuple[float, ...]  # higher for the better of two photos

    @staticmethod
    def of(
        solution: Solution, book_page: BookPage, number: int, is_marked: bool, is_corrected: bool
    ) -> GridSummary:
        puzzle, listed = solution.puzzle, len(solution.words)
        found = solution.found if listed else ()
        rows = (tuple(c and _plain_cell(c.text, c.uncertain) for c in row) for row in puzzle.cells)
        # On a key, words that the grid lacks are stray text. On a puzzle they are missing words.
        may_be_a_key = is_marked or names_answer_key(puzzle.title)
        has_list = listed >= FEWEST_LISTED and (2 * len(found) > listed or not may_be_a_key)
        doubts = len(puzzle.uncertain) + len(solution.uncertain_words) + len(solution.concerns)
        confidence = sum(cell.confidence for _, cell in puzzle.placed_cells())
        return GridSummary(
            book_page,
            number,
            replace(puzzle, cells=tuple(rows), words=found, entries=(), repairs=()),
            has_list,
            is_marked,
            is_board=solution.mode == "path" and not has_list,
            quality=(has_list, is_corrected, len(found), -doubts, confidence),
        )

    @property
    def label(self) -> str:
        return self.book_page.label + (f", puzzle {self.number}" if self.number > 1 else "")

    @property
    def is_called_a_key(self) -> bool:
        """A puzzle may be called "Answers in Genesis", but then it has a list and no marks."""
        return names_answer_key(self.puzzle.title) and (self.is_marked or not self.has_list)


@dataclass(frozen=True, slots=True)
class Role:
    kind: Kind = "puzzle"
    original: GridSummary | None = None  # a key has none when its puzzle is not among those read


class RoleAssigner:
    """Gives each grid its role by comparing it with the grids that came before it."""

    def __init__(self, partly_read: bool) -> None:
        self._partly_read = partly_read  # whether the run leaves pages out
        self._by_book: dict[str, SimilarGridFinder[GridSummary]] = defaultdict(SimilarGridFinder)
        self._boards: dict[object, GridSummary] = {}

    def role_of(self, grid: GridSummary) -> Role:
        if grid.is_board:  # two pictures of one board are two results, unless a book prints both
            first = self._boards.setdefault((grid.book_page.file, repr(grid.puzzle.grid)), grid)
            return Role() if first is grid else Role("duplicate", first)
        # With no list it may be the key to another input, such as answers.pdf to puzzles.pdf.
        own = self._by_book[grid.book_page.solved_pdf_name]
        others = () if grid.has_list else (x for x in self._by_book.values() if x is not own)
        found = (index.find(grid.puzzle) for index in (own, *others))
        if original := next(filter(None, found), None):
            return Role(_kind_of_repeat(grid, original), original)
        if grid.is_called_a_key or (self._partly_read and grid.is_marked and not grid.has_list):
            return Role("answer key")
        own.add(grid.puzzle, grid)
        return Role()


def final_roles(grids: Iterable[GridSummary], partly_read: bool) -> dict[GridSummary, Role]:
    """Assign the roles again once every grid is known, since a key may precede its puzzle."""
    assigner = RoleAssigner(partly_read)
    originals_first = sorted(grids, key=lambda s: (s.is_called_a_key, s.is_marked, not s.has_list))
    return _with_the_best_photos({grid: assigner.role_of(grid) for grid in originals_first})


def _kind_of_repeat(grid: GridSummary, original: GridSummary) -> Kind:
    # A second photo with the list in it and pencil on it is a puzzle that someone has begun.
    may_be_a_retake = _may_be_one_sheet(grid, original)
    newly_marked = grid.is_marked and not original.is_marked
    if grid.is_called_a_key or (newly_marked and not (may_be_a_retake and grid.has_list)):
        return "answer key"
    if may_be_a_retake:
        return "retake"
    is_bare = original.has_list and not grid.has_list
    return "answer key" if is_bare and not _numbered_apart(grid, original) else "duplicate"


def _numbered_apart(one: GridSummary, other: GridSummary) -> bool:
    """Return whether both titles hold numbers, and the numbers differ."""
    numbers = [re.findall(r"\d+", grid.puzzle.title) for grid in (one, other)]
    return all(numbers) and numbers[0] != numbers[1]


def _may_be_one_sheet(one: GridSummary, other: GridSummary) -> bool:
    """Return whether the grids can be two pictures of one piece of paper."""
    a, b = one.book_page, other.book_page
    are_photos = a.file.is_photo and b.file.is_photo and a != b
    are_next_in_an_archive = (
        a.file == b.file and a.file.is_archive and abs(a.number - b.number) == 1
    )
    lists = [set(s.puzzle.words) for s in (one, other) if s.has_list]
    other_list = len(lists) == 2 and 2 * len(lists[0] & lists[1]) <= min(map(len, lists))
    return (are_photos or are_next_in_an_archive) and not (
        other_list or _numbered_apart(one, other)
    )


def _with_the_best_photos(roles: dict[GridSummary, Role]) -> dict[GridSummary, Role]:
    """Make the best photo of each sheet the puzzle, and the other photos its retakes."""
    best: dict[GridSummary | None, GridSummary] = {}
    for grid, role in roles.items():
        if role.kind == "retake" and role.original:
            best[role.original] = max(best.get(role.original, role.original), grid, key=_quality)
    final = {s: replace(r, original=best.get(r.original, r.original)) for s, r in roles.items()}
    for first, winner in best.items():
        if first:
            final[first] = Role("retake", winner)
        final[winner] = Role()
    return final


def _quality(grid: GridSummary) -> tuple[float, ...]:
    return grid.quality


@cache
def _plain_cell(text: str, uncertain: bool) -> Cell:
    """Share one object among all equal cells, to save memory."""
    return Cell(text, uncertain=uncertain)
