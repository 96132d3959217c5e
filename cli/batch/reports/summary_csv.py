"""summary.csv, and the totals that the report and the terminal both give."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ....solver.wording import counted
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
        "status": puzzle.status if puzzle.counts else puzzle.kind,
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


def totals(pages: Sequence[PageResult]) -> Iterator[str]:
    """Yield one sentence that counts the pages, and one that counts the words."""
    everything = [puzzle for page in pages for puzzle in page.puzzles]
    puzzles = [puzzle for puzzle in everything if puzzle.counts]
    kinds = Counter(puzzle.kind for puzzle in everything)
    bare = [page for page in pages if not (page.puzzles or page.failure or page.unread)]
    lists = sum(bool(page.list_for) for page in bare)
    parts = [counted(len(puzzles), "puzzle")]
    if kinds["duplicate"]:
        parts[0] += f" ({counted(kinds['duplicate'], 'duplicate')})"
    parts += [counted(kinds[kind], kind) for kind in ("answer key", "retake") if kinds[kind]]
    if unread := sum(bool(page.unread) for page in pages):
        parts.append(f"{counted(unread, 'grid')} that cannot be read")
    if lists:
        parts.append(counted(lists, "list page"))
    if len(bare) > lists:
        parts.append(f"{counted(len(bare) - lists, 'page')} with no puzzle")
    if failed := sum(bool(page.failure) for page in pages):
        parts.append(f"{failed:,} failed")
    yield f"{counted(len(pages), 'page')}: {', '.join(parts)}."

    parts.clear()
    if listed := sum(puzzle.listed for puzzle in puzzles):
        found = sum(puzzle.found for puzzle in puzzles if puzzle.listed)
        parts.append(f"{found:,} of {counted(listed, 'listed word')} found")
    if guessed := sum(puzzle.guessed or 0 for puzzle in puzzles):
        parts.append(f"{counted(guessed, 'word')} guessed")
    if unlisted := sum(p.found for p in puzzles if not p.listed and p.guessed is None):
        parts.append(f"{counted(unlisted, 'dictionary word')} found")
    if lists := sum(bool(puzzle.listed and not puzzle.list_is_trusted) for puzzle in puzzles):
        parts.append(f"{counted(lists, 'list')} to check")
    if puzzles:
        parts.append(counted(sum(len(puzzle.doubtful) for puzzle in puzzles), "doubtful cell"))
        yield f"{', '.join(parts)}."
