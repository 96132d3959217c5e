"""Some text is cut out twice: at two sizes, in part, or with its neighbours."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..text.columns import LEVEL
from ..text.detection import UNLIKE
from ..text.entries import ReadLine

PROOF = 3.5  # log odds against chance, from which a grid proves text to be listed


def without_second_cuts(proof: Mapping[ReadLine, float]) -> list[ReadLine]:
    """Of lines that overlap, the one that a grid bears out best, or else the most legible."""
    heights = [read.line.height for read in proof if proof[read] > PROOF and read.confidence]
    usual = float(np.median(heights)) if heights else None

    def merit(read: ReadLine) -> tuple[bool, float, bool, float]:
        typical = usual is None or 1 / UNLIKE < read.line.height / usual < UNLIKE
        proven = round(proof[read]) * (typical or proof[read] > PROOF)
        legibility = read.confidence * (1 if proven else len(read.text))
        # A cut through several lines may read as one of them, and must not displace the others.
        return typical and proven > PROOF, proven, typical, legibility

    ranked = sorted(proof, key=merit, reverse=True)
    lefts = np.array([read.line.start.real for read in ranked])
    rights = np.array([read.line.end.real for read in ranked])
    ends = np.array([(read.line.start.imag, read.line.end.imag) for read in ranked]).reshape(-1, 2)
    slopes = (ends[:, 1] - ends[:, 0]) / np.maximum(rights - lefts, 1)
    tall = np.array([read.line.height for read in ranked])
    kept = np.zeros(len(ranked), bool)
    for i in range(len(ranked)):
        shared = np.minimum(rights, rights[i]) - np.maximum(lefts, lefts[i])
        over = shared > np.minimum(rights - lefts, rights[i] - lefts[i]) / 2
        x = np.maximum(lefts, lefts[i]) + shared / 2  # lines slope on a curled page
        apart = ends[:, 0] + slopes * (x - lefts) - ends[i, 0] - slopes[i] * (x - lefts[i])
        level = np.abs(apart) < LEVEL * (tall + tall[i]) / 2
        kept[i] = not (kept & over & level).any()
    return [read for read, keep in zip(ranked, kept, strict=True) if keep]
