"""List the pages of a batch folder for the editor, each with the reasons to look at it."""

from __future__ import annotations

import functools
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...ocr.source.natural_sort import natural_sort_key
from ...solver.errors import InputError
from ...solver.formats.document import Document
from ...solver.formats.safe_save import may_hold_user_edits
from ...solver.proofing.documents import solutions_proofed_again
from ..batch.folder import PAGE_MARK, PAGES, OutFolder
from ..batch.review import NO_PUZZLE, RETAKES, UNREAD, UnreadPage, reasons


@dataclass(frozen=True, slots=True)
class ReviewPage:
    document: Path
    label: str
    reasons: tuple[str, ...]  # empty when the page needs no look
    unread: UnreadPage | None = None  # then `document` does not exist yet


def pages_to_review(folder: Path) -> list[ReviewPage]:
    """Return every page that did not fail, in page order."""
    if not (folder / PAGES).is_dir():
        raise InputError(f"{folder} holds no solved book. Give the --out folder of `batch`.")
    out = OutFolder(folder)
    pages: dict[Path, ReviewPage] = {}
    for name, facts in out.load_state(UNREAD).items():
        with suppress(TypeError, LookupError):
            unread, path = (
                UnreadPage(out.resolve(facts[0]), *facts[1:]),
                out.document(Path(name).name),
            )
            why = () if unread.code == NO_PUZZLE else (unread.cause,)
            pages[path] = ReviewPage(path, _label(path), why, unread)
    for path in filter(Path.is_file, out.pages.glob("[!.]*.json")):
        pages[path] = _review(path, path.stat().st_mtime_ns)
    return [pages[path] for path in sorted(pages, key=natural_sort_key)]


@functools.lru_cache(maxsize=20_000)
def _review(path: Path, _modified: int) -> ReviewPage:
    try:
        return ReviewPage(path, _label(path), () if _is_plainly_solved(path) else _reasons_in(path))
    except (InputError, OSError, TypeError):
        return ReviewPage(path, _label(path), ("damaged document",))


def _is_plainly_solved(path: Path) -> bool:
    """Trust the saved status of a document that nobody changed, which saves solving it."""
    if may_hold_user_edits(path) or not path.stat().st_size:
        return False
    puzzles = json.loads(path.read_bytes())["puzzles"]
    return all(puzzle["status"] == "solved" and not puzzle.get("findings") for puzzle in puzzles)


def _reasons_in(path: Path) -> tuple[str, ...]:
    document = Document.load(path)
    retakes = {index for index, better in enumerate(document.extra.get(RETAKES, ())) if better}
    solutions = solutions_proofed_again(document)
    in_use = (s for index, s in enumerate(solutions) if index not in retakes)
    return tuple(reason for solution in in_use for reason in reasons(solution))


def _label(path: Path) -> str:
    name, _, number = path.stem.partition(PAGE_MARK)
    return f"{name}, page {number.lstrip('0')}" if number else name
