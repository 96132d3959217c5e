"""Finding the grids of a page. The letters are the grid: no border or ruled line is looked for."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from .appearance import study
from .arrays import Array, pairs
from .glyphs import Glyphs, Print
from .ink import Blobs, View, find_blobs, ink_mask
from .lattice import Frames, extent, fit, grow
from .outline import outline
from .refusal import no_puzzle, too_irregular
from .seeds import Seeds, find_seeds
from .sheet import Level, Sheet
from .survey import Survey

SIZE_BANDS = ((7, 17), (12, 28), (20, 48))  # pixels of a level; the next level takes over
MOST_BLOBS = 25_000  # in a band; more is noise or halftone
PATIENCE = 5  # false seeds in a row, after which a band is given up
# Grey serves nearly always. The others are for ink that differs from its paper by hue alone.
GREY = (View("grey"), View("grey", light_ink=True))
BY_HUE = (View("darkest"), View("lightest", light_ink=True), View("lightest"))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Grid:
    cells: Array  # a mask, upright
    frames: Frames  # of each cell, in reading order
    anchors: Array  # the centre of each cell's blob, or NaN
    glyphs: Glyphs
    style: Print

    @property
    def letter_height(self) -> float:
        """In pixels of the page."""
        return float(np.median(np.abs(self.frames.down))) * self.style.down

    @property
    def merit(self) -> float:
        """A larger reading of the same place is better, unless it only adds ragged edges."""
        return float(self.glyphs.letterness.sum() * np.sqrt(self.cells.mean()))

    @property
    def corners(self) -> Array:
        """(cells, 4), going round each cell."""
        turns = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
        across, down = self.frames.across[:, None], self.frames.down[:, None]
        return self.frames.centers[:, None] + across * turns.real + down * turns.imag

    def covers(self, points: Array) -> Array:
        hull = cv2.convexHull(pairs(self.corners.ravel())).reshape(-1, 2) @ [1, 1j]
        sides = np.imag((points[:, None] - hull) / (np.roll(hull, -1) - hull))
        return np.logical_or((sides >= 0).all(axis=1), (sides <= 0).all(axis=1))


@dataclass(frozen=True)
class _Lead:
    view: View
    blobs: Blobs
    seeds: Seeds


def find_grids(sheet: Sheet, turn: int | None = None) -> list[Grid]:
    """Every grid, in reading order. `turn`, in quarters clockwise, says which way is up."""
    grids: list[Grid] = []
    finest, *coarser = sheet.levels
    for levels, views in ((coarser, GREY), ([finest], GREY), (sheet.levels, BY_HUE)):
        for lead in sorted(_leads(levels, views), key=lambda lead: -len(lead.seeds.sizes)):
            _follow(sheet, lead, turn, grids)
        if grids and (finest in levels or all(_seen_well(grid, finest) for grid in grids)):
            break
    # What is much fainter than the rest is a watermark, or shows through from the other side.
    strongest = max((grid.style.contrast for grid in grids), default=0)
    return _in_reading_order([grid for grid in grids if grid.style.contrast > strongest / 4])


def _seen_well(grid: Grid, finest: Level) -> bool:
    """Whether the finest level, which costs more than all the others, has nothing to add."""
    return grid.letter_height * finest.zoom > 19 and np.isnan(grid.anchors).mean() < 0.2


def _leads(levels: Sequence[Level], views: tuple[View, ...]) -> Iterator[_Lead]:
    for level in levels:
        for view in views:
            blobs = find_blobs(ink_mask(view.of(level.rgb)), level.zoom, 5, 80)
            for smallest, largest in SIZE_BANDS:
                sizes = blobs.sizes * level.zoom
                band = blobs.only((sizes >= smallest) & (sizes <= largest))
                if len(band) <= MOST_BLOBS and len((seeds := find_seeds(band)).sizes):
                    yield _Lead(view, blobs, seeds)


def _follow(sheet: Sheet, lead: _Lead, turn: int | None, grids: list[Grid]) -> None:
    """Add the grids that grow from this lead's seeds."""
    middles = lead.seeds.points[:, 1, 1]
    # Only the smallest grid has a lone seed, and it does not share a page with another.
    untried = lead.seeds.support >= (3 if grids else 0)
    for grid in grids:
        untried &= ~grid.covers(middles)
    failures = 0
    while untried.any() and failures < PATIENCE:
        index = int(untried.argmax())
        seed, size = lead.seeds.points[index], float(lead.seeds.sizes[index])
        points, grid = seed, None
        pitch = float(fit(seed).pitch[1, 1])
        others = [g.covers for g in grids if not 0.75 < g.frames.pitch.mean() / pitch < 1.33]
        survey = Survey(sheet, lead.blobs, lead.view, size / pitch, others)
        if survey.letterness(seed, seed) > 0.55:
            points = grow(seed, survey.size, lead.blobs)
            grid = _grid_from(points, survey, turn)
        untried &= ~np.isin(middles, points)
        if grid and _admit(grid, grids):
            untried &= ~grid.covers(middles) & (lead.seeds.support >= 3)
            failures = 0
        else:
            failures += 1


def _grid_from(points: Array, survey: Survey, turn: int | None) -> Grid | None:
    if reason := too_irregular(points, survey):
        log.debug("refused a lattice of %d x %d: %s", *points.shape, reason)
        return None
    if not (upright := study(survey.sheet, points, survey.blobs, survey.view, turn)):
        return None
    points, style = upright
    evidence, glyphs = survey.explore(points, style)
    cells = outline(evidence, square=style.dice)
    glyphs = glyphs[evidence.index[cells]]
    if reason := no_puzzle(cells, evidence, glyphs, style):
        log.debug("refused a lattice of %d x %d: %s", *points.shape, reason)
        return None
    frames = fit(np.where(cells, evidence.anchors, np.nan), cells)
    return Grid(cells[extent(cells)], frames, evidence.anchors[cells], glyphs, style)


def _admit(grid: Grid, grids: list[Grid]) -> bool:
    """Keep the grid, unless a better one holds its place."""
    rivals = [
        other
        for other in grids
        if max(other.covers(grid.frames.centers).mean(), grid.covers(other.frames.centers).mean())
        > 0.3
    ]
    if any(other.merit >= grid.merit for other in rivals):
        return False
    grids[:] = [other for other in grids if not any(other is rival for rival in rivals)] + [grid]
    return True


def _in_reading_order(grids: list[Grid]) -> list[Grid]:
    if not grids:
        return []
    right = grids[0].frames.across.mean()
    upright = [grid.frames.centers / right for grid in grids]
    remaining, ordered = sorted(range(len(grids)), key=lambda i: upright[i].imag.min()), list[int]()
    while remaining:
        middle = upright[remaining[0]].imag.mean()
        level = [i for i in remaining if upright[i].imag.min() <= middle]
        ordered += sorted(level, key=lambda i: upright[i].real.min())
        remaining = [i for i in remaining if i not in level]
    return [grids[i] for i in ordered]
