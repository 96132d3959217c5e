"""summary.csv, and the totals that the report and the terminal both give."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ....solver.wording import counted
from ..results import PageResult, PuzzleResult
from ..review import PAGES

_COLUMNS = (
    *("file", "page", "puzzle", "status", "rows", "columns", "mode", "words_listed"),
    *("words_found", "missing", "repeated", "doubtful_cells", "score", "leftover"),
    *("answer_key_to", "document"),
)
# Where a spreadsheet would see a formula begin. In many countries it splits cells at semicolons.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@＝＋－＠])")


def summary_csv(pages: Sequence[PageResult]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_COLUMNS)
    for page in pages:
        for number, puzzle in enumerate(page.puzzles, 1):
            row = _row(page, number, puzzle)
            table.writerow(_FORMULA.sub("'", v) if isinstance(v, str) else v for v in row)
    # Without the byte order mark Excel takes UTF-8 for its local code page.
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _row(page: PageResult, number: int, puzzle: PuzzleResult) -> tuple[str | int | None, ...]:
    status = "answer key" if puzzle.key_to else "check" if puzzle.concerns else "solved"
    return (
        *(str(page.book_page.file.path), page.book_page.number, number, status, *puzzle.shape),
        *(puzzle.mode, puzzle.listed, puzzle.found),
        *(", ".join(puzzle.missing), ", ".join(puzzle.repeated), len(puzzle.doubtful)),
        *(puzzle.score, puzzle.leftover, puzzle.key_to, f"{PAGES}/{page.book_page.name}.json"),
    )


def totals(pages: Sequence[PageResult]) -> Iterator[str]:
    """A sentence on the pages, and one on the words."""
    everything = [puzzle for page in pages for puzzle in page.puzzles]
    puzzles = [puzzle for puzzle in everything if not puzzle.key_to]
    parts = [counted(len(puzzles), "puzzle")]
    if keys := len(everything) - len(puzzles):
        parts.append(counted(keys, "answer key"))
    if empty := sum(not page.puzzles and not page.failure for page in pages):
        parts.append(f"{counted(empty, 'page')} with no puzzle")
    if failed := sum(bool(page.failure) for page in pages):
        parts.append(f"{failed:,} failed")
    yield f"{counted(len(pages), 'page')}: {', '.join(parts)}."

    parts.clear()
    if listed := sum(puzzle.listed for puzzle in puzzles):
        found = sum(puzzle.found for puzzle in puzzles if puzzle.listed)
        parts.append(f"{found:,} of {counted(listed, 'listed word')} found")
    if unlisted := sum(puzzle.found for puzzle in puzzles if not puzzle.listed):
        parts.append(f"{counted(unlisted, 'dictionary word')} found")
    if puzzles:
        parts.append(counted(sum(len(puzzle.doubtful) for puzzle in puzzles), "doubtful cell"))
        yield f"{', '.join(parts)}."
