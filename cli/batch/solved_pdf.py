"""Write each book's solved PDF."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from PIL import Image

from ...solver.errors import InputError
from ...solver.files import atomic_output
from ..pdf_overlay import overlay_pdf
from ..pdf_pictures import PicturePage, write_pictures
from .books import Book, Sheet
from .folder import PDF, OutFolder, writing
from .progress import progress
from .results import PageResult
from .tasks import EncodeTask, encode_sheet
from .worker_main import Failure
from .workers import Workers


def write_solved_pdfs(
    books: Sequence[Book],
    results: dict[str, PageResult],
    out: OutFolder,
    password: str | None,
    workers: Workers,
) -> None:
    """A page that cannot be copied is left blank, and its entry in `results` says why."""
    _remove_others([book[0].pdf for book in books], out)
    for book in books:
        path, file = out.root / book[0].pdf, book[0].file
        if file.is_pdf:
            # One that can be shown but not edited goes on as pictures of its pages.
            with suppress(InputError), atomic_output(path) as stream:
                overlay_pdf(file.path, password, (_marks(s, results) for s in book), stream)
                continue
        with atomic_output(path) as stream:
            write_pictures(stream, _pictures(book, results, password, workers))


def _marks(sheet: Sheet, results: Mapping[str, PageResult]) -> bytes:
    return results[sheet.name].marks if sheet.name in results else b""


def _pictures(
    book: Book, results: dict[str, PageResult], password: str | None, workers: Workers
) -> Iterator[PicturePage]:
    tasks = (EncodeTask(sheet, password, _marks(sheet, results)) for sheet in book)
    with progress("Writing the PDF", len(book)) as advance:
        for task, page in workers.map(encode_sheet, tasks, in_order=True):
            if isinstance(page, Failure):
                known = results.get(task.sheet.name)
                if known and not known.failure:
                    results[task.sheet.name] = PageResult(task.sheet, page.reason)
                page = PicturePage.encode(Image.new("RGB", (17, 22), "white"), 1, b"")
            yield page
            advance()


def _remove_others(names: Sequence[str], out: OutFolder) -> None:
    """An earlier run's PDF of other books would pass for a result of this one."""
    earlier = out.recall("pdfs")
    with writing(out.root):
        for path in out.root.glob(f"*{PDF}"):
            if path.name in earlier and path.name not in names:
                path.unlink()
    out.note("pdfs", dict.fromkeys(names))
