"""One page, as the reader gets it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...solver.records import record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@record
class Page:
    number: int  # from 1
    pixels: NDArray[np.uint8]  # RGB, after the EXIF rotation
    scale: float  # full-size pixels, or PDF points, per pixel of the array
    stretch: float = 1  # how many times as tall as wide its pixels are, as a fax's
