"""The list repairs the grid: a listed word settles a doubtful cell, never a clear one."""

from __future__ import annotations

from collections.abc import Iterable

from ...solver.letters import fold
from ...solver.model.puzzle import Cell
from .grid_index import TELLING, Place, Speller


def settled_cells(words: Iterable[str], speller: Speller) -> dict[int, tuple[str, str]]:
    """The cells that listed words vouch for, by number: each one's letter, and the word."""
    places = [(word, place) for word in words if (place := _only_place(word, speller))]
    settled: dict[int, tuple[str, str]] = {}
    for word, place in sorted(places, key=lambda pair: pair[1].against):
        wanted = {
            number: _reading_with(speller.cells[number], letter, word)
            for number, letter in zip(speller.cells_of(place), place.key, strict=True)
        }
        if all(settled.get(cell, (text,))[0] == text for cell, text in wanted.items()):
            settled = {cell: (text, word) for cell, text in wanted.items()} | settled
    return settled


def _only_place(word: str, speller: Speller) -> Place | None:
    """A short word may also lie somewhere by luck, so it tells only when it has one place."""
    places = speller.places_of(word)
    best = min(places, key=lambda place: place.luck, default=None)
    return best if best and (best.luck < TELLING or len(places) == 1 < len(best.key) - 1) else None


def _reading_with(cell: Cell, letter: str, word: str) -> str:
    """The likeliest of the cell's readings that has this plain letter, as the word accents it."""
    if letter in fold(cell.text) and not (cell.uncertain and cell.text == letter):
        return cell.text
    forms = [text for text in (cell.text, *dict(cell.alternatives)) if fold(text) == letter]
    return next((text for text in forms if text in word), forms[0] if forms else letter)
