"""Put marks on one page of an open PDF, over all that the page shows."""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import zlib
from contextlib import suppress
from itertools import accumulate

import pikepdf
from pikepdf import Matrix, Name, Rectangle

from .annotations import add_stamp, annotations_over, show_through_fields
from .marks import PageMarks
from .operators import states_of


def mark_page(pdf: pikepdf.Pdf, page: pikepdf.Page, marks: PageMarks) -> None:
    if content := marks.content:
        placing = _display_matrix(page)
        content = b"%b cm\n%b" % (placing.encode(), content)
        area = placing.transform(Rectangle(*marks.box))
        covering = list(annotations_over(page, area))
        fields = [each for each in covering if each["/Subtype"] == Name.Widget]
        is_stamped = len(fields) < len(covering)
        if is_stamped:
            add_stamp(pdf, page, content, area)
        backgrounds = show_through_fields(pdf, page, fields, content, area)
        if drawn := backgrounds + (b"" if is_stamped else content):
            _append(pdf, page, drawn)
    if marks.turn.mirrored:
        _flip(page)
    if marks.turn.quarters:
        page.obj["/Rotate"] = 90 * ((_quarters(page) + marks.turn.quarters) % 4)


def add_states(page: pikepdf.Page, content: bytes) -> None:
    for name, state in states_of(content).items():
        page.add_resource(pikepdf.Object.parse(state.encode()), Name.ExtGState, Name(name))


def _append(pdf: pikepdf.Pdf, page: pikepdf.Page, content: bytes) -> None:
    add_states(page, content)
    saves, restores = _fences(page)
    page.contents_add(b"q\n" * saves, prepend=True)
    packed = zlib.compress(b"\n" + b"Q\n" * restores + content)
    page.contents_add(pdf.make_stream(packed, Filter=Name.FlateDecode))


def _fences(page: pikepdf.Page) -> tuple[int, int]:
    """Return how many q before the page's content, and Q after it, restore the graphics state."""
    depths = [0]
    with suppress(pikepdf.PdfError, TypeError):
        found = pikepdf.parse_content_stream(page, "q Q")
        depths += accumulate(1 if str(step.operator) == "q" else -1 for step in found)
    saves = 1 - min(depths)
    return saves, saves + depths[-1]


def _flip(page: pikepdf.Page) -> None:
    """Mirror the page from left to right, as it is displayed."""
    shown = _shown(page)
    if _quarters(page) % 2:
        flip = Matrix(1, 0, 0, -1, 0, shown.lly + shown.ury)
    else:
        flip = Matrix(-1, 0, 0, 1, shown.llx + shown.urx, 0)
    page.contents_add(flip.encode() + b" cm\n", prepend=True)


def _display_matrix(page: pikepdf.Page) -> Matrix:
    """Return the matrix from points off the displayed top left to the page's own coordinates."""
    shown = _shown(page)
    return (
        Matrix(1, 0, 0, -1, shown.llx, shown.ury),
        Matrix(0, 1, 1, 0, shown.llx, shown.lly),
        Matrix(-1, 0, 0, 1, shown.urx, shown.lly),
        Matrix(0, -1, -1, 0, shown.urx, shown.ury),
    )[_quarters(page)]


def _shown(page: pikepdf.Page) -> Rectangle:
    media, crop = Rectangle(page.mediabox), Rectangle(page.cropbox)
    return media & crop if crop.width and crop.height else media


def _quarters(page: pikepdf.Page) -> int:
    return int(page.obj.get("/Rotate", 0)) // 90 % 4
