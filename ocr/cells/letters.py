"""The letter of each cell: the network's opinion, weighed against the rest of its grid."""

from __future__ import annotations

import numpy as np

from ...solver.languages import Language
from ...solver.letters import fold
from ...solver.model.puzzle import SMALL_BOARD
from ...solver.records import record
from ..grid.grid import Grid
from ..imaging.geometry import Array
from ..models.glyph_classes import ODD_TILE, SECOND_LETTERS
from .alphabet import likeness, share_in
from .clusters import group_lookalikes, lookalikes_say

FIRST_ACCENT = 0.03  # the odds of an accent against the plain letter, where the grid has no other
USUAL_ACCENT = 0.3  # the same at most, where it has many
LOOKALIKE_WEIGHT = 0.7  # the power to which the say of look-alikes is raised
EVERY_LETTER = 8  # cells that each letter is credited with, so that a rare one keeps a chance
NARROW_LEAD = 0.55  # the most that a letter gets by being the commoner
CERTAIN = 0.9995  # a probability that its look-alikes need not be asked about
HOME_ODDS = 8  # in favour of a letter of the alphabet, against one of another that looks like it
ALONE_ODDS = 1.4  # in favour of a letter standing alone, as the edge of a die can seem a second
FOREIGN = 0.8  # the probability from which a glyph is plainly a letter of another alphabet


@record
class Letters:
    """For each cell of a grid, in reading order."""

    alphabet: str
    chances: Array  # (cells, alphabet); all alike for a covered cell
    unaided: Array  # the network's own probability for the letter that won
    seconds: list[str]  # the second letter of a tile such as QU, or ""
    trust: Array  # the probability that it holds what `chances` presumes: a letter of the alphabet
    foreign: Array  # it is plainly a letter of another alphabet
    looks: Array  # the number of its group of look-alikes
    seconded: Array  # Tesseract was asked, and reads it the same
    disputed: Array  # Tesseract was asked, and is plainly for another letter


def read_letters(grid: Grid, language: Language) -> Letters:
    glyphs, alphabet, covered = grid.glyphs, language.alphabet, grid.covered
    alone = _with_accent_odds(likeness(glyphs, alphabet), alphabet)
    chances = alone.copy()
    chances[covered] = 1 / len(alphabet)
    doubtful = np.flatnonzero((chances.max(axis=1) < CERTAIN) & ~covered)
    if len(doubtful) and len(chances) > SMALL_BOARD:
        say = lookalikes_say(glyphs.crops, chances, doubtful)
        # An accent is too small a part of a glyph for look-alikes to judge.
        say = say @ np.equal.outer(*[[fold(letter) for letter in alphabet]] * 2)
        chances[doubtful] = _normalised(chances[doubtful] * say**LOOKALIKE_WEIGHT)
        chances[doubtful] = _commoner_first(chances[doubtful], chances.sum(axis=0))

    best = chances.argmax(axis=1)
    seconds, second_chance = _second_letters(grid, language)
    native = np.minimum(1, HOME_ODDS * share_in(glyphs, alphabet))
    # Look-alikes share their accent, even one that the alphabet lacks.
    parts = np.column_stack([best, glyphs.marks.argmax(axis=1), seconds, covered])
    readings = np.unique(parts, axis=0, return_inverse=True)[1].ravel()
    return Letters(
        alphabet,
        chances,
        alone[np.arange(len(best)), best],
        [SECOND_LETTERS[second] for second in seconds.tolist()],
        trust=glyphs.letterness * native * second_chance * ~covered,
        foreign=(glyphs.letterness - native > FOREIGN) & ~covered,
        seconded=np.zeros(len(best), bool),
        disputed=np.zeros(len(best), bool),
        looks=group_lookalikes(glyphs.crops, readings, chances.max(axis=1) * glyphs.letterness),
    )


def _normalised(odds: Array) -> Array:
    return odds / odds.sum(axis=1, keepdims=True)


def _commoner_first(chances: Array, counts: Array) -> Array:
    """A close call goes to the letter that the grid has more of, and stays in doubt."""
    ranks = np.argsort(np.argsort(chances * (counts - chances + EVERY_LETTER), axis=1), axis=1)
    reordered = np.take_along_axis(np.sort(chances, axis=1), ranks, axis=1)
    return NARROW_LEAD * reordered + (1 - NARROW_LEAD) * chances


def _with_accent_odds(odds: Array, alphabet: str) -> Array:
    """Each letter's probability, an accent being as likely as the other cells show it to be."""
    accented = np.array([fold(letter) != letter for letter in alphabet])
    first = _normalised(odds * np.where(accented, FIRST_ACCENT, 1))
    elsewhere = first.sum(axis=0) - first
    usual = len(odds) / np.count_nonzero(~accented)
    return _normalised(
        odds * np.where(accented, np.minimum(USUAL_ACCENT, FIRST_ACCENT + elsewhere / usual), 1)
    )


def _second_letters(grid: Grid, language: Language) -> tuple[Array, Array]:
    """Each cell's likeliest and its probability, which is low on a tile such as U/M or ING."""
    count = len(grid.glyphs)
    if count > SMALL_BOARD or not language.is_latin:
        return np.zeros(count, int), np.ones(count)
    chances = grid.glyphs.seconds * (np.array(SECOND_LETTERS) != ODD_TILE)
    chances[:, 0] = np.minimum(1, chances[:, 0] * ALONE_ODDS)
    return chances.argmax(axis=1) * ~grid.covered, chances.max(axis=1)
