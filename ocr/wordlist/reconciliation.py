"""Give each puzzle its list and its title, and let the list correct its cells."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...solver.model.concerns import Concern, concern
from ...solver.model.puzzle import SMALL_BOARD, Puzzle
from ...solver.search.planted.frequencies import log_frequency
from ..grid.grid import SIDES
from ..grid.plausibility import OBLONG
from ..text.page_text import PageText
from ..text.title import choose_titles
from .cell_corrections import correct_cells
from .choice import GridOnPage, ListChoice, choose_word_lists
from .grid_index import GridIndex
from .matched_entry import MatchedEntry, readers_agree
from .matching import SHORTEST_PATH
from .printed_list import PrintedList, make_printed_list, with_printed_list

MANY_REPAIRS = 5  # cells; where the list corrects so many and doubt remains, others are wrong too
SEVERAL = 3  # doubtful cells or missing words

log = logging.getLogger(__name__)


def reconcile(choice: ListChoice, text: PageText) -> Puzzle:
    """Return the puzzle of a choice, with its list, its corrected cells and its concerns."""
    printed = make_printed_list(choice, text)
    witnesses = {one.word: _is_certain(one, text) for one in printed.entries if not one.respelled}
    puzzle = correct_cells(choice.matcher.index, witnesses)
    puzzle = replace(puzzle, warnings=(*puzzle.warnings, *_misfit_concerns(puzzle, printed, text)))
    log.debug("The list is %s", [one.word for one in printed.entries])
    return with_printed_list(puzzle, printed, text)


def with_titles(
    puzzles: Sequence[Puzzle],
    text: PageText,
    grids: Sequence[GridOnPage],
    choices: Sequence[ListChoice],
) -> list[Puzzle]:
    listed = {read for choice in choices for read in choice.lines}
    others = [read for choice in choices for read in choice.probabilities if read not in listed]
    titles = choose_titles(others, [grid.centers for grid in grids])
    return [replace(puzzle, title=title) for puzzle, title in zip(puzzles, titles, strict=True)]


def with_lists_from_text(puzzles: Sequence[Puzzle], text: PageText) -> list[Puzzle]:
    """Give the puzzles of a page their lists and titles, from text that needs no second reading."""
    grids = [GridOnPage.of(GridIndex(puzzle), text) for puzzle in puzzles]
    choices = choose_word_lists(text, grids)
    return with_titles([reconcile(choice, text) for choice in choices], text, grids, choices)


def _is_certain(matched: MatchedEntry, text: PageText) -> bool:
    """Return whether a word is certain without the grid: both readers or a dictionary have it."""
    return readers_agree(matched.entry) or log_frequency(matched.word, text.language) is not None


def _misfit_concerns(puzzle: Puzzle, printed: PrintedList, text: PageText) -> list[Concern]:
    """Doubt the whole grid if its list fits it badly, or if nothing shows that it is a puzzle."""
    found = sum(one.found for one in printed.entries)
    missing, doubts = len(printed.entries) - found, len(puzzle.uncertain)
    rows, columns = puzzle.shape
    if any(known.about == "grid" for known in puzzle.concerns):
        return []
    if (
        not any(one.is_clear_match and len(one.key) >= SHORTEST_PATH for one in printed.entries)
        and rows * columns <= SMALL_BOARD
        and max(rows, columns) > OBLONG * min(rows, columns)
    ):
        return [
            concern(
                "maybe-no-puzzle",
                reason=f"it has only {rows} rows of {columns} letters, and no word list",
            )
        ]
    if doubts and len(puzzle.repairs) >= MANY_REPAIRS:
        return [
            concern(
                "poor-picture",
                cause=f"{len(puzzle.repairs)} cells had to be changed to fit the list",
            )
        ]
    sides = _sides_at_edge_of_picture(puzzle, text)
    if sides and missing >= SEVERAL and found:
        reason = f"{missing} listed words are missing"
        return [concern("may-go-on", edges=" or ".join(sides), reason=reason)]
    # People often crop a page just below its grid, to leave out the list.
    if (missing or (not found and sides != ["bottom"])) and _looks_cropped(puzzle, sides):
        return [concern("may-go-on", edges=sides[0], reason="it has a margin on every other side")]
    if missing > 1 and doubts >= SEVERAL:  # a fold can swallow a row and leave few other signs
        return [
            concern("poor-picture", cause="listed words are missing, and a row or column may be")
        ]
    return []


def _looks_cropped(puzzle: Puzzle, sides_at_edge: Sequence[str]) -> bool:
    """Return whether a word search meets one edge of the picture, and is shorter that way."""
    rows, columns = puzzle.shape
    if len(sides_at_edge) != 1 or rows * columns <= SMALL_BOARD:
        return False
    return rows < columns if sides_at_edge[0] in ("top", "bottom") else columns < rows


def _sides_at_edge_of_picture(puzzle: Puzzle, text: PageText) -> list[str]:
    """Return the sides of a grid at which the picture has no room for another line of cells."""
    rows, columns = puzzle.shape
    beyond = (-1, columns / 2), (rows / 2, columns), (rows, columns / 2), (rows / 2, -1)
    sides: list[str] = []
    for side, position in zip(SIDES, beyond, strict=True):
        if text.page and (frame := puzzle.frame_at(*position)):
            point = text.to_document.invert(np.array(complex(*frame.center)))
            sides += [side] * (not text.page.shows(complex(point)))
    return sides
