"""Which pages of a batch folder a person should look at. It reads only the documents."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...solver.errors import InputError
from ...solver.wording import counted
from .order import natural

PAGES = "pages"  # the sub-folder that holds the documents
PAGE_MARK = ".page-"  # in a document's name, before its number
ANSWER_KEYS = "answer_key_to"  # a document's field: for each puzzle, the one it repeats or null


@dataclass(frozen=True, slots=True)
class ReviewPage:
    document: Path
    label: str
    concerns: tuple[str, ...]  # empty when the page needs no look


def pages_to_review(folder: Path) -> list[ReviewPage]:
    """Every page that has a document, in order, as the documents stand now."""
    if not (folder / PAGES).is_dir():
        raise InputError(f"{folder} holds no solved book. Give the --out folder of `batch`.")
    documents = sorted((folder / PAGES).glob("[!.]*.json"), key=natural)
    return [_review(path, path.stat().st_mtime_ns) for path in documents if path.is_file()]


def concerns(document: Mapping[str, Any]) -> list[tuple[str, ...]]:
    """For each puzzle of a document, what is worth checking. An answer key is not."""
    labels: list[object] = document.get(ANSWER_KEYS, [])
    keys = dict(enumerate(labels))
    return [
        () if keys.get(i) else tuple(_puzzle_concerns(puzzle, bool(document.get("dictionary"))))
        for i, puzzle in enumerate(document["puzzles"])
    ]


def _puzzle_concerns(puzzle: Mapping[str, Any], has_dictionary: bool) -> Iterator[str]:
    if puzzle["missing"]:
        yield counted(len(puzzle["missing"]), "missing word")
    if puzzle["uncertain"]:
        yield counted(len(puzzle["uncertain"]), "doubtful cell")
    if puzzle["mode"] == "line" and not puzzle["words"] and not has_dictionary:
        yield "no word list"


@functools.lru_cache(maxsize=20_000)
def _review(path: Path, _modified: int) -> ReviewPage:
    name, _, number = path.stem.partition(PAGE_MARK)
    label = f"{name}, page {number.lstrip('0')}" if number else name
    try:
        found = tuple(c for puzzle in concerns(json.loads(path.read_bytes())) for c in puzzle)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        found = ("damaged document",)
    return ReviewPage(path, label, found)
