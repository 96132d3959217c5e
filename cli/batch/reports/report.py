"""report.html: every page at a glance, those that need a look first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2

from ....solver.model.sentences import FINDING_NAMES
from ....solver.wording import counted
from ...terminal.console import as_argument
from ..folder import KEPT, LARGE, PAGES, THUMBNAILS
from ..results import PageResult
from .totals import totals

_MAX_NAMED = 30  # words or cells of one puzzle; summary.csv and its document have them all


class Fault(NamedTuple):
    page: PageResult
    puzzle: int  # on its page, from 1
    kind: str
    word: str
    message: str
    doubtful: bool = False


def report_html(
    pages: Sequence[PageResult],
    folder: Path,
    files: Sequence[str],
    file_failures: Sequence[str],
    kept: Sequence[Path],
    is_proofed: bool,
) -> bytes:
    """Render the report for `folder`. `files` names the other results, which it links to."""
    faults = {page.book_page.name: list(_faults(page)) for page in pages}
    by_kind: dict[str, list[Fault]] = {kind: [] for kind in FINDING_NAMES}
    for fault in chain.from_iterable(faults.values()):
        by_kind[fault.kind].append(fault)
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters: dict[str, Any] = {"counted": counted, "some": _some, "cells": _cells, "url": _url}
    templates.filters.update(filters)
    text = templates.get_template("report.html").render(
        totals=" ".join(totals(pages)),
        files=files,
        file_failures=file_failures,
        kept=[f"{KEPT}/{path.name}" for path in kept],
        to_look_at=sorted((p for p in pages if p.needs_a_look), key=lambda p: not p.failure),
        others=[page for page in pages if not page.needs_a_look],
        is_proofed=is_proofed,
        has_puzzles=any(page.puzzles for page in pages),
        unchecked=[page for page in pages if is_proofed and page.unchecked],
        faults=faults,
        faults_by_kind={kind: these for kind, these in by_kind.items() if these},
        fault_names=FINDING_NAMES,
        has_one_file=len({page.book_page.file for page in pages}) == 1,
        serve_command=f"glyph-photo serve {as_argument(folder)}",
        thumbnails=THUMBNAILS,
        large=LARGE,
        documents=PAGES,
    )
    return text.encode(errors="backslashreplace")


def _faults(page: PageResult) -> Iterable[Fault]:
    """Yield the findings of --proof, or without it the words that are missing or occur twice."""
    for number, puzzle in enumerate(page.puzzles, 1):
        if puzzle.findings is not None:
            for found in puzzle.findings:
                yield Fault(page, number, found.kind, found.word, found.message, found.doubtful)
        elif puzzle.is_in_totals:
            for word, near in list(puzzle.missing.items())[:_MAX_NAMED]:
                nearest = f" Nearest miss: {near}." if near else ""
                yield Fault(page, number, "missing", word, f"{word} is not in the grid.{nearest}")
            for word, places in list(puzzle.repeated.items())[:_MAX_NAMED]:
                yield Fault(page, number, "repeated", word, f"{word} is at {places}.")


def _url(name: str) -> str:
    return quote(name, errors="surrogateescape")


def _cells(positions: Iterable[tuple[int, int]]) -> str:
    return _some((f"{row + 1},{column + 1}" for row, column in positions), " · ")


def _some(items: Iterable[str], separator: str = ", ") -> str:
    listed = list(items)
    more = len(listed) - _MAX_NAMED
    return separator.join(listed[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
