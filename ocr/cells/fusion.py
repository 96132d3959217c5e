"""The letter of each cell: the network's opinion, fused with Tesseract's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...solver.languages import Language
from ...solver.model.puzzle import SMALL_BOARD
from ..arrays import Array, in_steps
from ..engines.glyph_classes import (
    SECOND_LETTERS,
    SHAPES,
    TRAINING_CAPITALS,
    TRAINING_SMALL_LETTERS,
    shape_and_mark,
)
from ..engines.tesseract import TextBox
from ..grid.found import Grid
from ..grid.glyphs import Glyphs
from .lookalikes import group_lookalikes, lookalikes_say
from .tesseract_votes import LINE_LENGTH, SHUFFLES, GlyphLines

OTHER_CASE = 0.02  # the odds of a letter in the case that its grid is not set in
ACCENT_ODDS = 0.25  # against the plain letter
VOTE_ODDS = 1.6  # what one of Tesseract's votes multiplies a letter's odds by
LOOKALIKE_WEIGHT = 0.7  # the power to which the say of look-alikes is raised
MOST_ASKED = 80  # shapes of a grid that Tesseract reads, the most doubtful first
SETTLED = 0.995  # the network's probability that no vote could overturn
CERTAIN = 0.9995  # a probability that its look-alikes need not be asked about
# Tesseract gets a die the way up that the network chose, so it has no say between these.
TURNED_TWINS = ("NZ", "MW", "CU")
_TELLING = "ABDEFGHMNQRT"  # capitals that are no enlarged small letter


@dataclass(frozen=True)
class Letters:
    """For each cell of a grid, in reading order."""

    alphabet: str
    chances: Array  # (cells, alphabet)
    unaided: Array  # the network's own probability for the letter that won
    seconds: list[str]  # the second letter of a tile such as QU, or ""
    trust: Array  # the probability that it holds what `chances` presumes: a letter of the alphabet
    disputed: Array  # Tesseract is plainly for another letter
    foreign: Array  # it is plainly a letter of another alphabet
    looks: Array  # the number of its group of look-alikes


class LetterReading:
    """The network's reading of some grids, and the lines of glyphs to ask Tesseract about."""

    def __init__(self, grids: list[Grid], language: Language) -> None:
        self._opinions = opinions = [_Opinion.of(grid, language.alphabet) for grid in grids]
        crops = np.concatenate([o.grid.glyphs.crops[o.representatives] for o in opinions])
        drops = np.concatenate([_drops(o.grid)[o.representatives] * o.small for o in opinions])
        certainty = np.concatenate([o.chances[o.representatives].max(axis=1) for o in opinions])
        self.lines = GlyphLines(crops, drops, certainty > SETTLED)

    def letters(self, answers: Sequence[list[TextBox]]) -> list[Letters]:
        """For each grid. With no answers, the network reads alone."""
        votes = iter(self.lines.votes(answers))
        return [opinion.fused([next(votes) for _ in opinion.asked]) for opinion in self._opinions]


@dataclass(frozen=True)
class _Opinion:
    """The network's reading of a grid, and what to ask Tesseract about it."""

    grid: Grid
    alphabet: str
    small: bool  # set in lower case
    chances: Array
    native: Array  # the probability that it is of the alphabet
    groups: list[Array]
    asked: list[Array]

    @staticmethod
    def of(grid: Grid, alphabet: str) -> _Opinion:
        glyphs = grid.glyphs
        chances, known, small = _in_alphabet(glyphs, alphabet)
        certainty = chances.max(axis=1)
        groups = group_lookalikes(
            glyphs.crops, chances.argmax(axis=1), certainty * glyphs.letterness
        )
        by_doubt = sorted(groups, key=lambda group: certainty[group].mean())
        unsettled = sum(certainty[group].mean() < SETTLED for group in groups)
        asked = by_doubt[: min(unsettled + LINE_LENGTH, MOST_ASKED)]
        return _Opinion(grid, alphabet, small, chances, known, groups, asked)

    @property
    def representatives(self) -> Array:
        return np.array([group[len(group) // 2] for group in self.asked])

    def fused(self, votes: list[Counter[str]]) -> Letters:
        glyphs = self.grid.glyphs
        seconds, second_chance = _second_letters(glyphs)
        tally = self._tally(votes)
        tally[[bool(second) for second in seconds]] = 0

        # The less it looks like a letter, the less the network's choice among letters means.
        chances = self.chances + 0.02 * (1 - glyphs.letterness[:, None]) ** 2
        chances = _normalised(chances * VOTE_ODDS**tally)
        doubtful = np.flatnonzero(chances.max(axis=1) < CERTAIN)
        if len(doubtful) and len(chances) > SMALL_BOARD:
            say = lookalikes_say(glyphs.crops, chances, doubtful)
            chances[doubtful] = _normalised(chances[doubtful] * say**LOOKALIKE_WEIGHT)

        looks = np.empty(len(chances), int)
        for number, group in enumerate(self.groups):
            looks[group] = number
        return Letters(
            self.alphabet,
            chances,
            self.chances[np.arange(len(chances)), chances.argmax(axis=1)],
            seconds,
            trust=glyphs.letterness * self.native * second_chance,
            disputed=tally.max(axis=1) - tally[np.arange(len(tally)), chances.argmax(axis=1)] >= 2,
            foreign=glyphs.letterness - self.native > 0.8,
            looks=looks,
        )

    def _tally(self, votes: list[Counter[str]]) -> Array:
        """Tesseract's votes on each cell for each letter."""
        tally = np.zeros_like(self.chances)
        for group, counts in zip(self.asked, votes, strict=True):
            for letter, count in counts.items():
                # A plain stroke is an I among capitals, and an L among small letters.
                meant = ("l" if self.small else "i") if letter in "Il" else letter.lower()
                if (column := self.alphabet.lower().find(meant)) >= 0:
                    tally[group, column] += count * min(1, SHUFFLES / counts.total())
        if self.grid.style.dice:
            for twins in TURNED_TWINS:
                columns = [self.alphabet.index(twin) for twin in twins if twin in self.alphabet]
                tally[:, columns] = tally[:, columns].max(axis=1, keepdims=True, initial=0)
        return tally


def _normalised(odds: Array) -> Array:
    return odds / odds.sum(axis=1, keepdims=True)


def _in_alphabet(glyphs: Glyphs, alphabet: str) -> tuple[Array, Array, bool]:
    """Each letter's probability, the probability of a shape that the alphabet has, and the case."""
    mass = glyphs.shapes.T @ glyphs.letterness
    capitals, smalls = (sum(mass[SHAPES.index(c)] for c in t) for t in (_TELLING, _TELLING.lower()))
    small_share = smalls / (capitals + smalls + 1e-9)
    odds = np.clip([2 - 3 * small_share, 3 * small_share - 0.3], OTHER_CASE, 1)

    chances, drawings = np.full((len(glyphs), len(alphabet)), 1e-12), set[tuple[int, int]]()
    for column, capital in enumerate(alphabet):
        for form, weight in zip((capital.replace("ẞ", "ß"), capital.lower()), odds, strict=True):
            if drawn := shape_and_mark(form):
                shape, mark = drawn
                accent = glyphs.marks[:, mark] * ACCENT_ODDS if mark else glyphs.marks[:, 0] + 1e-4
                favoured = max(1, (TRAINING_CAPITALS + TRAINING_SMALL_LETTERS).count(SHAPES[shape]))
                chances[:, column] += weight * glyphs.shapes[:, shape] * accent / favoured
                drawings.add(drawn)
    known = np.minimum(1, 8 * sum(glyphs.shapes[:, s] * glyphs.marks[:, m] for s, m in drawings))
    return _normalised(chances), known, bool(small_share > 0.5)


def _second_letters(glyphs: Glyphs) -> tuple[list[str], Array]:
    if len(glyphs) > SMALL_BOARD:
        return [""] * len(glyphs), np.ones(len(glyphs))
    seconds = [SECOND_LETTERS[int(best)] for best in glyphs.seconds.argmax(axis=1)]
    return seconds, glyphs.seconds.max(axis=1)


def _drops(grid: Grid) -> Array:
    frames = grid.frames
    steps = in_steps(np.nan_to_num(grid.anchors - frames.centers), frames.across, frames.down)
    return np.imag(steps) / grid.style.down
