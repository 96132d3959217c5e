"""What a batch folder records so that a person can review its pages later."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ...solver.model.solution import Solution
from ...solver.wording import counted

# The fields that batch adds to a document. Each has one entry for each puzzle.
ANSWER_KEYS = "answer_key_to"  # the puzzle that it is the key to, or null
RETAKES = "retake_of"  # the better photo of it, or null
INHERITED_WORDS = "lent_words"  # the list that it inherited from that puzzle or photo

UNREAD = "unread"  # the state file that lists the pages on which no grid was read
NO_PUZZLE = "no-puzzle"  # the code of such a page if no grid was even seen on it


@dataclass(frozen=True, slots=True)
class UnreadPage:
    """A page on which no grid was read."""

    source: Path
    page_in_file: int
    page_in_book: int
    cause: str
    code: str


def reasons(solution: Solution) -> tuple[str, ...]:
    """Return the reasons why the puzzle needs a look, in a few words each."""
    counts = {
        "finding": solution.findings or (),
        "missing word": solution.missing,
        "doubtful cell": solution.puzzle.uncertain,
        "doubtful word": solution.uncertain_words,
    }
    concerns = (c for c in solution.concerns if c.about != "setup")
    return (
        *(counted(len(these), noun) for noun, these in counts.items() if these),
        *("no word list" if c.code == "no-list" else c.message for c in concerns),
    )
