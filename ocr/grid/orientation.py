"""Find which way up a lattice's letters are, and whether they are mirrored or lie like dice."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import OTHER_SCRIPT, SHAPES, TURNS, likeliest_letter_probability
from ..models.glyph_network import Predictions, classify, classify_any_way_up
from .glyphs import CLEAR
from .lattice import SAMPLE_SIZE, sample_frames
from .quality import is_show_through
from .rejection import ShowThrough
from .style import GlyphStyle, contrast_of, small_letter_share, with_ascender_height

MIRROR_SAMPLE = 96  # cells; many are needed, as half the capitals are their own mirror image
MIRROR_NOISE = 0.4  # the standard deviation of one letter's confidence between two views
LEAST_LETTER_PROBABILITY = 0.6  # the mean over a lattice that holds letters
SURELY_UNMIRRORED = 0.85  # readability
LEAST_READABILITY = 0.3  # below this, a large lattice is not worth reading cell by cell
SURELY_ONE_WAY = 0.75  # the share of the letters that agree on the way up
TURNED_LETTER = 2e-5  # the probability that a printed letter seems turned against its page
SOME_SMALL_LETTERS = 0.2  # a share; small letters that are cut out too large pass for capitals


def estimate_orientation(
    pyramid: Pyramid, points: Array, style: GlyphStyle, turn: int | None
) -> tuple[Array, GlyphStyle] | None:
    """Rotate and unmirror the lattice so that its letters are upright.

    Return it with its style, or None if it holds no letters. `turn` is the user's own rotation,
    in quarters clockwise.
    """

    def sample(count: int = SAMPLE_SIZE) -> Array:
        return style.grey_crops(pyramid, sample_frames(points, count))

    is_board = np.count_nonzero(~np.isnan(points)) <= SMALL_BOARD
    classify_sample = classify_any_way_up if is_board else classify
    predicted = classify_sample(sample())
    # Most pages are upright, and then a few letters are enough to show it.
    is_upright = likeliest_letter_probability(predicted.upright_shapes).mean() > CLEAR
    may_be_mirrored = not is_upright and _readability(predicted) < SURELY_UNMIRRORED
    if may_be_mirrored and _is_mirrored(sample(MIRROR_SAMPLE)):
        if is_show_through(pyramid, sample(), style.mode):
            raise ShowThrough("it is faint mirror writing")
        points = points[:, ::-1]
        predicted = classify_sample(sample())
    if predicted.letter_probability.mean() < LEAST_LETTER_PROBABILITY:
        return None
    # One view favours upright, which misleads on small letters such as n, u, p and d.
    agreement = predicted.turned_shapes.sum(axis=2).mean(axis=0).max()
    if not (is_board or is_upright) and agreement < SURELY_ONE_WAY:
        predicted = classify_any_way_up(sample(2 * SAMPLE_SIZE))
    if not is_board and _readability(predicted) < LEAST_READABILITY:
        return None

    page_log_likelihoods = np.log(predicted.turns + TURNED_LETTER).sum(axis=0)
    dice_log_likelihood = len(predicted.turns) * np.log(1 / TURNS)
    dice = bool(is_board and dice_log_likelihood > page_log_likelihoods.max())
    if turn is None:
        turn = 0 if dice else int(page_log_likelihoods.argmax())
    if turn % 2:
        style = replace(style, across=style.down, down=style.across)
    points = np.rot90(points, -turn)
    style = replace(style, dice=dice, contrast=float(np.median(contrast_of(sample()))))
    if not dice and small_letter_share(predicted.turned_shapes.sum(axis=1)) > SOME_SMALL_LETTERS:
        style = with_ascender_height(pyramid, points, style)
    return points, style


def _readability(predicted: Predictions) -> float:
    """Score how well the crops read, all one way up. A mirrored E reads well, but upside down."""
    known_shapes = np.delete(predicted.turned_shapes, SHAPES.index(OTHER_SCRIPT), axis=2)
    best = known_shapes.max(axis=2)
    return float(best.max(axis=1).mean() + best.mean(axis=0).max()) / 2


def _is_mirrored(crops: Array) -> bool:
    gain = _readability(classify(crops[..., ::-1])) - _readability(classify(crops))
    return gain > MIRROR_NOISE / len(crops) ** 0.5
