"""`glyph-photo doctor`.

Libraries are imported where they are used. --help must not wait for them, and the list of what is
installed must be printed even if one of them fails to load.
"""

from __future__ import annotations

import platform
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...solver.errors import GlyphPhotoError, TesseractError
from ...solver.languages import LANGUAGES
from ..terminal import console
from ..terminal.console import Line, Span

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_DISTRIBUTION = "glyph-photo"
_SAMPLE = "2468"  # every language's data has digits


def own_version() -> str:
    from importlib import metadata

    return metadata.version(_DISTRIBUTION)


def doctor() -> None:
    """Show the versions in use, try the readers of text, and say what to install.

    Example: glyph-photo doctor
    """
    console.say(Span(f"glyph-photo {own_version()}", bold=True))
    console.say(_row("Python"), f"{platform.python_version()} on {platform.platform(terse=True)}")
    console.show(_libraries())
    console.say()
    console.show(_line_model())
    console.say()
    for line in _tesseract():
        console.say(*line)


def _row(name: str) -> str:
    return f"  {name:24}"


def _libraries() -> Iterator[Line]:
    from importlib import metadata

    for requirement in metadata.requires(_DISTRIBUTION) or ():
        if "extra ==" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            try:
                yield _row(name), metadata.version(name)
            except metadata.PackageNotFoundError:
                yield _row(name), Span(f"missing. Install it: pip install {name}", fg="red")


def _line_model() -> Iterator[Line]:
    from ...ocr.models import line_model

    yield (Span("The line model, for doubtful lines of a list", bold=True),)
    try:
        text, _ = line_model.read_text(_sample(line_model.ROWS))
    except GlyphPhotoError as error:
        yield _row("Trial reading"), Span(str(error), fg="red")
        return
    if text.strip() == _SAMPLE:
        yield _row("Trial reading"), Span("works", fg="green")
    else:
        advice = "Run: pip install --force-reinstall rapidocr"
        yield _row("Trial reading"), Span(f"misreads a clear sample. {advice}", fg="red")


def _tesseract() -> Iterator[Line]:
    from ...ocr.models import tesseract

    if not tesseract.installed():
        yield (Span("Tesseract is not installed.", fg="red", bold=True),)
        yield ("  Grids and most lists are still read, but more slowly and less surely.",)
        yield "  Install it: ", Span(tesseract.install_hint(), bold=True)
        return
    try:
        yield (Span(f"Tesseract {tesseract.version()}", bold=True),)
        yield _row("Program"), tesseract.executable() or ""
        installed = tesseract.languages()
        present = [
            code for code in dict.fromkeys(k.tesseract for k in LANGUAGES) if code in installed
        ]
        yield _row("Language data"), ", ".join(present) or "none"
        if present:
            _try_reading(present[0])
            yield _row("Trial reading"), Span("works", fg="green")
    except TesseractError as error:
        program, hint = tesseract.executable(), tesseract.install_hint()
        raise TesseractError(error.cause, f"Replace {program}: {hint}") from error
    # English data serves every list that the line model has the letters for.
    needed = [k for k in LANGUAGES if k.code == "en" or "Ж" in k.alphabet]
    if absent := [known for known in needed if known.tesseract not in installed]:
        yield ()
        yield (Span("To read printed lists in more languages", bold=True),)
    for known in absent:
        yield _row(f"{known.code} ({known.name})"), tesseract.install_hint(known.tesseract)


def _try_reading(lang: str) -> None:
    from ...ocr.models import tesseract

    [boxes] = tesseract.read_lines([_sample(80)], lang)
    if [box.text for box in boxes] != [_SAMPLE]:
        raise TesseractError("Tesseract runs, but misreads a clear sample.")


def _sample(height: int) -> NDArray[np.uint8]:
    import numpy as np
    from PIL import Image, ImageDraw

    image = Image.new("L", (200, height), 255)
    ImageDraw.Draw(image).text((100, height / 2), _SAMPLE, fill=0, anchor="mm", font_size=40)
    return np.array(image)
