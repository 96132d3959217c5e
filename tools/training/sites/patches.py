"""Labelled patches: sheets as a camera delivers them, through a lattice that is a little off."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np
from glyph_photo.ocr.models.site_network import SITE_SIDE

from . import lookalikes, marks, puzzles
from .sheet import PLACES, Canvas

SIDE = PLACES - 2  # places
KINDS = {
    puzzles.printed: 0.53,
    puzzles.tiles: 0.17,
    puzzles.tray: 0.1,
    lookalikes.text: 0.07,
    lookalikes.table: 0.04,
    lookalikes.game: 0.015,
    lookalikes.keyboard: 0.03,
    lookalikes.wrong_lattice: 0.01,
    lookalikes.texture: 0.035,
}
COVERED = 0.1  # of the sheets with cells
_PIXELS = SIDE * SITE_SIDE
_STEPS = (np.arange(_PIXELS, dtype=np.float32) + 0.5) / SITE_SIDE + 1


def make_patches(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Grey pictures, and for each place whether it is a cell and whether it is hidden."""
    rng = Random(seed)
    pictures = np.empty((count, _PIXELS, _PIXELS), np.uint8)
    labels = np.empty((count, 2, SIDE, SIDE), np.float32)
    for i, kind in enumerate(rng.choices(list(KINDS), list(KINDS.values()), k=count)):
        sheet = kind(rng)
        if sheet.cells.any():
            if rng.random() < COVERED:
                marks.cover(sheet)
            if rng.random() < 0.18:
                _end_the_picture(sheet)
        pictures[i] = _recorded(sheet, _through_lattice(sheet))
        hidden = np.clip(sheet.hidden * 2.5 - 0.5, 0, 1)
        labels[i] = np.stack([sheet.cells, hidden])[:, 1:-1, 1:-1]
    return pictures, labels


def _end_the_picture(sheet: Canvas) -> None:
    """Beyond a picture's frame its last pixels are repeated. The frame may cut the letters."""
    rng = sheet.rng
    for turn in rng.sample(range(4), rng.randint(1, 4)):
        pixels, cells = np.rot90(sheet.pixels, turn), np.rot90(sheet.cells, turn)
        first = int(cells.any(axis=1).argmax())
        if first:
            end = round((first + rng.uniform(-0.6, 0.5)) * len(pixels) / PLACES)
            pixels[:end], np.rot90(sheet.hidden, turn)[:first] = pixels[end], 0


def _through_lattice(sheet: Canvas) -> np.ndarray:
    rng, pixels = sheet.rng, sheet.pixels
    if rng.random() < 0.15:  # ink that has spread
        pixels = cv2.erode(pixels, np.ones((2, 2), np.uint8))
    spread = rng.choice((0.015, 0.03, 0.06, 0.11))  # places
    error = sheet.noise.normal(0, spread, (rng.randint(2, 6),) * 2 + (2,)).astype(np.float32)
    error = cv2.resize(error, (_PIXELS, _PIXELS))
    x, y = _STEPS + error[..., 0], _STEPS[:, None] + error[..., 1]
    if rng.random() < 0.06:  # a crease
        beyond = rng.choice((x, y))
        distance = beyond - np.float32(rng.uniform(2, SIDE))
        beyond += rng.uniform(-0.2, 0.2) * np.tanh(2 * distance) * np.exp(-(distance**2) / 3)
        light = 1 - rng.uniform(0, 0.6) * np.exp(-((distance / 0.12) ** 2)) - 0.15 * (distance > 0)
    else:
        light = 1
    pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.2, 0.8))
    x, y = x * np.float32(sheet.across) - 0.5, y * np.float32(sheet.down) - 0.5
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) * light


def _recorded(sheet: Canvas, picture: np.ndarray) -> np.ndarray:
    rng, fault = sheet.rng, sheet.rng.random()
    if fault < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1 if fault > 0.06 else 2.3))
    elif fault < 0.35:
        picture = cv2.resize(
            cv2.resize(picture, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA), picture.shape
        )
    if rng.random() < 0.35:  # shade, with a soft or a hard edge
        shade = cv2.resize(
            sheet.noise.standard_normal((3, 3), np.float32),
            picture.shape,
            interpolation=cv2.INTER_CUBIC,
        )
        picture = picture * (
            1 - rng.uniform(0.05, 0.35) * (1 + np.tanh(shade * rng.choice((1, 1, 4, 30))))
        )
    contrast = rng.uniform(25, 100) if rng.random() < 0.2 else rng.uniform(100, 255)
    grain = rng.choice((0, 0, 0.01, 0.03, rng.uniform(0, 0.09)))
    if grain:
        picture = picture + grain * sheet.noise.standard_normal(picture.shape, np.float32)
    grey = np.clip(picture * contrast + rng.uniform(0, 255 - contrast), 0, 255).astype(np.uint8)
    if rng.random() < 0.15:
        quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 90)]
        grey = cv2.imdecode(cv2.imencode(".jpg", grey, quality)[1], cv2.IMREAD_GRAYSCALE)
    return grey
