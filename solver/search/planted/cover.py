"""Cover a board with pieces that do not overlap, by a beam search."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

_BEAM_WIDTH = 1500
_MOST_TESTS = 6_000_000  # of a piece against a partial cover, in all
_MOST_TESTS_OF_LONG_MASKS = 2_000_000  # as Python's own integers are slow
_NO_PIECE = -1  # is added where the cell was already covered


class Piece(NamedTuple):
    cells: tuple[int, ...]  # numbered from 0
    gain: float  # how much better it is than an average piece of its size
    corners: Collection[int] = ()  # two pieces that share one would cross each other


def best_cover(pieces: Sequence[Piece], cell_count: int) -> list[int]:
    """Return the indices of pieces that use each cell once, with nearly the largest total gain.

    Each cell must also have a piece of its own, so that some cover exists. Every partial cover
    grows at its first free cell, and only the best of them are kept.
    """
    cell_bits = [sum(1 << cell for cell in piece.cells) for piece in pieces]
    corner_bits = [sum(1 << corner for corner in piece.corners) for piece in pieces]
    fits_64_bits = max(cell_bits + corner_bits) < 1 << 64
    mask_type = np.uint64 if fits_64_bits else object
    masks, corner_masks = np.array(cell_bits, mask_type), np.array(corner_bits, mask_type)
    gains = np.array([piece.gain for piece in pieces])
    first_cells = np.array([min(piece.cells) for piece in pieces])
    most_tests = _MOST_TESTS if fits_64_bits else _MOST_TESTS_OF_LONG_MASKS
    width = max(1, min(_BEAM_WIDTH, most_tests // len(pieces)))

    covered, crossed, totals = np.zeros(1, mask_type), np.zeros(1, mask_type), np.zeros(1)
    history: list[tuple[list[int], list[int]]] = []
    for cell in range(cell_count):
        is_done = covered & np.array(1 << cell, mask_type) != 0
        done, waiting = np.flatnonzero(is_done), np.flatnonzero(~is_done)
        options = np.flatnonzero(first_cells == cell)
        rows, columns = np.nonzero(covered[waiting, None] & masks[options] == 0)
        parents, added = waiting[rows], options[columns]
        is_clear = crossed[parents] & corner_masks[added] == 0
        parents, added = parents[is_clear], added[is_clear]
        covered = np.concatenate([covered[done], covered[parents] | masks[added]])
        crossed = np.concatenate([crossed[done], crossed[parents] | corner_masks[added]])
        totals = np.concatenate([totals[done], totals[parents] + gains[added]])
        parents = np.concatenate([done, parents])
        added = np.concatenate([np.full(len(done), _NO_PIECE), added])
        # Of the ways to cover the same cells, only the best is kept.
        order = np.argsort(-totals, kind="stable")[: 4 * width]
        kept = order[np.sort(np.unique(covered[order], return_index=True)[1])[:width]]
        covered, crossed, totals = covered[kept], crossed[kept], totals[kept]
        history.append((parents[kept].tolist(), added[kept].tolist()))

    chosen: list[int] = []
    state = 0
    for parents_of, piece_of in reversed(history):
        if piece_of[state] != _NO_PIECE:
            chosen.append(piece_of[state])
        state = parents_of[state]
    return chosen[::-1]
