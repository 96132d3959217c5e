"""Render puzzles whose answers are known, and degrade them as a camera does. All of it is seeded.

puzzle = word_search(seed=1, rows=12, columns=12)
page = print_page(puzzle, style=PageStyle(list_place="right", ruled=True))
photo = photograph(page, Camera(rotation=30, curl=0.05), seed=1)
photo.save("photo.jpg")
photo.answer.grid, photo.answer.placements["OTTER"], photo.answer.centers[0][0]
"""

from .boards import app_screen, boggle_board, dice_tray
from .books import book_pages, write_pdf
from .camera import SCANNER, Camera, photograph
from .fonts import FONT_PACKAGES, FONTS
from .layouts import LAYOUTS, hard_layout
from .negatives import NEGATIVES, negative
from .pages import PageStyle, print_page
from .puzzles import SHAPES, word_search
from .scene import Answer, Scene
from .variety import random_page

__all__ = [
    "FONTS",
    "FONT_PACKAGES",
    "LAYOUTS",
    "NEGATIVES",
    "SCANNER",
    "SHAPES",
    "Answer",
    "Camera",
    "PageStyle",
    "Scene",
    "app_screen",
    "boggle_board",
    "book_pages",
    "dice_tray",
    "hard_layout",
    "negative",
    "photograph",
    "print_page",
    "random_page",
    "word_search",
    "write_pdf",
]
