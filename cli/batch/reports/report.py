"""report.html: every page at a glance, those that need a look first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2

from ....solver.wording import counted
from ..folder import KEPT, LARGE, PAGES, THUMBNAILS
from ..results import PageResult
from .summary import totals

_MAX_NAMED = 30  # words or cells of one puzzle; summary.csv and its document have them all
_FAULTS = {
    "missing": "Missing",
    "repeated": "Occurs twice or more",
    "listed-twice": "Listed twice",
    "unwanted": "Unwanted word",
    "respelled": "Respelled to fit",
    "duplicate-puzzle": "Puzzle printed twice",
    "key-differs": "Key differs",
}


class Fault(NamedTuple):
    page: PageResult
    label: str
    kind: str
    word: str
    detail: str
    doubtful: bool = False


def report_html(
    pages: Sequence[PageResult],
    files: Sequence[str],
    file_failures: Sequence[str],
    kept: Sequence[Path],
) -> bytes:
    """Render the report. `files` names the other results, which it links to."""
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
        is_proofed=any(puzzle.findings is not None for page in pages for puzzle in page.puzzles),
        faults=[fault for page in pages for fault in _faults(page)],
        fault_names=_FAULTS,
        thumbnails=THUMBNAILS,
        large=LARGE,
        documents=PAGES,
    )
    return text.encode(errors="backslashreplace")


def _faults(page: PageResult) -> Iterable[Fault]:
    """Yield the findings of --proof, or without it the words that are missing or occur twice."""
    for number, puzzle in enumerate(page.puzzles, 1):
        label = page.label_of(number)
        if puzzle.findings is not None:
            for found in puzzle.findings:
                yield Fault(page, label, found.kind, found.word, found.message, found.doubtful)
        elif puzzle.counts:
            for kind, words in (("missing", puzzle.missing), ("repeated", puzzle.repeated)):
                for word, detail in list(words.items())[:_MAX_NAMED]:
                    yield Fault(page, label, kind, word, detail)


def _url(name: str) -> str:
    return quote(name, errors="surrogateescape")


def _cells(positions: Iterable[tuple[int, int]]) -> str:
    return _some((f"{row + 1},{column + 1}" for row, column in positions), " · ")


def _some(items: Iterable[str], separator: str = ", ") -> str:
    listed = list(items)
    more = len(listed) - _MAX_NAMED
    return separator.join(listed[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
