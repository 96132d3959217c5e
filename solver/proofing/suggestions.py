"""Suggest a filler letter to change, so that an unwanted or repeated word is gone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..letters import fold
from ..model.frames import Position
from ..model.puzzle import Cell
from ..model.rules import SearchMode
from ..model.solution import Finding, Match, Solution
from ..search.listed import find_words
from ..wording import name_position
from .options import ProofOptions
from .placement import runs_in
from .unwanted import words_to_avoid

_MOST_SUGGESTIONS = 50  # for one puzzle; each one searches the grid again
_MOST_PLACES = 5  # of a repeated word; with more, the word itself is too short
_LETTERS_TRIED = 6  # in each cell
_NO_FILLER = "It has no filler letter that is safe to change."


def with_suggestions(
    findings: Sequence[Finding], solution: Solution, options: ProofOptions
) -> tuple[Finding, ...]:
    """Add changes to the findings that filler can mend. They are safe singly and all together."""
    mendable = [
        finding
        for finding in findings
        if finding.kind in ("unwanted", "repeated") and len(finding.places) <= _MOST_PLACES
    ]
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
        self._puzzle = replace(solution.puzzle, diagonals=solution.rules.diagonals)
        self._changes: dict[Position, str] = {}
        sought = (*solution.words, *words_to_avoid(self._puzzle, options.avoid))
        self._sought = {word: fold(word) for word in sought}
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
                alone = {cell: letter}
                if self._is_safe(alone, cell) and self._is_safe(self._changes | alone, cell):
                    self._changes[cell] = letter
                    return cell, letter
        return None

    def _is_safe(self, changes: Mapping[Position, str], cell: Position) -> bool:
        """Return whether, after the changes, no listed or unwanted word runs through the cell."""
        letter = fold(changes[cell])
        words = [word for word, plain in self._sought.items() if letter in plain]
        # Only the cells that a word could reach are searched, which keeps a large grid quick.
        reach = (
            max(self._puzzle.shape) if self._puzzle.wrap else max(map(len, words), default=0) + 1
        )
        top, left = max(0, cell[0] - reach), max(0, cell[1] - reach)
        nearby = tuple(
            tuple(
                Cell(changes[r, c]) if (r, c) in changes else old
                for c, old in enumerate(row[left : cell[1] + reach + 1], left)
            )
            for r, row in enumerate(self._puzzle.cells[top : cell[0] + reach + 1], top)
        )
        found = find_words(replace(self._puzzle, cells=nearby), self._mode, words)
        middle = cell[0] - top, cell[1] - left
        return not any(middle in match.cells for matches in found.values() for match in matches)


def _answers(solution: Solution) -> Iterator[Sequence[Position]]:
    """Yield the cells of everything that the puzzle's maker may have put there on purpose."""
    matches = solution.matches if solution.words else solution.likely
    near = (miss.found for miss in solution.near_misses)
    yield from (match.cells for match in (*matches, *near, *solution.unlisted))
    used = {cell for match in matches for cell in match.cells}
    leftover = [cell for cell, _ in solution.puzzle.placed_cells() if cell not in used]
    yield leftover[: len(solution.message.replace(" ", ""))]
