"""Glyphs that are the same shape. A printed grid has one font, so it has few shapes."""

from __future__ import annotations

import cv2
import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CROP_SIDE

# Tight, since a loose group lets a common letter swallow its rarer look-alike.
LIKENESS = 0.95  # cosine similarity
FALL_OFF = 2.5  # of a look-alike's say, per usual distance to the nearest one
NO_SAY = 0.03  # the say of having no look-alike at all
MOST_WITNESSES = 1500  # cells
_SPREAD = cv2.getGaussianKernel(CROP_SIDE, CROP_SIDE / 4).ravel()
_WINDOW = np.minimum(np.outer(_SPREAD, _SPREAD) / _SPREAD.max() ** 2 * 2, 1)  # fades neighbours


def group_lookalikes(crops: Array, guesses: Array, clarity: Array) -> list[Array]:
    """Indices of each group's members, the clearest first. Groups never span two `guesses`."""
    features = _features(crops)
    groups: list[Array] = []
    for guess in sorted(set(guesses.tolist())):
        waiting = np.flatnonzero(guesses == guess)
        waiting = waiting[np.argsort(-clarity[waiting], kind="stable")]
        while len(waiting):
            alike = features[waiting] @ features[waiting[0]] >= LIKENESS
            alike[0] = True
            groups.append(waiting[alike])
            waiting = waiting[~alike]
    return groups


def lookalikes_say(crops: Array, chances: Array, doubtful: Array) -> Array:
    """For each doubtful cell, the letters' odds by how the cells that look like it were read.

    The network must allow for every font, while these show the very font and blur of this page.
    """
    witnesses = np.arange(min(len(crops), MOST_WITNESSES))
    known = _features(crops[witnesses]).T
    shifts = [(rows, columns) for rows in (-1, 0, 1) for columns in (-1, 0, 1)]
    likeness = np.full((len(doubtful), len(witnesses)), -1, np.float32)
    for shift in shifts:
        likeness = np.maximum(likeness, _features(np.roll(crops[doubtful], shift, (1, 2))) @ known)
    distance = np.where(doubtful[:, None] == witnesses, 2, 1 - likeness)
    usual = max(float(np.median(distance.min(axis=1))), 0.004)
    say = np.exp(-FALL_OFF * distance / usual) * chances[witnesses].max(axis=1)
    return say @ chances[witnesses] + NO_SAY / chances.shape[1]


def _features(crops: Array) -> Array:
    column = cv2.GaussianBlur(crops.reshape(-1, CROP_SIDE).astype(np.float32), (5, 5), 0.9)
    values: Array = column.reshape(len(crops), -1)
    window = _WINDOW.ravel().astype(np.float32)
    values = (values - (values @ window**2 / (window**2).sum())[:, None]) * window
    return values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-6)
