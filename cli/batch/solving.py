"""Solve the pages that have been read, each in the role that the whole run gives it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.drawing.pdf.marks import page_marks
from ...solver.drawing.svg import svg_marks
from ...solver.errors import InputError
from ...solver.formats.document import Document
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Finding, Solution
from ...solver.proofing.checks import own_faults
from ...solver.proofing.repeats import duplicate, key_faults, stray_key
from ...solver.search.solve import choose_mode
from ..terminal.advice import explained
from .books import BookPage
from .lending import in_its_role, without_loan
from .progress import progress
from .results import PageResult, PuzzleResult
from .review import ANSWER_KEYS, LENT, RETAKES, Unread
from .roles import Casting, Role, Sighting, final_roles
from .store.documents import Documents
from .store.readings import SavedReading
from .worker_main import Failure

Load = Callable[[BookPage], SavedReading | Failure]


@dataclass(frozen=True, slots=True)
class SolveOptions:
    reading: ReadOptions
    drawing: DrawOptions
    avoided: tuple[str, ...] | None  # None when there is no proofing


class BookSolver:
    """Each page is written as it comes, and again at the end if later pages change its role."""

    def __init__(self, documents: Documents, options: SolveOptions, partly_read: bool) -> None:
        self._documents, self._options = documents, options
        self._results: dict[str, PageResult] = {}
        self._sightings: dict[BookPage, list[Sighting]] = {}
        self._lists: dict[tuple[str, int], str] = {}  # by book and page number, its grid's page
        self._partly_read, self._casting = partly_read, Casting(partly_read)
        self._first_roles: dict[Sighting, Role] = {}
        self._has_every_puzzle = False  # so that a key with none is a fault

    def take(self, book_page: BookPage, reading: SavedReading | Failure) -> None:
        """Give pages in reading order."""
        if isinstance(reading, Failure):
            result = PageResult(book_page, reading.reason)
        else:
            for step in reading.lists_from:
                self._lists[book_page.pdf, book_page.number + step] = book_page.label
            result = self._attempt(book_page, reading, None)
        self._results[book_page.name] = result

    def finish(self, load: Load) -> dict[str, PageResult]:
        """Every page's result. Documents that no longer describe their pages are removed."""
        roles = final_roles(self._first_roles, self._partly_read)
        gaps = any(result.failure or result.unread for result in self._results.values())
        self._has_every_puzzle = Role() in roles.values() and not (self._partly_read or gaps)
        stray = Role("answer key") if self._has_every_puzzle else None
        waiting = {
            book_page: [roles[seen] for seen in sightings]
            for book_page, sightings in self._sightings.items()
            if any(roles[s] != self._first_roles[s] or roles[s] == stray for s in sightings)
        }
        with progress("Matching keys", len(waiting)) as advance:
            for book_page, own_roles in waiting.items():
                if isinstance(reading := load(book_page), SavedReading):
                    self._results[book_page.name] = self._attempt(book_page, reading, own_roles)
                advance()
        for name, result in self._results.items():
            if not result.puzzles:
                self._documents.withdraw(name)
                grid_page = self._lists.get((result.book_page.pdf, result.book_page.number), "")
                self._results[name] = replace(result, list_for=grid_page)
        return self._results

    def _attempt(
        self, book_page: BookPage, reading: SavedReading, roles: Sequence[Role] | None
    ) -> PageResult:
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
            return replace(blank, unread=reading.unread and Unread(*source, *reading.unread))
        if roles is None:
            roles = self._sight(book_page, document, reading)
        sightings = self._sightings[book_page]
        document = self._cast(document, reading, sightings, roles)
        self._documents.write(book_page.name, document)
        cast = list(zip(document.solutions, sightings, roles, strict=True))
        # A key is left as printed, unless it has a list and nothing marked.
        drawn = [
            solution
            for solution, seen, role in cast
            if role.kind != "answer key" or (_prints_list(reading, seen) and not seen.is_marked)
        ]
        drawing = self._options.drawing
        marks = page_marks(drawn, drawing, reading.size)
        return replace(
            blank,
            puzzles=tuple(PuzzleResult.of(solution, role) for solution, _, role in cast),
            corrected=document.edited,
            svg=svg_marks(drawn, drawing, reading.size),
            marks=replace(marks, turn=reading.turn) if drawing.upright and not drawn else marks,
        )

    def _sight(self, book_page: BookPage, document: Document, reading: SavedReading) -> list[Role]:
        # Keys have no list, and a search of the dictionary would be wasted on them.
        unsolved = (Solution(puzzle, choose_mode(puzzle, False), ()) for puzzle in document.puzzles)
        solutions = document.solutions if any(p.words for p in document.puzzles) else unsolved
        sightings = self._sightings[book_page] = [
            Sighting.of(solution, book_page, i + 1, i in reading.marked, document.edited)
            for i, solution in enumerate(solutions)
        ]
        self._first_roles |= {seen: self._casting.role_of(seen) for seen in sightings}
        return [self._first_roles[seen] for seen in sightings]

    def _document(self, book_page: BookPage, reading: SavedReading) -> Document | None:
        """The page as it was read and corrected, with nothing from any other."""
        document = self._documents.current(book_page.name, reading)
        if not document.puzzles:
            return None
        lent: dict[int, Sequence[str]] = {}
        with suppress(TypeError, ValueError):  # a person may have changed the field
            lent = {
                i: list(map(str, words)) for i, words in enumerate(document.extra.get(LENT, ()))
            }
        puzzles = (without_loan(p, lent.get(i, ())) for i, p in enumerate(document.puzzles))
        options = self._options.reading
        return replace(
            document,
            puzzles=tuple(replace(puzzle, page=book_page.number) for puzzle in puzzles),
            source=book_page.file.path,
            source_digest=None,
            dictionary=options.dictionary,
            min_length=options.min_length,
            encoding=options.encoding if options.dictionary else None,
        )

    def _cast(
        self,
        document: Document,
        reading: SavedReading,
        sightings: Sequence[Sighting],
        roles: Sequence[Role],
    ) -> Document:
        """With each puzzle in its role, solved and proofed."""
        puzzles: list[Puzzle] = []
        lent: list[tuple[str, ...]] = []
        for puzzle, seen, role in zip(document.puzzles, sightings, roles, strict=True):
            is_persons = bool(puzzle.words) and set(puzzle.words) != set(_printed(reading, seen))
            keeps_list = is_persons or (seen.has_list and role.kind != "retake")
            puzzles.append(in_its_role(puzzle, role, keeps_list))
            is_lent = not keeps_list and role.kind in ("answer key", "retake")
            lent.append(puzzles[-1].words if is_lent else ())

        def originals(kind: str) -> list[str | None]:
            return [r.original.label if r.kind == kind and r.original else None for r in roles]

        notes = {ANSWER_KEYS: originals("answer key"), RETAKES: originals("retake"), LENT: lent}
        cast = replace(document, puzzles=tuple(puzzles), extra={**document.extra, **notes})
        solutions = document.solutions if cast.puzzles == document.puzzles else cast.solutions
        if self._options.avoided is not None:
            pairs = zip(solutions, roles, strict=True)
            solutions = [replace(s, findings=self._findings(s, role)) for s, role in pairs]
        return cast.with_solutions(solutions)

    def _findings(self, solution: Solution, role: Role) -> tuple[Finding, ...]:
        puzzle, original = solution.puzzle, role.original
        if role.kind == "answer key" and original:
            return tuple(key_faults(puzzle, original.puzzle, original.label))
        if role.kind == "answer key":
            return (stray_key(puzzle),) if self._has_every_puzzle else ()
        if role.kind == "retake":
            return ()
        again = (duplicate(puzzle, original.puzzle, original.label),) if original else ()
        return *again, *own_faults(solution, self._options.avoided or ())


def _printed(reading: SavedReading, seen: Sighting) -> tuple[str, ...]:
    """The list that was read for the grid. A person may have added the grid itself."""
    return next((puzzle.words for puzzle in reading.puzzles[seen.number - 1 :]), ())


def _prints_list(reading: SavedReading, seen: Sighting) -> bool:
    return seen.has_list and len(_printed(reading, seen)) > 2
