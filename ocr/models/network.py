"""Running an ONNX network: with onnxruntime where that may be used, and else with OpenCV."""

from __future__ import annotations

import importlib
import importlib.util
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from ..cores import thread_count
from ..imaging.geometry import Array

Run = Callable[[Array], Array]

_LARGE = 5_000_000  # bytes of a network that takes longer to optimise than a page uses it for


class Network:
    """It loads at its first use, and is safe to use from several threads."""

    def __init__(self, path: Path, needs_opencv: int = 4) -> None:
        self._path, self._opencv_can = path, int(cv2.getVersionMajor()) >= needs_opencv
        self._lock = threading.Lock()
        self._run: Run | None = None

    @property
    def can_run(self) -> bool:
        return self._opencv_can or _has_runtime()

    def __call__(self, inputs: Array) -> Array:
        with self._lock:
            self._run = self._run or self._load()
            return self._run(inputs)

    def _load(self) -> Run:
        # onnxruntime reports its use to its makers unless this was set, which a library may not do.
        may_report = os.environ.get("ORT_DISABLE_TELEMETRY") != "1"
        if self._opencv_can and (may_report or not _has_runtime()):
            return _under_opencv(self._path)
        return _under_runtime(self._path)


def _has_runtime() -> bool:
    return importlib.util.find_spec("onnxruntime") is not None


def _under_runtime(path: Path) -> Run:
    runtime: Any = importlib.import_module("onnxruntime")
    runtime.disable_telemetry_events()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # it would keep the memory of the largest input
    options.log_severity_level = 3
    if path.stat().st_size > _LARGE:
        options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = runtime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    name = session.get_inputs()[0].name
    return lambda inputs: session.run(None, {name: inputs})[0]


def _under_opencv(path: Path) -> Run:
    """The same answers, more slowly."""
    # From bytes, as OpenCV cannot open every path on Windows.
    network = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))

    def run(inputs: Array) -> Array:
        network.setInput(inputs)
        return network.forward().copy()

    return run
