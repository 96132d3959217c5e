"""Faults that show between two grids: a puzzle printed twice, and a key that differs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..editing.compare import paired_cells
from ..model.puzzle import Puzzle
from ..model.solution import Finding
from ..wording import counted, name_position
from .findings import finding, has_concern

_SURE = 0.99  # confidence; a key's marks cross its letters, so less is no proof of a misprint
_MOST_NAMED = 5  # cells


def duplicate(puzzle: Puzzle, first: Puzzle, label: str) -> Finding:
    """Return the finding for a repeated puzzle. `label` says where the `first` one is."""
    differing = sum(a.text != b.text for _, a, b in paired_cells(puzzle, first))
    but = f", but for {counted(differing, 'cell')}" if differing else ""
    return finding("duplicate-puzzle", "", (), f"The same grid as {label}{but}.", False)


def key_faults(key: Puzzle, puzzle: Puzzle, label: str) -> Iterator[Finding]:
    """Yield the ways in which a key differs from its puzzle. `label` says where that is."""
    pairs = [(at, a, b) for at, a, b in paired_cells(key, puzzle) if a.text != b.text]
    if pairs:
        named = (
            f"{a.text} for {b.text} at {name_position(at)}" for at, a, b in pairs[:_MOST_NAMED]
        )
        more = f"; and {len(pairs) - _MOST_NAMED:,} more" if len(pairs) > _MOST_NAMED else ""
        sentence = f"The key differs from {label}: it has {'; '.join(named)}{more}."
        doubtful = all(a.uncertain or b.uncertain or a.confidence < _SURE for _, a, b in pairs)
        yield replace(
            finding("key-differs", "", (), sentence, doubtful),
            cells=tuple(at for at, _, _ in pairs),
            changes=tuple((at, right.text) for at, _, right in pairs),
        )
    elif key.shape != puzzle.shape and all(map(all, key.cells)):  # a key may leave out the filler
        sentence = "The key is {} by {}, but {} is {} by {}.".format(
            *key.shape, label, *puzzle.shape
        )
        doubtful = has_concern(key, "grid") or has_concern(puzzle, "grid")
        yield finding("key-differs", "", (), sentence, doubtful)


def stray_key(key: Puzzle) -> Finding:
    doubtful = bool(key.uncertain) or has_concern(key, "grid")
    return finding("key-differs", "", (), "The key is that of no puzzle in the book.", doubtful)
