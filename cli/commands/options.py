"""The options that the commands share. Each parameter's default is given in its command."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ...solver.languages import AUTO, LANGUAGES

_WORDS, _READING, _OUTPUT = "What to find", "Reading the picture", "Output"
_PROOFING = "Proofing"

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
ListPage = Annotated[
    int | None,
    Option(
        "--list-page",
        metavar="N",
        min=1,
        help="The page that holds the list, when --words-file has several.",
        rich_help_panel=_WORDS,
    ),
]
Dictionary = Annotated[
    str | None,
    Option(
        "--dictionary",
        metavar="LANG|FILE",
        help="Find every word of a language, such as french, or of a file, in place of a list.",
        rich_help_panel=_WORDS,
    ),
]
Mode = Annotated[
    Literal["auto", "line", "path"],
    Option(
        "--mode",
        metavar="auto|line|path",
        help="line: straight, in 8 directions. path: from cell to neighbour, as in Boggle.",
        rich_help_panel=_WORDS,
    ),
]
Game = Annotated[
    Literal["boggle", "big-boggle", "word-hunt", "squaredle", "strands", "filword"] | None,
    Option(
        "--game",
        metavar="NAME",
        help="Paths, by the rules of boggle, big-boggle, word-hunt, squaredle, strands or filword.",
        rich_help_panel=_WORDS,
    ),
]
NoDiagonals = Annotated[
    bool,
    Option("--no-diagonals", help="Paths step only across and down.", rich_help_panel=_WORDS),
]
Wrap = Annotated[
    bool,
    Option(
        "--wrap", help="Lines may run off one edge and on at the other.", rich_help_panel=_WORDS
    ),
]
MinLength = Annotated[
    int | None,
    Option(
        "--min-length",
        metavar="N",
        min=1,
        help="The shortest dictionary word. Default: 3 for Boggle and Word Hunt, else 4.",
        rich_help_panel=_WORDS,
    ),
]


def _language_choices(incomplete: str) -> list[str]:
    """Offer the codes to shell completion, and the English names once a letter is typed."""
    names = [known.name.lower() for known in LANGUAGES] if incomplete else []
    return sorted({AUTO, *(known.code for known in LANGUAGES), *names})


Lang = Annotated[
    str,
    Option(
        "--lang",
        metavar="CODE",
        help="The puzzle's language, such as es or spanish. auto works it out.",
        autocompletion=_language_choices,
        rich_help_panel=_READING,
    ),
]
Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        help="Of text files that are not Unicode. Default: the language's Windows code page.",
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
Corners = Annotated[
    str | None,
    Option(
        "--corners",
        metavar="X1,Y1,...",
        help="Place the grid: the four corner cells' centres, clockwise from the first.",
        rich_help_panel=_READING,
    ),
]
Size = Annotated[
    str | None,
    Option(
        "--size",
        metavar="12x15",
        help="With --corners: rows by columns. Default: counted from the picture.",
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
        help="Write a .jpg, .png, .webp, .svg, .pdf, .json, .html or .txt. Repeatable.",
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
StyleOrSheet = Annotated[
    Literal["fill", "outline", "key", "cards", "blank"],
    Option(
        "--style",
        metavar="NAME",
        help="fill: translucent capsules. outline: for a photocopier. key: the puzzle redrawn "
        "as an answer key. cards: a small board for each word. blank: the puzzle in large "
        "print, with no answers.",
        rich_help_panel=_OUTPUT,
    ),
]
Paper = Annotated[
    Literal["a4", "letter"] | None,
    Option(
        "--paper",
        metavar="a4|letter",
        help="The page of a key, cards or a blank copy. Default: a4.",
        rich_help_panel=_OUTPUT,
    ),
]
NoDoubts = Annotated[
    bool,
    Option("--no-doubts", help="Draw no doubt marks.", rich_help_panel=_OUTPUT),
]
Upright = Annotated[
    bool,
    Option(
        "--upright",
        help="Turn the output so that the puzzle reads upright.",
        rich_help_panel=_OUTPUT,
    ),
]
Show = Annotated[
    list[str] | None,
    Option(
        "--show",
        metavar="WORDS",
        help="Draw just these words, or say why they are no match. Repeatable.",
        rich_help_panel=_OUTPUT,
    ),
]
All = Annotated[
    bool, Option("--all", help="Print every find, and shorten no list.", rich_help_panel=_OUTPUT)
]
Hint = Annotated[
    list[str] | None,
    Option(
        "--hint",
        metavar="WORDS",
        help="Reveal only the cells where these words start. Repeatable.",
        rich_help_panel=_OUTPUT,
    ),
]

Proof = Annotated[
    bool,
    Option(
        "--proof",
        help="Report faults of the puzzle itself, such as a missing word. Exit 7 if there is one.",
        rich_help_panel=_PROOFING,
    ),
]
Avoid = Annotated[
    Path | None,
    Option(
        "--avoid",
        metavar="FILE",
        help="Proof, with more words that the grid must not spell by accident.",
        readable=False,
        rich_help_panel=_PROOFING,
    ),
]
Directions = Annotated[
    str | None,
    Option(
        "--directions",
        metavar="LIST",
        help="Proof, allowing words to run only these ways, such as right,down,down-right.",
        rich_help_panel=_PROOFING,
    ),
]


def parse_numbers(text: str | None) -> tuple[float, ...] | None:
    """Parse "1,2.5" or "12x15". Anything else gives (), which ReadOptions refuses with advice."""
    try:
        return None if text is None else tuple(map(float, re.split(r"[,xX×]", text)))
    except ValueError:
        return ()
