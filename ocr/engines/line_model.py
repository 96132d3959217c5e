"""The second reader of text: PP-OCR's recognition model, which the rapidocr wheel holds."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import threading
from pathlib import Path
from typing import Any

import numpy as np

from ...solver.errors import InputError
from ..arrays import Array

ROWS = 48  # pixels of a line
FRAME = 8  # pixels along it for each of the model's answers
WIDEST = 1280  # pixels read at once, which bounds the memory
_OVERLAP = 96  # pixels that each part of a longer line sees of the next
_FILES = "models/PP-OCRv*_rec_*.onnx"
_lock = threading.Lock()


def read_line(grey: Array) -> Array:
    """For each frame of an image of `ROWS` rows, the probability of each of `characters`."""
    pixels = grey.astype(np.float32) / 127.5 - 1
    stride, parts = WIDEST - 2 * _OVERLAP, list[Array]()
    for left in range(0, grey.shape[1] - FRAME + 1, stride):
        before = min(left, _OVERLAP)
        part = pixels[:, left - before : left + stride + _OVERLAP]
        with _lock:
            (chances,) = _session().run(None, {"x": np.repeat(part[None, None], 3, axis=1)})
        parts.append(_without_ideographs(chances[0, before // FRAME :][: stride // FRAME]))
    return np.concatenate(parts)


@functools.cache
def characters() -> tuple[str, ...]:
    """First "", for a frame between letters; last "•", for any symbol or ideograph."""
    return (*(_classes()[index] for index in _alphabetic().tolist()), "•")


def _without_ideographs(chances: Array) -> Array:
    kept = chances[:, _alphabetic()]
    return np.column_stack([kept, np.maximum(1 - kept.sum(axis=1), 0)])


@functools.cache
def _alphabetic() -> Array:
    return np.flatnonzero([character < "↓" for character in _classes()])


@functools.cache
def _classes() -> list[str]:
    with _lock:
        listed: str = _session().get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.removesuffix("\n").split("\n"), " "]


@functools.cache
def _session() -> Any:
    # Importing rapidocr would take a second, and load its text detector's libraries.
    package = importlib.util.find_spec("rapidocr")
    files = sorted(Path(package.origin).parent.glob(_FILES)) if package and package.origin else []
    if not (files and importlib.util.find_spec("onnxruntime")):
        raise InputError(
            "The model that reads doubtful lines of a list is not installed.",
            "Run: pip install --upgrade rapidocr onnxruntime",
            "no-line-model",
        )
    runtime: Any = importlib.import_module("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest line
    options.log_severity_level = 3
    return runtime.InferenceSession(str(files[-1]), options, ["CPUExecutionProvider"])
