"""Say when too little of a puzzle was read for proofing to vouch for it."""

from __future__ import annotations

from ..model.puzzle import UNSEEN
from ..model.solution import Solution


def why_unchecked(solution: Solution, is_copy: bool) -> str:
    """Return why the grid could not be checked in full, or "". A copy needs no list."""
    subjects = ("grid",) if is_copy else ("grid", "list")
    concerns = solution.puzzle.concerns if is_copy else solution.concerns
    reasons = [concern.message for concern in concerns if concern.about in subjects]
    if any(cell.text == UNSEEN for _, cell in solution.puzzle.placed_cells()):
        reasons.append("Some of its letters cannot be seen.")
    return " ".join(reasons)
