"""One run of batch: read the pages that are not yet read, solve them all, and write the results.

Only this process writes, and each file is written whole or not at all. Every result follows from
the saved readings and the corrected documents, so a run can be killed at any moment and resumed.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import astuple, dataclass
from pathlib import Path

from ...solver.errors import InputError, UsageError
from ...solver.wording import counted
from ..cleanup import temporary_files_in
from ..terminal import console
from .books import Book, BookPage, SourceFile, find_files, group_into_books
from .folder import KEYS, REPORT, SUMMARY, OutFolder
from .page_ranges import PageRanges
from .page_solving import SolveOptions
from .privacy import make_results_private, private_new_files
from .reading import BookReader
from .reading_cache import ReadingCache
from .reports.keys_pdf import keys_pdf
from .reports.report import report_html
from .reports.solved_pdf import write_solved_pdfs
from .reports.summary_csv import summary_csv
from .results import PageResult
from .review import NO_PUZZLE, UNREAD, UnreadPage
from .solving import BookSolver
from .store.documents import Documents
from .store.manifest import Manifest
from .store.migration import migrate_folder
from .workers import Workers

_MAX_FILES_NAMED = 5


@dataclass(frozen=True, slots=True)
class Request:
    inputs: Sequence[Path]
    out: Path
    pages: PageRanges
    jobs: int
    force: bool
    keys: bool
    solving: SolveOptions


@dataclass(frozen=True, slots=True)
class Outcome:
    pages: list[PageResult]
    file_failures: list[str]
    unmatched_corrections: list[Path]  # that fit no page
    of_other_books: list[Path]  # corrections that stay with an earlier run's input
    reused: int  # pages that an earlier run had read
    written: list[str]  # the names of the PDFs
    warnings: list[str]  # about the files that were written
    is_proofed: bool


def run_batch(request: Request) -> Outcome:
    """Check the inputs, prepare the --out folder, and solve the books in it."""
    out, password = OutFolder(request.out), request.solving.read_options.password
    files, file_failures = find_files(request.inputs, out, password)
    if not files:
        names = ", ".join(map(str, request.inputs))
        nothing = f"There is no picture or PDF in {names}. Check the folder."
        raise InputError(" ".join(file_failures[:10]) or nothing)

    with private_new_files() if password else nullcontext(), out.locked():
        migrate_folder(out)
        manifest = Manifest(out)
        earlier_results = manifest.top_level_files()
        for file in files:
            out.refuse_as_input(file.path, earlier_results)
        if password:
            make_results_private(out, earlier_results)
        try:
            with temporary_files_in(out.scratch), Workers(request.jobs, out.scratch) as workers:
                return _solve_books(request, files, file_failures, out, manifest, workers)
        finally:
            _report_users_files(manifest, out)  # even if the run fails or is interrupted


def _solve_books(
    request: Request,
    files: Sequence[SourceFile],
    file_failures: list[str],
    out: OutFolder,
    manifest: Manifest,
    workers: Workers,
) -> Outcome:
    options = request.solving.read_options
    books = group_into_books(files, out)
    every_page = [book_page for book in books for book_page in book]
    book_pages = _choose_pages(books, request.pages)
    pdfs = [book[0].solved_pdf_name for book in books]
    to_write = [REPORT, SUMMARY, *pdfs, *([KEYS] if request.keys else [])]
    out.refuse_if_taken(name for name in to_write if out.root / name not in manifest)

    documents = Documents(out, manifest)
    documents.remove_documents_of_other_pages(
        every_page, {book_page.name for book_page in book_pages}
    )
    cache = ReadingCache(out, books, options, request.force)
    tasks = cache.tasks_for_stale_pages(book_pages)
    reader = BookReader(out, manifest, cache, documents, workers)
    solver = BookSolver(documents, request.solving, len(book_pages) < len(every_page))
    for book_page, reading in reader.readings(book_pages, tasks):
        solver.add_page(book_page, reading)
    results = solver.finish(reader.load)

    warnings = documents.notices
    write_solved_pdfs(books, results, out, manifest, options.password, workers, warnings.append)
    pages, kept = list(results.values()), documents.kept_files()
    if request.keys and any(puzzle.is_in_totals for page in pages for puzzle in page.puzzles):
        paper = request.solving.drawing.paper
        manifest.write(out.root / KEYS, keys_pdf(pages, out, paper, warnings.append))
        pdfs.append(KEYS)
    if options.password:
        keys = f"{KEYS}, " if KEYS in pdfs else ""
        warnings.append(f"{keys}{REPORT}, its pictures and the documents are not encrypted.")
    is_proofed = request.solving.proofing is not None
    _save_unread_pages(pages, out)
    manifest.write(out.root / SUMMARY, summary_csv(pages))
    report = report_html(pages, out.root, [*pdfs, SUMMARY], file_failures, kept, is_proofed)
    manifest.write(out.root / REPORT, report)
    _delete_outdated_pdfs(manifest, pdfs)
    manifest.compact()
    cache.finish()
    others, reused = documents.corrections_of_other_books(), len(book_pages) - len(tasks)
    return Outcome(pages, file_failures, kept, others, reused, pdfs, warnings, is_proofed)


def _delete_outdated_pdfs(manifest: Manifest, written: Sequence[str]) -> None:
    """Delete an earlier run's PDFs, keys.pdf included, which would be taken for this run's."""
    for path in manifest.top_level_files():
        if path.name not in (REPORT, SUMMARY, *written):
            manifest.delete(path)


def _choose_pages(books: Sequence[Book], pages: PageRanges) -> list[BookPage]:
    if chosen := [book_page for book in books for book_page in book if book_page.number in pages]:
        return chosen
    longest = counted(max(map(len, books)), "page")
    raise UsageError(f"--pages chooses no page: the longest book has {longest}.")


def _save_unread_pages(pages: Sequence[PageResult], out: OutFolder) -> None:
    """List for `serve` the pages on which no grid was read, since they have no document."""
    listed: dict[str, list[object]] = {}
    for page in (page for page in pages if not (page.puzzles or page.failure)):
        place = page.book_page.file.path, page.book_page.source_page, page.book_page.number
        source, *facts = astuple(page.unread or UnreadPage(*place, "No puzzle found.", NO_PUZZLE))
        listed[page.book_page.name] = [out.relative(source), *facts]
    out.save_state(UNREAD, listed)


def _report_users_files(manifest: Manifest, out: OutFolder) -> None:
    # The PDFs and the summary matter more than thumbnails, so they are named first.
    moved = sorted(manifest.moved, key=lambda move: move[0].parent != out.root)
    for path, backup in moved[:_MAX_FILES_NAMED]:
        console.warn(f"{path} may hold changes of yours, so it was moved to {backup}.")
    if more := len(moved[_MAX_FILES_NAMED:]):
        console.warn(f"For the same reason, {out.backups} now holds {counted(more, 'more file')}.")
    if copies := manifest.copied:
        console.warn(
            f"{counted(len(copies), 'document')} that you changed had to be rewritten. "
            f"Your corrections are kept, and {copies[0].parent} has each file as you left it."
        )
    for path in manifest.not_deleted:
        console.warn(f"{path} is out of date, but may hold changes of yours, so it was left there.")
