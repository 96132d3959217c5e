"""The glyph network: a small convolutional network that classifies the crop of one letter."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..imaging.geometry import Array
from .glyph_classes import CLASSES, MODEL, SHAPES, TURNS, standardise
from .network import Network

BATCH = 32  # crops; more would not fit the processor's cache
TURNED_PRIOR = 0.03  # how rare a turned letter is on an upright page, compared with training
# The prior of each shape on a die. A turned L is a Г and a turned M a Σ, but few trays have those.
_DICE_PRIOR = np.array([1 if "A" <= s <= "Z" else 0 if s.islower() else 0.1 for s in SHAPES])
_network = Network(MODEL)


@dataclass(frozen=True, eq=False)
class Predictions:
    """The network's probabilities for some crops."""

    turned_shapes: Array  # (n, turns, shapes); the rest of the probability is "not a letter"
    marks: Array
    second_letters: Array

    @property
    def upright_shapes(self) -> Array:
        """The probability of each shape on an upright page. H, O and X look the same turned."""
        turned = self.turned_shapes[:, 1:].sum(axis=(1, 2))
        return self.turned_shapes[:, 0] / (1 - (1 - TURNED_PRIOR) * turned)[:, None]

    @property
    def letter_probability(self) -> Array:
        """The probability that each crop holds a letter, any way up."""
        return self.turned_shapes.sum(axis=(1, 2))

    @property
    def turns(self) -> Array:
        """The probability of each quarter turn, (n, turns). What is no letter favours none."""
        return self.turned_shapes.sum(axis=2) + (1 - self.letter_probability[:, None]) / TURNS

    @property
    def mean_confidence(self) -> float:
        return float(self.turned_shapes.max(axis=(1, 2)).mean())


def classify(crops: Array) -> Predictions:
    """Classify grey crops of dark ink, (n, side, side)."""
    logits = np.empty((len(crops), sum(CLASSES.head_sizes)), np.float32)
    for start in range(0, len(crops), BATCH):
        logits[start : start + BATCH] = _network(standardise(crops[start : start + BATCH]))
    heads = np.split(logits, np.cumsum(CLASSES.head_sizes)[:-1], axis=1)
    shapes, marks, second_letters = map(_softmax, heads)
    turned_shapes = shapes[:, : CLASSES.not_a_letter].reshape(-1, TURNS, len(SHAPES))
    return Predictions(turned_shapes, marks, second_letters)


def classify_any_way_up(crops: Array, dice: bool = False) -> Predictions:
    """Classify each crop all four ways up, since the network favours upright letters."""
    views = [classify(np.rot90(crops, -turn, (1, 2))) for turn in range(TURNS)]
    aligned = np.stack([np.roll(v.turned_shapes, turn, axis=1) for turn, v in enumerate(views)])
    shapes = np.exp(np.log(aligned + 1e-7).mean(axis=0))
    if dice:
        shapes *= _DICE_PRIOR
    letter_probability = aligned.sum(axis=(2, 3)).mean(axis=0)
    shapes *= (letter_probability / shapes.sum(axis=(1, 2)))[:, None, None]
    # Only the view in which a letter is upright knows its accent and its second letter.
    upright = shapes.sum(axis=2).argmax(axis=1), np.arange(len(crops))
    marks = np.stack([view.marks for view in views])[upright]
    return Predictions(shapes, marks, np.stack([view.second_letters for view in views])[upright])


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
