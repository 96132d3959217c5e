"""Search a page for grids. The letters are the grid, since most puzzles have no ruled lines.

OpenCV proposes seeds, a lattice grows from each promising seed, and `candidate.py` reads it. Of
the candidates for one place, the one with the best score is kept.
"""

from __future__ import annotations

import logging
from dataclasses import dataclass

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array, PointIndex
from ..imaging.ink import GrayscaleMode
from ..imaging.pyramid import Level, Pyramid
from .arrangement import arrange_grids
from .candidate import read_candidate
from .glyphs import UNCLEAR
from .grid import Grid
from .known_sites import read_at_sites
from .lattice import extent, grow_lattice, padded
from .plausibility import LEAST_LEGIBILITY, other_table
from .proposals import GREY_MODES, HUE_MODES, Proposal, propose
from .rejection import OtherTable, Rejected, ShowThrough, Unreadable, UnreadableCause
from .sites import score_sites

PROMISING_SEED = -2.0  # the mean logit of a seed's sites, from which a lattice is grown
LEAST_SUPPORT = 3  # neighbouring seeds that a seed needs once the page has a grid
OVERLAP = 0.3  # the share of a grid's cells from which another candidate is for the same place
SAME_SIZE = 1.3  # blobs that differ in size by a larger ratio are of different things
SAME_LATTICE = 0.9  # the share of a lattice's blobs that were tried, from which it is nothing new
WELL_RESOLVED = 19  # pixels of a capital in the finest level, from which coarser ones suffice
MOST_UNANCHORED = 0.2  # the share of cells without a blob, from which a finer level may do better

# These limits keep a page with no puzzle cheap.
MOST_FAILED_SEEDS = 4  # in a row, in one proposal
MOST_TRIES = 2  # of the same blobs, as other levels and modes show them
MOST_CANDIDATES = 3  # after which a doubtful grid is no longer read from other blobs
MOST_REJECTIONS = 16  # on one page
MOST_REJECTED_BLOBS = 800  # after so many, only a convincing seed is grown
CONVINCING_SEED = 2.0  # a mean logit

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class GridSearch:
    """What a search of one pyramid found."""

    pyramid: Pyramid
    grids: list[Grid]  # in reading order
    unreadable: tuple[UnreadableCause, ...] = ()  # for each grid that was seen but not read
    unclear_lattice: Array | None = None  # the blobs of what more pixels may show to be a grid

    @property
    def score(self) -> float:
        return sum(grid.score for grid in self.grids)


@dataclass(frozen=True, eq=False)
class _Rejection:
    reason: Rejected
    points: Array  # the centres of the lattice's blobs
    size: float  # of its median blob, in pixels
    pitch: float  # in pixels
    light_ink: bool


def find_grids(pyramid: Pyramid, turn: int | None = None) -> GridSearch:
    """Find all the grids. `turn` is the user's rotation of the page, in quarters clockwise."""
    candidates = _Candidates(pyramid, turn)
    finest, *coarser = pyramid.levels
    hue_modes = HUE_MODES if pyramid.has_colour else ()
    # The cheapest proposals come first, and nearly always suffice.
    batches = (
        (coarser, GREY_MODES, False),
        ([finest], GREY_MODES, False),
        (coarser or [finest], hue_modes, False),
        # Lines that are drawn through the letters join them into one blob.
        (coarser, [GrayscaleMode("lightest")], True),
    )
    for levels, modes, erase_thin_lines in batches:
        for proposal in propose(levels, modes, erase_thin_lines):
            candidates.add_from(proposal)
        grids = candidates.grids
        is_complete = finest in levels or all(_is_well_resolved(grid, finest) for grid in grids)
        if candidates.should_stop or (grids and is_complete):
            break
    candidates.add_from_tiles()
    grids = arrange_grids(candidates.grids)
    log.debug("Found grids of these shapes: %s", [grid.cells.shape for grid in grids])
    return GridSearch(pyramid, grids, candidates.unreadable(), candidates.unclear_lattice())


def _is_well_resolved(grid: Grid, finest: Level) -> bool:
    """Return whether the finest level, which costs more than all the others, can be skipped."""
    is_large = grid.letter_height * finest.zoom > WELL_RESOLVED
    return is_large and bool(np.isnan(grid.anchors).mean() < MOST_UNANCHORED)


def _may_be_bettered(grid: Grid) -> bool:
    """Return whether a lattice may have slipped, or caught on labels or the sides of dice."""
    legibility = grid.glyphs.legibility
    is_unclear = (
        legibility.min() if len(legibility) <= SMALL_BOARD else legibility.mean()
    ) < UNCLEAR
    return bool(not grid.cells.all() or grid.doubtful_sides or is_unclear)


class _Candidates:
    """The best grid so far for each place on the page, and the lattices that were rejected."""

    def __init__(self, pyramid: Pyramid, turn: int | None) -> None:
        self._pyramid, self._turn = pyramid, turn
        self._rejections: list[_Rejection] = []
        self._count = 0
        self.grids: list[Grid] = []

    @property
    def should_stop(self) -> bool:
        reasons = (rejection.reason for rejection in self._rejections)
        is_too_large = any(isinstance(r, Unreadable) and r.cause == "too-large" for r in reasons)
        return is_too_large or len(self._rejections) >= MOST_REJECTIONS

    @property
    def _least_seed_logit(self) -> float:
        """Beside a clear word search, or after many failures, a weak seed is most likely text."""
        rejected_blobs = sum(len(rejection.points) for rejection in self._rejections)
        has_clear_word_search = any(
            len(grid.glyphs) > SMALL_BOARD and not _may_be_bettered(grid) for grid in self.grids
        )
        is_choosy = has_clear_word_search or rejected_blobs >= MOST_REJECTED_BLOBS
        return CONVINCING_SEED if is_choosy else PROMISING_SEED

    def add_from(self, proposal: Proposal) -> None:
        """Try the seeds of a proposal, but not those in places that are already accounted for."""
        seeds, failures = proposal.seeds, 0
        middles = seeds.points[:, 1, 1]
        untried = self._times_tried(middles, seeds.sizes, seeds.pitches, proposal) < MOST_TRIES
        while failures < MOST_FAILED_SEEDS and not self.should_stop:
            for grid in self.grids:
                # Only the smallest grid has a lone seed, and it does not share a page.
                untried &= seeds.support >= LEAST_SUPPORT
                if not (_may_be_bettered(grid) and self._count < MOST_CANDIDATES):
                    untried &= ~grid.covers(middles)
            if not untried.any():
                return
            index = int(untried.argmax())
            points, grid = self._try_seed(proposal, index)
            if grid and self._keep_if_best(grid):
                # The lattice may span two grids that stand in line, and only one has been read.
                untried &= ~grid.covers(middles)
                untried[index], failures = False, 0
            else:
                untried &= ~np.isin(middles, points)
                untried[index], failures = False, failures + 1

    def add_from_tiles(self) -> None:
        """Read inside each lattice of tiles or boxes whose letters made no lattice of their own."""
        tried: list[Grid] = []
        for sites in (r.reason.sites for r in self._rejections if r.reason.sites is not None):
            if any(grid.covers(sites.ravel()).mean() > OVERLAP for grid in (*self.grids, *tried)):
                continue
            grid = read_at_sites(self._pyramid, np.rot90(sites, -(self._turn or 0)))
            tried.append(grid)
            # Letters that are not upright after the user's rotation show it to be wrong.
            is_turned = grid.style.dice and self._turn is not None
            is_legible = grid.glyphs.legibility.mean() > LEAST_LEGIBILITY
            if is_legible and not is_turned and not other_table(grid):
                self._keep_if_best(grid)

    def unreadable(self) -> tuple[UnreadableCause, ...]:
        """Return a cause for each place where a grid was seen and no candidate was read."""
        places = [r.points for r in self._rejections if isinstance(r.reason, OtherTable)]
        causes: list[UnreadableCause] = []
        for rejection in sorted(self._rejections, key=lambda rejection: -len(rejection.points)):
            points = rejection.points
            # A lattice may also have spread from a grid over its table top, or over its list.
            was_read = any(
                grid.covers(points).sum() > OVERLAP * min(len(points), len(grid.glyphs))
                for grid in self.grids
            )
            is_new = all(abs(points.mean() - other.mean()) > other.std() for other in places)
            if isinstance(rejection.reason, Unreadable) and is_new and not was_read:
                places.append(points)
                causes.append(rejection.reason.cause)
        # Letters that the user has turned the wrong way look like an unknown script.
        may_be_turned = () if self._turn is None else ("unknown-script", "illegible")
        return tuple(cause for cause in causes if cause not in may_be_turned)

    def unclear_lattice(self) -> Array | None:
        """Return the blobs of the largest lattice that could not be read, if there is one.

        Tiny print can pass for show-through, but large print cannot, so that gives no blobs.
        """
        unclear = [r for r in self._rejections if isinstance(r.reason, Unreadable | ShowThrough)]
        if not unclear:
            return None
        if all(isinstance(r.reason, ShowThrough) and r.pitch > 2 * WELL_RESOLVED for r in unclear):
            return np.empty(0, complex)
        return max((rejection.points for rejection in unclear), key=len)

    def _try_seed(self, proposal: Proposal, index: int) -> tuple[Array, Grid | None]:
        """Return the lattice that grows from a seed, and its grid if it is one."""
        seeds, blobs, mode = proposal.seeds, proposal.blobs, proposal.mode
        points, size, pitch = seeds.points[index], seeds.sizes[[index]], seeds.pitches[[index]]
        sites = score_sites(self._pyramid, padded(points, 1), mode)
        if sites.logits[1:-1, 1:-1].mean() < self._least_seed_logit:
            return points, None
        blob_size = size.item() / float(sites.frames.pitch[2, 2])
        points = self._without_other_grids(grow_lattice(points, blob_size, blobs), points[1, 1])
        known = points[~np.isnan(points)]
        if (self._times_tried(known, size, pitch, proposal) >= MOST_TRIES).mean() > SAME_LATTICE:
            return points, None
        try:
            return points, read_candidate(self._pyramid, points, blobs, blob_size, mode, self._turn)
        except Rejected as reason:
            log.debug("Rejected a lattice of %d x %d: %s", *points.shape, reason)
            reason = reason.with_traceback(None)  # the traceback would keep large arrays alive
            self._rejections.append(
                _Rejection(reason, known, size.item(), pitch.item(), mode.light_ink)
            )
            return points, None

    def _without_other_grids(self, points: Array, seed: complex) -> Array:
        """Cut from a lattice the grids that it has grown into, apart from the one at its seed."""
        points, known = points.copy(), ~np.isnan(points)
        for grid in self.grids:
            if not grid.covers(np.array([seed])).any():
                points[known] = np.where(grid.covers(points[known]), np.nan, points[known])
                known = ~np.isnan(points)
        return points[extent(known)]

    def _times_tried(
        self, centers: Array, sizes: Array, pitches: Array, proposal: Proposal
    ) -> Array:
        """Count, for each blob, the rejected lattices that were made of the same blobs."""
        tries = np.zeros(len(centers), int)
        for rejection in self._rejections:
            nearest = rejection.points[PointIndex(rejection.points).nearest(centers, 1)[:, 0]]
            same = np.abs(nearest - centers) < sizes / 2
            same &= proposal.mode.light_ink == rejection.light_ink
            same &= np.abs(np.log(sizes / rejection.size)) < np.log(SAME_SIZE)
            same &= np.abs(np.log(pitches / rejection.pitch)) < np.log(SAME_SIZE)
            if isinstance(rejection.reason, OtherTable):  # no other view can make it a puzzle
                tries += MOST_TRIES * (np.abs(nearest - centers) < rejection.size)
            tries += same
        return tries

    def _keep_if_best(self, grid: Grid) -> bool:
        """Keep a grid unless a better one holds its place, and return whether it is kept."""
        self._count += 1
        log.debug(
            "Read a candidate of %d x %d, with a score of %.1f", *grid.cells.shape, grid.score
        )
        rivals = [other for other in self.grids if _overlap(grid, other) > OVERLAP]
        if any(other.score >= grid.score for other in rivals):
            return False
        self.grids = [other for other in self.grids if other not in rivals] + [grid]
        return True


def _overlap(one: Grid, other: Grid) -> float:
    return max(one.covers(other.frames.centers).mean(), other.covers(one.frames.centers).mean())
