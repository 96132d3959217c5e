"""A line of text as placed glyphs, in any script. HarfBuzz joins the letters and sets the marks."""

# uharfbuzz has no type annotations.
# pyright: basic

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from .fonts import REGULAR, font_for, load_font, name_missing_font
from .options import Warn
from .shapes import Shape, Text

# In ems above the baseline: the middle of a capital, and of the letters of scripts that have none.
_MIDDLE = {"R": 0.29, "AL": 0.2}
_CAPITAL_MIDDLE = 0.365
# Without these a PDF holds a word as one string, which every reader can search and copy.
PLAIN_FEATURES = {"kern": False, "liga": False}


class Glyph(NamedTuple):
    number: int
    x: float  # ems right of the line's centre
    y: float  # ems below it


class Run(NamedTuple):
    """Letters of one font and direction."""

    text: str
    font: Path
    leftwards: bool
    left: float  # ems right of the line's centre
    glyphs: tuple[Glyph, ...]


class Line(NamedTuple):
    runs: tuple[Run, ...]  # from left to right
    width: float  # ems
    baseline: float  # ems below the centre


@lru_cache(maxsize=4096)
def shape_text(text: str, bold: bool = False) -> Line:
    """Shape one line of text with HarfBuzz, and return its glyphs centred on the origin."""
    baseline = _MIDDLE.get(_first_direction(text), _CAPITAL_MIDDLE)
    runs, pen = [], 0.0
    for letters, file, backwards in _runs("".join(map(_drawable, text)), bold):
        font, buffer = load_font(file), hb.Buffer()  # pyright: ignore
        buffer.add_str(letters)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if backwards else "ltr"
        hb.shape(font, buffer, PLAIN_FEATURES)  # pyright: ignore
        em, left, glyphs = font.face.upem, pen, []
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append((glyph.codepoint, pen + place.x_offset / em, -place.y_offset / em))
            pen += place.x_advance / em
        runs.append((letters, file, backwards, left, glyphs))
    half = pen / 2
    centred = (
        Run(
            letters,
            file,
            way,
            left - half,
            tuple(Glyph(n, x - half, y + baseline) for n, x, y in at),
        )
        for letters, file, way, left, at in runs
    )
    return Line(tuple(centred), pen, baseline)


def reads_leftwards(text: str) -> bool:
    return _first_direction(text) in ("R", "AL")


def warn_of_missing_fonts(shapes: Iterable[Shape], warn: Warn) -> None:
    used = set("".join({shape.text for shape in shapes if isinstance(shape, Text)}))
    lacking = (c for c in sorted(used) if c.isalpha() and not all(map(font_for, _drawable(c))))
    for sentence in dict.fromkeys(map(name_missing_font, lacking)):
        warn(sentence)


def _drawable(character: str) -> str:
    """Return the character, or a form of it that some font has. A missing symbol is dropped."""
    if not character.isprintable():
        return " " * character.isspace()
    for form in (character, unicodedata.normalize("NFKC", character), character.lower()):
        if all(map(font_for, form)):
            return form
    return character if character.isalnum() else ""


def _first_direction(text: str) -> str:
    return next((d for d in map(unicodedata.bidirectional, text) if d in ("L", "R", "AL")), "L")


def _runs(text: str, bold: bool) -> Iterator[tuple[str, Path, bool]]:
    """Split text into runs from left to right, each with one font and one direction."""
    leftwards = reads_leftwards(text)
    ways = [
        (way, [character for character, _ in group])
        for way, group in groupby(zip(text, _directions(text), strict=True), lambda pair: pair[1])
    ]
    for way, characters in ways[::-1] if leftwards else ways:
        pieces: list[tuple[str, Path]] = []
        for character in characters:
            # A mark, a space or a dash stays in the font of its neighbours.
            stays = pieces and not character.isalnum()
            if stays and load_font(pieces[-1][1]).get_nominal_glyph(ord(character)):
                file = pieces[-1][1]
            else:
                file = font_for(character, bold) or REGULAR
            if pieces and pieces[-1][1] == file:
                pieces[-1] = pieces[-1][0] + character, file
            else:
                pieces.append((character, file))
        yield from ((letters, file, way) for letters, file in (pieces[::-1] if way else pieces))


def _directions(text: str) -> list[bool]:
    """Return whether each character runs right to left. A neutral one follows its neighbours."""
    ways = {"L": False, "EN": False, "AN": False, "R": True, "AL": True}
    own = [ways.get(unicodedata.bidirectional(character)) for character in text]
    base, found = reads_leftwards(text), []
    for i, way in enumerate(own):
        if way is None:
            before = found[-1] if found else base
            after = next((later for later in own[i:] if later is not None), base)
            way = before if before == after or unicodedata.combining(text[i]) else base
        found.append(way)
    return found
