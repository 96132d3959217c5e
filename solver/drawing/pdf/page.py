"""Put marks on one page of an open PDF, over all that the page shows."""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import zlib
from contextlib import suppress
from itertools import accumulate

import pikepdf
from pikepdf import Dictionary, Matrix, Name, Rectangle

from .marks import PageMarks
from .operators import states_of

_UNSEEN = {"/Link", "/Popup"}  # annotations that cover nothing
_PRINTED_AND_LOCKED = 4 | 64 | 128  # an annotation's flags
_READ_ONLY_BUTTON = 1 | 1 << 16  # a field's flags


def mark_page(pdf: pikepdf.Pdf, page: pikepdf.Page, marks: PageMarks) -> None:
    if content := marks.content:
        placing = _display_matrix(page)
        content = b"%b cm\n%b" % (placing.encode(), content)
        area = placing.transform(Rectangle(*marks.box))
        if covering := _annotations_over(page, area):
            _annotate(pdf, page, content, area, among_fields="/Widget" in covering)
        else:
            add_states(page, content)
            saves, restores = _fences(page)
            page.contents_add(b"q\n" * saves, prepend=True)
            page.contents_add(_stream(pdf, b"\n" + b"Q\n" * restores + content))
    if marks.turn.mirrored:
        _flip(page)
    if marks.turn.quarters:
        page.obj["/Rotate"] = 90 * ((_quarters(page) + marks.turn.quarters) % 4)


def add_states(page: pikepdf.Page, content: bytes) -> None:
    for name, state in states_of(content).items():
        page.add_resource(pikepdf.Object.parse(state.encode()), Name.ExtGState, Name(name))


def _stream(pdf: pikepdf.Pdf, content: bytes, **entries) -> pikepdf.Stream:
    return pdf.make_stream(zlib.compress(content), Filter=Name.FlateDecode, **entries)


def _annotations_over(page: pikepdf.Page, area: Rectangle) -> set[str]:
    """The kinds of those that would hide something drawn in this area."""
    kinds = set()
    for annotation in page.obj.get("/Annots", []):
        with suppress(AttributeError, TypeError, ValueError, KeyError):
            shared = Rectangle(annotation["/Rect"]) & area
            if shared.width > 0 and shared.height > 0:
                kinds.add(str(annotation["/Subtype"]))
    return kinds - _UNSEEN


def _annotate(
    pdf: pikepdf.Pdf, page: pikepdf.Page, content: bytes, area: Rectangle, *, among_fields: bool
) -> None:
    """Viewers draw annotations over the page and fields over those, so marks must be the last."""
    states = {name: pikepdf.Object.parse(s.encode()) for name, s in states_of(content).items()}
    resources = Dictionary(ExtGState=Dictionary(states))
    look = _stream(
        pdf, content, Type=Name.XObject, Subtype=Name.Form, BBox=area, Resources=resources
    )

    def add(kind: Name, **entries) -> pikepdf.Object:
        common = {"Rect": area, "F": _PRINTED_AND_LOCKED, "AP": Dictionary(N=look), "P": page.obj}
        made = pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=kind, **common, **entries))
        page.obj["/Annots"] = [*page.obj["/Annots"], made]  # pages may share one array
        return made

    form = pdf.Root.get("/AcroForm")
    if not among_fields or not form:
        add(Name.Stamp, Contents="Answers")
        return
    # A viewer that draws its fields afresh takes a button's look from its icon.
    icon = Dictionary(I=look, TP=1, IF=Dictionary(SW=Name.A, FB=True))
    fields = form.get("/Fields", [])
    name = f"glyph-photo answers {len(fields)}"
    button = add(Name.Widget, FT=Name.Btn, Ff=_READ_ONLY_BUTTON, T=name, MK=icon, Border=[0, 0, 0])
    form["/Fields"] = [*fields, button]


def _fences(page: pikepdf.Page) -> tuple[int, int]:
    """How many q before the page's content and Q after it undo all that it leaves in force."""
    depths = [0]
    with suppress(pikepdf.PdfError, TypeError):
        found = pikepdf.parse_content_stream(page, "q Q")
        depths += accumulate(1 if str(step.operator) == "q" else -1 for step in found)
    saves = 1 - min(depths)
    return saves, saves + depths[-1]


def _flip(page: pikepdf.Page) -> None:
    """From left to right, as the page is displayed."""
    shown = _shown(page)
    if _quarters(page) % 2:
        flip = Matrix(1, 0, 0, -1, 0, shown.lly + shown.ury)
    else:
        flip = Matrix(-1, 0, 0, 1, shown.llx + shown.urx, 0)
    page.contents_add(flip.encode() + b" cm\n", prepend=True)


def _display_matrix(page: pikepdf.Page) -> Matrix:
    """From points off the top left of the page as displayed to the page's own coordinates."""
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
