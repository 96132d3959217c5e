"""Suppress text that was cut out twice: at two sizes, in part, or with a neighbour."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

import numpy as np

from ..imaging.geometry import Array
from ..text.columns import OVERLAPPING
from ..text.entries import Entry, ReadLine
from .grid_index import SIGNIFICANT
from .matched_entry import MatchedEntry, evidence_of, readers_agree

PROVEN = 3.5  # the evidence from which a line is surely read right


def suppress_duplicate_lines(matches: Mapping[ReadLine, Sequence[MatchedEntry]]) -> list[ReadLine]:
    """Of lines that overlap, keep the one with the most evidence, or else the most legible.

    A long line may be cut into pieces that overlap. A piece is kept if it adds a word at its end.
    """
    evidence = {read: evidence_of(entries) for read, entries in matches.items()}
    heights = [read.line.height for read in evidence if evidence[read] > PROVEN and read.confidence]
    usual_height = float(np.median(heights)) if heights else None

    def rank(read: ReadLine) -> tuple[bool, float, bool, float]:
        is_typical = usual_height is None or read.line.has_height_like(usual_height)
        support = round(evidence[read]) * (is_typical or evidence[read] > PROVEN)
        legibility = read.confidence * (1 if support else len(read.text))
        # A cut through several lines may read as one of them, and must not displace the others.
        return is_typical and support > PROVEN, support, is_typical, legibility

    ranked = sorted(evidence, key=rank, reverse=True)
    starts = np.array([read.line.start for read in ranked], complex)
    ends = np.array([read.line.end for read in ranked], complex)
    tall = np.array([read.line.height for read in ranked])
    lefts, rights = np.real(starts), np.real(ends)
    slopes = np.imag(ends - starts) / np.maximum(rights - lefts, 1)  # lines slope on a curled page
    kept = np.zeros(len(ranked), bool)
    for i in range(len(ranked)):
        shared = np.minimum(rights, rights[i]) - np.maximum(lefts, lefts[i])
        overlaps = shared > np.minimum(rights - lefts, rights[i] - lefts[i]) / 2
        x = np.maximum(lefts, lefts[i]) + shared / 2
        apart = np.imag(starts - starts[i]) + slopes * (x - lefts) - slopes[i] * (x - lefts[i])
        overlaps &= np.abs(apart) < OVERLAPPING * (tall + tall[i]) / 2
        rivals = kept & overlaps
        kept[i] = not rivals.any() or any(
            one.expected_chance_matches < SIGNIFICANT
            and not _is_within(one.entry, lefts[rivals], rights[rivals])
            for one in matches[ranked[i]]
        )
    return [read for read, keep in zip(ranked, kept, strict=True) if keep]


def _is_within(entry: Entry, lefts: Array, rights: Array) -> bool:
    """Return whether an entry's middle lies in any of these stretches of its row."""
    middle = (entry.start + entry.end).real / 2
    return bool(((lefts < middle) & (middle < rights)).any())


def suppress_duplicate_entries(entries: list[MatchedEntry]) -> list[MatchedEntry]:
    """Drop the second copies that only their words give away. `entries` are in reading order."""
    # A line that needed a second reading was cut out badly, and so may have been cut out twice.
    copies = [
        second
        for first, second in pairwise(entries)
        if first.word == second.word and first.entry.read.frames and second.entry.read.frames
    ]
    # Where two pieces of a line overlap, the entry with more evidence stays.
    best_first = sorted(entries, key=lambda one: one.expected_chance_matches)
    copies += [worse for best, worse in combinations(best_first, 2) if _is_copy_of(worse, best)]
    return [one for one in entries if one not in copies]


def _is_copy_of(copy: MatchedEntry, whole: MatchedEntry) -> bool:
    """Return whether an entry is printed where another is, in another cut of the same line."""
    one, other = copy.entry, whole.entry
    middle = (one.start + one.end) / 2
    is_level = abs((middle - (other.start + other.end) / 2).imag) < other.read.line.height / 2
    is_inside = other.start.real < middle.real < other.end.real
    return is_level and is_inside and one.read is not other.read


def unclear_repeats(entries: Sequence[MatchedEntry]) -> list[MatchedEntry]:
    """Return the unclear entries whose word the list has twice, such as IRIDIUM read as INDIUM.

    The grid does not vouch for them, since it holds their word for the other entry's sake.
    """
    counts = Counter(one.key for one in entries)
    return [one for one in entries if counts[one.key] > 1 and not readers_agree(one.entry)]
