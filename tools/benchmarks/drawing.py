"""Time drawing on the sample photos, beside encoding them and beside another checkout.

    python -m tools.benchmarks.drawing [--repeats 9] [--against COMMAND] [--largest] [--check]

COMMAND runs the other checkout's `glyph-photo`. Times are CPU time, the least of the repeats.
Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import io
import random
import resource
import shlex
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .figures import Figure, judge
from .photo import LARGEST_TYPED, apart

SAMPLES = [Path(__file__).parents[2] / "samples" / name for name in ("puzzle.jpg", "boggle.jpg")]
OWN_COMMAND = [sys.executable, "-m", "glyph_photo.cli"]
SLOWEST = 1.3  # times the other checkout's time
LONG_LIST = 3000  # words


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], object]) -> float:
    start = cpu_seconds()
    work()
    return cpu_seconds() - start


def compare(
    label: str, ours: Callable[[], object], other: Callable[[], object], repeats: int
) -> float:
    """Turn and turn about, so that a busy spell slows both."""
    rounds = [(timed(ours), timed(other)) for _ in range(repeats)]
    own, beside = map(min, zip(*rounds, strict=True))
    print(f"{label:44}{1000 * own:6.0f} ms{1000 * beside:6.0f} ms{own / beside:6.2f}", flush=True)
    return own / beside


def solve_to(command: list[str], source: Path, output: Path) -> Path:
    arguments = [*command, "solve", str(source), "-o", str(output)]
    done = subprocess.run(arguments, check=False, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Exit {done.returncode} from {shlex.join(arguments)}:\n{done.stderr}")
    return output


def beside_encoding(sample: Path, document: Path, repeats: int) -> None:
    from glyph_photo.solver import draw, load, solve
    from PIL import Image

    solutions, picture = list(map(solve, load(document))), Image.open(sample).convert("RGB")
    compare(
        f"{sample.name}: draw, and a JPEG of it",
        lambda: draw(solutions, picture),
        lambda: picture.save(io.BytesIO(), "JPEG", quality=90, subsampling=0),
        repeats,
    )


def beside_checkout(sample: Path, document: Path, command: list[str], repeats: int) -> Figure:
    """Each draws from its own saved reading, so that no reading is timed."""
    theirs = solve_to(command, sample, document.with_name("theirs.json"))
    output = document.with_name("solved.jpg")
    ratio = compare(
        f"{sample.name}: to a JPEG, here and there",
        partial(solve_to, OWN_COMMAND, document, output),
        partial(solve_to, command, theirs, output),
        repeats,
    )
    return Figure(f"{sample.name} over the other's", ratio, SLOWEST)


def save_largest(path: Path, has_list: bool) -> tuple[float, float]:
    """Seconds round `save`, and the process's peak MB."""
    from glyph_photo.solver import save, solve

    letters = partial(random.Random(0).choices, string.ascii_uppercase, k=LARGEST_TYPED)
    solution = solve([letters() for _ in range(LARGEST_TYPED)])
    if has_list:
        solution = solve(solution.puzzle, words=solution.found[:LONG_LIST])
    seconds = timed(lambda: save(path, solution))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def report_largest(folder: Path) -> None:
    for suffix in (".jpg", ".png", ".svg", ".pdf"):
        for has_list in (False, True):
            seconds, megabytes = apart(save_largest, folder / f"largest{suffix}", has_list)
            label = f"{LARGEST_TYPED} rows, {'list' if has_list else 'dictionary'}, {suffix}"
            print(f"{label:44}{seconds:7.1f} s{megabytes:6.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--against", type=shlex.split, metavar="COMMAND")
    parser.add_argument("--largest", action="store_true", help="also the largest typed grid")
    parser.add_argument("--check", action="store_true", help="exit 1 if a target is missed")
    options = parser.parse_args()
    if options.check and not options.against:
        parser.error("--check needs --against: the target is a ratio to another checkout.")
    figures: list[Figure] = []
    with tempfile.TemporaryDirectory() as folder:
        if options.largest:
            report_largest(Path(folder))
        for sample in SAMPLES:
            document = solve_to(OWN_COMMAND, sample, Path(folder, f"{sample.stem}.json"))
            beside_encoding(sample, document, options.repeats)
            if options.against:
                figures.append(beside_checkout(sample, document, options.against, options.repeats))
    judge(figures, options.check)


if __name__ == "__main__":
    main()
