"""The built-in reader: a small convolutional network."""

from __future__ import annotations

import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array
from .glyph_classes import CLASSES, MODEL, SHAPES, TURNS, standardise
from .network import Network

BATCH = 32  # crops; more would leave the processor's cache
PLAINLY_NONE = 0.02  # the probability of a letter below which it is none any way up
TURNED_ON_A_PAGE = 0.03  # the odds of a turned letter there, against those in training
# The odds of each shape on a die. A turned L is a Г and a turned M a Σ, but few trays have those.
_ON_DICE = np.array(
    [1 if "A" <= shape <= "Z" else 0 if shape.islower() else 0.1 for shape in SHAPES]
)
_network = Network(MODEL)


@record
class Guesses:
    """The network's probabilities for each crop."""

    turned: Array  # (n, turns, shapes); what is short of 1 is "not a letter"
    marks: Array
    seconds: Array

    @property
    def upright(self) -> Array:
        """Of each shape, on a page that is known to be upright: H, O and X look the same turned."""
        astray = self.turned[:, 1:].sum(axis=(1, 2))
        return self.turned[:, 0] / (1 - (1 - TURNED_ON_A_PAGE) * astray)[:, None]

    @property
    def letterness(self) -> Array:
        """The probability of a letter, any way up."""
        return self.turned.sum(axis=(1, 2))

    @property
    def sureness(self) -> float:
        """The mean probability of the best answers."""
        return float(self.turned.max(axis=(1, 2)).mean())


def classify(crops: Array) -> Guesses:
    """Grey crops of dark ink, (n, side, side)."""
    logits = np.empty((len(crops), sum(CLASSES.head_sizes)), np.float32)
    for start in range(0, len(crops), BATCH):
        logits[start : start + BATCH] = _network(standardise(crops[start : start + BATCH]))
    shapes, marks, seconds = map(
        _softmax, np.split(logits, np.cumsum(CLASSES.head_sizes)[:-1], axis=1)
    )
    return Guesses(
        shapes[:, : CLASSES.not_a_letter].reshape(-1, TURNS, len(SHAPES)), marks, seconds
    )


def classify_any_way_up(crops: Array, capitals_only: bool = False) -> Guesses:
    """Look at each crop all four ways up, so that no way is favoured for being upright."""
    first = classify(crops)
    letters = first.letterness > PLAINLY_NONE
    views = [first]
    for turn in range(1, TURNS):
        view = Guesses(
            np.roll(first.turned, -turn, axis=1), first.marks.copy(), first.seconds.copy()
        )
        seen = classify(np.rot90(crops[letters], -turn, (1, 2)))
        view.turned[letters], view.marks[letters] = seen.turned, seen.marks
        view.seconds[letters] = seen.seconds
        views.append(view)
    rolled = np.stack([np.roll(view.turned, turn, axis=1) for turn, view in enumerate(views)])
    agreed = np.exp(np.log(rolled + 1e-7).mean(axis=0))
    if capitals_only:
        agreed *= _ON_DICE
    letterness = rolled.sum(axis=(2, 3)).mean(axis=0)
    agreed *= (letterness / agreed.sum(axis=(1, 2)))[:, None, None]
    best = agreed.sum(axis=2).argmax(axis=1), np.arange(len(crops))
    marks, seconds = np.stack([k.marks for k in views]), np.stack([k.seconds for k in views])
    return Guesses(agreed, marks[best], seconds[best])


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
