"""One page, from pixels to puzzles."""

from __future__ import annotations

from ..solver.errors import TesseractError
from ..solver.languages import Language, language
from ..solver.model.puzzle import Puzzle, Repair
from ..solver.model.words import tidy_words
from . import debug
from .arrays import Array
from .assembly import assemble
from .cells.fusion import LetterReading, Letters
from .crosscheck.list_choice import choose_lists, whole_list
from .crosscheck.proofreading import proofread
from .crosscheck.repair import settled_cells
from .crosscheck.spelling import Speller
from .engines import tesseract
from .grid.found import Grid
from .grid.search import find_grids
from .options import ReadOptions
from .quality import list_warnings, warnings_for
from .source.page import Page
from .source.pages import Pages
from .source.pyramid import Pyramid
from .text.entries import Entry, entries_of
from .text.lines import TextLine, find_text
from .text.straightening import straighten

SMALL_PRINT = 11  # pixels of a capital, below which a sharper copy of the page is worth its time
SHARPER_SIDE = 4000  # pixels


def read_page(page: Page, pages: Pages, options: ReadOptions) -> list[Puzzle]:
    """The puzzles of one of the pages, in reading order; none when it has none."""
    tongue = language(options.lang)
    pyramid, grids = _locate(page, pages, options)
    if options.debug:
        debug.draw_grid_stages(options.debug, pyramid, grids)
    if not grids:
        return []

    data, lacking = _tesseract_data(tongue)
    wants_list = data and options.words is None and not all(grid.style.dice for grid in grids)
    lines, centers = _find_lines(pyramid, grids, options) if wants_list else ([], [])
    entries, letters = _read(lines, LetterReading(grids, tongue), data)

    spellers = [
        Speller(grid.cells, own, options.mode) for grid, own in zip(grids, letters, strict=True)
    ]
    candidates = [proofread(entries, speller, tongue.code == "en") for speller in spellers]
    lists = choose_lists(candidates, centers) if lines else candidates

    puzzles: list[Puzzle] = []
    for grid, own, speller, listed in zip(grids, letters, spellers, lists, strict=True):
        words = options.words or tuple(candidate.word for candidate in listed)
        # A word that was respelled from the grid cannot vouch for the grid.
        witnesses = options.words or [c.word for c in listed if not c.respelled]
        cells, repairs = assemble(grid, own, settled_cells(witnesses, speller), pyramid)
        repairs += [Repair(c.word, c.read, c.word) for c in listed if c.changed]
        doubtful = sum(cell.uncertain for row in cells for cell in row if cell)
        cut_off = list_warnings(candidate.entry.line for candidate in listed)
        warnings = (*lacking, *warnings_for(grid, own, doubtful, pyramid), *cut_off)
        puzzles.append(
            Puzzle(cells, words, options.mode, page.number, tongue.code, tuple(repairs), warnings)
        )
    return puzzles


def read_list_page(page: Page, lang: str) -> tuple[str, ...]:
    """The entries of a picture that holds a list and no grid, column by column."""
    data, lacking = _tesseract_data(language(lang))
    if data is None:
        raise TesseractError(lacking[0])
    lines, _ = _find_lines(Pyramid.of(page), [], ReadOptions(lang))
    answers = tesseract.read_lines([line.image for line in lines], data)
    return tidy_words(whole_list(entries_of(lines, answers)))


def _locate(page: Page, pages: Pages, options: ReadOptions) -> tuple[Pyramid, list[Grid]]:
    """The grids, from a sharper copy of the page where they are too small in this one."""
    turn = None if options.rotate is None else options.rotate // 90
    pyramid = Pyramid.of(page, options.crop)
    grids = find_grids(pyramid, turn)
    # Most pages of a book that seem to have no grid have none, and must not cost double.
    wanted = any(grid.letter_height < SMALL_PRINT for grid in grids) if grids else pages.count == 1
    if wanted and (pages.is_pdf or page.scale > 1.3):
        sharper = Pyramid.of(pages.page(page.number, SHARPER_SIDE), options.crop)
        if len(better := find_grids(sharper, turn)) >= len(grids):
            return sharper, better
    return pyramid, grids


def _find_lines(
    pyramid: Pyramid, grids: list[Grid], options: ReadOptions
) -> tuple[list[TextLine], list[Array]]:
    """The text around the grids, and each grid's cell centres in the text's frame."""
    page = straighten(pyramid, grids)
    lines = find_text(pyramid, grids, page)
    if options.debug:
        debug.draw_text_stages(options.debug, page, lines)
    return lines, page.grids


def _read(
    lines: list[TextLine], reading: LetterReading, data: str | None
) -> tuple[list[Entry], list[Letters]]:
    """One process reads the text and the letters: starting it costs as much as a dozen lines."""
    images = [line.image for line in lines] + reading.lines.images
    answers = tesseract.read_lines(images, data) if data else []
    return entries_of(lines, answers[: len(lines)]), reading.letters(answers[len(lines) :])


def _tesseract_data(tongue: Language) -> tuple[str | None, list[str]]:
    """The installed data that serves this language best, and a warning if it is not its own."""
    installed = tesseract.languages()
    if tongue.tesseract in installed:
        return tongue.tesseract, []
    if not tesseract.installed():
        lack, remedy = "Tesseract is not installed", tesseract.install_hint(None)
    else:
        lack = f"Tesseract has no data for {tongue.name}"
        remedy = tesseract.install_hint(tongue.tesseract)
    if "eng" in installed and tongue.is_latin:
        return "eng", [f"{lack}, so its English data serves. To read accents better: {remedy}"]
    return None, [f"{lack}, so the built-in reader works alone and no list is read. Run: {remedy}"]
