"""The generator's typefaces. The letter classifier is never trained on these packages."""

from __future__ import annotations

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from .scene import Colour, Point

FONT_PACKAGES = (
    "fonts-crosextra-carlito",
    "fonts-crosextra-caladea",
    "fonts-paratype",
    "fonts-go",
    "fonts-karla",
)
_FILES = {
    "carlito": "Carlito-Regular.ttf",
    "carlito-bold": "Carlito-Bold.ttf",
    "caladea": "Caladea-Regular.ttf",
    "caladea-bold": "Caladea-Bold.ttf",
    "pt-sans": "PTS55F.ttf",
    "pt-sans-bold": "PTS75F.ttf",
    "pt-narrow": "PTN57F.ttf",
    "pt-serif": "PTF55F.ttf",
    "pt-serif-bold": "PTF75F.ttf",
    "pt-mono": "PTM55F.ttf",
    "go": "Go-Regular.ttf",
    "go-bold": "Go-Bold.ttf",
    "go-mono": "Go-Mono.ttf",
    "karla": "Karla-Regular.otf",
    "karla-bold": "Karla-Bold.otf",
}
FONTS = tuple(_FILES)
CYRILLIC_FONTS = tuple(name for name in FONTS if not name.startswith(("caladea", "karla")))


@cache
def _path(name: str) -> str:
    try:
        # Pillow searches the system's font folders for a bare file name.
        return str(ImageFont.truetype(_FILES[name]).path)
    except OSError:
        packages = " ".join(FONT_PACKAGES)
        raise FileNotFoundError(f"No font {_FILES[name]}. Install: {packages}") from None


@lru_cache(maxsize=128)
def font(name: str, capital_height: float) -> ImageFont.FreeTypeFont:
    """The font at the size that makes its capitals this many pixels tall."""
    at_100 = -ImageFont.truetype(_path(name), 100).getbbox("H", anchor="ls")[1]
    size = 100 * capital_height / at_100
    return ImageFont.truetype(_path(name), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(text: str, name: str, capital_height: float) -> Image.Image:
    half = round(capital_height * (len(text) + 1) * 0.7)
    mask = Image.new("L", (2 * half, 2 * half))
    baseline = half + capital_height * (0.4 if text.islower() else 0.5)
    ImageDraw.Draw(mask).text((half, baseline), text, 255, font(name, capital_height), "ms")
    return mask


def stamp(
    image: Image.Image, center: Point, text: str, name: str, capital_height: float, ink: Colour
) -> None:
    """Print a letter, or a few, centred on a point."""
    mask = _glyph(text, name, capital_height)
    half = mask.width // 2
    image.paste(ink, (round(center[0]) - half, round(center[1]) - half), mask)
