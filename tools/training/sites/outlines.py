"""Which places of a sheet are cells."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np
from glyph_photo.ocr.grid.lattice import largest_part

from .sheet import PLACES


def rectangle(rng: Random) -> np.ndarray:
    """Mostly a corner or an edge of a larger grid."""

    def span() -> slice:
        near, far = rng.randint(2, 5), rng.randint(7, 10)
        both = slice(min(near, far - 4), far)
        return rng.choice(
            (slice(near, None), slice(far), slice(near, None), slice(far), both, np.s_[:])
        )

    cells = np.zeros((PLACES, PLACES), bool)
    cells[span(), span()] = True
    if rng.random() < 0.22:  # the space of a phrase
        for _ in range(rng.randint(1, 4)):
            cells[rng.randrange(PLACES), rng.randrange(PLACES)] = False
    return cells


def board(rng: Random) -> np.ndarray:
    rows = rng.choice((3, 4, 4, 4, 4, 5, 5, 5, 6, 7))
    columns = rows if rng.random() < 0.85 else rng.randint(3, 7)
    top, left = (rng.randint(2, PLACES - 2 - side) for side in (rows, columns))
    cells = np.zeros((PLACES, PLACES), bool)
    inside = cells[top : top + rows, left : left + columns]
    inside[:] = True
    if min(rows, columns) > 3 and rng.random() < 0.4:
        corners = rng.sample([(0, 0), (0, -1), (-1, 0), (-1, -1)], rng.choice((0, 0, 0, 1, 2, 4)))
        for place in corners or [(rng.randrange(rows), rng.randrange(columns))]:
            inside[place] = False
    return cells


def shape(rng: Random) -> np.ndarray:
    """Part of a disc, a diamond or a blot, often with thin limbs."""
    y, x = np.indices((PLACES, PLACES)) - np.reshape(
        [rng.uniform(0, PLACES) for _ in "yx"], (2, 1, 1)
    )
    if rng.random() < 0.45:
        power, radius = rng.choice((1, 2, 2, 3)), rng.uniform(4, 9)
        cells = np.abs(x * rng.uniform(0.6, 1.3)) ** power + np.abs(y) ** power < radius**power
    else:
        knots = np.random.default_rng(rng.getrandbits(32)).normal(size=(rng.randint(3, 5),) * 2)
        blot = cv2.resize(knots, (PLACES, PLACES), interpolation=cv2.INTER_CUBIC)
        cells = blot > np.percentile(blot, rng.uniform(25, 65))
    drawn = cells.astype(np.uint8)
    for _ in range(rng.choice((0, 1, 2, 3, 5))):
        row, column = rng.choice(np.argwhere(cells).tolist())
        down, across = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1)))
        wide, ink = rng.choice((0, 0, 1)) or abs(down * across), rng.random() < 0.8
        for step in range(rng.randint(3, 9)):
            r, c = row + step * down, column + step * across
            if min(r, c) >= 0:
                drawn[r : r + 1 + wide * (not down), c : c + 1 + wide * abs(down)] = ink
    cells = largest_part(drawn > 0)
    return cells if cells.sum() > 20 else shape(rng)
