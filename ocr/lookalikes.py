"""Grouping glyphs that are the same shape. A printed grid has one font, so it has few."""

from __future__ import annotations

import cv2
import numpy as np

from .arrays import Array
from .glyph_classes import CROP_SIDE

# Tight, since a loose group lets a common letter swallow its rarer look-alike.
LIKENESS = 0.95  # cosine similarity
_SPREAD = cv2.getGaussianKernel(CROP_SIDE, CROP_SIDE / 4).ravel()
_WINDOW = np.minimum(np.outer(_SPREAD, _SPREAD) / _SPREAD.max() ** 2 * 2, 1)  # fades neighbours


def group_lookalikes(crops: Array, guesses: Array, clarity: Array) -> list[Array]:
    """Indices of each group's members, the clearest first. Groups never span two `guesses`."""
    blurred: list[Array] = [cv2.GaussianBlur(crop, (0, 0), 1.1) for crop in crops]
    features = np.stack(blurred).astype(np.float32)
    features = (features - features.mean(axis=(1, 2), keepdims=True)) * _WINDOW
    features = features.reshape(len(crops), -1)
    features /= np.linalg.norm(features, axis=1, keepdims=True) + 1e-6

    groups: list[Array] = []
    for guess in np.unique(guesses):
        waiting = np.flatnonzero(guesses == guess)
        waiting = waiting[np.argsort(-clarity[waiting], kind="stable")]
        while len(waiting):
            alike = features[waiting] @ features[waiting[0]] >= LIKENESS
            alike[0] = True
            groups.append(waiting[alike])
            waiting = waiting[~alike]
    return groups
