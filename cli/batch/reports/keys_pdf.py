"""keys.pdf: a redrawn answer key to each puzzle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....solver.drawing.options import Paper, Warn
from ....solver.formats.document import Document
from ....solver.model.solution import Solution
from ..folder import OutFolder
from ..results import PageResult


def keys_pdf(pages: Sequence[PageResult], out: OutFolder, paper: Paper | None, warn: Warn) -> bytes:
    # Loading the PDF library takes 0.3 s, which only --keys should cost.
    from ....solver.drawing.pdf.sheets import sheets_pdf
    from ....solver.drawing.sheets.key import key_section

    sheets = key_section(_captioned(pages, out), paper)
    return sheets_pdf(sheets, warn, "Answer keys")


def _captioned(pages: Sequence[PageResult], out: OutFolder) -> Iterator[tuple[Solution, str]]:
    """Yield each puzzle with its caption, loading one document at a time to save memory."""
    has_several_books = len({page.book_page.solved_pdf_name for page in pages}) > 1
    for page in (page for page in pages if any(puzzle.is_in_totals for puzzle in page.puzzles)):
        book_page = page.book_page
        caption = f"Page {book_page.number}"
        if book_page.file.is_photo:
            caption = book_page.file.name
        elif has_several_books:
            caption = f"{book_page.file.name}, page {book_page.number}"
        solutions = Document.load(out.document(book_page.name)).solutions
        for number, (solution, puzzle) in enumerate(zip(solutions, page.puzzles, strict=False), 1):
            if puzzle.is_in_totals:
                yield solution, caption + (f", puzzle {number}" if len(solutions) > 1 else "")
