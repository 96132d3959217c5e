"""`glyph-photo doctor`."""

from __future__ import annotations

import platform
import re
from collections.abc import Iterator

from ...solver.errors import TesseractError
from ..terminal import console
from ..terminal.console import Line, Span

_DISTRIBUTION = "glyph-photo"


def own_version() -> str:
    from importlib import metadata

    return metadata.version(_DISTRIBUTION)


def doctor() -> None:
    """Show the versions in use, Tesseract and its languages, and what to install.

    Example: glyph-photo doctor
    """
    console.say(Span(f"glyph-photo {own_version()}", bold=True))
    console.say(_row("Python"), f"{platform.python_version()} on {platform.platform(terse=True)}")
    console.show(_libraries())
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


def _tesseract() -> Iterator[Line]:
    from ...ocr.engines import tesseract
    from ...solver.languages import LANGUAGES

    if not tesseract.installed():
        yield (Span("Tesseract is not installed.", fg="red", bold=True),)
        yield ("  The built-in reader still reads Latin letters in a grid, but no printed list.",)
        yield "  Install it: ", Span(tesseract.install_hint(), bold=True)
        return
    try:
        yield (Span(f"Tesseract {tesseract.version()}", bold=True),)
        yield _row("Program"), tesseract.executable() or ""
        installed = tesseract.languages()
        present = [known for known in LANGUAGES if known.tesseract in installed]
        absent = [known for known in LANGUAGES if known not in present]
        yield _row("Languages"), ", ".join(f"{k.code} ({k.tesseract})" for k in present) or "none"
        if present:
            _try_reading(present[0].tesseract)
            yield _row("Trial reading"), Span("works", fg="green")
    except TesseractError as error:
        cause = str(error).removesuffix(tesseract.NEXT_STEP)
        program, hint = tesseract.executable(), tesseract.install_hint()
        raise TesseractError(f"{cause.strip()} Replace {program}: {hint}") from error
    if absent:
        yield ()
        yield (Span("To read more languages", bold=True),)
    for known in absent:
        yield _row(f"{known.code} ({known.name})"), tesseract.install_hint(known.tesseract)


def _try_reading(lang: str) -> None:
    import numpy as np
    from PIL import Image, ImageDraw

    from ...ocr.engines import tesseract

    sample = "2468"  # every language's data has digits
    image = Image.new("L", (200, 80), 255)
    ImageDraw.Draw(image).text((40, 15), sample, fill=0, font_size=40)
    [boxes] = tesseract.read_lines([np.array(image)], lang)
    if [box.text for box in boxes] != [sample]:
        raise TesseractError("Tesseract runs, but misreads a clear sample.")
