"""Proof one solved puzzle, alone or with what a comparison with other grids has shown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from ..editing.compare import same_grid
from ..errors import UsageError
from ..model.solution import Finding, Solution
from .listed import list_faults
from .options import ProofOptions
from .placement import placement_faults
from .repeats import duplicate, key_faults
from .spelling import misspelt_words
from .suggestions import with_suggestions
from .swapped_lists import ListMatcher, lacks_its_list
from .unwanted import unwanted_words


@dataclass(frozen=True, slots=True)
class Comparison:
    """What the other grids of its page or book show about one grid."""

    findings: tuple[Finding, ...] = ()
    is_copy: bool = False  # a key or a second photo, whose words are checked on its puzzle
    list_fits: str = ""  # another puzzle, whose grid holds this one's list


def proof(
    solution: Solution,
    avoid: str | Iterable[str] = (),
    directions: str | Iterable[str] | None = None,
) -> tuple[Finding, ...]:
    """Return the faults of the puzzle itself, such as a missing word or a rude one.

    `avoid` holds more words that the grid must not spell. `directions` are those in which a listed
    word may run, named as in `Match.direction`. None allows all eight.
    """
    if not isinstance(cast(object, solution), Solution):
        raise UsageError("Give one Solution, as `solve` returns it: proof(solve(puzzle)).")
    return all_findings(solution, ProofOptions.checked(avoid, directions), Comparison())


def all_findings(
    solution: Solution, options: ProofOptions, comparison: Comparison
) -> tuple[Finding, ...]:
    if comparison.is_copy:
        return comparison.findings
    # The list may have been corrected since the comparison was made.
    list_fits = comparison.list_fits if lacks_its_list(solution.found, solution.missing) else ""
    own = list(_own_faults(solution, options, list_fits))
    return *comparison.findings, *with_suggestions(own, solution, options)


def _own_faults(solution: Solution, options: ProofOptions, list_fits: str) -> Iterator[Finding]:
    if solution.words:
        yield from list_faults(solution, list_fits)
        if not list_fits:  # the words that another puzzle's list finds here are chance
            yield from placement_faults(solution, options.directions)
            yield from misspelt_words(solution)
    yield from unwanted_words(solution, options.avoid)


def compare_on_page(solutions: Sequence[Solution]) -> list[Comparison]:
    """Compare the grids of one page. A repeat with no list is taken for a key."""
    labelled = {f"puzzle {number}": solution for number, solution in enumerate(solutions, 1)}
    lists = ListMatcher({label: solution.puzzle for label, solution in labelled.items()})

    def compare(index: int) -> Comparison:
        solution = solutions[index]
        fits = lists.puzzle_that_fits(solution.found, solution.missing)
        for label, earlier in list(labelled.items())[:index]:
            if same_grid(solution.puzzle, earlier.puzzle):
                pair = solution.puzzle, earlier.puzzle, label
                if earlier.words and not solution.words:
                    return Comparison(tuple(key_faults(*pair)), is_copy=True)
                return Comparison((duplicate(*pair),), list_fits=fits)
        return Comparison(list_fits=fits)

    return [compare(index) for index in range(len(solutions))]
