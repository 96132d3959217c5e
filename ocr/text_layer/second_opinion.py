"""Whether the glyph network can accept what a text layer says that a glyph is."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CLASSES
from ..engines.glyph_network import classify

_PLAUSIBLE = 0.01  # the network's probability, from which it has nothing against a claim
_PLAIN = 0.9  # its probability for a letter, where the layer claims a sign
# Each of these is drawn just like the others of its group in some typeface.
_ALIKE = ("Ilı1|!/", "Oo0", "g9", "S$5", "B8", "Z2")
_NO_LETTERS_TWIN = "()[]{}?&@%#"


def contradicted(claims: Sequence[str], crops: Array) -> Array:
    """For each crop, whether it shows something other than its claim, or cannot be told."""
    guesses = classify(crops)
    answers = zip(claims, guesses.upright, guesses.marks, strict=True)
    return np.array([not _accepts(*answer) for answer in answers], bool)


def _accepts(claim: str, shapes: Array, marks: Array) -> bool:
    forms = {claim, claim.upper(), claim.lower()}
    forms.update(*(group for group in _ALIKE if claim in group))
    known = (CLASSES.shape_and_mark(form) for form in forms if len(form) == 1)
    classes = [pair for pair in known if pair]
    fits = shapes[[shape for shape, _ in classes]].sum() >= _PLAUSIBLE
    if not claim.isalpha():
        return bool(fits or shapes.max() < _PLAIN or claim in _NO_LETTERS_TWIN)
    is_dotted = claim in "ij"  # the dot is taken for any mark
    return bool(fits and (is_dotted or max(marks[mark] for _, mark in classes) >= _PLAUSIBLE))
