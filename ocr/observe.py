"""What a page shows, before anything is decided: each cell's letters, and the text around them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from ..solver.errors import TesseractError, UnreadableGridError
from ..solver.language_choice import likeliest_language
from ..solver.languages import AUTO, LANGUAGES, Language, language
from ..solver.model.concerns import Concern, concern
from . import debug
from .cells.doubt import with_second_opinion
from .cells.fusion import Letters, read_letters
from .cells.script import has_unknown_script, language_odds
from .cells.small_marks import with_small_marks_seen
from .cores import meanwhile
from .engines import tesseract
from .grid.found import Grid
from .locate import UNREADABLE, Located
from .options import ReadOptions
from .source.page import Page
from .source.pyramid import Pyramid
from .text.reading import PageText, TextReading
from .text.rereading import model_reads

Chooser = Callable[[Iterable[str]], Language]  # from the words of the page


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
    """Raises UnreadableGridError when no grid is in a script that can be read."""
    pyramid, concerns = located.pyramid, located.concerns
    grids = [with_small_marks_seen(grid) for grid in located.grids if not has_unknown_script(grid)]
    if len(grids) < len(located.grids):
        cause, advice = UNREADABLE["unknown-script"]
        if not grids:
            sentence = f"There is a grid, but it cannot be read: {cause}."
            raise UnreadableGridError(sentence, advice, "unknown-script")
        concerns += (concern("unread-grid", cause=cause),)
    choose = _chooser(options, grids)
    likely = choose(options.words or ())
    if options.words is not None or all(grid.style.dice for grid in grids):
        letters = _read_cells(grids, likely)
        return Observation(number, pyramid, grids, letters, PageText(), likely, concerns)
    with meanwhile(partial(_read_cells, grids, likely)) as in_likely:
        reading = TextReading(pyramid, grids)
        if options.debug:
            debug.draw_text_stages(options.debug, reading)
        text, tongue = _read_text(reading, choose)
        letters = in_likely() if tongue is likely else _read_cells(grids, tongue)
    return Observation(number, pyramid, grids, letters, text, tongue, concerns + _lacking(tongue))


def observe_text(page: Page, options: ReadOptions) -> PageText:
    """The text of a page that has no grid."""
    text, tongue = _read_text(TextReading(Pyramid.of(page), []), _chooser(options, []))
    if not model_reads(tongue) and _tesseract_data(tongue) is None:
        raise TesseractError(_lacking(tongue)[0])
    return text


def _read_cells(grids: list[Grid], tongue: Language) -> list[Letters]:
    data = _tesseract_data(tongue)
    return [with_second_opinion(grid, read_letters(grid, tongue), data) for grid in grids]


def _chooser(options: ReadOptions, grids: list[Grid]) -> Chooser:
    if options.lang != AUTO:
        return lambda _: language(options.lang)
    return partial(likeliest_language, language_odds(grids) if grids else None)


def _read_text(reading: TextReading, choose: Chooser) -> tuple[PageText, Language]:
    """Read the text in the language that the letters suggest, then let its words have a say."""

    def read_with(data: str | None) -> list[list[tesseract.TextBox]]:
        return tesseract.read_lines(reading.images, data) if data else []

    first = choose(())
    answers = read_with(data := _tesseract_data(first))
    text = reading.text(answers, first, data == first.tesseract)
    # Without Tesseract there are no words yet.
    tongue = choose((text if data else text.portable()).words)
    if tongue is first:
        return text, tongue
    own = _tesseract_data(tongue)
    # English data serves plain letters as well as any does.
    if data != own == tongue.tesseract and not (data == "eng" and tongue.alphabet.isascii()):
        answers = read_with(data := own)
    return reading.text(answers, tongue, data == tongue.tesseract), tongue


def _tesseract_data(tongue: Language) -> str | None:
    """The installed data that serves this language best: its own, or another's of its script."""
    kin = (other for other in LANGUAGES if other.alphabet[0] == tongue.alphabet[0])
    installed = tesseract.languages()
    return next((one.tesseract for one in (tongue, *kin) if one.tesseract in installed), None)


def _lacking(tongue: Language) -> tuple[Concern, ...]:
    """What to install, for a list in this language to be read well."""
    if not tesseract.installed():
        effect = "lists are read slowly" if model_reads(tongue) else "no printed list is read"
        return (concern("no-tesseract", effect=effect, command=tesseract.install_hint()),)
    data = _tesseract_data(tongue)
    if model_reads(tongue) or data == tongue.tesseract:
        return ()
    effect = f"its {language(data).name} data serves" if data else "no printed list is read"
    command = tesseract.install_hint(tongue.tesseract)
    return (concern("no-language-data", language=tongue.name, effect=effect, command=command),)
