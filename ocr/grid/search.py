"""Finding the grids of a page. The letters are the grid: no border or ruled line is looked for."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, PointIndex
from ..source.ink import Blobs, View, find_blobs, ink_mask
from ..source.pyramid import Level, Pyramid
from .appearance import MirrorWriting, study
from .found import Grid
from .lattice import extent, fit, grow
from .membership import outline
from .refusal import no_puzzle, too_irregular
from .seeds import Seeds, find_seeds
from .survey import Survey

SIZE_BANDS = ((7, 17), (12, 28), (20, 48))  # pixels of a level; the next level takes over
MOST_BLOBS = 25_000  # in a band; more is noise or halftone
FEW_BLOBS = 200  # in a band, as a picture of a Boggle board has
MOST_READINGS = 4  # of a board that reads badly, each from other blobs
PATIENCE = 5  # false seeds in a row, after which a band is given up
STUDY_COST = 80  # cells' worth of reading, to learn that a lattice holds no letters
MOST_IN_VAIN = 2400  # cells read and refused, after which the page is given up
# Grey serves nearly always. The others are for ink that differs from its paper by hue alone.
GREY = (View("grey"), View("grey", light_ink=True))
BY_HUE = (View("darkest"), View("lightest", light_ink=True), View("lightest"))

_REFUSED = "refused a lattice of %d x %d: %s"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Lead:
    view: View
    blobs: Blobs
    seeds: Seeds


@dataclass(frozen=True)
class Findings:
    grids: list[Grid]  # in reading order
    unread: tuple[str, ...] = ()  # for each grid that was seen and not read, why


def find_grids(pyramid: Pyramid, turn: int | None = None) -> Findings:
    """`turn`, in quarters clockwise, says which way is up."""
    search = _Search(pyramid, turn)
    finest, *coarser = pyramid.levels
    by_hue = BY_HUE if pyramid.has_colour else ()
    for levels, views in ((coarser, GREY), ([finest], GREY), (pyramid.levels, by_hue)):
        for lead in sorted(_leads(levels, views), key=lambda lead: -len(lead.seeds.sizes)):
            search.follow(lead)
        if search.grids and (finest in levels or all(_seen_well(g, finest) for g in search.grids)):
            break
    return Findings(_in_reading_order(_without_impostors(search.grids)))


def _without_impostors(grids: list[Grid]) -> list[Grid]:
    """Beside a real grid, a faint one is a watermark and one set like text is its list."""
    strongest = max((grid.style.contrast for grid in grids), default=0)
    grids = [grid for grid in grids if grid.style.contrast > strongest / 4]
    return [grid for grid in grids if not grid.style.like_text] or grids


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
                # The sides of dice halve the pitch, so a board is also sought without thin blobs.
                for some in (band, band.only(~band.thin)) if len(band) < FEW_BLOBS else (band,):
                    if len(some) <= MOST_BLOBS and len((seeds := find_seeds(some)).sizes):
                        yield _Lead(view, blobs, seeds)


class _Search:
    def __init__(self, pyramid: Pyramid, turn: int | None) -> None:
        self._pyramid, self._turn = pyramid, turn
        self._read_in_vain = 0  # cells
        self._readings = 0
        self._ghosts: Array = np.empty(0, complex)  # letters that show through
        self.grids: list[Grid] = []

    def follow(self, lead: _Lead) -> None:
        """Add the grids that grow from this lead's seeds."""
        middles = lead.seeds.points[:, 1, 1]
        untried, failures = np.ones(len(middles), bool), 0
        if len(self._ghosts):
            nearest = self._ghosts[PointIndex(self._ghosts).nearest(middles, 1)[:, 0]]
            untried = np.abs(nearest - middles) > lead.seeds.sizes / 2
        while failures < PATIENCE and self._read_in_vain < MOST_IN_VAIN:
            for grid in self.grids:
                # Only the smallest grid has a lone seed, and it does not share a page.
                untried &= lead.seeds.support >= 3
                if not (grid.is_shaky and self._readings < MOST_READINGS):
                    untried &= ~grid.covers(middles)
            if not untried.any():
                return
            index = int(untried.argmax())
            points, survey = lead.seeds.points[index], self._survey(lead, index)
            grid = None
            if survey.letterness(points, points) > 0.55:
                points = grow(points, survey.size, lead.blobs)
                grid = self._grid_from(points, survey)
            untried &= ~np.isin(middles, points)
            failures = 0 if grid and self._admit(grid) else failures + 1

    def _survey(self, lead: _Lead, seed: int) -> Survey:
        pitch = float(fit(lead.seeds.points[seed]).pitch[1, 1])
        unlike = [g.covers for g in self.grids if not 0.75 < g.frames.pitch.mean() / pitch < 1.33]
        return Survey(self._pyramid, lead.blobs, lead.view, lead.seeds.sizes[seed] / pitch, unlike)

    def _grid_from(self, points: Array, survey: Survey) -> Grid | None:
        if reason := too_irregular(points, survey):
            return log.debug(_REFUSED, *points.shape, reason)
        try:
            upright = study(self._pyramid, points, survey.blobs, survey.view, self._turn)
        except MirrorWriting:
            self._ghosts = np.append(self._ghosts, points[~np.isnan(points)])
            return log.debug(_REFUSED, *points.shape, "mirror writing")
        if not upright:
            self._read_in_vain += STUDY_COST
            return log.debug(_REFUSED, *points.shape, "not letters")
        points, style = upright
        evidence, glyphs = survey.explore(points, style)
        cells = outline(evidence, square=style.dice)
        own = glyphs[evidence.index[cells]]
        if reason := no_puzzle(cells, evidence, own, style):
            self._read_in_vain += len(glyphs)
            return log.debug(_REFUSED, *points.shape, reason)
        frames = fit(np.where(cells, evidence.anchors, np.nan), cells)
        return Grid(cells[extent(cells)], frames, evidence.anchors[cells], own, style)

    def _admit(self, grid: Grid) -> bool:
        """Keep the grid, unless a better one holds its place."""
        self._readings += 1
        rivals = [
            other
            for other in self.grids
            if max(a.covers(b.frames.centers).mean() for a, b in ((grid, other), (other, grid)))
            > 0.3
        ]
        if any(other.merit >= grid.merit for other in rivals):
            return False
        self.grids = [other for other in self.grids if other not in rivals] + [grid]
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
