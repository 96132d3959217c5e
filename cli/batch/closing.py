"""What the terminal says when a run ends."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from ...solver.errors import NoPuzzleError
from ...solver.wording import counted
from ..terminal import console
from ..terminal.console import Span, as_argument
from .folder import REPORT, SUMMARY
from .reports.summary import totals
from .run import Outcome

SOME_FAILED = 6
_MOST_WARNINGS = 5


def close(outcome: Outcome, out: Path) -> int:
    """Print the summary, and return the exit code."""
    pages = outcome.pages
    for line in totals(pages):
        console.say(line)
    if outcome.reused:
        console.say(f"Read by an earlier run: {counted(outcome.reused, 'page')}.")
    if corrected := sum(page.corrected for page in pages):
        console.say(f"With your corrections: {counted(corrected, 'page')}.")
    pdfs = list(dict.fromkeys(page.book_page.pdf for page in pages))
    written = pdfs[0] if len(pdfs) == 1 else f"{len(pdfs)} solved PDFs"
    console.say(f"Wrote {out / REPORT}, with {SUMMARY} and {written} beside it.")
    if doubtful := sum(page.needs_a_look and not page.failure for page in pages):
        need = "needs" if doubtful == 1 else "need"
        command = Span(f"glyph-photo serve {as_argument(out)}", bold=True)
        console.say(f"{counted(doubtful, 'page')} {need} a look: ", command)
    _warn(outcome)

    failures = [*outcome.file_failures]
    for page in (page for page in pages if page.failure):
        is_named = page.failure.startswith(page.book_page.label)
        failures.append(page.failure if is_named else f"{page.book_page.label}: {page.failure}")
    for failure in failures:
        console.error(failure)
    if failures:
        console.note(f"{len(failures):,} failed. The rest are saved; run again to retry.")
        return SOME_FAILED
    if not any(page.puzzles for page in pages):
        raise NoPuzzleError("No page has a puzzle. Check the input, and --pages if you gave it.")
    return 0


def _warn(outcome: Outcome) -> None:
    """Of what many pages share, such as missing language data. The report has the rest."""
    warned = (page for page in outcome.pages if page.puzzles)
    by_page = [dict.fromkeys(w for p in page.puzzles for w in p.warnings) for page in warned]
    warnings = Counter(warning for page in by_page for warning in page)
    for warning, count in warnings.most_common(_MOST_WARNINGS):
        console.warn(f"{counted(count, 'page')}: {warning}")
    for path in outcome.kept:
        console.warn(
            f"The corrections in {path} fit no page: their puzzle is gone, or the file is damaged. "
            "Delete it when you no longer want them."
        )
