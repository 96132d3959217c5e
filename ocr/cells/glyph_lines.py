"""Prepare a grid's letters for Tesseract, and count its answers as votes.

Tesseract reads lines, not single letters. So one glyph of each cluster is cut out, and the glyphs
are set side by side like words. A doubtful glyph appears a second time, beside other
neighbours, so that errors of context are independent.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from random import Random

import cv2
import numpy as np

from ...solver.letters import fold
from ..grid.grid import Grid
from ..imaging.geometry import Array, in_basis
from ..imaging.ink import connected_components
from ..lookalikes import as_one_of, confusable_with
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from ..models.tesseract import TextBox
from .alphabet import is_lower_case, letter_likelihoods
from .clusters import cluster_glyphs

BEYOND_DOUBT = 0.99  # the legibility from which Tesseract reads a cluster only once
LINE_LENGTH = 8  # glyphs
MOST_GLYPHS = 40  # of one grid; a marked page has more clusters, and its clearest are left out
ZOOM = 2
GAP = 6  # pixels between glyphs
MARGIN = 8  # pixels around a line
GLYPH_RADIUS = 0.42  # capital heights from a crop's middle, within which a blob is the glyph's
_WHITE = 255


@dataclass(frozen=True, eq=False)
class GlyphLines:
    grid: Grid
    cluster_ids: Array  # of each cell
    lines: list[list[int]]  # the cluster ids that each image shows, from the left
    images: list[Array]


def typeset_glyph_lines(grid: Grid) -> GlyphLines:
    """Cluster a grid's glyphs, and set the most legible one of each cluster into lines."""
    glyphs, cluster_ids = grid.glyphs, cluster_glyphs(grid)
    legibility = glyphs.legibility
    is_single = (glyphs.second_letters.argmax(axis=1) == 0) & ~grid.covered
    samples = {
        int(cluster_ids[cell]): cell for cell in np.argsort(legibility).tolist() if is_single[cell]
    }
    doubt = np.zeros(cluster_ids.max() + 1)
    np.maximum.at(doubt, cluster_ids, 1 - legibility)
    chosen = sorted(samples, key=lambda cluster: -doubt[cluster])[:MOST_GLYPHS]
    # Small letters such as p and h are told apart by their height on the line.
    drops = _drops_below_row(grid) * is_lower_case(glyphs)
    cut = {c: _isolate_glyph(glyphs.crops[samples[c]], float(drops[samples[c]])) for c in chosen}

    # Tesseract reads a lone glyph badly, so the second lines are filled up with clear ones.
    doubtful_count = np.count_nonzero(doubt[chosen] > 1 - BEYOND_DOUBT)
    read_twice = chosen[: math.ceil(doubtful_count / LINE_LENGTH) * LINE_LENGTH]
    rng = Random(0)
    lines = [*_deal_into_lines(chosen, rng), *_deal_into_lines(read_twice, rng)]
    rows = (np.hstack([cut[cluster] for cluster in line]) for line in lines)
    images = [np.pad(row, MARGIN, constant_values=_WHITE) for row in rows]
    return GlyphLines(grid, cluster_ids, lines, images)


def _deal_into_lines(clusters: list[int], rng: Random) -> list[list[int]]:
    order, line_count = rng.sample(clusters, len(clusters)), math.ceil(len(clusters) / LINE_LENGTH)
    return [order[first::line_count] for first in range(line_count)]


def count_votes(glyph_lines: GlyphLines, answers: Sequence[list[TextBox]], alphabet: str) -> Array:
    """Return how often Tesseract read each cell as each letter: (cells, alphabet).

    Accents are left to the glyph network, so a vote for E is also one for É.
    """
    glyphs, cluster_ids = glyph_lines.grid.glyphs, glyph_lines.cluster_ids
    plain_letters = [fold(letter) for letter in alphabet]
    guesses: list[int] = letter_likelihoods(glyphs, alphabet).argmax(axis=1).tolist()
    expected: dict[int, str] = {
        cluster: plain_letters[guess]
        for cluster, guess in zip(cluster_ids.tolist(), guesses, strict=True)
    }
    has_small_letters = is_lower_case(glyphs)
    votes = np.zeros((cluster_ids.max() + 1, len(alphabet)))
    for line, boxes in zip(glyph_lines.lines, answers, strict=False):
        text = [c for box in boxes for c in box.text if c.isalnum() or c in "|[]"]
        read = [
            fold(as_one_of(c, alphabet.lower() if has_small_letters else alphabet)) for c in text
        ]
        for position, index in _align([expected[cluster] for cluster in line], read):
            # Among small letters, Tesseract cannot tell l from I, or from an i that lost its dot.
            is_stroke = has_small_letters and text[index] in "I" + confusable_with("I")
            votes[line[position]] += np.isin(
                plain_letters, ["I", "L"] if is_stroke else read[index]
            )
    return votes[cluster_ids]


def _align(expected: list[str], read: list[str]) -> Iterator[tuple[int, int]]:
    """Pair the glyphs of a line with the characters read. Tesseract may drop one, or double one.

    Its character boxes are unreliable, so the network's own reading anchors the alignment.
    """
    if len(expected) == len(read):
        yield from enumerate(range(len(read)))
        return
    for _, first, last, start, end in SequenceMatcher(None, expected, read).get_opcodes():
        if last - first == end - start or (last - first == 1 and len(set(read[start:end])) == 1):
            yield from zip(range(first, last), range(start, end), strict=False)


def _drops_below_row(grid: Grid) -> Array:
    """Return how far each crop's middle lies below its row's, in capital heights."""
    frames = grid.frames
    offsets = in_basis(np.nan_to_num(grid.anchors - frames.centers), frames.across, frames.down)
    return np.imag(offsets) / grid.style.down


def _isolate_glyph(crop: Array, drop: float) -> Array:
    """Return the glyph in a crop's middle, black on white, without neighbours or ruled lines."""
    side, capital = CROP_SIDE * ZOOM, CAPITAL_HEIGHT * ZOOM
    grey = cv2.resize(crop, (side, side), interpolation=cv2.INTER_CUBIC)
    middle = slice((side - capital) // 2, (side + capital) // 2)
    level, _ = cv2.threshold(grey[middle, middle], 0, 1, cv2.THRESH_OTSU)
    labels, stats = connected_components(grey <= level)
    left, width = stats[:, cv2.CC_STAT_LEFT], stats[:, cv2.CC_STAT_WIDTH]
    is_own = np.abs(left + (width - side) / 2) < GLYPH_RADIUS * capital
    is_own &= np.maximum(width, stats[:, cv2.CC_STAT_HEIGHT]) < side - 2
    is_own[0] = False
    ink: Array = is_own[labels]
    if not ink.any():  # the glyph touches something else
        ink[middle, middle] = grey[middle, middle] <= level
    columns = np.flatnonzero(ink.any(axis=0)).tolist() or [0]
    ink = np.roll(ink, round(drop * capital), axis=0)[:, columns[0] : columns[-1] + 1]
    return np.pad(~ink, ((0, 0), (GAP // 2,) * 2), constant_values=True) * np.uint8(_WHITE)
