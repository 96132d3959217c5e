"""A small worksheet whose cells and list have known places, and ways to look at what is drawn."""

import io
from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
from glyph_photo.solver import Puzzle, solve
from glyph_photo.solver.model.frames import Frame
from glyph_photo.solver.model.puzzle import Cell, PrintedEntry
from PIL import Image

ROWS = ["PANTHERX", "XXXXXXXD", "ANTXXXXO", "XXXXXXXG", "XXCATXXX"]
WORDS = ("PANTHER", "ANT", "DOG", "CAT", "ZEBRA")
SIZE = (800, 400)


def paper(colour="white"):
    return Image.new("RGB", SIZE, colour)


def centre(row, column):
    return 70 + 50 * column, 80 + 50 * row


def entry_box(word):
    top = 60 + 50 * WORDS.index(word)
    return 560, top, 680, top + 20


def worksheet(printed=True, place=lambda x, y: (x, y), rows=ROWS, words=WORDS, **fields):
    """`place` moves every point, as another way of holding the camera would."""

    def frame(row, column):
        at, right, below = (
            place(*centre(row + r, column + c)) for r, c in ((0, 0), (0, 1), (1, 0))
        )
        return Frame(at, (right[0] - at[0], right[1] - at[1]), (below[0] - at[0], below[1] - at[1]))

    def entry(word):
        left, top, right, bottom = entry_box(word)
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return PrintedEntry(word, tuple(place(*corner) for corner in corners))

    cells = tuple(
        tuple(Cell(text, frame(r, c)) for c, text in enumerate(row)) for r, row in enumerate(rows)
    )
    entries = tuple(map(entry, words)) if printed else ()
    return solve(replace(Puzzle(cells, words, entries=entries), **fields))


def pixels(image):
    return np.asarray(image.convert("RGB"), int)


def near(image, word, margin=14):
    """The pixels of a printed entry and its badges."""
    left, top, right, bottom = entry_box(word)
    return pixels(image.crop((left - margin, top - margin, right + 70, bottom + margin)))


def pdf_picture(data, width):
    with pdfium.PdfDocument(data) as pdf:
        return pdf[0].render(scale=(width - 0.01) / pdf[0].get_width()).to_pil()


def pdf_texts(data):
    with pdfium.PdfDocument(io.BytesIO(data)) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]
