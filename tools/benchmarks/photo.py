"""Time and weigh the whole `solve` process on rendered phone photos, beside one Tesseract call.

    python -m tools.benchmarks.photo [--photos 5] [--repeats 3] [--only speed] [--check]

Needs Linux or macOS. Every run is checked against the true grid, so a fast failure cannot pass.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .figures import Figure, judge

PHONE_12MP, PHONE_48MP = (3024, 4032), (6048, 8064)
SMALL_GRID, LARGE_GRID = 15, 50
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
    grid: list[list[str | None]]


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


def make_photo(folder: Path, seed: int, rows: int, size: tuple[int, int]) -> Photo:
    # In another process: a child's peak memory starts from its parent's, so this one stays small.
    with ProcessPoolExecutor(1) as pool:
        path = folder / f"{seed}-{rows}-{size[0]}.jpg"
        return pool.submit(render, path, seed, rows, size).result()


def measure(*arguments: str | Path, **variables: str) -> Cost:
    command, env = [sys.executable, *arguments], {**os.environ, **variables}
    start = time.perf_counter()
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read().decode(errors="replace") if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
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


def speed(folder: Path, photos: int, repeats: int) -> Iterator[Figure]:
    ours: list[Cost] = []
    theirs: list[Cost] = []
    for seed in range(photos):
        photo = make_photo(folder, seed, SMALL_GRID, PHONE_12MP)
        turns = [(solve(photo), baseline(photo)) for _ in range(repeats)]
        ours.append(report(f"12 MP photo {seed + 1}: solve", typical([a for a, _ in turns])))
        theirs.append(report(f"12 MP photo {seed + 1}: baseline", typical([b for _, b in turns])))
    ratio = sum(cost.seconds for cost in ours) / sum(cost.seconds for cost in theirs)
    yield Figure("12 MP: time over the baseline's", ratio, 1)
    yield Figure("12 MP: peak MB", typical(ours).megabytes, 400)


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
    parts = {"speed": speed, "scaling": scaling, "memory": memory}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--photos", type=int, default=5, help="12 MP photos to compare on")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the median counts")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--check", action="store_true", help="exit 1 when a target is missed")
    arguments = parser.parse_args()

    for package in ("solver", "ocr", "cli"):  # as an install does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        figures = [
            figure
            for name in arguments.only or parts
            for figure in parts[name](Path(folder), arguments.photos, arguments.repeats)
        ]
    judge(figures, arguments.check)


if __name__ == "__main__":
    main()
