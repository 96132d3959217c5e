"""Have the workers read the pages, and save each reading as it arrives."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...solver.errors import OutputError
from .books import BookPage
from .folder import OutFolder
from .progress import progress
from .reading_cache import ReadingCache
from .store.documents import Documents
from .store.manifest import Manifest
from .store.readings import SavedReading
from .tasks import ReadTask, ReadTaskResult, read_book_page
from .worker_main import Failure
from .workers import Workers

_MAX_BUFFERED = 16  # readings that wait in memory for an earlier page; the rest are loaded again


@dataclass(frozen=True, slots=True)
class BookReader:
    out: OutFolder
    manifest: Manifest
    cache: ReadingCache
    documents: Documents
    workers: Workers

    def readings(
        self, book_pages: Sequence[BookPage], tasks: Sequence[ReadTask]
    ) -> Iterator[tuple[BookPage, SavedReading | Failure]]:
        """Yield every page's reading in page order. Pages without a task were read before."""
        pending = {task.book_page.name for task in tasks}
        # Corrected pages are read first. If a puzzle has moved, its corrections are then released
        # before its new page is solved.
        corrected = {name for name in sorted(pending) if self.documents.corrected(name)}
        queue = sorted(tasks, key=lambda task: task.book_page.name not in corrected)
        buffered: dict[str, SavedReading | Failure] = {}
        waiting = deque(book_pages)

        def ready() -> Iterator[tuple[BookPage, SavedReading | Failure]]:
            while waiting and waiting[0].name not in pending and corrected.isdisjoint(pending):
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
                pending.remove(task.book_page.name)
                advance()
                yield from ready()
        with progress("Solving", len(waiting)) as advance:
            for page_and_reading in ready():
                yield page_and_reading
                advance()

    def load(self, book_page: BookPage) -> SavedReading | Failure:
        reading = SavedReading.load(self.out.readings / book_page.name)
        return reading or Failure("Its saved reading is damaged. Run again with --force.")

    def _save(self, task: ReadTask, read: ReadTaskResult) -> None:
        thumbnail, large_picture = self.out.pictures(task.book_page.name)
        self.manifest.write(thumbnail, read.thumbnail)
        self.manifest.write(large_picture, read.large_picture)
        if reading := read.reading or self.cache.earlier_reading_with_new_key(task):
            self.documents.save_reading(task.book_page.name, reading)
