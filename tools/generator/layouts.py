"""Pages on which it is hard to see where the grid ends."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from .boards import app_screen, boggle_board, dice_tray
from .camera import Camera, photograph
from .fonts import FONTS, font, stamp
from .pages import PageStyle, grid_block
from .puzzles import word_search
from .scene import Answer, Point, Position, Scene, compose
from .vocabulary import VOCABULARIES

_ROOM = 6  # pitches of paper round the grid


class _Page:
    """A bare grid, to be written around in its own type and by its own rows and columns."""

    def __init__(
        self,
        rng: Random,
        puzzle: Answer | None = None,
        ruled: bool = False,
        letter_height: float | None = None,
    ) -> None:
        puzzle = puzzle or word_search(rng.getrandbits(32), rng.randint(10, 14))
        height = letter_height or round(rng.uniform(0.38, 0.55), 2)
        self.style = PageStyle(rng.choice(FONTS), pitch=40, letter_height=height, ruled=ruled)
        block, room = grid_block(puzzle, self.style), _ROOM * self.style.pitch
        size = block.image.width + 2 * room, block.image.height + 2 * room
        self.scene = compose(size, self.style.paper, [(block, (room, room))])
        self.draw = ImageDraw.Draw(self.scene.image)
        self.rows, self.columns = puzzle.shape
        self.words = puzzle.words

    def at(self, row: float, column: float) -> Point:
        (x, y), pitch = self.scene.image.size, self.style.pitch
        return (
            x / 2 + (column - (self.columns - 1) / 2) * pitch,
            y / 2 + (row - (self.rows - 1) / 2) * pitch,
        )

    def write(self, row: float, column: float, text: str, anchor: str = "m") -> None:
        height = self.style.letter_height * self.style.pitch
        (x, y), face = self.at(row, column), font(self.style.font, height)
        x -= face.getlength(text[0]) / 2 * (anchor == "l")
        self.draw.text((x, y + height / 2), text, self.style.ink, face, f"{anchor}s")

    def list_below(self, row: float) -> Scene:
        for i, word in enumerate(self.words):
            self.write(row + i // 3, (i % 3 - 1) * 6.5 + (self.columns - 1) / 2, word)
        return self.scene


def _without(puzzle: Answer, places: Sequence[Position]) -> Answer:
    grid = [list(row) for row in puzzle.grid]
    for row, column in places:
        grid[row][column] = None
    kept = {w: line for w, line in puzzle.placements.items() if all(grid[r][c] for r, c in line)}
    return replace(puzzle, grid=grid, words=tuple(sorted(kept)), placements=kept)


def _list_against(rng: Random) -> Scene:
    page = _Page(rng)
    for row, word in enumerate(page.words):
        page.write(row, page.columns, word, "l")
    return page.scene


def _caption_against(rng: Random) -> Scene:
    page = _Page(rng)
    page.write(-1, (page.columns - 1) / 2, "FIND ALL OF THE HIDDEN WORDS")
    page.write(page.rows, 0, VOCABULARIES["en"].instructions[:45], "l")
    return page.list_below(page.rows + 1.5)


def _centred_list(rng: Random) -> Scene:
    page = _Page(rng)
    return page.list_below(page.rows)


def _dashed_border(rng: Random) -> Scene:
    page = _Page(rng)
    for i in range(page.rows):
        for edge in (-1, page.rows):
            page.draw.line((page.at(i - 0.25, edge), page.at(i + 0.25, edge)), page.style.ink, 3)
            page.draw.line((page.at(edge, i - 0.25), page.at(edge, i + 0.25)), page.style.ink, 3)
    return page.list_below(page.rows + 1.5)


def _reverse_cells(rng: Random) -> Scene:
    page = _Page(rng)
    lines = list(page.scene.answer.placements.values())[:4]
    for row, column in {(0, 0), (0, 1), (0, 2)}.union(*lines):
        box = tuple(
            map(round, (*page.at(row - 0.5, column - 0.5), *page.at(row + 0.5, column + 0.5)))
        )
        left, top, right, bottom = box
        cell = page.scene.image.crop((left, top, right, bottom))
        page.scene.image.paste(ImageOps.invert(cell), (left, top))
    return page.list_below(page.rows + 1)


def _found_words_on_labels(rng: Random) -> Scene:
    """Small white letters on red boxes that hug them, crowded into one corner."""
    page = _Page(rng, word_search(rng.getrandbits(32), 14), letter_height=0.26)
    for row, texts in enumerate(page.scene.answer.grid):
        for column, text in enumerate(texts):
            if text and rng.random() < (0.8 if row + column < page.rows else 0.15):
                box = page.at(row - 0.26, column - 0.18), page.at(row + 0.26, column + 0.18)
                page.draw.rectangle(box, (255, 0, 0))
                height = page.style.letter_height * page.style.pitch
                spot = page.at(row, column)
                stamp(page.scene.image, spot, text, page.style.font, height, (255, 255, 255))
    return page.scene


def _struck_key(rng: Random) -> Scene:
    page = _Page(rng)
    for line in page.scene.answer.placements.values():
        page.draw.line((page.at(*line[0]), page.at(*line[-1])), page.style.ink, 2)
    return page.list_below(page.rows + 1)


def _blank_cell(rng: Random) -> Scene:
    spaces = [(rng.randint(1, 4), rng.randint(1, 10)), (rng.randint(6, 10), rng.randint(1, 10))]
    page = _Page(rng, _without(word_search(rng.getrandbits(32)), spaces), rng.random() < 0.5)
    return page.list_below(page.rows + 1)


def _thin_limbs(rng: Random) -> Scene:
    legs = [(r, c) for r in range(10, 14) for c in range(14) if c not in (1, 5, 6, 11, 12)]
    page = _Page(rng, _without(word_search(rng.getrandbits(32), 14), legs))
    return page.list_below(page.rows + 1)


def _coordinates(rng: Random) -> Scene:
    page = _Page(rng)
    height = page.style.letter_height * page.style.pitch
    for i in range(page.rows):
        for spot, name in ((page.at(-1, i), chr(ord("A") + i)), (page.at(i, -1), str(i + 1))):
            stamp(page.scene.image, spot, name, page.style.font, height, page.style.ink)
    return page.list_below(page.rows + 1)


def _cut_corners(rng: Random) -> Scene:
    corners = rng.choice(([(0, 4), (4, 0)], [(0, 0), (0, 4), (4, 0), (4, 4)]))
    board = _without(boggle_board(rng.getrandbits(32), 5), corners)
    return app_screen(board, rng.getrandbits(32), points=False, badges=0)


def _speckled_table(rng: Random) -> Scene:
    tray = dice_tray(boggle_board(rng.getrandbits(32)), rng.getrandbits(32))
    table = compose((1400, 1800), (60, 110, 116), [(tray, (350, 550))])
    specks = Image.new("L", table.image.size)
    draw, noise = ImageDraw.Draw(specks), np.random.default_rng(rng.getrandbits(32))
    for x, y, width, height in noise.uniform(
        (0, 0, 2, 2), (1400, 1800, 14, 14), (7000, 4)
    ).tolist():
        draw.ellipse((x, y, x + width, y + height), rng.randint(90, 255))
    specks.paste(0, (350, 550, 350 + tray.image.width, 550 + tray.image.height))
    table.image.paste((225, 230, 225), mask=specks)
    return photograph(table, Camera(curl=0, table=False, margin=0))


_LAYOUTS: dict[str, Callable[[Random], Scene]] = {
    "list against the grid": _list_against,
    "caption against the grid": _caption_against,
    "centred list": _centred_list,
    "dashed border": _dashed_border,
    "cells in reverse colour": _reverse_cells,
    "found words on labels": _found_words_on_labels,
    "struck key": _struck_key,
    "blank cell": _blank_cell,
    "thin limbs": _thin_limbs,
    "coordinates": _coordinates,
    "cut corners": _cut_corners,
    "speckled table": _speckled_table,
}
LAYOUTS = tuple(_LAYOUTS)


def hard_layout(kind: str, seed: int = 0) -> Scene:
    """A page of one of LAYOUTS."""
    return _LAYOUTS[kind](Random(seed))
