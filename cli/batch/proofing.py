"""Compare each grid with the rest of its book: its puzzle, its key, and the other lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Finding
from ...solver.proofing.checks import Comparison
from ...solver.proofing.findings import finding
from ...solver.proofing.key_labels import PuzzleLabels
from ...solver.proofing.repeats import duplicate, key_faults, stray_key
from ...solver.proofing.swapped_lists import ListMatcher
from .roles import GridSummary, Role

Roles = Mapping[GridSummary, Role]  # in reading order


def compare_with_original(puzzle: Puzzle, role: Role, in_book: Comparison) -> Comparison:
    """Add to `in_book` the faults that show between a grid and the puzzle that it repeats."""
    findings: tuple[Finding, ...] = ()
    if role.original and role.kind == "answer key":
        findings = tuple(key_faults(puzzle, role.original.puzzle, role.original.label))
    elif role.original and role.kind == "duplicate":
        findings = (duplicate(puzzle, role.original.puzzle, role.original.label),)
    is_copy = role.kind in ("answer key", "retake")
    return replace(in_book, findings=(*findings, *in_book.findings), is_copy=is_copy)


def compare_whole_books(
    roles: Roles,
    missing: Mapping[GridSummary, Collection[str]],
    *,
    partly_read: bool,
    has_gaps: bool,
) -> dict[GridSummary, Comparison]:
    """Return what shows only once every page is known, for the grids about which anything does.

    `missing` has the listed words that each grid lacks. `partly_read` means that --pages left
    pages out, and `has_gaps` that some could not be read.
    """
    puzzles = [grid for grid, role in roles.items() if role.kind in ("puzzle", "duplicate")]
    is_complete = not (partly_read or has_gaps)
    keys = [grid for grid, role in roles.items() if role.kind == "answer key"]
    strays = [key for key in keys if puzzles and roles[key].original is None]
    findings: dict[GridSummary, list[Finding]] = defaultdict(list)
    for key in strays if is_complete else ():
        findings[key].append(stray_key(key.puzzle))
    books: dict[str, list[GridSummary]] = defaultdict(list)
    for grid in puzzles:
        books[grid.book_page.solved_pdf_name].append(grid)
    # A key may be on a page that failed, beside another key, or misread past recognition.
    may_be_unread = (
        has_gaps
        or any(concern.code == "unread-grid" for key in keys for concern in key.puzzle.concerns)
        or bool(strays)
    )
    for book in books.values():
        in_book = set(book)
        shown = {key: original for key in keys if (original := roles[key].original) in in_book}
        faults = list(_mislabelled_keys(book, shown, roles, is_complete and not strays))
        if shown and not partly_read:
            faults += _missing_keys(book, shown, roles, may_be_unread)
        for grid, fault in faults:
            findings[grid].append(fault)
    lists = ListMatcher({grid.label: grid.puzzle for grid in puzzles})
    fits = {
        grid: lists.puzzle_that_fits(grid.puzzle.words, missing.get(grid, ())) for grid in puzzles
    }
    return {
        grid: Comparison(tuple(findings[grid]), list_fits=fits.get(grid, ""))
        for grid in roles
        if findings[grid] or fits.get(grid)
    }


def _first_printing(grid: GridSummary, roles: Roles) -> GridSummary:
    return roles[grid].original or grid


def _missing_keys(
    book: Sequence[GridSummary],
    shown: Mapping[GridSummary, GridSummary],
    roles: Roles,
    doubtful: bool,
) -> Iterator[tuple[GridSummary, Finding]]:
    """Yield a finding for each puzzle with no key. `shown` maps each key to its puzzle."""
    with_keys = set(shown.values())
    sentence = "The book has answer keys, but none for this puzzle."
    for grid in book:
        if not grid.is_board and _first_printing(grid, roles) not in with_keys:
            yield grid, finding("key-missing", "", (), sentence, doubtful)


def _mislabelled_keys(
    book: Sequence[GridSummary],
    shown: Mapping[GridSummary, GridSummary],
    roles: Roles,
    has_every_puzzle: bool,
) -> Iterator[tuple[GridSummary, Finding]]:
    labels = PuzzleLabels([grid.puzzle.title for grid in book])
    index_of = {grid: index for index, grid in enumerate(book)}
    if has_every_puzzle:
        labels.number_as_the_keys_do([(key.puzzle.title, index_of[shown[key]]) for key in shown])
    for key, puzzle in shown.items():
        index = labels.other_puzzle_named(key.puzzle.title, index_of[puzzle])
        if index is not None and _first_printing(book[index], roles) is not puzzle:
            sentence = (
                f'The key is headed "{key.puzzle.title}", which stands for {_named(book[index])}. '
                f"It shows {_named(puzzle)}."
            )
            yield key, finding("key-mislabelled", "", (), sentence, False)


def _named(grid: GridSummary) -> str:
    return f'"{grid.puzzle.title}" ({grid.label})' if grid.puzzle.title else grid.label
