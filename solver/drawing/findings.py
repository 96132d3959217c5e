"""Where proofing's findings are marked on a page."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..model.frames import Frame
from ..model.sentences import FINDING_NAMES
from ..model.solution import Finding, Solution
from . import style
from .strokes import Stroke, frames_of, make_strokes
from .tags import Tag, Tagger

_MOST_MARKED = 200  # findings of one puzzle, and places of one finding


@dataclass(frozen=True, slots=True)
class FindingMark:
    finding: Finding
    strokes: tuple[Stroke, ...]  # round the words that it is about
    changes: tuple[tuple[Frame, str], ...]  # each a cell to change, and its new letter
    tags: tuple[Tag, ...]


def plan_findings(solution: Solution, tagger: Tagger) -> Iterator[FindingMark]:
    puzzle = solution.puzzle
    for finding in (solution.findings or ())[:_MOST_MARKED]:
        strokes = [
            replace(stroke, colour=style.FINDING_COLOUR)
            for stroke in make_strokes(puzzle, finding.places[:_MOST_MARKED], solution.mode)
        ]
        changes = [
            (frame, letter)
            for cell, letter in finding.changes
            for frame in frames_of(puzzle, [cell])
        ]
        yield FindingMark(finding, tuple(strokes), tuple(changes), _tags(finding, strokes, tagger))


def _tags(finding: Finding, strokes: list[Stroke], tagger: Tagger) -> tuple[Tag, ...]:
    name = FINDING_NAMES.get(finding.kind, finding.kind)
    if not finding.word:
        return tuple(tagger.write_under_grid(f"! {name}", style.FINDING_COLOUR))
    # A missing word with no near miss has no stroke. It is crossed out on the list instead.
    text = f"{finding.word}: {'near miss' if finding.kind == 'missing' else name.lower()}"
    return tuple(replace(tagger.name(stroke, text), match=None, solid=True) for stroke in strokes)
