"""Compare the glyphs of a grid with each other. A grid has one font, so it has few shapes."""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np

from ..grid.grid import Grid
from ..imaging.geometry import Array
from ..models.glyph_classes import CROP_SIDE

SAME_CLUSTER = 0.91  # the cosine similarity of two glyphs
MOST_CLUSTERS = 40  # of one shape; each glyph that fits none of them stands alone
MOST_NEIGHBOURS = 1000  # cells that a doubtful one is compared with
FALL_OFF = 2.5  # of a neighbour's log weight, per median distance to the nearest neighbour
LEAST_DISTANCE = 0.004  # a floor for that median, which is 0 in a screenshot
NO_NEIGHBOUR = 0.005  # the weight of the possibility that no other cell has the same letter
_SIDE = CROP_SIDE // 2
_GAUSSIAN = cv2.getGaussianKernel(_SIDE, _SIDE / 4).ravel()
# This window fades out the parts of other cells that reach into a crop.
_WINDOW = np.minimum(np.outer(_GAUSSIAN, _GAUSSIAN) / _GAUSSIAN.max() ** 2 * 2, 1)
_SHIFTS = list(product((-1, 0, 1), repeat=2))  # pixels


def cluster_glyphs(grid: Grid) -> Array:
    """Return each cell's cluster id. A cluster's glyphs look alike and were classified alike."""
    glyphs = grid.glyphs
    heads = glyphs.shapes, glyphs.marks, glyphs.second_letters
    classes = np.column_stack([*(head.argmax(axis=1) for head in heads), grid.covered])
    readings = np.unique(classes, axis=0, return_inverse=True)[1].ravel()
    features, legibility = _features(glyphs.crops), glyphs.legibility
    leaders, waiting = np.arange(len(glyphs)), np.argsort(-legibility, kind="stable")
    for _ in range(MOST_CLUSTERS):
        if not len(waiting):
            break
        # The clearest waiting glyph of each reading starts a cluster, and those like it join it.
        _, firsts, own = np.unique(readings[waiting], return_index=True, return_inverse=True)
        similarities = _similarities(glyphs.crops[waiting[firsts]], features[waiting])
        joins = similarities[own, np.arange(len(waiting))] >= SAME_CLUSTER
        joins[firsts] = True
        leaders[waiting[joins]], waiting = waiting[firsts][own[joins]], waiting[~joins]
    return np.unique(leaders, return_inverse=True)[1]


def nearest_neighbour_votes(crops: Array, probabilities: Array, doubtful: Array) -> Array:
    """Weigh each letter of the `doubtful` cells by how the most similar cells were read.

    The network must allow for every font, while these cells show this page's own font and blur.
    """
    others = np.arange(min(len(crops), MOST_NEIGHBOURS))
    distances = 1 - _similarities(crops[doubtful], _features(crops[others]))
    distances[doubtful[:, None] == others] = 2
    usual = max(float(np.median(distances.min(axis=1))), LEAST_DISTANCE)
    weights = np.exp(distances * (-FALL_OFF / usual))

    def votes_from(readings: Array) -> Array:
        ballots = readings[others] * readings[others].max(axis=1, keepdims=True)
        return weights @ ballots.astype(np.float32) + NO_NEIGHBOUR / readings.shape[1]

    # The neighbours are doubtful too, so they first hear their own neighbours.
    improved = probabilities.copy()
    improved[doubtful] *= votes_from(probabilities)
    return votes_from(improved / improved.sum(axis=1, keepdims=True))


def _similarities(crops: Array, features: Array) -> Array:
    """Return each crop's cosine similarity to each row of features, at its best small shift."""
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
