"""Whole puzzle books, a page at a time."""

# pypdfium2 has no type annotations.
# pyright: basic

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import pypdfium2 as pdfium

from .camera import SCANNER, photograph
from .negatives import negative
from .pages import PageStyle, paragraph, print_page, sheet, text_block
from .puzzles import word_search
from .scene import Scene
from .vocabulary import VOCABULARIES

PAGE_HEIGHT = 648  # points, of the longer side
_STYLE = PageStyle(font="pt-sans", pitch=72, border=True, aspect=1.5)


def book_pages(
    puzzles: int, seed: int = 0, *, size: int = 15, keys: int = 0, scanned: bool = False
) -> Iterator[Scene]:
    """A cover, the puzzles, then a blank page and answer keys to the first `keys` of them.

    In a simulated scan every 7th page lies upside down and every 10th on its side.
    """
    rng = Random(seed)
    for number, page in enumerate(_clean_pages(puzzles, seed, size, keys), 1):
        if scanned:
            turn = 180 if number % 7 == 0 else 90 if number % 10 == 0 else 0
            scanner = replace(SCANNER, rotation=turn + rng.uniform(-2, 2), blur=0.9, shadow=0.2)
            page = photograph(page, scanner, seed + number)
        yield page


def _clean_pages(puzzles: int, seed: int, size: int, keys: int) -> Iterator[Scene]:
    instructions = paragraph(VOCABULARIES["en"].instructions.split(), 900, _STYLE)
    yield sheet(
        [text_block(["A Little Book", "of Word Searches"], _STYLE, 3), instructions], _STYLE
    )
    for i in range(puzzles):
        style = replace(_STYLE, title=f"Puzzle {i + 1}", footer=str(i + 2))
        yield print_page(word_search(seed + i, size), style=style)
    if keys:
        yield negative("blank")
    for i in range(keys):
        style = replace(_STYLE, title=f"Solution {i + 1}", list_place=None, marks="key")
        yield print_page(word_search(seed + i, size), style=style)


def write_pdf(pages: Iterable[Scene], path: str | Path, quality: int = 70) -> Path:
    """One JPEG a page. A centre in points is its pixels times PAGE_HEIGHT over the longer side."""
    with pdfium.PdfDocument.new() as pdf:
        for scene in pages:
            scale = PAGE_HEIGHT / max(scene.image.size)
            width, height = scene.image.width * scale, scene.image.height * scale
            picture = pdfium.PdfImage.new(pdf)
            picture.load_jpeg(io.BytesIO(scene.jpeg(quality)), inline=True)
            picture.set_matrix(pdfium.PdfMatrix().scale(width, height))
            page = pdf.new_page(width, height)
            page.insert_obj(picture)
            page.gen_content()
            page.close()
        pdf.save(path)
    return Path(path)
