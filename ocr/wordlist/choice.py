"""Decide which lines of a page are each grid's list, by their layout and their match together."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...solver.formats.headings import names_answer_key
from ...solver.languages import Language
from ..imaging.geometry import Array
from ..models.list_network import list_logits
from ..text.entries import SURE, ReadLine
from ..text.page_text import PageText
from .duplicates import PROVEN, suppress_duplicate_lines
from .features import GridView, line_features, pair_features
from .grid_index import GridIndex
from .matched_entry import evidence_of
from .matching import LineMatcher

# The probability that a clearly read line needs. A lost word is worse than a doubtful extra one.
CLEAR_LINE_THRESHOLD = 0.4
_NUMBER_OR_DASH = re.compile(r"\w (\d|[-–—] )")  # after a word, unlike the numbering of a list

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class GridOnPage:
    """A grid that seeks its list in a page's text."""

    matcher: LineMatcher
    centers: Array | None  # of its cells, among the text's lines; None if it is on another page

    @staticmethod
    def of(index: GridIndex, text: PageText, is_on_page: bool = True) -> GridOnPage:
        frames = [cell.frame for cell in index.cells if cell.frame and is_on_page]
        centers = text.to_document.invert(np.array([complex(*frame.center) for frame in frames]))
        return GridOnPage(
            LineMatcher.with_best_rule(index, text.lines), centers if frames else None
        )


@dataclass(frozen=True, eq=False)
class ListChoice:
    """One grid's list."""

    matcher: LineMatcher
    probabilities: dict[ReadLine, float]  # that a line is on it; another grid's lines are left out

    @property
    def lines(self) -> list[ReadLine]:
        return [
            read
            for read, probability in self.probabilities.items()
            if probability > (CLEAR_LINE_THRESHOLD if read.confidence > SURE else 0.5)
        ]


def choose_word_lists(text: PageText, grids: Sequence[GridOnPage]) -> list[ListChoice]:
    """Score every line for every grid. A line goes to the grid for which it scores best."""
    matches = {
        read: max((grid.matcher.match(read) for grid in grids), key=evidence_of)
        for read in text.lines
    }
    lines = suppress_duplicate_lines(matches)
    views = [
        GridView([g.matcher.match(read) for read in lines], g.matcher.index, g.centers)
        for g in grids
    ]
    probabilities = list_probabilities(lines, views, text.language)
    owners = probabilities.argmax(axis=0)
    probabilities[:, [_is_title_of_key(read, evidence_of(matches[read])) for read in lines]] = 0
    log.debug(
        "Lines on a list: %s",
        {
            r.text: p
            for r, p in zip(lines, probabilities.max(axis=0).round(2).tolist(), strict=True)
        },
    )
    return [
        ListChoice(
            grid.matcher,
            {read: float(own[i]) for i, read in enumerate(lines) if owners[i] == number},
        )
        for number, (grid, own) in enumerate(zip(grids, probabilities, strict=True))
    ]


def _is_title_of_key(read: ReadLine, evidence: float) -> bool:
    """Return whether a line is such as "Pets 1 - Solution". Several on a page look like a list."""
    return (
        bool(_NUMBER_OR_DASH.search(read.text))
        and evidence < PROVEN
        and names_answer_key(read.text)
    )


def list_probabilities(
    lines: Sequence[ReadLine], views: Sequence[GridView], language: Language
) -> Array:
    """Return the probability that each line is on each grid's list: (grids, lines)."""
    if not lines:
        return np.empty((len(views), 0))
    pairs = pair_features(lines)
    logits = [
        list_logits(line_features(lines, own, [v for v in views if v is not own], language), *pairs)
        for own in views
    ]
    # This is the sigmoid, written with tanh so that a large logit cannot overflow.
    return 0.5 + 0.5 * np.tanh(np.array(logits) / 2)
