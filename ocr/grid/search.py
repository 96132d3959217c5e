"""Finding the grids of a page. The letters are the grid: no border or ruled line is looked for."""

from __future__ import annotations

import logging

import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array, PointIndex, in_steps
from ..imaging.pyramid import Level, Pyramid
from .candidate import confirm
from .folds import with_doubt_towards
from .grid import Grid
from .lattice import grow
from .plausibility import OtherTable, PutOff, Refused, ShowThrough, TooLarge, Unreadable
from .proposals import BY_HUE, GREY, Lead, find_leads
from .sites import look, with_margin

HOPEFUL = -2.0  # mean log odds of a seed's places, from which it is grown
CONVINCING = 2.0  # the same, once the page has proved to be full of false lattices
MUCH_IN_VAIN = 800  # blobs in those
PATIENCE = 4  # false seeds in a row, after which a lead is given up
MOST_TRIES = 2  # of the same blobs, as other levels and channels show them
SAME_LATTICE = 0.9  # of a lattice's blobs that were tried, from which it is nothing new
MOST_REFUSALS = 16  # of lattices, after which the page is given up
MOST_READINGS = 3  # of a grid that reads badly, each from other blobs
OVERLAP = 0.3  # of a grid's cells, from which another reading is of the same grid
SAME_SIZE = 1.3  # times; blobs further apart in size are of different things
FAINT = 0.25  # of the strongest grid's contrast
SEEN_WELL = 19  # pixels of a capital in the finest level, from which a coarser one has shown it
LOOSE = 0.2  # of a grid's cells without a blob, from which a finer level may do better

log = logging.getLogger(__name__)


@record
class Findings:
    grids: list[Grid]  # in reading order
    unread: tuple[str, ...] = ()  # for each grid that was seen and not read, why
    glimpsed: Array | None = None  # the blobs of a lattice that more pixels may show to be a grid
    was_put_off: bool = False  # so that the search is not complete


def find_grids(pyramid: Pyramid, turn: int | None = None, smallest: float = 0) -> Findings:
    """`turn`, in quarters clockwise, says which way is up.

    A very large grid whose capitals are under `smallest` pixels is only glimpsed.
    """
    search = _Search(pyramid, turn, smallest)
    finest, *coarser = pyramid.levels
    by_hue = BY_HUE if pyramid.has_colour else ()
    for levels, views in ((coarser, GREY), ([finest], GREY), (coarser or [finest], by_hue)):
        for lead in find_leads(levels, views):
            search.follow(lead)
        if search.is_over:
            break
        if search.grids and (finest in levels or all(_seen_well(g, finest) for g in search.grids)):
            break
    grids = _in_reading_order(_without_impostors(search.grids))
    grids = [with_doubt_towards(grid, grids) for grid in grids]
    return Findings(grids, search.unread(), search.glimpsed(), search.met(PutOff))


def _without_impostors(grids: list[Grid]) -> list[Grid]:
    """Beside a real grid, a faint one is a watermark and one set like text is its list."""
    strongest = max((grid.style.contrast for grid in grids), default=0)
    grids = [grid for grid in grids if grid.style.contrast > FAINT * strongest]
    return [grid for grid in grids if not (grid.style.like_text or grid.is_flush_left)] or grids


def _seen_well(grid: Grid, finest: Level) -> bool:
    """Whether the finest level, which costs more than all the others, has nothing to add."""
    return grid.letter_height * finest.zoom > SEEN_WELL and np.isnan(grid.anchors).mean() < LOOSE


@record
class _Refusal:
    reason: Refused
    points: Array  # the centres of its blobs
    size: float  # of the usual one, in pixels
    pitch: float  # in pixels
    light_ink: bool


class _Search:
    def __init__(self, pyramid: Pyramid, turn: int | None, smallest: float) -> None:
        self._pyramid, self._turn, self._smallest = pyramid, turn, smallest
        self._refusals: list[_Refusal] = []
        self._readings = 0
        self.grids: list[Grid] = []

    @property
    def is_over(self) -> bool:
        return self.met(TooLarge) or self.met(PutOff) or len(self._refusals) >= MOST_REFUSALS

    def met(self, kind: type[Refused]) -> bool:
        return any(isinstance(refusal.reason, kind) for refusal in self._refusals)

    def unread(self) -> tuple[str, ...]:
        """A grid may be seen several times, and be read after all from other blobs."""
        kept: list[_Refusal] = []
        for seen in sorted(self._refusals, key=lambda r: (-r.reason.tries, -len(r.points))):
            is_read = any(grid.covers(seen.points).mean() > OVERLAP for grid in self.grids)
            is_new = all(abs(seen.points.mean() - k.points.mean()) > k.points.std() for k in kept)
            if isinstance(seen.reason, Unreadable | OtherTable) and is_new and not is_read:
                kept.append(seen)
        return tuple(str(seen.reason) for seen in kept if isinstance(seen.reason, Unreadable))

    def glimpsed(self) -> Array | None:
        unclear = (
            r.points for r in self._refusals if isinstance(r.reason, Unreadable | ShowThrough)
        )
        return max(unclear, key=len, default=None)

    def follow(self, lead: Lead) -> None:
        """Add the grids that grow from this lead's seeds."""
        middles, failures = lead.seeds.points[:, 1, 1], 0
        untried = self._tries(middles, lead.seeds.sizes, lead.seeds.pitches, lead) < MOST_TRIES
        while failures < PATIENCE and not self.is_over:
            for grid in self.grids:
                # Only the smallest grid has a lone seed, and it does not share a page.
                untried &= lead.seeds.support >= 3
                if not (grid.is_shaky and self._readings < MOST_READINGS):
                    untried &= ~grid.covers(middles)
            if not untried.any():
                return
            index = int(untried.argmax())
            points, grid = self._grown(lead, index)
            untried &= ~np.isin(middles, points)
            failures = 0 if grid and self._admit(grid) else failures + 1

    def _tries(self, middles: Array, sizes: Array, pitches: Array, lead: Lead) -> Array:
        """For each blob, how often a lattice of the same blobs was refused."""
        tries = np.zeros(len(middles), int)
        for refusal in self._refusals:
            nearest = refusal.points[PointIndex(refusal.points).nearest(middles, 1)[:, 0]]
            same = (np.abs(nearest - middles) < sizes / 2) & (
                lead.view.light_ink == refusal.light_ink
            )
            same &= np.abs(np.log(sizes / refusal.size)) < np.log(SAME_SIZE)
            same &= np.abs(np.log(pitches / refusal.pitch)) < np.log(SAME_SIZE)
            if isinstance(refusal.reason, OtherTable):  # whatever else of it makes blobs
                same = np.abs(nearest - middles) < refusal.size
            tries += same * refusal.reason.tries
        return tries

    def _grown(self, lead: Lead, seed: int) -> tuple[Array, Grid | None]:
        points, pixels = lead.seeds.points[seed], float(lead.seeds.sizes[seed])
        glance = look(self._pyramid, with_margin(points, 1), lead.view)
        in_vain = sum(len(refusal.points) for refusal in self._refusals)
        odds = glance.odds[1:-1, 1:-1].mean()
        if odds < (HOPEFUL if in_vain < MUCH_IN_VAIN else CONVINCING):
            return points, None
        size = pixels / float(glance.frames.pitch[2, 2])
        points = grow(points, size, lead.blobs)
        known = points[~np.isnan(points)]
        tries = self._tries(known, lead.seeds.sizes[[seed]], lead.seeds.pitches[[seed]], lead)
        if (tries >= MOST_TRIES).mean() > SAME_LATTICE:
            return points, None
        try:
            return points, confirm(
                self._pyramid, points, lead.blobs, size, lead.view, self._turn, self._smallest
            )
        except Refused as reason:
            log.debug("refused a lattice of %d x %d: %s", *points.shape, reason)
            self._refusals.append(
                _Refusal(
                    reason.with_traceback(None),
                    known,
                    pixels,
                    float(lead.seeds.pitches[seed]),
                    lead.view.light_ink,
                )
            )
            return points, None

    def _admit(self, grid: Grid) -> bool:
        """Keep the grid, unless a better one holds its place."""
        self._readings += 1
        log.debug("read a grid of %d x %d", *grid.cells.shape)
        rivals = [
            other
            for other in self.grids
            if max(a.covers(b.frames.centers).mean() for a, b in ((grid, other), (other, grid)))
            > OVERLAP
        ]
        if any(other.merit >= grid.merit for other in rivals):
            return False
        self.grids = [other for other in self.grids if other not in rivals] + [grid]
        return True


def _in_reading_order(grids: list[Grid]) -> list[Grid]:
    if not grids:
        return []
    right, down = grids[0].frames.across.mean(), grids[0].frames.down.mean()
    upright = [in_steps(grid.frames.centers, right, down) for grid in grids]
    remaining: list[int] = sorted(range(len(grids)), key=lambda i: np.imag(upright[i]).min())
    ordered: list[int] = []
    while remaining:
        middle = float(np.imag(upright[remaining[0]]).mean())
        level: list[int] = [i for i in remaining if np.imag(upright[i]).min() <= middle]
        ordered += sorted(level, key=lambda i: np.real(upright[i]).min())
        remaining = [i for i in remaining if i not in level]
    return [grids[i] for i in ordered]
