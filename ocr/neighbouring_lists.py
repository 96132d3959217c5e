"""Find a grid's list, or the rest of it, on the page before or after the grid."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from ..solver.errors import InputError
from ..solver.formats.headings import names_answer_key
from ..solver.model.puzzle import Puzzle
from ..solver.model.words import FEWEST_LISTED, words_and_repeats
from ..solver.search.listed import find_words
from ..solver.search.solve import choose_mode, solve_puzzle
from .cells.key_marks import has_marked_answers
from .grid.plausibility import SMALLEST_SHAPE
from .options import ReadOptions
from .pdf_text.puzzles import text_layer_of, text_outside_grids
from .pipeline import locate_grids, read_text, read_word_lists
from .source.page import Page
from .source.pages import Pages
from .text.page_text import PageText
from .wordlist.choice import GridOnPage
from .wordlist.grid_index import GridIndex
from .wordlist.matched_entry import evidence_of
from .wordlist.printed_list import PrintedList, make_printed_list, with_printed_list

# For each neighbour's offset, 1 or -1, a function that opens its file and gives its number there.
Neighbours = Mapping[int, Callable[[], tuple[Pages, int]]]

LEAST_EVIDENCE = 7.0  # that another page's list needs, so that it is no other puzzle's
NEXT_PAGE = 1

log = logging.getLogger(__name__)


class NeighbouringLists:
    """Reads each neighbour at most once, and only if a grid of this page needs it."""

    def __init__(self, page: Page, neighbours: Neighbours, options: ReadOptions) -> None:
        self._page, self._neighbours, self._options = page, neighbours, options
        self._texts: dict[int, PageText | None] = {}
        self.needed_neighbours = False
        self.page_offsets: tuple[int, ...] = ()  # of the pages that supplied a list

    def complete(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        """Fill in each missing or unfinished word list from the page before or after."""
        return [self._completed(puzzle, len(puzzles)) for puzzle in puzzles]

    def needs_no_list(self, puzzle: Puzzle, puzzles_on_page: int) -> bool:
        """Return whether a puzzle has a list already, or is an answer key."""
        has_list = len(puzzle.words) >= FEWEST_LISTED or self._options.words is not None
        return has_list or self._is_key(puzzle, puzzles_on_page)

    def _is_key(self, puzzle: Puzzle, puzzles_on_page: int) -> bool:
        is_one_of_several = puzzles_on_page > 1 and not puzzle.words
        return names_answer_key(puzzle.title) or (
            is_one_of_several and has_marked_answers(puzzle, self._page)
        )

    def _completed(self, puzzle: Puzzle, puzzles_on_page: int) -> Puzzle:
        is_word_search = choose_mode(self._options.applied_to(puzzle), False) == "line"
        if (
            not is_word_search
            or self._options.words is not None
            or self._is_key(puzzle, puzzles_on_page)
        ):
            return puzzle
        found = len(find_words(puzzle, "line", puzzle.words))
        has_list = found >= FEWEST_LISTED
        # A list may run on to the next page if the grid seems to hide more words than it has.
        if has_list and not (NEXT_PAGE in self._neighbours and solve_puzzle(puzzle).unlisted_words):
            return puzzle
        self.needed_neighbours = True
        for page_offset in [NEXT_PAGE] if has_list else self._neighbours:
            if offer := self._list_on(page_offset, puzzle):
                log.debug(
                    "Page %d has a list for a grid of page %d",
                    self._page.number + page_offset,
                    self._page.number,
                )
                self.page_offsets = tuple(dict.fromkeys((*self.page_offsets, page_offset)))
                return _with_more_words(puzzle if has_list else puzzle.with_words(()), *offer)
        return puzzle

    def _list_on(self, page_offset: int, puzzle: Puzzle) -> tuple[PrintedList, PageText] | None:
        """Return a neighbour's list, if the grid holds so much of it that it is this puzzle's."""
        if page_offset not in self._texts:
            self._texts[page_offset] = self._read_neighbour(page_offset)
        if not (text := self._texts[page_offset]):
            return None
        text, (choice,) = read_word_lists(
            text, [GridOnPage.of(GridIndex(puzzle), text, is_on_page=False)]
        )
        printed = make_printed_list(choice, text)
        found = [one for one in printed.entries if one.found and one.word not in puzzle.words]
        is_own = 2 * len(found) > len(printed.entries) and evidence_of(found) > LEAST_EVIDENCE
        return (printed, text) if is_own else None

    def _read_neighbour(self, page_offset: int) -> PageText | None:
        """Return a neighbouring page's text, or None if that page has its own word search."""
        options = ReadOptions(lang=self._options.lang)
        with suppress(InputError):  # that page will report its own trouble
            pages, number = self._neighbours[page_offset]()
            page = pages.page(number)
            layer = text_layer_of(page, pages, options)
            if layer and (layer.lattices or layer.is_whole):
                return None if layer.lattices else text_outside_grids(layer, [], options)
            search = locate_grids(page, pages, options)
            # A few short words, one under another, can pass for a small board.
            has_word_search = any(len(grid.glyphs) > SMALLEST_SHAPE for grid in search.grids)
            if not (has_word_search or search.unreadable):
                return read_text(replace(search, grids=[]), options)
        return None


def _with_more_words(puzzle: Puzzle, printed: PrintedList, text: PageText) -> Puzzle:
    """Append another page's list. Its entries have no place on this page."""
    other = with_printed_list(puzzle, printed, text)
    words, twice = words_and_repeats(
        (*puzzle.words, *(one.word for one in printed.entries)), puzzle.alphabet
    )
    doubtful = (*puzzle.uncertain_words, *other.uncertain_words)
    return replace(
        other, words=words, uncertain_words=doubtful, entries=puzzle.entries, listed_twice=twice
    )
