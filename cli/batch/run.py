"""One run: read what is not yet read, solve every page in order, write the outputs.

Only this process writes, each file whole or not at all, and every output follows from the saved
readings and the corrected documents. So a run can be killed at any moment and started again.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...ocr.options import ReadOptions
from ...solver.errors import InputError, OutputError, UsageError
from ...solver.files import write_atomic
from ...solver.wording import counted
from .books import Book, BookPage, bind_books, find_files
from .folder import REPORT, SUMMARY, OutFolder, write_if_changed
from .order import PageRanges
from .plan import Plan
from .progress import progress
from .reports.report import report_html
from .reports.solved_pdf import write_solved_pdfs
from .reports.summary import summary_csv
from .results import PageResult, PageSolver, SolveOptions
from .store.documents import Documents
from .store.readings import SavedReading
from .tasks import PageRead, ReadTask, read_book_page
from .worker_main import Failure
from .workers import Workers


@dataclass(frozen=True, slots=True)
class Request:
    inputs: Sequence[Path]
    out: Path
    pages: PageRanges
    jobs: int
    force: bool
    password: str | None
    reading: ReadOptions
    solving: SolveOptions


@dataclass(frozen=True, slots=True)
class Outcome:
    pages: list[PageResult]
    file_failures: list[str]
    kept: list[Path]  # corrections that fit no page
    reused: int  # pages that an earlier run had read


def run_batch(request: Request) -> Outcome:
    out = OutFolder(request.out)
    files, file_failures = find_files(request.inputs, out, request.password)
    if not files:
        names = ", ".join(map(str, request.inputs))
        nothing = f"There is no picture or PDF in {names}. Check the folder."
        raise InputError(" ".join(file_failures[:10]) or nothing)

    with out.claimed(), Workers(request.jobs, out.scratch) as workers:
        books = bind_books(files, out)
        book_pages = _choose(books, request.pages)
        documents = Documents(out)
        documents.clear_others([s for book in books for s in book], {s.name for s in book_pages})
        plan = Plan(out, request.reading, request.password, request.force)
        tasks = plan.tasks(book_pages)

        solver = PageSolver(documents, request.solving)
        reader = _Reader(out, plan, documents, workers)
        results = {
            book_page.name: solver.solve(book_page, reading)
            for book_page, reading in reader.readings(book_pages, tasks)
        }
        write_solved_pdfs(books, results, out, request.password, workers)
        pages, kept = list(results.values()), documents.kept_files()
        write_atomic(out.root / SUMMARY, summary_csv(pages))
        write_atomic(out.root / REPORT, report_html(pages, file_failures, kept))
        plan.finish()
    return Outcome(pages, file_failures, kept, len(book_pages) - len(tasks))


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
        failures: dict[str, Failure] = {}
        waiting = deque(book_pages)

        def ready() -> Iterator[tuple[BookPage, SavedReading | Failure]]:
            while waiting and waiting[0].name not in unread and urgent.isdisjoint(unread):
                book_page = waiting.popleft()
                yield book_page, failures.get(book_page.name) or self._load(book_page)

        with progress("Reading", len(tasks)) as advance:
            for task, read in self.workers.map(read_book_page, queue, in_order=False):
                if not isinstance(read, Failure):
                    self._save(task.book_page, read)
                elif read.disk_is_full:
                    raise OutputError(f"Cannot write in {self.out.root}. Check that it has room.")
                else:
                    failures[task.book_page.name] = read
                unread.remove(task.book_page.name)
                advance()
                yield from ready()
        with progress("Solving", len(waiting)) as advance:
            for page_and_reading in ready():
                yield page_and_reading
                advance()

    def _save(self, book_page: BookPage, read: PageRead) -> None:
        write_if_changed(self.out.thumbnail(book_page.name), read.thumbnail)
        if reading := self.plan.reading(book_page, read):
            self.documents.take_reading(book_page.name, reading)

    def _load(self, book_page: BookPage) -> SavedReading | Failure:
        reading = SavedReading.load(self.out.readings / book_page.name)
        return reading or Failure("Its saved reading is damaged. Run again with --force.")
