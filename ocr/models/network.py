"""Run an ONNX network with OpenCV."""

from __future__ import annotations

import threading
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from ..imaging.geometry import Array

DATA = Path(__file__).parents[1] / "data"


class Network:
    """A network that loads at its first use. Several threads may share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()

    def __call__(self, inputs: Array) -> Array:
        with self._lock:
            self._net.setInput(inputs)
            return self._net.forward().copy()

    @cached_property
    def _net(self) -> cv2.dnn.Net:
        # It is read from bytes, since OpenCV cannot open every path on Windows.
        return cv2.dnn.readNetFromONNX(np.fromfile(self._path, np.uint8))
