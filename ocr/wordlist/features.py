"""Describe the lines of a page to the list network. Training uses the same functions.

To teach the network a new kind of page, draw that page in `tools/training/lists/`. Add a feature
here only if the network could not see the difference otherwise.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ...solver.formats.headings import is_list_heading_word
from ...solver.languages import Language
from ...solver.letters import fold
from ...solver.search.planted.frequencies import log_frequency
from ..imaging.geometry import Array
from ..text.columns import alignment_points
from ..text.entries import ReadLine
from .grid_index import GridIndex
from .matched_entry import MatchedEntry, evidence_of

NEIGHBOURS = 14  # lines that each line is compared with
SIDEWAYS_COST = 0.25  # a gap along a row counts this much less than one between rows
SIZE_COST = 8  # letter heights of distance for each squared log ratio of two lines' heights
FUNCTION_WORD = -7.5  # the log frequency from which a word is one such as "the" or "find"


@dataclass(frozen=True, eq=False)
class GridView:
    """The lines of a page as one grid sees them."""

    entries: Sequence[list[MatchedEntry]]  # of each line
    index: GridIndex | None  # None for a picture of a list alone
    centers: Array | None  # of its cells among the lines; None if it is on another page


def line_features(
    lines: Sequence[ReadLine], own: GridView, others: Sequence[GridView], language: Language
) -> Array:
    """Return (lines, features): each line's text, its match and its place, for one grid."""
    heights = np.array([read.line.height for read in lines])
    strokes = np.array([read.line.stroke for read in lines]) / heights
    # The usual type is that of the legible words, above all of those that the grid holds.
    weights = np.array(
        [
            1e-3 + evidence_of(entries) + read.confidence * (len(read.text) > 2)
            for read, entries in zip(lines, own.entries, strict=True)
        ]
    )
    usual_height, usual_stroke = (
        np.quantile(a, 0.5, weights=weights, method="inverted_cdf") for a in (heights, strokes)
    )
    of_page = _grid_features(own, len(others))
    rows = [
        [*_text_features(read, language), *_match_features(read, entries, own.index), *of_page]
        for read, entries in zip(lines, own.entries, strict=True)
    ]
    rival_evidence = [[evidence_of(entries) for entries in other.entries] for other in others]
    place = _place_features(lines, own.centers)
    rival_places = np.array(
        [_place_features(lines, other.centers) for other in others] or [0 * place]
    )
    nearest_rival = rival_places[rival_places[..., 0].argmin(axis=0), np.arange(len(lines))]
    columns = (
        np.array(rows),
        2 * np.log(heights / usual_height),
        np.log(np.where(strokes * usual_stroke > 0, strokes / (usual_stroke or 1), 1)),
        np.log1p(np.max(rival_evidence or [0 * heights], axis=0)) / 2,
        place,
        nearest_rival,
    )
    return np.column_stack(columns).astype(np.float32)


def pair_features(lines: Sequence[ReadLine]) -> tuple[Array, Array]:
    """Return each line's nearest lines, (lines, NEIGHBOURS), and how each is set against it."""
    points = np.array([alignment_points(read) for read in lines])
    heights = np.array([read.line.height for read in lines])
    unit = np.sqrt(np.outer(heights, heights))
    lefts, rights, levels = np.real(points[:, 0]), np.real(points[:, 3]), np.imag(points[:, 2])
    drops = (levels - levels[:, None]) / unit
    gaps = np.maximum(np.maximum(lefts - rights[:, None], lefts[:, None] - rights), 0) / unit
    # Specks and artwork must not crowd out the lines that are set in the same type.
    distances = (
        np.abs(drops) + SIDEWAYS_COST * gaps + SIZE_COST * np.log(heights / heights[:, None]) ** 2
    )
    np.fill_diagonal(distances, np.inf)
    # On a page with few lines, a line stands in for the neighbours that it lacks.
    near = np.argsort(distances, axis=1)[:, np.minimum(np.arange(NEIGHBOURS), len(lines) - 1)]
    own = np.arange(len(lines))[:, None]

    shifts = np.real(points[near] - points[own]) / unit[own, near, None]
    strokes = np.array([read.line.stroke for read in lines])
    are_known = (strokes[near] > 0) & (strokes[own] > 0)
    upper_case = np.array([_upper_case_share(read.text) for read in lines])
    drops, gaps = drops[own, near], gaps[own, near]
    size_ratios = np.log(heights[near] / heights[own])
    columns = (
        *np.moveaxis(np.exp(-2 * np.abs(shifts)), -1, 0),
        _squashed(shifts[..., 0]),
        _squashed(drops),
        _squashed(np.abs(drops)),
        np.exp(-2 * np.abs(drops)),
        _squashed(gaps),
        gaps == 0,
        3 * size_ratios,
        3 * np.abs(size_ratios),
        2 * np.log(np.where(are_known, strokes[near] / np.maximum(strokes[own], 1e-9), 1)),
        np.abs(upper_case[near] - upper_case[own]),
        near == own,
    )
    return near, np.stack(columns, axis=-1).astype(np.float32)


def _text_features(read: ReadLine, language: Language) -> list[float]:
    text = read.text
    entries = [entry for clause in read.clauses() for entry in clause]
    words = [word for entry in entries for word in entry.words]
    frequencies = [log_frequency(word, language) if len(word) > 1 else None for word in words]
    return [
        read.confidence,
        not text,
        read.is_exact,
        math.log(read.line.length / read.line.height) / 2,
        read.line.length < 2 * read.line.height,
        math.log1p(len(words)),
        math.log1p(len(entries)),
        math.log1p(_mean([len(word) for word in words])),
        _mean([len(word) < 3 for word in words]),
        _mean([frequency is not None for frequency in frequencies]),
        _mean([frequency is not None and frequency > FUNCTION_WORD for frequency in frequencies]),
        _upper_case_share(text),
        _mean([word[0].isupper() for word in words]),
        _mean([character.isdigit() for character in text]),
        _mean([not character.isalnum() and character != " " for character in text]),
        text.count(",") / max(len(words), 1),
        text.rstrip().endswith(":"),
        text.rstrip().endswith((".", "!", "?")),
        bool(re.match(r"\d+[.)-]", text)),
        bool(entries and entries[0].before),
        any(map(is_list_heading_word, words)),
    ]


def _match_features(
    read: ReadLine, entries: list[MatchedEntry], index: GridIndex | None
) -> list[float]:
    found = [one for one in entries if one.found]
    letters = sum(len(one.key) for one in entries)
    width = index.puzzle.shape[1] if index else 0
    return [
        math.log1p(evidence_of(found)) / 2,
        math.log1p(evidence_of(found) / max(len(entries), 1)) / 2,
        math.log1p(len(found)),
        math.log1p(len(entries) - len(found)),
        sum(len(one.key) for one in found) / max(letters, 1),
        min(letters / max(len(fold(read.text)), 1), 1),
        _mean([one.is_clear_match for one in entries]),
        _mean([one.respelled for one in entries]),
        bool(index and len(entries) == 1 and not found and index.nearly_has(entries[0].word)),
        # Some puzzles hide a single word in a grid that consists of its letters.
        bool(index and len(found) == 1 and index.alphabet <= set(found[0].key)),
        len(entries) == 1 and letters == width,  # it may be a copy of one of the grid's rows
    ]


def _grid_features(view: GridView, other_grids: int) -> list[float]:
    index = view.index
    return [
        index is not None,
        view.centers is not None,
        other_grids > 0,
        math.log(len(index.cells) / 100) if index else 0,
        bool(index and index.rule == "path"),
        bool(index and index.is_digits),
    ]


def _place_features(lines: Sequence[ReadLine], centers: Array | None) -> Array:
    """Return each line's distance from a grid, on which sides of it it lies, and its size."""
    if centers is None:
        return np.zeros((len(lines), 7))
    x, y = np.real(centers), np.imag(centers)
    size = max(np.ptp(x), np.ptp(y), 1)
    pitch = size / max(math.sqrt(len(centers)) - 1, 1)
    middles = np.array([read.line.middle for read in lines])
    left, right = np.array([(read.line.start.real, read.line.end.real) for read in lines]).T
    beyond = np.column_stack(
        [x.min() - right, left - x.max(), y.min() - np.imag(middles), np.imag(middles) - y.max()]
    )
    beyond = np.maximum(beyond, 0) / pitch
    heights = np.array([read.line.height for read in lines])
    off_centre = np.abs(np.real(middles) - (x.min() + x.max()) / 2) / size
    return np.column_stack(
        [
            _squashed(beyond.sum(axis=1)),
            _squashed(beyond),
            np.log(2 * heights / pitch),
            _squashed(4 * off_centre),
        ]
    )


def _upper_case_share(text: str) -> float:
    return _mean([character.isupper() for character in text if character.isalpha()])


def _mean(values: Sequence[float]) -> float:
    return fmean(values) if values else 0.0


def _squashed(values: Array) -> Array:
    return np.sign(values) * np.log1p(np.abs(values)) / 2
