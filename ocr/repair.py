"""The list as a check on the grid: a listed word settles a doubtful cell, never a clear one."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..solver.letters import fold
from .spelling import Speller, Spelling

CLEARLY_READ = 400  # odds against another letter, from which no word can change a cell


def may_repair(word: str, speller: Speller) -> Spelling | None:
    """The place where the word fails only on doubtful cells, if that is no coincidence."""
    place = speller.likeliest_place(word)
    if place is None:
        return None
    coincidence = speller.chance_of(len(place.cells))
    return place if place.cost < min(math.log(CLEARLY_READ), -math.log(coincidence)) else None


def settled_cells(words: Iterable[str], speller: Speller) -> dict[int, tuple[str, str]]:
    """The cells that listed words vouch for: each one's letter, and the word."""
    places = [(word, place) for word in words if (place := may_repair(word, speller))]
    settled: dict[int, tuple[str, str]] = {}
    for word, place in sorted(places, key=lambda pair: pair[1].cost):
        if place.cost == 0 and speller.chance_of(len(place.cells)) > 0.1:
            continue  # a word this short may be here by chance
        letters = map(speller.likeliest_letter, place.cells, fold(word))
        wanted = dict(zip(place.cells, letters, strict=True))
        if all(settled.get(cell, (letter,))[0] == letter for cell, letter in wanted.items()):
            settled |= {cell: (letter, word) for cell, letter in wanted.items() if cell not in settled}
    return settled
