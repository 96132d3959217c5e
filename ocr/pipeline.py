"""One page, from pixels to puzzles."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

from ..solver.errors import TesseractError, UsageError
from ..solver.puzzle import Puzzle, Repair
from ..solver.wordlist import tidy_words
from . import debug, tesseract
from .assembly import assemble
from .entries import Entry, read_entries
from .grids import Grid, find_grids
from .languages import Language, language
from .letters import read_letters
from .options import ReadOptions
from .page import Page
from .proofreading import proofread
from .quality import warnings_for
from .repair import settled_cells
from .sheet import Sheet
from .spelling import Speller
from .text_lines import Straightened, find_text
from .word_list import choose_lists


def read_page(page: Page, options: ReadOptions) -> list[Puzzle]:
    """The puzzles of a page in reading order; none when it has none."""
    tongue = language(options.lang)
    sheet, origin = _cropped(page, options)
    grids = find_grids(sheet, None if options.rotate is None else options.rotate // 90)
    if options.debug:
        debug.draw_grid_stages(options.debug, sheet, grids)
    if not grids:
        return []

    data, lacking = _tesseract_data(tongue)
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read_letters, grids, tongue, data)
        if not options.parallel:
            reading.result()
        text, entries = _read_text(sheet, grids, data, options)
        letters = reading.result()

    spellers = [Speller(grid.cells, own, options.mode) for grid, own in zip(grids, letters, strict=True)]
    candidates = [proofread(entries, speller, tongue.code == "en") for speller in spellers]
    lists = choose_lists(candidates, text.grids if text else [])
    global DEBUG
    DEBUG = grids, letters, text, entries, candidates, lists

    puzzles: list[Puzzle] = []
    for grid, own, speller, listed in zip(grids, letters, spellers, lists, strict=True):
        words = options.words or tuple(candidate.word for candidate in listed)
        cells, repairs = assemble(grid, own, settled_cells(words, speller), origin, page.scale)
        repairs += [Repair(c.word, c.read, c.word) for c in listed if c.respelled]
        doubtful = sum(cell.uncertain for row in cells for cell in row if cell)
        warnings = (*lacking, *warnings_for(grid, own, doubtful, sheet, max(1, page.scale)))
        puzzles.append(
            Puzzle(cells, words, options.mode, page.number, tongue.code, tuple(repairs), warnings)
        )
    return puzzles


def read_list_page(page: Page, lang: str) -> tuple[str, ...]:
    """The entries of a picture that holds a list and no grid, column by column."""
    data, lacking = _tesseract_data(language(lang))
    if data is None:
        raise TesseractError(lacking[0])
    entries = read_entries(find_text(Sheet.of(page.pixels), []).lines, data)
    entries.sort(key=lambda entry: (entry.line.start.imag, entry.start.real))
    return tidy_words(e.text for e in entries if e.confidence > 0.5 and len(e.text) > 1 and not e.label)


def _read_text(
    sheet: Sheet, grids: list[Grid], data: str | None, options: ReadOptions
) -> tuple[Straightened | None, list[Entry]]:
    if data is None or options.words is not None or all(grid.style.dice for grid in grids):
        return None, []
    text = find_text(sheet, grids)
    if options.debug:
        debug.draw_text_stages(options.debug, text)
    return text, read_entries(text.lines, data)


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


def _cropped(page: Page, options: ReadOptions) -> tuple[Sheet, complex]:
    if options.crop is None:
        return Sheet.of(page.pixels), 0
    x, y, width, height = (value / page.scale for value in options.crop)
    left, top = max(0, round(x)), max(0, round(y))
    pixels = page.pixels[top : max(0, round(y + height)), left : max(0, round(x + width))]
    if not pixels.size:
        rows, columns = (round(side * page.scale) for side in page.pixels.shape[:2])
        raise UsageError(f"The crop lies outside the picture. Give one within {columns} x {rows}.")
    return Sheet.of(pixels.copy()), complex(left, top)
