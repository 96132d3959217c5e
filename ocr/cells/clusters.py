"""Glyphs that are the same shape. A printed grid has one font, so it has few shapes."""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..models.glyph_classes import CROP_SIDE

LIKENESS = 0.91  # cosine similarity within a group
FALL_OFF = 2.5  # of a look-alike's say, per usual distance to the nearest one
LEAST_DISTANCE = 0.004  # the usual one counts as at least this, as a screenshot's is 0
NO_SAY = 0.03  # the say of having no look-alike at all
MOST_WITNESSES = 1000  # cells
MOST_GROUPS = 40  # of one reading; each glyph that fits none of them stands alone
_SIDE = CROP_SIDE // 2
_SPREAD = cv2.getGaussianKernel(_SIDE, _SIDE / 4).ravel()
_WINDOW = np.minimum(np.outer(_SPREAD, _SPREAD) / _SPREAD.max() ** 2 * 2, 1)  # fades neighbours
_SHIFTS = list(product((-1, 0, 1), repeat=2))  # pixels


def group_lookalikes(crops: Array, readings: Array, clarity: Array) -> Array:
    """The number of each glyph's group. A group gathers round its clearest, within one reading."""
    features, groups = _features(crops), np.arange(len(crops))
    for reading in set(readings.tolist()):
        waiting = np.flatnonzero(readings == reading)
        waiting = waiting[np.argsort(-clarity[waiting], kind="stable")]
        for _ in range(MOST_GROUPS):
            if len(waiting) < 2:
                break
            first, waiting = waiting[:1], waiting[1:]
            alike = _likeness(crops[first], features[waiting])[0] >= LIKENESS
            groups[waiting[alike]], waiting = first, waiting[~alike]
    return np.unique(groups, return_inverse=True)[1]


def lookalikes_say(crops: Array, chances: Array, doubtful: Array) -> Array:
    """For each doubtful cell, the letters' odds by how the cells that look like it were read.

    The network must allow for every font, while these show the very font and blur of this page.
    """
    witnesses = np.arange(min(len(crops), MOST_WITNESSES))
    distance = 1 - _likeness(crops[doubtful], _features(crops[witnesses]))
    distance[doubtful[:, None] == witnesses] = 2
    usual = max(float(np.median(distance.min(axis=1))), LEAST_DISTANCE)
    heard = chances[witnesses] * chances[witnesses].max(axis=1, keepdims=True)
    return (
        np.exp(distance * (-FALL_OFF / usual)) @ heard.astype(np.float32) + NO_SAY / heard.shape[1]
    )


def _likeness(crops: Array, features: Array) -> Array:
    """Of each crop to each row of features, at the shift that suits them best."""
    padded = np.pad(crops, ((0, 0), (1, 1), (1, 1)), "edge")
    shifted = [padded[:, 1 + r :, 1 + c :][:, :CROP_SIDE, :CROP_SIDE] for r, c in _SHIFTS]
    best = np.full((len(crops), len(features)), -1, np.float32)
    for own in np.split(_features(np.concatenate(shifted)), len(_SHIFTS)):
        np.maximum(best, own @ features.T, out=best)
    return best


def _features(crops: Array) -> Array:
    column = cv2.GaussianBlur(crops.reshape(-1, CROP_SIDE), (3, 3), 0.7)
    halved = cv2.resize(column, (_SIDE, len(column) // 2), interpolation=cv2.INTER_AREA)
    values: Array = halved.reshape(len(crops), -1).astype(np.float32)
    window = _WINDOW.ravel().astype(np.float32)
    values = (values - (values @ window**2 / (window**2).sum())[:, None]) * window
    return values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-6)
