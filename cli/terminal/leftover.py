"""The letters that no word uses, which in many puzzles spell a message."""

from __future__ import annotations

from collections.abc import Iterator

from ...solver.model.solution import Solution
from . import console
from .console import Line, Span


def leftover_lines(solution: Solution, print_all: bool) -> Iterator[Line]:
    """Yield the hidden message, if there is one. Mere filler is printed only with --all."""
    letters = solution.leftover
    if solution.message:
        is_whole = solution.message.replace(" ", "") == letters
        which = "leftover letters" if is_whole else "first leftover letters"
        yield (Span(f"Hidden message, from the {which}:", bold=True),)
        yield from console.wrapped(solution.message)
    if print_all and letters and solution.matches:
        yield (Span(f"Leftover letters ({len(letters):,}):", bold=True),)
        yield from console.wrapped(letters)
