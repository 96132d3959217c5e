"""Carry a person's corrections from one reading of a page to the next."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, TypeVar

from ....solver.editing.compare import same_grid
from ....solver.editing.edits import set_cell
from ....solver.errors import UsageError
from ....solver.model.frames import Point
from ....solver.model.puzzle import Puzzle
from .readings import SavedReading

Item = TypeVar("Item")
_CHOICES = ("mode", "diagonals", "wrap", "game", "lang", "title")
_LISTS = ("uncertain_words", "listed_twice")


def carry_over(
    corrected: Sequence[Puzzle], old: SavedReading | None, new: SavedReading
) -> tuple[Puzzle, ...] | None:
    """`new` with the changes that made `corrected` of `old`. None if they do not fit it."""
    puzzles = list(new.puzzles)
    free = list(range(len(puzzles)))
    settled = set(old.settled_words if old else ())
    for mine in corrected:
        base = _at_same_place(mine, old.puzzles if old else ())
        if old and old.picture == new.picture:
            fresh = _at_same_place(mine, [puzzles[i] for i in free])
            merged = mine
        else:
            fits = ((puzzles[i], _with_cells(mine, base or mine, puzzles[i])) for i in free)
            fresh, merged = next(((p, merged) for p, merged in fits if merged), (None, None))
        if merged is None:
            return None
        if fresh is None:  # the new reading missed this puzzle
            puzzles.append(merged)
            continue
        index = next(i for i in free if puzzles[i] is fresh)
        free.remove(index)
        puzzles[index] = _with_list(merged, mine, base or fresh, fresh, settled)
    return tuple(puzzles)


def settled_words(corrected: Sequence[Puzzle], old: SavedReading) -> tuple[str, ...]:
    """Every word that a person has added to the page or removed from it."""
    settled = set(old.settled_words)
    for mine in corrected:
        settled |= set(mine.words) ^ set((_at_same_place(mine, old.puzzles) or mine).words)
    return tuple(sorted(settled))


def _at_same_place(puzzle: Puzzle, others: Sequence[Puzzle]) -> Puzzle | None:
    if middle := _middle(puzzle):
        reach = max(math.dist(middle, point) for point in _centers(puzzle)) / 2
        return next((p for p in others if math.dist(_middle(p) or middle, middle) <= reach), None)
    # Changing a grid's size in a text editor loses its place on the page.
    return next((other for other in others if same_grid(puzzle, other)), None)


def _centers(puzzle: Puzzle) -> list[Point]:
    return [cell.frame.center for _, cell in puzzle.placed_cells() if cell.frame]


def _middle(puzzle: Puzzle) -> Point | None:
    points = _centers(puzzle)
    return (fmean(x for x, _ in points), fmean(y for _, y in points)) if points else None


def _with_cells(mine: Puzzle, base: Puzzle, fresh: Puzzle) -> Puzzle | None:
    """`fresh`, from another picture, with the cells that a person set or removed."""
    reshaped = mine.shape != base.shape
    step = same_grid(mine if reshaped else base, fresh)
    if step is None or (reshaped and mine.shape != fresh.shape):
        return None
    edits = [(at, cell.text) for at, cell in mine.placed_cells() if cell.origin == "person"]
    if not reshaped:
        edits += [((r, c), ".") for (r, c), _ in base.placed_cells() if not mine.cells[r][c]]
    try:
        for (row, column), text in edits:
            fresh = set_cell(fresh, (row + step[0], column + step[1]), text)
    except UsageError:  # outside the new grid
        return None
    return fresh


def _with_list(
    merged: Puzzle, mine: Puzzle, base: Puzzle, fresh: Puzzle, settled: set[str]
) -> Puzzle:
    """The new list and rules, but for what a person added, removed, settled or chose."""
    settled = settled | (set(mine.words) ^ set(base.words))
    staying, decided = settled | set(fresh.words), settled | set(mine.words)
    words = [word for word in mine.words if word in staying]
    words += [word for word in fresh.words if word not in decided]
    fields: dict[str, Any] = {}
    for name in (*_CHOICES, *_LISTS):
        own, was, new = (getattr(puzzle, name) for puzzle in (mine, base, fresh))
        fields[name] = _merged(own, was, new) if name in _LISTS else new if own == was else own
    # What is said of the grid goes with the cells, which may be the old reading's.
    about_grid = [concern for concern in merged.concerns if concern.about == "grid"]
    own, was, new = ([c for c in p.concerns if c.about != "grid"] for p in (mine, base, fresh))
    of_cells = [repair for repair in merged.repairs if repair.position]
    of_words = [r for r in fresh.repairs if not r.position and r.word in words]
    return replace(
        merged,
        words=tuple(words),
        entries=mine.entries if base == fresh else fresh.entries,
        repairs=mine.repairs if base == fresh else (*of_cells, *of_words),
        warnings=(*about_grid, *_merged(own, was, new)),
        **fields,
    )


def _merged(own: Sequence[Item], was: Sequence[Item], new: Sequence[Item]) -> tuple[Item, ...]:
    """`new`, with the changes that made `own` of `was`."""
    kept = [item for item in own if item in new or item not in was]
    return *kept, *(item for item in new if item not in was and item not in own)
