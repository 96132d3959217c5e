"""Carry a person's corrections from one reading of a page to the next.

This is a three-way merge, and its functions name the three sides alike:

    base    the puzzle as it was first read
    mine    the same puzzle after the person's corrections
    fresh   the puzzle as it is read now

A run with other options can hide a correction. With --words, for example, no word is in doubt, so
nothing shows which doubts the person settled. Such decisions are therefore saved with the reading.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from ....solver.editing.compare import same_grid
from ....solver.editing.edits import set_cell
from ....solver.errors import UsageError
from ....solver.model.frames import Point
from ....solver.model.puzzle import Puzzle
from .readings import SavedReading

# Fields of a puzzle: those with one value, and those that list doubts which a person can dismiss.
_SETTINGS = ("mode", "diagonals", "wrap", "game", "lang", "title", "confirmed")
_DOUBTS = ("uncertain_words", "listed_twice", "warnings")


def carry_over(
    corrected: Sequence[Puzzle], old: SavedReading | None, new: SavedReading
) -> tuple[Puzzle, ...] | None:
    """Apply to `new` the changes that turned `old` into `corrected`. None if they do not fit."""
    puzzles = list(new.puzzles)
    unmatched = list(range(len(puzzles)))
    for number, mine in enumerate(corrected):
        base = _at_same_place(mine, old.puzzles if old else ())
        if old and old.picture == new.picture:
            fresh = _at_same_place(mine, [puzzles[i] for i in unmatched])
            merged = mine
        else:
            fits = ((puzzles[i], _merge_cells(mine, base or mine, puzzles[i])) for i in unmatched)
            fresh, merged = next(((p, merged) for p, merged in fits if merged), (None, None))
        if merged is None:
            return None
        if fresh is None:  # the new reading missed this puzzle
            puzzles.append(merged)
            continue
        index = next(i for i in unmatched if puzzles[i] is fresh)
        unmatched.remove(index)
        merged = _merge_list(merged, mine, base or fresh, fresh, old.settled_words if old else ())
        overrides = _overrides_of(number, old)
        puzzles[index] = _merge_settings_and_doubts(merged, mine, base or fresh, fresh, overrides)
    return tuple(puzzles)


def record_decisions(corrected: Sequence[Puzzle], old: SavedReading) -> SavedReading:
    """Add to the reading what a person has decided about its words, settings and doubts."""
    words = set(old.settled_words)
    all_overrides: list[list[str]] = []
    for number, mine in enumerate(corrected):
        base = _at_same_place(mine, old.puzzles) or mine
        words |= set(mine.words) ^ set(base.words)
        overrides = {name for name in _SETTINGS if _was_changed(name, mine, base)}
        overrides |= {*_overrides_of(number, old), *_doubt_keys(base)} - _doubt_keys(mine)
        all_overrides.append(sorted(overrides))
    return replace(old, settled_words=tuple(sorted(words)), overrides=tuple(all_overrides))


def with_decisions_of(old: SavedReading, new: SavedReading) -> SavedReading:
    return replace(new, settled_words=old.settled_words, overrides=old.overrides)


def _was_changed(setting: str, mine: Puzzle, base: Puzzle) -> bool:
    """Return whether a person changed a setting. The solver may have changed the language."""
    is_guess = setting == "lang" and mine.lang == mine.guessed_lang
    return getattr(mine, setting) != getattr(base, setting) and not is_guess


def _overrides_of(number: int, reading: SavedReading | None) -> Sequence[str]:
    return reading.overrides[number] if reading and number < len(reading.overrides) else ()


def _doubt_keys(puzzle: Puzzle) -> set[str]:
    return {_doubt_key(name, doubt) for name in _DOUBTS for doubt in getattr(puzzle, name)}


def _doubt_key(field: str, doubt: str) -> str:
    return f"{field}: {doubt}"


def _at_same_place(puzzle: Puzzle, others: Sequence[Puzzle]) -> Puzzle | None:
    """Return the one of `others` that lies where `puzzle` does on the page."""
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


def _merge_cells(mine: Puzzle, base: Puzzle, fresh: Puzzle) -> Puzzle | None:
    """Apply the cells that a person set or removed to `fresh`, which is from another picture."""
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


def _merge_list(
    merged: Puzzle, mine: Puzzle, base: Puzzle, fresh: Puzzle, settled_words: Collection[str]
) -> Puzzle:
    """Give `merged` the fresh word list, except for the words that a person added or removed."""
    settled = {*settled_words, *set(mine.words) ^ set(base.words)}
    staying, decided = settled | set(fresh.words), settled | set(mine.words)
    words = [word for word in mine.words if word in staying]
    words += [word for word in fresh.words if word not in decided]
    cell_repairs = [repair for repair in merged.repairs if repair.position]
    word_repairs = [r for r in fresh.repairs if not r.position and r.word in words]
    return replace(
        merged,
        words=tuple(words),
        entries=mine.entries if base == fresh else fresh.entries,
        repairs=mine.repairs if base == fresh else (*cell_repairs, *word_repairs),
    )


def _merge_settings_and_doubts(
    merged: Puzzle, mine: Puzzle, base: Puzzle, fresh: Puzzle, overrides: Collection[str]
) -> Puzzle:
    """Give `merged` the fresh settings and doubts, except those that a person overruled."""
    fields: dict[str, Any] = {}
    for name in _SETTINGS:
        is_chosen = name in overrides or _was_changed(name, mine, base)
        fields[name] = getattr(mine if is_chosen else fresh, name)
    fields["guessed_lang"] = fresh.guessed_lang
    sides = [_without_grid_concerns(puzzle) for puzzle in (mine, base, fresh)]
    for name in _DOUBTS:
        in_mine, in_base, in_fresh = (getattr(side, name) for side in sides)
        remaining = [doubt for doubt in in_mine if doubt in in_fresh or doubt not in in_base]
        new = [doubt for doubt in in_fresh if doubt not in in_base and doubt not in in_mine]
        fields[name] = (*remaining, *(d for d in new if _doubt_key(name, d) not in overrides))
    # Concerns about the grid go with its cells, which may be those of the old reading.
    about_grid = [concern for concern in merged.concerns if concern.about == "grid"]
    fields["warnings"] = (*about_grid, *fields["warnings"])
    return replace(merged, **fields)


def _without_grid_concerns(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, warnings=tuple(c for c in puzzle.concerns if c.about != "grid"))
