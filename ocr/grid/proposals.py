"""Where to look for grids: the blobs of each size, in each way of telling ink from paper."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, product

from ...solver.records import record
from ..cores import spread
from ..imaging.ink import Blobs, View, find_blobs, ink_mask
from ..imaging.pyramid import Level
from .seeds import Seeds, find_seeds

SIZE_BANDS = ((7, 17), (12, 28), (20, 48))  # pixels of a level; the next level takes over
BLOB_SIZES = (5, 80)  # pixels of a level; a band's lattice may take in blobs outside the band
MOST_BLOBS = 25_000  # in a band; more is noise or halftone
FEW_BLOBS = 200  # in a band, as a picture of a Boggle board has
# Grey serves nearly always. The others are for ink that differs from its paper by hue alone.
GREY = (View("grey"), View("grey", light_ink=True))
BY_HUE = (View("darkest"), View("lightest", light_ink=True), View("lightest"))


@record
class Lead:
    view: View
    blobs: Blobs
    seeds: Seeds


def find_leads(levels: Sequence[Level], views: Sequence[View]) -> list[Lead]:
    """Those with the most seeds first."""
    leads = spread(lambda pair: list(_leads(*pair)), list(product(levels, views)))
    return sorted(chain(*leads), key=lambda lead: -len(lead.seeds.sizes))


def _leads(level: Level, view: View) -> Iterator[Lead]:
    blobs = find_blobs(ink_mask(view.of(level.rgb)), level.zoom, *BLOB_SIZES)
    sizes = blobs.sizes * level.zoom
    for smallest, largest in SIZE_BANDS:
        band = blobs.only((sizes >= smallest) & (sizes <= largest))
        # The sides of dice halve the pitch, so a board is also sought without thin blobs.
        has_sides = len(band) < FEW_BLOBS and band.thin.any()
        for some in (band, band.only(~band.thin)) if has_sides else (band,):
            if len(some) <= MOST_BLOBS and len((seeds := find_seeds(some)).sizes):
                yield Lead(view, blobs, seeds)
