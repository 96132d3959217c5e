"""Ask the glyph network whether each glyph can be the character that the PDF says it is."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..imaging.geometry import Array
from ..models.glyph_classes import CLASSES
from ..models.glyph_network import classify

_MIN_PROBABILITY = 0.01  # that the network must give to the PDF's letter
_CLEAR_LETTER = 0.9  # the probability of a letter that contradicts the PDF's symbol
# The network knows no punctuation, and takes these symbols for letters with confidence.
_UNCHECKED_SYMBOLS = "()[]{}?&@%#$"


def find_mismatches(claimed: Sequence[str], crops: Array) -> Array:
    """Return, for each crop, whether the network rejects the character that the PDF claims."""
    guesses = classify(crops)
    return ~np.array(list(map(_is_plausible, claimed, guesses.upright_shapes, guesses.marks)), bool)


def _is_plausible(claimed: str, shape_probabilities: Array, mark_probabilities: Array) -> bool:
    """Return whether a glyph may be this character, judged by its base shape and its accent.

    A letter that the network does not know is never plausible, so its page is read as a picture.
    """
    forms = {claimed, claimed.upper(), claimed.lower()}
    known = (CLASSES.shape_and_mark(form) for form in forms if len(form) == 1)
    classes = [pair for pair in known if pair]
    shape_fits = shape_probabilities[[shape for shape, _ in classes]].sum() >= _MIN_PROBABILITY
    if not claimed.isalpha():
        is_clear_letter = shape_probabilities.max() >= _CLEAR_LETTER
        return bool(shape_fits or not is_clear_letter or claimed in _UNCHECKED_SYMBOLS)
    mark_fits = any(mark_probabilities[mark] >= _MIN_PROBABILITY for _, mark in classes)
    is_dotted = claimed in "ij"  # the network takes the dot for an accent
    return bool(shape_fits and (mark_fits or is_dotted))
