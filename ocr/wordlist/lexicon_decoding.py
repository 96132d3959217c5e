"""Decode a printed entry with the grid as the lexicon: find the runs of cells that it may spell."""

from __future__ import annotations

import math

import numpy as np

from ..imaging.geometry import Array
from .grid_index import GridIndex

SHORTLIST = 12  # runs
SHORTEST_RUN = 3  # letters
LETTER_BONUS = 1.0  # log odds for each letter of a run, since a shorter one fits more easily


def likeliest_runs(log_probs: Array, letters: str, index: GridIndex) -> dict[str, float]:
    """Return the runs that fit the frames best, each with its log odds against the free reading.

    This is the Viterbi algorithm for CTC. It goes through every line of the grid at once, and a
    path may start and end at any cell.
    """
    log_probs = log_probs - log_probs.max(axis=1, keepdims=True)
    columns = np.full(len(index.codes), len(letters))
    for column, letter in enumerate(letters):
        columns[index.codes == ord(letter)] = column
    emissions = np.column_stack([log_probs[:, :-1], np.full(len(log_probs), -np.inf)])
    differs = np.diff(index.codes, prepend=0) != 0  # a double letter needs a blank frame between
    positions = np.arange(len(columns))

    # For each position: the best score while its letter is being read, the best score in a blank
    # after it, and where those two paths began.
    in_letter, in_blank = np.full((2, len(positions)), -np.inf)
    letter_origin, blank_origin = positions, positions
    unstarted = 0.0
    for emission, blank in zip(emissions, log_probs[:, -1].tolist(), strict=True):
        direct = (np.roll(in_letter, 1) > np.roll(in_blank, 1)) & differs
        entering = np.where(direct, np.roll(in_letter, 1), np.roll(in_blank, 1))
        origin = np.where(direct, np.roll(letter_origin, 1), np.roll(blank_origin, 1))
        starts_here = (unstarted > entering) & index.starts_cell[:-1]
        entering = np.where(starts_here, unstarted, entering) + LETTER_BONUS
        origin = np.where(starts_here, positions, origin)
        blank_origin = np.where(in_letter > in_blank, letter_origin, blank_origin)
        in_blank = np.maximum(in_letter, in_blank) + blank
        letter_origin = np.where(entering > in_letter, origin, letter_origin)
        in_letter = np.maximum(entering, in_letter) + emission[columns]
        unstarted += blank

    starts = np.where(in_letter > in_blank, letter_origin, blank_origin)
    is_whole = index.starts_cell[1:] & (starts < positions)
    costs = np.where(is_whole, -np.maximum(in_letter, in_blank), np.inf)
    runs: dict[str, float] = {}
    for end in np.argsort(costs)[:SHORTLIST].tolist():
        run = index.text[starts[end] : end + 1]
        if costs[end] < math.inf and len(run) >= SHORTEST_RUN:
            runs.setdefault(run, float(costs[end]) + LETTER_BONUS * len(run))
    return runs
