"""The files of `-o`: their names, the checks on them, and their bytes."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ...solver.drawing.options import DrawOptions
from ...solver.errors import OutputError, UsageError
from ...solver.files import write_atomic
from .inputs import STDIN, Loaded

if TYPE_CHECKING:
    from PIL import Image

    from ...solver.drawing.canvas import Canvas

_PICTURE_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
_LONGEST_SIDE = {"JPEG": 65_500, "WEBP": 16_383}  # pixels
_LARGE_PICTURE = 4_000_000  # pixels; above it, encode for speed


def is_document(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def default_path(source: Path, loaded: Loaded, suffix: str) -> Path:
    """<stem>.solved.jpg or its like, in the current folder."""
    stem = "puzzle" if source == STDIN else source.stem
    if loaded.kind == "document":
        stem = stem.removesuffix(".solved")
    return Path(f"{stem}.solved{suffix}")


def check_paths(paths: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work is done, a path that cannot be written or is one of `inputs`."""
    protected = [path for path in inputs if path]
    for path in paths:
        if any(is_same_file(path, other) for other in protected):
            raise UsageError(f"Writing {path} would overwrite an input. Give -o another name.")
        if path.suffix.lower() not in (*_PICTURE_FORMATS, ".pdf", ".json", ".html", ".htm"):
            raise UsageError(
                f"Cannot tell what to write to {path}. "
                "End its name in .jpg, .png, .webp, .pdf, .json or .html."
            )
        if not os.path.isdir(path.parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
            raise OutputError(f"Cannot write {path}: there is no folder {path.parent}. Make it.")


def is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def write_outputs(paths: Iterable[Path], loaded: Loaded, draw_options: DrawOptions) -> None:
    """Write each file by its extension. To save a copy, this draws on `loaded`'s own picture."""
    pictures: list[Path] = []
    for path in sorted(paths, key=lambda path: not is_document(path)):  # the edits come first
        if is_document(path):
            loaded.document.save(path)
        elif path.suffix.lower() in _PICTURE_FORMATS:
            pictures.append(path)
        else:
            write_atomic(path, encode(path.suffix, loaded, draw_options, path.stem))
    if pictures:
        canvas = _canvas(loaded)
        image = _drawn(canvas.image, canvas, draw_options)
        for path in pictures:
            write_atomic(path, _encode_picture(image, path.suffix))


def encode(suffix: str, loaded: Loaded, draw_options: DrawOptions, title: str = "Puzzle") -> bytes:
    """The bytes of a .jpg, .png, .webp, .pdf or .html file. Leaves `loaded` as it is."""
    if suffix.lower() in _PICTURE_FORMATS:
        canvas = _canvas(loaded)
        return _encode_picture(_drawn(canvas.image.copy(), canvas, draw_options), suffix)
    return (
        _encode_pdf(loaded, draw_options)
        if suffix.lower() == ".pdf"
        else _encode_html(loaded, draw_options, title)
    )


def _canvas(loaded: Loaded) -> Canvas:
    from ...solver.drawing.canvas import Canvas, rendered

    if loaded.pages is None:
        return rendered(loaded.document.solutions)
    return Canvas(*loaded.pages.picture(loaded.page_number), loaded.document.solutions)


def _drawn(image: Image.Image, canvas: Canvas, draw_options: DrawOptions) -> Image.Image:
    from ...solver.drawing.raster import draw_overlay

    for drawing in draw_options.drawings(canvas.solutions):
        draw_overlay(image, drawing, draw_options.style, canvas.scale)
    return image


def _encode_picture(image: Image.Image, suffix: str) -> bytes:
    kind = _PICTURE_FORMATS[suffix.lower()]
    if kind in _LONGEST_SIDE and max(image.size) > _LONGEST_SIDE[kind]:
        raise OutputError(
            f"A {suffix} picture holds at most {_LONGEST_SIDE[kind]:,} pixels a side. "
            "Write a .png with -o."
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


def _encode_pdf(loaded: Loaded, draw_options: DrawOptions) -> bytes:
    from ...ocr.source.pages import PdfPages
    from ...solver.drawing.pdf.overlay import overlay_pdf_page, overlay_picture

    if isinstance(pdf := loaded.pages, PdfPages):
        drawings = draw_options.drawings(loaded.document.solutions)
        return overlay_pdf_page(
            pdf.file, pdf.password, loaded.page_number, drawings, draw_options.style
        )
    canvas = _canvas(loaded)
    return overlay_picture(
        canvas.image, canvas.scale, draw_options.drawings(canvas.solutions), draw_options.style
    )


def _encode_html(loaded: Loaded, draw_options: DrawOptions, title: str) -> bytes:
    from ...solver.viewer.share import share_page

    picture = loaded.pages.picture(loaded.page_number) if loaded.pages else None
    solutions = loaded.document.solutions
    page = share_page(
        solutions,
        picture,
        title=title,
        style=draw_options.style,
        show=draw_options.show,
        hint=draw_options.hint,
    )
    return page.encode(errors="replace")  # the title is a file's name, which may not be Unicode
