"""Make a puzzle's cells from the probabilities of their letters, and mark those in doubt."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from ...solver.languages import language
from ...solver.letters import fold, upper
from ...solver.model.concerns import Concern, concern, many_doubts
from ...solver.model.frames import Frame
from ...solver.model.puzzle import UNSEEN, Cell, Puzzle
from ..grid.concerns import grid_concerns
from ..grid.grid import Grid
from ..grid.quality import SMALL_LETTER, describe_fault
from ..imaging.pyramid import Pyramid
from .letters import Letters
from .tiles import TileReading, read_tiles

DOUBT_THRESHOLD = 0.9  # a person should check a cell whose probability is below this
ALTERNATIVES = 3  # other readings that a cell keeps
MOST_FOREIGN = 0.02  # the share of the cells that may seem to be of another alphabet

Rows = tuple[tuple[Cell | None, ...], ...]

log = logging.getLogger(__name__)


def make_puzzle(blank: Puzzle, grid: Grid, letters: Letters, pyramid: Pyramid) -> Puzzle:
    """Fill a puzzle that has no cells yet with a grid's cells, and with the concerns about them."""
    tiles = read_tiles(grid, letters, pyramid, language(blank.lang))
    rows = _make_cells(grid, letters, tiles, pyramid)
    concerns = (*_letter_concerns(grid, letters, rows), *grid_concerns(grid, pyramid))
    puzzle = replace(blank, cells=rows, warnings=(*blank.warnings, *concerns))
    log.debug("Read %r, with the concerns %s", puzzle, [one.code for one in concerns])
    return puzzle


def _make_cells(
    grid: Grid, letters: Letters, tiles: Mapping[int, TileReading], pyramid: Pyramid
) -> Rows:
    ranking = np.argsort(-letters.probabilities, axis=1)[:, : ALTERNATIVES + 1]
    probabilities = np.take_along_axis(letters.probabilities, ranking, axis=1).round(4).tolist()
    text_of = cache(upper)  # this spells ẞ as SS, as a listed word does
    rows: list[list[Cell | None]] = np.full(grid.cells.shape, None).tolist()
    positions, frames = np.argwhere(grid.cells).tolist(), _frames_in_document(grid, pyramid)
    for index, ((row, column), frame) in enumerate(zip(positions, frames, strict=True)):
        texts = [text_of(letters.alphabet[letter]) for letter in ranking[index]]
        readings = list(zip(texts, probabilities[index], strict=True))
        if tile := tiles.get(index):
            others = [
                (text, min(p, 1 - tile.confidence)) for text, p in readings if text != tile.text
            ]
            readings = [(text, round(p, 4)) for text, p in (tile, *others[:ALTERNATIVES])]
        (text, confidence), *alternatives = readings
        if grid.covered[index]:
            rows[row][column] = Cell(UNSEEN, frame, "read", 0.0, True)
        else:
            uncertain, look = confidence < DOUBT_THRESHOLD, int(letters.cluster_ids[index])
            rows[row][column] = Cell(
                text, frame, "read", confidence, uncertain, (*alternatives,), look
            )
    return tuple(map(tuple, rows))


def _letter_concerns(grid: Grid, letters: Letters, rows: Rows) -> list[Concern]:
    """Say what is wrong with the letters as a whole, beyond the single cells in doubt."""
    cells = [cell for row in rows for cell in row if cell]
    cause = describe_fault(grid) or "the letters are faint, marked or unusual"
    concerns = list(many_doubts(sum(cell.uncertain for cell in cells), len(cells), cause))
    if letters.is_foreign.mean() > MOST_FOREIGN:
        concerns.append(concern("foreign-letters"))
    if grid.letter_height < SMALL_LETTER and any(fold(c.text) not in ("", c.text) for c in cells):
        concerns.append(concern("poor-picture", cause="accents are lost in print so small"))
    return concerns


def _frames_in_document(grid: Grid, pyramid: Pyramid) -> list[Frame]:
    frames = grid.frames
    centers = pyramid.to_document(frames.centers)
    steps = [
        pyramid.to_document(frames.centers + s) - centers for s in (frames.across, frames.down)
    ]
    parts = np.stack([centers, *steps], axis=1).round(2).tolist()
    return [Frame(*((point.real, point.imag) for point in three)) for three in parts]
