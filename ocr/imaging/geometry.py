"""Array types, and plane geometry with points as complex numbers: x + yj, y downwards."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def cross(a: Array, b: Array) -> Array:
    return np.real(a) * np.imag(b) - np.imag(a) * np.real(b)


def in_steps(offset: Array, across: Array, down: Array) -> Array:
    """An offset in pixels as columns + rows * 1j."""
    return (cross(offset, down) + 1j * cross(across, offset)) / (cross(across, down) + 1e-9)


def pairs(points: Array) -> Array:
    """Points as OpenCV takes them: x, y along a last axis."""
    return np.stack([np.real(points), np.imag(points)], axis=-1).astype(np.float32)


class PointIndex:
    """A k-d tree. OpenCV's, since SciPy's takes longer to import than a photo takes to read."""

    def __init__(self, points: Array) -> None:
        flann: Any = cv2.flann
        self._size = len(points)
        self._tree = flann.Index(pairs(points), {"algorithm": 4})  # a single exact tree

    def nearest(self, points: Array, count: int) -> Array:
        """Indices, (points, count), the nearest first."""
        return self._tree.knnSearch(pairs(points), min(count, self._size), params={})[0]
