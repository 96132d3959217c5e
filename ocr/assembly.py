"""A grid, its letters and its list, put together as a Puzzle."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..solver.model.concerns import Concern, concern, many_doubts
from ..solver.model.frames import Frame, Point
from ..solver.model.puzzle import Cell, Repair
from .cells.fusion import Letters
from .grid.concerns import grid_concerns
from .grid.found import Grid
from .grid.quality import TINY, fault_of
from .source.pyramid import Pyramid

TRUSTED = 0.9  # confidence below which a person should check a cell
TRUSTED_WHEN_POOR = 0.975  # the same in a blurred or tiny picture, where look-alikes err together
DISPUTED = 0.99  # the same, where the two readers disagree
CLEARLY_READ = 0.98  # confidence from which no listed word changes a cell
ALTERNATIVES = 3
FOREIGN = 0.02  # share of the cells
Rows = tuple[tuple[Cell | None, ...], ...]


def assemble(
    grid: Grid, letters: Letters, settled: dict[int, tuple[str, str]], pyramid: Pyramid
) -> tuple[Rows, list[Repair], list[Concern]]:
    trusted = TRUSTED_WHEN_POOR if fault_of(grid) else TRUSTED
    # In so few pixels, Tesseract and the look-alikes only repeat the network's mistakes.
    tiny = grid.letter_height < TINY
    frames = _frames(grid, pyramid)
    rows: list[list[Cell | None]] = np.full(grid.cells.shape, None).tolist()
    repairs: list[Repair] = []
    for index, (row, column) in enumerate(np.argwhere(grid.cells).tolist()):
        ranked = [
            (
                letters.alphabet[i] + letters.seconds[index],
                round(float(letters.chances[index, i]), 4),
            )
            for i in np.argsort(-letters.chances[index])[: ALTERNATIVES + 1]
        ]
        read, chance = ranked[0]
        confidence = chance * min(1.0, float(letters.trust[index]) + 0.08)
        uncertain = confidence < (DISPUTED if letters.disputed[index] else trusted)
        uncertain |= bool(tiny and letters.unaided[index] < trusted)
        text, word = settled.get(index, (read, ""))
        if text != read and confidence >= CLEARLY_READ:
            text, word, uncertain = read, "", True  # the list may be what is wrong
        if text != read:
            repairs.append(Repair(word, read, text, (row, column)))
        rows[row][column] = Cell(
            text,
            next(frames),
            origin="read" if text == read else "repair",
            confidence=round(confidence if text == read else dict(ranked).get(text, 0.0), 4),
            uncertain=uncertain and not word,
            alternatives=tuple(pair for pair in ranked if pair[0] != text)[:ALTERNATIVES],
            look=int(letters.looks[index]),
        )
    doubtful = sum(cell.uncertain for row in rows for cell in row if cell)
    cause = fault_of(grid) or "the letters are faint, marked or unusual"
    concerns = [*many_doubts(doubtful, len(grid.glyphs), cause), *grid_concerns(grid, pyramid)]
    if letters.foreign.mean() > FOREIGN:
        concerns.append(concern("foreign-letters"))
    return tuple(map(tuple, rows)), repairs, concerns


def _frames(grid: Grid, pyramid: Pyramid) -> Iterator[Frame]:
    """In the document's units."""

    def point(value: complex) -> Point:
        return round(value.real * pyramid.scale, 2), round(value.imag * pyramid.scale, 2)

    frames = grid.frames
    parts = (frames.centers + pyramid.origin).tolist(), frames.across.tolist(), frames.down.tolist()
    for center, across, down in zip(*parts, strict=True):
        yield Frame(point(center), point(across), point(down))
