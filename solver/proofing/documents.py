"""Proof a document, and record how, so that the editor can proof it again after each change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..errors import UsageError
from ..formats.document import Document
from ..formats.findings_json import finding_from_json, finding_to_json
from ..formats.json_fields import (
    DamageError,
    Json,
    expect,
    expect_list,
    expect_object,
    expect_strings,
)
from ..model.puzzle import Puzzle
from ..model.solution import Finding, Solution
from .checks import Comparison, all_findings
from .options import ProofOptions
from .unchecked import why_unchecked

PROOFING = "proofing"  # the document's field


def proof_document(
    document: Document, options: ProofOptions, comparisons: Sequence[Comparison]
) -> Document:
    """Return the document with its findings. There is one comparison for each puzzle."""
    record = {
        "avoid": options.avoid,
        "directions": options.directions,
        "comparisons": [_comparison_to_json(comparison) for comparison in comparisons],
    }
    recorded = replace(document, extra={**document.extra, PROOFING: record})
    return recorded.with_solutions(_proofed(document.solutions, options, comparisons))


def solutions_proofed_again(document: Document) -> tuple[Solution, ...]:
    """Return the solutions with their findings as they are now, if the document was ever proofed.

    The other grids are not at hand, so what they showed stands until its changes have been made.
    """
    try:
        record = expect_object(document.extra.get(PROOFING), PROOFING)
        options = ProofOptions.checked(
            expect_strings(record, "avoid"), expect_strings(record, "directions")
        )
        saved = list(map(_comparison_from_json, expect_list(record.get("comparisons"), PROOFING)))
    except (DamageError, UsageError):
        return document.solutions
    if len(saved) != len(document.puzzles):  # the page was read again
        saved = [Comparison()] * len(document.puzzles)
    comparisons = list(map(_still_standing, saved, document.puzzles))
    return _proofed(document.solutions, options, comparisons)


def _proofed(
    solutions: Sequence[Solution], options: ProofOptions, comparisons: Sequence[Comparison]
) -> tuple[Solution, ...]:
    return tuple(
        replace(
            solution,
            findings=all_findings(solution, options, comparison),
            unchecked=why_unchecked(solution, comparison.is_copy),
        )
        for solution, comparison in zip(solutions, comparisons, strict=True)
    )


def _still_standing(comparison: Comparison, puzzle: Puzzle) -> Comparison:
    letters = {position: cell.text for position, cell in puzzle.placed_cells()}
    findings: list[Finding] = []
    for finding in comparison.findings:
        changes = {
            at: letter for at, letter in finding.changes if letters.get(at, letter) != letter
        }
        if changes or not finding.changes:
            findings.append(replace(finding, cells=tuple(changes), changes=tuple(changes.items())))
    return replace(comparison, findings=tuple(findings))


def _comparison_to_json(comparison: Comparison) -> Json:
    return {
        "findings": [finding_to_json(finding) for finding in comparison.findings],
        "is_copy": comparison.is_copy,
        "list_fits": comparison.list_fits,
    }


def _comparison_from_json(value: object) -> Comparison:
    data = expect_object(value, PROOFING)
    return Comparison(
        tuple(map(finding_from_json, expect_list(data.get("findings"), "findings"))),
        expect(data.get("is_copy"), bool, "is_copy"),
        expect(data.get("list_fits"), str, "list_fits"),
    )
