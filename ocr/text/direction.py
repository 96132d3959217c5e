"""Find which way the text runs on a page that has no grid to show it."""

from __future__ import annotations

import logging

import numpy as np

from ..grid.proposals import GREY_MODES
from ..imaging.geometry import Array
from ..imaging.ink import find_blobs, ink_mask
from ..imaging.pyramid import Level, Pyramid
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE, TURNS
from ..models.glyph_network import classify_any_way_up
from .runs import LARGEST_LETTER, SMALLEST_LETTER

SAMPLE_SIZE = 40  # letters that are classified in each level and polarity
LEVELS = 3  # of the pyramid that are looked at
NEXT_LETTER = 1.4  # blob sizes between the centres of two letters of a word, at most

log = logging.getLogger(__name__)


def estimate_text_direction(pyramid: Pyramid) -> complex:
    """Return the unit vector along the page's lines of text, in the direction of reading.

    A letter's nearest neighbour is in its own word, which gives the angle of the lines up to a
    quarter turn. The glyph network then says which way up the letters are.
    """
    estimates = [
        _estimate(pyramid, level, index) for level in pyramid.levels[:LEVELS] for index in (0, 1)
    ]
    _, direction = max(estimates, key=lambda estimate: estimate[0])
    log.debug("The text runs at %.0f degrees", np.degrees(np.angle(direction)))
    return direction


def _estimate(pyramid: Pyramid, level: Level, mode_index: int) -> tuple[float, complex]:
    """Return the votes for the best direction in one level and polarity, and that direction."""
    mode = GREY_MODES[mode_index]
    blobs = find_blobs(
        ink_mask(mode.convert(level.rgb)), level.zoom, SMALLEST_LETTER, LARGEST_LETTER
    )
    if len(blobs) < 2:
        return 0.0, 1
    steps: Array = blobs.centers[blobs.nearest(blobs.centers, 2)[:, 1]] - blobs.centers
    in_word = np.flatnonzero((np.abs(steps) < NEXT_LETTER * blobs.sizes) & (steps != 0))
    if not len(in_word):
        return 0.0, 1
    # The fourth power makes the four directions that are a quarter turn apart coincide.
    axis = complex(np.exp(1j * np.angle(np.exp(4j * np.angle(steps[in_word])).sum()) / 4))
    sample = in_word[:: -(-len(in_word) // SAMPLE_SIZE)]
    right = axis * blobs.sizes[sample] / CAPITAL_HEIGHT
    crops = mode.convert(pyramid.cut_squares(blobs.centers[sample], right, 1j * right, CROP_SIDE))
    votes = classify_any_way_up(crops).turned_shapes.sum(axis=(0, 2))
    lead = votes.max() - votes.sum() / TURNS
    return float(lead), axis * (-1j) ** int(votes.argmax())
