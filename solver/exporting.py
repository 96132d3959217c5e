"""One page's solutions as a picture, or as the bytes of any file but a document."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .drawing.options import DrawOptions, Warn, python_warning
from .drawing.original import Original
from .errors import UsageError
from .model.solution import Solution

if TYPE_CHECKING:
    from PIL import Image

    from .drawing.sheets.sheet import Sheet

PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
_SUFFIXES = (*PICTURE_FORMATS, ".svg", ".pdf", ".json", ".html", ".htm")


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise UsageError(
            f"Cannot tell what to write to {path}. "
            "End its name in .jpg, .png, .webp, .svg, .pdf, .json or .html."
        )


def encode(
    suffix: str,
    solutions: Sequence[Solution],
    original: Original | None,
    options: DrawOptions,
    title: str = "Puzzle",
    *,
    in_place: bool = False,
    warn: Warn = python_warning,
) -> bytes:
    """`in_place` may draw on the original's own picture."""
    suffix = suffix.lower()
    if suffix in PICTURE_FORMATS:
        from .drawing.picture import encode_picture

        image = drawn(solutions, original, options, in_place=in_place, warn=warn)
        return encode_picture(image, PICTURE_FORMATS[suffix])
    if suffix == ".pdf":
        return _pdf(solutions, original, options, warn)
    write = _svg if suffix == ".svg" else _web_page
    # The title is a file's name, which may not be Unicode.
    return write(solutions, original, options, title).encode(errors="replace")


def drawn(
    solutions: Sequence[Solution],
    original: Original | None,
    options: DrawOptions,
    *,
    in_place: bool = False,
    warn: Warn = python_warning,
) -> Image.Image:
    from .drawing import picture
    from .drawing.lettering import warn_of_missing_fonts

    if original and not options.is_sheet:
        image, scale = original.load()
        ours = image if in_place else image.copy()
        return picture.mark_picture(ours, scale, solutions, options, warn)
    sheets = _sheets(solutions, options)
    warn_of_missing_fonts((shape for sheet in sheets for shape in sheet.shapes), warn)
    return picture.sheets_picture(sheets) if options.is_sheet else picture.sheet_picture(sheets[0])


def _sheets(solutions: Sequence[Solution], options: DrawOptions) -> list[Sheet]:
    """Keys, cards, or else the one sheet of rendered grids with their marks."""
    if not options.is_sheet:
        from .drawing.picture import rendered

        sheet, marks = rendered(solutions, options)
        sheet.shapes.extend(marks)
        return [sheet]
    from .drawing.sheets.cards import card_sheets
    from .drawing.sheets.key import key_sheets

    make = key_sheets if options.style == "key" else card_sheets
    return [sheet for solution in solutions for sheet in make(solution, options)]


def _pdf(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions, warn: Warn
) -> bytes:
    from .drawing import picture
    from .drawing.lettering import warn_of_missing_fonts
    from .drawing.marks import page_shapes
    from .drawing.pdf.marks import PageMarks
    from .drawing.pdf.overlay import overlay_pdf_page
    from .drawing.pdf.pictures import picture_pdf
    from .drawing.pdf.sheets import sheets_pdf
    from .drawing.upright import turn_of

    pdf = original and original.pdf
    if options.is_sheet:
        if pdf and pdf.password:
            warn("The redrawn PDF is a new file, which is not encrypted and needs no password.")
        return sheets_pdf(_sheets(solutions, options), warn, solutions[0].puzzle.title)
    if original is None:
        sheet, marks = picture.rendered(solutions, options)
        warn_of_missing_fonts((*sheet.shapes, *marks), warn)
        return picture_pdf(picture.sheet_picture(sheet), 1, PageMarks.of(marks))
    turn = turn_of(solutions) if options.upright else None
    if pdf:
        marks = page_shapes(solutions, options)
        warn_of_missing_fonts(marks, warn)
        return overlay_pdf_page(pdf.file, pdf.password, pdf.number, PageMarks.of(marks, turn), warn)
    image, scale = original.load()
    marks = picture.marks_over(image, scale, solutions, options)
    warn_of_missing_fonts(marks, warn)
    return picture_pdf(image, scale, PageMarks.of(marks, turn))


def _svg(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions, title: str
) -> str:
    from .drawing.picture import encode_picture, marks_over
    from .drawing.svg import picture_svg, sheets_svg
    from .drawing.upright import Turn, turn_of

    if original is None or options.is_sheet:
        return sheets_svg(_sheets(solutions, options), title, "pt" if options.is_sheet else "")
    image, scale = original.load()
    return picture_svg(
        encode_picture(image, "JPEG"),
        (image.width * scale, image.height * scale),
        marks_over(image, scale, solutions, options),
        turn_of(solutions) if options.upright else Turn(),
        title,
    )


def _web_page(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions, title: str
) -> str:
    from .drawing.sheets.printable import sheets_page
    from .viewer.share import share_page

    if options.is_sheet:
        return sheets_page(_sheets(solutions, options), title)
    picture = original.load() if original else None
    return share_page(
        solutions,
        picture,
        title=title,
        style=options.pen,
        show=options.show,
        hint=options.hint,
        doubts=options.doubts,
    )
