"""What a caller can ask of a drawing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..model.solution import Solution
from .strokes import Drawing, Style, plan_drawing


@dataclass(frozen=True, slots=True)
class DrawOptions:
    """What to draw, and how."""

    style: Style = "fill"
    show: Sequence[str] = ()
    hint: Sequence[str] = ()
    doubts: bool = True
    upright: bool = False
    paper: Literal["a4", "letter"] | None = None

    def drawings(self, solutions: Iterable[Solution]) -> list[Drawing]:
        return [plan_drawing(solution, self.show, self.hint) for solution in solutions]
