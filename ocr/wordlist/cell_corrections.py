"""Let the listed words confirm or correct the doubtful cells that they run through.

A word and a cell must never vouch for each other. So a word that was respelled from the grid says
nothing here, and a cell that an uncertain word changes or runs through stays in doubt.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from ...solver.letters import fold
from ...solver.model.puzzle import UNSEEN, Cell, Puzzle, Repair, with_cells
from ..cells.assembly import ALTERNATIVES
from .grid_index import SIGNIFICANT, GridIndex, Occurrence

CLEARLY_READ = 0.98  # the confidence from which no listed word changes a cell
SERIOUS_RIVAL = 0.1  # the probability from which another accent is a serious reading


class _Claim(NamedTuple):
    """What a listed word says that a cell holds."""

    text: str
    word: str


def correct_cells(index: GridIndex, words: Mapping[str, bool]) -> Puzzle:
    """Return the index's puzzle with its cells confirmed, repaired or newly doubted.

    `words` says for each word whether it is certain.
    """
    claims, puzzle = _claims(words, index), index.puzzle
    confirmed = {i for i, claim in claims.items() if _confirms(claim, index.cells[i])}
    rows = [list(row) for row in puzzle.cells]
    repairs: list[Repair] = []
    for i, ((row, column), cell) in enumerate(puzzle.placed_cells()):
        claim = claims.get(i)
        if claim and cell.text == UNSEEN:
            cell = replace(cell, alternatives=((claim.text, 0.0),))
        elif claim and claim.text != cell.text:
            is_certain = words[claim.word]
            if cell.uncertain or (is_certain and cell.confidence < CLEARLY_READ):
                repairs.append(Repair(claim.word, cell.text, claim.text, (row, column)))
                cell = replace(_repaired(cell, claim.text), uncertain=not is_certain)
            else:
                cell = replace(cell, uncertain=True)  # the word may be what is misread
        elif cell.uncertain and i in confirmed and words[claims[i].word]:
            cell = replace(cell, uncertain=False)
        rows[row][column] = cell
    return replace(with_cells(puzzle, rows), repairs=(*puzzle.repairs, *repairs))


def _claims(words: Collection[str], index: GridIndex) -> dict[int, _Claim]:
    """Return the claim on each cell. Where two words disagree, the better fitting one stands."""
    placed = [(word, one) for word in words if (one := _telling_occurrence(word, index))]
    claims: dict[int, _Claim] = {}
    accents = _accents_in("".join(words))
    for word, occurrence in sorted(placed, key=lambda pair: pair[1].cost):
        wanted = {
            cell: _Claim(_reading_with(index.cells[cell], letter, word, accents), word)
            for cell, letter in zip(index.cells_of(occurrence), occurrence.key, strict=True)
        }
        if all(claims.get(cell, claim).text == claim.text for cell, claim in wanted.items()):
            claims = wanted | claims
    return claims


def _telling_occurrence(word: str, index: GridIndex) -> Occurrence | None:
    """A short word may lie anywhere by chance, so it only tells if it has a single place."""
    best = index.best_occurrence(word)
    is_unique = len(index.occurrences(word)) == 1 and len(fold(word)) > 2
    return best if best and (best.expected_chance_matches < SIGNIFICANT or is_unique) else None


def _reading_with(cell: Cell, letter: str, word: str, list_accents: set[str]) -> str:
    """Return the cell's likeliest reading that has this plain letter, with the word's accent."""
    if letter in fold(cell.text) and not cell.uncertain:
        return cell.text
    forms = [text for text in (cell.text, *dict(cell.alternatives)) if letter in fold(text)]
    # Many lists leave out the accents that their grid has, and OCR may miss one kind.
    if cell.text in forms and not (list_accents and _accents_in(cell.text) <= list_accents):
        return cell.text
    return next((text for text in forms if text in word), forms[0] if forms else letter)


def _accents_in(text: str) -> set[str]:
    """Return the combining marks in a text, and the letters such as Ø that have a mark built in."""
    parts = unicodedata.normalize("NFD", text)
    return {part for part in parts if unicodedata.combining(part) or fold(part) not in ("", part)}


def _confirms(claim: _Claim, cell: Cell) -> bool:
    """Words are matched without accents, so a doubt about one needs a word that shows it."""
    serious = [text for text, p in cell.alternatives if p > SERIOUS_RIVAL]
    forms = [text for text in (cell.text, *serious) if fold(text) == fold(claim.text)]
    shown = {text for text in forms if text != fold(text) and text in claim.word}
    return claim.text == cell.text and (
        len(forms) < 2 or shown == {claim.text} - {fold(claim.text)}
    )


def _repaired(cell: Cell, text: str) -> Cell:
    others = {cell.text: cell.confidence, **dict(cell.alternatives)}
    confidence = others.pop(text, 0.0)
    alternatives = tuple(others.items())[:ALTERNATIVES]
    return Cell(text, cell.frame, "repair", confidence, False, alternatives, cell.look)
