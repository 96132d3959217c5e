"""Solve a book's pages in order, and give each grid a role: puzzle, key, duplicate or retake."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ...solver.errors import InputError
from ...solver.formats.document import Document
from ...solver.model.solution import Solution
from ...solver.proofing.checks import Comparison
from ...solver.search.solve import choose_mode
from ..terminal.advice import explained
from .books import BookPage
from .page_solving import SolveOptions, document_to_solve, page_result, proofed, with_roles
from .progress import progress
from .proofing import compare_whole_books
from .results import PageResult
from .review import UnreadPage
from .roles import GridSummary, Role, RoleAssigner, final_roles
from .store.documents import Documents
from .store.readings import SavedReading
from .worker_main import Failure

Load = Callable[[BookPage], SavedReading | Failure]


class BookSolver:
    """Solves and saves each page as it comes, and again if later pages change its role."""

    def __init__(self, documents: Documents, options: SolveOptions, partly_read: bool) -> None:
        self._documents, self._options = documents, options
        self._results: dict[str, PageResult] = {}
        self._grids: dict[BookPage, list[GridSummary]] = {}
        self._lists: dict[tuple[str, int], str] = {}  # the grid that each list page belongs to
        self._partly_read, self._assigner = partly_read, RoleAssigner(partly_read)
        self._provisional_roles: dict[GridSummary, Role] = {}
        self._comparisons: dict[GridSummary, Comparison] = {}  # known once all pages are in

    def add_page(self, book_page: BookPage, reading: SavedReading | Failure) -> None:
        """Solve the next page. Pages must be added in reading order."""
        if isinstance(reading, Failure):
            result = PageResult(book_page, reading.reason)
        else:
            for step in reading.lists_from:
                self._lists[book_page.solved_pdf_name, book_page.number + step] = book_page.label
            result = self._solve_or_fail(book_page, reading, None)
        self._results[book_page.name] = result

    def finish(self, load: Load) -> dict[str, PageResult]:
        """Settle the roles, remove outdated documents, and return every page's result."""
        roles = final_roles(self._provisional_roles, self._partly_read)
        if self._options.proofing:
            self._comparisons = self._compare_books(roles)
        to_solve_again = {
            book_page: [roles[grid] for grid in grids]
            for book_page, grids in self._grids.items()
            if any(roles[g] != self._provisional_roles[g] or g in self._comparisons for g in grids)
        }
        with progress("Matching keys", len(to_solve_again)) as advance:
            for book_page, own_roles in to_solve_again.items():
                if isinstance(reading := load(book_page), SavedReading):
                    self._results[book_page.name] = self._solve_or_fail(
                        book_page, reading, own_roles
                    )
                advance()
        for name, result in self._results.items():
            if not result.puzzles:
                self._documents.remove_unless_corrected(name)
                grid_page = self._lists.get(
                    (result.book_page.solved_pdf_name, result.book_page.number), ""
                )
                self._results[name] = replace(result, list_for=grid_page)
        return self._results

    def _compare_books(self, roles: Mapping[GridSummary, Role]) -> dict[GridSummary, Comparison]:
        missing = {
            grid: puzzle.missing
            for book_page, grids in self._grids.items()
            for grid, puzzle in zip(grids, self._results[book_page.name].puzzles, strict=False)
        }
        in_reading_order = {grid: roles[grid] for grid in self._provisional_roles}
        has_gaps = any(page.failure or page.unread for page in self._results.values())
        return compare_whole_books(
            in_reading_order, missing, partly_read=self._partly_read, has_gaps=has_gaps
        )

    def _solve_or_fail(
        self, book_page: BookPage, reading: SavedReading, roles: Sequence[Role] | None
    ) -> PageResult:
        """Solve a page, or record it as failed. With no `roles`, they are worked out now."""
        blank = PageResult(book_page, size=reading.size, turn=reading.turn)
        try:
            return self._solve(blank, reading, roles)
        except InputError as error:  # past one of the solver's limits
            return replace(blank, failure=explained(error))

    def _solve(
        self, blank: PageResult, reading: SavedReading, roles: Sequence[Role] | None
    ) -> PageResult:
        book_page = blank.book_page
        document, options = self._documents.current(book_page, reading), self._options
        if not document.puzzles:
            source = book_page.file.path, book_page.source_page, book_page.number
            return replace(blank, unread=reading.unread and UnreadPage(*source, *reading.unread))
        document = document_to_solve(document, book_page, options.read_options)
        if roles is None:
            roles = self._assign_provisional_roles(book_page, document, reading)
        grid_roles = list(zip(self._grids[book_page], roles, strict=True))
        document = with_roles(document, reading, grid_roles)
        if options.proofing is not None:
            document = proofed(document, grid_roles, self._comparisons, options.proofing)
        self._documents.write(book_page.name, document)
        return page_result(blank, document, reading, grid_roles, options.drawing)

    def _assign_provisional_roles(
        self, book_page: BookPage, document: Document, reading: SavedReading
    ) -> list[Role]:
        # Keys have no list, and a search of the dictionary would be wasted on them.
        unsolved = (Solution(puzzle, choose_mode(puzzle, False), ()) for puzzle in document.puzzles)
        solutions = document.solutions if any(p.words for p in document.puzzles) else unsolved
        grids = self._grids[book_page] = [
            GridSummary.of(solution, book_page, i + 1, i in reading.marked, document.edited)
            for i, solution in enumerate(solutions)
        ]
        self._provisional_roles |= {grid: self._assigner.role_of(grid) for grid in grids}
        return [self._provisional_roles[grid] for grid in grids]
