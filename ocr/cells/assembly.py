"""A grid, its letters and its list, put together as a Puzzle."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

import numpy as np

from ...solver.letters import fold, upper
from ...solver.model.concerns import Concern, concern, many_doubts
from ...solver.model.frames import Frame
from ...solver.model.puzzle import UNSEEN, Cell, Repair
from ..grid.concerns import grid_concerns
from ..grid.grid import Grid
from ..grid.quality import TINY, fault_of
from ..imaging.pyramid import Pyramid
from .doubt import confidences, doubtful_cells
from .letters import Letters

CLEARLY_READ = 0.98  # confidence from which no listed word changes a cell
RIVAL = 0.1  # the probability from which another accent is a serious reading
MANY_REPAIRS = 5  # cells; where the list mends so many and doubt remains, others are wrong too
ALTERNATIVES = 3
FOREIGN = 0.02  # share of the cells
Rows = tuple[tuple[Cell | None, ...], ...]
Settled = dict[int, tuple[str, str]]  # for a cell's index, its text and the word that says so


def assemble(
    grid: Grid, letters: Letters, settled: Settled, pyramid: Pyramid
) -> tuple[Rows, list[Repair], list[Concern]]:
    ranking = np.argsort(-letters.chances, axis=1)[:, : ALTERNATIVES + 1]
    chances = np.take_along_axis(letters.chances, ranking, axis=1).round(4).tolist()
    text_of = cache(upper)  # which spells ẞ as SS, as a listed word does
    readings = [
        [text_of(letters.alphabet[letter] + second) for letter in best]
        for best, second in zip(ranking.tolist(), letters.seconds, strict=True)
    ]
    vouched = np.zeros(len(readings), bool)
    for index, (text, word) in settled.items():
        vouched[index] = _vouches(word, text, readings[index], chances[index])
    doubtful = doubtful_cells(grid, letters, vouched & ~letters.foreign).tolist()
    confidence, looks = confidences(letters).round(4).tolist(), letters.looks.tolist()

    rows: list[list[Cell | None]] = np.full(grid.cells.shape, None).tolist()
    repairs: list[Repair] = []
    places, covered = np.argwhere(grid.cells).tolist(), grid.covered
    for index, ((row, column), frame) in enumerate(
        zip(places, _frames(grid, pyramid), strict=True)
    ):
        (read, _), *others = zip(readings[index], chances[index], strict=True)
        cell = Cell(
            read, frame, "read", confidence[index], doubtful[index], (*others,), looks[index]
        )
        text, word = settled.get(index, ("", ""))
        if covered[index]:
            cell = Cell(UNSEEN, frame, "read", 0.0, True, ((text, 0.0),) if word else ())
        elif word and text != read and (cell := _as_listed(cell, text)).text != read:
            repairs.append(Repair(word, read, cell.text, (row, column)))
        rows[row][column] = cell

    count = sum(cell.uncertain for row in rows for cell in row if cell)
    cause = fault_of(grid) or "the letters are faint, marked or unusual"
    concerns = [*many_doubts(count, len(grid.glyphs), cause), *grid_concerns(grid, pyramid)]
    if letters.foreign.mean() > FOREIGN:
        concerns.append(concern("foreign-letters"))
    if grid.letter_height < TINY and any(fold(texts[0]) != texts[0] for texts in readings):
        concerns.append(concern("poor-picture", cause="accents are lost in print so small"))
    elif count and len(repairs) >= MANY_REPAIRS:
        concerns.append(concern("poor-picture", cause=cause))
    return tuple(map(tuple, rows)), repairs, concerns


def _vouches(word: str, text: str, readings: list[str], chances: list[float]) -> bool:
    """Words are matched without their accents, so a word must be asked about a doubtful one."""
    serious = [one for one, chance in zip(readings, chances, strict=True) if chance > RIVAL]
    forms = [one for one in serious if fold(one) == fold(text)]
    accents = {one for one in forms if one != fold(one) and one in word}
    return text == readings[0] and (len(forms) < 2 or accents == {text} - {fold(text)})


def _as_listed(cell: Cell, text: str) -> Cell:
    """The cell, now that a listed word has another text there."""
    if cell.confidence >= CLEARLY_READ:
        return replace(cell, uncertain=True)  # the list may be what is wrong
    others = {cell.text: cell.confidence, **dict(cell.alternatives)}
    confidence = others.pop(text, 0.0)
    alternatives = tuple(others.items())[:ALTERNATIVES]
    return Cell(text, cell.frame, "repair", confidence, False, alternatives, cell.look)


def _frames(grid: Grid, pyramid: Pyramid) -> list[Frame]:
    """In the document's units."""
    frames = grid.frames
    centers = pyramid.in_document(frames.centers)
    steps = [
        pyramid.in_document(frames.centers + s) - centers for s in (frames.across, frames.down)
    ]
    parts = np.stack([centers, *steps], axis=1).round(2).tolist()
    return [Frame(*((point.real, point.imag) for point in three)) for three in parts]
