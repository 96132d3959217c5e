"""What a language's dictionary costs on its first use and on its second, against English.

python -m tools.benchmarks.dictionaries fr de pl
"""

from __future__ import annotations

import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

BOARD = "PERS/LATG/SINE/TERS"
RUNS = 5


def cpu_seconds(dictionary: str, cache: str) -> float:
    """Of the whole command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "glyph_photo.cli", "solve", "-", "--dictionary", dictionary],
        input=BOARD.encode(),
        env={**os.environ, "GLYPH_PHOTO_CACHE": cache},
        capture_output=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    print("| Language | First run | Later runs, over English | Cache |\n|---|---|---|---|")
    for code in sys.argv[1:] or ["fr", "de", "pl"]:
        with TemporaryDirectory() as cache:
            first = cpu_seconds(code, cache)
            pairs = [(cpu_seconds(code, cache), cpu_seconds("en", cache)) for _ in range(RUNS)]
            own, english = map(min, zip(*pairs, strict=True))
            size = sum(path.stat().st_size for path in Path(cache).iterdir()) / 1e6
        print(f"| {code} | {first:.0f} s | {own - english:+.2f} s | {size:.0f} MB |")


if __name__ == "__main__":
    main()
