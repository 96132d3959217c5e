"""Proofing solved puzzles."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..editing.compare import same_grid
from ..model.solution import Finding, Solution
from ..model.words import tidy_words
from .listed import list_faults
from .repeats import duplicate, key_faults
from .unwanted import unwanted_words


def own_faults(solution: Solution, avoid: Iterable[str] = ()) -> tuple[Finding, ...]:
    """All that can be told from one puzzle. `avoid` holds more unwanted words."""
    return (*list_faults(solution), *unwanted_words(solution, tidy_words(avoid)))


def proof_page(solutions: Sequence[Solution], avoid: Iterable[str] = ()) -> tuple[Solution, ...]:
    """The solutions of one page with their `findings`. A repeat with no list is taken for a key."""
    avoided = tuple(avoid)

    def faults(index: int) -> tuple[Finding, ...]:
        solution = solutions[index]
        for number, earlier in enumerate(solutions[:index], 1):
            if same_grid(solution.puzzle, earlier.puzzle):
                pair = solution.puzzle, earlier.puzzle, f"puzzle {number}"
                if earlier.words and not solution.words:
                    return tuple(key_faults(*pair))
                return duplicate(*pair), *own_faults(solution, avoided)
        return own_faults(solution, avoided)

    return tuple(replace(solution, findings=faults(i)) for i, solution in enumerate(solutions))
