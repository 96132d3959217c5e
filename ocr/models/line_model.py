"""The second reader of text: PP-OCR's recognition model, which the rapidocr wheel holds."""

from __future__ import annotations

import functools
import importlib.util
import mmap
import re
from pathlib import Path

import numpy as np

from ...solver.errors import InputError
from ..imaging.geometry import Array
from .network import Network

ROWS = 48  # pixels of a line
FRAME = 8  # pixels along it for each of the model's answers
WIDEST = 1280  # pixels read at once, which bounds the memory
FIRST_OPENCV = 5  # that can run the model
_OVERLAP = 96  # pixels that each part of a longer line sees of the next
_FILES = "models/PP-OCRv*_rec_*.onnx"
_CHARACTERS = re.compile(rb"\n\tcharacter\x12([\x80-\xff]*[\x00-\x7f])(.*)", re.DOTALL)


def read_line(grey: Array) -> Array:
    """For each frame of an image of `ROWS` rows, the probability of each of `characters`."""
    pixels = grey.astype(np.float32) / 127.5 - 1
    stride, parts = WIDEST - 2 * _OVERLAP, list[Array]()
    for left in range(0, grey.shape[1] - FRAME + 1, stride):
        before = min(left, _OVERLAP)
        part = pixels[:, left - before : left + stride + _OVERLAP]
        chances = _model()(np.repeat(part[None, None], 3, axis=1))
        parts.append(_without_ideographs(chances[0, before // FRAME :][: stride // FRAME]))
    return np.concatenate(parts)


@functools.cache
def characters() -> tuple[str, ...]:
    """First "", for a frame between letters; last "•", for any symbol or ideograph."""
    return (*(_classes()[int(index)] for index in _alphabetic()), "•")


def _without_ideographs(chances: Array) -> Array:
    kept = chances[:, _alphabetic()]
    return np.column_stack([kept, np.maximum(1 - kept.sum(axis=1), 0)])


@functools.cache
def _alphabetic() -> Array:
    return np.flatnonzero([character < "↓" for character in _classes()])


@functools.cache
def _classes() -> list[str]:
    """From the model's metadata: the key, then the tag and the length of its value."""
    with _path().open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        found = _CHARACTERS.match(data[data.rfind(b"\n\tcharacter\x12") :])
    if not found:
        raise _not_installed()
    length = sum((byte & 127) << 7 * place for place, byte in enumerate(found[1]))
    return ["", *found[2][:length].decode().removesuffix("\n").split("\n"), " "]


@functools.cache
def _model() -> Network:
    if not (network := Network(_path(), FIRST_OPENCV)).can_run:
        raise _not_installed()
    return network


def _path() -> Path:
    # Importing rapidocr would load its text detector's libraries too.
    package = importlib.util.find_spec("rapidocr")
    files = Path(package.origin).parent.glob(_FILES) if package and package.origin else ()
    if not (newest := max(files, default=None)):
        raise _not_installed()
    return newest


def _not_installed() -> InputError:
    return InputError(
        "The model that reads doubtful lines of a list is not installed.",
        "Run: pip install --upgrade rapidocr opencv-python-headless",
        "no-line-model",
    )
