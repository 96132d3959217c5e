"""The font for a letter: the one that comes with the package, or else one of the system's."""

# uharfbuzz has no type annotations.
# pyright: basic

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

_OWN = Path(__file__).parent.parent / "data" / "fonts"
REGULAR, BOLD = _OWN / "DejaVuSans.ttf", _OWN / "DejaVuSansCondensed-Bold.ttf"

_SUFFIXES = (".ttf", ".otf", ".ttc")
_NOT_FOR_TEXT = ("emoji", "lastresort")
# In the names of files.
_PLAIN = ("sans", "noto", "arial", "segoe", "nirmala", "gothic", "msyh", "malgun", "microhei")
_ORNATE = ("serif", "mono", "bold", "black", "light", "thin", "italic", "oblique", "unifont")
# The first word of a letter's Unicode name is its script. These have one font between them.
_EAST_ASIAN = {"CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}


@cache
def load_font(file: Path) -> Any:
    """Return the HarfBuzz font in a file."""
    return hb.Font(hb.Face(hb.Blob.from_file_path(file)))  # pyright: ignore


@cache
def font_for(character: str, bold: bool = False) -> Path | None:
    """Return the first font file that has this character, or None."""
    own = (BOLD, REGULAR) if bold else (REGULAR,)
    return _first_with(character, own) or _first_with(character, system_fonts())


@cache
def system_fonts() -> tuple[Path, ...]:
    """Return the installed font files, with the plain sans-serif ones first."""
    files = (
        Path(folder, name)
        for root in _font_folders()
        for folder, _, names in os.walk(root)
        for name in names
        if name.lower().endswith(_SUFFIXES) and not any(w in name.lower() for w in _NOT_FOR_TEXT)
    )
    return tuple(sorted(files, key=lambda file: _plain_fonts_first(file.name.lower())))


def _plain_fonts_first(name: str) -> tuple[bool, int, str]:
    return not any(word in name for word in _PLAIN), sum(word in name for word in _ORNATE), name


def name_missing_font(letter: str) -> str:
    script = unicodedata.name(letter, "UNKNOWN").split()[0].split("-")[0]
    if script in _EAST_ASIAN:
        name, font, package = _EAST_ASIAN[script], "Noto Sans CJK", "fonts-noto-cjk"
    else:
        name, font, package = script.title(), f"Noto Sans {script.title()}", "fonts-noto-core"
    return (
        f"No installed font has {name} letters, so they are drawn as boxes. "
        f"Install the font {font} (on Debian and Ubuntu, {package})."
    )


def _first_with(character: str, files: Iterable[Path]) -> Path | None:
    for file in files:
        with suppress(hb.HarfBuzzError):  # pyright: ignore  (a dead link, or a file not for us)
            if load_font(file).get_nominal_glyph(ord(character)):
                return file
    return None


def _font_folders() -> list[str]:
    home = os.path.expanduser("~")  # noqa: PTH111  (Path.home raises where there is none)
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    own = os.environ.get("XDG_DATA_HOME") or f"{home}/.local/share"
    windows = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts"}
    return [
        *(f"{folder}/fonts" for folder in (own, *shared)),
        f"{home}/.fonts",
        *(f"{root}/Library/Fonts" for root in (home, "", "/System")),
        *(f"{os.environ[name]}/{folder}" for name, folder in windows.items() if name in os.environ),
    ]
