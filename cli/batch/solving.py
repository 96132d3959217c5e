"""Solve the pages that have been read. A grid's role is puzzle, answer key, duplicate or retake."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.drawing.pdf.marks import PageMarks
from ...solver.drawing.redrawn import shapes_with_redrawn_grids
from ...solver.drawing.svg import svg_elements
from ...solver.drawing.upright import turn_of
from ...solver.errors import InputError
from ...solver.formats.document import Document
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ...solver.proofing.checks import Comparison
from ...solver.proofing.documents import PROOFING, proof_document
from ...solver.proofing.options import ProofOptions
from ...solver.search.solve import choose_mode
from ..terminal.advice import explained
from .books import BookPage
from .inherit import inherit_from_original, without_inherited_words
from .progress import progress
from .proofing import compare_whole_books, compare_with_original
from .results import PageResult, PuzzleResult
from .review import ANSWER_KEYS, INHERITED_WORDS, RETAKES, UnreadPage
from .roles import GridSummary, Role, RoleAssigner, final_roles
from .store.documents import Documents
from .store.readings import SavedReading
from .worker_main import Failure

Load = Callable[[BookPage], SavedReading | Failure]


@dataclass(frozen=True, slots=True)
class SolveOptions:
    read_options: ReadOptions
    drawing: DrawOptions
    proofing: ProofOptions | None  # None when there is no proofing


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
        document = self._document(book_page, reading)
        if document is None:
            source = book_page.file.path, book_page.source_page, book_page.number
            return replace(blank, unread=reading.unread and UnreadPage(*source, *reading.unread))
        if roles is None:
            roles = self._assign_provisional_roles(book_page, document, reading)
        grids = self._grids[book_page]
        document = self._solved_in_roles(document, reading, grids, roles)
        self._documents.write(book_page.name, document)
        solved = list(zip(document.solutions, grids, roles, strict=True))
        drawn: list[Solution] = []
        for solution, grid, role in solved:
            # A key's answers are not drawn, unless it has a list and nothing marked.
            if role.kind != "answer key" or (_prints_list(reading, grid) and not grid.is_marked):
                drawn.append(solution)
            elif solution.findings:
                drawn.append(
                    Solution(solution.puzzle, solution.mode, (), findings=solution.findings)
                )
        drawing = self._options.drawing
        shapes = shapes_with_redrawn_grids(drawn, drawing, reading.size)
        turn = turn_of(drawn) if drawn else reading.turn
        return replace(
            blank,
            puzzles=tuple(PuzzleResult.of(solution, role) for solution, _, role in solved),
            corrected=document.edited,
            svg=svg_elements(shapes),
            marks=PageMarks.of(shapes, turn if drawing.upright else None),
        )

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

    def _document(self, book_page: BookPage, reading: SavedReading) -> Document | None:
        """Return the page as it was read and corrected, without anything that it inherited."""
        document = self._documents.current(book_page, reading)
        if not document.puzzles:
            return None
        inherited: dict[int, Sequence[str]] = {}
        with suppress(TypeError, ValueError):  # a person may have changed the field
            inherited = {
                i: list(map(str, words))
                for i, words in enumerate(document.extra.get(INHERITED_WORDS, ()))
            }
        puzzles = (
            without_inherited_words(p, inherited.get(i, ())) for i, p in enumerate(document.puzzles)
        )
        options = self._options.read_options
        return replace(
            document,
            puzzles=tuple(replace(puzzle, page=book_page.number) for puzzle in puzzles),
            source=book_page.file.path,
            source_digest=None,
            dictionary=options.dictionary,
            min_length=options.min_length,
            encoding=options.encoding if options.dictionary else None,
        )

    def _solved_in_roles(
        self,
        document: Document,
        reading: SavedReading,
        grids: Sequence[GridSummary],
        roles: Sequence[Role],
    ) -> Document:
        """Return the document with each puzzle given its role, solved and proofed."""
        puzzles: list[Puzzle] = []
        inherited: list[tuple[str, ...]] = []
        for puzzle, grid, role in zip(document.puzzles, grids, roles, strict=True):
            is_corrected = bool(puzzle.words) and set(puzzle.words) != set(_printed(reading, grid))
            keeps_list = is_corrected or (grid.has_list and role.kind != "retake")
            puzzles.append(inherit_from_original(puzzle, role, keeps_list))
            is_inherited = not keeps_list and role.kind in ("answer key", "retake")
            inherited.append(puzzles[-1].words if is_inherited else ())

        def originals(kind: str) -> list[str | None]:
            return [r.original.label if r.kind == kind and r.original else None for r in roles]

        notes = {
            ANSWER_KEYS: originals("answer key"),
            RETAKES: originals("retake"),
            INHERITED_WORDS: inherited,
        }
        extra = {name: value for name, value in document.extra.items() if name != PROOFING}
        updated = replace(document, puzzles=tuple(puzzles), extra=extra | notes)
        if updated.puzzles == document.puzzles:
            updated = updated.with_solutions(document.solutions)
        if self._options.proofing is None:
            return updated
        comparisons = [
            compare_with_original(puzzle, role, self._comparisons.get(grid, Comparison()))
            for puzzle, grid, role in zip(puzzles, grids, roles, strict=True)
        ]
        return proof_document(updated, self._options.proofing, comparisons)


def _printed(reading: SavedReading, grid: GridSummary) -> tuple[str, ...]:
    """Return the list that was read for the grid, which is empty if a person added the grid."""
    return next((puzzle.words for puzzle in reading.puzzles[grid.number - 1 :]), ())


def _prints_list(reading: SavedReading, grid: GridSummary) -> bool:
    return grid.has_list and len(_printed(reading, grid)) > 2
