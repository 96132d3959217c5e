"""Time and weigh `batch` on a book, beside plain Tesseract over the same page images.

`--against` runs another installation's `batch` in turns with this one's, and compares CPU time.

    python -m tools.benchmarks.book [BOOK.pdf] [--pages 80] [--jobs 2] [--repeats 3] [--check]
    python -m tools.benchmarks.book [BOOK.pdf] --against OTHER/bin/glyph-photo [--at-most 0.25]

With no PDF it renders a simulated scan. Needs Linux or macOS, and at least `--jobs` idle cores.
"""

from __future__ import annotations

import argparse
import csv
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from .figures import Figure, judge
from .photo import Cost, measure, report, typical

LEAST_SPEED_UP = 0.85  # for each worker: 1.7 times as fast with two
LEAST_WORDS_FOUND = 0.95
MOST_MEGABYTES = 500
TENFOLD_SLACK = 1.15  # "about ten times"
TENTH = slice(5, None, 10)  # from all through the book, and not its cover


def prepare(source: Path | None, pages: int | None, folder: Path) -> int:
    """Write book.pdf, tenth.pdf and the images that batch reads. Returns the page count."""
    import pikepdf
    from glyph_photo.ocr.source.pages import open_pages
    from PIL import Image

    from tools.generator import book_pages, write_pdf

    if source is None:
        scan = book_pages((pages or 80) - 1, scanned=True)
        source = write_pdf(scan, folder / "scan.pdf", quality=60)
    with pikepdf.open(source) as pdf:
        chosen = list(pdf.pages)[:pages]
        if len(chosen) < 10:
            raise SystemExit("The book needs at least 10 pages, to compare with a tenth of it.")
        for name, part in (("book", chosen), ("tenth", chosen[TENTH])):
            with pikepdf.new() as copy:
                copy.pages.extend(part)
                copy.save(folder / f"{name}.pdf")
    book = open_pages(folder / "book.pdf")
    for number in range(1, book.count + 1):
        page = Image.fromarray(book.page(number).pixels).convert("L")
        page.save(folder / f"{number}.png", compress_level=1)
    return book.count


def plain_tesseract(folder: Path, jobs: int) -> float:
    def read(image: Path) -> None:
        command = ["tesseract", image, "stdout", "--psm", "6"]
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        subprocess.run(command, env=environment, capture_output=True, check=True)

    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(read, folder.glob("*.png")))
    seconds = time.perf_counter() - start
    print(f"{f'tesseract --psm 6, {jobs} at once':34}{seconds:7.2f} s", flush=True)
    return seconds


def batch(book: Path, jobs: int) -> Cost:
    """The peak is that of the largest process. A fast run that read badly does not count."""
    out = book.with_name(f"{book.stem}-{jobs}")
    shutil.rmtree(out, ignore_errors=True)  # or it would resume
    cost = measure("-m", "glyph_photo.cli", "batch", book, "--out", out, "--jobs", str(jobs))
    return report(f"{book.name}, --jobs {jobs}, {words_found(out)} words", cost)


def words_found(out: Path) -> int:
    with (out / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["status"] in ("solved", "check")]
    rows = [row for row in rows if int(row["words_listed"])]
    found, listed = (sum(int(row[f"words_{n}"]) for row in rows) for n in ("found", "listed"))
    if not listed or found < LEAST_WORDS_FOUND * listed:
        sys.exit(f"{out.name} was misread: {found} of {listed} words found.")
    return found


def processor_cost(name: str, command: list[str], book: Path, jobs: int) -> Cost:
    """CPU seconds of the whole run, its workers and Tesseract included."""
    out = book.with_name(name)
    shutil.rmtree(out, ignore_errors=True)
    call = [*command, "batch", book, "--out", out, "--jobs", str(jobs)]
    with subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed: {shlex.join(map(str, call))}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cost = Cost(usage.ru_utime + usage.ru_stime, megabytes)
    return report(f"{name}, CPU, {words_found(out)} words", cost)


def side_by_side(book: Path, other: str, jobs: int, repeats: int, most: float) -> list[Figure]:
    commands = {"this": [sys.executable, "-m", "glyph_photo.cli"], "other": shlex.split(other)}
    turns = [[processor_cost(*c, book, jobs) for c in commands.items()] for _ in range(repeats)]
    this, theirs = (typical(list(costs)) for costs in zip(*turns, strict=True))
    return [
        Figure("CPU time over the other's", this.seconds / theirs.seconds, most),
        Figure("Peak MB of any process", this.megabytes, MOST_MEGABYTES),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("book", type=Path, nargs="?", help="default: a simulated scan")
    parser.add_argument("--pages", type=int, help="use only the first so many")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the median counts")
    parser.add_argument("--against", metavar="COMMAND", help="another glyph-photo to compare with")
    parser.add_argument("--at-most", type=float, default=1, help="of its CPU time")
    parser.add_argument("--check", action="store_true", help="exit 1 when a target is missed")
    arguments = parser.parse_args()
    jobs = arguments.jobs
    if jobs < 2 and not arguments.against:
        parser.error("--jobs must be at least 2, to compare with one worker")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # In another process: a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            count = pool.submit(prepare, arguments.book, arguments.pages, folder).result()
        print(f"{count} pages of {arguments.book or 'a simulated scan'}")
        if other := arguments.against:
            book, repeats = folder / "book.pdf", arguments.repeats
            judge(side_by_side(book, other, jobs, repeats, arguments.at_most), arguments.check)
            return
        # In turns, since a machine's speed drifts by more than the differences measured here.
        runs = (("book.pdf", jobs), ("book.pdf", 1), ("tenth.pdf", 1))
        turns = [
            (plain_tesseract(folder, jobs), [batch(folder / book, n) for book, n in runs])
            for _ in range(arguments.repeats)
        ]
    plain = statistics.median(seconds for seconds, _ in turns)
    together, alone, tenth = (typical([costs[i] for _, costs in turns]) for i in range(len(runs)))

    times = count / len(range(count)[TENTH])
    peak = max(together.megabytes, alone.megabytes)
    shared = together.seconds / alone.seconds
    figures = [
        Figure("Time over plain Tesseract's", together.seconds / plain, 0.75),
        Figure(f"Time of {jobs} workers over one's", shared, 1 / (LEAST_SPEED_UP * jobs)),
        Figure("Peak MB of any process", peak, MOST_MEGABYTES),
        Figure(
            f"{times:.1f}x the pages: time", alone.seconds / tenth.seconds, times * TENFOLD_SLACK
        ),
        Figure(f"{times:.1f}x the pages: memory", alone.megabytes / tenth.megabytes, 1.3),
    ]
    judge(figures, arguments.check)


if __name__ == "__main__":
    main()
