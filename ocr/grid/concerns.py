"""What may be wrong with the extent of a grid."""

from __future__ import annotations

import numpy as np

from ...solver.model.concerns import Concern, concern
from ...solver.wording import name_position
from ..source.pyramid import Pyramid
from .found import Grid
from .lattice import LARGEST_SIDE, fit


def grid_concerns(grid: Grid, pyramid: Pyramid) -> list[Concern]:
    concerns: list[Concern] = []
    if edges := _cut_edges(grid, pyramid):
        concerns.append(concern("grid-cut-off", edges=" and ".join(edges)))
    if grid.has_stray_gaps and not grid.style.dice:
        row, column = np.argwhere(~grid.cells)[0].tolist()
        concerns.append(concern("gaps", place=name_position((row, column))))
    if max(grid.cells.shape) >= LARGEST_SIDE:
        concerns.append(concern("too-large"))
    return concerns


def _cut_edges(grid: Grid, pyramid: Pyramid) -> list[str]:
    """The sides where a letter touches the frame, or the frame runs through the rows askew."""
    points = np.full(grid.cells.shape, np.nan, complex)
    points[grid.cells] = grid.frames.centers
    frames, edges = fit(points), list[str]()
    sides = (
        ("top", np.s_[0, :], -frames.down * grid.style.down),
        ("bottom", np.s_[-1, :], frames.down * grid.style.down),
        ("left", np.s_[:, 0], -frames.across * grid.style.across),
        ("right", np.s_[:, -1], frames.across * grid.style.across),
    )
    for name, line, outwards in sides:
        if not pyramid.contains((frames.centers + 0.45 * outwards)[line]).all():
            edges.append(name)
    return edges
