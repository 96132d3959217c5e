"""Pages that look a little like a puzzle and hold none."""

from __future__ import annotations

import calendar
import textwrap
from collections.abc import Callable
from dataclasses import replace
from random import Random

from PIL import Image, ImageDraw

from .fonts import FONTS, stamp
from .pages import PageStyle, grid_block, paragraph, sheet, text_block
from .scene import Answer, Scene
from .vocabulary import PROSE, VOCABULARIES

_MONOSPACED = ("pt-mono", "go-mono")


def _table(title: str, rows: list[list[str | None]], style: PageStyle) -> list[Scene]:
    return [text_block([title], style, 2), Scene(grid_block(Answer(rows), style).image)]


def _sudoku(rng: Random, style: PageStyle) -> list[Scene]:
    digits, given = rng.sample("123456789", 9), rng.choice([0.4, 0.6, 1.0])
    rows: list[list[str | None]] = [
        [digits[(3 * r + r // 3 + c) % 9] if rng.random() < given else " " for c in range(9)]
        for r in range(9)
    ]
    return _table("Sudoku", rows, replace(style, ruled=True, border=True, pitch=72))


def _calendar(rng: Random, style: PageStyle) -> list[Scene]:
    year, month = rng.randrange(1990, 2040), rng.randrange(1, 13)
    rows: list[list[str | None]] = [[*"MTWTFSS"]]
    for week in calendar.monthcalendar(year, month):
        rows.append([str(day or " ") for day in week])
    style = replace(style, ruled=rng.random() < 0.5, pitch=84, letter_height=0.32)
    return _table(f"{calendar.month_name[month]} {year}", rows, style)


def _keyboard(rng: Random, style: PageStyle) -> list[Scene]:
    pitch = 84
    key, ink = rng.choice([((40, 40, 44), (235, 235, 235)), ((238, 238, 238), (30, 30, 30))])
    image = Image.new("RGB", (13 * pitch, 11 * pitch // 2), (150, 152, 158))
    draw = ImageDraw.Draw(image)
    rows = {"1234567890-=": 0.7, "QWERTYUIOP[]": 1.2, "ASDFGHJKL;'": 1.45, "ZXCVBNM,./": 1.95}
    for r, (keys, indent) in enumerate(rows.items()):
        for c, text in enumerate(keys):
            x, y, half = (indent + c) * pitch, (r + 0.75) * pitch, pitch * 0.44
            draw.rounded_rectangle((x - half, y - half, x + half, y + half), 8, key)
            stamp(image, (x, y), text, style.font, pitch * 0.3, ink)
    draw.rounded_rectangle((3.5 * pitch, 4.3 * pitch, 9.4 * pitch, 5.2 * pitch), 8, key)
    return [Scene(image)]


def _sentences(rng: Random) -> str:
    sentences = PROSE.rstrip(".").split(". ") * 3
    return ". ".join(rng.sample(sentences, len(sentences))) + "."


def _prose(rng: Random, style: PageStyle) -> list[Scene]:
    return [text_block(["The Crossing"], style, 2), paragraph(_sentences(rng).split(), 950, style)]


def _monospaced(rng: Random, style: PageStyle) -> list[Scene]:
    text = _sentences(rng)
    lines = textwrap.wrap(text.upper() if rng.random() < 0.5 else text, rng.randrange(44, 70))
    return [text_block(lines, replace(style, font=rng.choice(_MONOSPACED)))]


def _code(rng: Random, style: PageStyle) -> list[Scene]:
    lines: list[str] = []
    for _ in range(5):
        name, item, total = (word.lower() for word in rng.sample(VOCABULARIES["en"].words, 3))
        lines += [
            f"def count_{name}(rows, limit={rng.randrange(99)}):",
            f"    {total} = [{item} for {item} in rows if {item} < limit]",
            f"    assert len({total}) > 0, 'no {name}'",
            f"    return sum({total}) / len({total})",
            "",
        ]
    return [text_block(lines, replace(style, font=rng.choice(_MONOSPACED)))]


def _spreadsheet(rng: Random, style: PageStyle) -> list[Scene]:
    rows: list[list[str | None]] = [[" ", *"ABCDEFG"]]
    for row in range(1, 15):
        rows.append([str(row), *(str(rng.randrange(10 ** rng.randint(1, 3))) for _ in range(7))])
    return _table("Sales", rows, replace(style, ruled=True, stretch=2, letter_height=0.42))


def _cipher_table(rng: Random, style: PageStyle) -> list[Scene]:
    alphabet = VOCABULARIES["en"].alphabet
    rows: list[list[str | None]] = [[*alphabet[r:], *alphabet[:r]] for r in range(len(alphabet))]
    return _table("Tabula recta", rows, replace(style, pitch=36))


def _blank(rng: Random, style: PageStyle) -> list[Scene]:
    return [Scene(Image.new("RGB", (800, 1100), style.paper))]


_BLOCKS: dict[str, Callable[[Random, PageStyle], list[Scene]]] = {
    "sudoku": _sudoku,
    "keyboard": _keyboard,
    "calendar": _calendar,
    "prose": _prose,
    "monospaced": _monospaced,
    "code": _code,
    "blank": _blank,
    "spreadsheet": _spreadsheet,
    "cipher table": _cipher_table,
}
NEGATIVES = tuple(_BLOCKS)


def negative(kind: str, seed: int = 0) -> Scene:
    """A clean page of one of NEGATIVES."""
    rng = Random(seed)
    style = PageStyle(font=rng.choice(FONTS))
    return sheet(_BLOCKS[kind](rng, style), style)
