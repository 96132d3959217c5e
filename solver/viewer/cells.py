"""A puzzle's cells, as the viewer takes them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..drawing.strokes import Stroke, make_strokes
from ..editing.doubts import may_be_misread
from ..formats.json_fields import Json
from ..model import sentences
from ..model.frames import Frame, Position
from ..model.puzzle import UNSEEN, Cell
from ..model.solution import Match, Solution

_LANES = 3  # paths that can be lit side by side
_STATUS = {"person": "Set by you", "repair": "Repaired from the list"}


def highlight_strokes(solution: Solution) -> list[Stroke]:
    """Return strokes through every cell, from whose nibs the viewer can highlight any match.

    The first runs through the cells' centres. A board also gets one for each lane.
    """
    puzzle = replace(solution.puzzle, wrap=False)
    everywhere = Match("", tuple(at for at, _ in puzzle.placed_cells()))
    pens = make_strokes(puzzle, [everywhere], solution.mode)
    if solution.mode == "path":
        pens += make_strokes(puzzle, [everywhere] * _LANES, "path")
    return pens


def describe_cells(solution: Solution, pens: Sequence[Stroke]) -> Iterator[Json]:
    """Yield each cell for the viewer. Holes are included, so that a person can fill them in."""
    puzzle = solution.puzzle
    nibs = {
        at: [_matrix(pen.nibs[index]) for pen in pens]
        for index, at in enumerate(pens[0].match.cells)
    }
    suggested: dict[Position, list[str]] = defaultdict(list)
    for (row, column), text in (miss.fix for miss in solution.near_misses if miss.fix):
        cell = puzzle.cells[row][column]
        if not cell or cell.origin != "read" or may_be_misread(puzzle, (row, column), text):
            suggested[row, column].append(text)
    for row, line in enumerate(puzzle.cells):
        for column, cell in enumerate(line):
            at = row, column
            if frame := cell.frame if cell else puzzle.frame_at(row, column):
                place = {"row": row, "column": column, "frame": _matrix(frame)}
                yield place | _reading(cell, suggested.get(at, [])) | {"nibs": nibs.get(at, [])}


def _reading(cell: Cell | None, suggested: list[str]) -> Json:
    if cell is None:
        return {"text": None, "status": "No cell", "alternatives": [], "suggested": suggested}
    reading = {
        "text": cell.text,
        "uncertain": cell.uncertain,
        "changed": cell.origin in _STATUS,
        "status": "Doubtful" if cell.uncertain else _STATUS.get(cell.origin),
        "repaired": cell.origin == "repair",
        "alternatives": list(sentences.other_readings(cell)),
        "suggested": suggested,  # the letters that would complete a missing word
    }
    return reading | ({"unseen": True, "status": "Not seen"} if cell.text == UNSEEN else {})


def _matrix(frame: Frame) -> list[float]:
    return [round(number, 2) for number in (*frame.across, *frame.down, *frame.center)]
