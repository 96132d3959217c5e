"""Rectangles of evenly spaced letters among a page's characters."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...solver.limits import MAX_SIDE
from ..arrays import Array
from .characters import SPACE, Characters

_SHORTEST = 4  # rows or columns
_WIDE_STEP = 1.15  # capital heights between centres, which is spaced whatever the letters' widths
_SLACK = 0.4  # pitches that a letter may lie off its place
_FEWEST_STRAYS = 9  # spaced letters outside the rectangles, which may be a grid of another shape
_CLOSEST_ROWS = 0.4  # column pitches
_WIDEST_ROWS = 2.5  # the same


@dataclass(frozen=True)
class Lattice:
    members: Array  # (rows, columns) of characters' indices
    first: complex  # the centre of the first cell
    pitch: complex  # across + down j

    def within(self, points: Array, margin: float) -> Array:
        """Whether each lies no further than `margin` pitches beyond the outer cells' centres."""
        rows, columns = self.members.shape
        x, y = (
            np.real(points - self.first) / self.pitch.real,
            np.imag(points - self.first) / self.pitch.imag,
        )
        return (abs(x - (columns - 1) / 2) < (columns - 1) / 2 + margin) & (
            abs(y - (rows - 1) / 2) < (rows - 1) / 2 + margin
        )


def find_lattices(characters: Characters) -> list[Lattice] | None:
    """In reading order. None when there are spaced letters that whole rectangles do not explain."""
    runs = [run for line in characters.lines for run in _runs(characters, line)]
    stacks = _stacks(characters, [run for run in runs if len(run) >= _SHORTEST])
    lattices = [found for stack in stacks if (found := _fitted(characters, np.array(stack)))]
    spaced = np.concatenate([np.empty(0, int), *runs])
    for lattice in lattices:
        others = np.setdiff1d(spaced, lattice.members)
        others = others[characters.size[others] == characters.size[lattice.members[0, 0]]]
        crowded = lattice.within(characters.centers, 0.5).sum() > lattice.members.size
        if crowded or lattice.within(characters.centers[others], 1 + _SLACK).any():
            return None
    in_rows = sum(len(run) for run in runs if len(run) > 2)
    stray_rows = sum(len(run) > 2 for run in runs) - sum(len(x.members) for x in lattices)
    if stray_rows > 2 and in_rows - sum(x.members.size for x in lattices) >= _FEWEST_STRAYS:
        return None
    boxes = [(x.first, len(x.members) * x.pitch.imag) for x in lattices]
    return [lattices[index] for index in reading_order(boxes)]


def _runs(characters: Characters, line: Array) -> list[Array]:
    """The line's letters and digits that stand alone, cut wherever their step changes."""
    x = np.real(characters.centers)
    before, after = line[:-1], line[1:]
    apart = characters.start[after] - characters.end[before] > SPACE * characters.size[after]
    apart |= x[after] - x[before] > _WIDE_STEP * characters.capital[after]
    alone = line[
        np.append(True, apart) & np.append(apart, True) & np.char.isalnum(characters.text[line])
    ]
    if len(alone) < 2:
        return [alone] if len(alone) else []
    steps = np.diff(x[alone])
    breaks = np.abs(steps - np.median(steps)) > _SLACK * np.median(steps)
    return np.split(alone, np.flatnonzero(breaks | (np.diff(characters.size[alone]) != 0)) + 1)


def _stacks(characters: Characters, runs: list[Array]) -> list[list[Array]]:
    """Runs that stand squarely under one another, at even steps."""

    def continues(stack: list[Array], run: Array) -> bool:
        if len(run) != len(stack[-1]):
            return False
        x, drop = (
            np.real(characters.centers),
            characters.centers[run] - characters.centers[stack[-1]],
        )
        pitch = (x[run[-1]] - x[run[0]]) / (len(run) - 1)
        step = np.imag(drop).mean()
        usual = np.ptp(characters.baseline[[stack[0][0], stack[1][0]]]) if stack[1:] else step
        is_even = (
            abs(step - usual) < _SLACK * usual
            and _CLOSEST_ROWS * pitch < step < _WIDEST_ROWS * pitch
        )
        return bool(is_even and np.abs(np.real(drop)).max() < _SLACK * pitch)

    stacks: list[list[Array]] = []
    for run in runs:
        if above := next((stack for stack in reversed(stacks) if continues(stack, run)), None):
            above.append(run)
        else:
            stacks.append([run])
    return stacks


def _fitted(characters: Characters, members: Array) -> Lattice | None:
    if min(members.shape) < _SHORTEST or max(members.shape) > MAX_SIDE:
        return None
    if not characters.is_letter[members].all():  # a table of figures, or a grid with labels
        return None
    xs, ys = np.real(characters.centers[members]), np.imag(characters.centers[members])
    rows, columns = np.arange(len(xs))[:, None], np.arange(len(xs[0]))
    (across, x), (down, y) = _line_through(xs.mean(axis=0)), _line_through(ys.mean(axis=1))
    off = max(np.abs((xs - x) / across - columns).max(), np.abs((ys - y) / down - rows).max())
    return Lattice(members, complex(x, y), complex(across, down)) if off < _SLACK else None


def _line_through(places: Array) -> tuple[float, float]:
    """Their step, and the first."""
    step, first = np.polyfit(np.arange(len(places)), places, 1).tolist()
    return step, first


def reading_order(boxes: list[tuple[complex, float]]) -> list[int]:
    """The indices of grids, each given by its top left and its height."""

    def place(index: int) -> tuple[float, float]:
        corner, height = boxes[index]
        level = (other.imag for other, _ in boxes if abs(other.imag - corner.imag) <= height / 2)
        return min(level), corner.real

    return sorted(range(len(boxes)), key=place)
