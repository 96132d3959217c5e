"""A clean picture of a grid, for a puzzle that has no picture of its own."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from ..model.frames import Frame
from ..model.puzzle import Cell, Puzzle

_PAPER, _TILE, _INK = (255, 255, 255), (243, 243, 240), (28, 30, 36)
_GRID_PIXELS = 1200  # the longer side that the pitch aims for
_PITCHES = (36, 160)  # the least and the most, in pixels
_MARGIN = 0.5  # pitches
_TILE_SIDE = 0.94  # pitches
_LETTER_SIZE = 0.54  # pitches
# Pillow looks for these in the system's font folders. Its own font has little beyond A to Z.
_FONTS = (
    "DejaVuSans.ttf",
    "arial.ttf",
    "Arial.ttf",
    "LiberationSans-Regular.ttf",
    "NotoSans-Regular.ttf",
    "NotoSansCJK-Regular.ttc",
    "Arial Unicode.ttf",
    "Nirmala.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "FreeSerif.ttf",
    "wqy-microhei.ttc",
    "unifont.otf",
)

_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def lay_out(puzzle: Puzzle) -> tuple[tuple[int, int], Puzzle]:
    """The size of the rendered picture, and the puzzle with its frames in that picture."""
    rows, columns = puzzle.shape
    pitch = min(max(_GRID_PIXELS // max(rows, columns, 1), _PITCHES[0]), _PITCHES[1])
    margin = round(_MARGIN * pitch)
    cells: list[list[Cell | None]] = [[None] * columns for _ in range(rows)]
    for (row, column), cell in puzzle.placed_cells():
        center = (margin + (column + 0.5) * pitch, margin + (row + 0.5) * pitch)
        cells[row][column] = replace(cell, frame=Frame(center, (pitch, 0), (0, pitch)))
    size = (columns * pitch + 2 * margin, rows * pitch + 2 * margin)
    return size, replace(puzzle, cells=tuple(map(tuple, cells)))


def render_grid(puzzle: Puzzle) -> tuple[Image.Image, Puzzle]:
    """An RGB picture, and the puzzle with its frames in that picture's pixels."""
    size, placed = lay_out(puzzle)
    image = Image.new("RGB", size, _PAPER)
    for _, cell in placed.placed_cells():
        if cell.frame:
            (x, y), pitch = cell.frame.center, round(cell.frame.across[0])
            image.paste(_tile(cell.text, pitch), (round(x - pitch / 2), round(y - pitch / 2)))
    return image, placed


@lru_cache(maxsize=256)
def _tile(text: str, pitch: int) -> Image.Image:
    side = 3 * pitch  # drawn large, because Pillow does not anti-alias shapes
    tile = Image.new("RGB", (side, side), _PAPER)
    draw = ImageDraw.Draw(tile)
    inset = side * (1 - _TILE_SIDE) / 2
    draw.rounded_rectangle((inset, inset, side - inset, side - inset), side / 7, _TILE)
    label = text.capitalize()
    font = _font_for(label, round(_LETTER_SIZE * side * len(label) ** -0.35))
    # Centre the capitals, not the line with its descenders.
    baseline = (side - draw.textbbox((0, 0), "H", font, anchor="ls")[1]) / 2
    draw.text((side / 2, baseline), label, _INK, font, anchor="ms")
    return tile.reduce(3)


def _font_for(text: str, size: int) -> _Font:
    for name in _FONTS:
        font = _system_font(name, size)
        if font and all(_has_glyph(font, character) for character in text):
            return font
    return ImageFont.load_default(size)


@lru_cache(maxsize=64)
def _system_font(name: str, size: int) -> ImageFont.FreeTypeFont | None:
    with suppress(OSError):
        return ImageFont.truetype(name, size)
    return None


def _has_glyph(font: ImageFont.FreeTypeFont, character: str) -> bool:
    absent = "\U0010ffff"
    return (font.getbbox(character), font.getlength(character)) != (
        font.getbbox(absent),
        font.getlength(absent),
    )
