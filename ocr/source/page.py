"""The pixels of one page, which are the reader's input."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Page:
    """One page at the resolution that it is read at.

    Results are given in document units: pixels of the full-size picture, or points of a PDF.
    """

    number: int  # from 1
    pixels: NDArray[np.uint8]  # RGB, after the EXIF rotation
    scale: float  # document units per pixel
    stretch: float = 1  # a pixel's height divided by its width; a fax's pixels are not square
