"""The typefaces of the patches, from Debian's packages. The generator's stay out, as a test."""

from __future__ import annotations

import re
import subprocess
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

PACKAGES = """dejavu-core liberation2 urw-base35 freefont-ttf open-sans roboto-unhinted comic-neue
    courier-prime league-spartan humor-sans dkg-handwriting gnutypewriter quicksand""".split()  # noqa: SIM905
WITH_KANA = "seto"
WITH_ICONS = "font-awesome"
ICONS = "".join(map(chr, range(0xF000, 0xF0B3)))  # where that face keeps its first icons
MOST_FACES = 8  # of a package
_DRAWN = 30  # pixels of a capital, before it is resized
_NOT_PLAIN = re.compile("symbol|d050000l|z003|thin|hairline|ital|obli|math", re.IGNORECASE)


@cache
def faces(package: str) -> list[str]:
    name = f"fonts-{package}"
    listing = subprocess.run(["dpkg", "-L", name], capture_output=True, text=True, check=False)
    if listing.returncode:
        raise SystemExit(f"{name} is missing. Run: apt-get install {name}")
    paths = sorted(line for line in listing.stdout.splitlines() if line.endswith((".ttf", ".otf")))
    plain = [path for path in paths if not _NOT_PLAIN.search(Path(path).stem)]
    return Random(0).sample(plain, min(len(plain), 2 * MOST_FACES))


def any_face(rng: Random) -> str:
    weights = [min(len(faces(package)), MOST_FACES) for package in PACKAGES]
    return rng.choice(faces(rng.choices(PACKAGES, weights)[0]))


def face_with_greek_and_cyrillic(rng: Random) -> str:
    return rng.choice(faces(rng.choice(("dejavu-core", "liberation2", "open-sans"))))


def monospaced_face(rng: Random) -> str:
    found = [path for name in PACKAGES for path in faces(name) if re.search("Mono|Courier", path)]
    return rng.choice(found)


@cache
def _font(face: str) -> ImageFont.FreeTypeFont:
    capital = ICONS[9] if face in faces(WITH_ICONS) else "H"
    at_100 = -ImageFont.truetype(face, 100).getbbox(capital, anchor="ls")[1]
    return ImageFont.truetype(face, 100 * _DRAWN / at_100, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)  # random words would fill the memory
def _drawn(face: str, text: str) -> tuple[np.ndarray, int, int, float]:
    font = _font(face)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return np.asarray(mask, np.float32) / 255, left, top, font.getlength(text)


@lru_cache(maxsize=50_000)
def glyph(face: str, height: int, text: str) -> tuple[np.ndarray, int, int, float]:
    """Its ink from 0 to 1, that ink's left and top from the pen, and its advance."""
    (ink, left, top, advance), scale = _drawn(face, text), height / _DRAWN
    size = [max(1, round(side * scale)) for side in ink.shape[::-1]]
    ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    return ink, round(left * scale), round(top * scale), advance * scale
