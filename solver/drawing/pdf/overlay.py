"""Add vector marks to someone's PDF, and change nothing else that can be kept."""

# pikepdf's objects are typed by the file, not by its annotations.
# pyright: basic

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import pikepdf

from ..options import Warn, python_warning
from .files import name_of, open_to_edit, save_pdf
from .marks import PageMarks
from .page import mark_page

# What one page needs of its book. The rest, such as bookmarks, is about the other pages too.
_KEPT = {"/Type", "/Version", "/Extensions", "/Pages", "/OCProperties", "/AcroForm"}
_KEPT |= {"/OutputIntents", "/Metadata", "/Lang", "/ViewerPreferences"}
_PDF_A = "{http://www.aiim.org/pdfa/ns/id/}"
_DEEPEST_FIELD = 32  # a damaged form may go round in a circle


def overlay_pdf_page(
    source: Path | bytes, password: str | None, number: int, marks: PageMarks, warn: Warn
) -> bytes:
    """Return one page, counted from 1, with its marks, as a PDF of its own."""
    stream = io.BytesIO()
    with open_to_edit(source, password) as pdf:
        _withdraw_claims(pdf, name_of(source), warn)
        if len(pdf.pages) > 1:
            _keep_only(pdf, number - 1)
        mark_page(pdf, pdf.pages[0], marks)
        save_pdf(pdf, stream)
    return stream.getvalue()


def overlay_pdf(
    source: Path,
    password: str | None,
    marks: Iterable[PageMarks],
    stream: BinaryIO,
    warn: Warn = python_warning,
) -> None:
    """Write the whole PDF with `marks` on its pages, keeping its bookmarks and encryption."""
    with open_to_edit(source, password) as pdf:
        for page, page_marks in zip(pdf.pages, marks, strict=True):
            mark_page(pdf, page, page_marks)
        _withdraw_claims(pdf, name_of(source), warn)
        save_pdf(pdf, stream)


def _withdraw_claims(pdf: pikepdf.Pdf, name: str, warn: Warn) -> None:
    """Warn that marks break a signature, and remove a PDF/A claim, which they also break."""
    form = pdf.Root.get("/AcroForm")
    fields = _all_fields(form.get("/Fields", []) if form else [])
    if "/Perms" in pdf.Root or any(_is_signature(field.get("/V")) for field in fields):
        warn(f"{name} is signed. The signature is broken in the marked copy: keep the original.")
    if isinstance(pdf.Root.get("/Metadata"), pikepdf.Stream):
        metadata = pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False)
        if claims := [key for key in metadata if key.startswith(_PDF_A)]:
            with metadata:
                for key in claims:
                    del metadata[key]
            warn(f"{name} is PDF/A. The marked copy is an ordinary PDF, and does not claim to be.")


def _is_signature(value: object) -> bool:
    return isinstance(value, pikepdf.Dictionary) and ("/ByteRange" in value or "/Contents" in value)


def _all_fields(fields: Iterable, depth: int = 0) -> Iterator[pikepdf.Dictionary]:
    for field in fields if depth < _DEEPEST_FIELD else ():
        if isinstance(field, pikepdf.Dictionary):
            yield field
            yield from _all_fields(field.get("/Kids", []), depth + 1)


def _keep_only(pdf: pikepdf.Pdf, index: int) -> None:
    """Delete every other page. Copying this one to a new file would lose the encryption."""
    page, others = pdf.pages[index], [p.obj for i, p in enumerate(pdf.pages) if i != index]
    del pdf.pages[index + 1 :]
    del pdf.pages[:index]
    for other in others:  # a link may still lead to one, and would bring it all along
        for key in other.keys():  # noqa: SIM118
            del other[key]
    for key in set(pdf.Root.keys()) - _KEPT:
        del pdf.Root[key]
    if form := pdf.Root.get("/AcroForm"):
        shown = {a.objgen for a in _all_fields(page.obj.get("/Annots", []))}
        form["/Fields"] = _fields_among(form.get("/Fields", []), shown)
        for key in {"/XFA", "/CO"} & set(form.keys()):
            del form[key]
    pdf.remove_unreferenced_resources()


def _fields_among(fields: Iterable, shown: set[tuple[int, int]], depth: int = 0) -> list:
    kept = []
    for field in fields if depth < _DEEPEST_FIELD else ():
        if isinstance(field, pikepdf.Dictionary):
            if kids := _fields_among(field.get("/Kids", []), shown, depth + 1):
                field["/Kids"] = kids
            if kids or field.objgen in shown:
                kept.append(field)
    return kept
