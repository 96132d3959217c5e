"""Puzzles from a PDF page's text layer, alone or together with what its pixels gave."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..solver.language_choice import choose_language
from ..solver.languages import AUTO
from ..solver.letters import fold
from ..solver.model.puzzle import Puzzle
from .options import ReadOptions
from .source.page import Page
from .source.pages import Pages
from .text.certain import PlacedWord, certain_text
from .text.page_text import PageText

if TYPE_CHECKING:
    from .pdf_text.layer import TextLayer

_TELLING = 5  # letters, of a word that a grid hardly holds by chance
# What may still be wrong with a grid whose every letter is known.
_BEYOND_ITS_LETTERS = ("maybe-no-puzzle", "rows-are-words", "unread-grid")


def layer_of(page: Page, pages: Pages, options: ReadOptions) -> TextLayer | None:
    """None for a picture, and when the caller says where or how to look at the pixels."""
    is_framed = options.crop or options.corners or options.debug or options.rotate is not None
    if is_framed or not (pdf_page := pages.pdf_page(page.number)):
        return None
    from .pdf_text.layer import TextLayer

    return TextLayer.of(page, pdf_page)


def text_of(layer: TextLayer, grids: list[Puzzle]) -> PageText:
    return certain_text(PlacedWord(*word) for word in layer.words(grids))


def puzzles_of(layer: TextLayer, options: ReadOptions) -> list[Puzzle]:
    """The grids that the layer holds whole, with their lists."""
    return _with_lists(layer, layer.grids(), options)


def corrected_by(
    layer: TextLayer, read: list[Puzzle], proven: list[Puzzle], options: ReadOptions
) -> list[Puzzle]:
    """The puzzles that were `read` from the pixels, with all that the layer knows better.

    The layer's `proven` puzzles are added if the pixels missed them.
    """
    exact = layer.grids()
    puzzles: list[Puzzle] = []
    for puzzle in read:
        twins = [grid for grid in exact if _overlap(grid, puzzle)]
        if not twins:
            puzzles.append(layer.lettered(puzzle))
        fresh = [grid for grid in twins if all(grid.cells != p.cells for p in puzzles)]
        puzzles += [_with_cells_of(grid, puzzle) for grid in fresh]
    missed = [p for p in proven if all(p.cells != other.cells for other in puzzles)]
    if missed:
        puzzles = layer.in_reading_order([*puzzles, *missed])
    printed = fold("".join(layer.characters.text))
    pairs = zip(puzzles, _with_lists(layer, list(map(_unlisted, puzzles)), options), strict=True)
    return [typed if _is_all_text(seen, typed, printed) else seen for seen, typed in pairs]


def _with_lists(layer: TextLayer, grids: list[Puzzle], options: ReadOptions) -> list[Puzzle]:
    from .reconcile import with_printed_lists

    if not grids:
        return []
    text = text_of(layer, grids)
    lang = options.lang
    if lang == AUTO:
        letters = (cell.text for grid in grids for _, cell in grid.placed_cells())
        lang = choose_language(letters, options.words or text.words).code
    ruled = list(map(replace(options, words=None, lang=lang).applied_to, grids))
    puzzles = [replace(p, uncertain_words=()) for p in with_printed_lists(ruled, text)]
    return puzzles if options.words is None else list(map(_unlisted, puzzles))


def _is_all_text(seen: Puzzle, typed: Puzzle, printed: str) -> bool:
    """Whether the layer has a list, and the pixels show no word of it that the layer lacks."""
    from ..solver.search.listed import find_words

    if not typed.words:
        return not seen.words and bool(typed.title)
    respelled = {repair.word for repair in seen.repairs if repair.position is None}
    long = [word for word in seen.words if len(word) >= _TELLING and word not in respelled]
    return all(fold(word) in printed for word in find_words(seen, "line", long))


def _unlisted(puzzle: Puzzle) -> Puzzle:
    return puzzle.with_words(())


def _with_cells_of(grid: Puzzle, read: Puzzle) -> Puzzle:
    concerns = (c for c in read.concerns if c.about != "grid" or c.code in _BEYOND_ITS_LETTERS)
    repairs = (repair for repair in read.repairs if repair.position is None)
    return replace(read, cells=grid.cells, repairs=tuple(repairs), warnings=tuple(concerns))


def _overlap(grid: Puzzle, read: Puzzle) -> bool:
    """Whether the middle of either lies in the other."""
    one, other = _box(grid), _box(read)
    return any(
        all(a[axis] < (b[axis] + b[axis + 2]) / 2 < a[axis + 2] for axis in (0, 1))
        for a, b in ((one, other), (other, one))
    )


def _box(puzzle: Puzzle) -> tuple[float, float, float, float]:
    centers = (cell.frame.center for _, cell in puzzle.placed_cells() if cell.frame)
    xs, ys = zip(*centers, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
