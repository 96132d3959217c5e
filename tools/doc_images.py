"""Make the guide's pictures from the rendered samples: python -m tools.doc_images"""

from __future__ import annotations

import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path

from glyph_photo.ocr import read
from glyph_photo.solver import draw, solve
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

SAMPLES, IMAGES = Path("samples").resolve(), Path("docs/images")
_GAP, _GREY = 16, "#999999"


def main() -> None:
    board = draw(solve("PERS/LATG/SINE/TERS"), show=["plastering"])
    _save("boggle.png", [ImageOps.contain(board, (440, 440))], colours=32)

    solution = solve(read(SAMPLES / "puzzle.jpg")[0])
    sheets = [draw(solution, style="key"), draw(solution, style="blank")]
    _save("sheets.png", [ImageOps.contain(sheet, (700, 700)) for sheet in sheets], colours=8)

    _save("editor.png", _editor_screenshots(), colours=256)


def _editor_screenshots() -> list[Image.Image]:
    """Show a selected cell on a desktop, and a Boggle board on a phone."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        desktop = browser.new_page(viewport={"width": 1040, "height": 780})
        with _serving("puzzle.jpg") as address:
            desktop.goto(address)
            desktop.locator('[data-cell="0:10,1"]').click()
            desktop.wait_for_timeout(1500)  # for the cell's crop to load
            first = desktop.screenshot()
        phone = browser.new_page(
            viewport={"width": 380, "height": 780}, has_touch=True, color_scheme="dark"
        )
        with _serving("boggle.jpg") as address:
            phone.goto(address)
            phone.locator(".puzzle h2").wait_for()
            phone.wait_for_timeout(1500)  # for the picture to load
            second = phone.screenshot()
    return [Image.open(io.BytesIO(png)) for png in (first, second)]


@contextmanager
def _serving(sample: str) -> Generator[str]:
    """Run the editor on a sample, and yield its address."""
    command = [sys.executable, "-m", "glyph_photo.cli", "serve", "--no-browser", SAMPLES / sample]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        assert server.stdout
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def _save(name: str, pictures: Sequence[Image.Image], colours: int) -> None:
    """Save the pictures side by side, with a palette to keep the file small."""
    width = sum(picture.width + _GAP for picture in pictures) - _GAP
    joined = Image.new("RGB", (width, pictures[0].height), _GREY)
    left = 0
    for picture in pictures:
        joined.paste(picture, (left, 0))
        left += picture.width + _GAP
    joined.quantize(colours, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    main()
