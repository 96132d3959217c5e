"""Write each book's solved PDF."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from PIL import Image

from ....solver.drawing.options import Warn
from ....solver.drawing.pdf.marks import PageMarks
from ....solver.drawing.pdf.overlay import overlay_pdf
from ....solver.drawing.pdf.picture_page import PicturePage
from ....solver.drawing.pdf.pictures import write_pictures
from ....solver.errors import InputError
from ..books import Book, BookPage
from ..folder import OutFolder
from ..progress import progress
from ..results import PageResult
from ..store.manifest import Manifest
from ..tasks import EncodeTask, encode_book_page
from ..worker_main import Failure
from ..workers import Workers


def write_solved_pdfs(
    books: Sequence[Book],
    results: dict[str, PageResult],
    out: OutFolder,
    manifest: Manifest,
    password: str | None,
    workers: Workers,
    warn: Warn,
) -> None:
    """Write the PDFs. A page that cannot be copied is left blank, and fails in `results`."""
    for book in books:
        path, file = out.root / book[0].solved_pdf_name, book[0].file
        if file.is_pdf:
            marks = (_marks(book_page, results) for book_page in book)
            try:
                with manifest.output(path) as stream:
                    overlay_pdf(file.path, password, marks, stream, warn)
            except InputError:
                warn(f"{file.path} is too damaged to edit, so {path} has pictures of its pages.")
            else:
                continue
        if password and (file.is_pdf or file.is_archive):
            warn(f"{path} is not encrypted, and opens without the password.")
        with manifest.output(path) as stream:
            write_pictures(stream, _pictures(book, results, password, workers))


def _marks(book_page: BookPage, results: Mapping[str, PageResult]) -> PageMarks:
    return results[book_page.name].marks if book_page.name in results else PageMarks()


def _pictures(
    book: Book, results: dict[str, PageResult], password: str | None, workers: Workers
) -> Iterator[PicturePage]:
    tasks = (EncodeTask(book_page, password, _marks(book_page, results)) for book_page in book)
    with progress("Writing the PDF", len(book)) as advance:
        for task, page in workers.map(encode_book_page, tasks, in_order=True):
            if isinstance(page, Failure):
                known = results.get(task.book_page.name)
                if known and not known.failure:
                    results[task.book_page.name] = PageResult(task.book_page, page.reason)
                page = PicturePage.encode(Image.new("RGB", (17, 22), "white"), 1, PageMarks())
            yield page
            advance()
