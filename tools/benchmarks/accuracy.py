"""How well generated pictures are read: `python -m tools.benchmarks.accuracy`.

The generator's fonts are none that the glyph network was trained on.
"""

from __future__ import annotations

import argparse
import math
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

import cv2
from glyph_photo.ocr import read
from glyph_photo.solver import NoPuzzleError, Puzzle, solve
from glyph_photo.solver.letters import fold

from tools import generator
from tools.generator import Answer, Camera, Scene

GROUPS = ("print", "photo", "tiles", "dice", "negative")
COLUMNS = {  # a share of what, in what
    "cells": ("right", "cells"),
    "perfect": ("perfect", "puzzles"),
    "words": ("solved", "words"),
    "extra": ("extra", "words"),
    "flagged": ("flagged", "cells"),
    "silent": ("silent", "puzzles"),
    "absent kept": ("kept missing", "absent"),
}


def make_scene(group: str, seed: int, lang: str = "en") -> Scene:
    rng = Random(seed)
    if group == "print" or group == "photo":
        return generator.random_page(seed, group, lang)
    camera = Camera(rotation=rng.gauss(0, 8), perspective=rng.uniform(0, 0.2), curl=0, jpeg=80)
    if group == "negative":
        page = generator.negative(generator.NEGATIVES[seed % len(generator.NEGATIVES)], seed)
        return generator.photograph(page, camera, seed) if rng.random() < 0.5 else page
    pairs = ("QU", "QU", "TH", "ER", "IN") if group == "dice" else ("QU", "CH", "EN", "ST", "LY")
    tiles = rng.sample(pairs, rng.choice((0, 1)))
    missing = int(group == "dice" and rng.random() < 0.1)
    board = generator.boggle_board(seed, rng.choice((4, 4, 5, 6)), tiles=tiles, missing=missing)
    if group == "tiles":
        return generator.app_screen(board, seed, width=rng.choice((480, 720, 1080)))
    camera = replace(camera, glare=rng.choice((0, 0.3)), blur=rng.uniform(0.6, 2))
    return generator.photograph(generator.dice_tray(board, seed), camera, seed)


def judge(answer: Answer, puzzle: Puzzle | None) -> tuple[Counter[str], list[str]]:
    """Counts and faults. Cells are paired by where they lie in the picture."""
    truth = [
        (text, center)
        for texts, centers in zip(answer.grid, answer.centers, strict=True)
        for text, center in zip(texts, centers, strict=True)
        if text and center
    ]
    hidden = {fold(word) for word in answer.placements}
    counts = Counter(puzzles=1, cells=len(truth), words=len(hidden), absent=len(answer.absent))
    if puzzle is None:
        return counts, ["no grid"]

    cells = {c.frame.center: c for _, c in puzzle.placed_cells() if c.frame}
    wrong: list[tuple[str, bool]] = []  # what happened, and whether it was flagged
    reach = answer.pitch / 2
    for text, center in truth:
        near = min(cells, key=lambda other: math.dist(other, center), default=None)
        cell = cells.pop(near) if near and math.dist(near, center) < reach else None
        if cell is None or cell.text != text:
            wrong.append((f"{text}>{cell.text if cell else '.'}", bool(cell and cell.uncertain)))
    wrong += [(f".>{cell.text}", cell.uncertain) for cell in cells.values()]

    solution = solve(puzzle)
    listed = {fold(word) for word in solution.words}
    unsolved = hidden - (listed & {fold(word) for word in solution.found})
    extra = listed - {fold(word) for word in answer.words}
    absent = {fold(word) for word in answer.absent}
    counts.update(
        right=max(0, len(truth) - len(wrong)),
        perfect=int(not wrong and solution.mode == answer.mode),
        solved=len(hidden - unsolved),
        extra=len(extra),
        flagged=len(puzzle.uncertain),
        silent=int(not all(flagged for _, flagged in wrong)),
    )
    counts["kept missing"] = len(absent & {fold(word) for word in solution.missing})
    kinds = {
        "cells": [what + "?" * flagged for what, flagged in wrong],
        "mode": [solution.mode] * (solution.mode != answer.mode),
        "unsolved": sorted(unsolved),
        "extra": sorted(extra),
        "absent and unlisted": sorted(absent - listed),
    }
    return counts, [f"{kind} ({len(s)}) {' '.join(s[:8])}" for kind, s in kinds.items() if s]


def measure(case: tuple[str, int, str]) -> tuple[Counter[str], list[str]]:
    cv2.setNumThreads(1)
    scene = make_scene(*case)
    try:
        puzzles = read(scene.image, lang=case[2])
    except NoPuzzleError:
        puzzles = []
    counts, faults = Counter[str](), list[str]()
    for answer in scene.answers:
        puzzle = min(puzzles, key=lambda p: _distance(answer, p), default=None)
        if puzzle and _distance(answer, puzzle) < 2 * answer.pitch:
            puzzles.remove(puzzle)
        else:
            puzzle = None
        own_counts, own_faults = judge(answer, puzzle)
        counts.update(own_counts)
        faults += own_faults
    counts["phantom"] = len(puzzles)
    return counts, faults + [f"phantom {puzzle.shape}" for puzzle in puzzles]


def _distance(answer: Answer, puzzle: Puzzle) -> float:
    middle = next(center for center in answer.centers[len(answer.centers) // 2] if center)
    return min(math.dist(middle, c.frame.center) for _, c in puzzle.placed_cells() if c.frame)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--group", action="append", choices=GROUPS)
    parser.add_argument("--pages", type=int, default=100, help="of each group")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--verbose", action="store_true", help="name each fault and its seed")
    args = parser.parse_args()

    rows = [f"{'group':9}{'pages':>6}" + "".join(f"{name:>12}" for name in [*COLUMNS, "phantom"])]
    with ProcessPoolExecutor(args.jobs) as pool:
        for group in args.group or GROUPS:
            cases = [(group, args.first_seed + i, args.lang) for i in range(args.pages)]
            total = Counter[str]()
            for case, (counts, faults) in zip(cases, pool.map(measure, cases), strict=True):
                total.update(counts)
                if args.verbose and faults:
                    print(f"{group} {case[1]}: {'; '.join(faults)}", flush=True)
            shares = [
                f"{100 * total[a] / total[b]:.2f}" if total[b] else "-" for a, b in COLUMNS.values()
            ]
            rows.append(
                f"{group:9}{args.pages:6}"
                + "".join(f"{s:>12}" for s in [*shares, total["phantom"]])
            )
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
