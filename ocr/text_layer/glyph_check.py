"""Whether the glyph network can accept what a text layer says that a glyph is."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CLASSES
from ..engines.glyph_network import classify

_PLAUSIBLE = 0.01  # the network's probability, from which it has nothing against a claim
_PLAIN = 0.9  # its probability for a letter, where the layer claims a sign
_SAME_GLYPH = 0.25  # of full ink, the most that two printings of a glyph differ anywhere
# Each of these is drawn just like the others of its group in some typeface.
_ALIKE = ("Ilı1|!/", "Oo0", "g9", "S$5", "B8", "Z2")
_NO_LETTERS_TWIN = "()[]{}?&@%#"


# A book draws the same few glyphs on every page. By claim, the latest that were accepted.
_accepted: defaultdict[str, deque[Array]] = defaultdict(lambda: deque(maxlen=8))


def contradicted(claims: Sequence[str], crops: Array) -> Array:
    """For each crop, whether it shows something other than its claim, or cannot be told."""
    side = crops.shape[1] // 2
    ink = (255 - crops).reshape(-1, side, 2, side, 2).sum(axis=(2, 4), dtype=np.float32)
    ink /= np.maximum(ink.max(axis=(1, 2), keepdims=True), 1)
    new = [i for i, claim in enumerate(claims) if not _is_known(claim, ink[i])]
    wrong = np.zeros(len(claims), bool)
    guesses = classify(crops[new])
    for i, shapes, marks in zip(new, guesses.upright, guesses.marks, strict=True):
        if _accepts(claims[i], shapes, marks):
            _accepted[claims[i]].append(ink[i].copy())
        else:
            wrong[i] = True
    return wrong


def _is_known(claim: str, ink: Array) -> bool:
    return any(np.abs(ink - known).max() < _SAME_GLYPH for known in tuple(_accepted[claim]))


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
