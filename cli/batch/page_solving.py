"""Solve one page of a book, once the roles of its grids are known."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.drawing.pdf.marks import PageMarks
from ...solver.drawing.redrawn import shapes_with_redrawn_grids
from ...solver.drawing.svg import svg_elements
from ...solver.drawing.upright import turn_of
from ...solver.formats.document import Document
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ...solver.model.words import FEWEST_LISTED
from ...solver.proofing.checks import Comparison
from ...solver.proofing.documents import PROOFING, proof_document
from ...solver.proofing.options import ProofOptions
from .books import BookPage
from .inherit import inherit_from_original, without_inherited_words
from .proofing import compare_with_original
from .results import PageResult, PuzzleResult
from .review import ANSWER_KEYS, INHERITED_WORDS, RETAKES
from .roles import GridSummary, Role
from .store.readings import SavedReading

GridRoles = Sequence[tuple[GridSummary, Role]]  # the grids of one page, in order


@dataclass(frozen=True, slots=True)
class SolveOptions:
    read_options: ReadOptions
    drawing: DrawOptions
    proofing: ProofOptions | None  # None when there is no proofing


def document_to_solve(document: Document, book_page: BookPage, options: ReadOptions) -> Document:
    """Return the page as it was read and corrected, without anything that it inherited."""
    inherited: dict[int, Sequence[str]] = {}
    with suppress(TypeError, ValueError):  # a person may have changed the field
        inherited = {
            i: list(map(str, words))
            for i, words in enumerate(document.extra.get(INHERITED_WORDS, ()))
        }
    puzzles = (
        without_inherited_words(p, inherited.get(i, ())) for i, p in enumerate(document.puzzles)
    )
    return replace(
        document,
        puzzles=tuple(replace(puzzle, page=book_page.number) for puzzle in puzzles),
        source=book_page.file.path,
        source_digest=None,
        dictionary=options.dictionary,
        min_length=options.min_length,
        encoding=options.encoding if options.dictionary else None,
    )


def with_roles(document: Document, reading: SavedReading, roles: GridRoles) -> Document:
    """Return the document with its keys and retakes noted, and filled in from their originals."""
    puzzles: list[Puzzle] = []
    inherited: list[tuple[str, ...]] = []
    for puzzle, (grid, role) in zip(document.puzzles, roles, strict=True):
        is_corrected = bool(puzzle.words) and set(puzzle.words) != set(_printed(reading, grid))
        keeps_list = is_corrected or (grid.has_list and role.kind != "retake")
        puzzles.append(inherit_from_original(puzzle, role, keeps_list))
        is_inherited = not keeps_list and role.kind in ("answer key", "retake")
        inherited.append(puzzles[-1].words if is_inherited else ())

    def originals(kind: str) -> list[str | None]:
        return [r.original.label if r.kind == kind and r.original else None for _, r in roles]

    notes = {
        ANSWER_KEYS: originals("answer key"),
        RETAKES: originals("retake"),
        INHERITED_WORDS: inherited,
    }
    extra = {name: value for name, value in document.extra.items() if name != PROOFING}
    updated = replace(document, puzzles=tuple(puzzles), extra=extra | notes)
    is_unchanged = updated.puzzles == document.puzzles
    return updated.with_solutions(document.solutions) if is_unchanged else updated


def proofed(
    document: Document,
    roles: GridRoles,
    across_book: Mapping[GridSummary, Comparison],
    options: ProofOptions,
) -> Document:
    """Proof each puzzle, also against its original and the rest of its book."""
    comparisons = [
        compare_with_original(puzzle, role, across_book.get(grid, Comparison()))
        for puzzle, (grid, role) in zip(document.puzzles, roles, strict=True)
    ]
    return proof_document(document, options, comparisons)


def page_result(
    blank: PageResult,
    document: Document,
    reading: SavedReading,
    roles: GridRoles,
    drawing: DrawOptions,
) -> PageResult:
    """Add to `blank` what the reports need of a solved page: its figures and its marks."""
    drawn = list(_solutions_to_draw(document, reading, roles))
    shapes = shapes_with_redrawn_grids(drawn, drawing, reading.size)
    turn = turn_of(drawn) if drawn else reading.turn
    solved = zip(document.solutions, roles, strict=True)
    return replace(
        blank,
        puzzles=tuple(PuzzleResult.of(solution, role) for solution, (_, role) in solved),
        corrected=document.edited,
        svg=svg_elements(shapes),
        marks=PageMarks.of(shapes, turn if drawing.upright else None),
    )


def _solutions_to_draw(
    document: Document, reading: SavedReading, roles: GridRoles
) -> Iterator[Solution]:
    """A key shows only its findings, unless it has a printed list and nothing marked."""
    for solution, (grid, role) in zip(document.solutions, roles, strict=True):
        prints_list = grid.has_list and len(_printed(reading, grid)) >= FEWEST_LISTED
        if role.kind != "answer key" or (prints_list and not grid.is_marked):
            yield solution
        elif solution.findings:
            yield Solution(solution.puzzle, solution.mode, (), findings=solution.findings)


def _printed(reading: SavedReading, grid: GridSummary) -> tuple[str, ...]:
    """Return the list that was read for the grid, which is empty if a person added the grid."""
    return next((puzzle.words for puzzle in reading.puzzles[grid.number - 1 :]), ())
