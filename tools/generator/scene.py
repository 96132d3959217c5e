"""A picture together with the truth about it."""

from __future__ import annotations

import io
import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Position = tuple[int, int]
Point = tuple[float, float]
Colour = tuple[int, int, int]
Points = NDArray[np.float64]  # one x, y a row


@dataclass(frozen=True, slots=True)
class Answer:
    """One puzzle. `grid` and `centers` are laid out as in the document format."""

    grid: list[list[str | None]]
    words: tuple[str, ...] = ()  # as listed, in upper case
    placements: Mapping[str, tuple[Position, ...]] = field(default_factory=lambda: {})
    mode: Literal["line", "path"] = "line"
    lang: str = "en"
    centers: list[list[Point | None]] = field(default_factory=lambda: [])  # once it is drawn

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.grid), len(self.grid[0])

    @property
    def absent(self) -> tuple[str, ...]:
        """The listed words that the grid does not hold."""
        return tuple(word for word in self.words if word not in self.placements)

    @property
    def pitch(self) -> float:
        """The usual distance between neighbouring cells, in pixels."""
        steps = (pair for row in self.centers for pair in pairwise(row))
        return statistics.median(math.dist(a, b) for a, b in steps if a and b)

    def typed(self) -> str:
        """The puzzle as a person would type it."""
        rows = "\n".join(" ".join(text or "." for text in row) for row in self.grid)
        return f"{rows}\n\n{', '.join(self.words)}".rstrip() + "\n"

    def laid_out(self, origin: Point, step: Point) -> Answer:
        """With its cells `step` apart, and the corner of the first at `origin`."""
        (x, y), (across, down) = origin, step
        centers = [
            [
                (x + (c + 0.5) * across, y + (r + 0.5) * down) if text else None
                for c, text in enumerate(row)
            ]
            for r, row in enumerate(self.grid)
        ]
        return replace(self, centers=centers)

    def moved(self, move: Callable[[Points], Points]) -> Answer:
        points = np.array([point for row in self.centers for point in row if point])
        landed = iter([(float(x), float(y)) for x, y in move(points)])
        centers = [[next(landed) if point else None for point in row] for row in self.centers]
        return replace(self, centers=centers)


@dataclass(frozen=True, slots=True)
class Scene:
    image: Image.Image  # RGB
    answers: tuple[Answer, ...] = ()  # in reading order

    @property
    def answer(self) -> Answer:
        (only,) = self.answers
        return only

    def save(self, path: str | Path, quality: int = 90) -> Path:
        self.image.save(path, quality=quality, compress_level=1)
        return Path(path)

    def jpeg(self, quality: int = 90) -> bytes:
        encoded = io.BytesIO()
        self.image.save(encoded, "JPEG", quality=quality)
        return encoded.getvalue()


def compose(
    size: tuple[int, int], ground: Colour, parts: Sequence[tuple[Scene, Position]]
) -> Scene:
    """Paste scenes, each with its top left corner at an x, y, on a plain ground."""
    image = Image.new("RGB", size, ground)
    answers: list[Answer] = []
    for part, corner in parts:
        image.paste(part.image, corner)
        answers += [answer.moved(np.array(corner).__add__) for answer in part.answers]
    return Scene(image, tuple(answers))


def stack(parts: Sequence[Scene], ground: Colour, gap: int, *, across: bool = False) -> Scene:
    """Centre scenes one under another, or set them side by side with their tops level."""
    widths, heights = zip(*(part.image.size for part in parts), strict=True)
    lengths = widths if across else heights
    starts = [sum(lengths[:i]) + gap * i for i in range(len(parts))]
    total = starts[-1] + lengths[-1]
    if across:
        size, corners = (total, max(heights)), [(start, 0) for start in starts]
    else:
        size = max(widths), total
        corners = [((size[0] - w) // 2, start) for w, start in zip(widths, starts, strict=True)]
    return compose(size, ground, list(zip(parts, corners, strict=True)))
