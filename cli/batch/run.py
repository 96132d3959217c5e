"""One run: read what is not yet read, solve every page in order, write the outputs.

Only this process writes, each file whole or not at all, and every output follows from the saved
readings and the corrected documents. So a run can be killed at any moment and started again.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from ...solver.errors import InputError, OutputError, UsageError
from ...solver.files import write_atomic
from ...solver.wording import counted
from .books import Book, BookPage, find_files, group_into_books
from .folder import KEYS, REPORT, SUMMARY, OutFolder, write_if_changed
from .page_ranges import PageRanges
from .plan import Plan
from .progress import progress
from .reports.keys_pdf import write_keys
from .reports.report import report_html
from .reports.solved_pdf import write_solved_pdfs
from .reports.summary import summary_csv
from .results import PageResult
from .review import UNREAD
from .solving import BookSolver, SolveOptions
from .store.documents import Documents
from .store.readings import SavedReading
from .tasks import PageRead, ReadTask, read_book_page
from .worker_main import Failure
from .workers import Workers

_MAX_BUFFERED = 16  # readings that wait for an earlier page; any more are loaded again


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
    kept: list[Path]  # corrections that fit no page
    reused: int  # pages that an earlier run had read
    written: list[str]  # the PDFs
    warnings: list[str]  # about the files that were written


def run_batch(request: Request) -> Outcome:
    out = OutFolder(request.out)
    options = request.solving.reading
    files, file_failures = find_files(request.inputs, out, options.password)
    if not files:
        names = ", ".join(map(str, request.inputs))
        nothing = f"There is no picture or PDF in {names}. Check the folder."
        raise InputError(" ".join(file_failures[:10]) or nothing)

    out.check_is_ours()
    with out.locked(), Workers(request.jobs, out.scratch) as workers:
        books = group_into_books(files, out)
        every_page = [book_page for book in books for book_page in book]
        book_pages = _choose(books, request.pages)
        pdfs = [book[0].pdf for book in books]
        out.reserve_pdfs([*pdfs, KEYS] if request.keys else pdfs)
        documents = Documents(out)
        documents.clear_others(every_page, {book_page.name for book_page in book_pages})
        plan = Plan(out, books, options, request.force)
        tasks = plan.tasks(book_pages)

        solver = BookSolver(documents, request.solving, len(book_pages) < len(every_page))
        reader = _Reader(out, plan, documents, workers)
        for book_page, reading in reader.readings(book_pages, tasks):
            solver.take(book_page, reading)
        results = solver.finish(reader.load)

        warnings = documents.notices
        write_solved_pdfs(books, results, out, options.password, workers, warnings.append)
        pages, kept = list(results.values()), documents.kept_files()
        if request.keys and any(puzzle.counts for page in pages for puzzle in page.puzzles):
            write_keys(pages, out, request.solving.drawing.paper, warnings.append)
            pdfs.append(KEYS)
        if options.password:
            keys = f"{KEYS}, " * (KEYS in pdfs)
            warnings.append(f"{keys}{REPORT}, its pictures and the documents are not encrypted.")
        out.remove_pdfs_but(pdfs)
        _save_unread_pages(pages, out)
        write_atomic(out.root / SUMMARY, summary_csv(pages))
        write_atomic(out.root / REPORT, report_html(pages, [*pdfs, SUMMARY], file_failures, kept))
        plan.finish()
    return Outcome(pages, file_failures, kept, len(book_pages) - len(tasks), pdfs, warnings)


def _save_unread_pages(pages: Sequence[PageResult], out: OutFolder) -> None:
    """For `serve`, since such a page has no document."""
    unread = {page.book_page.name: astuple(page.unread) for page in pages if page.unread}
    out.save_state(
        UNREAD, {name: [out.relative(path), *rest] for name, (path, *rest) in unread.items()}
    )


def _choose(books: Sequence[Book], pages: PageRanges) -> list[BookPage]:
    if book_pages := [
        book_page for book in books for book_page in book if book_page.number in pages
    ]:
        return book_pages
    longest = counted(max(map(len, books)), "page")
    raise UsageError(f"--pages chooses no page: the longest book has {longest}.")


@dataclass(frozen=True, slots=True)
class _Reader:
    out: OutFolder
    plan: Plan
    documents: Documents
    workers: Workers

    def readings(
        self, book_pages: Sequence[BookPage], tasks: Sequence[ReadTask]
    ) -> Iterator[tuple[BookPage, SavedReading | Failure]]:
        """Save each new reading as it comes, and yield every page's in order."""
        # Corrected pages go first, so that corrections whose puzzle moved are free for its page.
        urgent = {
            task.book_page.name for task in tasks if self.documents.corrected(task.book_page.name)
        }
        queue = sorted(tasks, key=lambda task: task.book_page.name not in urgent)
        unread = {task.book_page.name for task in tasks}
        buffered: dict[str, SavedReading | Failure] = {}  # failures, and what is next to be yielded
        waiting = deque(book_pages)

        def ready() -> Iterator[tuple[BookPage, SavedReading | Failure]]:
            while waiting and waiting[0].name not in unread and urgent.isdisjoint(unread):
                book_page = waiting.popleft()
                yield book_page, buffered.pop(book_page.name, None) or self.load(book_page)

        with progress("Reading", len(tasks)) as advance:
            for task, read in self.workers.map(read_book_page, queue, in_order=False):
                if not isinstance(read, Failure):
                    self._save(task, read)
                    if read.reading and len(buffered) < _MAX_BUFFERED:
                        buffered[task.book_page.name] = read.reading
                elif read.disk_is_full:
                    raise OutputError(f"Cannot write in {self.out.root}. Check that it has room.")
                else:
                    buffered[task.book_page.name] = read
                unread.remove(task.book_page.name)
                advance()
                yield from ready()
        with progress("Solving", len(waiting)) as advance:
            for page_and_reading in ready():
                yield page_and_reading
                advance()

    def _save(self, task: ReadTask, read: PageRead) -> None:
        thumbnail, large_picture = self.out.pictures(task.book_page.name)
        write_if_changed(thumbnail, read.thumbnail)
        write_if_changed(large_picture, read.large_picture)
        if reading := read.reading or self.plan.renewed(task):
            self.documents.save_reading(task.book_page.name, reading)

    def load(self, book_page: BookPage) -> SavedReading | Failure:
        reading = SavedReading.load(self.out.readings / book_page.name)
        return reading or Failure("Its saved reading is damaged. Run again with --force.")
