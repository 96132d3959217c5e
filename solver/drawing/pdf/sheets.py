"""Sheets as a PDF with real text. fpdf2 embeds the fonts, and the other shapes go beneath."""

# pyright: basic

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import pikepdf

from ..fonts import load_font
from ..lettering import PLAIN_FEATURES, shape_text, warn_of_missing_fonts
from ..options import Warn
from ..shapes import Text
from ..sheets.sheet import Sheet
from .marks import PageMarks
from .page import add_states

if TYPE_CHECKING:
    from fpdf import FPDF

# Where fpdf2 puts a cell's baseline: this many ems under the middle of the cell.
_CELL_BASELINE = 0.3


def sheets_pdf(
    sheets: Iterable[Sheet], warn: Warn, title: str = "", password: str | None = None
) -> bytes:
    """Return the sheets as one PDF, which is encrypted with AES-256 if there is a `password`."""
    from fpdf import FPDF  # slow to load, and `batch` imports this module even with no keys

    writer, families, beneath, lacking = FPDF(unit="pt"), {}, [], {}
    writer.set_auto_page_break(False)
    writer.c_margin = 0
    for sheet in sheets:
        warn_of_missing_fonts(sheet.shapes, lacking.setdefault)
        writer.add_page(format=sheet.size)
        texts = [shape for shape in sheet.shapes if isinstance(shape, Text)]
        for colour, group in groupby(texts, lambda text: text.colour):
            writer.set_text_color(*colour)
            for text in group:
                _write(writer, families, text)
        drawn = [shape for shape in sheet.shapes if not isinstance(shape, Text)]
        beneath.append((sheet.size[1], PageMarks.of(drawn)))
    for sentence in lacking:
        warn(sentence)
    stream = io.BytesIO()
    with pikepdf.open(io.BytesIO(writer.output())) as pdf:
        for page, (height, marks) in zip(pdf.pages, beneath, strict=False):
            content = marks.content
            add_states(page, content)
            page.contents_add(b"q 1 0 0 -1 0 %.2f cm\n%bQ\n" % (height, content), prepend=True)
        del pdf.docinfo["/CreationDate"]  # the same puzzle gives the same file
        if title:
            pdf.docinfo["/Title"] = title.encode(errors="replace").decode()
        del pdf.trailer["/ID"]
        encryption = pikepdf.Encryption(user=password, owner=password) if password else None
        pdf.save(stream, encryption=encryption, deterministic_id=not password, min_version="1.4")
    return stream.getvalue()


def _write(writer: FPDF, families: dict[Path, str], text: Text) -> None:
    line, (x, y), size = shape_text(text.text, text.bold), text.frame.center, text.frame.down[1]
    baseline = y + line.baseline * size
    for run in line.runs:
        if run.font not in families:
            families[run.font] = f"font{len(families)}"
            writer.add_font(families[run.font], fname=run.font)
        writer.set_font(families[run.font], size=size)
        font = load_font(run.font)
        letters = "".join(c if font.get_nominal_glyph(ord(c)) else "□" for c in run.text)
        unshaped = [font.get_nominal_glyph(ord(letter)) for letter in run.text]
        is_plain = [glyph.number for glyph in run.glyphs] == unshaped
        if len(letters) == 1 or (is_plain and not any(map(unicodedata.combining, letters))):
            writer.text(x + run.left * size, baseline, letters)
        else:
            direction = "rtl" if run.leftwards else "ltr"
            writer.set_text_shaping(True, features=PLAIN_FEATURES, direction=direction)
            writer.set_xy(x + run.left * size, baseline - (0.5 + _CELL_BASELINE) * size)
            writer.cell(h=size, text=letters)
            writer.set_text_shaping(False)
