"""The list repairs the grid: a listed word settles a doubtful cell, never a clear one."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ...solver.letters import fold
from .spelling import Run, Speller

LONGEST_ODDS = 400  # against a word's letters, up to which its cells may have been misread
BY_CHANCE = 0.1  # expected occurrences, from which a word vouches for nothing


def place_for(word: str, speller: Speller) -> tuple[Run, float] | None:
    """Where the word fails on doubtful cells at most, if that is no coincidence, and the odds."""
    if not (place := speller.likeliest_run(word)):
        return None
    run, against = place
    allowed = min(LONGEST_ODDS, BY_CHANCE / speller.chance_of(len(run.cells)))
    return place if against < math.log(allowed) else None


def settled_cells(words: Iterable[str], speller: Speller) -> dict[int, tuple[str, str]]:
    """The cells that listed words vouch for: each one's letter, and the word."""
    places = [(word, *place) for word in words if (place := place_for(word, speller))]
    settled: dict[int, tuple[str, str]] = {}
    for word, run, _ in sorted(places, key=lambda place: place[2]):
        letters = map(speller.likeliest_letter, run.cells, fold(word))
        wanted = dict(zip(run.cells, letters, strict=True))
        if all(settled.get(cell, (letter,))[0] == letter for cell, letter in wanted.items()):
            settled = {cell: (letter, word) for cell, letter in wanted.items()} | settled
    return settled
