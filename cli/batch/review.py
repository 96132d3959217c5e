"""Which pages of a batch folder a person should look at. It reads only the documents."""

from __future__ import annotations

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...solver.errors import InputError
from ..terminal import counted
from .order import natural

PAGES = "pages"  # the sub-folder that holds the documents
ANSWER_KEY = "answer_key_for"  # a puzzle's field in its document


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


def concerns(puzzle: Mapping[str, Any]) -> tuple[str, ...]:
    """What is worth checking in one puzzle of a document."""
    if puzzle.get(ANSWER_KEY):
        return ()
    found: list[str] = []
    if puzzle["missing"]:
        found.append(counted(len(puzzle["missing"]), "missing word"))
    if puzzle["uncertain"]:
        found.append(counted(len(puzzle["uncertain"]), "doubtful cell"))
    return tuple(found)


@functools.lru_cache(maxsize=20_000)
def _review(path: Path, _modified: int) -> ReviewPage:
    name, _, number = path.stem.partition(".page-")
    label = f"{name}, page {number.lstrip('0')}" if number else name
    try:
        puzzles = json.loads(path.read_bytes())["puzzles"]
        found = tuple(concern for puzzle in puzzles for concern in concerns(puzzle))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        found = ("damaged document",)
    return ReviewPage(path, label, found)
