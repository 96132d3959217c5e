"""A list that is printed on the page before or after its grid."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np

from ..solver.drawing.upright import turn_of
from ..solver.errors import InputError, UnreadableGridError
from ..solver.letters import fold
from ..solver.model.puzzle import Puzzle
from ..solver.model.solution import Solution
from ..solver.search.listed import find_words
from ..solver.search.solve import choose_mode
from .cells.key_marks import is_called_a_key, is_marked
from .layered import layer_of, text_of
from .locate import locate
from .options import ReadOptions
from .recognition import observe_text
from .source.page import Page
from .source.pages import Pages
from .text.page_text import PageText

# By the step to each neighbouring page, what opens it: its file's pages, and its number there.
Neighbours = Mapping[int, Callable[[], tuple[Pages, int]]]
Reader = Callable[[int], PageText | None]  # of a page, turned so many quarters clockwise

_MOST_IN_A_HEADING = 2  # words, that may have been taken for a list
_NEARLY_ALL = 0.8  # of a list, found; the other neighbour is then left unread


class FacingLists:
    """Reads each neighbour at most once, and only when a grid of the page lacks a list."""

    def __init__(self, page: Page, neighbours: Neighbours, options: ReadOptions) -> None:
        self._page, self._neighbours, self._options = page, neighbours, options
        self._readers: dict[int, Reader] = {}
        self.was_asked = False
        self.steps: tuple[int, ...] = ()  # to the pages that gave a list

    def complete(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        def lacks_a_list(puzzle: Puzzle) -> bool:
            is_word_search = choose_mode(self._options.applied_to(puzzle), False) == "line"
            return is_word_search and not self.is_accounted_for(puzzle, len(puzzles))

        return [self._with_a_list(p) if lacks_a_list(p) else p for p in puzzles]

    def is_accounted_for(self, puzzle: Puzzle, on_its_page: int) -> bool:
        """Whether it has a list, or is an answer key and needs none."""
        if len(puzzle.words) > _MOST_IN_A_HEADING or self._options.words is not None:
            return True
        return is_called_a_key(puzzle) or (on_its_page > 1 and is_marked(puzzle, self._page))

    def _with_a_list(self, puzzle: Puzzle) -> Puzzle:
        """The list of which the grid holds most. A scanned page may lie any way up."""
        from .reconcile import with_list_from

        self.was_asked = True
        bare, upright = puzzle.with_words(()), turn_of([Solution(puzzle, "line", ())]).quarters
        best, most, source = puzzle, (len(puzzle.words), math.inf), None
        for turn, step in product((0, 2, 1, 3), self._neighbours):
            if step not in self._readers:
                self._readers[step] = self._reader(step, puzzle)
            if not (text := self._readers[step]((upright + turn) % 4)):
                continue
            listed = with_list_from(bare, text)
            found = find_words(listed, "line", listed.words)
            # The grid makes out its words even upside down, but those that it lacks are then lost.
            printed = fold("".join(text.words))
            legible = sum(fold(word) in printed for word in found)
            if (len(found), legible) > most:
                best, most, source = listed, (len(found), legible), step
                if len(found) >= _NEARLY_ALL * len(listed.words) and 2 * legible > len(found):
                    break
        if source is not None and source not in self.steps:
            self.steps += (source,)
        return best

    def _reader(self, step: int, puzzle: Puzzle) -> Reader:
        """It gives nothing of a page with a grid, whose list is that grid's."""
        options = ReadOptions(lang=self._options.lang)
        with suppress(InputError, UnreadableGridError):  # that page's own trouble
            pages, number = self._neighbours[step]()
            page = pages.page(number)
            layer = layer_of(page, pages, options)
            if layer and (layer.lattices or layer.is_whole):
                return {0: None if layer.lattices else text_of(layer, [])}.get
            can_read = all(concern.code != "no-tesseract" for concern in puzzle.concerns)
            if can_read and not locate(page, pages, options).grids:
                return cache(partial(_turned_text, page, options))
        return lambda _: None


def _turned_text(page: Page, options: ReadOptions, quarters: int) -> PageText:
    pixels = np.ascontiguousarray(np.rot90(page.pixels, -quarters))
    return observe_text(replace(page, pixels=pixels), options)
