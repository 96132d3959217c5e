"""A puzzle's findings, as the viewer takes them."""

from __future__ import annotations

from collections.abc import Iterator

from ..drawing.marks import finding_shapes
from ..drawing.plan import Drawing
from ..drawing.svg import svg_elements
from ..formats.json_fields import Json
from ..model.sentences import FINDING_NAMES
from ..model.solution import Solution


def describe_findings(solution: Solution, drawing: Drawing) -> Json | None:
    """Return None for a puzzle that was not proofed."""
    if solution.findings is None:
        return None
    return {
        "items": list(_items(solution)),
        "unchecked": bool(solution.unchecked),
        "marks": svg_elements(finding_shapes(drawing.findings)),
    }


def _items(solution: Solution) -> Iterator[Json]:
    for finding in solution.findings or ():
        changed = (cell for cell, _ in finding.changes)
        starts = (place.cells[0] for place in finding.places)
        yield {
            "name": FINDING_NAMES.get(finding.kind, finding.kind),
            "message": finding.message,
            "doubtful": finding.doubtful,
            "cell": next(iter((*changed, *starts)), None),
        }
