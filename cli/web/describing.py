"""The parts of the state that the editor's scripts are sent."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ...solver.drawing.options import DrawOptions
from ...solver.drawing.upright import turn_of
from ...solver.editing.edits import confirm_all
from ...solver.formats.json_fields import Json
from ...solver.languages import LANGUAGES
from ...solver.model.concerns import FROM_GUESSES
from ...solver.model.rules import GAMES
from ...solver.model.solution import Solution
from ...solver.proofing.documents import solutions_proofed_again
from ...solver.viewer.view import Scene, describe_concern, describe_page
from . import advice, recent
from .fields import known_language
from .open_file import OpenFile
from .rereading import corner_centers
from .saving import ChangedElsewhereError

_MOST_RECENT = 12
_MOST_OFFERED = 3  # documents of one picture; the rest are under Recent
CHOICES = {
    "languages": sorted(([known.code, known.name] for known in LANGUAGES), key=lambda c: c[1]),
    "games": [[name, rules.title.removesuffix(" board")] for name, rules in GAMES.items()],
}


def describe_file(file: OpenFile, options: DrawOptions, is_in_book: bool) -> Json:
    document, picture = file.document, file.picture
    page = describe_page(
        Scene.of(solutions_proofed_again(document), picture and picture.backdrop(file.number)),
        options,
    )
    impossible = set[str]() if picture and file.fits else {"corners", "crop"}
    if is_in_book or picture is None or picture.pages.pdf_page(file.number):
        impossible.add("retake")
    about_the_file = list(file.warnings)
    if file.picture_problem and file.fits:
        about_the_file.append(f"{file.picture_problem.cause} The grid is drawn without it.")
    for described, solution in zip(page["puzzles"], document.solutions, strict=True):
        puzzle = solution.puzzle
        described["warnings"] = warnings = [*solution.concerns, *about_the_file]
        left_out = impossible if solution.likely or solution.unlisted else {*impossible, "adopt"}
        described["notes"] = [describe_concern(w) | advice.note(w, left_out) for w in warnings]
        described["canSettle"] = _can_be_confirmed(solution)
        rules = {name: getattr(puzzle, name) for name in ("mode", "game", "diagonals", "wrap")}
        described["rules"] = rules | {"lang": known_language(puzzle) or ""}
        about_the_file = []
    is_saved = file.is_written and not (file.save_problem or file.is_given_up)
    return {
        "page": page,
        "opened": file.key,
        "name": file.title,
        "edited": document.edited,
        "saved": f"Saved to {file.saver.path}" if is_saved else None,
        "saveProblem": _save_problem(file),
        "saveConflict": isinstance(file.save_problem, ChangedElsewhereError),
        "canUndo": bool(file.history.past),
        "canRedo": bool(file.history.future),
    }


def _can_be_confirmed(solution: Solution) -> bool:
    """Return whether "All correct" would end any doubt."""
    puzzle = solution.puzzle
    has_doubts = confirm_all(puzzle) != replace(puzzle, confirmed=True)
    return has_doubts or any(concern.code in FROM_GUESSES for concern in solution.concerns)


def _save_problem(file: OpenFile) -> str | None:
    if file.save_problem is None or file.is_given_up:
        return None
    if isinstance(file.save_problem, ChangedElsewhereError):
        return f"Not saved. {file.save_problem} If you keep yours, the other becomes a backup."
    return f"Not saved. {file.save_problem} To keep your work, download the document."


def describe_cropping(file: OpenFile, number: int, problem: str | None, index: int) -> Json:
    assert file.picture
    backdrop, unread = file.picture.backdrop(number), file.unread
    is_read = not unread and number == file.number and file.fits
    puzzles = file.document.puzzles if is_read else ()
    puzzle = puzzles[index] if index < len(puzzles) else None
    corners = puzzle and corner_centers(puzzle)
    # A person who has worked on the puzzle has seen its language, and may have chosen it.
    lang = known_language(puzzle) if puzzle and file.document.edited else None
    return {
        "name": file.title,
        "picture": backdrop.url,
        "size": backdrop.size,
        "turn": 90 * turn_of(file.document.solutions).quarters if puzzle else 0,
        "grid": {"corners": corners, "size": puzzle.shape} if puzzle and corners else None,
        "lang": lang or file.read_options.lang,
        "page": number,
        "pages": file.page_count,
        "isPdf": file.picture.pages.pdf_page(number) is not None,
        "unread": bool(unread),
        "heading": unread and advice.heading(unread),
        "problem": problem or (unread and advice.explain(unread)),
    }


def describe_earlier(documents: Sequence[recent.Saved]) -> Json:
    """Describe the offer of a picture's earlier corrections: one document, and a few others."""
    first, *others = map(describe_saved, documents[:_MOST_OFFERED])
    return first | {"others": others}


def describe_saved(saved: recent.Saved) -> Json:
    thumbnail = saved.picture and f"thumbnail/{saved.key}?{int(saved.modified)}"
    return _entry(saved.key, str(saved.path), saved.detail, saved.modified, thumbnail)


def describe_recent(files: Sequence[OpenFile]) -> list[Json]:
    """List the files that this browser has had open, and the current folder's documents."""

    def others() -> Iterator[Json]:
        for saved in recent.saved_documents():
            if not any(file.is_saved_at(saved.path) for file in files):
                yield describe_saved(saved)

    def own(file: OpenFile) -> Json:
        thumbnail = file.picture and f"thumbnail/{file.key}"
        return _entry(file.key, file.title, recent.detail(file.document), file.touched, thumbnail)

    entries = [*map(own, files), *islice(others(), _MOST_RECENT)]
    return sorted(entries, key=lambda entry: entry["age"])[:_MOST_RECENT]


def _entry(key: str, name: str, detail: str, when: float, thumbnail: str | None) -> Json:
    age = max(0.0, time.time() - when)
    return {"id": key, "name": name, "detail": detail, "age": age, "thumbnail": thumbnail}
