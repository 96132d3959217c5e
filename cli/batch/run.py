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
from ..terminal import counted
from .books import Book, Sheet, bind_books, find_files
from .documents import Documents
from .folder import REPORT, SUMMARY, OutFolder, write_if_changed
from .order import PageRanges
from .plan import Plan
from .progress import progress
from .readings import Reading
from .report import report_html
from .results import PageResult, PageSolver, SolveOptions
from .solved_pdf import write_solved_pdfs
from .summary import summary_csv
from .tasks import PageRead, ReadTask, read_sheet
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
        sheets = _choose(books, request.pages)
        documents = Documents(out)
        documents.clear_others([s for book in books for s in book], {s.name for s in sheets})
        plan = Plan(out, request.reading, request.password, request.force)
        tasks = plan.tasks(sheets)

        solver = PageSolver(documents, request.solving)
        reader = _Reader(out, plan, documents, workers)
        results = {
            sheet.name: solver.solve(sheet, reading)
            for sheet, reading in reader.readings(sheets, tasks)
        }
        write_solved_pdfs(books, results, out, request.password, workers)
        pages, kept = list(results.values()), documents.kept_files()
        write_atomic(out.root / SUMMARY, summary_csv(pages))
        write_atomic(out.root / REPORT, report_html(pages, file_failures, kept))
        plan.finish()
    return Outcome(pages, file_failures, kept, len(sheets) - len(tasks))


def _choose(books: Sequence[Book], pages: PageRanges) -> list[Sheet]:
    if sheets := [sheet for book in books for sheet in book if sheet.number in pages]:
        return sheets
    longest = counted(max(map(len, books)), "page")
    raise UsageError(f"--pages chooses no page: the longest book has {longest}.")


@dataclass(frozen=True, slots=True)
class _Reader:
    out: OutFolder
    plan: Plan
    documents: Documents
    workers: Workers

    def readings(
        self, sheets: Sequence[Sheet], tasks: Sequence[ReadTask]
    ) -> Iterator[tuple[Sheet, Reading | Failure]]:
        """Save each new reading as it comes, and yield every sheet's in order."""
        # Corrected pages go first, so that corrections whose puzzle moved are free for its page.
        urgent = {task.sheet.name for task in tasks if self.documents.corrected(task.sheet.name)}
        queue = sorted(tasks, key=lambda task: task.sheet.name not in urgent)
        unread = {task.sheet.name for task in tasks}
        failures: dict[str, Failure] = {}
        waiting = deque(sheets)

        def ready() -> Iterator[tuple[Sheet, Reading | Failure]]:
            while waiting and waiting[0].name not in unread and urgent.isdisjoint(unread):
                sheet = waiting.popleft()
                yield sheet, failures.get(sheet.name) or self._load(sheet)

        with progress("Reading", len(tasks)) as advance:
            for task, read in self.workers.map(read_sheet, queue, in_order=False):
                if not isinstance(read, Failure):
                    self._save(task.sheet, read)
                elif read.disk_is_full:
                    raise OutputError(f"Cannot write in {self.out.root}. Check that it has room.")
                else:
                    failures[task.sheet.name] = read
                unread.remove(task.sheet.name)
                advance()
                yield from ready()
        with progress("Solving", len(waiting)) as advance:
            for sheet_and_reading in ready():
                yield sheet_and_reading
                advance()

    def _save(self, sheet: Sheet, read: PageRead) -> None:
        write_if_changed(self.out.thumbnail(sheet.name), read.thumbnail)
        if reading := self.plan.reading(sheet, read):
            self.documents.take_reading(sheet.name, reading)

    def _load(self, sheet: Sheet) -> Reading | Failure:
        reading = Reading.load(self.out.readings / sheet.name)
        return reading or Failure("Its saved reading is damaged. Run again with --force.")
