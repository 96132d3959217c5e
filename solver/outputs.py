"""`draw`, `save` and `load`: solutions as a picture or as a file of any kind, and back."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .drawing.options import DrawOptions
from .drawing.original import Original
from .errors import OutputError, UsageError
from .files import write_atomic
from .formats.document import Document
from .model.puzzle import Puzzle
from .model.solution import Solution

if TYPE_CHECKING:
    from PIL import Image

    from .drawing.canvas import Canvas

PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
_SUFFIXES = (*PICTURE_FORMATS, ".pdf", ".json", ".html", ".htm")
_LONGEST_SIDE = {"JPEG": 65_500, "WEBP": 16_383}  # pixels
_LARGE_PICTURE = 4_000_000  # pixels; above it, encode for speed


def draw(
    solutions: Solution | Iterable[Solution],
    picture: Image.Image | Original | None = None,
    **options: Any,
) -> Image.Image:
    """A new picture with the words of one page's solutions marked; with none, a rendered grid."""
    return drawn(_as_solutions(solutions), _as_original(picture), DrawOptions(**options))


def save(
    path: str | os.PathLike[str],
    solutions: Solution | Iterable[Solution],
    picture: Image.Image | Original | None = None,
    **options: Any,
) -> None:
    """Write a document, a picture, a PDF or a shareable page, as the name's ending says."""
    path, solved, original = Path(path), _as_solutions(solutions), _as_original(picture)
    check_suffix(path)
    source = original and original.path
    if source and path.exists() and source.exists() and path.samefile(source):
        raise UsageError(f"Writing {path} would overwrite the picture. Give another name.")
    if path.suffix.lower() == ".json":
        Document.of(solved, source).save(path)
    else:
        write_atomic(path, encode(path.suffix, solved, original, DrawOptions(**options), path.stem))


def load(path: str | os.PathLike[str]) -> list[Puzzle]:
    """The puzzles of a saved document."""
    return list(Document.load(Path(path)).puzzles)


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise UsageError(
            f"Cannot tell what to write to {path}. "
            "End its name in .jpg, .png, .webp, .pdf, .json or .html."
        )


def encode(
    suffix: str,
    solutions: Sequence[Solution],
    original: Original | None,
    options: DrawOptions,
    title: str = "Puzzle",
    *,
    in_place: bool = False,
) -> bytes:
    """The bytes of any file but a document. `in_place` may draw on the original's own picture."""
    if suffix.lower() in PICTURE_FORMATS:
        return _encode_picture(drawn(solutions, original, options, in_place=in_place), suffix)
    if suffix.lower() == ".pdf":
        return _encode_pdf(solutions, original, options)
    from .viewer.share import share_page

    picture = original.load() if original else None
    page = share_page(
        solutions, picture, title=title, style=options.style, show=options.show, hint=options.hint
    )
    return page.encode(errors="replace")  # the title is a file's name, which may not be Unicode


def drawn(
    solutions: Sequence[Solution],
    original: Original | None,
    options: DrawOptions,
    *,
    in_place: bool = False,
) -> Image.Image:
    from .drawing.raster import draw_overlay

    canvas = _canvas(solutions, original)
    image = canvas.image if in_place else canvas.image.copy()
    for drawing in options.drawings(canvas.solutions):
        draw_overlay(image, drawing, options.style, canvas.scale)
    return image


def _as_solutions(solutions: Any) -> tuple[Solution, ...]:
    given: tuple[Any, ...] = tuple(solutions) if hasattr(solutions, "__iter__") else (solutions,)
    if not given or not all(isinstance(solution, Solution) for solution in given):
        raise UsageError("Give a Solution or a list of them, as `solve` returns.")
    return given


def _as_original(picture: object) -> Original | None:
    if picture is None or isinstance(picture, Original):
        return picture
    from PIL import Image

    from .pixels import plain

    if not isinstance(picture, Image.Image):
        raise UsageError("Give the picture as a Pillow image, or as a book page's `picture`.")
    name = getattr(picture, "filename", None)
    return Original(lambda: (plain(picture).convert("RGB"), 1.0), Path(name) if name else None)


def _canvas(solutions: Sequence[Solution], original: Original | None) -> Canvas:
    from .drawing.canvas import Canvas, rendered  # printing a grid needs no Pillow

    return Canvas(*original.load(), tuple(solutions)) if original else rendered(solutions)


def _encode_pdf(
    solutions: Sequence[Solution], original: Original | None, options: DrawOptions
) -> bytes:
    from .drawing.pdf.overlay import overlay_pdf_page, overlay_picture

    if original and (pdf := original.pdf):
        drawings = options.drawings(solutions)
        return overlay_pdf_page(pdf.file, pdf.password, pdf.number, drawings, options.style)
    canvas = _canvas(solutions, original)
    drawings = options.drawings(canvas.solutions)
    return overlay_picture(canvas.image, canvas.scale, drawings, options.style)


def _encode_picture(image: Image.Image, suffix: str) -> bytes:
    kind = PICTURE_FORMATS[suffix.lower()]
    if kind in _LONGEST_SIDE and max(image.size) > _LONGEST_SIDE[kind]:
        raise OutputError(
            f"A {suffix} picture holds at most {_LONGEST_SIDE[kind]:,} pixels a side. Write a .png."
        )
    is_large = image.width * image.height > _LARGE_PICTURE
    settings = {
        "JPEG": {"quality": 90, "subsampling": 2 if is_large else 0},
        "PNG": {"compress_level": 1 if is_large else 6},
        "WEBP": {"quality": 88, "method": 1 if is_large else 4},
    }
    buffer = io.BytesIO()
    image.save(buffer, kind, icc_profile=image.info.get("icc_profile"), **settings[kind])
    return buffer.getvalue()
