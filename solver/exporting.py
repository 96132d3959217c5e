"""Turn one page's solutions into a picture, or into the bytes of any file but a document.

The PDF writers are imported where they are used, because pikepdf is slow to load.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from .drawing import picture
from .drawing.lettering import warn_of_missing_fonts
from .drawing.marks import page_shapes
from .drawing.options import DrawOptions, Warn, python_warning
from .drawing.original import Original
from .drawing.pdf.marks import PageMarks
from .drawing.sheets.blank_copy import blank_copy_sheets
from .drawing.sheets.cards import card_sheets
from .drawing.sheets.key import key_sheets
from .drawing.sheets.printable import sheets_page
from .drawing.sheets.sheet import Sheet
from .drawing.svg import picture_svg, sheets_svg
from .drawing.upright import Turn, turn_of
from .errors import UsageError
from .formats.typed.writing import lost_in_text, typed_text
from .model.solution import Solution
from .viewer.share import share_page
from .wording import counted

PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
SUFFIXES = (*PICTURE_FORMATS, ".svg", ".pdf", ".json", ".html", ".htm", ".txt")
_SHEET_MAKERS = {"key": key_sheets, "cards": card_sheets, "blank": blank_copy_sheets}


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(
            f"Cannot tell what to write to {path}. "
            "End its name in .jpg, .png, .webp, .svg, .pdf, .json, .html or .txt."
        )


def password_of(original: Original | None) -> str | None:
    """Return the password of the page's PDF, unless that PDF also opens without one."""
    if not (original and original.pdf and original.pdf.password):
        return None
    from .drawing.pdf.files import opens_without_password

    return None if opens_without_password(original.pdf.file) else original.pdf.password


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
    """Return a file of the kind that `suffix` names.

    `in_place` saves memory by drawing on the original's own picture, which spoils it.
    """
    suffix = suffix.lower()
    if suffix == ".txt" or options.style == "blank":
        _warn_of_unmarked_faults(solutions, warn)
    if suffix == ".txt":
        return _text(solutions, warn).encode(errors="replace")
    if suffix in PICTURE_FORMATS:
        image = draw_picture(solutions, original, options, in_place=in_place, warn=warn)
        return picture.encode_picture(image, PICTURE_FORMATS[suffix])
    if suffix == ".pdf":
        return _pdf(solutions, original, options, warn)
    write = _svg if suffix == ".svg" else _web_page
    # The title is a file's name, which may not be Unicode.
    return write(solutions, original, options, title).encode(errors="replace")


def draw_picture(
    solutions: Sequence[Solution],
    original: Original | None,
    options: DrawOptions,
    *,
    in_place: bool = False,
    warn: Warn = python_warning,
) -> Image.Image:
    """Return the marked picture, or a picture of the sheets if the style redraws the puzzle."""
    if original and not options.is_sheet:
        image, scale = original.load()
        ours = image if in_place else image.copy()
        return picture.mark_picture(ours, scale, solutions, options, warn)
    sheets = _sheets(solutions, options)
    warn_of_missing_fonts((shape for sheet in sheets for shape in sheet.shapes), warn)
    return picture.sheets_picture(sheets) if options.is_sheet else picture.sheet_picture(sheets[0])


def _sheets(solutions: Sequence[Solution], options: DrawOptions) -> list[Sheet]:
    """Return the sheets of the style, or else one sheet of rendered grids with their marks."""
    if not options.is_sheet:
        sheet, marks = picture.render_clean_grids(solutions, options)
        sheet.shapes.extend(marks)
        return [sheet]
    make = _SHEET_MAKERS[options.style]
    return [sheet for solution in solutions for sheet in make(solution, options)]


def _warn_of_unmarked_faults(solutions: Sequence[Solution], warn: Warn) -> None:
    """Warn of what a copy without answers does not show, so that no one hands it out unchecked."""
    counts = {
        "doubtful cell": sum(len(solution.puzzle.uncertain) for solution in solutions),
        "doubtful word": sum(len(solution.uncertain_words) for solution in solutions),
        "missing word": sum(len(solution.missing) for solution in solutions),
    }
    if faults := " and ".join(counted(count, noun) for noun, count in counts.items() if count):
        warn(f"The copy has {faults}, which it does not mark. Check it before you hand it out.")


def _text(solutions: Sequence[Solution], warn: Warn) -> str:
    if len(solutions) > 1:
        raise UsageError(
            f"A text file holds one puzzle, and the page has {len(solutions)}.",
            "Give one at a time.",
            "which-puzzle",
        )
    if lost := lost_in_text(solutions[0]):
        warn(lost)
    return typed_text(solutions[0].puzzle)


def _pdf(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions, warn: Warn
) -> bytes:
    from .drawing.pdf.overlay import overlay_pdf_page
    from .drawing.pdf.pictures import picture_pdf
    from .drawing.pdf.sheets import sheets_pdf

    pdf = original and original.pdf
    if options.is_sheet:
        title = solutions[0].puzzle.title
        return sheets_pdf(_sheets(solutions, options), warn, title, password_of(original))
    if original is None:
        sheet, marks = picture.render_clean_grids(solutions, options)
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
    if original is None or options.is_sheet:
        return sheets_svg(_sheets(solutions, options), title, "pt" if options.is_sheet else "")
    image, scale = original.load()
    return picture_svg(
        picture.encode_picture(image, "JPEG"),
        (image.width * scale, image.height * scale),
        picture.marks_over(image, scale, solutions, options),
        turn_of(solutions) if options.upright else Turn(),
        title,
    )


def _web_page(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions, title: str
) -> str:
    if options.is_sheet:
        return sheets_page(_sheets(solutions, options), title)
    loaded = original.load() if original else None
    return share_page(
        solutions,
        loaded,
        title=title,
        style=options.pen,
        show=options.show,
        hint=options.hint,
        doubts=options.doubts,
    )
