"""Print the totals, findings, warnings and failures when a run ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...solver.errors import NoPuzzleError
from ...solver.wording import counted
from ..exit_codes import PROOF_FAILED, SOME_FAILED
from ..terminal import console
from ..terminal.console import INDENT, Line, Span, as_argument
from .folder import KEYS, REPORT, SUMMARY
from .reports.totals import totals
from .run import Outcome

_MAX_WARNINGS = 5
_MAX_LINES = 200  # of findings, and of pages that could not be checked


def print_final_summary(outcome: Outcome, out: Path) -> int:
    """Print the summary, and return the exit code."""
    pages = outcome.pages
    for line in totals(pages):
        console.say(line)
    if outcome.reused:
        console.say(f"Read by an earlier run: {counted(outcome.reused, 'page')}.")
    if corrected := sum(page.corrected for page in pages):
        console.say(f"With your corrections: {counted(corrected, 'page')}.")
    pdfs = [name for name in outcome.written if name != KEYS]
    written = pdfs[0] if len(pdfs) == 1 else f"{len(pdfs)} solved PDFs"
    beside = f"{SUMMARY}, {KEYS}" if KEYS in outcome.written else SUMMARY
    console.say(f"Wrote {out / REPORT}, with {beside} and {written} beside it.")
    if doubtful := sum(page.needs_a_look and not page.failure for page in pages):
        need = "needs" if doubtful == 1 else "need"
        command = Span(f"glyph-photo serve {as_argument(out)}", bold=True)
        console.say(f"{counted(doubtful, 'page')} {need} a look: ", command)
    passes = not outcome.is_proofed or _print_proofing(outcome)
    _print_warnings(outcome)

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
        if any(page.unread for page in pages):
            raise NoPuzzleError("No grid could be read. The report says why.")
        raise NoPuzzleError("No page has a puzzle. Check the input, and --pages if you gave it.")
    return 0 if passes else PROOF_FAILED


def _print_proofing(outcome: Outcome) -> bool:
    """Print the findings and the pages that could not be checked. Return True if there are none."""
    found: list[Line] = [
        (f"{page.label_of(number)}: ", Span(f"{finding.kind}: ", bold=True), finding.message)
        for page in outcome.pages
        for number, puzzle in enumerate(page.puzzles, 1)
        for finding in puzzle.findings or ()
    ]
    unchecked: list[Line] = [
        (f"{page.book_page.label}: {page.unchecked}",) for page in outcome.pages if page.unchecked
    ]
    if found:
        _print_list(
            Span(f"Proofing found {counted(len(found), 'fault')}:", fg="red", bold=True), found
        )
    if unchecked:
        heading = f"Proofing could not check {counted(len(unchecked), 'page')} in full:"
        _print_list(Span(heading, fg="yellow", bold=True), unchecked)
    if outcome.file_failures:
        files = counted(len(outcome.file_failures), "file")
        console.say(Span(f"Proofing could not check {files}.", fg="yellow", bold=True))
    passes = not (found or unchecked or outcome.file_failures)
    if passes and any(page.puzzles for page in outcome.pages):
        has_doubts = any(page.needs_a_look for page in outcome.pages)
        caveat = ", as far as the pages were read right" if has_doubts else ""
        console.say(f"Proofing found no fault{caveat}.")
    return passes


def _print_list(heading: Span, lines: Sequence[Line]) -> None:
    console.say(heading)
    for line in lines[:_MAX_LINES]:
        console.say(INDENT, *line)
    if len(lines) > _MAX_LINES:
        console.say(INDENT, f"and {len(lines) - _MAX_LINES:,} more, in the report.")


def _print_warnings(outcome: Outcome) -> None:
    """Print the pages' commonest warnings, and those about files. The report has the rest."""
    warned = (page for page in outcome.pages if page.puzzles)
    by_page = [
        dict.fromkeys(w for p in page.puzzles if p.is_in_totals for w in p.concerns)
        for page in warned
    ]
    warnings = Counter(warning for page in by_page for warning in page)
    for warning, count in warnings.most_common(_MAX_WARNINGS):
        console.warn(f"{counted(count, 'page')}: {warning}")
    for warning in outcome.warnings:
        console.warn(warning)
    if others := outcome.of_other_books:
        console.warn(
            f"The corrections to {counted(len(others), 'page')} of an earlier input fit no page of "
            f"this run. They stay in {others[0].parent}, the first in {others[0].name}."
        )
    for path in outcome.unmatched_corrections:
        console.warn(
            f"The corrections in {path} fit no page: their puzzle is gone, or the file is damaged. "
            "Delete it when you no longer want them."
        )
