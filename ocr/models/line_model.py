"""The line model: PP-OCR's text recogniser, from the rapidocr wheel. It is the second reader.

It is a CTC model. For each narrow frame of a line it gives the probability of every character.
"""

from __future__ import annotations

import functools
import importlib.util
import mmap
import re
from itertools import groupby
from pathlib import Path

import numpy as np

from ...solver.errors import InputError
from ..imaging.geometry import Array
from .network import Network

MODEL_FILE = "models/PP-OCRv6_rec_small.onnx"  # in the rapidocr package
ROWS = 48  # pixels of a line
FRAME_WIDTH = 8  # pixels
WIDEST_PART = 1280  # pixels that are read at once, which bounds the memory
_OVERLAP = 96  # pixels that each part of a longer line shares with the next
# The model's metadata, in protobuf: the key "character", then the length of its value.
_CHARACTERS_KEY = b"\n\tcharacter\x12"
_LENGTH_AND_VALUE = re.compile(rb"([\x80-\xff]*[\x00-\x7f])(.*)", re.DOTALL)


def frame_probabilities(grey: Array) -> Array:
    """Return, for each frame of an image of `ROWS` rows, the probability of each character."""
    pixels = grey.astype(np.float32) / 127.5 - 1
    stride = WIDEST_PART - 2 * _OVERLAP
    parts: list[Array] = []
    for left in range(0, grey.shape[1] - FRAME_WIDTH + 1, stride):
        before = min(left, _OVERLAP)
        part = pixels[:, left - before : left + stride + _OVERLAP]
        frames = _model()(np.repeat(part[None, None], 3, axis=1))[0]
        kept = frames[before // FRAME_WIDTH :][: stride // FRAME_WIDTH, _alphabetic_classes()]
        parts.append(np.column_stack([kept, np.maximum(1 - kept.sum(axis=1), 0)]))
    return np.concatenate(parts)


def read_text(grey: Array) -> tuple[str, float]:
    """Return the likeliest text of a line, and the confidence of its least certain character."""
    frames = frame_probabilities(grey)
    runs = groupby(frames, key=lambda frame: int(frame.argmax()))
    read = [(index, max(float(frame[index]) for frame in run)) for index, run in runs if index]
    text = "".join(characters()[index] for index, _ in read)
    return text, min((confidence for _, confidence in read), default=0.0)


@functools.cache
def characters() -> tuple[str, ...]:
    """Return the classes. The first is CTC's blank, and the last is any symbol or ideograph."""
    return (*(_all_classes()[int(index)] for index in _alphabetic_classes()), "•")


@functools.cache
def _alphabetic_classes() -> Array:
    return np.flatnonzero([character < "↓" for character in _all_classes()])


@functools.cache
def _all_classes() -> list[str]:
    with _path().open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start = data.rfind(_CHARACTERS_KEY)
        found = _LENGTH_AND_VALUE.match(data[start + len(_CHARACTERS_KEY) :])
    if start < 0 or not found:
        raise _not_installed()
    length = sum((byte & 127) << 7 * place for place, byte in enumerate(found[1]))
    return ["", *found[2][:length].decode().removesuffix("\n").split("\n"), " "]


@functools.cache
def _model() -> Network:
    return Network(_path())


def _path() -> Path:
    # Importing rapidocr would also load the libraries of its text detector.
    package = importlib.util.find_spec("rapidocr")
    if package and package.origin and (path := Path(package.origin).parent / MODEL_FILE).is_file():
        return path
    raise _not_installed()


def _not_installed() -> InputError:
    return InputError(
        "The model that reads doubtful lines of a list is not installed.",
        'Run: pip install --force-reinstall "rapidocr~=3.10.0"',
        "no-line-model",
    )
