"""Combine a new reading of a page with the open puzzles, keeping all that it does not replace."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...ocr.options import ReadOptions
from ...solver.editing.edits import fix_word
from ...solver.errors import NoPuzzleError, UsageError
from ...solver.letters import fold
from ...solver.model.frames import Point, Position
from ...solver.model.puzzle import PrintedEntry, Puzzle, with_cells
from ...solver.search.solve import solve_puzzle
from .picture import Picture

# The advice on these concerns is to crop the grid away, so such a grid is not kept.
_NO_PUZZLE_CODES = ("maybe-no-puzzle", "rows-are-words")


def merge_readings(old: Sequence[Puzzle], new: Sequence[Puzzle]) -> tuple[Puzzle, ...]:
    """Replace each old puzzle by the new ones that lie in its place, and keep the others."""
    merged: list[Puzzle] = []
    unplaced = list(new)
    for puzzle in old:
        if any(_grids_overlap(puzzle, other) for other in new):
            successors = [other for other in unplaced if _grids_overlap(puzzle, other)]
            unplaced = [other for other in unplaced if other not in successors]
            merged += [with_work_of(puzzle, successor) for successor in successors]
        elif not any(concern.code in _NO_PUZZLE_CODES for concern in puzzle.concerns):
            merged.append(puzzle)
    return (*merged, *unplaced)


def read_same_grid(
    puzzle: Puzzle, picture: Picture, number: int, read_options: ReadOptions
) -> Puzzle:
    """Read one puzzle of a page again. If the search misses it, it is placed by its corners."""
    with suppress(NoPuzzleError):
        for found in picture.read(number, read_options):
            if found.shape == puzzle.shape and _grids_overlap(found, puzzle):
                return found
    if not (corners := corner_centers(puzzle)):
        raise UsageError("This grid has no place on the picture. Place its corners first.")
    flat = tuple(coordinate for corner in corners for coordinate in corner)
    return picture.read(number, replace(read_options, crop=None, corners=flat, size=puzzle.shape))[
        0
    ]


def corner_centers(puzzle: Puzzle) -> list[Point]:
    """Return the centres of the four corner cells, clockwise, or none for a typed or thin grid."""
    rows, columns = puzzle.shape
    if min(rows, columns) < 2:
        return []
    corners = ((0, 0), (0, columns - 1), (rows - 1, columns - 1), (rows - 1, 0))
    return [frame.center for corner in corners if (frame := puzzle.frame_at(*corner))]


def with_work_of(old: Puzzle, new: Puzzle) -> Puzzle:
    """Give a new reading the old puzzle's rules, its corrected letters and the rest of its list."""
    rules = {name: getattr(old, name) for name in ("mode", "game", "diagonals", "wrap")}
    new = replace(new, title=new.title or old.title, **rules)
    new = _with_corrected_cells_of(old, new)
    if not old.words:
        return new
    return _with_other_words_of(old, new) if new.words else _with_whole_list_of(old, new)


def _with_corrected_cells_of(old: Puzzle, new: Puzzle) -> Puzzle:
    cells = [list(row) for row in new.cells]
    places = [(at, cell, cell.frame.center) for at, cell in new.placed_cells() if cell.frame]
    kept: set[Position] = set()
    for _, corrected in old.placed_cells():
        if corrected.origin != "person" or corrected.frame is None:
            continue
        reach = math.hypot(*corrected.frame.across) / 3
        for (row, column), read, center in places:
            if math.dist(center, corrected.frame.center) >= reach:
                continue
            # A person who confirmed an N in English has not ruled out a Spanish Ñ.
            gains_accent = read.text != corrected.text and fold(read.text) == corrected.text
            if not (gains_accent and old.lang != new.lang):
                cells[row][column] = replace(corrected, frame=read.frame, look=read.look)
                kept.add((row, column))
    repairs = tuple(repair for repair in new.repairs if repair.position not in kept)
    return replace(with_cells(new, cells), repairs=repairs)


def _with_whole_list_of(old: Puzzle, new: Puzzle) -> Puzzle:
    about_list = tuple(concern for concern in old.concerns if concern.about == "list")
    others = tuple(concern for concern in new.concerns if concern.about != "list")
    names = ("words", "uncertain_words", "entries", "listed_twice", "confirmed")
    old_list = {name: getattr(old, name) for name in names}
    return replace(new, warnings=others + about_list, **old_list)


def _with_other_words_of(old: Puzzle, new: Puzzle) -> Puzzle:
    """Keep each old word unless its place in the printed list was read again."""
    found = set(solve_puzzle(replace(new, words=(*new.words, *old.words))).found)
    replaced: set[str] = set()
    for entry in old.entries:
        reread = [other.word for other in new.entries if _entries_overlap(entry, other)]
        if len(reread) == 1 and reread[0] not in found and entry.word in found:
            new = fix_word(new, reread[0], entry.word)  # the old spelling is the one in the grid
        elif reread or entry.word not in found:  # the latter is stray text that a crop left out
            replaced.add(entry.word)
    listed = set(map(fold, new.words))
    kept = tuple(word for word in old.words if word not in replaced and fold(word) not in listed)
    return replace(
        new,
        words=new.words + kept,
        uncertain_words=(*new.uncertain_words, *(w for w in old.uncertain_words if w in kept)),
        entries=(*new.entries, *(entry for entry in old.entries if entry.word in kept)),
    )


def _grids_overlap(first: Puzzle, second: Puzzle) -> bool:
    """Return whether two grids share a part of the page. A typed grid stands for any part."""
    a, b = ([c.frame.center for _, c in p.placed_cells() if c.frame] for p in (first, second))
    return not (a and b) or _holds_middle_of(a, b) or _holds_middle_of(b, a)


def _entries_overlap(first: PrintedEntry, second: PrintedEntry) -> bool:
    a, b = first.corners, second.corners
    return _holds_middle_of(a, b) or _holds_middle_of(b, a)


def _holds_middle_of(outer: Iterable[Point], inner: Iterable[Point]) -> bool:
    """Return whether the box round the `outer` points holds the middle of the `inner` ones."""
    axes = zip(zip(*outer, strict=True), zip(*inner, strict=True), strict=True)
    return all(min(span) <= sum(values) / len(values) <= max(span) for span, values in axes)
