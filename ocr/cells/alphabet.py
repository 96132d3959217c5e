"""From the shapes and marks that the network saw to the letters of an alphabet."""

from __future__ import annotations

import functools

import numpy as np

from ...solver.letters import fold
from ..grid.glyphs import Glyphs
from ..imaging.geometry import Array
from ..models.glyph_classes import CLASSES, SHAPES

OTHER_CASE = 0.004  # the odds of a letter in the case that its grid is not set in
STRAY_CASE = 0.1  # share of the cells that may only seem to be in the other case
MIXED_CASE = 0.3  # the further share from which that case is as likely as the first
ACCENT_RARITY = 8  # training showed a plain letter so many times as often as with a given accent
_TELLING = "ABDEFGHNQRΔΘΛΞΣΩ"  # capitals that are no enlarged small letter
# Other shapes that fonts give a letter, with their odds: as a capital, and as a small letter.
_VARIANTS: dict[str, tuple[dict[str, float], dict[str, float]]] = {
    "I": ({"l": 0.3, "1": 0.05}, {"ı": 0.1}),
    "L": ({}, {"I": 0.3, "1": 0.3}),
    "E": ({"Σ": 0.2}, {}),
    "Y": ({"У": 0.2}, {}),
    "1": ({"I": 0.2, "l": 0.2}, {}),
    "Л": ({"Λ": 0.3}, {}),
    "Д": ({"Δ": 0.1}, {}),
    "Σ": ({}, {"ς": 1}),
}
_SHARES = np.array(CLASSES.shares) / np.mean(CLASSES.shares[:26])


def likeness(glyphs: Glyphs, alphabet: str) -> Array:
    """(cells, alphabet): how likely each glyph is, were it each letter. About 1 for a clear one."""
    small = _small_share(glyphs)
    case_odds = np.clip((np.array([1 - small, small]) - STRAY_CASE) / MIXED_CASE, OTHER_CASE, 1)
    # A last column stands for any mark, or none.
    marks = np.column_stack([glyphs.marks * ACCENT_RARITY, np.ones(len(glyphs))])
    marks[:, 0] = glyphs.marks[:, 0] + 1e-8
    shapes = glyphs.shapes / _SHARES
    odds = np.full((len(glyphs), len(alphabet)), 1e-12)
    for column, case, weight, shape, mark in _drawings(alphabet):
        odds[:, column] += case_odds[case] * weight * shapes[:, shape] * marks[:, mark]
    return odds


def share_in(glyphs: Glyphs, alphabet: str) -> Array:
    """For each glyph, the network's probability that it is drawn as a letter of the alphabet."""
    marks = np.column_stack([glyphs.marks, np.ones(len(glyphs))])
    drawn = {(shape, mark) for *_, shape, mark in _drawings(alphabet)}
    return np.sum([glyphs.shapes[:, shape] * marks[:, mark] for shape, mark in drawn], axis=0)


def is_lower_case(glyphs: Glyphs) -> bool:
    return 2 * _small_share(glyphs) > 1


def _small_share(glyphs: Glyphs) -> float:
    """How much of the grid is set in small letters."""
    mass = dict(zip(SHAPES, glyphs.shapes.T @ glyphs.letterness, strict=True))
    capitals, smalls = (sum(mass.get(c, 0) for c in some) for some in (_TELLING, _TELLING.lower()))
    return float(smalls / (capitals + smalls + 1))


@functools.cache
def _drawings(alphabet: str) -> list[tuple[int, int, float, int, int]]:
    """Each way to draw a letter: its column, its case, the odds, the shape and the mark."""
    special = {"ẞ": ("ß", "ß"), "İ": ("İ", "")}
    if "İ" in alphabet and "Ñ" not in alphabet:  # Turkish alone, where the dot tells two letters
        special |= {"I": ("I", "ı"), "İ": ("İ", "i")}
    drawings: list[tuple[int, int, float, int, int]] = []
    for column, letter in enumerate(alphabet):
        forms = special.get(letter, (letter, letter.lower()))
        # Greek accents tell no letters apart, and a zero may have a stroke.
        any_mark = letter == "0" or fold(letter) in "αεηιουω".upper()
        for case, form in enumerate(forms):
            for way, weight in (_VARIANTS.get(letter, ({}, {}))[case] | {form: 1}).items():
                if way and (drawn := CLASSES.shape_and_mark(way)):
                    drawings.append((column, case, weight, drawn[0], -1 if any_mark else drawn[1]))
    return drawings
