"""`draw`, `save` and `load`, and what the formats have in common."""

import base64
import io
import math
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pytest
from glyph_photo.solver import Puzzle, UsageError, draw, load, save, solve
from PIL import Image, ImageCms

from tests.solver.drawing.pages import ROWS, SIZE, WORDS, paper, pdf_picture, pixels, worksheet

TYPED = solve(Puzzle.from_rows(ROWS, WORDS))
STARTS = {"png": b"\x89PNG", "jpg": b"\xff\xd8", "webp": b"RIFF", "pdf": b"%PDF", "svg": b"<svg"}


def differing(a, b):
    """The share of the marked pixels that are plainly not alike."""
    a, b = pixels(a.reduce(2)), pixels(b.reduce(2))
    return (np.abs(a - b).max(axis=2) > 60).sum() / (a.min(axis=2) < 230).sum()


def test_draw_gives_a_new_picture_and_a_document_comes_back(tmp_path):
    picture, solution = paper(), worksheet()
    assert draw(solution, picture, style="fill").size == SIZE
    assert picture == paper() != draw(solution, picture)
    save(tmp_path / "a.json", [solution])
    assert draw(solve(load(tmp_path / "a.json")[0]), picture) == draw(solution, picture)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: draw(TYPED, style="neon"), "fill, outline, key, cards or blank"),
        (lambda: draw(TYPED, colour="red"), "style, show, hint"),
        (lambda: draw(TYPED, paper="a3"), "a4 or letter"),
        (lambda: draw(TYPED, show=3), "list of words"),
        (lambda: draw(TYPED, upright="yes"), "True or False"),
        (lambda: draw(TYPED.puzzle), r"solve\(puzzle\)"),
        (lambda: draw([]), "a Solution"),
        (lambda: draw(TYPED, "puzzle.jpg"), r"Image\.open"),
        (lambda: draw(TYPED, paper()), "Leave the picture out"),
        (lambda: draw([worksheet(), worksheet(page=2)], paper()), "several pages"),
        (lambda: save([TYPED], "a.json"), "name first"),
        (lambda: save("a.json", TYPED, style="neon"), "fill, outline"),
        (lambda: save("a.docx", TYPED), r"\.svg"),
        (lambda: load(None), "name first"),
    ],
)
def test_a_wrong_argument_says_what_to_pass(call, advice):
    with pytest.raises(UsageError, match=advice):
        call()


def test_save_never_overwrites_the_picture(tmp_path):
    paper().save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture, pytest.raises(UsageError, match="overwrite"):
        save(tmp_path / "a.png", worksheet(), picture)


@pytest.mark.parametrize("style", ["fill", "key", "cards"])
@pytest.mark.parametrize("has_picture", [True, False])
def test_every_style_is_written_in_every_format(tmp_path, style, has_picture):
    given = (worksheet(), paper()) if has_picture else (TYPED,)
    for suffix, start in {**STARTS, "html": b"<!doctype html"}.items():
        save(tmp_path / f"a.{suffix}", *given, style=style)
        assert (tmp_path / f"a.{suffix}").read_bytes()[: len(start)].lower() == start.lower()
    if style != "fill":
        assert ">PANTHER</text>" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_text_stays_text_in_svg(tmp_path):
    title = '<script>&"\x01'
    save(tmp_path / "<b>.svg", worksheet(title=title), style="key")
    root = ElementTree.parse(tmp_path / "<b>.svg").getroot()
    assert {"<b>", title[:-1]} <= {element.text for element in root.iter()}


def screenshot(path, size):
    browser = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    )
    shot, profile = path.with_suffix(".png"), path.parent / "profile"
    options = [f"--screenshot={shot}", f"--user-data-dir={profile}", "--window-size=1000,1000"]
    command = [browser, "--headless", "--no-sandbox", *options, path.as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    with Image.open(shot) as image:
        return image.crop((0, 0, *size))


@pytest.mark.parametrize(
    "solution",
    [
        worksheet(uncertain_words=("DOG",)),
        worksheet(False, rows=["PERS", "LATG", "SINE", "TERS"], words=()),
        worksheet(False, lambda x, y: (y + 200, x - 30), ROWS[:3], WORDS[:2]),
    ],
    ids=["list", "paths", "turned"],
)
def test_the_three_back_ends_draw_alike(tmp_path, solution):
    raster = draw(solution, paper(), upright=True)
    for suffix in ("svg", "pdf"):
        save(tmp_path / f"a.{suffix}", solution, paper(), upright=True)
    assert differing(raster, screenshot(tmp_path / "a.svg", raster.size)) < 0.04
    assert differing(raster, pdf_picture((tmp_path / "a.pdf").read_bytes(), raster.width)) < 0.04


@pytest.mark.parametrize(
    ("transpose", "place"),
    [
        (Image.Transpose.ROTATE_90, lambda x, y: (y, 800 - x)),
        (Image.Transpose.ROTATE_180, lambda x, y: (800 - x, 400 - y)),
        (Image.Transpose.FLIP_LEFT_RIGHT, lambda x, y: (800 - x, y)),
        (Image.Transpose.TRANSPOSE, lambda x, y: (y, x)),
    ],
)
def test_upright_undoes_a_turn_or_a_mirror(transpose, place):
    picture = paper()
    picture.paste("black", (700, 0, 800, 50))
    held, solution = picture.transpose(transpose), worksheet(False, place)
    assert draw(solution, held).size == held.size
    assert differing(draw(worksheet(False), picture), draw(solution, held, upright=True)) < 0.03


@pytest.mark.parametrize(("degrees", "is_turned"), [(8, False), (35, True)])
def test_upright_straightens_only_a_steep_tilt(degrees, is_turned):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    solution = worksheet(True, lambda x, y: (x * cos - y * sin + 99, x * sin + y * cos - 30))
    marked = (
        pixels(draw(solution, paper(), upright=True, show="panther"))[:, :600].min(axis=2) < 230
    )
    assert (marked.any(axis=1).sum() < 50) == is_turned


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_the_colour_profile_is_kept_in_every_output(tmp_path, mode):
    picture = paper("ivory").convert(mode)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    picture.info["icc_profile"] = profile
    for suffix in (*STARTS, "html"):
        save(tmp_path / f"a.{suffix}", worksheet(), picture, upright=True)
        data = (tmp_path / f"a.{suffix}").read_bytes()
        if suffix == "pdf":
            with pikepdf.open(io.BytesIO(data)) as pdf:
                assert pdf.pages[0].Resources.XObject.Picture.ColorSpace[1].read_bytes() == profile
            continue
        if suffix in ("svg", "html"):
            data = base64.b64decode(re.search(rb"image/jpeg;base64,([^\"]+)", data)[1])
        assert Image.open(io.BytesIO(data)).info["icc_profile"] == profile


def test_a_very_large_grid_is_drawn_at_a_smaller_pitch():
    rows = ["CAT" + "X" * 297, *["X" * 300] * 2]
    assert draw(solve(Puzzle.from_rows(rows, ["CAT"]))).width < 5500
