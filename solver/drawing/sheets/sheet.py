"""A page of paper, and the setting of text on it. Sizes are in points."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ...model.solution import Solution
from ..lettering import reads_leftwards, shape_text
from ..options import Paper
from ..shapes import Box, Shape, Size, Text, square_frame
from ..style import FAINT_INK, INK, Colour

MARGIN = 42
_PAPERS: dict[Paper, Size] = {"a4": (595.28, 841.89), "letter": (612, 792)}
_MOST_SHRINKING = 0.6  # of a text's size; one that is still too long is cut short


@dataclass(frozen=True)
class Sheet:
    size: Size
    shapes: list[Shape]


def empty_sheet(paper: Paper | None) -> tuple[Sheet, Box]:
    """Return an empty page, and the part of it inside the margins."""
    width, height = size = _PAPERS[paper or "a4"]
    return Sheet(size, []), (MARGIN, MARGIN, width - MARGIN, height - MARGIN)


def label(
    text: str,
    left: float,
    right: float,
    y: float,
    size: float,
    align: Literal["left", "centre", "right"] = "left",
    colour: Colour = INK,
    *,
    bold: bool = False,
) -> Text:
    """Return a line of text that fits between `left` and `right`, with its middle at `y`."""
    room, least = max(right - left, size), _MOST_SHRINKING * size
    while len(text) > 2 and (wanted := shape_text(text, bold).width * least) > room:
        text = text[: min(len(text) - 2, int(len(text) * room / wanted))] + "…"
    ems = shape_text(text, bold).width
    size = min(size, room / (ems or 1))
    half = ems * size / 2
    x = {"left": left + half, "centre": (left + right) / 2, "right": right - half}[align]
    return Text(text, square_frame(x, y, size), colour, bold)


def heading(solution: Solution, note: str, box: Box, size: float) -> tuple[list[Shape], Box]:
    """Return the puzzle's title with a note under it, and the rest of the box."""
    left, top, right, bottom = box
    title = solution.puzzle.title or solution.rules.title
    align = "right" if reads_leftwards(title) else "left"
    shapes: list[Shape] = [
        label(title, left, right, top + 0.5 * size, size, align, bold=True),
        label(note, left, right, top + 1.65 * size, max(0.5 * size, 7.5), align, FAINT_INK),
    ]
    return shapes, (left, top + 2.7 * size, right, bottom)
