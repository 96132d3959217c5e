"""Render the files in samples/, with their answers: python -m tools.generator [FOLDER]"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from . import (
    Answer,
    Camera,
    PageStyle,
    Scene,
    book_pages,
    dice_tray,
    photograph,
    print_page,
    word_search,
    write_pdf,
)
from .open_book import open_book
from .typed_samples import night_sky, typed_samples

_WILDLIFE = (
    "badger, beaver, dolphin, falcon, giraffe, hedgehog, jaguar, koala, octopus, otter, penguin, "
    "polar bear, squirrel, walrus, zebra"
)


def _puzzle_photo() -> Scene:
    style = PageStyle(
        font="pt-sans-bold",
        text_font="pt-serif",
        pitch=72,
        letter_height=0.46,
        text_height=0.3,
        border=True,
        ink=(38, 36, 40),
        paper=(247, 242, 228),
        title="Wild Things",
        instructions=True,
        footer="27",
        margin=1.3,
        aspect=1.38,
    )
    page = print_page(word_search(27, 13, words=_WILDLIFE.split(", ")), style=style)
    facing = print_page(word_search(26, 13), style=replace(style, title="Odds and Ends"))
    camera = Camera(
        size=(1350, 1800), rotation=-3, perspective=0.1, curl=0.05, noise=2, margin=0.02
    )
    return photograph(open_book(page, facing), camera, seed=8)


def _boggle_photo() -> Scene:
    rows = ("T R A N", "S E I D", "QU A L M", "I T E S")
    tray = dice_tray(Answer([list(row.split()) for row in rows], mode="path"), seed=2, pitch=180)
    camera = Camera(size=(1200, 900), rotation=6, perspective=0.12, curl=0, noise=2, margin=0.08)
    return photograph(tray, camera, seed=3)


def _answer_sheet(heading: str, answers: Sequence[Answer]) -> str:
    lines = [f"## {heading}", ""]
    for answer in answers:
        lines += [f"    {row}" for row in replace(answer, words=()).typed().splitlines()] + [""]
        for word in answer.words:
            (r1, c1), *_, (r2, c2) = answer.placements[word]
            lines.append(f"- {word}: {r1 + 1},{c1 + 1} to {r2 + 1},{c2 + 1}")
    return "\n".join(lines).rstrip() + "\n"


def write_samples(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sheets = [
        "# Answers\n\n`python -m tools.generator` renders every file in this folder; none is a "
        "real photo or scan.\nEach word runs from one row,column to another, counted from 1.\n"
    ]
    for name, scene in (("puzzle.jpg", _puzzle_photo()), ("boggle.jpg", _boggle_photo())):
        scene.save(folder / name, quality=78)
        sheets.append(_answer_sheet(name, scene.answers))

    for name, text in typed_samples().items():
        (folder / name).write_text(text, encoding="utf-8")
    sheets.append(_answer_sheet("typed.txt", [night_sky()]))

    pages = list(book_pages(3, seed=40, size=10, keys=1))
    write_pdf(pages, folder / "book.pdf", quality=30)
    for number, page in enumerate(pages, 1):
        if page.answers:
            note = "" if page.answer.words else " (the answer key to page 2)"
            sheets.append(_answer_sheet(f"book.pdf, page {number}{note}", page.answers))
    (folder / "answers.md").write_text("\n".join(sheets), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("samples"))
    write_samples(parser.parse_args().folder)
