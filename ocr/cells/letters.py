"""Combine all the evidence about each cell into one probability for each letter."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...solver.languages import Language
from ...solver.letters import fold
from ...solver.model.puzzle import SMALL_BOARD
from ..grid.grid import Grid
from ..grid.quality import edge_width
from ..imaging.geometry import Array
from .alphabet import letter_likelihoods, probability_in_alphabet
from .clusters import nearest_neighbour_votes

TESSERACT_WEIGHT = 0.5  # the power to which its votes are raised
NO_VOTE = 0.1  # votes that each letter gets anyway
NEIGHBOUR_WEIGHT = 1.5  # the power to which the votes of similar cells are raised
CERTAIN = 0.9995  # a cell with this probability is not compared with the others
FIRST_ACCENT = 0.03  # the prior of an accented letter, if the grid has no other like it
USUAL_ACCENT = 0.3  # the same prior at most, if the grid has many
OWN_ALPHABET = 8  # the odds for a letter of the alphabet against a foreign one that looks like it
FOREIGN = 0.8  # the probability from which a glyph is plainly of another alphabet
NO_LETTER = 0.25  # the weight of "no letter at all" in a word search, whose cells seldom are none
NO_LETTER_ON_BOARD = 1.0  # a game's board also has icons and blank tiles

# The probabilities are softened by a temperature, which is 1 for a clean and sharp grid.
OVERCONFIDENCE = 10.0  # what it gains for the network's own mean error on the grid
BLUR_OVERCONFIDENCE = 10.0  # what it gains for each capital height of blur
SHARP_EDGE = 0.14  # capital heights; an edge that fades over less has no blur
TINY_LETTER = 6.5  # pixels of a capital
TINY_OVERCONFIDENCE = 2.0  # what it gains for each pixel by which a capital is smaller than that


@dataclass(frozen=True, eq=False)
class Letters:
    """What each cell of a grid may hold, in reading order."""

    alphabet: str
    # (cells, alphabet). What a row lacks of 1 is the probability of anything else, such as a blot.
    probabilities: Array
    is_foreign: Array  # the cell plainly holds a letter of another alphabet
    cluster_ids: Array  # cells that look alike share an id


def combine_evidence(grid: Grid, cluster_ids: Array, votes: Array, language: Language) -> Letters:
    """Multiply the network's probabilities by the votes of Tesseract and of similar cells."""
    glyphs, alphabet = grid.glyphs, language.alphabet
    is_board = len(glyphs) <= SMALL_BOARD
    scores = _with_accent_prior(letter_likelihoods(glyphs, alphabet), alphabet)
    scores[grid.covered] = 1 / len(alphabet)
    error_rate = 1 - scores.max(axis=1)[~grid.covered].sum() / max((~grid.covered).sum(), 1)
    # Where the network is often unsure, it is also too sure of the rest.
    blur = max(edge_width(glyphs.crops) - SHARP_EDGE, 0)
    temperature = 1 + OVERCONFIDENCE * error_rate + BLUR_OVERCONFIDENCE * blur
    temperature += TINY_OVERCONFIDENCE * max(TINY_LETTER - grid.letter_height, 0)
    # Tesseract sees the glyphs in black and white, so a poor picture harms it even more.
    tesseract = (votes / NO_VOTE + 1) ** (TESSERACT_WEIGHT / temperature)
    support = (scores * tesseract).sum(axis=1)
    scores = _normalised(scores * tesseract)

    doubtful = np.flatnonzero((scores.max(axis=1) < CERTAIN) & ~grid.covered)
    if len(doubtful) and not is_board:  # a board has too few cells to compare
        neighbours = nearest_neighbour_votes(glyphs.crops, scores, doubtful)
        # An accent is too small a part of a glyph for that comparison to judge.
        plain = [fold(letter) for letter in alphabet]
        neighbours = neighbours @ np.equal.outer(plain, plain)
        scores[doubtful] = _normalised(scores[doubtful] * neighbours**NEIGHBOUR_WEIGHT)

    scores = _normalised(scores ** (1 / temperature))
    in_alphabet = np.minimum(1, OWN_ALPHABET * probability_in_alphabet(glyphs, alphabet))
    is_letter = glyphs.letter_probability * in_alphabet
    anything_else = (1 - is_letter) * (NO_LETTER_ON_BOARD if is_board else NO_LETTER)
    is_letter = is_letter * support / (is_letter * support + anything_else)
    is_foreign = (glyphs.letter_probability - in_alphabet > FOREIGN) & ~grid.covered
    return Letters(
        alphabet, scores * (is_letter * ~grid.covered + 1e-9)[:, None], is_foreign, cluster_ids
    )


def _normalised(scores: Array) -> Array:
    return scores / scores.sum(axis=1, keepdims=True)


def _with_accent_prior(likelihoods: Array, alphabet: str) -> Array:
    """Return probabilities in which an accent is as likely as the other cells show it to be."""
    is_accented = np.array([fold(letter) != letter for letter in alphabet])
    first_guess = _normalised(likelihoods * np.where(is_accented, FIRST_ACCENT, 1))
    in_other_cells = first_guess.sum(axis=0) - first_guess
    cells_per_letter = len(likelihoods) / np.count_nonzero(~is_accented)
    prior = np.minimum(USUAL_ACCENT, FIRST_ACCENT + in_other_cells / cells_per_letter)
    return _normalised(likelihoods * np.where(is_accented, prior, 1))
