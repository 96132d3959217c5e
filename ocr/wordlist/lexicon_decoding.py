"""The grid as the line model's dictionary: which of its runs a printed entry may be."""

from __future__ import annotations

import math

import numpy as np

from ..imaging.geometry import Array
from .grid_index import Speller

SHORTLIST = 12  # runs
SHORTEST_RUN = 3  # letters
PER_LETTER = 1.0  # log odds for each letter of a run: a shorter one fits more easily by luck


def likeliest_runs(logs: Array, letters: str, speller: Speller) -> dict[str, float]:
    """The runs that fit the frames best, each with its log odds against the free reading.

    This is CTC's best path through every line of the grid at once, starting and ending anywhere.
    """
    logs = logs - logs.max(axis=1, keepdims=True)
    columns = np.full(len(speller.codes), len(letters))
    for column, letter in enumerate(letters):
        columns[speller.codes == ord(letter)] = column
    emissions = np.column_stack([logs[:, :-1], np.full(len(logs), -np.inf)])
    differs = np.diff(speller.codes, prepend=0) != 0  # a double letter needs a frame between
    places = np.arange(len(columns))

    # The best score with each place's letter being read, or just read; and where that run began.
    within, past = np.full((2, len(places)), -np.inf)
    within_from, past_from = places, places
    unstarted = 0.0
    for emission, blank in zip(emissions, logs[:, -1].tolist(), strict=True):
        direct = np.roll(within, 1) > np.roll(past, 1)
        direct &= differs
        onward = np.where(direct, np.roll(within, 1), np.roll(past, 1))
        onward_from = np.where(direct, np.roll(within_from, 1), np.roll(past_from, 1))
        fresh = (unstarted > onward) & speller.opens[:-1]
        onward, onward_from = (
            np.where(fresh, unstarted, onward),
            np.where(fresh, places, onward_from),
        )
        onward += PER_LETTER
        past_from = np.where(within > past, within_from, past_from)
        past = np.maximum(within, past) + blank
        within_from = np.where(onward > within, onward_from, within_from)
        within = np.maximum(onward, within) + emission[columns]
        unstarted += blank

    starts = np.where(within > past, within_from, past_from)
    gaps = np.where(speller.opens[1:] & (starts < places), -np.maximum(within, past), np.inf)
    runs: dict[str, float] = {}
    for end in np.argsort(gaps)[:SHORTLIST].tolist():
        run = speller.text[starts[end] : end + 1]
        if gaps[end] < math.inf and len(run) >= SHORTEST_RUN:
            runs.setdefault(run, float(gaps[end]) + PER_LETTER * len(run))
    return runs
