"""The files that the Download menu gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...solver.drawing.options import DrawOptions, Warn
from ...solver.drawing.original import Original
from ...solver.exporting import encode, password_of
from ...solver.proofing.documents import solutions_proofed_again
from .fields import puzzle_index
from .open_file import OpenFile

KINDS = ("picture", "key", "cards", "blank", "text", "page", "document")
Maker = Callable[[Warn], bytes]


def on_paper(options: DrawOptions, usual: str | None) -> DrawOptions:
    """Choose the paper that `serve` was given, or else the usual one where the browser is."""
    return replace(options, paper=options.paper or ("letter" if usual == "letter" else "a4"))


def prepare(file: OpenFile, kind: str, options: DrawOptions, puzzle: int = 0) -> tuple[str, Maker]:
    """Return the download's name and a function that makes it, which is slow and needs no lock.

    `puzzle` is the index of the one to write as text. Every other kind holds the whole page.
    """
    name, make = _text(file, puzzle) if kind == "text" else _name_and_maker(file, kind, options)
    is_exposed = file.is_encrypted and not (name.endswith(".pdf") and password_of(_original(file)))

    def make_and_warn(warn: Warn) -> bytes:
        if is_exposed:  # the browser saves it, so we cannot set its permissions
            warn(f"{name} is not encrypted, and opens without the password.")
        return make(warn)

    return name, make_and_warn


def _original(file: OpenFile) -> Original | None:
    return file.picture.pages.original(file.number) if file.picture and file.fits else None


def _text(file: OpenFile, index: int) -> tuple[str, Maker]:
    solutions = file.document.solutions
    solution = solutions[puzzle_index({"puzzle": index}, file.document)]
    number = f".puzzle-{index + 1}" if len(solutions) > 1 else ""
    name = f"{file.saver.stem}{number}.txt"
    return name, lambda warn: encode(".txt", [solution], None, DrawOptions(), warn=warn)


def _name_and_maker(file: OpenFile, kind: str, options: DrawOptions) -> tuple[str, Maker]:
    stem, document = file.saver.stem, file.document
    if kind == "document":
        # It names its picture with no folder, and so opens wherever the two lie together.
        named, file.is_at_risk = file.with_its_picture(), False
        return f"{stem}.solved.json", lambda _: named.to_json().encode()
    original = _original(file)
    if kind in ("key", "cards", "blank"):
        name, options = f"{stem}.{kind}.pdf", replace(options, style=kind)
    else:
        name = f"{stem}.solved{'.html' if kind == 'page' else '.jpg' if original else '.png'}"
    options = replace(options, upright=True)
    return name, lambda warn: encode(
        Path(name).suffix, solutions_proofed_again(document), original, options, stem, warn=warn
    )
