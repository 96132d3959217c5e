"""Plane geometry on NumPy arrays. A point is the complex number x + yj, with y downwards."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

EPSILON = 1e-9  # keeps a division or a logarithm finite


def cross(a: Array, b: Array) -> Array:
    """Return the cross product, which is the signed area that two vectors span."""
    return np.real(a) * np.imag(b) - np.imag(a) * np.real(b)


def in_basis(offset: Array, across: Array, down: Array) -> Array:
    """Express an offset as columns + rows * 1j, given the steps to the next column and row."""
    return (cross(offset, down) + 1j * cross(across, offset)) / (cross(across, down) + EPSILON)


def to_xy(points: Array) -> Array:
    """Convert points to OpenCV's form, with x and y along a last axis."""
    return np.stack([np.real(points), np.imag(points)], axis=-1).astype(np.float32)


class PointIndex:
    """A k-d tree. It is OpenCV's, since SciPy takes longer to import than a photo takes to read."""

    def __init__(self, points: Array) -> None:
        flann: Any = cv2.flann
        self._size = len(points)
        self._tree = flann.Index(to_xy(points), {"algorithm": 4})  # a single exact tree

    def nearest(self, points: Array, count: int) -> Array:
        """Return the indices of each point's nearest neighbours, nearest first: (points, count)."""
        return self._tree.knnSearch(to_xy(points), min(count, self._size), params={})[0]
