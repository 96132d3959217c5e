"""The files that the Download menu gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...solver.drawing.options import DrawOptions, Warn
from ...solver.exporting import encode
from .open_file import OpenFile

KINDS = ("picture", "key", "cards", "page", "document")


def on_paper(options: DrawOptions, usual: str | None) -> DrawOptions:
    """The paper that `serve` was given, or else the one that is usual where the browser is."""
    return replace(options, paper=options.paper or ("letter" if usual == "letter" else "a4"))


def prepare(file: OpenFile, kind: str, options: DrawOptions) -> tuple[str, Callable[[Warn], bytes]]:
    """The file's name, and what makes its bytes: that is slow, and needs no lock."""
    stem, document = file.saver.stem, file.document
    if kind == "document":
        # It names its picture with no folder, and so opens wherever the two lie together.
        named, file.is_at_risk = file.with_its_picture(), False
        return f"{stem}.solved.json", lambda _: named.to_json().encode()
    original = file.picture.pages.original(file.number) if file.picture and file.fits else None
    if kind in ("key", "cards"):
        name, options = f"{stem}.{kind}.pdf", replace(options, style=kind)
    else:
        name = f"{stem}.solved{'.html' if kind == 'page' else '.jpg' if original else '.png'}"
    options = replace(options, upright=True)
    return name, lambda warn: encode(
        Path(name).suffix, document.solutions, original, options, stem, warn=warn
    )
