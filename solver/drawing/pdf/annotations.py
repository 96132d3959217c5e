"""Keep marks in view among annotations and form fields, which viewers draw over a page."""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name, Rectangle

from .operators import states_of

_UNSEEN = ("/Link", "/Popup")  # annotations that cover nothing
_FILLING = "f F f* B B* b b* Do sh"  # operators that can hide what is under them
_COLOUR_OPERATORS = {1: "g", 3: "rg", 4: "k"}  # by the number of components
_PRINTED_AND_LOCKED = 4 | 64 | 128  # an annotation's flags
_HIDDEN = 2 | 32
_READ_ONLY_BUTTON = 1 | 1 << 16  # a field's flags


def annotations_over(page: pikepdf.Page, area: Rectangle) -> Iterator[pikepdf.Object]:
    """Yield the visible annotations and form fields that overlap `area`."""
    annotations: Any = page.obj.get("/Annots", [])
    for each in annotations:
        with suppress(AttributeError, TypeError, ValueError, KeyError):
            shared = Rectangle(each["/Rect"]) & area
            is_seen = each["/Subtype"] not in _UNSEEN and not each.get("/F", 0) & _HIDDEN
            if is_seen and shared.width > 0 and shared.height > 0:
                yield each


def add_stamp(pdf: pikepdf.Pdf, page: pikepdf.Page, content: bytes, area: Rectangle) -> None:
    """Draw the marks as a stamp, which lies over other annotations but under form fields."""
    _add(pdf, page, content, area, Subtype=Name.Stamp, Contents="Answers")


def show_through_fields(
    pdf: pikepdf.Pdf, page: pikepdf.Page, fields: list, content: bytes, area: Rectangle
) -> bytes:
    """Keep the marks visible over form fields, and return the backgrounds for the page to draw.

    A field that viewers render themselves loses its background, which the page draws under the
    marks instead. A field with an opaque appearance of its own can be covered only by another
    field, so a read-only button repeats the marks over it.
    """
    form = pdf.Root.get("/AcroForm")
    if not form:
        return b""
    backgrounds, opaque = [], []
    for field in fields:
        box = Rectangle(field["/Rect"])
        place = f"{box.llx:.2f} {box.lly:.2f} {box.width:.2f} {box.height:.2f} re"
        if form.get("/NeedAppearances") or "/AP" not in field:
            colour = [f"{float(level):.3f}" for level in field.get("/MK", {}).get("/BG", [])]
            if operator := _COLOUR_OPERATORS.get(len(colour)):
                backgrounds.append(f"q {' '.join(colour)} {operator} {place} f Q\n")
                field["/MK"] = {key: value for key, value in field["/MK"].items() if key != "/BG"}
        elif _may_be_opaque(field["/AP"].get("/N")):
            opaque.append(place)
    if opaque:
        clipped = f"{' '.join(opaque)} W n\n".encode() + content
        others = form.get("/Fields", [])
        kind = {"Subtype": Name.Widget, "FT": Name.Btn, "Ff": _READ_ONLY_BUTTON}
        button = _add(pdf, page, clipped, area, T=f"Answers {len(others)}", **kind)
        form["/Fields"] = [*others, button]
    return "".join(backgrounds).encode()


def _may_be_opaque(look: object) -> bool:
    return not isinstance(look, pikepdf.Stream) or bool(
        pikepdf.parse_content_stream(look, _FILLING)
    )


def _add(
    pdf: pikepdf.Pdf, page: pikepdf.Page, content: bytes, area: Rectangle, **entries
) -> pikepdf.Object:
    states = {name: pikepdf.Object.parse(s.encode()) for name, s in states_of(content).items()}
    look = pdf.make_stream(
        zlib.compress(content),
        Filter=Name.FlateDecode,
        Type=Name.XObject,
        Subtype=Name.Form,
        BBox=area,
        Resources=Dictionary(ExtGState=Dictionary(states)),
    )
    common = {"Rect": area, "F": _PRINTED_AND_LOCKED, "AP": Dictionary(N=look), "P": page.obj}
    made = pdf.make_indirect(Dictionary(Type=Name.Annot, Border=[0, 0, 0], **common, **entries))
    page.obj["/Annots"] = [*page.obj["/Annots"], made]  # pages may share one array
    return made
