"""The training fonts, from Debian's packages, as ready-drawn glyph stamps."""

from __future__ import annotations

import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_letters

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from .repertoire import DRAWN, OTHER_SCRIPTS

STAMP_HEIGHT = 36  # pixels of a capital

# Faces that puzzle makers really use, or their free twins, are drawn more often.
COMMON = """dejavu-core liberation2 urw-base35 freefont-ttf open-sans roboto-unhinted comic-neue
    inter courier-prime league-spartan""".split()  # noqa: SIM905
# The generator's fonts, and Lato from which one of them derives, stay out: they test the result.
OTHERS = """dejavu-extra roboto-slab cabin cantarell clear-sans comfortaa dosis ebgaramond firacode
    hack inconsolata jetbrains-mono league-mono linuxlibertine manrope play quicksand sil-andika
    sil-charis vollkorn cmu adf-gillius adf-universalis adf-verana adf-accanthis adf-baskervald
    adf-switzera adf-ikarius adf-tribun anonymous-pro averia-sans-gwf averia-serif-gwf b612
    bebas-neue breip bwht dkg-handwriting fantasque-sans gnutypewriter
    humor-sans jura mononoki monofur ocr-b oldstandard opendin opendyslexic oxygen quattrocento
    routed-gothic rufscript sjfonts sora staypuft tomsontalks tuffy yanone-kaffeesatz
    tlwg-purisa-ttf tlwg-sawasdee-ttf tlwg-typewriter-ttf smc-chilanka yusei-magic klee
    national-park roadgeek tiresias eurofurence junction allerta cardo essays1743 lemonada
    cherrybomb summersby okolaks radisnoir agave hermit goudybookletter prociono
    rocknroll reggae seto osifont noto-mono texgyre mplus adf-libris adf-irianis adf-solothurn
    adf-mekanus monoid arapey gfs-neohellenic dustin""".split()  # noqa: SIM905
# Debian has these only as folders of one large package.
TEX_PACKAGE = "texlive-fonts-extra"
TEX_FOLDERS = """alegreya alfaslabone archivo arvo atkinson bitter cascadia-code chivo cooperhewitt
    courierten crimson cuprum droidsans droidserif fira hindmadurai inriafonts iwona josefin lexend
    librebaskerville librebodoni librefranklin merriweather mintspirit montserrat nimbus15 noto
    nunito overlock playfair plex raleway rosario scholax sourcecodepro sourcesanspro sourceserifpro
    stix2-otf umtypewriter xcharter""".split()  # noqa: SIM905
ICON_PACKAGE = "fonts-font-awesome"
NOT_PLAIN_LETTERS = re.compile(
    "symbol|d050000l|z003|math|initials|keyboard|keyfont|icons|arrows|outline|hairline|thin"
    "|chorus|LinBiolinum_K|LinLibertine_I|(?-i:SC)|smallcap|cmun[uf]",
    re.IGNORECASE,
)

# Faces with the letters of other scripts, which the network learns only to tell from its own.
OTHER_SCRIPT_FONTS = """dejavu-core freefont-ttf liberation2 klee yusei-magic rocknroll seto
    tlwg-sawasdee-ttf tlwg-typewriter-ttf wqy-microhei""".split()  # noqa: SIM905
PACKAGES = [
    *(f"fonts-{name}" for name in dict.fromkeys(COMMON + OTHERS + OTHER_SCRIPT_FONTS)),
    TEX_PACKAGE,
    ICON_PACKAGE,
]


@dataclass(frozen=True)
class Stamp:
    ink: np.ndarray  # uint8, trimmed
    left: int  # of the ink, from the pen
    top: int  # of the ink, from the baseline; negative is up
    advance: int


Font = dict[str, Stamp]


@dataclass(frozen=True)
class Family:
    fonts: list[Font]
    weight: float


def load_families() -> list[Family]:
    families, tex_files = [], _font_files(TEX_PACKAGE)
    files = {name: _font_files(f"fonts-{name}") for name in COMMON + OTHERS}
    files |= {name: [p for p in tex_files if p.parent.name == name] for name in TEX_FOLDERS}
    for name, own_files in files.items():
        by_name = defaultdict(list)
        for path in own_files:
            by_name[ImageFont.truetype(path).getname()[0]].append(path)
        common = name in COMMON
        for paths in by_name.values():
            upright = [path for path in paths if not re.search("ital|obli", path.name, re.I)]
            fonts = {
                path: _draw_font(path) for path in paths[:: 1 + len(paths) // 12] + upright[:4]
            }
            # An upright face is listed four times, as most puzzles are set in one.
            listed = [f for p, f in fonts.items() if f for _ in range(4 if p in upright else 1)]
            if listed:
                families.append(Family(listed, (4 if common else 1) / len(by_name) ** 0.6))
    return families


def load_other_scripts() -> list[list[Stamp]]:
    """For each script, letters from several fonts, each about a capital tall or wide."""
    rng = Random(0)
    scripts: list[list[Stamp]] = [[] for _ in OTHER_SCRIPTS]
    for path in (path for name in OTHER_SCRIPT_FONTS for path in _font_files(f"fonts-{name}")):
        known, face = _characters(path), ImageFont.truetype(path, 1.4 * STAMP_HEIGHT)
        for letters, stamps in zip(OTHER_SCRIPTS, scripts, strict=True):
            present = [letter for letter in letters if ord(letter) in known]
            for letter in rng.sample(present, min(len(present), 300)):
                if stamp := _draw_glyph(face, letter):
                    stamps.append(_centred(stamp.ink, STAMP_HEIGHT * rng.uniform(0.9, 1.25)))
    return scripts


def load_icons() -> list[Stamp]:
    """The icons of apps' buttons, which stand near a board and are no letters."""
    rng, path = Random(0), _font_files(ICON_PACKAGE)[0]
    face = ImageFont.truetype(path, 1.4 * STAMP_HEIGHT)
    stamps = (_draw_glyph(face, chr(code)) for code in _characters(path) if code > 0xF000)
    return [_centred(s.ink, STAMP_HEIGHT * rng.uniform(0.8, 1.7)) for s in stamps if s]


def _centred(ink: np.ndarray, size: float) -> Stamp:
    height, width = (max(1, round(side * size / max(ink.shape))) for side in ink.shape)
    ink = np.asarray(Image.fromarray(ink).resize((width, height)))
    return Stamp(ink, 0, -(STAMP_HEIGHT + height) // 2, width)


def _characters(path: Path) -> dict[int, str]:
    return TTFont(path, lazy=True, fontNumber=0).getBestCmap() or {}


def _font_files(package: str) -> list[Path]:
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    if listing.returncode:
        raise SystemExit(f"{package} is missing. Run: apt-get install {' '.join(PACKAGES)}")
    paths = sorted(Path(line) for line in listing.stdout.splitlines())
    return [
        path
        for path in paths
        if path.suffix in (".ttf", ".otf", ".ttc") and not NOT_PLAIN_LETTERS.search(path.stem)
    ]


def _draw_font(path: Path) -> Font:
    known = _characters(path)
    if not all(ord(letter) in known for letter in "AHQZ"):
        return {}
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("H", anchor="ls")
    if bottom == top:
        return {}
    face = ImageFont.truetype(path, round(100 * STAMP_HEIGHT / (bottom - top)))
    stamps = {char: _draw_glyph(face, char) for char in DRAWN if ord(char) in known}
    font = {char: stamp for char, stamp in stamps.items() if stamp}
    if not all(letter in font for letter in ascii_letters):
        return {}
    if len(font["h"].ink) < 1.15 * len(font["n"].ink):  # its small letters are capitals
        return {char: stamp for char, stamp in font.items() if not char.islower()}
    return font


def _draw_glyph(face: ImageFont.FreeTypeFont, char: str) -> Stamp | None:
    pen = STAMP_HEIGHT, 2 * STAMP_HEIGHT
    sheet = Image.new("L", (4 * STAMP_HEIGHT, 3 * STAMP_HEIGHT))
    ImageDraw.Draw(sheet).text(pen, char, 255, face, anchor="ls")
    box = sheet.getbbox()
    if not box:
        return None
    ink = np.asarray(sheet.crop(box))
    return Stamp(ink, box[0] - pen[0], box[1] - pen[1], round(face.getlength(char)))
