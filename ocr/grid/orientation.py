"""How a lattice's letters are printed: their size, and which way is up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array, in_steps
from ..imaging.ink import Blobs, View
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import OTHER_SCRIPT, SHAPES, TURNS
from ..models.glyph_network import Guesses, classify, classify_any_way_up
from .glyphs import Print, contrast_of
from .lattice import REACH, SAMPLE, sample
from .plausibility import OtherTable, ShowThrough
from .quality import is_show_through

MIRROR_SAMPLE = 96  # cells, as half the capitals are their own mirror image
LETTERS = 0.6  # mean letterness, below which a lattice holds none
PLAINLY_READ = 0.85  # their sense, from which the letters cannot be mirrored
SENSELESS = 0.3  # the same, below which a large lattice is not worth reading cell by cell
LUCK = 0.4  # the spread of one letter's sureness between two looks
TALL_SHARE = 77  # percentile of blob size that is a capital's height, or a tall small letter's
PLAINLY_ONE_WAY = 0.75  # of the letters
_ODD_CELL = 2e-5  # the chance that a printed letter seems to lie another way than its page


def study(
    pyramid: Pyramid, points: Array, style: Print, turn: int | None
) -> tuple[Array, Print] | None:
    """The lattice in reading order, and its print. None if it holds no letters.

    A given `turn` overrides the letters' own.
    """
    view = style.view

    def crops(most: int) -> Array:
        return view.of(style.cut(pyramid, sample(points, most)))

    small = np.count_nonzero(~np.isnan(points)) <= SMALL_BOARD
    look = classify_any_way_up if small else classify
    guesses = look(crops(SAMPLE))
    if _sense(guesses) < PLAINLY_READ and _is_mirrored(crops, guesses):
        if is_show_through(pyramid, crops(SAMPLE), view):
            raise (ShowThrough if small else OtherTable)("the other side of the page shows through")
        points = points[:, ::-1]
        guesses = look(crops(SAMPLE))
    if guesses.letterness.mean() < LETTERS:
        return None
    # One look favours upright, which sways a page of small letters such as n, u, p and d.
    if not small and guesses.turned.sum(axis=2).mean(axis=0).max() < PLAINLY_ONE_WAY:
        guesses = classify_any_way_up(crops(2 * SAMPLE))
    facing = guesses.turned.sum(axis=2)
    facing += (1 - facing.sum(axis=1, keepdims=True)) / TURNS
    as_page = np.log(facing + _ODD_CELL).sum(axis=0)
    as_dice = len(facing) * np.log(1 / TURNS)
    dice = bool(as_dice > as_page.max() and small)
    if turn is None:
        turn = 0 if dice else int(as_page.argmax())
    if turn % 2:
        style = replace(style, across=style.down, down=style.across)
    points = np.rot90(points, -turn)

    if not small and _sense(guesses) < SENSELESS:
        return None
    contrast = float(np.median(contrast_of(crops(SAMPLE))))
    return points, replace(style, dice=dice, contrast=contrast)


def _sense(guesses: Guesses) -> float:
    """How well they read, and all one way up: a mirrored E is a good letter, but upside down."""
    best = np.delete(guesses.turned, SHAPES.index(OTHER_SCRIPT), axis=2).max(axis=2)
    return float(best.max(axis=1).mean() + best.mean(axis=0).max()) / 2


def _is_mirrored(crops: Callable[[int], Array], guesses: Guesses) -> bool:
    if _sense(classify(crops(SAMPLE)[..., ::-1])) < _sense(guesses):
        return False
    many = crops(MIRROR_SAMPLE)
    return _sense(classify(many[..., ::-1])) - _sense(classify(many)) > LUCK / len(many) ** 0.5


def measure(points: Array, blobs: Blobs, size: float, view: View) -> Print:
    """`size`, of the usual blob in pitches, tells a letter from the tile that shares its centre."""
    some = sample(points, 3 * SAMPLE)
    across, down = float(np.median(np.abs(some.across))), float(np.median(np.abs(some.down)))
    sizes: list[float] = []
    near = blobs.nearest(some.centers, 2)
    unlike = np.abs(np.log(blobs.sizes[near] / (size * some.pitch[:, None])))
    unlike[np.abs(blobs.centers[near] - some.centers[:, None]) > REACH * some.pitch[:, None]] = (
        np.inf
    )
    for i, blob in enumerate(near[np.arange(len(near)), unlike.argmin(axis=1)]):
        steps = in_steps(blobs.outline(blob), some.across[i], some.down[i])
        sizes.append(
            max(np.ptp(np.real(steps)) * across, np.ptp(np.imag(steps)) * down) + 0.5 / blobs.zoom
        )
    height = float(np.percentile(sizes, TALL_SHARE))
    return Print(view, height / across, height / down)
