"""Write summary.csv, which has a row for each grid."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence

from ...terminal import console
from ..folder import PAGES
from ..results import PageResult, PuzzleResult

_COLUMNS = (
    *("file", "page", "puzzle", "status", "rows", "columns", "mode", "words_listed"),
    *("words_found", "missing", "repeated", "doubtful_cells", "score", "leftover"),
    *("answer_key_to", "document", "title", "same_as", "reason", "findings"),
)
# Where a spreadsheet would see a formula begin. In many countries it splits cells at semicolons.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@＝＋－＠])")


def summary_csv(pages: Sequence[PageResult]) -> bytes:
    text = io.StringIO()
    table = csv.DictWriter(text, _COLUMNS)
    table.writeheader()
    for page in pages:
        rows = [_row(page, puzzle) for puzzle in page.puzzles]
        rows += [_unread_row(page.unread.cause)] if page.unread else []
        for number, row in enumerate(rows, 1):
            row |= {"file": str(page.book_page.file.path), "page": page.book_page.number}
            cells = {k: _as_plain_text(v) if isinstance(v, str) else v for k, v in row.items()}
            table.writerow({**cells, "puzzle": number})
    # Without the byte order mark Excel takes UTF-8 for its local code page.
    return text.getvalue().encode("utf-8-sig")


def _as_plain_text(text: str) -> str:
    """Escape what a terminal would obey, and what a spreadsheet would run as a formula."""
    return _FORMULA.sub("'", console.safe(text))


def _row(page: PageResult, puzzle: PuzzleResult) -> dict[str, str | int | None]:
    is_key = puzzle.kind == "answer key"
    return {
        "status": puzzle.status if puzzle.is_in_totals else puzzle.kind,
        "rows": puzzle.shape[0],
        "columns": puzzle.shape[1],
        "mode": puzzle.mode,
        "words_listed": puzzle.listed,
        "words_found": puzzle.found,
        "missing": ", ".join(puzzle.missing),
        "repeated": ", ".join(puzzle.repeated),
        "doubtful_cells": len(puzzle.doubtful),
        "score": puzzle.score,
        "leftover": puzzle.leftover,
        "answer_key_to": puzzle.original if is_key else "",
        "document": f"{PAGES}/{page.book_page.name}.json",
        "title": puzzle.title,
        "same_as": "" if is_key else puzzle.original,
        "reason": "; ".join(puzzle.reasons),
        "findings": " | ".join(f"{f.kind}: {f.message}" for f in puzzle.findings or ()),
    }


def _unread_row(cause: str) -> dict[str, str | int | None]:
    counts = ("rows", "columns", "words_listed", "words_found", "doubtful_cells")
    return {"status": "check", "reason": cause, **dict.fromkeys(counts, 0)}
