"""Read the cells that hold more than one letter: QU, IJ, and tiles such as A/E, RE- and -ING."""

from __future__ import annotations

import logging
from typing import NamedTuple

import cv2
import numpy as np

from ...solver.languages import Language
from ...solver.model.puzzle import SMALL_BOARD
from ...solver.tiles import is_tile
from ..grid.grid import Grid
from ..grid.lattice import fit_frames
from ..imaging.geometry import Array
from ..imaging.ink import connected_components
from ..imaging.pyramid import Pyramid
from ..lookalikes import as_one_of
from ..models import line_model
from ..models.glyph_classes import ODD_TILE, SECOND_LETTERS
from .letters import Letters

SINGLE_ODDS = 1.4  # in favour of one letter on a die, whose edge can look like a second
MAY_BE_TILE = 0.02  # the probability of a second letter from which a tile is read as text
TILE_WIDTH = 0.98  # pitches that are read
TILE_HEIGHT = 1.5  # capital heights that are read
_PAIRS_IN_WORD_SEARCHES = ("IJ", "QU")
_DASHES = str.maketrans("–—_|\\", "---//", " ")

log = logging.getLogger(__name__)


class TileReading(NamedTuple):
    text: str
    confidence: float


def read_tiles(
    grid: Grid, letters: Letters, pyramid: Pyramid, language: Language
) -> dict[int, TileReading]:
    """Return the reading of each cell, by its index, that may hold more than one letter."""
    if not language.is_latin:
        return {}
    is_board = len(grid.glyphs) <= SMALL_BOARD
    readings: dict[int, TileReading] = {}
    has_flat_tiles = is_board and not grid.style.dice
    for cell in np.flatnonzero(~grid.covered).tolist():
        is_single = grid.glyphs.second_letters[cell, 0] > 1 - MAY_BE_TILE
        strip = _cut_across(grid, pyramid, cell) if has_flat_tiles else None
        # A wide second letter may lie outside the crop that the glyph network saw.
        if is_single and (strip is None or _count_letters(strip) < 2):
            continue
        reading = _read_as_pair(grid, letters, cell)
        if has_flat_tiles and (
            as_text := _read_as_text(_cut_across(grid, pyramid, cell, True), language.alphabet)
        ):
            reading = _combined(reading, as_text)
        if is_board or reading.text in _PAIRS_IN_WORD_SEARCHES:
            readings[cell] = reading
    log.debug("Read these cells as tiles: %s", readings)
    return readings


def _read_as_pair(grid: Grid, letters: Letters, cell: int) -> TileReading:
    """Read a cell by the glyph network's first and second letter."""
    first = letters.probabilities[cell]
    second = grid.glyphs.second_letters[cell] * (np.array(SECOND_LETTERS) != ODD_TILE)
    second[0] = min(1, second[0] * SINGLE_ODDS)
    text = letters.alphabet[int(first.argmax())] + SECOND_LETTERS[int(second.argmax())]
    return TileReading(text, float(first.max() * second.max()))


def _cut_across(grid: Grid, pyramid: Pyramid, cell: int, recentre: bool = False) -> Array:
    """Cut the whole width of a cell as a line of text, at full contrast.

    A tile's first letter draws the cell's centre towards it. `recentre` goes by the other cells.
    """
    frame, rows = grid.frames[cell], line_model.ROWS
    if recentre:
        others = np.full(grid.cells.shape, np.nan, complex)
        others[grid.cells] = np.where(
            np.arange(len(grid.glyphs)) == cell, np.nan, grid.frames.centers
        )
        frame = fit_frames(others)[grid.cells][cell]
    down = complex(frame.down) * grid.style.down * TILE_HEIGHT / rows
    right = complex(frame.across) * grid.style.across * TILE_HEIGHT / rows
    columns = round(TILE_WIDTH * abs(complex(frame.across) / right))
    first = complex(frame.centers) - (right * columns + down * rows) / 2
    grey: Array = grid.style.mode.convert(pyramid.cut_strip(first, right, down, (columns, rows)))
    return cv2.normalize(grey, grey.copy(), 0, 255, cv2.NORM_MINMAX)


def _count_letters(strip: Array) -> int:
    """Count the blobs that are tall enough for letters and do not run out of the strip."""
    _, stats = connected_components(strip < 128)
    top, height = stats[1:, cv2.CC_STAT_TOP], stats[1:, cv2.CC_STAT_HEIGHT]
    is_inside = (top > 0) & (top + height < len(strip))
    return int(np.count_nonzero(is_inside & (height > len(strip) / TILE_HEIGHT / 2)))


def _read_as_text(strip: Array, alphabet: str) -> TileReading | None:
    """Read a cell with the line model. Return None if it gives no valid tile."""
    margin = len(strip) // 4
    padded = np.pad(strip, ((0, 0), (margin, margin)), constant_values=int(np.median(strip)))
    text, confidence = line_model.read_text(padded)
    text = "".join(as_one_of(c, alphabet).upper() for c in text.translate(_DASHES))
    is_valid = is_tile(text) and set(text) <= {*alphabet, "/", "-"}
    return TileReading(text, confidence) if is_valid else None


def _combined(pair: TileReading, as_text: TileReading) -> TileReading:
    """Return the more confident of two readings, with the probability that it is the right one."""
    if as_text.text != pair.text and as_text.text.strip("-").startswith(pair.text):
        return as_text  # the glyph network saw only the start of it
    better, worse = sorted((pair, as_text), key=lambda reading: -reading.confidence)
    if better.text == worse.text:
        return TileReading(better.text, 1 - (1 - better.confidence) * (1 - worse.confidence))
    only_better = better.confidence * (1 - worse.confidence)
    return TileReading(
        better.text, only_better / max(1 - better.confidence * worse.confidence, 1e-9)
    )
