"""Word searches whose lists are set in the many ways that worksheets and apps set them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, get_args

from PIL import ImageDraw

from .camera import SCANNER, Camera, photograph
from .fonts import FONTS, font
from .pages import Case, PageStyle, grid_block, text_block
from .puzzles import word_search
from .scene import Answer, Scene, compose

Marker = Literal["none", "bullet", "dash", "number", "box", "chip", "ruled"]
Box = tuple[float, float, float, float]  # left, top, right, bottom

_MARGIN = 70  # pixels
_RECASE = {"upper": str.upper, "lower": str.lower, "title": str.title}
_HEADINGS = ("", "", "TRY TO FIND", "Word Bank", "Words to find:", "Hidden in the grid")


@dataclass(frozen=True, slots=True)
class ListStyle:
    font: str = "carlito"
    height: float = 18  # pixels of a capital
    step: float = 2.0  # capital heights from line to line
    columns: int = 2
    gap: float = 5.5  # capital heights from the longest word to the next column's
    case: Case = "upper"
    marker: Marker = "none"
    centred: bool = False
    title: str = "Word Search"
    heading: str = ""  # on the line above the first column
    heading_font: str | None = None  # None: the list's
    footer: str = ""  # on the line below the first column
    struck: tuple[str, ...] = ()
    printed_as: dict[str, str] = field(default_factory=dict[str, str])  # such as "Wise (Men)"


def list_page(puzzle: Answer, style: ListStyle | None = None) -> tuple[Scene, list[Box]]:
    """A page with the list below its grid, and where each of the words is printed."""
    style = style or ListStyle()
    grid = grid_block(puzzle, PageStyle())
    title = text_block([style.title or " "], PageStyle(), 2.0)
    face, step = font(style.font, style.height), style.step * style.height
    texts = [style.printed_as.get(word, _RECASE[style.case](word)) for word in puzzle.words]
    length = math.ceil(len(texts) / style.columns)
    longest = max(map(face.getlength, texts))
    pitch = longest + style.gap * style.height
    grid_top = _MARGIN + title.image.height
    top = grid_top + grid.image.height + 2 * style.height + step
    width = 2 * _MARGIN + max(grid.image.width, round(style.columns * pitch))
    size = width, round(top + (length + 1) * step) + _MARGIN
    page = compose(
        size, (255, 255, 255), [(title, (_MARGIN, _MARGIN)), (grid, (_MARGIN, grid_top))]
    )

    draw = ImageDraw.Draw(page.image)
    indent = 0 if style.marker in ("none", "ruled") else 2.4 * style.height
    heading_face = font(style.heading_font or style.font, style.height)
    draw.text((_MARGIN, top - step), style.heading, "black", heading_face, "ls")
    draw.text((_MARGIN, top + length * step), style.footer, "black", face, "ls")
    boxes: list[Box] = []
    for index, (word, text) in enumerate(zip(puzzle.words, texts, strict=True)):
        column, row = divmod(index, length)
        margin, baseline = _MARGIN + column * pitch + indent, top + row * step
        left = margin + style.centred * (longest - face.getlength(text)) / 2
        box = left, baseline - style.height, left + face.getlength(text), baseline
        _mark(draw, box, index, style)
        if style.marker == "ruled":
            cell = margin - style.height, (box[1] + box[3] - step) / 2
            draw.rectangle((*cell, cell[0] + pitch, cell[1] + step), outline="black")
        draw.text((left, baseline), text, "black", face, "ls")
        if word in style.struck:
            level = baseline - 0.45 * style.height
            draw.line((left - 2, level, box[2] + 2, level), "black", round(style.height / 9))
        boxes.append(box)
    return page, boxes


def _mark(draw: ImageDraw.ImageDraw, box: Box, index: int, style: ListStyle) -> None:
    left, top, right, bottom = box
    unit = style.height
    sign = {"bullet": "•", "dash": "-", "number": f"{index + 1}."}.get(style.marker, "")
    draw.text((left - 0.5 * unit, bottom), sign, "black", font(style.font, unit), "rs")
    if style.marker == "box":
        draw.rectangle(
            (left - 1.6 * unit, top, left - 0.6 * unit, bottom), outline="black", width=2
        )
    if style.marker == "chip":
        pad, x, y = 0.8 * unit, left - 1.7 * unit, (top + bottom) / 2
        draw.rounded_rectangle(
            (left - 3 * unit, top - pad, right + unit, bottom + pad), unit, "#ddd"
        )
        draw.circle((x, y), 1.1 * unit, "#666")
        draw.line(
            (x - unit / 2, y, x - unit / 6, y + unit / 3, x + unit / 2, y - unit / 3), "white", 2
        )


def random_list_page(seed: int, photographed: bool = False) -> Scene:
    rng = Random(seed)
    puzzle = word_search(
        seed, rng.randint(11, 15), phrases=rng.randint(0, 2), absent=rng.choice((0, 0, 1))
    )
    marker = rng.choice(get_args(Marker))
    style = ListStyle(
        font=rng.choice(FONTS),
        height=rng.uniform(10, 22),
        step=rng.uniform(2.6, 3.2) if marker in ("chip", "ruled") else rng.uniform(1.55, 2.6),
        columns=rng.randint(1, 4),
        case=rng.choice(get_args(Case)),
        marker=marker,
        centred=rng.random() < 0.25,
        heading=rng.choice(_HEADINGS),
        heading_font=rng.choice((None, "go-bold")),
        struck=tuple(word for word in puzzle.words if seed % 5 == 0 and rng.random() < 0.4),
    )
    page, _ = list_page(puzzle, style)
    camera = Camera(rotation=rng.uniform(-12, 12), perspective=0.15, curl=0.04, blur=0.9, jpeg=70)
    size = round(max(page.image.size) * rng.uniform(0.7, 1.4))
    return photograph(page, replace(camera if photographed else SCANNER, size=size), seed)
