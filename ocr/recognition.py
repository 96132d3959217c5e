"""Read the cells and the text lines of a page with Tesseract, and choose the page's language."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from ..solver.language_choice import likeliest_language
from ..solver.languages import AUTO, LANGUAGES, Language, language
from ..solver.model.concerns import Concern, concern
from .cells.glyph_lines import count_votes, typeset_glyph_lines
from .cells.language import language_log_likelihoods
from .cells.letters import Letters, combine_evidence
from .grid.grid import Grid
from .imaging.geometry import Array
from .models import tesseract
from .models.tesseract import TextBox
from .options import ReadOptions
from .text.detection import DetectedText
from .text.page_text import PageText, images_for_tesseract, text_from_tesseract
from .text.second_reading import line_model_reads

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Recognition:
    letters: list[Letters]  # of each grid
    text: PageText  # with the language that was chosen
    concerns: tuple[Concern, ...]  # about what is not installed


def recognise(
    grids: list[Grid], detected: DetectedText | None, options: ReadOptions
) -> Recognition:
    """Read the glyphs and the lines in one call of Tesseract.

    The glyphs suggest a language for that call. If the words then show another language, whose
    letters need other data, a second call reads the lines again.
    """
    by_glyphs = language_log_likelihoods(grids)

    def choose_language(words: Iterable[str]) -> Language:
        return (
            likeliest_language(by_glyphs, words) if options.lang == AUTO else language(options.lang)
        )

    guess = choose_language(options.words or ())
    data = _tesseract_data(guess)
    glyph_lines = [typeset_glyph_lines(grid) for grid in grids]
    line_images = images_for_tesseract(detected, guess) if detected else {}
    glyph_images = [image for own in glyph_lines for image in own.images]
    answers = iter(_read([*glyph_images, *line_images.values()], data))
    glyph_answers = [list(islice(answers, len(own.images))) for own in glyph_lines]

    text = PageText(language=guess)
    if detected:
        text = text_from_tesseract(detected, dict(zip(line_images, answers, strict=False)), guess)
        if not data:  # Tesseract read nothing, and choosing the language needs words
            text = text.reread(text.lines)
        chosen = choose_language(text.words)
        if not _serves(data, chosen) and _serves(own_data := _tesseract_data(chosen), chosen):
            data, line_images = own_data, images_for_tesseract(detected, chosen)
            again = _read(list(line_images.values()), data)
            text = text_from_tesseract(detected, dict(zip(line_images, again, strict=True)), chosen)
        text = replace(text, language=chosen)
        if not _serves(data, chosen):  # Tesseract lacks some of this language's letters
            text = text.reread(text.lines)
    log.debug("The language is %s, read with Tesseract's data for %s", text.language.name, data)

    letters = [
        combine_evidence(
            own.grid,
            own.cluster_ids,
            count_votes(own, answer, text.language.alphabet),
            text.language,
        )
        for own, answer in zip(glyph_lines, glyph_answers, strict=True)
    ]
    return Recognition(letters, text, _setup_concerns(text.language) if detected else ())


def can_read_text(page_language: Language) -> bool:
    return line_model_reads(page_language) or _tesseract_data(page_language) is not None


def _read(images: list[Array], data: str | None) -> list[list[TextBox]]:
    return tesseract.read_lines(images, data) if data else []


def _serves(data: str | None, page_language: Language) -> bool:
    """Return whether this Tesseract data knows all the letters of the language."""
    return data == page_language.tesseract or (data == "eng" and page_language.alphabet.isascii())


def _tesseract_data(page_language: Language) -> str | None:
    """Return the best installed data for a language: its own, or that of another in its script."""
    same_script = (other for other in LANGUAGES if other.alphabet[0] == page_language.alphabet[0])
    installed = tesseract.languages()
    choices = (one.tesseract for one in (page_language, *same_script))
    return next((data for data in choices if data in installed), None)


def _setup_concerns(page_language: Language) -> tuple[Concern, ...]:
    """Say what to install for a list in this language to be read well."""
    has_second_reader = line_model_reads(page_language)
    if not tesseract.installed():
        effect = "lists are read slowly" if has_second_reader else "no printed list is read"
        return (concern("no-tesseract", effect=effect, command=tesseract.install_hint()),)
    data = _tesseract_data(page_language)
    if has_second_reader or data == page_language.tesseract:
        return ()
    effect = "no printed list is read"
    if data:
        effect = f"its {language(data).name} data is used instead"
    command = tesseract.install_hint(page_language.tesseract)
    return (
        concern("no-language-data", language=page_language.name, effect=effect, command=command),
    )
