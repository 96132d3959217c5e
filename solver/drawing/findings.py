"""Where proofing's findings are marked on a page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..model.frames import Frame
from ..model.puzzle import Puzzle
from ..model.sentences import FINDING_NAMES
from ..model.solution import Finding, Solution
from . import style
from .strokes import Stroke, frames_of, make_strokes
from .tags import Tag, Tagger

_MOST_MARKED = 200  # findings of one puzzle, and places of one finding


@dataclass(frozen=True, slots=True)
class FindingMark:
    strokes: tuple[Stroke, ...]  # round the words that it is about
    changes: tuple[tuple[Frame, str], ...]  # each a cell to change, and its new letter
    tags: tuple[Tag, ...]
    border: tuple[Frame, ...] = ()  # the corners of the grid, if it is about all of it


def plan_findings(solution: Solution, tagger: Tagger) -> Iterator[FindingMark]:
    puzzle, findings = solution.puzzle, (solution.findings or ())[:_MOST_MARKED]
    for cell, _ in (change for finding in findings for change in finding.changes):
        tagger.keep_clear(cell)
    for finding in findings:
        strokes = tuple(
            replace(stroke, colour=style.FINDING_COLOUR)
            for stroke in make_strokes(puzzle, finding.places[:_MOST_MARKED], solution.mode)
        )
        changes = tuple(
            (frame, letter)
            for cell, letter in finding.changes
            for frame in frames_of(puzzle, [cell])
        )
        tags = tuple(_tags(finding, strokes, tagger))
        yield FindingMark(strokes, changes, tags, () if finding.word else _border(puzzle))


def _tags(finding: Finding, strokes: Sequence[Stroke], tagger: Tagger) -> Iterator[Tag]:
    name = FINDING_NAMES.get(finding.kind, finding.kind)
    if not finding.word:
        yield from tagger.write_under_grid(name, style.FINDING_COLOUR)
    # A missing word with no near miss has no stroke. Its entry in the list is marked instead.
    fault = "near miss" if finding.kind == "missing" else name.lower()
    for index, stroke in enumerate(strokes):
        text = finding.word if index else f"{finding.word}: {fault}"
        yield replace(tagger.name(stroke, text), match=None, solid=True)


def _border(puzzle: Puzzle) -> tuple[Frame, ...]:
    first = -style.FINDING_BORDER
    bottom, right = (side - 1 + style.FINDING_BORDER for side in puzzle.shape)
    corners = ((first, first), (first, right), (bottom, right), (bottom, first))
    return tuple(frame for corner in corners if (frame := puzzle.frame_at(*corner)))
