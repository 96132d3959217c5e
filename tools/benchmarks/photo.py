"""Time and weigh the whole `solve` process on rendered phone photos, beside one Tesseract call.

    python -m tools.benchmarks.photo [--photos 5] [--repeats 3] [--only speed] [--check]
    python -m tools.benchmarks.photo --pictures A.jpg B.jpg

Needs Linux or macOS. A rendered photo is checked against its true grid, and any other must give a
puzzle, so a fast failure cannot pass.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import random
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .figures import Figure, judge

Made = TypeVar("Made")

PHONE_12MP, PHONE_48MP = (3024, 4032), (6048, 8064)
SMALL_GRID, LARGE_GRID, LARGEST_GRID, TOO_LARGE = 15, 50, 110, 120
LARGEST_TYPED = 300
LEAST_CELLS_RIGHT = 0.95

# What a user would try first.
BASELINE = """
import sys, pytesseract
from PIL import Image
image = Image.open(sys.argv[1])
image.thumbnail((2000, 2000))
pytesseract.image_to_string(image, config="--psm 6")
"""


@dataclass(frozen=True)
class Photo:
    path: Path
    grid: list[list[str | None]]  # empty when it is not known


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def render(path: Path, seed: int, rows: int, size: tuple[int, int]) -> Photo:
    from tools.generator import FONTS, Camera, PageStyle, photograph, print_page, word_search

    puzzle = word_search(seed, rows, words=20)
    style = PageStyle(font=FONTS[seed % len(FONTS)], instructions=True, aspect=4 / 3)
    scene = photograph(print_page(puzzle, style=style), Camera(size=size, blur=1.2), seed)
    return Photo(scene.save(path), puzzle.grid)


def render_no_puzzle(path: Path, seed: int) -> Path:
    from tools.generator import NEGATIVES, Camera, negative, photograph

    page = negative(list(NEGATIVES)[seed % len(NEGATIVES)], seed)
    return photograph(page, Camera(size=PHONE_12MP, blur=1.2), seed).save(path)


def render_flat(path: Path, rows: int) -> Photo:
    from tools.generator import PageStyle, print_page, word_search

    puzzle = word_search(0, rows, words=20)
    return Photo(print_page(puzzle, style=PageStyle(pitch=30)).save(path), puzzle.grid)


def apart(work: Callable[..., Made], *arguments: object) -> Made:
    """In another process: a child's peak memory starts from its parent's, so this stays small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def make_photo(folder: Path, seed: int, rows: int, size: tuple[int, int]) -> Photo:
    return apart(render, folder / f"{seed}-{rows}-{size[0]}.jpg", seed, rows, size)


def measure(*arguments: str | Path, exit_code: int = 0, **variables: str) -> Cost:
    command, env = [sys.executable, *arguments], {**os.environ, **variables}
    start = time.perf_counter()
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read().decode(errors="replace") if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_code:
        sys.exit(f"Exit {process.returncode} from {arguments}:\n{errors}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def solve(photo: Photo) -> Cost:
    overlay, document = (photo.path.with_suffix(f".solved.{kind}") for kind in ("jpg", "json"))
    cost = measure("-m", "glyph_photo.cli", "solve", photo.path, "-o", overlay, "-o", document)
    grid = json.loads(document.read_bytes())["puzzles"][0]["grid"]
    rows = zip(grid, photo.grid, strict=False)
    right = sum(a == b for read, true in rows for a, b in zip(read, true, strict=False))
    if right < LEAST_CELLS_RIGHT * sum(map(len, photo.grid)):
        sys.exit(f"{photo.path.name} was misread: {right} cells right.")
    return cost


def baseline(photo: Photo) -> Cost:
    """Tesseract's threads help on some machines and hurt on others, so the faster way counts."""
    plain = measure("-c", BASELINE, photo.path)
    one_thread = measure("-c", BASELINE, photo.path, OMP_THREAD_LIMIT="1")
    return min(plain, one_thread, key=lambda cost: cost.seconds)


def typical(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def report(label: str, cost: Cost) -> Cost:
    print(f"{label:34}{cost.seconds:7.2f} s{cost.megabytes:7.0f} MB", flush=True)
    return cost


def refuse(path: Path) -> Cost:
    return measure("-m", "glyph_photo.cli", "solve", path, "--json", exit_code=1)


def beside_baseline(photos: list[Photo], repeats: int) -> tuple[float, float]:
    """Return the median, over the photos, of our time over the baseline's, and our peak MB."""
    ours: list[Cost] = []
    theirs: list[Cost] = []
    for photo in photos:
        turns = [(solve(photo), baseline(photo)) for _ in range(repeats)]
        ours.append(report(f"{photo.path.stem[:24]}: solve", typical([a for a, _ in turns])))
        theirs.append(report(f"{photo.path.stem[:24]}: baseline", typical([b for _, b in turns])))
    ratios = (own.seconds / other.seconds for own, other in zip(ours, theirs, strict=True))
    return statistics.median(ratios), typical(ours).megabytes


def total(costs: list[Cost]) -> float:
    return sum(cost.seconds for cost in costs)


def speed(folder: Path, photos: int, repeats: int) -> Iterator[Figure]:
    made = [make_photo(folder, seed, SMALL_GRID, PHONE_12MP) for seed in range(photos)]
    ratio, megabytes = beside_baseline(made, repeats)
    yield Figure("12 MP: time over the baseline's", ratio, 0.7)
    yield Figure("12 MP: peak MB", megabytes, 400)


def given(folder: Path, pictures: list[Path], repeats: int) -> Iterator[Figure]:
    copies = [Photo(Path(shutil.copy(path, folder)), []) for path in pictures]
    ratio, megabytes = beside_baseline(copies, repeats)
    yield Figure("Pictures: time over the baseline's", ratio, 0.6)
    yield Figure("Pictures: peak MB", megabytes, 400)


def no_puzzle(folder: Path, photos: int, repeats: int) -> Iterator[Figure]:
    empty: list[Cost] = []
    full: list[Cost] = []
    for seed in range(photos):
        photo = make_photo(folder, seed, SMALL_GRID, PHONE_12MP)
        other = apart(render_no_puzzle, folder / "other.jpg", seed)
        turns = [(refuse(other), solve(photo)) for _ in range(repeats)]
        empty.append(report(f"No puzzle {seed + 1}", typical([a for a, _ in turns])))
        full.append(typical([b for _, b in turns]))
    yield Figure("No puzzle: time over a puzzle's", total(empty) / total(full), 1.5)


def limits(folder: Path, photos: int, repeats: int) -> Iterator[Figure]:
    """Up to the limit the cost follows the cells, and past it comes a quick refusal."""
    half, largest, beyond = (
        apart(render_flat, folder / f"{rows}.png", rows)
        for rows in (LARGEST_GRID // 2, LARGEST_GRID, TOO_LARGE)
    )
    turns = [(solve(half), solve(largest)) for _ in range(repeats)]
    costs = [
        report(f"{len(photo.grid)} rows: solve", typical([turn[i] for turn in turns]))
        for i, photo in enumerate((half, largest))
    ]
    refusal = report(f"{TOO_LARGE} rows: refuse", refuse(beyond.path))
    yield Figure("Four times the cells: time", costs[1].seconds / costs[0].seconds, 4)
    yield Figure("Past the limit: time over at it", refusal.seconds / costs[1].seconds, 1)
    yield Figure("At the limit: peak MB", costs[1].megabytes, 1000)

    drawn: list[Cost] = []
    for side in (LARGEST_TYPED // 2, LARGEST_TYPED):
        letters, typed = random.Random(0), folder / "typed.txt"
        rows = ("".join(letters.choices(string.ascii_uppercase, k=side)) for _ in range(side))
        typed.write_text("\n".join(rows))
        cost = measure("-m", "glyph_photo.cli", "solve", typed, "-o", folder / "typed.png")
        drawn.append(report(f"Typed {side}x{side}: draw", cost))
    yield Figure("Typed, four times the cells: time", drawn[1].seconds / drawn[0].seconds, 4)
    yield Figure("Typed at the limit: peak MB", drawn[1].megabytes, 500)


def scaling(folder: Path, photos: int, repeats: int) -> Iterator[Figure]:
    seconds: list[float] = []
    for rows in (SMALL_GRID, LARGE_GRID):
        photo = make_photo(folder, 0, rows, PHONE_12MP)
        cost = typical([solve(photo) for _ in range(repeats)])
        seconds.append(report(f"{rows}x{rows} grid: solve", cost).seconds)
    name = f"{LARGE_GRID}x{LARGE_GRID}: time over {SMALL_GRID}x{SMALL_GRID}'s"
    yield Figure(name, seconds[1] / seconds[0], (LARGE_GRID / SMALL_GRID) ** 2)


def memory(folder: Path, photos: int, repeats: int) -> Iterator[Figure]:
    photo = make_photo(folder, 0, SMALL_GRID, PHONE_48MP)
    cost = report("48 MP photo: solve", typical([solve(photo) for _ in range(repeats)]))
    yield Figure("48 MP: peak MB", cost.megabytes, 1000)


def main() -> None:
    parts = {
        "speed": speed,
        "no-puzzle": no_puzzle,
        "scaling": scaling,
        "limits": limits,
        "memory": memory,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--photos", type=int, default=5, help="12 MP photos to compare on")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the median counts")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--pictures", type=Path, nargs="+", help="time these, and no others")
    parser.add_argument("--check", action="store_true", help="exit 1 when a target is missed")
    arguments = parser.parse_args()

    for package in ("solver", "ocr", "cli"):  # as an install does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        if arguments.pictures:
            figures = list(given(Path(folder), arguments.pictures, arguments.repeats))
        else:
            figures = [
                figure
                for name in arguments.only or parts
                for figure in parts[name](Path(folder), arguments.photos, arguments.repeats)
            ]
    judge(figures, arguments.check)


if __name__ == "__main__":
    main()
