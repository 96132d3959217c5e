"""The whole method, from the pixels of one page to its puzzles. Start reading here.

The stages run in order, and a step that searches or reads again has its own function. A blob is a
connected patch of ink. A lattice is a regular pattern of blobs, and a site is a position in it,
which may hold a cell. Each stage has its own folder:

    source/     opens picture files, PDFs and archives as pages
    imaging/    ink, blobs and image pyramids
    models/     Tesseract, and the networks for sites, glyphs, text lines and lists
    grid/       finds where the cells are
    cells/      decides their letters
    text/       finds and reads the other text on the page
    wordlist/   chooses which text is a grid's list, and checks each against the other
    pdf_text/   takes a PDF's own text, where the rendered page confirms it

`page_reading.py` wraps this method with a PDF's text and with lists on neighbouring pages.

A new kind of page is nearly always a matter of teaching a network: draw such pages in
`tools/training/sites` (where a grid ends), `glyphs` (how letters look) or `lists` (which lines
are the list).
"""

from __future__ import annotations

from dataclasses import replace

from ..solver.errors import TesseractError
from ..solver.languages import AUTO
from ..solver.model.puzzle import Puzzle
from . import debug
from .cells.assembly import make_puzzle
from .cells.readable import readable_grids
from .grid.closer_look import look_closer_if_needed
from .grid.from_corners import grid_from_corners
from .grid.search import GridSearch, find_grids
from .imaging.zoom import ZoomablePage
from .options import ReadOptions
from .recognition import can_read_text, recognise
from .source.page import Page
from .source.pages import Pages
from .text.detection import find_text_lines
from .text.page_text import PageText
from .wordlist.cell_corrections import correct_cells
from .wordlist.choice import GridOnPage, ListChoice, choose_word_lists
from .wordlist.grid_index import GridIndex
from .wordlist.lone_list import lone_list
from .wordlist.reconciliation import reconcile, with_titles
from .wordlist.second_look import add_missed_lines, reread_doubtful_lines


def read_pixels(page: Page, pages: Pages, options: ReadOptions) -> list[Puzzle]:
    """Return the puzzles of a page in reading order, or none if it has no grid.

    Raises UnreadableGridError if it has grids and none of them can be read.
    """
    search = locate_grids(page, pages, options)
    debug.draw_grid_stages(options, pages, search)
    grids, page_concerns = readable_grids(search, placed_by_user=bool(options.corners))
    if not grids:
        return []

    # A tray of dice has no list, and a list that the user gave replaces the printed one.
    needs_list = options.words is None and not all(grid.style.dice for grid in grids)
    lines = find_text_lines(search.pyramid, grids) if needs_list else None
    debug.draw_text_stages(options, lines)

    # Tesseract reads the glyphs and the lines, and the glyph network weighs in on each cell.
    recognised = recognise(grids, lines, options)
    text = recognised.text
    blank = Puzzle((), mode=options.mode, page=page.number, lang=text.language.code)
    blank = replace(blank, warnings=(*page_concerns, *recognised.concerns))
    if options.lang == AUTO:
        blank = replace(blank, guessed_lang=blank.lang)
    indexes = [
        GridIndex(make_puzzle(blank, grid, letters, search.pyramid))
        for grid, letters in zip(grids, recognised.letters, strict=True)
    ]
    if not needs_list:
        given = dict.fromkeys(options.words or (), True)
        return [replace(correct_cells(index, given), words=tuple(given)) for index in indexes]

    on_page = [GridOnPage.of(index, text) for index in indexes]
    text, lists = read_word_lists(text, on_page)
    return with_titles([reconcile(choice, text) for choice in lists], text, on_page, lists)


def locate_grids(page: Page, pages: Pages, options: ReadOptions) -> GridSearch:
    """Find the grids, at a higher resolution if need be, or take the user's corners."""
    zoomable = ZoomablePage.of(page, pages, options.crop)
    if options.corners:
        return grid_from_corners(zoomable, options.corners, options.size)
    turn = None if options.rotate is None else options.rotate // 90
    # OpenCV proposes lattices of blobs, and the site network says which of their sites are cells.
    search = find_grids(zoomable.overview(), turn)
    return look_closer_if_needed(zoomable, search, turn)


def read_word_lists(text: PageText, grids: list[GridOnPage]) -> tuple[PageText, list[ListChoice]]:
    """Choose each grid's list, and choose again whenever a second look changes the text."""
    lists = choose_word_lists(text, grids)
    for look_again in (reread_doubtful_lines, add_missed_lines):
        improved = look_again(text, lists)
        if improved.lines != text.lines:
            text, lists = improved, choose_word_lists(improved, grids)
    return text, lists


def read_text(search: GridSearch, options: ReadOptions) -> PageText:
    """Read only the text of a page, such as one that holds the list for another page's grid."""
    return recognise([], find_text_lines(search.pyramid, search.grids), options).text


def read_list_page(page: Page, pages: Pages, options: ReadOptions) -> tuple[str, ...]:
    """Return the entries in a picture of a list. Any part of a grid in it is left out."""
    search = locate_grids(page, pages, options)
    recognised = recognise([], find_text_lines(search.pyramid, search.grids), options)
    if not can_read_text(recognised.text.language):
        raise TesseractError(recognised.concerns[0])
    return lone_list(recognised.text)
