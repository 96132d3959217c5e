"""Books with real text, as a publisher's program writes them, and simulated scans of any PDF."""

# fpdf2 and pypdfium2 are only partly annotated.
# pyright: basic

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
from fpdf import FPDF

from .camera import SCANNER, photograph
from .scene import Answer, Scene

WIDTH, HEIGHT = 432, 648  # points
_SCAN_SIDE = 1500  # pixels


class Typeset:
    """A PDF in the making. `pdf` is there for whatever else a page should have."""

    def __init__(self) -> None:
        self.pdf = FPDF(unit="pt", format=(WIDTH, HEIGHT))
        self.pdf.set_auto_page_break(False)

    def puzzle(self, answer: Answer, title: str = "", *, listed: bool = True) -> Typeset:
        self.pdf.add_page()
        self.text(title, WIDTH / 2, 60, 16)
        self.grid(answer, 66, 80, 300)
        self.words(answer.words if listed else (), 420)
        return self

    def list_page(self, words: Sequence[str], title: str = "Find these words") -> Typeset:
        self.pdf.add_page()
        self.text(title, WIDTH / 2, 80, 18)
        self.words(words, 140)
        return self

    def keys(self, keys: Sequence[tuple[Answer, str]]) -> Typeset:
        """Up to four, each with its title."""
        self.pdf.add_page()
        for i, (answer, title) in enumerate(keys):
            left, top = 26 + i % 2 * 205, 90 + i // 2 * 260
            self.text(title, left + 88, top - 14, 11)
            self.grid(answer, left, top, 176, marked=True)
        return self

    def grid(self, answer: Answer, left: float, top: float, side: float, marked=False) -> None:
        pitch = side / max(answer.shape)

        def center(row: int, column: int) -> tuple[float, float]:
            return left + (column + 0.5) * pitch, top + (row + 0.5) * pitch

        for cells in answer.placements.values() if marked else ():
            with self.pdf.local_context(draw_color=205, line_width=0.7 * pitch, stroke_cap_style=1):
                self.pdf.line(*center(*cells[0]), *center(*cells[-1]))
        for r, row in enumerate(answer.grid):
            for c, letter in enumerate(row):
                self.text(letter or "", *center(r, c), 0.6 * pitch)

    def words(self, words: Sequence[str], top: float) -> None:
        for i, word in enumerate(words):
            self.text(word, WIDTH * (i % 3 + 1) / 4, top + i // 3 * 22, 11)

    def text(self, text: str, x: float, y: float, size: float) -> None:
        """Centred on the place."""
        if text:
            self.pdf.set_font("helvetica", size=size)
            self.pdf.text(x - self.pdf.get_string_width(text) / 2, y + 0.36 * size, text)

    def save(self, path: Path) -> Path:
        path.write_bytes(self.pdf.output())
        return path


def printed_pages(path: Path) -> Iterator[Scene]:
    with pdfium.PdfDocument(path) as pdf:
        for page in pdf:
            scale = _SCAN_SIDE / max(page.get_size())
            yield Scene(page.render(scale).to_pil().convert("RGB"))  # pyright: ignore[reportArgumentType]


def scanned_pages(path: Path) -> Iterator[Scene]:
    for number, page in enumerate(printed_pages(path)):
        yield photograph(page, replace(SCANNER, rotation=(-1) ** number * 1.2), number)
