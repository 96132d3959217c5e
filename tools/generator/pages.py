"""Typeset word searches on a clean page."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from PIL import Image, ImageDraw

from .fonts import font, stamp
from .marks import Marks, mark_words
from .scene import Answer, Colour, Scene, compose, stack
from .vocabulary import VOCABULARIES

ListPlace = Literal["below", "above", "left", "right"]
ListForm = Literal["columns", "bullets", "numbers", "commas"]
Case = Literal["upper", "lower", "title"]

_LINE_SPACING = 2.1  # capital heights


@dataclass(frozen=True, slots=True)
class PageStyle:
    font: str = "carlito"  # one of FONTS; caladea and karla have no Cyrillic
    text_font: str | None = None  # of all but the grid; None: the same
    pitch: int = 48  # pixels from row to row
    stretch: float = 1.0  # column pitch over row pitch
    letter_height: float = 0.5  # of a capital, in pitches
    text_height: float = 0.38  # of a capital of the list, in pitches
    lower_case: bool = False
    border: bool = False
    ruled: bool = False
    ink: Colour = (20, 20, 24)
    paper: Colour = (255, 255, 255)
    title: str | None = None  # None: the language's usual one
    instructions: bool = False
    footer: str = ""
    list_place: ListPlace | None = "below"  # None prints no list
    list_form: ListForm = "columns"
    list_case: Case = "upper"
    marks: Marks | None = None
    across: bool = False  # several puzzles stand side by side, not one under another
    margin: float = 1.5  # in pitches
    aspect: float | None = None  # pad the page to this height over width

    def light_on_dark(self) -> PageStyle:
        return replace(self, ink=(240, 240, 235), paper=(24, 30, 48))


def print_page(*puzzles: Answer, style: PageStyle | None = None, seed: int = 0) -> Scene:
    """A page of one or more puzzles, each with its title and list. `seed` moves the marks."""
    style = style or PageStyle()
    rng = Random(seed)
    panels = [_panel(puzzle, style, rng) for puzzle in puzzles]
    return sheet([stack(panels, style.paper, 2 * style.pitch, across=style.across)], style)


def sheet(blocks: Sequence[Scene], style: PageStyle) -> Scene:
    """Set blocks one under another, inside the page's margins and above its footer."""
    body = stack(blocks, style.paper, style.pitch)
    margin = round(style.margin * style.pitch)
    width, height = (side + 2 * margin for side in body.image.size)
    height += style.pitch * bool(style.footer)
    if style.aspect:
        width = max(width, round(height / style.aspect))
        height = round(width * style.aspect)
    page = compose(
        (width, height), style.paper, [(body, ((width - body.image.width) // 2, margin))]
    )
    if style.footer:
        spot = width / 2, height - margin * 0.7
        name = style.text_font or style.font
        stamp(
            page.image, spot, style.footer, name, 0.8 * style.text_height * style.pitch, style.ink
        )
    return page


def text_block(lines: Sequence[str], style: PageStyle, size: float = 1.0) -> Scene:
    """Left-aligned lines, `size` times as large as the list's."""
    height = size * style.text_height * style.pitch
    face = font(style.text_font or style.font, height)
    width = math.ceil(max(face.getlength(line) for line in lines)) + 2
    image = Image.new("RGB", (width, math.ceil(len(lines) * height * _LINE_SPACING)), style.paper)
    draw = ImageDraw.Draw(image)
    for i, line in enumerate(lines):
        draw.text((1, round((i * _LINE_SPACING + 1.5) * height)), line, style.ink, face, "ls")
    return Scene(image)


def paragraph(pieces: Sequence[str], width: int, style: PageStyle, size: float = 1.0) -> Scene:
    """Pieces of text with spaces between, wrapped to a width in pixels."""
    face = font(style.text_font or style.font, size * style.text_height * style.pitch)
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if face.getlength(f"{lines[-1]} {piece}") <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return text_block(lines, style, size)


def grid_block(puzzle: Answer, style: PageStyle) -> Scene:
    rows, columns = puzzle.shape
    across, down = round(style.pitch * style.stretch), style.pitch
    rule = max(1, style.pitch // 32)
    pad = 2 * rule + (0 if style.ruled else style.pitch // 4)
    image = Image.new("RGB", (columns * across + 2 * pad, rows * down + 2 * pad), style.paper)
    draw = ImageDraw.Draw(image)
    puzzle = puzzle.laid_out((pad, pad), (across, down))
    for texts, centers in zip(puzzle.grid, puzzle.centers, strict=True):
        for text, center in zip(texts, centers, strict=True):
            if not (text and center):
                continue
            shown = text.lower() if style.lower_case else text
            stamp(image, center, shown, style.font, style.letter_height * down, style.ink)
            if style.ruled:
                left, top = center[0] - across / 2, center[1] - down / 2
                box = left, top, left + across + rule - 1, top + down + rule - 1
                draw.rectangle(box, outline=style.ink, width=rule)
    if style.border:
        draw.rectangle((0, 0, image.width - 1, image.height - 1), outline=style.ink, width=2 * rule)
    return Scene(image, (puzzle,))


def _panel(puzzle: Answer, style: PageStyle, rng: Random) -> Scene:
    if not style.list_place:
        puzzle = replace(puzzle, words=())
    body = grid_block(puzzle, style)
    if style.marks:
        body = replace(body, image=mark_words(body.image, body.answer, style.marks, style.ink, rng))
    gap = style.pitch * 3 // 4
    if puzzle.words:
        parts = [body, _list_block(puzzle.words, body.image.size, style)]
        if style.list_place in ("above", "left"):
            parts.reverse()
        body = stack(parts, style.paper, gap, across=style.list_place in ("left", "right"))

    vocabulary = VOCABULARIES[puzzle.lang]
    title = vocabulary.title if style.title is None else style.title
    heading = [text_block([title], style, 2.0)] if title else []
    if style.instructions:
        heading.append(paragraph(vocabulary.instructions.split(), body.image.width, style, 0.8))
    return stack([*heading, body], style.paper, gap * 2 // 3)


def _list_block(words: Sequence[str], grid_size: tuple[int, int], style: PageStyle) -> Scene:
    recase = {"upper": str.upper, "lower": str.lower, "title": str.title}[style.list_case]
    items = [recase(word) for word in words]
    beside = style.list_place in ("left", "right")
    width, height = grid_size
    if style.list_form == "commas":
        pieces = [f"{item}," for item in items[:-1]] + items[-1:]
        return paragraph(pieces, width // 2 if beside else width, style)
    if style.list_form == "bullets":
        items = [f"• {item}" for item in items]
    elif style.list_form == "numbers":
        items = [f"{number}. {item}" for number, item in enumerate(items, 1)]

    text_height = style.text_height * style.pitch
    gap = round(3 * text_height)
    if beside:
        count = math.ceil(len(items) * text_height * _LINE_SPACING / height)
    else:
        face = font(style.text_font or style.font, text_height)
        count = max(1, int((width + gap) / (max(map(face.getlength, items)) + gap)))
    length = math.ceil(len(items) / count)
    columns = [text_block(items[i : i + length], style) for i in range(0, len(items), length)]
    return stack(columns, style.paper, gap, across=True)
