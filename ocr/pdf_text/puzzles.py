"""Make puzzles from a PDF page's text layer, alone or together with what its pixels gave."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...solver.language_choice import choose_language
from ...solver.languages import AUTO, language
from ...solver.letters import fold
from ...solver.model.puzzle import Puzzle
from ...solver.search.listed import find_words
from ..options import ReadOptions
from ..source.page import Page
from ..source.pages import Pages
from ..text.page_text import PageText, PlacedWord, text_from_words
from ..wordlist.reconciliation import with_lists_from_text

if TYPE_CHECKING:
    from .layer import TextLayer

SIGNIFICANT_LENGTH = 5  # letters of a word that a grid hardly holds by chance
# These concerns still apply to a grid whose every letter is known.
_NOT_ABOUT_LETTERS = ("maybe-no-puzzle", "rows-are-words", "unread-grid")


def text_layer_of(page: Page, pages: Pages, options: ReadOptions) -> TextLayer | None:
    """Return a PDF page's text, unless the user said where or how to look at its pixels."""
    wants_pixels = options.crop or options.corners or options.debug or options.rotate is not None
    if wants_pixels or not (pdf_page := pages.pdf_page(page.number)):
        return None
    from .layer import TextLayer  # this loads PDFium, which a photo does not need

    return TextLayer.of(page, pdf_page)


def text_outside_grids(layer: TextLayer, grids: list[Puzzle], options: ReadOptions) -> PageText:
    """Return the rest of the page's text, in the language that it and the grids show."""
    text = text_from_words(PlacedWord(*word) for word in layer.words(grids))
    if options.lang != AUTO:
        return replace(text, language=language(options.lang))
    letters = (cell.text for grid in grids for _, cell in grid.placed_cells())
    return replace(text, language=choose_language(letters, options.words or text.words))


def puzzles_in_text_layer(layer: TextLayer, options: ReadOptions) -> list[Puzzle]:
    """Return the grids that consist wholly of text, with their lists."""
    return _with_lists(layer, layer.grids(), options)


def merge_with_text_layer(
    layer: TextLayer, read: list[Puzzle], certain: list[Puzzle], options: ReadOptions
) -> list[Puzzle]:
    """Correct the puzzles that were `read` from the pixels with all that the text layer knows.

    The layer's `certain` puzzles are added if the pixels missed them.
    """
    typeset = layer.grids()
    puzzles: list[Puzzle] = []
    for puzzle in read:
        twins = [grid for grid in typeset if _overlap(grid, puzzle)]
        if not twins:
            puzzles.append(layer.lettered(puzzle))
        new = [grid for grid in twins if all(grid.cells != other.cells for other in puzzles)]
        puzzles += [_with_cells_of(grid, puzzle) for grid in new]
    if missed := [p for p in certain if all(p.cells != other.cells for other in puzzles)]:
        puzzles = layer.in_reading_order([*puzzles, *missed])
    from_text = _with_lists(layer, [puzzle.with_words(()) for puzzle in puzzles], options)
    all_text = fold("".join(layer.characters.text))
    pairs = zip(puzzles, from_text, strict=True)
    return [exact if _has_whole_list(exact, seen, all_text) else seen for seen, exact in pairs]


def _with_lists(layer: TextLayer, grids: list[Puzzle], options: ReadOptions) -> list[Puzzle]:
    if not grids:
        return []
    text = text_outside_grids(layer, grids, options)
    code = text.language.code
    rules = replace(options, words=None, lang=code)
    guessed_lang = code if options.lang == AUTO else None
    grids = [replace(rules.applied_to(grid), guessed_lang=guessed_lang) for grid in grids]
    puzzles = with_lists_from_text(grids, text)
    return puzzles if options.words is None else [puzzle.with_words(()) for puzzle in puzzles]


def _has_whole_list(from_text: Puzzle, from_pixels: Puzzle, all_text: str) -> bool:
    """Return whether the text has a list, and the pixels show no word of it that the text lacks."""
    if not from_text.words:
        return not from_pixels.words and bool(from_text.title)
    respelled = {repair.word for repair in from_pixels.repairs if repair.position is None}
    words = [w for w in from_pixels.words if len(w) >= SIGNIFICANT_LENGTH and w not in respelled]
    return all(fold(word) in all_text for word in find_words(from_pixels, "line", words))


def _with_cells_of(typeset: Puzzle, read: Puzzle) -> Puzzle:
    concerns = (c for c in read.concerns if c.about != "grid" or c.code in _NOT_ABOUT_LETTERS)
    repairs = (repair for repair in read.repairs if repair.position is None)
    return replace(read, cells=typeset.cells, repairs=tuple(repairs), warnings=tuple(concerns))


def _overlap(one: Puzzle, other: Puzzle) -> bool:
    """Return whether the middle of either grid lies in the other."""
    boxes = _box(one), _box(other)
    return any(
        all(a[axis] < (b[axis] + b[axis + 2]) / 2 < a[axis + 2] for axis in (0, 1))
        for a, b in (boxes, boxes[::-1])
    )


def _box(puzzle: Puzzle) -> tuple[float, float, float, float]:
    centers = (cell.frame.center for _, cell in puzzle.placed_cells() if cell.frame)
    xs, ys = zip(*centers, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
