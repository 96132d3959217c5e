"""The site network, which sees a page warped onto a lattice and says which sites are cells."""

from __future__ import annotations

import cv2
import numpy as np

from ..imaging.geometry import Array
from .glyph_classes import CONTRAST_FLOOR
from .network import DATA, Network

MODEL = DATA / "sites.onnx"
SITE_SIDE = 16  # pixels
_PAPER_WINDOW = 2 * SITE_SIDE + 1  # pixels over which the paper's shade is averaged
_CONTRAST_WINDOW = 5 * SITE_SIDE + 1  # wide, so that a faint site stays fainter than the others
_network = Network(MODEL)


def standardise(picture: Array) -> Array:
    """Remove the local brightness and contrast of a grey picture. Training does the same."""
    values = np.ascontiguousarray(picture, np.float32)
    values = values - cv2.blur(values, (_PAPER_WINDOW, _PAPER_WINDOW))
    spread = np.sqrt(np.abs(cv2.blur(values * values, (_CONTRAST_WINDOW, _CONTRAST_WINDOW))))
    return values / (spread + CONTRAST_FLOOR)


def site_logits(picture: Array) -> tuple[Array, Array]:
    """Return, for each site, the logit that it is a cell and the logit that something hides it."""
    is_cell, is_hidden = _network(standardise(picture)[None, None])[0]
    return is_cell, is_hidden
