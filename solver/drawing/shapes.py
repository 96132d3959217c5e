"""The three kinds of shape that every back end draws.

Coordinates are in document units (pixels of the picture, or points of a PDF page), with y going
down. A nib is a pen's elliptical tip at one place: a Frame whose steps are its half-axes.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..model.frames import Frame, Point
from .style import INK, Colour

# A tint colours the paper and leaves the ink, as a highlighter does, however many words cross.
Blend = Literal["normal", "multiply", "screen"]
Size = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Sweep(NamedTuple):
    """The area that an elliptical pen covers on its way through the nibs."""

    nibs: Sequence[Frame]
    colour: Colour
    opacity: float  # of the inside
    rim: float  # the width of the solid line just inside the edge
    blend: Blend = "normal"
    casing: float = 0  # the width of a white line just outside it


class Figure(NamedTuple):
    """Filled polygons or, when they have a width, round-ended lines."""

    parts: Sequence[Sequence[Point]]
    colour: Colour
    width: float = 0
    opacity: float = 1
    blend: Blend = "normal"
    rounding: float = 0  # how far from each corner its curve starts; a rounded line is closed


class Text(NamedTuple):
    """One line of text, centred on its frame. The frame's steps are each one em long."""

    text: str
    frame: Frame
    colour: Colour = INK
    bold: bool = False


Shape = Sweep | Figure | Text


def radius(nib: Frame) -> float:
    """Return the radius of a circle with the same area as the nib."""
    return math.sqrt(abs(signed_area(nib)))


def signed_area(frame: Frame) -> float:
    """Return the frame's area, which is negative when it is mirrored."""
    return frame.across[0] * frame.down[1] - frame.across[1] * frame.down[0]


def square_frame(x: float, y: float, size: float) -> Frame:
    return Frame((x, y), (size, 0), (0, size))


def scaled(frame: Frame, by: float) -> Frame:
    """Return the frame scaled about its own centre."""
    (ax, ay), (dx, dy) = frame.across, frame.down
    return Frame(frame.center, (ax * by, ay * by), (dx * by, dy * by))


def points_in(frame: Frame, places: Sequence[Point]) -> tuple[Point, ...]:
    """Convert (across, down) offsets, in the frame's own steps, to document units."""
    (x, y), (ax, ay), (dx, dy) = frame.center, frame.across, frame.down
    return tuple((x + u * ax + v * dx, y + u * ay + v * dy) for u, v in places)


def corners_of(frame: Frame, wide: float, high: float) -> tuple[Point, ...]:
    """Return a rectangle's corners about the frame's centre, clockwise from the top left."""
    u, v = wide / 2, high / 2
    return points_in(frame, ((-u, -v), (u, -v), (u, v), (-u, v)))


def bounding_box(points: Sequence[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def largest_extent(nibs: Sequence[Frame]) -> float:
    """Return how far the widest nib extends from its centre, along either axis."""
    return max(math.hypot(nib.across[i], nib.down[i]) for nib in nibs for i in (0, 1))
