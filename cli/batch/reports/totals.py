"""The totals of a run, which the report and the terminal both give."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ....solver.wording import counted
from ..results import PageResult


def totals(pages: Sequence[PageResult]) -> Iterator[str]:
    """Yield one sentence that counts the pages, and one that counts the words."""
    everything = [puzzle for page in pages for puzzle in page.puzzles]
    puzzles = [puzzle for puzzle in everything if puzzle.is_in_totals]
    kinds = Counter(puzzle.kind for puzzle in everything)
    bare = [page for page in pages if not (page.puzzles or page.failure or page.unread)]
    lists = sum(bool(page.list_for) for page in bare)
    parts = [counted(len(puzzles), "puzzle")]
    if kinds["duplicate"]:
        parts[0] += f" ({counted(kinds['duplicate'], 'duplicate')})"
    parts += [counted(kinds[kind], kind) for kind in ("answer key", "retake") if kinds[kind]]
    if unread := sum(bool(page.unread) for page in pages):
        parts.append(f"{counted(unread, 'grid')} that cannot be read")
    if lists:
        parts.append(counted(lists, "list page"))
    if len(bare) > lists:
        parts.append(f"{counted(len(bare) - lists, 'page')} with no puzzle")
    if failed := sum(bool(page.failure) for page in pages):
        parts.append(f"{failed:,} failed")
    yield f"{counted(len(pages), 'page')}: {', '.join(parts)}."

    parts.clear()
    if listed := sum(puzzle.listed for puzzle in puzzles):
        found = sum(puzzle.found for puzzle in puzzles if puzzle.listed)
        parts.append(f"{found:,} of {counted(listed, 'listed word')} found")
    if guessed := sum(puzzle.guessed or 0 for puzzle in puzzles):
        parts.append(f"{counted(guessed, 'word')} guessed")
    if unlisted := sum(p.found for p in puzzles if not p.listed and p.guessed is None):
        parts.append(f"{counted(unlisted, 'dictionary word')} found")
    if lists := sum(bool(puzzle.listed and not puzzle.list_is_trusted) for puzzle in puzzles):
        parts.append(f"{counted(lists, 'list')} to check")
    if puzzles:
        parts.append(counted(sum(len(puzzle.doubtful) for puzzle in puzzles), "doubtful cell"))
        yield f"{', '.join(parts)}."
