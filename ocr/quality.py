"""Saying what is wrong with a picture whose cells are in doubt."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..solver.wording import name_position
from .cells.fusion import Letters
from .engines.glyph_classes import CAPITAL_HEIGHT
from .grid.found import Grid
from .grid.lattice import LARGEST_SIDE, fit
from .source.pyramid import Pyramid
from .text.lines import TextLine

POOR = 0.08  # share of the cells in doubt, from which the picture itself is to blame
SMALL = 9  # pixels of a capital
TINY = 7  # the same, below which only the network's own certainty counts
BLURRED = 0.17  # capital heights that the edge of a stroke takes to fade
FOREIGN = 0.02  # share of the cells


def fault_of(grid: Grid) -> str | None:
    """What is wrong with the picture, and what to do about it."""
    if grid.letter_height < SMALL:
        height = f"{grid.letter_height:.0f} pixels high"
        return f"the letters are too small, {height}. Take a closer picture"
    if _edge_width(grid) > BLURRED:
        return "the picture is blurred. Take it again, in focus and in good light"
    return None


def warnings_for(grid: Grid, letters: Letters, doubtful: int, pyramid: Pyramid) -> list[str]:
    warnings: list[str] = []
    if doubtful > max(3, POOR * len(grid.glyphs)):
        other = "the letters are faint, marked or unusual. Check them, or try another picture"
        warnings.append(
            f"{doubtful} of {len(grid.glyphs)} cells are in doubt: {fault_of(grid) or other}."
        )
    if edges := _cut_edges(grid, pyramid):
        warnings.append(
            f"The grid may be cut off at its {' and '.join(edges)}: its letters run out of the "
            "picture. If so, take it again from further away."
        )
    if grid.has_stray_gaps and not grid.style.dice:
        row, column = np.argwhere(~grid.cells)[0].tolist()
        warnings.append(
            f"The grid has gaps, the first at {name_position((row, column))}. "
            "If the picture has letters there, check the rows around them."
        )
    if max(grid.cells.shape) >= LARGEST_SIDE:
        warnings.append("The grid is larger than can be read whole. Read a part of it with --crop.")
    if letters.foreign.mean() > FOREIGN:
        warnings.append("Some letters are not of this language's alphabet. Name it with --lang.")
    return warnings


def list_warnings(lines: Iterable[TextLine]) -> list[str]:
    """One line may end at the edge because the picture was cropped to it; several do not."""
    if len({line for line in lines if line.at_edge}) < 2:
        return []
    return [
        "The list may be cut off: its words run out of the picture. "
        "If so, take it again from further away, or give the list with --words."
    ]


def _edge_width(grid: Grid) -> float:
    crops = grid.glyphs.crops[:64].astype(np.float32)
    slopes = np.abs(np.gradient(crops, axis=2)).max(axis=(1, 2)) + 1e-6
    return float(np.median(np.ptp(crops, axis=(1, 2)) / slopes)) / CAPITAL_HEIGHT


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
