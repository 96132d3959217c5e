"""Propose where grids may be: the seeds among the blobs of each size, in each grayscale mode."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from ..imaging.ink import Blobs, GrayscaleMode, find_blobs, ink_mask
from ..imaging.pyramid import Level
from .seeds import Seeds, find_seeds

SIZE_BANDS = ((7, 17), (12, 28), (20, 48))  # pixels of a level; the next level has larger letters
BLOB_SIZES = (5, 80)  # pixels of a level; a lattice may grow over blobs outside its seed's band
MOST_BLOBS = 25_000  # in a band; more are noise or a halftone
FEW_BLOBS = 200  # in a band, as in a picture of a Boggle board
GREY_MODES = (GrayscaleMode("grey"), GrayscaleMode("grey", light_ink=True))
# These are for ink that differs from its paper by hue alone.
HUE_MODES = (
    GrayscaleMode("darkest"),
    GrayscaleMode("lightest", light_ink=True),
    GrayscaleMode("lightest"),
)


@dataclass(frozen=True, eq=False)
class Proposal:
    mode: GrayscaleMode
    blobs: Blobs
    seeds: Seeds


def propose(
    levels: Sequence[Level], modes: Sequence[GrayscaleMode], erase_thin_lines: bool = False
) -> list[Proposal]:
    """Return the proposals of these levels and modes, those with the most seeds first."""
    proposals: list[Proposal] = []
    for level, mode in product(levels, modes):
        grey = mode.convert(level.rgb)
        if erase_thin_lines:
            grey = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8))
        proposals += _proposals_among(find_blobs(ink_mask(grey), level.zoom, *BLOB_SIZES), mode)
    return sorted(proposals, key=lambda proposal: -len(proposal.seeds))


def _proposals_among(blobs: Blobs, mode: GrayscaleMode) -> Iterator[Proposal]:
    sizes = blobs.sizes * blobs.zoom
    for smallest, largest in SIZE_BANDS:
        band = blobs.only((sizes >= smallest) & (sizes <= largest))
        # The side faces of dice halve the pitch, so a board is also sought without thin blobs.
        may_be_dice = len(band) < FEW_BLOBS and band.is_thin.any()
        for some in (band, band.only(~band.is_thin)) if may_be_dice else (band,):
            if len(some) <= MOST_BLOBS and len(seeds := find_seeds(some)):
                yield Proposal(mode, blobs, seeds)
