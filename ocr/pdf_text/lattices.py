"""Find the rectangles of evenly spaced letters among a page's characters."""

from __future__ import annotations

import logging
from dataclasses import dataclass

import numpy as np

from ...solver.limits import MAX_SIDE
from ..imaging.geometry import Array
from .characters import Characters

_MIN_SIDE = 4  # rows or columns of a lattice
_TOLERANCE = 0.4  # pitches that a letter may be from where it is expected
_MIN_OTHER_GRID_SIDE = 3  # rows and columns of leftover letters that may be another grid

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Lattice:
    """A rectangular grid of characters, in the upright coordinates of `Characters`."""

    members: Array  # the characters' indices, by row and column
    origin: complex  # the centre of the top left cell
    pitch: complex  # the distance between columns, plus 1j times the distance between rows

    def contains(self, points: Array, margin: float) -> Array:
        """Return whether each point is within `margin` pitches of the box of the cell centres."""
        rows, columns = self.members.shape
        x = np.real(points - self.origin) / self.pitch.real
        y = np.imag(points - self.origin) / self.pitch.imag
        return (-margin < x) & (x < columns - 1 + margin) & (-margin < y) & (y < rows - 1 + margin)


def find_lattices(characters: Characters) -> list[Lattice] | None:
    """Return the page's rectangular grids in reading order.

    The result is None when the page seems to have a grid that is not a plain rectangle, such as
    a diamond. Such a grid must be found in the pixels.
    """
    runs = [run for line in characters.lines for run in _evenly_spaced_runs(characters, line)]
    stacks = _stack_runs(characters, [run for run in runs if len(run) >= _MIN_SIDE])
    lattices = [found for stack in stacks if (found := _fit_lattice(characters, np.array(stack)))]
    lone_letters = np.concatenate([np.empty(0, int), *runs])
    if not all(_is_isolated(characters, lattice, lone_letters) for lattice in lattices):
        _log.debug("A rectangle of letters has other characters in it or along its edge.")
        return None
    rows = sum(len(run) >= _MIN_OTHER_GRID_SIDE for run in runs)
    leftover_rows = rows - sum(len(lattice.members) for lattice in lattices)
    if leftover_rows >= _MIN_OTHER_GRID_SIDE:
        _log.debug("%d rows of spaced letters belong to no rectangle.", leftover_rows)
        return None
    boxes = [(lattice.origin, len(lattice.members) * lattice.pitch.imag) for lattice in lattices]
    return [lattices[index] for index in reading_order(boxes)]


def _evenly_spaced_runs(characters: Characters, line: Array) -> list[Array]:
    """Return a line's lone letters and digits, split wherever the spacing or font size changes."""
    is_spaced = characters.has_space_between(line[:-1], line[1:])
    is_alone = np.append(True, is_spaced) & np.append(is_spaced, True)
    alone = line[is_alone & np.char.isalnum(characters.text[line])]
    if len(alone) < 2:
        return [alone] if len(alone) else []
    steps = np.diff(np.real(characters.centers[alone]))
    spacing_changes = np.abs(steps - np.median(steps)) > _TOLERANCE * np.median(steps)
    size_changes = np.diff(characters.font_size[alone]) != 0
    return np.split(alone, np.flatnonzero(spacing_changes | size_changes) + 1)


def _stack_runs(characters: Characters, runs: list[Array]) -> list[list[Array]]:
    """Group the runs that lie directly under one another, at even distances."""
    x, baseline = np.real(characters.centers), characters.baseline

    def is_next_row(stack: list[Array], run: Array) -> bool:
        last = stack[-1]
        if len(run) != len(last):
            return False
        column_pitch = (x[run[-1]] - x[run[0]]) / (len(run) - 1)
        is_aligned = np.abs(x[run] - x[last]).max() < _TOLERANCE * column_pitch
        step = baseline[run[0]] - baseline[last[0]]
        row_pitch = baseline[stack[1][0]] - baseline[stack[0][0]] if len(stack) > 1 else step
        return bool(is_aligned and abs(step - row_pitch) < _TOLERANCE * row_pitch)

    stacks: list[list[Array]] = []
    for run in runs:
        if above := next((stack for stack in reversed(stacks) if is_next_row(stack, run)), None):
            above.append(run)
        else:
            stacks.append([run])
    return stacks


def _fit_lattice(characters: Characters, members: Array) -> Lattice | None:
    """Fit a lattice to rows of characters, or return None if they cannot be a letter grid."""
    if min(members.shape) < _MIN_SIDE or max(members.shape) > MAX_SIDE:
        return None
    if not characters.is_letter[members].all():  # a table of figures, or a grid with numbered rows
        return None
    centers = characters.centers[members]
    column_pitch, x = _fit_line(np.real(centers).mean(axis=0))
    row_pitch, y = _fit_line(np.imag(centers).mean(axis=1))
    return Lattice(members, complex(x, y), complex(column_pitch, row_pitch))


def _fit_line(positions: Array) -> tuple[float, float]:
    """Return the step and the start of the evenly spaced series that fits the positions best."""
    step, start = np.polyfit(np.arange(len(positions)), positions, 1).tolist()
    return step, start


def _is_isolated(characters: Characters, lattice: Lattice, lone_letters: Array) -> bool:
    """Return whether the lattice has no other character inside, and no more cells beside it."""
    if lattice.contains(characters.centers, 0.5).sum() > lattice.members.size:
        return False
    others = np.setdiff1d(lone_letters, lattice.members)
    others = others[characters.font_size[others] == characters.font_size[lattice.members[0, 0]]]
    return not lattice.contains(characters.centers[others], 1 + _TOLERANCE).any()


def reading_order(boxes: list[tuple[complex, float]]) -> list[int]:
    """Return the indices of grids in reading order. A box is a top left corner and a height."""

    def row_then_column(index: int) -> tuple[float, float]:
        corner, height = boxes[index]
        tops = (other.imag for other, _ in boxes if abs(other.imag - corner.imag) <= height / 2)
        return min(tops), corner.real

    return sorted(range(len(boxes)), key=row_then_column)
