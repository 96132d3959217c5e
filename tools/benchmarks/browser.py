"""Time hovering in the viewer on large puzzles, beside a small one, in headless Chromium.

    python -m tools.benchmarks.browser [--moves 120] [--check]

Each frame moves the pointer to another cell or word. A smooth page keeps the pace of the small
puzzle's frames, which is the display's own.
"""

from __future__ import annotations

import argparse
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from glyph_photo.solver import solve
from glyph_photo.solver.viewer.share import share_page
from playwright.sync_api import Page, sync_playwright

from .figures import Figure, judge

_MOST_SLOWDOWN = 2.0  # 30 frames a second, where the small puzzle has 60
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_HOVER = """async ([selector, moves]) => {
    const targets = document.querySelectorAll(selector);
    const frames = [];
    for (let move = 0; move <= moves; move++) {
        const target = targets[(move * 7919) % targets.length];
        target.dispatchEvent(new PointerEvent("pointerover", { bubbles: true }));
        await new Promise(requestAnimationFrame);
        frames.push(performance.now());
    }
    return frames.slice(1).map((time, index) => time - frames[index]);
}"""


def _grid(side: int) -> str:
    letters = random.Random(1)
    return "\n".join("".join(letters.choices("EEEAAIOTTNSRLDCM", k=side)) for _ in range(side))


def _frame_ms(page: Page, grid: str, moves: int) -> tuple[int, float]:
    """The number of words, and the median frame of hovering over cells or words: the slower."""
    solution = solve(grid)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.html")
        path.write_text(share_page([solution], None, title="Benchmark"), encoding="utf-8")
        page.goto(path.as_uri())
        page.wait_for_selector(".word")
        frames = (page.evaluate(_HOVER, [target, moves]) for target in ("[data-cell]", ".word"))
        return len(solution.found), max(map(statistics.median, frames))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=120)
    parser.add_argument("--check", action="store_true", help="exit 1 if a target is missed")
    arguments = parser.parse_args()
    program = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    grids = {
        "12x12 grid": _grid(12),
        "50x50 grid": _grid(50),
        "6x6 Boggle board": "LIGDRS\nMANESP\nIETILA\nDSRACT\nSEPESE\nTALINR",
    }
    frames: dict[str, float] = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=_FLAGS).new_page()
        for name, grid in grids.items():
            words, frames[name] = _frame_ms(page, grid, arguments.moves)
            print(f"{name:18}{words:6,} words{frames[name]:7.1f} ms a frame")
    small = frames.pop("12x12 grid")
    figures = [Figure(f"{name} / 12x12", ms / small, _MOST_SLOWDOWN) for name, ms in frames.items()]
    judge(figures, arguments.check)


if __name__ == "__main__":
    main()
