"""What a page shows, before anything is decided: each cell's letters, and the text around them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from ..solver.errors import TesseractError
from ..solver.language_choice import likeliest_language
from ..solver.languages import AUTO, LANGUAGES, Language, language
from ..solver.model.concerns import Concern, concern
from ..solver.records import record
from . import debug
from .cells.doubt import ballot_on, with_votes
from .cells.glyph_lines import Ballot
from .cells.language import has_unknown_script, language_odds
from .cells.letters import Letters, read_letters
from .cells.small_marks import with_small_marks_seen
from .cores import thread_count
from .grid.grid import Grid
from .imaging.geometry import Array
from .imaging.pyramid import Pyramid
from .locate import Located, unread_grid
from .models import tesseract
from .models.tesseract_table import TextBox
from .options import ReadOptions
from .source.page import Page
from .text.page_text import PageText, TextReading
from .text.second_reading import model_reads
from .text.straightening import FinePrint

Answers = list[list[TextBox]]
Chooser = Callable[[Iterable[str]], Language]  # from the words of the page


@record
class Observation:
    number: int  # of the page
    pyramid: Pyramid
    grids: list[Grid]
    letters: list[Letters]  # of each grid
    text: PageText
    language: Language
    concerns: tuple[Concern, ...]  # about the whole page


def observe(
    located: Located, number: int, options: ReadOptions, fine: FinePrint | None = None
) -> Observation:
    """Raises UnreadableGridError when no grid is in a script that can be read."""
    pyramid, concerns = located.pyramid, located.concerns
    grids = [with_small_marks_seen(grid) for grid in located.grids if not has_unknown_script(grid)]
    if len(grids) < len(located.grids):
        concerns += (unread_grid("unknown-script", is_alone=not grids),)
    choose = _chooser(options, grids)
    likely = choose(options.words or ())
    data = _tesseract_data(likely)
    if options.words is not None or all(grid.style.dice for grid in grids):
        letters, _ = _ask(_read_cells(grids, likely), [], data)
        return Observation(number, pyramid, grids, letters, PageText(), likely, concerns)
    reading = TextReading(pyramid, grids, fine, partial(tesseract.begin_on, lang=data))
    if options.debug:
        debug.draw_text_stages(options.debug, reading)
    letters, answers = _ask(_read_cells(grids, likely), reading.images, data)
    text, tongue = _as_text(reading, answers, choose, likely)
    if tongue is not likely:
        letters, _ = _ask(_read_cells(grids, tongue), [], _tesseract_data(tongue))
    return Observation(number, pyramid, grids, letters, text, tongue, concerns + _lacking(tongue))


def observe_text(page: Page, options: ReadOptions) -> PageText:
    """The text of a page that has no grid."""
    reading, choose = TextReading(Pyramid.of(page), []), _chooser(options, [])
    _, answers = _ask([], reading.images, _tesseract_data(likely := choose(())))
    text, tongue = _as_text(reading, answers, choose, likely)
    if not model_reads(tongue) and _tesseract_data(tongue) is None:
        raise TesseractError(_lacking(tongue)[0])
    return text


def _read_cells(grids: list[Grid], tongue: Language) -> list[tuple[Letters, Ballot]]:
    return [(own := read_letters(grid, tongue), ballot_on(grid, own)) for grid in grids]


def _ask(
    cells: list[tuple[Letters, Ballot]], lines: list[Array], data: str | None
) -> tuple[list[Letters], Answers]:
    """About the cells and the lines together, as a process takes longer to start than to read."""
    if not data:
        return [letters for letters, _ in cells], []
    images = [image for _, ballot in cells for image in ballot.images]
    answers = iter(tesseract.read_lines([*images, *lines], data, thread_count()))
    votes = [(own, ballot.votes([next(answers) for _ in ballot.images])) for own, ballot in cells]
    return [with_votes(*pair) for pair in votes], list(answers)


def _chooser(options: ReadOptions, grids: list[Grid]) -> Chooser:
    if options.lang != AUTO:
        return lambda _: language(options.lang)
    return partial(likeliest_language, language_odds(grids) if grids else None)


def _as_text(
    reading: TextReading, answers: Answers, choose: Chooser, first: Language
) -> tuple[PageText, Language]:
    """The text was read in the language that the letters suggest. Now its words have a say."""
    data = _tesseract_data(first)
    text = reading.text(answers, first, data == first.tesseract)
    # Without Tesseract there are no words yet.
    tongue = choose((text if data else text.portable()).words)
    if tongue is first:
        return text, tongue
    own = _tesseract_data(tongue)
    # English data serves plain letters as well as any does.
    if data != own == tongue.tesseract and not (data == "eng" and tongue.alphabet.isascii()):
        _, answers = _ask([], reading.images, data := own)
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
