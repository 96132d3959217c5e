"""Recognise a grid that repeats an earlier one, as an answer key does."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...solver.editing.compare import GridIndex
from ...solver.model.puzzle import Puzzle
from ...solver.search.solve import choose_mode, solve_puzzle
from .books import BookPage


@dataclass(frozen=True, slots=True)
class Original:
    book_page: BookPage
    number: int  # of the puzzle on its page, from 1
    words: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.book_page.label + (f", puzzle {self.number}" if self.number > 1 else "")


@dataclass(frozen=True, slots=True)
class Placed:
    puzzle: Puzzle
    original: Original | None = None
    is_bare_key: bool = False  # it prints no list, so its answers are marked already


class AnswerKeys:
    def __init__(self) -> None:
        self._seen: GridIndex[Original] = GridIndex()

    def place(self, puzzle: Puzzle, book_page: BookPage, number: int) -> Placed:
        """Give puzzles in reading order. A key with no list of its own gets its original's."""
        if choose_mode(puzzle, bool(puzzle.words)) == "path":
            return Placed(puzzle)  # a board seen twice is two pictures of one game
        original = self._seen.find(puzzle)
        if original and not _has_own_list(puzzle):
            return Placed(replace(puzzle, words=original.words), original, is_bare_key=True)
        if original and original.book_page.pdf == book_page.pdf:
            return Placed(puzzle, original)
        self._seen.add(puzzle, Original(book_page, number, puzzle.words))
        return Placed(puzzle)


def _has_own_list(puzzle: Puzzle) -> bool:
    """A key's heading may have been taken for a list."""
    return len(puzzle.words) > 2 and 2 * len(solve_puzzle(puzzle).missing) < len(puzzle.words)
