"""Boggle boards, drawn as a tray of dice or as the screen of an app."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from PIL import Image, ImageDraw

from .fonts import stamp
from .scene import Answer, Colour, Point, Scene

_LETTER_BAG = "EEEEEEEEAAAAAIIIIOOOOOTTTTTNNNNSSSSRRRRLLLHHHDDDUUCCMMWWYYPPGGBFVKJXZ"
_BOLD_FONTS = ("carlito-bold", "pt-sans-bold", "go-bold", "karla-bold")
_WHITE = (255, 255, 255)

# Tray, die, ink.
_TRAYS: list[tuple[Colour, Colour, Colour]] = [
    ((30, 80, 170), (244, 240, 228), (24, 40, 110)),
    ((226, 110, 30), (246, 244, 238), (20, 20, 24)),
    ((36, 36, 42), (226, 200, 156), (40, 28, 20)),
    ((214, 190, 50), (240, 238, 232), (170, 30, 36)),
    ((150, 156, 164), (34, 44, 84), (244, 244, 240)),
]
# Ground, tile, ink on the tile, ink on the ground.
_THEMES: list[tuple[Colour, Colour, Colour, Colour]] = [
    ((70, 120, 76), (238, 204, 144), (24, 20, 16), _WHITE),
    ((24, 90, 160), (250, 250, 250), (30, 30, 36), _WHITE),
    ((20, 20, 26), (66, 68, 82), _WHITE, (220, 220, 226)),
    ((250, 248, 244), (222, 224, 230), (34, 34, 40), (50, 50, 56)),
    ((40, 26, 70), (238, 130, 24), _WHITE, _WHITE),
    (_WHITE, _WHITE, (16, 16, 16), (16, 16, 16)),
]
_BADGES = {"DL": (50, 140, 220), "TL": (40, 160, 90), "DW": (220, 130, 20), "TW": (210, 50, 60)}


def boggle_board(
    seed: int = 0,
    rows: int = 4,
    columns: int | None = None,
    *,
    tiles: Sequence[str] = (),
    missing: int = 0,
) -> Answer:
    """Random letters, with `tiles` such as "QU" among them and `missing` cells left empty."""
    rng = Random(seed)
    columns = columns or rows
    texts: list[str | None] = [*tiles, *[None] * missing]
    texts += rng.choices(_LETTER_BAG, k=rows * columns - len(texts))
    rng.shuffle(texts)
    return Answer([texts[r * columns : (r + 1) * columns] for r in range(rows)], mode="path")


def dice_tray(
    board: Answer,
    seed: int = 0,
    *,
    pitch: int = 150,
    turned: bool = True,
    underlined: bool = True,
    side_faces: bool = True,
) -> Scene:
    """A tray seen from above, each die any way up. `photograph` puts it on a table."""
    rng = Random(seed)
    tray, die, ink = rng.choice(_TRAYS)
    name = rng.choice(_BOLD_FONTS)
    rows, columns = board.shape
    rim = pitch // 3
    image = Image.new("RGB", (columns * pitch + 2 * rim, rows * pitch + 2 * rim), tray)
    draw = ImageDraw.Draw(image)
    well = rim * 0.8, rim * 0.8, image.width - rim * 0.8, image.height - rim * 0.8
    draw.rounded_rectangle(well, pitch * 0.1, _shaded(tray, 0.4), _shaded(tray, 0.75), pitch // 25)
    board = board.laid_out((rim, rim), (pitch, pitch))

    def face(text: str) -> Image.Image:
        drawn = _die_face(text, round(pitch * 0.78), name, die, ink, underlined)
        return drawn.rotate(90 * rng.randrange(4) * turned)

    centers: list[list[Point | None]] = [list(row) for row in board.centers]
    for r, row in enumerate(board.grid):
        for c, text in enumerate(row):
            if not (text and (slot := centers[r][c])):
                continue
            x, y = centers[r][c] = (
                round(slot[0] + rng.uniform(-0.02, 0.02) * pitch),
                round(slot[1] + rng.uniform(-0.02, 0.02) * pitch),
            )
            if side_faces:
                # The camera is off the tray's near edge, so nearer rows show less of their side.
                side = face(rng.choice(_LETTER_BAG))
                side = side.resize((side.width, round(pitch * (0.19 - 0.06 * r / rows))))
                dimmed = Image.blend(side, Image.new("RGBA", side.size, (0, 0, 0, 255)), 0.35)
                dimmed.putalpha(side.getchannel("A"))
                _paste(image, dimmed, (x, y + pitch * 0.37 + side.height / 2))
            tilted = face(text).rotate(rng.uniform(-4, 4), Image.Resampling.BICUBIC, expand=True)
            _paste(image, tilted, (x, y))
    return Scene(image, (Answer(board.grid, mode="path", centers=centers),))


def _die_face(
    text: str, side: int, name: str, die: Colour, ink: Colour, underlined: bool
) -> Image.Image:
    big = 2 * side  # drawn large and reduced, for smooth edges
    face = Image.new("RGBA", (big, big), (*die, 0))
    draw = ImageDraw.Draw(face)
    draw.rounded_rectangle((0, 0, big - 1, big - 1), big * 0.17, _shaded(die, 0.86))
    draw.rounded_rectangle((big * 0.04, big * 0.04, big * 0.96, big * 0.96), big * 0.36, die)
    height = big * (0.48 if len(text) == 1 else 0.38)
    stamp(face, (side, side), text.title(), name, height, ink)
    if underlined and text in ("M", "W", "N", "Z"):
        draw.rectangle((big * 0.3, big * 0.8, big * 0.7, big * 0.845), ink)
    return face.reduce(2)


def app_screen(
    board: Answer, seed: int = 0, *, points: bool = True, badges: int = 2, width: int = 720
) -> Scene:
    """A phone's screen: the board between a score line and buttons."""
    rng = Random(seed)
    ground, tile, ink, label_ink = rng.choice(_THEMES)
    name = rng.choice(_BOLD_FONTS)
    rows, columns = board.shape
    pitch = int(width * 0.88 / columns)
    top = round(width * 0.55)
    image = Image.new("RGB", (width, top + rows * pitch + round(width * 0.5)), ground)
    labels = [
        ("9:41", 0.1, 0.05, 0.024),
        (f"{rng.randrange(20, 99)}%", 0.9, 0.05, 0.024),
        (f"SCORE: {rng.randrange(9000)}", 0.5, 0.22, 0.055),
        (f"Words {rng.randrange(30)} of {rng.randrange(90, 400)}", 0.3, 0.36, 0.03),
        (f"1:{rng.randrange(10, 60)}", 0.8, 0.36, 0.03),
    ]
    buttons = zip(("Hint", "Rotate", "Pause"), (0.2, 0.5, 0.8), strict=True)
    labels += [(text, x, image.height / width - 0.2, 0.032) for text, x in buttons]
    for text, x, y, height in labels:
        stamp(image, (x * width, y * width), text, name, height * width, label_ink)

    board = board.laid_out(((width - columns * pitch) // 2, top), (pitch, pitch))
    cells = [
        (text, center)
        for texts, centers in zip(board.grid, board.centers, strict=True)
        for text, center in zip(texts, centers, strict=True)
        if text and center
    ]
    roundness = rng.choice([0.04, 0.12, 0.2, 0.44])
    for text, (x, y) in cells:
        _paste(image, _pill((pitch * 0.88, pitch * 0.88), roundness * pitch, tile), (x, y))
        stamp(image, (x, y), text.title(), name, pitch * (0.4 if len(text) == 1 else 0.32), ink)
        if points:
            corner = pitch * (0.31 - 0.16 * roundness)
            value = str(max(1, 9 - 2 * _LETTER_BAG.count(text[0])))
            stamp(image, (x + corner, y - corner), value, name, pitch * 0.1, ink)
    for _, (x, y) in rng.sample(cells, badges):
        text, colour = rng.choice(list(_BADGES.items()))
        spot = x - pitch * 0.33, y - pitch * 0.38
        _paste(image, _pill((pitch * 0.3, pitch * 0.2), pitch * 0.1, colour), spot)
        stamp(image, spot, text, name, pitch * 0.1, _WHITE)
    return Scene(image, (board,))


def _pill(size: Point, radius: float, colour: Colour) -> Image.Image:
    width, height = (2 * round(side) for side in size)
    shape = Image.new("RGBA", (width, height), (*colour, 0))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), 2 * radius, colour)
    return shape.reduce(2)


def _paste(image: Image.Image, part: Image.Image, center: Point) -> None:
    corner = round(center[0] - part.width / 2), round(center[1] - part.height / 2)
    image.paste(part, corner, part)


def _shaded(colour: Colour, light: float) -> Colour:
    red, green, blue = (round(channel * light) for channel in colour)
    return red, green, blue
