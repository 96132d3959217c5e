"""Translate the shapes and accents that the glyph network saw into the letters of an alphabet."""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np

from ...solver.letters import fold
from ..grid.glyphs import Glyphs
from ..imaging.geometry import Array
from ..lookalikes import confusable_with
from ..models.glyph_classes import CLASSES, SHAPES

OTHER_CASE = 0.004  # the prior of a letter in the case that its grid is not set in
STRAY_CASE = 0.1  # the share of the cells that may only seem to be in the other case
MIXED_CASE = 0.3  # the further share from which both cases are equally likely
ACCENT_RARITY = 8  # training showed a plain letter this many times as often as with a given accent
LOOKALIKE_PRIOR = 0.25  # that a typeface draws a letter in the shape of one of its look-alikes
_DISTINCT_CAPITALS = "ABDEFGHNQRΔΘΛΞΣΩ"  # unlike C or O, these are no enlarged small letters
_TRAINING_SHARES = np.array(CLASSES.shares) / np.mean(CLASSES.shares[:26])
_ANY_MARK = -1


class _Form(NamedTuple):
    """One way to draw a letter."""

    letter: int  # its index in the alphabet
    case: int  # 0 for a capital, and 1 for a small letter
    prior: float
    shape: int
    mark: int


def letter_likelihoods(glyphs: Glyphs, alphabet: str) -> Array:
    """Return the likelihood of each glyph under each letter: (cells, alphabet), near 1 if clear."""
    small = _share_of_small_letters(glyphs)
    case_priors = np.clip((np.array([1 - small, small]) - STRAY_CASE) / MIXED_CASE, OTHER_CASE, 1)
    marks = np.column_stack([glyphs.marks * ACCENT_RARITY, np.ones(len(glyphs))])
    marks[:, 0] = glyphs.marks[:, 0] + 1e-8
    shapes = glyphs.shapes / _TRAINING_SHARES
    likelihoods = np.full((len(glyphs), len(alphabet)), 1e-12)
    for form in _forms(alphabet):
        prior = case_priors[form.case] * form.prior
        likelihoods[:, form.letter] += prior * shapes[:, form.shape] * marks[:, form.mark]
    return likelihoods


def probability_in_alphabet(glyphs: Glyphs, alphabet: str) -> Array:
    """Return the network's probability that each glyph is some letter of the alphabet."""
    marks = np.column_stack([glyphs.marks, np.ones(len(glyphs))])
    drawn = {(form.shape, form.mark) for form in _forms(alphabet)}
    return np.sum([glyphs.shapes[:, shape] * marks[:, mark] for shape, mark in drawn], axis=0)


def is_lower_case(glyphs: Glyphs) -> bool:
    return _share_of_small_letters(glyphs) > 0.5


def _share_of_small_letters(glyphs: Glyphs) -> float:
    counts = dict(zip(SHAPES, glyphs.shapes.T @ glyphs.letter_probability, strict=True))
    capitals = sum(counts.get(shape, 0) for shape in _DISTINCT_CAPITALS)
    small_letters = sum(counts.get(shape, 0) for shape in _DISTINCT_CAPITALS.lower())
    return float(small_letters / (capitals + small_letters + 1))


@functools.cache
def _forms(alphabet: str) -> list[_Form]:
    irregular = {"ẞ": ("ß", "ß"), "İ": ("İ", "")}
    if "İ" in alphabet and "Ñ" not in alphabet:  # Turkish alone, where the dot tells two letters
        irregular |= {"I": ("I", "ı"), "İ": ("İ", "i")}
    cases = [irregular.get(letter, (letter, letter.lower())) for letter in alphabet]
    forms: list[_Form] = []
    for index, letter in enumerate(alphabet):
        # Greek accents tell no letters apart, and a zero may have a stroke.
        ignores_marks = letter == "0" or fold(letter) in "ΑΕΗΙΟΥΩ"
        for case, written in enumerate(cases[index]):
            taken = {own[case] for own in cases} | {cases[index][1 - case]}
            lookalikes = [c for c in confusable_with(written) if c not in taken] if written else []
            for character, prior in (
                dict.fromkeys(lookalikes, LOOKALIKE_PRIOR) | {written: 1}
            ).items():
                if character and (drawn := CLASSES.shape_and_mark(character)):
                    mark = _ANY_MARK if ignores_marks else drawn[1]
                    forms.append(_Form(index, case, prior, drawn[0], mark))
    return forms
