"""A small network that sees a page through a lattice and says which places are cells."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np

from ..imaging.geometry import Array
from .network import Network

MODEL = Path(__file__).parents[1] / "data" / "places.onnx"
PLACE_SIDE = 16  # pixels
_PAPER = 2 * PLACE_SIDE + 1  # pixels over which the paper's shade is taken
_CONTRAST = 5 * PLACE_SIDE + 1  # the same for contrast: wide, so that a faint place stays faint
_CONTRAST_FLOOR = 2.0  # grey levels; keeps blank paper from being stretched into noise
_network = Network(MODEL)


def standardise(picture: Array) -> Array:
    """A grey picture as the network's input. Training shares this."""
    values = np.ascontiguousarray(picture, np.float32)
    values = values - cv2.blur(values, (_PAPER, _PAPER))
    spread = np.sqrt(np.abs(cv2.blur(values * values, (_CONTRAST, _CONTRAST))))
    return values / (spread + _CONTRAST_FLOOR)


def judge_places(picture: Array) -> tuple[Array, Array]:
    """For each place of a grey picture, the log odds that it is a cell and that it is hidden."""
    cell, hidden = _network(standardise(picture)[None, None])[0]
    return cell, hidden
