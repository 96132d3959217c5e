"""How a lattice's letters are printed: their size, their colour and which way is up."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..arrays import Array, in_steps
from ..engines.glyph_classes import CAPITAL_HEIGHT, TURNS
from ..engines.glyph_network import classify, classify_any_way_up
from ..source.ink import Blobs, View, find_blobs, ink_mask
from ..source.pyramid import Pyramid
from .glyphs import Print, contrast_of, is_colourful, read_glyphs
from .lattice import Frames, fit, snap

SAMPLE = 24  # cells
TALL_SHARE = 77  # percentile of blob size that is a capital's height, or a tall small letter's
GREY_BONUS = 0.015  # it has the least noise, so one channel must be plainly clearer
PLAINLY_ONE_WAY = 0.85  # of the letters
USUAL_HEIGHT = 0.5  # pitches, of a capital that cannot be measured
SETTLINGS = 3  # of places onto blobs
_ODD_CELL = 0.0005  # the chance that a printed letter seems to lie another way than its page


class MirrorWriting(Exception):
    """The letters are those of the other side of the page, showing through."""


def study(
    pyramid: Pyramid, points: Array, blobs: Blobs, view: View, turn: int | None
) -> tuple[Array, Print] | None:
    """The lattice turned upright, and its print. None if it holds no letters.

    A given `turn` overrides the letters' own.
    """
    style = _measured(_sample(points, 3 * SAMPLE), blobs, view)

    def crops(most: int) -> Array:
        return view.of(style.cut(pyramid, _sample(points, most)))

    small = np.count_nonzero(~np.isnan(points)) <= SMALL_BOARD
    guesses = (classify_any_way_up if small else classify)(crops(SAMPLE))
    if guesses.letterness.mean() < 0.6:
        return None
    if not small and guesses.sureness < 0.9 and _mirrored(crops(6 * SAMPLE)):
        raise MirrorWriting
    # One look favours upright, which sways a page of small letters such as n, u, p and d.
    if not small and guesses.turned.sum(axis=2).mean(axis=0).max() < PLAINLY_ONE_WAY:
        guesses = classify_any_way_up(crops(2 * SAMPLE))
    facing = guesses.turned.sum(axis=2)
    facing += (1 - facing.sum(axis=1, keepdims=True)) / TURNS
    as_page = np.log(facing + _ODD_CELL).sum(axis=0)
    as_dice = len(facing) * np.log(1 / TURNS)
    is_square = 0.7 < style.across / style.down < 1.4 and style.across < 0.75
    dice = bool(as_dice > as_page.max() and is_square and small)
    if turn is None:
        turn = 0 if dice else int(as_page.argmax())
    if turn % 2:
        style = replace(style, across=style.down, down=style.across)
    points = np.rot90(points, -turn)

    colour = style.cut(pyramid, _sample(points))
    if is_colourful(colour):
        view = max(
            view.channels(),
            key=lambda other: (
                _merit(other.of(colour), dice) + GREY_BONUS * (other.channel == "grey")
            ),
        )
    contrast = float(np.median(contrast_of(view.of(colour))))
    return points, replace(style, view=view, dice=dice, contrast=contrast)


def study_placed(pyramid: Pyramid, places: Array) -> tuple[Array, Array, Print]:
    """Places given by hand, moved onto their letters; those letters' blobs; and the print."""
    everywhere = np.ones(places.shape, bool)
    pitch = float(np.median(fit(places, everywhere).pitch))
    level = pyramid.level_for(2 * CAPITAL_HEIGHT / pitch)
    frames = fit(places, everywhere)
    usual = (
        USUAL_HEIGHT * pitch / float(np.median(np.abs(s))) for s in (frames.across, frames.down)
    )
    sizes = tuple(usual)
    options: list[tuple[float, Array, Array, Print]] = []
    for view in (View(), View(light_ink=True), View("darkest")):
        side = pitch * level.zoom
        blobs = find_blobs(ink_mask(view.of(level.rgb)), level.zoom, 0.18 * side, 1.1 * side)
        moved, anchors, style = places, np.full(places.shape, np.nan, complex), Print(view, *sizes)
        if len(blobs):
            size = float(np.median(blobs.sizes[blobs.nearest(frames.centers, 1)])) / pitch
            for _ in range(SETTLINGS):
                anchors = snap(fit(moved, everywhere), size, blobs).reshape(places.shape)
                if np.isnan(anchors).mean() > 0.6:
                    moved, anchors = places, np.full(places.shape, np.nan, complex)
                    break
                moved = fit(anchors).centers
            else:
                style = _measured(_sample(anchors, 3 * SAMPLE), blobs, view)
        crops = view.of(style.cut(pyramid, _sample(np.where(np.isnan(anchors), moved, anchors))))
        guesses = classify(crops)
        sideways = 1 - guesses.upright.sum() / guesses.letterness.sum()
        dice = bool(places.size <= SMALL_BOARD and sideways > 0.4 and guesses.sureness > 0.6)
        style = replace(style, dice=dice, contrast=float(np.median(contrast_of(crops))))
        options.append((guesses.sureness - 0.1 * view.light_ink, moved, anchors, style))
    return max(options, key=lambda option: option[0])[1:]


def _mirrored(crops: Array) -> bool:
    lead = classify(crops[..., ::-1]).sureness - classify(crops).sureness
    return lead > 0.4 / len(crops) ** 0.5  # more than the luck of the sample


def _merit(crops: Array, dice: bool) -> float:
    return float(
        read_glyphs(crops, dice).clarity.mean() + 0.04 * np.log(np.median(contrast_of(crops)) + 1)
    )


def _sample(points: Array, most: int = SAMPLE) -> Frames:
    known = ~np.isnan(points)
    frames = replace(fit(points, known), centers=points[known])
    return frames[np.array(Random(0).sample(range(count := int(known.sum())), min(count, most)))]


def _measured(sample: Frames, blobs: Blobs, view: View) -> Print:
    across, down = float(np.median(np.abs(sample.across))), float(np.median(np.abs(sample.down)))
    sizes: list[float] = []
    for i, blob in enumerate(blobs.nearest(sample.centers, 1)[:, 0]):
        steps = in_steps(blobs.outline(blob), sample.across[i], sample.down[i])
        sizes.append(
            max(np.ptp(np.real(steps)) * across, np.ptp(np.imag(steps)) * down) + 0.5 / blobs.zoom
        )
    height = float(np.percentile(sizes, TALL_SHARE))
    return Print(view, height / across, height / down)
