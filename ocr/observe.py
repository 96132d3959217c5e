"""What a page shows, before anything is decided: each cell's letters, and the text around them."""

from __future__ import annotations

from dataclasses import dataclass

from ..solver.errors import TesseractError
from ..solver.languages import AUTO, Language, language
from ..solver.model.concerns import Concern, concern
from . import debug
from .cells.fusion import LetterReading, Letters
from .engines import tesseract
from .grid.found import Grid
from .locate import Located
from .options import ReadOptions
from .source.page import Page
from .source.pyramid import Pyramid
from .text.reading import PageText, TextReading


@dataclass(frozen=True)
class Observation:
    number: int  # of the page
    pyramid: Pyramid
    grids: list[Grid]
    letters: list[Letters]  # of each grid
    text: PageText
    language: Language
    concerns: tuple[Concern, ...]  # about the whole page


def observe(located: Located, number: int, options: ReadOptions) -> Observation:
    pyramid, grids = located.pyramid, located.grids
    tongue = _language(options)
    data, lacking = _tesseract_data(tongue)
    wants_list = data and options.words is None and not all(grid.style.dice for grid in grids)
    text = TextReading(pyramid, grids) if wants_list else None
    if text and options.debug:
        debug.draw_text_stages(options.debug, text)
    cells = LetterReading(grids, tongue)
    # One process reads the text and the letters: starting it costs as much as a dozen lines.
    lines = text.images if text else []
    answers = tesseract.read_lines(lines + cells.lines.images, data) if data else []
    letters = cells.letters(answers[len(lines) :])
    seen = text.text(answers[: len(lines)], tongue) if text else PageText()
    return Observation(number, pyramid, grids, letters, seen, tongue, located.concerns + lacking)


def observe_text(page: Page, options: ReadOptions) -> PageText:
    """The text of a page that has no grid."""
    tongue = _language(options)
    data, lacking = _tesseract_data(tongue)
    if data is None:
        raise TesseractError(lacking[0])
    text = TextReading(Pyramid.of(page), [])
    return text.text(tesseract.read_lines(text.images, data), tongue)


def _language(options: ReadOptions) -> Language:
    return language("en" if options.lang == AUTO else options.lang)


def _tesseract_data(tongue: Language) -> tuple[str | None, tuple[Concern, ...]]:
    """The installed data that serves this language best, and a concern if it is not its own."""
    installed = tesseract.languages()
    if tongue.tesseract in installed:
        return tongue.tesseract, ()
    data = "eng" if "eng" in installed and tongue.is_latin else None
    effect = "its English data serves" if data else "no printed list is read"
    if not tesseract.installed():
        return None, (concern("no-tesseract", effect=effect, command=tesseract.install_hint()),)
    command = tesseract.install_hint(tongue.tesseract)
    return data, (
        concern("no-language-data", language=tongue.name, effect=effect, command=command),
    )
