"""The options that the commands share. Each parameter's default is given in its command."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ...solver.errors import UsageError

_WORDS, _READING, _OUTPUT = "What to find", "Reading the picture", "Output"

Input = Annotated[
    Path,
    Argument(
        metavar="INPUT",
        help="A picture, a PDF, a typed grid (- for standard input) or a saved JSON document.",
        allow_dash=True,
        readable=False,  # an unreadable file is exit 3, not a usage error
    ),
]

Words = Annotated[
    str | None,
    Option(
        "--words",
        metavar="LIST",
        help='The list, in place of the printed one: "CAT, polar bear".',
        rich_help_panel=_WORDS,
    ),
]
WordsFile = Annotated[
    Path | None,
    Option(
        "--words-file",
        metavar="FILE",
        help="The list, as text or as a picture.",
        readable=False,
        rich_help_panel=_WORDS,
    ),
]
Dictionary = Annotated[
    str | None,
    Option(
        "--dictionary",
        metavar="english|FILE",
        help="Find every word of a dictionary, in place of a list.",
        rich_help_panel=_WORDS,
    ),
]
Mode = Annotated[
    Literal["auto", "line", "path"],
    Option(
        "--mode",
        metavar="auto|line|path",
        help="line: straight, in 8 directions. path: Boggle. auto: path up to 6x6 with no list.",
        rich_help_panel=_WORDS,
    ),
]
MinLength = Annotated[
    int | None,
    Option(
        "--min-length",
        metavar="N",
        min=1,
        help="The shortest dictionary word. Default: 3 for path, 4 for line.",
        rich_help_panel=_WORDS,
    ),
]

Lang = Annotated[
    str,
    Option(
        "--lang",
        metavar="CODE",
        help="The puzzle's language: an ISO 639-1 code such as es, or Tesseract's own.",
        rich_help_panel=_READING,
    ),
]
Page = Annotated[
    int | None,
    Option(
        "--page",
        metavar="N",
        min=1,
        help="The page of a PDF or TIFF. Default: the first with a puzzle.",
        rich_help_panel=_READING,
    ),
]
Password = Annotated[
    str | None,
    Option("--password", metavar="TEXT", help="The PDF's password.", rich_help_panel=_READING),
]
PuzzleNumber = Annotated[
    int | None,
    Option(
        "--puzzle",
        metavar="N",
        min=1,
        help="Keep only the Nth puzzle of the page.",
        rich_help_panel=_READING,
    ),
]
SetCells = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="ROW,COL=Q",
        help="Correct a cell, counting from 1; 3,7=. means no cell. Repeatable.",
        rich_help_panel=_READING,
    ),
]
Rotate = Annotated[
    int | None,
    Option(
        "--rotate",
        metavar="0|90|180|270",
        help="Degrees clockwise that make the page upright. Default: found from the letters.",
        rich_help_panel=_READING,
    ),
]
Crop = Annotated[
    str | None,
    Option(
        "--crop",
        metavar="X,Y,W,H",
        help="Read only this part, in pixels of the picture or points of a PDF.",
        rich_help_panel=_READING,
    ),
]
Debug = Annotated[
    Path | None,
    Option(
        "--debug",
        metavar="DIR",
        help="Write a picture of each reading stage.",
        readable=False,
        rich_help_panel=_READING,
    ),
]

Outputs = Annotated[
    list[Path] | None,
    Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write a .jpg, .png, .webp, .pdf, .json or .html. Repeatable.",
        readable=False,
        rich_help_panel=_OUTPUT,
    ),
]
Json = Annotated[
    bool,
    Option("--json", help="Print the document, and nothing else.", rich_help_panel=_OUTPUT),
]
Style = Annotated[
    Literal["fill", "outline"],
    Option(
        "--style",
        metavar="fill|outline",
        help="Translucent capsules, or dark outlines that survive a photocopier.",
        rich_help_panel=_OUTPUT,
    ),
]
Show = Annotated[
    list[str] | None,
    Option(
        "--show",
        metavar="WORD",
        help="Draw just this word, or say why it is no match. Repeatable.",
        rich_help_panel=_OUTPUT,
    ),
]
All = Annotated[bool, Option("--all", help="Print every find.", rich_help_panel=_OUTPUT)]
Hint = Annotated[
    list[str] | None,
    Option(
        "--hint",
        metavar="WORD",
        help="Reveal only the cell where this word starts. Repeatable.",
        rich_help_panel=_OUTPUT,
    ),
]


def check_one_list(words: str | None, words_file: Path | None, dictionary: str | None) -> None:
    if dictionary is not None and (words is not None or words_file is not None):
        raise UsageError("--dictionary takes the place of a list. Give one or the other.")


def parse_crop(text: str | None) -> tuple[float, float, float, float] | None:
    if text is None:
        return None
    advice = f"--crop takes X,Y,WIDTH,HEIGHT, such as 100,250,1800,1800, not {text}."
    try:
        x, y, width, height = map(float, text.split(","))
    except ValueError:
        raise UsageError(advice) from None
    if not math.isfinite(x + y + width + height) or min(width, height) <= 0:
        raise UsageError(advice)
    return x, y, width, height
