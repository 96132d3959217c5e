"""Suggest a filler letter to change, so that an unwanted or repeated word is gone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..letters import fold
from ..model.frames import Position
from ..model.puzzle import Cell, Puzzle, with_cells
from ..model.rules import SearchMode
from ..model.solution import Finding, Match, Solution
from ..search.listed import find_words
from ..wording import name_position
from .options import ProofOptions
from .placement import runs_in
from .unwanted import words_to_avoid

_MOST_SUGGESTIONS = 50  # for one puzzle; each one searches the grid again
_LETTERS_TRIED = 6  # in each cell
_NO_FILLER = "It has no filler letter that is safe to change."


def with_suggestions(
    findings: Sequence[Finding], solution: Solution, options: ProofOptions
) -> tuple[Finding, ...]:
    """Add changes to the findings that filler can mend. They are safe singly and all together."""
    mendable = [finding for finding in findings if finding.kind in ("unwanted", "repeated")]
    if not mendable:
        return tuple(findings)
    filler = _Filler(solution, options)
    mended = {finding: filler.mend(finding) for finding in mendable[:_MOST_SUGGESTIONS]}
    return tuple(mended.get(finding, finding) for finding in findings)


class _Filler:
    """The cells that no answer needs, and the changes that have been suggested for them."""

    def __init__(self, solution: Solution, options: ProofOptions) -> None:
        self._mode: SearchMode = solution.mode
        self._directions = options.directions
        self._puzzle = self._changed = replace(solution.puzzle, diagonals=solution.rules.diagonals)
        self._changes: dict[Position, str] = {}
        self._sought = [*solution.words, *words_to_avoid(self._puzzle, options.avoid)]
        self._uses = Counter(cell for answer in _answers(solution) for cell in set(answer))
        # A letter that few of the sought words have is the least likely to complete one.
        frequency = Counter("".join(self._sought))
        self._letters = sorted(self._puzzle.alphabet, key=lambda text: (frequency[text], text))

    def mend(self, finding: Finding) -> Finding:
        """Return the finding with one change for each place to be rid of, if all have one."""
        is_listed = finding.kind == "repeated"
        places = list(finding.places)
        if is_listed:
            places.remove(max(places, key=self._merit))
        changes = dict(filter(None, (self._change_in(place, is_listed) for place in places)))
        if not all(changes.keys() & set(place.cells) for place in places):
            return replace(finding, message=f"{finding.message} {_NO_FILLER}")
        steps = (f"{name_position(cell)} to {letter}" for cell, letter in changes.items())
        message = f"{finding.message} To mend it, change {' and '.join(steps)}."
        return replace(finding, message=message, changes=tuple(changes.items()))

    def _merit(self, place: Match) -> tuple[bool, bool, int]:
        """Rank the places of a repeated word. The one that other words cross was likely meant."""
        crossings = sum(self._uses[cell] > 1 for cell in place.cells)
        return runs_in(place, self._directions), crossings == len(place.cells), crossings

    def _change_in(self, place: Match, is_listed: bool) -> tuple[Position, str] | None:
        # The place of a listed word counts as one use of its own cells.
        free = [cell for cell in place.cells if self._uses[cell] == int(is_listed)]
        for cell in free:
            if cell in self._changes:
                return cell, self._changes[cell]
        for cell in free:
            for letter in self._letters[:_LETTERS_TRIED]:
                changed = _with_letter(self._changed, cell, letter)
                alone = _with_letter(self._puzzle, cell, letter)
                if self._is_safe(changed, cell, letter) and self._is_safe(alone, cell, letter):
                    self._changed, self._changes[cell] = changed, letter
                    return cell, letter
        return None

    def _is_safe(self, puzzle: Puzzle, cell: Position, letter: str) -> bool:
        """Return whether no listed or unwanted word runs through the changed cell."""
        plain = fold(letter)
        found = find_words(puzzle, self._mode, [w for w in self._sought if plain in fold(w)])
        return not any(cell in match.cells for matches in found.values() for match in matches)


def _answers(solution: Solution) -> Iterator[Sequence[Position]]:
    """Yield the cells of everything that the puzzle's maker may have put there on purpose."""
    matches = solution.matches if solution.words else solution.likely
    near = (miss.found for miss in solution.near_misses)
    yield from (match.cells for match in (*matches, *near, *solution.unlisted))
    used = {cell for match in matches for cell in match.cells}
    leftover = [cell for cell, _ in solution.puzzle.placed_cells() if cell not in used]
    yield leftover[: len(solution.message.replace(" ", ""))]


def _with_letter(puzzle: Puzzle, cell: Position, letter: str) -> Puzzle:
    rows = [list(row) for row in puzzle.cells]
    rows[cell[0]][cell[1]] = Cell(letter)
    return with_cells(puzzle, rows)
