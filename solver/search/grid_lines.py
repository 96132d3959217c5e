"""The straight lines of a grid. Cells are numbered in reading order, holes left out."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..model.rules import steps

END = -1


def next_cells(
    filled: NDArray[np.bool_], diagonals: bool = True, wrap: bool = False
) -> NDArray[np.int64]:
    """Return the next cell for each direction and cell, or END at a hole or an edge."""
    numbers = np.full(filled.shape, END)
    numbers[filled] = np.arange(np.count_nonzero(filled))
    around = np.pad(numbers, 1, "wrap") if wrap else np.pad(numbers, 1, constant_values=END)
    rows, columns = np.nonzero(filled)
    return np.stack([around[rows + 1 + r, columns + 1 + c] for r, c in steps(diagonals)])


def all_lines(filled: NDArray[np.bool_], diagonals: bool = True) -> list[list[int]]:
    """Return each unbroken run of cells from one end to the other, in both directions."""
    lines: list[list[int]] = []
    for onward in next_cells(filled, diagonals).tolist():
        for cell in sorted(set(range(len(onward))).difference(onward)):
            lines.append(line := [cell])
            while onward[line[-1]] != END:
                line.append(onward[line[-1]])
    return lines
