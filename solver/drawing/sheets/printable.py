"""Sheets as a web page that prints one to a page."""

from __future__ import annotations

from collections.abc import Sequence

from ..svg import escape_xml, sheets_svg
from .sheet import Sheet

_STYLE = """
body { margin: 0 }
svg { display: block; max-width: 100%; height: auto; margin: auto }
svg + svg { break-before: page }
@media screen { body { background: #e8e8e4 } svg { margin: 1rem auto } }
"""


def sheets_page(sheets: Sequence[Sheet], title: str) -> str:
    width, height = sheets[0].size
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape_xml(title)}</title>"
        f"<style>@page {{ size: {width}pt {height}pt; margin: 0 }}{_STYLE}</style>\n"
        f"{''.join(sheets_svg([sheet], title) for sheet in sheets)}</html>\n"
    )
