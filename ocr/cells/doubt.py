"""Which cells a person should check."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...solver.letters import fold
from ...solver.model.puzzle import SMALL_BOARD
from ..grid.grid import Grid
from ..grid.quality import TINY, fault_of
from ..imaging.geometry import Array
from .glyph_lines import SHUFFLES, Ballot
from .letters import Letters

TRUSTED = 0.9  # confidence below which a person should check a cell
TRUSTED_WHEN_POOR = 0.975  # the same in a blurred or tiny picture, where look-alikes err together
TRUSTED_AMONG_DOUBTS = 0.995  # the same where several cells are in doubt: mistakes come together
SEVERAL = 3  # cells
MARKED = 0.25  # of `Letters.trust`, that a pen mark or a busy ground may cost a right letter
MARKED_ON_A_TILE = 0.05  # the same on a small board, where it is more likely an odd tile
ASKED = 0.4  # confidence below which a cell is too damaged to ask Tesseract about
LIKELY = 0.6  # confidence from which Tesseract or a settled look-alike can vouch for a cell


def confidences(letters: Letters) -> Array:
    return letters.chances.max(axis=1) * _trust(letters)


def doubtful_cells(grid: Grid, letters: Letters, vouched: Array | None = None) -> Array:
    """`vouched` marks the cells that a listed word has as they were read."""
    confidence = confidences(letters)
    vouched = np.zeros(len(confidence), bool) if vouched is None else vouched
    if fault_of(grid):
        # In so few pixels, the look-alikes only repeat the network's mistakes.
        alone = letters.unaided if grid.letter_height < TINY else 1
        doubtful = np.minimum(confidence, alone) < TRUSTED_WHEN_POOR
    else:
        sure = confidence >= TRUSTED
        backed = letters.seconded | np.isin(letters.looks, letters.looks[sure | vouched])
        doubtful = ~sure & ~(backed & (confidence >= LIKELY) & ~letters.disputed)
    if np.count_nonzero(doubtful & ~vouched & ~grid.covered) >= SEVERAL:
        doubtful |= (letters.chances.max(axis=1) < TRUSTED_AMONG_DOUBTS) & ~letters.seconded
    return doubtful & ~vouched


def ballot_on(grid: Grid, letters: Letters) -> Ballot:
    """For Tesseract, about just those cells whose doubt it could change."""
    askable = doubtful_cells(grid, letters) & (confidences(letters) >= ASKED)
    return Ballot(grid, letters, askable & _differ_in_shape(letters) & (not fault_of(grid)))


def with_votes(letters: Letters, votes: Array) -> Letters:
    agreeing = votes[np.arange(len(votes)), letters.chances.argmax(axis=1)]
    against = votes.sum(axis=1) - agreeing
    return replace(letters, seconded=(agreeing > 0) & (against == 0), disputed=against == SHUFFLES)


def _trust(letters: Letters) -> Array:
    allowance = MARKED if len(letters.chances) > SMALL_BOARD else MARKED_ON_A_TILE
    return np.minimum(1, letters.trust + allowance)


def _differ_in_shape(letters: Letters) -> Array:
    """Whether the doubt is of a kind that Tesseract can judge: not of an accent or an odd tile."""
    plain = np.array([fold(letter) for letter in letters.alphabet])
    first, second = plain[np.argsort(-letters.chances, axis=1)[:, :2]].T
    return (first != second) & (_trust(letters) > TRUSTED)
