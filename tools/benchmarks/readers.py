"""Cells read right, with no list to repair from: `python -m tools.benchmarks.readers`.

It compares the glyph network alone with all the evidence: Tesseract and the grid's other cells too.
"""

from __future__ import annotations

import argparse
from collections import Counter
from random import Random

import numpy as np
from glyph_photo.ocr.cells.alphabet import letter_likelihoods
from glyph_photo.ocr.grid.grid import Grid
from glyph_photo.ocr.grid.search import find_grids
from glyph_photo.ocr.imaging.pyramid import Pyramid
from glyph_photo.ocr.options import ReadOptions
from glyph_photo.ocr.recognition import recognise
from glyph_photo.ocr.source.page import Page
from glyph_photo.solver.languages import language

from tools.generator import FONTS, Camera, PageStyle, photograph, print_page, word_search

ENGLISH = language("en")
CAMERAS = {
    "sharp": Camera(),
    "blurred": Camera(blur=3.2, noise=6, jpeg=60),
    "7 px high": Camera(size=400, noise=5, jpeg=55, table=False),
}
READERS = ("network", "all evidence")


def readings(grid: Grid) -> list[list[str]]:
    alone = letter_likelihoods(grid.glyphs, ENGLISH.alphabet)
    (letters,) = recognise([grid], None, ReadOptions(lang="en")).letters
    return [
        [ENGLISH.alphabet[int(best)] for best in scores.argmax(axis=1)]
        for scores in (alone, letters.probabilities)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=15, help="of each kind")
    args = parser.parse_args()

    print(f"{'pictures':12}{'grids':>6}" + "".join(f"{reader:>13}" for reader in READERS))
    for kind, camera in CAMERAS.items():
        counts = Counter[str]()
        for seed in range(args.pages):
            style = PageStyle(font=FONTS[seed % len(FONTS)], ruled=Random(seed).random() < 0.3)
            scene = photograph(print_page(word_search(seed, 14), style=style), camera, seed)
            truth = [text for row in scene.answer.grid for text in row]
            grids = find_grids(Pyramid.of(Page(1, np.asarray(scene.image), 1))).grids
            if [grid.cells.shape for grid in grids] != [scene.answer.shape]:
                continue
            counts.update(grids=1, cells=len(truth))
            for reader, texts in zip(READERS, readings(grids[0]), strict=True):
                counts[reader] += sum(a == b for a, b in zip(texts, truth, strict=True))
        shares = (100 * counts[reader] / max(1, counts["cells"]) for reader in READERS)
        print(f"{kind:12}{counts['grids']:6}" + "".join(f"{share:13.2f}" for share in shares))


if __name__ == "__main__":
    main()
