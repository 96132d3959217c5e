"""Which pages of a batch folder a person should look at, and why."""

from __future__ import annotations

import functools
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...ocr.source.natural_sort import natural_sort_key
from ...solver.errors import InputError
from ...solver.formats.document import Document
from ...solver.formats.safe_save import holds_work
from ...solver.model.solution import Solution
from ...solver.proofing.documents import solutions_proofed_again
from ...solver.wording import counted
from .folder import PAGE_MARK, PAGES, OutFolder

# The fields that batch adds to a document. Each has one entry for each puzzle.
ANSWER_KEYS = "answer_key_to"  # the puzzle that it is the key to, or null
RETAKES = "retake_of"  # the better photo of it, or null
INHERITED_WORDS = "lent_words"  # the list that it inherited from that puzzle or photo

UNREAD = "unread"  # the state file that lists the pages on which no grid was read
NO_PUZZLE = "no-puzzle"  # the code of such a page if no grid was even seen on it


@dataclass(frozen=True, slots=True)
class Unread:
    """A page on which no grid was read."""

    source: Path
    number: int  # of the page in `source`
    page: int  # in its book
    cause: str
    code: str


@dataclass(frozen=True, slots=True)
class ReviewPage:
    document: Path
    label: str
    concerns: tuple[str, ...]  # empty when the page needs no look
    unread: Unread | None = None  # then `document` does not exist yet


def reasons(solution: Solution) -> tuple[str, ...]:
    """Return the reasons why the puzzle needs a look, in a few words each."""
    counts = {
        "finding": solution.findings or (),
        "missing word": solution.missing,
        "doubtful cell": solution.puzzle.uncertain,
        "doubtful word": solution.uncertain_words,
    }
    concerns = (c for c in solution.concerns if c.about != "setup")
    return (
        *(counted(len(these), noun) for noun, these in counts.items() if these),
        *("no word list" if c.code == "no-list" else c.message for c in concerns),
    )


def pages_to_review(folder: Path) -> list[ReviewPage]:
    """Return every page that did not fail, in page order."""
    if not (folder / PAGES).is_dir():
        raise InputError(f"{folder} holds no solved book. Give the --out folder of `batch`.")
    out = OutFolder(folder)
    pages: dict[Path, ReviewPage] = {}
    for name, facts in out.load_state(UNREAD).items():
        with suppress(TypeError, LookupError):
            unread, path = Unread(out.resolve(facts[0]), *facts[1:]), out.document(Path(name).name)
            concerns = () if unread.code == NO_PUZZLE else (unread.cause,)
            pages[path] = ReviewPage(path, _label(path), concerns, unread)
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
    if holds_work(path) or not path.stat().st_size:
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
